#!/usr/bin/env python3
"""Have PARI/GP verify the certificates that `prove` gives, and refuse each once it is spoiled.

Usage: check_certificates.py SEQGEN [TABLE EVERY]

With a table of claims, every EVERY-th of its true ones is added to those below. For each case, gp
reduces the operator's image of the difference to 0 by the rules, and finds no singular index past
the start. Where the definition is a plain generating function, it also holds the differential
equation and the rule against its own expansion of that.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from check_corpus import rows

Json = dict[str, Any]

CLAIMS = [
    ("G.f.: 1/sqrt(1-2*x-3*x^2)", "a(n) = Sum_{k=0..n} binomial(n,2*k)*binomial(2*k,k)"),
    ("G.f.: (1-sqrt(1-4*x))/(2*x)", "a(n) = binomial(2*n,n) - binomial(2*n,n+1)"),
    ("E.g.f.: exp(-x)/(1-x)", "a(n) = n*a(n-1) + (-1)^n"),
    ("a(n) = Sum_{k=0..n} binomial(n,k)^2", "n*a(n) = (4*n-2)*a(n-1)"),
    ("a(n) = floor(n^2/4)", "G.f.: x^2/((1-x)^3*(1+x))"),
    ("a(n) = Fibonacci(n)", "a(2*n+1) = a(n)^2 + a(n+1)^2"),
    ("a(n) = Sum_{k=0..n} k*k!", "a(n) = (n+1)! - 1"),
    (
        "Number of binary words of length n avoiding the factor 010",
        "a(n) = 2*a(n-1) - a(n-2) + a(n-3)",
    ),
]

PRELUDE = Path(__file__).with_name("certificates.gp").read_text()


def vector(value: object) -> str:
    return json.dumps(value).replace('"', "")


def products(terms: list[Json]) -> list[object]:
    return [[term["coefficient"], term["factors"]] for term in terms]


def rule(part: Json) -> list[object]:
    return [part["leading"], products(part["right"]), part["from"], part["floor"]]


def tests(certificate: Json, statement: str) -> list[str]:
    found = []
    series = re.fullmatch(r"(?:G.f.:|E.g.f.:) ([-+*/^()x0-9 ]|sqrt|exp)+", statement.rstrip("."))
    for case in certificate["cases"]:
        last = (certificate["checked"][1] - case["residue"]) // case["modulus"]
        given = [list(map(rule, case["parts"])), products(case["difference"]), case["operator"]]
        found.append(f"case({', '.join(map(vector, given))}, {case['from']}, {last})")
        for part in case["parts"]:
            if series and part["name"] == "a" and (equation := part["equation"]):
                f = f"({series[0].split(':')[1]} + O(x^70))"
                found.append(
                    f"equation({f}, {vector(equation['operator'])}, {vector(equation['right'])})"
                )
                terms = f"serlaplace({f})" if equation["exponential"] else f
                found += [f"rule({terms}, {vector(rule(part))})"] if part["slope"] == 1 else []
    return found


def accepts(certificate: Json, statement: str) -> bool:
    script = f"{PRELUDE}print(vecprod([{', '.join(tests(certificate, statement))}]))"
    gp = ["gp", "-q", "-f", "-s", "200M"]
    return subprocess.run(gp, input=script, capture_output=True, text=True).stdout == "1\n"


def main(seqgen: str, table: str = "", every: str = "1") -> int:
    more = [row for row in rows(Path(table)) if row["verdict"] == "holds"] if table else []
    claims = [(statement, "0", claim) for statement, claim in CLAIMS]
    claims += [(row["statement"], row["offset"], row["claim"]) for row in more[:: int(every)]]
    verified = failures = 0
    for place, (statement, offset, claim) in enumerate(claims):
        flags = [f"--formula={statement}", f"--offset={offset}", f"--claim={claim}"]
        done = subprocess.run([seqgen, "prove", "--format=json", *flags], capture_output=True)
        if done.returncode != 0 and place >= len(CLAIMS):
            continue
        certificate = json.loads(done.stdout)["decisions"][0]["certificates"][0]
        is_right = accepts(certificate, statement)
        case = certificate["cases"][0]
        case["difference"].append({"coefficient": ["1", "0", "0", "0", "0", "7"], "factors": []})
        if is_right and not accepts(certificate, statement):
            verified += 1
        else:
            failures += 1
            fault = "it passes when spoiled" if is_right else "gp refuses it"
            print(f"FAILED: {statement}: {claim}: {fault}")
    print(f"certificates: {verified} verified by gp, {failures} failures")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 4) else __doc__)
