//! The words for each kind of partition. A partition lists its parts from the largest down.

use crate::notation::parser::Parser;
use crate::notation::parser::english::objects::vocabulary::{Piece, Vocabulary, places};

const PART: Piece = Piece {
    vocabulary: &Vocabulary {
        adjectives: &[
            ("repeated", "count(o, x) > 1"),
            ("unrepeated|nonrepeated", "count(o, x) = 1"),
        ],
        statistics: &[
            ("size|sizes|value|values", "x"),
            ("multiplicity|multiplicities", "count(o, x)"),
        ],
        claim: Some(Parser::occurrence),
        ..Vocabulary::EMPTY
    },
    summary: Some(("count(o, x)", "multiplicities(o)")),
    ..Piece::numbers("parts|part|summands|summand", "o")
};

const RUN: Piece = Piece {
    value: None,
    vocabulary: &Vocabulary {
        statistics: &[("length|lengths", "length(x)"), ("sum|sums", "length(x)*first(x)")],
        ..Vocabulary::EMPTY
    },
    ..Piece::numbers("?maximal runs|run", "runs(o)")
};

const FIXED_POINT: Piece = places("fixed points|point", "(1..length(o))", "x = o[x]");

/// What any list of positive numbers has.
static LIST: Vocabulary = Vocabulary {
    adjectives: &[
        ("strict", "y = 1 for every y in multiplicities(p)"),
        ("constant", "y = 0 for every y in differences(p)"),
        ("uniform", "length(distinct(multiplicities(p))) <= 1"),
        ("nonempty", "length(p) > 0"),
        ("empty", "length(p) = 0"),
        ("relatively prime", "gcd(p) = 1"),
        ("gapless|gapfree", "y = 1 for every y in differences(sort(distinct(p)))"),
        ("gap free", "y = 1 for every y in differences(sort(distinct(p)))"),
        (
            "covering|cover|covers|spanning|span|spans an initial interval ?of ?positive ?integers",
            "y <= length(distinct(p)) for every y in p",
        ),
    ],
    statistics: &[
        ("length|lengths", "length(p)"),
        ("reverse alternating sum|sums", "(-1)^(length(p) - 1)*alternatingsum(p)"),
        ("alternating sum|sums ?of ?the ?parts", "alternatingsum(p)"),
        ("reverse alternating product|products", "alternatingproduct(reverse(p))"),
        ("alternating product|products", "alternatingproduct(p)"),
        ("half alternating sum|sums", "Sum_{i = 1..length(p)} (-1)^floor((i - 1)/2)*p[i]"),
        ("skew alternating sum|sums", "Sum_{i = 1..length(p)} (-1)^floor(i/2)*p[i]"),
        ("longest run|runs ?of ?length", "max(runlengths(p))"),
        ("heinz number|numbers", "Product_{y in p} prime(y)"),
        ("sum|sums of squares", "Sum_{y in p} y^2"),
        ("sum|sums|weight", "sum(p)"),
        ("product|products|norm|norms", "product(p)"),
        ("mean|means|average", "mean(p)"),
        ("median|medians ?part", "median(p)"),
        ("middle part|parts", "median(p)"),
        ("maximum|maxima|max", "max(p)"),
        ("minimum|minima|min", "min(p)"),
        ("gcd|GCD|GCDs", "gcd(p)"),
        ("lcm|LCM|LCMs", "lcm(p)"),
        ("greatest common divisor|divisors", "gcd(p)"),
        ("least common multiple|multiples", "lcm(p)"),
        ("mex", "leastgap(p)"),
        ("minimal excludant|excludants", "leastgap(p)"),
        ("least|smallest gap|gaps", "leastgap(p)"),
    ],
    pieces: &[
        Piece::numbers("part sizes|size", "distinct(o)"),
        Piece::numbers(
            "?part multiplicities|multiplicity ?of ?the|its|a|all ?parts|part",
            "multiplicities(o)",
        ),
        Piece::numbers("run lengths|length", "runlengths(o)"),
        Piece::numbers("run sums|sum", "[length(y)*first(y) : y in runs(o)]"),
        Piece::numbers("partial sums|sum", "partialsums(o)"),
        Piece::numbers("negated ?first differences", "[-y : y in differences(o)]"),
        Piece::numbers(
            "absolute differences|difference between|of ?any ?two consecutive|adjacent|successive|neighboring parts",
            "[abs(y) : y in differences(o)]",
        ),
        RUN,
        Piece {
            condition: Some("count(o, x) = max(multiplicities(o))"),
            ..Piece::numbers("modes|mode", "distinct(o)")
        },
        Piece {
            condition: Some("count(o, x) = min(multiplicities(o))"),
            ..Piece::numbers("co modes|mode", "distinct(o)")
        },
        Piece::numbers("odd indexed parts|part", "[o[i] : i in 1..length(o), i mod 2 = 1]"),
        Piece::numbers("even indexed parts|part", "[o[i] : i in 1..length(o), i mod 2 = 0]"),
        Piece::numbers(
            "parts|part in|at odd positions|position|places|indices",
            "[o[i] : i in 1..length(o), i mod 2 = 1]",
        ),
        Piece::numbers(
            "parts|part in|at even positions|position|places|indices",
            "[o[i] : i in 1..length(o), i mod 2 = 0]",
        ),
    ],
    ..Vocabulary::EMPTY
};

pub static PARTITION: Vocabulary = Vocabulary {
    own_pieces: Some(Parser::differences_of_partition),
    adjectives: &[
        ("self conjugate", "conjugate(p) = p"),
        ("aperiodic", "gcd(multiplicities(p)) <= 1"),
        ("periodic", "gcd(multiplicities(p)) > 1"),
        ("binary", "y is a power of 2 for every y in p"),
        ("balanced", "max(p) = length(p)"),
        ("normal", "y <= length(distinct(p)) for every y in p"),
        (
            "knapsack",
            "length(distinct([sum(y) : y in subsets(p)])) = Product_{j in multiplicities(p)} (j + 1)",
        ),
    ],
    statistics: &[
        ("?dyson rank|ranks", "max(p) - length(p)"),
        ("crank|cranks", "crank(p)"),
        ("?size|sizes|side|sides ?of ?the durfee square|squares ?of ?size|side", "durfee(p)"),
        ("perimeter|perimeters", "max(p) + length(p) - 1"),
    ],
    pieces: &[
        PART,
        Piece::numbers("conjugate parts|part", "conjugate(o)"),
        Piece::numbers(
            "differences|difference between|of ?two consecutive|adjacent|successive parts",
            "[-y : y in differences(o)]",
        ),
        Piece::numbers(
            "?part multiplicities|multiplicity ?of ?the|its|a|all ?parts|part",
            "runlengths(o)",
        ),
        FIXED_POINT,
    ],
    has_letters: true,
    claim: Some(Parser::claim_of_partition),
    statistic: Some(Parser::statistic_of_partition),
    setting: Some(Parser::division_into_parts),
    base: Some(&LIST),
};

pub static COMPOSITION: Vocabulary = Vocabulary {
    adjectives: &[
        ("palindromic|symmetric", "reverse(p) = p"),
        ("a palindrome", "reverse(p) = p"),
        ("carlitz", "y != 0 for every y in differences(p)"),
        ("?an anti run|runs", "y != 0 for every y in differences(p)"),
        ("?weakly unimodal", "p is unimodal"),
        ("strictly increasing", "p is strictly increasing"),
        ("strictly decreasing", "p is strictly decreasing"),
        ("weakly increasing", "p is weakly increasing"),
        ("weakly decreasing", "p is weakly decreasing"),
        ("nondecreasing", "p is weakly increasing"),
        ("nonincreasing", "p is weakly decreasing"),
        ("non decreasing", "p is weakly increasing"),
        ("non increasing", "p is weakly decreasing"),
        (
            "alternating|wiggly",
            "(y != 0 for every y in differences(p)) and ((p[i+1] - p[i])*(p[i+2] - p[i+1]) < 0 for every i in 1..length(p)-2)",
        ),
        ("complete|normal", "y <= length(distinct(p)) for every y in p"),
    ],
    statistics: &[
        (
            "number of ?maximal strictly increasing runs",
            "length(p) - Sum_{y in differences(p), y > 0} 1",
        ),
        (
            "number of ?maximal strictly decreasing runs",
            "length(p) - Sum_{y in differences(p), y < 0} 1",
        ),
        (
            "number of ?maximal weakly increasing runs",
            "length(p) - Sum_{y in differences(p), y >= 0} 1",
        ),
        (
            "number of ?maximal weakly decreasing runs",
            "length(p) - Sum_{y in differences(p), y <= 0} 1",
        ),
        ("number of ?maximal anti runs", "length(p) - Sum_{y in differences(p), y != 0} 1"),
        ("major index", "Sum_{i = 1..length(p)-1, p[i] > p[i+1]} i"),
    ],
    pieces: &[
        PART,
        Piece::numbers("second differences ?of ?the ?parts", "differences(differences(o))"),
        Piece::numbers(
            "?first differences|difference between|of ?two ?the consecutive|adjacent|successive|neighboring parts",
            "differences(o)",
        ),
        Piece::numbers("?first differences", "differences(o)"),
        places("weak ascents|ascent|rises|rise", "differences(o)", "x >= 0"),
        places("weak descents|descent", "differences(o)", "x <= 0"),
        places("?strict ascents|ascent|rises|rise", "differences(o)", "x > 0"),
        places("?strict descents|descent|falls|fall|drops|drop", "differences(o)", "x < 0"),
        places("levels|level", "differences(o)", "x = 0"),
        places("peaks|peak", "(2..length(o)-1)", "o[x-1] < o[x] and o[x] > o[x+1]"),
        places("valleys|valley", "(2..length(o)-1)", "o[x-1] > o[x] and o[x] < o[x+1]"),
        places("inversions|inversion", "[o[i] - o[j] : j in 1..length(o), i in 1..j-1]", "x > 0"),
        FIXED_POINT,
    ],
    claim: Some(Parser::claim_of_composition),
    own_pieces: None,
    ..PARTITION
};

pub static FACTORIZATION: Vocabulary = Vocabulary {
    adjectives: &[],
    statistics: &[],
    pieces: &[Piece { noun: "factors|factor|parts|part", ..PART }],
    own_pieces: None,
    ..PARTITION
};

const BLOCK: Piece = Piece {
    noun: "?nonempty blocks|block|sets|set|subsets|subset|parts|part|classes|class",
    list: "o",
    condition: None,
    value: Some("length(x)"),
    vocabulary: &Vocabulary {
        adjectives: &[("singleton", "length(x) = 1"), ("nonsingleton", "length(x) > 1")],
        statistics: &[
            ("size|sizes|length|lengths|cardinality|cardinalities", "length(x)"),
            ("?element sum|sums", "sum(x)"),
        ],
        pieces: &[Piece::numbers("elements|element|entries|entry|members|member", "o")],
        has_letters: true,
        ..Vocabulary::EMPTY
    },
    summary: Some(("length(x)", "blocksizes(o)")),
};

pub static SET_PARTITION: Vocabulary = Vocabulary {
    adjectives: &[
        ("noncrossing", "isnoncrossing(p) = 1"),
        ("crossing", "isnoncrossing(p) = 0"),
        ("uniform", "length(distinct(blocksizes(p))) <= 1"),
    ],
    pieces: &[
        BLOCK,
        Piece::numbers("block sizes|size|lengths|length", "blocksizes(o)"),
        Piece::numbers("block sums|sum", "[sum(y) : y in o]"),
        places("singletons|singleton", "blocksizes(o)", "x = 1"),
        places("nonsingletons|nonsingleton", "blocksizes(o)", "x > 1"),
        places("doubletons|doubleton", "blocksizes(o)", "x = 2"),
    ],
    setting: Some(Parser::division_into_blocks),
    ..Vocabulary::EMPTY
};
