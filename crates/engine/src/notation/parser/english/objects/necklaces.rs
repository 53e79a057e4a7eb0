//! Necklaces, bracelets, Lyndon words and reversible strings.
//!
//! ```text
//! necklaces = {"primitive" | n "-bead" | "binary" | k "-colored" | ...} noun {feature}
//! noun      = "necklaces" | "bracelets" | "Lyndon words" | "reversible strings" | "palindromes"
//! feature   = "of length" number | "with" count "beads" | ("with" | "of" | "using") [bound] count "colors"
//!           | count colour "beads" {"and" count colour "beads"} | count "beads of each color"
//!           | "labeled with numbers" range | "turning over is allowed" | ...
//! ```

use arith::error::Result;

use super::alphabets::ARITIES;
use super::vocabulary::Vocabulary;
use super::words::{CIRCLE, CIRCULAR};
use super::{Objects, Species, Thing, senses};
use crate::notation::ast::{Claim, Expr, List, Relation};
use crate::notation::parser::Parser;

pub const NECKLACES: Species =
    Species { nouns: "necklaces|bracelets|lyndon|reversible|palindromes", read: Parser::necklaces };

static NECKLACE: Vocabulary = Vocabulary {
    statistics: &[("sum", "sum(p)")],
    claim: Some(Parser::necklace_claim),
    ..CIRCULAR
};

/// Its least word may hold a block or its reverse, so it has no claims about blocks.
static BRACELET: Vocabulary = Vocabulary {
    statistics: &[("sum", "sum(p)")],
    claim: Some(Parser::bracelet_claim),
    own_pieces: None,
    ..CIRCULAR
};

/// A Lyndon word may be taken as a line or as a circle, so nothing is said of neighbours.
static LYNDON_WORD: Vocabulary = Vocabulary {
    statistics: &[("sum", "sum(p)")],
    claim: Some(Parser::lyndon_claim),
    own_pieces: None,
    ..CIRCULAR
};

/// Of three beads y in a row.
const FIRST_DIFFERENCE: &str = "y[2] - y[1]";
const SECOND_DIFFERENCE: &str = "y[3] - 2*y[2] + y[1]";
const NO_RISE: &str = "(y[2] != y[1] + 1 or y[3] != y[1] + 2)";
const NO_FALL: &str = "(y[2] != y[1] - 1 or y[3] != y[1] - 2)";

const COLOUR_NAMES: &str = "black|white|red|blue|green|yellow";

/// Which arrangements count as one.
#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    Rotation,
    RotationAndReversal,
    Reversal,
    /// None do, and only those count that reversal keeps.
    Palindromic,
}

/// What the phrase has said so far.
#[derive(Clone, Default)]
struct Beads {
    length: Option<Expr>,
    /// Their number, or their list.
    colours: Option<Expr>,
    has_every_colour: bool,
    /// The number of beads of each colour, from colour 0 on.
    counts: Vec<Expr>,
    count_of_each: Option<Expr>,
    is_primitive: bool,
    has_period_n: bool,
    may_turn_over: Option<bool>,
}

impl Parser {
    fn necklaces(&mut self) -> Result<Objects> {
        let (mut objects, mut beads) = (self.new_objects(&NECKLACE), Beads::default());
        while let Some(more) = self.attempt(|parser| parser.bead_adjective(beads.clone()))? {
            beads = more;
        }
        let is_lyndon = self.hears("lyndon");
        beads.is_primitive |= is_lyndon;
        let symmetry = self.pick(&[
            ("necklaces", Symmetry::Rotation),
            ("lyndon words", Symmetry::Rotation),
            ("bracelets", Symmetry::RotationAndReversal),
            ("reversible necklaces", Symmetry::RotationAndReversal),
            ("reversible strings", Symmetry::Reversal),
            ("palindromes", Symmetry::Palindromic),
        ]);
        let symmetry = symmetry.ok_or_else(|| self.unexpected("`necklaces`"))?;
        if beads.is_primitive {
            self.say_any(&["( aperiodic necklaces )", "( lyndon words )"]);
        } else if symmetry == Symmetry::RotationAndReversal {
            self.say("( turnover|reversible necklaces )");
        }
        while let Some(more) = self.attempt(|parser| parser.bead_feature(beads.clone()))? {
            beads = more;
        }
        let symmetry = match (symmetry, beads.may_turn_over) {
            (Symmetry::Rotation | Symmetry::RotationAndReversal, Some(true)) => {
                Symmetry::RotationAndReversal
            }
            (Symmetry::Rotation, _) | (_, None) => symmetry,
            _ => return Err(self.unexpected("the end of the phrase")),
        };
        let (length, colours) = self.length_and_colours(&beads)?;
        objects.thing.size = length.clone();
        if matches!(symmetry, Symmetry::Reversal | Symmetry::Palindromic) {
            return self.strings_by_formula(objects, &beads, symmetry, &colours);
        }
        let (class, vocabulary) = match symmetry {
            Symmetry::Rotation if is_lyndon => ("necklaces", &LYNDON_WORD),
            Symmetry::Rotation => ("necklaces", &NECKLACE),
            _ => ("bracelets", &BRACELET),
        };
        // Nothing says whether the black beads are the 0's or the 1's.
        objects.thing.vocabulary =
            if beads.counts.is_empty() { vocabulary } else { &Vocabulary::EMPTY };
        objects.class.list = Some(Expr::call(class, [length, colours.clone()]));
        let thing = objects.thing.clone();
        for (colour, count) in (0..).zip(&beads.counts).skip(usize::from(beads.length.is_none())) {
            let own = Expr::call("count", [thing.itself.clone(), self.integer(colour)]);
            objects.narrow(own.related(Relation::Equal, count.clone()));
        }
        if let Some(count) = &beads.count_of_each {
            let text = "count(p, i) = m for every i in 0..c - 1";
            objects.narrow(self.claim_about(&thing, text, &[("m", count), ("c", &colours)])?);
        }
        if beads.has_every_colour {
            objects.narrow(self.claim_about(
                &thing,
                "length(distinct(p)) = c",
                &[("c", &colours)],
            )?);
        }
        if beads.is_primitive {
            objects.narrow(self.claim_about(&thing, "period(p) = n", &[])?);
        }
        Ok(objects)
    }

    fn necklace_claim(&mut self, thing: &Thing) -> Result<Claim> {
        if let Some(claim) = self.attempt(|parser| parser.bracelet_claim(thing))? {
            return Ok(claim);
        }
        if self.eat("avoiding the pattern z z + 1 z + 2") {
            return self.claim_about(
                thing,
                &format!("{NO_RISE} for every y in cyclicwindows(p, 3)"),
                &[],
            );
        }
        self.block_claim(thing, &CIRCLE)
    }

    fn lyndon_claim(&mut self, thing: &Thing) -> Result<Claim> {
        let (start, claim) = (self.at, self.necklace_claim(thing)?);
        self.doubt_if(true, &senses::LINE_OR_CIRCLE, start).map(|()| claim)
    }

    /// What holds of a necklace just if it holds of its reverse.
    fn bracelet_claim(&mut self, thing: &Thing) -> Result<Claim> {
        if self.eat("avoiding the patterns z z + 1 z + 2 and z z - 1 z - 2") {
            let text = format!("({NO_RISE} and {NO_FALL}) for every y in cyclicwindows(p, 3)");
            return self.claim_about(thing, &text, &[]);
        }
        let differences = self.pick(&[
            ("first differences in", &[FIRST_DIFFERENCE][..]),
            ("first and second differences in", &[FIRST_DIFFERENCE, SECOND_DIFFERENCE][..]),
        ]);
        let Some(differences) = differences else { return self.neighbour_claim(thing, true) };
        let range = self.range()?.value()?;
        let is_centred = matches!(range.list(), Some(List::Range { first, last }) if *first == last.clone().negative());
        self.require(is_centred, "a range such as -2..2")?;
        let each = differences.iter().map(|it| {
            self.claim_about(
                thing,
                &format!("{it} is in R for every y in cyclicwindows(p, 3)"),
                &[("R", &range)],
            )
        });
        each.collect::<Result<Vec<_>>>().map(Claim::all)
    }

    fn length_and_colours(&mut self, beads: &Beads) -> Result<(Expr, Expr)> {
        let named =
            (beads.counts.len() > 1).then(|| i64::try_from(beads.counts.len()).unwrap_or(i64::MAX));
        let colours = beads.colours.clone().or(named.map(|it| self.integer(it)));
        let colours = colours.ok_or_else(|| self.unexpected("the number of colors"))?;
        self.require(
            beads.counts.is_empty() || colours.is_literal(named.unwrap_or(2)),
            "a count for each color",
        )?;
        let total = named.map(|_| Expr::sum(beads.counts.clone()));
        let unsaid =
            (!self.has_index || beads.has_period_n).then(|| Expr::named("n", colours.span));
        let length = beads.length.clone().or(total).or(unsaid);
        Ok((length.ok_or_else(|| self.unexpected("the number of beads"))?, colours))
    }

    /// Of the strings with d beads, as many as those with ceiling(d/2) are palindromes. The primitive ones
    /// follow by Moebius inversion.
    fn strings_by_formula(
        &mut self,
        mut objects: Objects,
        beads: &Beads,
        symmetry: Symmetry,
        colours: &Expr,
    ) -> Result<Objects> {
        let is_plain =
            beads.counts.is_empty() && beads.count_of_each.is_none() && colours.list().is_none();
        self.require(is_plain, "a number of colors")?;
        let strings = |length: &str| match beads.has_every_colour {
            true => format!("c!*Stirling2({length}, c)"),
            false => format!("c^{length}"),
        };
        let mut count = strings("ceiling(p/2)");
        if symmetry == Symmetry::Reversal {
            count = format!("({} + {count})/2", strings("p"));
        }
        let (lengths, weight) = match beads.is_primitive {
            true => ("divisors(n)", format!("mu(n/p)*{count}")),
            false => ("(n..n)", count),
        };
        objects.class.list = Some(self.formula_about(&objects.thing, lengths, &[])?);
        objects.weight = Some(self.formula_about(&objects.thing, &weight, &[("c", colours)])?);
        objects.thing.vocabulary = &Vocabulary::EMPTY;
        self.require(self.ends_at(0) || self.sees(";"), "the end of the statement")
            .map(|()| objects)
    }

    fn bead_adjective(&mut self, mut beads: Beads) -> Result<Beads> {
        if self.say("primitive|aperiodic") {
            self.say("( aperiodic|primitive )");
            beads.has_period_n = self.say("( period n )");
            beads.is_primitive = true;
        } else if let Some(length) = self.prefix("bead|beaded")?.or(self.length_before()?) {
            beads.length = Some(length);
        } else if let Some(length) = self.prefix("bit")? {
            (beads.length, beads.colours) = (Some(length), Some(self.integer(2)));
        } else if let Some(count) =
            self.pick(&ARITIES).or_else(|| self.pick(&[("black ?and white", 2)]))
        {
            beads.colours = Some(self.integer(count));
        } else {
            let count = self.prefix("ary|colored|coloured|color|colour")?;
            beads.colours = Some(count.ok_or_else(|| self.unexpected("`necklaces`"))?);
        }
        Ok(beads)
    }

    fn bead_feature(&mut self, mut beads: Beads) -> Result<Beads> {
        let is_bracketed = self.say("(");
        self.say("?, ?and ?when|where");
        let may_turn_over = self.pick(&[
            ("turning over ?is allowed", true),
            ("turning over ?is not allowed", false),
            ("allowing turning over", true),
            ("allowing reversal", true),
            ("not allowing reversal", false),
            ("that can be turned over", true),
            ("that cannot be turned over", false),
            ("no turning over", false),
        ]);
        if may_turn_over.is_some() {
            return self.demand_if(is_bracketed, ")").map(|()| Beads { may_turn_over, ..beads });
        }
        self.require(!is_bracketed, "`turning over`")?;
        if beads.length.is_none() && self.say("of length") {
            return Ok(Beads { length: Some(self.count()?), ..beads });
        }
        if beads.colours.is_none() && self.say("labeled with numbers") {
            let range = self.range()?.value()?;
            return self
                .require(range.is_range(), "a range")
                .map(|()| Beads { colours: Some(range), ..beads });
        }
        self.say("with|of|using|having|over|on|in");
        let is_exact = self.say("exactly");
        let is_bound = !is_exact && self.say_any(&["at most", "a maximum of", "up to"]);
        let count = match self.say("a|an") {
            true => self
                .prefix("letter")?
                .filter(|_| self.hears("alphabet"))
                .ok_or_else(|| self.unexpected("a number"))?,
            false => self.count()?,
        };
        if self.say_any(&[
            "?different|distinct colors|colours|symbols|letters|alphabet",
            "?different colored|coloured beads",
        ]) {
            self.require(beads.colours.is_none(), "the end of the phrase")?;
            if !is_exact && !is_bound {
                self.conventions.push("not all the colors need be used");
            }
            return Ok(Beads { colours: Some(count), has_every_colour: is_exact, ..beads });
        }
        self.require(!is_bound, "`colors`")?;
        if self.say("?beads of each color|colour") {
            beads.count_of_each = Some(count);
        } else if self.say(COLOUR_NAMES) || self.say("of them black|white|red") {
            let colour = self.previous().clone();
            let earlier =
                self.tokens[..self.at - 1].iter().filter(|it| it.text == colour.text).count();
            self.require(earlier == 0 || self.tokens.iter().any(|it| it.is("-")), "another color")?;
            self.say("beads|bead|pearls");
            beads.counts.push(count);
        } else {
            self.demand("beads")?;
            self.require(beads.length.replace(count).is_none(), "the end of the phrase")?;
        }
        Ok(beads)
    }
}
