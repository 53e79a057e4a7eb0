#!/usr/bin/env python3
"""Check that input past each documented limit is refused quickly, in little memory, and by name.

Usage: check_limits.py SEQGEN

Each run has caps on address space and CPU time, so one that computes first and judges later is
killed. Wall time has no cap, because it depends on the load of the machine.
"""

import os
import resource
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ADDRESS_SPACE = 400_000_000
CPU_SECONDS = 4

KIB, MIB = 1 << 10, 1 << 20
SMALL = "--max-memory=5MB"


class Case(NamedTuple):
    arguments: list[str]
    files: dict[str, str]


class Refused(NamedTuple):
    """Status 2, with these in the message."""

    limit: str
    flag: str = ""


class Prints(NamedTuple):
    """Status 0, with this output."""

    terms: str


def command(line: str, files: dict[str, str] | None = None) -> Case:
    return Case(line.split(), files or {})


def formula(text: str, flags: str = "--terms=1") -> Case:
    return Case(["terms", f"--formula={text}", *flags.split()], {})


def value(expression: str, flags: str = "") -> Case:
    return formula(f"a(n) = {expression}", f"--offset=1 --terms=1 {flags}")


def definition(text: str, flags: str = "--terms=1") -> Case:
    return command(f"terms d.toml {flags}", {"d.toml": text})


def terms_file(text: str, flags: str = "") -> Case:
    return command(f"terms t.txt {flags}", {"t.txt": text})


def nested(before: str, core: str, after: str, depth: int) -> str:
    return before * depth + core + after * depth


def chain(link: str, depth: int) -> Case:
    """Definitions that each refer to the next, whose name goes in the {} of `link`."""
    texts = [link.format(f"A{900_001 + i}") for i in range(depth)] + ['formula = "a(n) = 1"']
    files = {f"A{900_000 + i}.toml": text for i, text in enumerate(texts)}
    return command("terms A900000 --sequences=. --terms=1", files)


# What goes before and after an expression to nest it once, without changing a value of 1.
NESTS = [
    *[("(", ")"), ("{", "}"), ("[", "]"), ("|0+", "|"), ("abs(", ")"), ("sqrt ", "")],
    *[("1^", ""), ("Sum_{k=1..1} ", ""), ("sum(", ", k=1..1)"), ("A000027(", ")")],
]
# These have an effect on the value, or count as several levels.
OTHER_NESTS = [
    *[("-", ""), ("(1 if n > 9, otherwise ", ")"), ("if n > 9 then 1 else ", "")],
    ("(the least k such that k > ", ")"),
]
LINKS = ['formula = "a(n) = {}(n)"', 'take_ends.of = "{}"']

HUGE = [
    "concat(2^30000000, 2^30000000)",
    *["10^10000000", "9^9^9^9", "(1/2)^(10^9)", "2^(-10^9)", "2^(10^9) - 2^(10^9)"],
    *["2^30000000*2^30000000", "1/2^30000000 + 1/(2^30000000 + 1)"],
    *["lcm(2^30000000, 2^30000000 + 1)", "Product_{k=1..100} 2^10000000"],
    *["(10^7)!", "(10^30)!", "(10^7)!!", "(10^8)#", "Pochhammer(2, 10^8)"],
    *["binomial(10^8, 5*10^7)", "binomial(10^30, 10^7)", "binomial(-10^8, 10^8)"],
    *["binomial(1/2, 10^8)", "Catalan(10^8)", "Harmonic(10^8)"],
    *["Fibonacci(10^8)", "Fibonacci(-10^8)", "Lucas(10^8)"],
    *["sigma_100000000(6)", "J_100000000(6)", "[x^1] (2 + x)^(10^9)"],
    *["floor(exp(10^8))", "floor(exp(exp(exp(10))))", "floor(sinh(10^9))", "floor(Pi^(10^8))"],
    *["floor((1 + sqrt(2))^(10^9))", "floor(2^(10^9/3))", "floor(Gamma(10^8 + 1/3))"],
    *["A007318(10^9, 5*10^8)", "f(2), where f(k) = f(k^2)"],
    "the number of steps from 2 under x -> x^2 until x = 1",
]

BULKY = [
    *["length(digits(2^30000000, 2))", "length(2^3000000..2^3000000 + 10^4)"],
    *["Bell(10^5)", "Bernoulli(10^5)", "Stirling2(5000, 500)"],
    *["Stirling1(10^5, 2)", "length(divisors(200#))", "[x^(10^9)] exp(x)", "A005132(10^10)"],
    *["length(all k in 1..10^11 such that k > 0)", "f(2), where f(k) = f(2*k)"],
    "length(the trajectory of 2 under x -> x + 1 until x = 1)",
    *["3^(10^7)", "(10^6)!", "Fibonacci(3*10^7)", "floor(sqrt(2^(3*10^7) + 1))"],
]

GREEDY = "Lexicographically earliest sequence of distinct positive integers such that"
HOFSTADTER = "a(1) = a(2) = 1; a(n) = a(n - a(n-1)) + a(n - a(n-2))"
MAJORITY = "no element equal to a strict majority of its king-move neighbors"
ONE = 'formula = "a(n) = 1"\n'

CASES: list[tuple[Refused | Prints, list[Case]]] = [
    # Sizes of text.
    (
        Refused("a definition is limited to 1 MiB"),
        [
            definition(ONE.ljust(MIB + 1, "#")),
            command("terms d.toml", {"d.toml": 'take_ends.of = "e.toml"', "e.toml": "#" * 2 * MIB}),
        ],
    ),
    (Prints("1"), [definition(ONE.ljust(MIB, "#"))]),
    (
        Refused("a statement is limited to 64 KiB"),
        [
            formula("1".ljust(64 * KIB + 1)),
            definition(f'formula = "{"n+" * 100_000}n"'),
            definition(f'{ONE}checks = ["{"n+" * 100_000}n"]'),
        ],
    ),
    (Prints("1"), [formula("a(n) = 1".ljust(64 * KIB))]),
    (Prints("30000"), [value("+".join("n" * 30_000))]),
    (
        Refused("a line is limited to 11 MB"),
        [command("lint b.txt", {"b.txt": "1 " + "9" * 11 * MIB}), command("lint /dev/zero")],
    ),
    # Nesting.
    (
        Refused("a statement may be nested at most 200 deep"),
        [
            *[
                value(nested(before, "n", after, depth))
                for before, after in NESTS + OTHER_NESTS
                for depth in (201, 60_000 // len(before + after))
            ],
            *[value("n" + tail * 5000) for tail in ("#", " mod 7", " XOR 1")],
            formula("Numbers k such that " + "not " * 201 + "k > 0"),
            formula("Numbers k such that " + nested("(", "k > 0", ")", 201)),
            formula("Numbers k such that k > j" + " for some j=1..1" * 3000),
            formula("Partial sums of " * 201 + "A000027"),
            formula("G.f.: " + nested("1/(1 - x*", "1", ")", 201)),
            formula("G.f. satisfies A(x) = 1 + x*A" + "'" * 60_000 + "(x)"),
        ],
    ),
    (Prints("1"), [value(nested(before, "n", after, 190)) for before, after in NESTS]),
    (Refused("references may be nested at most 200 deep"), [chain(link, 201) for link in LINKS]),
    (Prints("1"), [chain(link, 200) for link in LINKS]),
    (
        # The TOML parser has a lower limit than 200, and its own words for it.
        Refused("depth"),
        [
            definition(ONE + text)
            for depth in (201, 100_000)
            for text in (
                "known = " + nested("[", "1", "]", depth),
                "table = " + nested("{a = ", "1", "}", depth),
                "a." * depth + "a = 1",
                "[" + "a." * depth + "a]",
            )
        ],
    ),
    (
        Refused("loops may be nested at most 200 deep"),
        [value("Sum_{" + ", ".join(f"k{i}=1..1" for i in range(3000)) + "} 1")],
    ),
    (
        Refused("at most 64 sequences"),
        [value(" + ".join(f"(the n-th {k}-almost prime)" for k in range(2, 68)))],
    ),
    (
        Refused("at most 1000 references"),
        [
            command(
                "terms A900000 --sequences=.",
                {
                    f"A{i}.toml": f'formula = "A{i + 1}(n) + A{i + 2}(n)"' if i < 900_040 else ONE
                    for i in range(900_000, 900_042)
                },
            )
        ],
    ),
    (
        Refused("a list is limited to 30 million digits"),
        [definition(ONE + "known = [" + '"2^33000000", ' * 1000 + "]")],
    ),
    (
        Refused("past the limit of a million digits"),
        [
            formula("Decimal expansion of Pi.", "--at=2e6"),
            *map(value, ["floor(exp(10^7))", "floor(Pi*10^1300000)"]),
        ],
    ),
    # Digits.
    (
        Refused("over 10 million digits"),
        [
            *[value(expression) for expression in HUGE],
            *[value(expression, "--no-fast-paths") for expression in HUGE],
            value("A000045(10^9)"),
            formula("a(n) = 2^n", "--at=1e9"),
            formula("a(n) = n!", "--at=1e8"),
            formula("a(0) = 2; a(n) = a(n-1)^2", "--at=40"),
            formula("G.f.: 1/(1 - 2^20000000*x)", "--at=2"),
            definition("recurrence = {signature = [2], initial = [1]}", "--at=1e18"),
            definition(ONE + 'known = ["1e10000001"]'),
            command("terms pascal --at=5e17"),
            command("terms A27 --max-value=10^10000001"),
            terms_file("1 " + "9" * (10**7 + 1)),
        ],
    ),
    # 2^33219280 is the last power of 2 with 10^7 digits.
    (Prints("1"), [value("sign(2^33219280 - n)")]),
    (Refused("over 10 million digits"), [value("sign(2^33219290 - n)")]),
    (Prints("9"), [value("9^9^9 mod 10")]),
    # Real numbers.
    (
        Refused("the limit of a million digits"),
        [
            formula("Decimal expansion of Pi", "--at=1e7"),
            formula("Continued fraction for Pi", "--at=1e8"),
        ],
    ),
    (
        Refused("limited to 20000 digits"),
        [
            formula(f"Decimal expansion of {constant}", "--at=50000")
            for constant in ("gamma", "zeta(3)", "Gamma(1/3)")
        ],
    ),
    (Refused("10000 decimal places"), [value("floor(sin(1)^2 + cos(1)^2)")]),
    (Prints("0"), [value("floor(sin(1)^2 + cos(1)^2 - 1/10^9000)")]),
    # Memory.
    (
        Refused("more memory than the limit of 5000000 bytes", "--max-memory"),
        [
            *[value(expression, SMALL) for expression in BULKY],
            *[
                formula(text, f"--at=1e9 {SMALL}")
                for text in (
                    HOFSTADTER,
                    f"{GREEDY} a(n) > 0",
                    "G.f.: Product_{k>=1} 1/(1 - x^k)",
                    "G.f. satisfies A(x) = 1 + x*A(x)*A(x^2)",
                    "Partial sums of A000045",
                )
            ],
            formula(HOFSTADTER, f"--at=1e9 {SMALL} --no-fast-paths"),
            formula("Numbers of the form 2^i*3^j*5^k*7^m", f"--at=1e9 {SMALL}"),
            definition("boom = {word = 1000000000, max_step = 999999999}", f"--at=2 {SMALL}"),
            command(f"terms five-boom --at=1e9 {SMALL}"),
            command(f"table A27 --terms=1e9 {SMALL}"),
            command(f"table pascal --rows=1e5 {SMALL}"),
            command(f"plot A27 --terms=1e9 {SMALL}"),
            command(f"guess fibonacci --terms=1e6 {SMALL}"),
            command(f"terms /dev/zero {SMALL}"),
            terms_file("1\n#".ljust(5_000_000 // 3 + 1), SMALL),
        ],
    ),
    (Prints("1"), [terms_file("1\n#".ljust(5_000_000 // 3), SMALL)]),
    (
        Refused("more memory than the limit of 2000 MB", "--max-memory"),
        [value("Bell(10^7)"), value("[x^(10^12)] exp(x)"), command("terms five-boom --at=4e9")],
    ),
    # Recursion is limited by memory, not by the stack.
    (Prints("100000"), [value("f(10^5), where f(0) = 0, f(k) = f(k-1) + 1")]),
    (Refused("the recursion finds no starting value"), [value("a(n+1)")]),
    (Refused("a depth of 10000"), [value("floor(f(Pi)), where f(y) = f(y+1)")]),
    # Indices, searches and walks.
    (
        Refused("2^63 - 1"),
        [
            *[formula("n", flags) for flags in ("--at=2^63", "--from=2^63-1 --terms=2")],
            formula("n", "--offset=-2^63-1"),
            value("A000027(2^63)"),
            terms_file(f"{2**63 - 1} 1\n{2**63} 2\n"),
        ],
    ),
    (Prints(str(2**63 - 1)), [formula("n", "--at=2^63-1")]),
    (Prints(str(-(2**63))), [formula("n", "--offset=-2^63 --terms=1")]),
    (
        Refused("10^12 terms"),
        [
            formula("Numbers k such that k is squarefree", "--at=1e13"),
            command("terms number-game --at=1e13"),
        ],
    ),
    (
        Refused("the terms have stopped growing", "--terms"),
        [formula("n mod 2", "--max-value=5"), formula("n mod 2", "--max-digits=5")],
    ),
    (
        Refused("gave up after 1000 tries", "--max-search"),
        [
            formula(text, "--terms=3 --max-search=1000")
            for text in (
                "a(n) is the least k such that digitsum(k) = 100",
                "a(n) = the number of steps from 2 under x -> x + 1 until x = 1",
                "Numbers k such that digitsum(k) = 100",
                f"{GREEDY} a(n) < 3",
            )
        ],
    ),
    (Prints("999"), [value("the least k such that digitsum(k) = 27", "--max-search=1000")]),
    (
        Refused("more members than the limit of 10^12"),
        [value("Sum_{k=1..10^13} gcd(k, n)"), value("Product_{k=1..10^30} k")],
    ),
    (Refused("only up to 10^14"), [value("prime(10^15)"), value("primepi(10^14 + 1)")]),
    # Classes.
    (
        Refused("states would take more memory than the limit of 2000 MB", "--max-memory"),
        [
            formula(f"Number of n X {width} binary arrays with {MAJORITY}", "--offset=1 --at=3")
            for width in (40, 60)
        ],
    ),
    (
        Refused("more memory than the limit of 5000000 bytes", "--max-memory"),
        [
            value("length(partitions(70)[3])", SMALL),
            value("the number of p in permutations(10^9) such that p[1] = p[p[2]]", SMALL),
            formula("Number of partitions of n into squares", f"--offset=0 --at=1e9 {SMALL}"),
        ],
    ),
    # Families.
    (Refused("at most 10^9"), [definition("boom = {word = 1000000001, max_step = 2}")]),
    (Refused("2^32 - 1 players"), [command("terms five-boom --at=2^32")]),
]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def fault(seqgen: str, case: Case, expected: Refused | Prints) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in case.files.items():
            Path(folder, name).write_text(text)
        # Every thread takes address space, so their number must not depend on the machine.
        done = subprocess.run(
            [seqgen, *case.arguments, "--threads=2"],
            cwd=folder,
            env={"SEQGEN_CACHE": folder},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            preexec_fn=cap,
        )
    # Without notes and quoted input, which might hold the words by chance.
    lines = [line for line in done.stderr.splitlines() if "error:" in line or "help:" in line]
    message = " ".join(lines) or done.stderr
    if done.returncode < 0:
        return f"{signal.strsignal(-done.returncode)}: {message:.300}"
    if isinstance(expected, Refused):
        is_right = done.returncode == 2 and all(words in message for words in expected)
    else:
        is_right = done.returncode == 0 and done.stdout.strip() == expected.terms
    return None if is_right else f"status {done.returncode}: {done.stdout:.80} {message:.300}"


def main(seqgen: str) -> int:
    runs = [(case, expected) for expected, cases in CASES for case in cases]
    failures = 0
    for case, expected in runs:
        if found := fault(os.path.abspath(seqgen), case, expected):
            failures += 1
            given = [f"{text:.100}" for text in [*case.arguments, *case.files.values()][:8]]
            print(f"FAILED: {given}\n  expected {expected}\n  got {found}")
    print(f"limits: {len(runs)} cases, {failures} failures")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
