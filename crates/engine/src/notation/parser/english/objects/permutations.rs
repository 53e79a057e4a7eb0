//! Permutations, derangements and involutions.
//!
//! ```text
//! permutations = {"degree-" n | adjective} [n "-"] ("permutations" | "derangements" | "involutions") [name]
//!                [size | "of" multiset]
//! size         = "of" set | "of length" number | "in" ["the symmetric group"] "S_n" | "on" n "letters"
//! multiset     = "the multiset {1,1,2,2,...,n,n}" | count "copies of" set
//! ```

use arith::error::Result;

use super::blocks::Window;
use super::pieces::Pieces;
use super::vocabulary::{Piece, Vocabulary, places};
use super::words::{ASCENTS, DESCENTS};
use super::{Objects, Species, Thing, senses};
use crate::notation::ast::{Claim, Expr, Relation};
use crate::notation::parser::Parser;

pub const NOUNS: &str = "permutations|derangements|involutions";

pub const PERMUTATIONS: Species = Species { nouns: NOUNS, read: Parser::permutations };

const DERANGEMENT: &str = "y > 1 for every y in cycletype(p)";
const INVOLUTION: &str = "y <= 2 for every y in cycletype(p)";

const ENTRIES: Piece =
    Piece::numbers("entries|entry|elements|element|terms|term|values|value", "p");

const CYCLES: Piece = Piece {
    noun: "cycles|cycle|orbits|orbit",
    list: "cycles(p)",
    condition: None,
    value: Some("length(x)"),
    vocabulary: &CYCLE,
    summary: Some(("length(x)", "cycletype(p)")),
};

const ALL_PLACES: &str = "(1..length(p))";
const INNER_PLACES: &str = "(2..length(p) - 1)";

const PEAKS: Piece = places("peaks|peak", INNER_PLACES, "p[x - 1] < p[x] and p[x] > p[x + 1]");
const VALLEYS: Piece =
    places("valleys|valley", INNER_PLACES, "p[x - 1] > p[x] and p[x] < p[x + 1]");

const fn runs(noun: &'static str, list: &'static str) -> Piece {
    Piece { vocabulary: &RUN, ..Piece::numbers(noun, list) }
}

static RUN: Vocabulary = Vocabulary { statistics: &[("length|lengths", "x")], ..Vocabulary::EMPTY };

static CYCLE: Vocabulary = Vocabulary {
    adjectives: &[("nontrivial", "length(x) > 1")],
    statistics: &[("length|lengths|size|sizes", "length(x)")],
    ..Vocabulary::EMPTY
};

static PERMUTATION: Vocabulary = Vocabulary {
    adjectives: &[
        ("even", "(Sum_{y in cycletype(p)} (y - 1)) mod 2 = 0"),
        ("odd", "(Sum_{y in cycletype(p)} (y - 1)) mod 2 = 1"),
        ("fixed point free", DERANGEMENT),
        ("self inverse", INVOLUTION),
        ("up down", "(-1)^i*(p[i] - p[i + 1]) > 0 for every i in 1..length(p) - 1"),
        ("down up", "(-1)^i*(p[i] - p[i + 1]) < 0 for every i in 1..length(p) - 1"),
        ("indecomposable|connected", "(Max_{j = 1..i} p[j]) > i for every i in 1..length(p) - 1"),
        ("unimodal", "p is unimodal"),
    ],
    statistics: &[("order|orders", "lcm(cycletype(p))"), ("major index", "sum(descents(p))")],
    pieces: &[
        ENTRIES,
        CYCLES,
        places("fixed points|point", "cycletype(p)", "x = 1"),
        places("transpositions|transposition", "cycletype(p)", "x = 2"),
        places(
            "double descents|descent|falls",
            INNER_PLACES,
            "p[x - 1] > p[x] and p[x] > p[x + 1]",
        ),
        places("double ascents|ascent|rises", INNER_PLACES, "p[x - 1] < p[x] and p[x] < p[x + 1]"),
        ASCENTS,
        DESCENTS,
        PEAKS,
        VALLEYS,
        places("weak excedances|excedance|exceedances", ALL_PLACES, "p[x] >= x"),
        places("excedances|excedance|exceedances|exceedance", ALL_PLACES, "p[x] > x"),
        Piece::numbers("cycle lengths|length|sizes|size", "cycletype(p)"),
        places(
            "rising or falling successions|succession",
            "(1..length(p) - 1)",
            "abs(p[x + 1] - p[x]) = 1",
        ),
        places("falling successions|succession", "(1..length(p) - 1)", "p[x + 1] = p[x] - 1"),
        places("?rising successions|succession", "(1..length(p) - 1)", "p[x + 1] = p[x] + 1"),
        places("left to right maxima|maximum", ALL_PLACES, "p[i] < p[x] for every i in 1..x - 1"),
        places("left to right minima|minimum", ALL_PLACES, "p[i] > p[x] for every i in 1..x - 1"),
        Piece { value: None, ..Piece::numbers("inversions|inversion", "(1..inversions(p))") },
        runs("increasing|ascending runs|run", "ascendingruns(p)"),
        runs("decreasing|descending runs|run", "ascendingruns([-y : y in p])"),
    ],
    has_letters: true,
    claim: Some(Parser::permutation_claim),
    statistic: Some(Parser::longest_subsequence),
    own_pieces: Some(Parser::permutation_pieces),
    setting: Some(|parser, _| parser.demand("in its|their cycle decomposition|decompositions")),
    ..Vocabulary::EMPTY
};

/// An arrangement of a multiset has no cycles.
static ARRANGEMENT: Vocabulary = Vocabulary {
    pieces: &[
        ENTRIES,
        ASCENTS,
        DESCENTS,
        places(
            "adjacent element pairs|pair in decreasing order",
            "(1..length(p) - 1)",
            "p[x] > p[x + 1]",
        ),
    ],
    has_letters: true,
    claim: Some(|parser, thing| parser.neighbour_claim(thing, false)),
    ..Vocabulary::EMPTY
};

impl Parser {
    fn permutations(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&PERMUTATION);
        self.object_adjectives(&mut objects)?;
        let mut size = match self.eat("degree -") {
            true => self.up_to(self.stem_length(0), Self::sum)?.value().map(Some)?,
            false => self.length_before()?,
        };
        self.object_adjectives(&mut objects)?;
        match self.prefix(NOUNS)? {
            Some(prefixed) => self.require(size.replace(prefixed).is_none(), "one size")?,
            None => self.demand(NOUNS)?,
        }
        let kinds = [("derangements", DERANGEMENT), ("involutions", INVOLUTION)];
        if let Some((_, text)) = kinds.iter().find(|it| self.previous().is(it.0)) {
            objects.narrow(self.claim_about(&objects.thing.clone(), text, &[])?);
        }
        if self.say("p ( )") {
            self.require(self.sees("of"), "`of`")?;
        }
        self.object_name(&mut objects);
        if size.is_none()
            && objects.class.conditions.is_empty()
            && let Some(list) = self.attempt(Self::multiset)?
        {
            objects.thing.vocabulary = &ARRANGEMENT;
            objects.class.list = Some(Expr::call("permutations", [list]));
            return Ok(objects);
        }
        if size.is_none() {
            size = self.attempt(Self::size_of_permutation)?;
        }
        self.require(size.is_some() || !self.has_index || self.hears("satisfying"), "`of [n]`")?;
        objects.thing.size = size.unwrap_or(objects.thing.size);
        objects.class.list = Some(Expr::call("permutations", [objects.thing.size.clone()]));
        Ok(objects)
    }

    fn size_of_permutation(&mut self) -> Result<Expr> {
        if self.sees("( of") {
            return self.enclosed(Self::size_of_permutation);
        }
        if self.say("in|of ?the ?symmetric ?group S_n") {
            return Ok(Expr::named("n", self.previous().span));
        }
        if self.say("in|of ?the ?symmetric ?group S_|S") {
            self.require(self.sees_any(&["{", "("]), "`{`")?;
            return self.enclosed(Self::number);
        }
        if self.say("of length|size|degree") {
            return self.count();
        }
        self.demand("of|on")?;
        if let Some(size) = self.attempt(Self::ground_set)? {
            return Ok(size);
        }
        self.require(!self.is_phrase(0), "a set")?;
        let size = self.operand()?;
        self.require(size.mentions("n") && size.list().is_none(), "a set").map(|()| size)
    }

    fn multiset(&mut self) -> Result<Expr> {
        self.demand("of")?;
        let (copies, size) = if self.say("?the ?multiset { 1 , 1 ,") {
            let copies = (2..).find(|_| !self.say("1 ,")).unwrap_or(2);
            let repeated = |parser: &mut Self, entry: &str, end: &str| {
                (1..copies).try_for_each(|_| parser.demand(&format!("{entry} ,")))?;
                parser.demand(&format!("{entry} {end}"))
            };
            repeated(self, "2", ", .. ,")?;
            repeated(self, "n", "}")?;
            (self.integer(copies), Expr::named("n", self.previous().span))
        } else {
            let copies = self.count()?;
            self.demand("?indistinguishable copies of")?;
            (copies, self.ground_set()?)
        };
        let index = self.fresh("k");
        self.formula("[ceiling(i/c) : i in 1..c*m]", &[("i", &index), ("c", &copies), ("m", &size)])
    }

    fn permutation_claim(&mut self, thing: &Thing) -> Result<Claim> {
        self.doubt_if(self.hears("alternating permutations"), &senses::ALTERNATING, self.at)?;
        self.doubt_if(self.hears("cyclic permutations"), &senses::CYCLIC, self.at)?;
        for reading in [Self::pattern_claim, Self::conditions_on_places] {
            if let Some(claim) = self.attempt(|parser| reading(parser, thing))? {
                return Ok(claim);
            }
        }
        if self.say("?containing|contain|contains an increasing subsequence of length") {
            return Ok(self
                .formula_about(thing, "longestincreasing(p)", &[])?
                .related(Relation::AtLeast, self.operand()?));
        }
        if self.say("within distance") {
            let (distance, text) =
                (self.count()?, "abs(p[i] - i) <= d for every i in 1..length(p)");
            return self.claim_about(thing, text, &[("d", &distance)]);
        }
        if self.say("beginning|begin|starting|start with at least") {
            let count = self.count()?;
            self.demand("ascents")?;
            let text = "c < max(n, 1) and (p[i] < p[i + 1] for every i in 1..c)";
            return self.claim_about(thing, text, &[("c", &count)]);
        }
        self.neighbour_claim(thing, false)
    }

    fn longest_subsequence(&mut self, thing: &Thing) -> Result<Expr> {
        self.say("length|lengths of ?the|its|their");
        let text = self.pick(&[
            ("longest increasing subsequence|subsequences", "longestincreasing(p)"),
            ("longest decreasing subsequence|subsequences", "longestincreasing(reverse(p))"),
        ]);
        let text = text.ok_or_else(|| self.unexpected("a phrase"))?;
        self.say_any(&["of length", "has|having length"]);
        self.formula_about(thing, text, &[])
    }

    /// "3-cycles", "adjacent 3-cycles", "3-sequences", "occurrences of 132".
    fn permutation_pieces(&mut self, thing: &Thing) -> Result<Pieces> {
        self.doubt_if(self.hears("runs|run"), &senses::RUNS, self.at)?;
        let is_adjacent = self.say("adjacent");
        let Some(length) = self.prefix("cycles|cycle|sequences|sequence")? else {
            return self
                .require(!is_adjacent, "`3-cycles`")
                .and_then(|()| self.pattern_occurrences(thing));
        };
        let is_cycle = self.previous().text.starts_with('c');
        if is_cycle && !is_adjacent {
            let mut cycles = self
                .every_piece(thing, &Piece { value: None, ..Piece::numbers("", "cycletype(p)") })?;
            cycles
                .class
                .conditions
                .push(cycles.thing.itself.clone().related(Relation::Equal, length));
            return Ok(cycles);
        }
        let count = length.literal().and_then(|it| usize::try_from(it.clamped()).ok());
        let count = count.filter(|it| (2..10).contains(it) && is_cycle == is_adjacent);
        let count = count.ok_or_else(|| self.unexpected("a small number"))?;
        let Window { mut pieces, letters } = self.window(thing, count, false)?;
        // An adjacent cycle is (i, i+1, ...), and a sequence is the entries j, j+1, ... side by side.
        let (first, last) =
            (if is_cycle { &pieces.thing.itself } else { &letters[0] }, letters.len() - 1);
        for (step, letter) in (i64::from(is_cycle)..).zip(&letters).skip(usize::from(!is_cycle)) {
            let step = if is_cycle && *letter == letters[last] { 0 } else { step };
            let entry = Expr::sum([first.clone(), self.integer(step)]);
            pieces.class.conditions.push(letter.clone().related(Relation::Equal, entry));
        }
        Ok(pieces)
    }
}
