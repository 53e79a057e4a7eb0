//! Dyck, Motzkin and Schroeder paths and their kin. A step is 1, 0 or -1, and the left step of a skew
//! Dyck path is -2.
//!
//! ```text
//! paths = [length] {adjective} [k "-colored" | k "-"] family ("paths" [size] | n "-paths")
//!       | [length] "left factors of" family "paths" [size]
//! size  = "of" ("length" | "semilength") number | "with" count "steps"
//! ```

use arith::error::Result;

use super::blocks::Spelling;
use super::vocabulary::{Piece, Vocabulary, places};
use super::{Objects, Species, Thing, senses};
use crate::notation::ast::{Claim, Expr, ExprKind, Quantifier};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;

pub const PATHS: Species =
    Species { nouns: "dyck|motzkin|schroeder|schroder|riordan", read: Parser::paths_of_family };

const CLOSED: &str = "sum(p) = 0";
const ABOVE: &str = "y >= 0 for every y in levels(p)";
const RISING_VALLEYS: &str =
    "[levels(p)[i] : i in 1..length(p) - 1, p[i] < p[i + 1]] is weakly increasing";
const SKEW: &str = "(y >= 0 for every y in levels(p)) and (Sum_{y in p} sign(y)) = 0 and \
                    (p[i]*p[i + 1] != -2 for every i in 1..length(p) - 1)";

/// Paths with given steps.
#[derive(Clone, Copy)]
struct Family {
    /// Of the paths whose size is n.
    class: &'static str,
    condition: Option<&'static str>,
    /// Whether that size is half the length.
    has_semilength: bool,
    vocabulary: &'static Vocabulary,
}

const DYCK: Family =
    Family { class: "dyckpaths(n)", condition: None, has_semilength: true, vocabulary: &PATH };
const MOTZKIN: Family = Family { class: "motzkinpaths(n)", has_semilength: false, ..DYCK };

const FAMILIES: [(&str, Family); 12] = [
    ("motzkin meanders", Family { class: "words(n, -1..1)", condition: Some(ABOVE), ..MOTZKIN }),
    ("nondecreasing dyck", Family { condition: Some(RISING_VALLEYS), ..DYCK }),
    ("dyck", DYCK),
    ("motzkin", MOTZKIN),
    (
        "?large schroeder|schroder",
        Family { class: "schroederpaths(n)", vocabulary: &WIDE_PATH, ..DYCK },
    ),
    (
        "skew dyck",
        Family {
            class: "words(2*n, [1, -1, -2])",
            condition: Some(SKEW),
            vocabulary: &SKEW_PATH,
            ..DYCK
        },
    ),
    (
        "grand dyck",
        Family {
            class: "words(2*n, [1, -1])",
            condition: Some(CLOSED),
            vocabulary: &GRAND_PATH,
            ..DYCK
        },
    ),
    (
        "grand motzkin",
        Family {
            class: "words(n, -1..1)",
            condition: Some(CLOSED),
            vocabulary: &GRAND_PATH,
            ..MOTZKIN
        },
    ),
    (
        "dispersed dyck",
        Family {
            condition: Some("(p[i] != 0 or levels(p)[i] = 0) for every i in 1..length(p)"),
            ..MOTZKIN
        },
    ),
    (
        "riordan",
        Family {
            condition: Some("(p[i] != 0 or levels(p)[i] > 0) for every i in 1..length(p)"),
            ..MOTZKIN
        },
    ),
    (
        "left factors of dyck",
        Family { class: "words(n, [1, -1])", condition: Some(ABOVE), ..MOTZKIN },
    ),
    (
        "left factors of motzkin",
        Family { class: "words(n, -1..1)", condition: Some(ABOVE), ..MOTZKIN },
    ),
];

const STEPS: &str = "(1..length(p))";
const PAIRS: &str = "(1..length(p) - 1)";

/// Pieces that lie at the level that step x reaches.
const fn at_level(noun: &'static str, list: &'static str, condition: &'static str) -> Piece {
    Piece { value: Some("levels(p)[x]"), vocabulary: &POINT, ..places(noun, list, condition) }
}

const fn steps(noun: &'static str, list: &'static str, condition: &'static str) -> Piece {
    Piece { vocabulary: &STRETCH, ..places(noun, list, condition) }
}

const fn slopes(noun: &'static str, condition: &'static str) -> Piece {
    Piece { value: Some("length(x)"), vocabulary: &SLOPE, ..places(noun, "runs(p)", condition) }
}

const PIECES: [Piece; 14] = [
    at_level("peaks|peak", PAIRS, "p[x] = 1 and p[x + 1] = -1"),
    at_level("valleys|valley", PAIRS, "p[x] = -1 and p[x + 1] = 1"),
    at_level("level|horizontal|flat steps|step", STEPS, "p[x] = 0"),
    at_level("flatsteps|flatstep", STEPS, "p[x] = 0"),
    at_level("( 1 , 0 ) steps|step", STEPS, "p[x] = 0"),
    steps("up steps|step", STEPS, "p[x] = 1"),
    steps("down steps|step", STEPS, "p[x] = -1"),
    steps("doublerises|doublerise", PAIRS, "p[x] = 1 and p[x + 1] = 1"),
    steps("double rises|rise", PAIRS, "p[x] = 1 and p[x + 1] = 1"),
    slopes("ascents|ascent", "first(x) = 1"),
    slopes("descents|descent", "first(x) = -1"),
    // A path that may go below the axis has none of the rest.
    places("hills|hill", PAIRS, "p[x] = 1 and p[x + 1] = -1 and levels(p)[x] = 1"),
    places("returns|return ?to ?the ?x ?axis", STEPS, "p[x] < 0 and levels(p)[x] = 0"),
    steps("left steps|step", STEPS, "p[x] = -2"),
];

const BASE: Vocabulary = Vocabulary {
    adjectives: &[
        ("peakless", "(p[i] != 1 or p[i + 1] != -1) for every i in 1..length(p) - 1"),
        (
            "hill free",
            "(p[i] != 1 or p[i + 1] != -1 or levels(p)[i] != 1) for every i in 1..length(p) - 1",
        ),
        ("symmetric", "p[i] = -p[length(p) + 1 - i] for every i in 1..length(p)"),
    ],
    statistics: &[
        ("height|heights", "max(join([0,], levels(p)))"),
        ("area|areas", "sum(levels(p))"),
    ],
    pieces: PIECES.split_at(13).0,
    claim: Some(|parser, thing| parser.path_claim(thing, &UP_AND_DOWN)),
    own_pieces: Some(|parser, thing| parser.block_pieces(thing, &UP_AND_DOWN)),
    setting: Some(|parser, _| parser.usual_steps()),
    ..Vocabulary::EMPTY
};

static PATH: Vocabulary = BASE;

/// Its level steps are two wide, so the sum of its levels is not its area.
static WIDE_PATH: Vocabulary = Vocabulary { statistics: BASE.statistics.split_at(1).0, ..BASE };

static GRAND_PATH: Vocabulary =
    Vocabulary { statistics: &[], pieces: PIECES.split_at(11).0, ..BASE };

static SKEW_PATH: Vocabulary = Vocabulary {
    adjectives: BASE.adjectives.split_at(2).0,
    statistics: BASE.statistics.split_at(1).0,
    pieces: &PIECES,
    claim: Some(|parser, thing| parser.path_claim(thing, &WITH_LEFT)),
    own_pieces: Some(|parser, thing| parser.block_pieces(thing, &WITH_LEFT)),
    ..BASE
};

static POINT: Vocabulary = Vocabulary {
    statistics: &[("level|levels|height|heights|altitude|altitudes", "levels(p)[x]")],
    claim: Some(|parser, thing| {
        parser
            .demand("on|at ?the x axis")
            .and_then(|()| parser.claim_about(thing, "levels(p)[x] = 0", &[]))
    }),
    ..Vocabulary::EMPTY
};

/// Steps from step x on. "At level 1" could mean either end.
static STRETCH: Vocabulary =
    Vocabulary { claim: Some(Parser::starting_level), ..Vocabulary::EMPTY };

static START: Vocabulary = Vocabulary {
    statistics: &[("level|levels|height|heights", "levels(p)[x] - sign(p[x])")],
    ..Vocabulary::EMPTY
};

static SLOPE: Vocabulary = Vocabulary {
    adjectives: &[("long", "length(x) > 1"), ("short", "length(x) = 1")],
    statistics: &[("length|lengths", "length(x)")],
    ..Vocabulary::EMPTY
};

const UP_AND_DOWN: Spelling = Spelling {
    letter: |it| {
        [('U', 1), ('D', -1), ('H', 0), ('F', 0)]
            .into_iter()
            .find(|own| own.0 == it)
            .map(|own| own.1)
    },
    vocabulary: &STRETCH,
    is_circular: false,
};

const WITH_LEFT: Spelling = Spelling {
    letter: |it| {
        [('U', 1), ('D', -1), ('L', -2)].into_iter().find(|own| own.0 == it).map(|own| own.1)
    },
    ..UP_AND_DOWN
};

impl Parser {
    fn paths_of_family(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&PATH);
        let mut size = self.length_before()?.map(|length| (length, false));
        self.object_adjectives(&mut objects)?;
        let mut colours = self.prefix("colored|coloured")?;
        if let Some(stem) = self
            .stem_length(0)
            .filter(|&stem| colours.is_none() && self.reach(stem, "- motzkin").is_some())
        {
            colours = Some(self.up_to(Some(stem), Self::sum)?.value()?);
            self.take();
        }
        self.require(colours.is_none() || self.hears("motzkin"), "`Motzkin`")?;
        let family = self.pick(&FAMILIES).ok_or_else(|| self.unexpected("`Dyck paths`"))?;
        self.require(
            objects.class.conditions.is_empty()
                || std::ptr::eq(family.vocabulary, &PATH)
                || !self.tokens[..self.at].iter().any(|it| it.is("symmetric")),
            "`Dyck paths`",
        )?;
        if let Some(own) = self.prefix("paths")? {
            size = Some((own, family.has_semilength));
        } else if !self.previous().is("meanders") {
            self.demand("paths|excursions")?;
        }
        if size.is_none() && self.say("of|with length|semilength") {
            let is_half = self.previous().is("semilength");
            size = Some((self.count()?, is_half));
        }
        let size = match size.ok_or_else(|| self.unexpected("`of semilength`"))? {
            (size, is_half) if is_half == family.has_semilength => size,
            // "Dyck paths of length n" often means the semilength.
            (length, false) if let Some(half) = half_of(&length) => half,
            (_, is_half) => {
                self.doubt_if(!is_half, &senses::LENGTH_OF_PATH, self.at.saturating_sub(2))?;
                return Err(self
                    .previous()
                    .span
                    .unread("`of semilength n` or `of length 2n` is expected"));
            }
        };
        objects.thing = Thing::object(objects.thing.itself, size, family.vocabulary);
        let thing = objects.thing.clone();
        objects.class.list = Some(self.formula_about(&thing, family.class, &[])?);
        if let Some(text) = family.condition {
            objects.narrow(self.claim_about(&thing, text, &[])?);
        }
        if let Some(colours) = colours {
            self.conventions.push("the colors of a Motzkin path are those of its level steps");
            objects.weight = Some(self.formula_about(
                &thing,
                "Product_{y in p, y = 0} c",
                &[("c", &colours)],
            )?);
        }
        Ok(objects)
    }

    fn path_claim(&mut self, thing: &Thing, spelling: &Spelling) -> Result<Claim> {
        if self.hears("no peaks|valleys and no peaks|valleys at|of") {
            let error = self
                .ahead(5)
                .span
                .error("this may be said of the peaks and the valleys, or of one kind");
            return Err(error.with_help("say it of each"));
        }
        let is_denied = self.say_any(&["no ascents and no descents", "no ascents or|nor descents"]);
        if !is_denied && !self.say("all ?of ?whose ascents and descents") {
            return self.block_claim(thing, spelling);
        }
        self.say("have|are");
        self.demand("?of length|lengths")?;
        let run = self.fresh("k");
        let claim = self.said_of_value(&Expr::call("length", [run.clone()]))?;
        let mut slopes =
            self.class_of_list(Expr::call("runs", [thing.itself.clone()])).renamed(run.clone());
        slopes.conditions.push(self.claim("abs(first(x)) = 1", &[("x", &run)])?);
        Ok(slopes.quantified(Quantifier::Every, denied_if(is_denied, claim)))
    }

    /// "starting at level 0", "that start at an odd level".
    fn starting_level(&mut self, thing: &Thing) -> Result<Claim> {
        self.demand("starting|start|starts at|from|on")?;
        if self.say("?the x axis") {
            return self.claim_about(thing, "levels(p)[x] = sign(p[x])", &[]);
        }
        self.measure_of(&Thing { vocabulary: &START, ..thing.clone() })
    }

    /// Takes "(U=(1,1), D=(1,-1))", which says what the letters mean anyway.
    fn usual_steps(&mut self) -> Result<()> {
        let is_bracketed = self.say("?; (") && self.previous().is("(");
        self.say("?; ?here|where ?,");
        let usual = [
            "U = ( 1 , 1 )",
            "D = ( 1 , - 1 )",
            "H = ( 1 , 0 )",
            "F = ( 1 , 0 )",
            "L = ( - 1 , - 1 )",
        ];
        let step = |parser: &mut Self| {
            let is_usual = parser.eat_any(&usual);
            parser.require(is_usual, "`U=(1,1)`")
        };
        step(self)?;
        while self.attempt(|it| it.demand_any(&["?, and", ","]).and_then(|()| step(it)))?.is_some()
        {
        }
        self.demand_if(is_bracketed, ")")
    }
}

/// The n + 1 of `2n + 2`.
fn half_of(length: &Expr) -> Option<Expr> {
    match length.kind() {
        ExprKind::Product(factors) if factors.len() == 2 && factors[0].is_literal(2) => {
            Some(factors[1].clone())
        }
        ExprKind::Sum(terms) => {
            terms.iter().map(half_of).collect::<Option<Vec<_>>>().map(Expr::sum)
        }
        _ => length
            .literal()?
            .small()
            .filter(|it| it % 2 == 0)
            .map(|it| Expr::number(it / 2, length.span)),
    }
}
