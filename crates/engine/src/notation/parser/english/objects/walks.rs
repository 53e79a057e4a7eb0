//! Walks and lattice paths with given steps. A step is the list of its coordinates.
//!
//! ```text
//! walks   = [n "-step"] ["lattice"] ("walks" | "paths") {[","] ["and" | "that" | "which"] feature}
//! feature = "from" point "to" point | "starting at" point | "ending on" axis | "of length" number
//!         | ("consisting of" | "using" | ...) [count] "steps" [steps] | "on" lattice | region
//! steps   = ["{"] [name "="] point {("," | "and" | "or") [name "="] point} ["}"]
//! region  = "within N^2" | "in the first quadrant" | "never going above the line y = x" | ...
//! ```

use arith::error::Result;

use super::pieces::Pieces;
use super::vocabulary::{Piece, Vocabulary};
use super::{Objects, Species, Thing};
use crate::notation::ast::{Expr, ExprKind, List, Relation};
use crate::notation::parser::Parser;

pub const WALKS: Species = Species { nouns: "walks|paths", read: Parser::walks };

static WALK: Vocabulary =
    Vocabulary { own_pieces: Some(Parser::steps_of_a_kind), ..Vocabulary::EMPTY };

const MOST_DIMENSIONS: usize = 6;

type Step = Vec<i64>;

/// Where a walk has to stay. Each is a formula in the step y, whose running total is never negative.
#[derive(Clone, Copy, PartialEq)]
enum Region {
    /// Every coordinate, of this many.
    Orthant(Option<usize>),
    Half(&'static str),
}

const REGIONS: [(&str, Region); 13] = [
    ("within N ^ 2 ( the first quadrant of Z ^ 2 )", Region::Orthant(Some(2))),
    ("within N ^ 3 ( the first octant of Z ^ 3 )", Region::Orthant(Some(3))),
    ("within|in N ^ 2", Region::Orthant(Some(2))),
    ("within|in N ^ 3", Region::Orthant(Some(3))),
    ("in|within ?the first ?( ?nonnegative ?) quadrant", Region::Orthant(Some(2))),
    ("in|within ?the first ?( ?nonnegative ?) octant", Region::Orthant(Some(3))),
    ("in|within the quarter plane", Region::Orthant(Some(2))),
    ("in|within ?the upper half plane", Region::Half("y[2]")),
    ("weakly above the x axis", Region::Half("y[2]")),
    ("weakly below the ?line|diagonal y = x", Region::Half("y[1] - y[2]")),
    ("weakly above the ?line|diagonal y = x", Region::Half("y[2] - y[1]")),
    ("on or below the ?line|diagonal y = x", Region::Half("y[1] - y[2]")),
    ("nonnegative", Region::Orthant(None)),
];

/// What follows "never going".
const FORBIDDEN: [(&str, Region); 8] = [
    ("below the x axis", Region::Half("y[2]")),
    ("above the ?line|diagonal y = x", Region::Half("y[1] - y[2]")),
    ("above the ?line|diagonal x = y", Region::Half("y[1] - y[2]")),
    ("below the ?line|diagonal x = y", Region::Half("y[2] - y[1]")),
    ("below 0|zero", Region::Orthant(Some(1))),
    ("below the ?line|diagonal y = x", Region::Half("y[2] - y[1]")),
    ("above the ?main diagonal", Region::Half("y[1] - y[2]")),
    ("below the ?main diagonal", Region::Half("y[2] - y[1]")),
];

/// What the phrase has said so far.
#[derive(Clone, Default)]
struct Walk {
    length: Option<Expr>,
    steps: Option<Vec<Step>>,
    has_start: bool,
    /// The coordinates at which it ends, as far as they are given.
    end: Vec<(usize, Expr)>,
    is_closed: bool,
    regions: Vec<Region>,
    /// The least and the greatest place of a walk on a line.
    interval: Option<[Expr; 2]>,
}

impl Parser {
    fn walks(&mut self) -> Result<Objects> {
        let (mut objects, mut walk) = (self.new_objects(&WALK), Walk::default());
        walk.length = match self.prefix("step")?.or(self.length_before()?) {
            None if self.reach(1, "step").is_some() => {
                Some(self.count()?).filter(|_| self.say("step"))
            }
            length => length,
        };
        walk.is_closed = self.say("closed");
        self.demand("?lattice walks|paths")?;
        // A path on a lattice may be one that avoids itself.
        let is_path = self.previous().is("paths");
        while let Some(more) = self.attempt(|parser| parser.walk_feature(walk.clone(), is_path))? {
            walk = more;
        }
        let steps = walk.steps.clone().ok_or_else(|| self.unexpected("the steps"))?;
        let dimension = steps[0].len();
        if walk.is_closed {
            self.require(walk.end.is_empty(), "one end")?;
            walk.end = (0..dimension).map(|axis| (axis, self.integer(0))).collect();
        }
        let fits = |region: &Region| match region {
            Region::Orthant(own) => own.is_none_or(|own| own == dimension),
            Region::Half(_) => dimension == 2,
        };
        let is_placed = walk.has_start || !is_path;
        let is_consistent = walk.regions.iter().all(fits)
            && (walk.end.is_empty()
                || walk.end.len() == dimension
                || walk.end.len() == 1 && dimension == 2)
            && (walk.interval.is_none() || dimension == 1);
        self.require(is_placed && is_consistent, "a walk from the origin")?;
        self.walks_as_described(&mut objects, &walk, &steps).map(|()| objects)
    }

    fn walks_as_described(
        &mut self,
        objects: &mut Objects,
        walk: &Walk,
        steps: &[Step],
    ) -> Result<()> {
        let list = |members: Vec<Expr>| Expr::of(ExprKind::List(List::Members(members)));
        let written =
            steps.iter().map(|step| list(step.iter().map(|&it| self.integer(it)).collect()));
        let (letters, thing, dimension) =
            (list(written.collect()), objects.thing.clone(), steps[0].len());
        let mut claims = Vec::new();
        objects.class.list = Some(match &walk.length {
            Some(length) => {
                for (axis, value) in &walk.end {
                    let text = format!("(Sum_{{y in p}} y[{}]) = v", axis + 1);
                    claims.push(self.claim_about(&thing, &text, &[("v", value)])?);
                }
                Expr::call("words", [length.clone(), letters])
            }
            None => {
                let advances = |measure: fn(&Step) -> i64| steps.iter().all(|it| measure(it) > 0);
                let is_finite = advances(|step| step[0]) || advances(|step| step.iter().sum());
                self.require(walk.end.len() == dimension && is_finite, "the number of steps")?;
                Expr::call(
                    "paths",
                    [list(walk.end.iter().map(|it| it.1.clone()).collect()), letters],
                )
            }
        });
        let falls = |axis: &usize| steps.iter().any(|step| step[*axis] < 0);
        let measures = walk.regions.iter().flat_map(|region| match region {
            Region::Orthant(_) => {
                Vec::from_iter((0..dimension).filter(falls).map(|it| format!("y[{}]", it + 1)))
            }
            Region::Half(measure) => vec![(*measure).into()],
        });
        for measure in measures {
            let text = format!("i >= 0 for every i in partialsums([{measure} : y in p])");
            claims.push(self.claim_about(&thing, &text, &[])?);
        }
        if let Some([low, high]) = &walk.interval {
            let text = "(u <= i and i <= v) for every i in partialsums([y[1] : y in p])";
            claims.push(self.claim_about(&thing, text, &[("u", low), ("v", high)])?);
        }
        claims.into_iter().for_each(|claim| objects.narrow(claim));
        Ok(())
    }

    fn walk_feature(&mut self, mut walk: Walk, is_path: bool) -> Result<Walk> {
        self.say("?, ?and ?that|which ?are");
        if self.say_any(&["( but may touch ?the horizontal axis )"]) {
            return self.require(!walk.regions.is_empty(), "a clause").map(|()| walk);
        }
        if self.say("( each step +- 1 starting from 0 )") {
            (walk.steps, walk.has_start) = (Some(unit_steps(1)), true);
        } else if self.say("never more than") {
            let high = self.up_to(Some(1), Self::number)?;
            self.demand("or less than")?;
            walk.interval = Some([self.operand()?, high]);
        } else if self.say_any(&["starting|start|beginning|begin and ending|end at"]) {
            self.origin()?;
            (walk.has_start, walk.is_closed) = (true, true);
        } else if self.say_any(&["starting|start|beginning|begin at|from", "?going from"]) {
            self.origin()?;
            walk.has_start = true;
        } else if walk.end.is_empty() && self.say_any(&["ending|end|finishing at", "?returning to"])
        {
            match self.say("?the origin") {
                true => walk.is_closed = true,
                false => walk.end = self.point()?.into_iter().enumerate().collect(),
            }
            self.require(walk.is_closed || walk.end.len() > 1, "a point")?;
        } else if walk.end.is_empty() && self.say("ending|end|finishing on the") {
            let axis = self.pick(&[("vertical|y axis", 0), ("horizontal|x axis", 1)]);
            walk.end =
                vec![(axis.ok_or_else(|| self.unexpected("`vertical axis`"))?, self.integer(0))];
        } else if walk.length.is_none() && !is_path && self.say("of length") {
            walk.length = Some(self.count()?);
        } else if let Some(dimension) = self.pick(&[
            ("on a|the line", 1),
            ("on|in ?the|a square lattice", 2),
            ("on|in ?the|a ?simple cubic lattice", 3),
        ]) {
            self.require(!is_path && walk.steps.is_none(), "`walks`")?;
            walk.steps = Some(unit_steps(dimension));
        } else if let Some(region) = self.attempt(Self::region)? {
            walk.regions.push(region);
        } else {
            return self.steps_of_walk(walk);
        }
        Ok(walk)
    }

    fn region(&mut self) -> Result<Region> {
        let is_denied = self.say_any(&["never|not", "do not", "without"]);
        let region = match is_denied {
            true => self
                .demand("go|going|pass|passing|rise|rising|fall|falling")
                .map(|()| self.pick(&FORBIDDEN))?,
            false => {
                self.say("stay|staying|remain|remaining|lie|lying");
                self.pick(&REGIONS)
            }
        };
        // The line of "y = x - 1" is another one.
        let region = region.filter(|_| !self.sees_any(&["+", "-", "*", "/", "^"]));
        region.ok_or_else(|| self.unexpected("a region"))
    }

    /// "consisting of 2 n steps taken from {...}", "using steps (1,0) and (0,1)".
    fn steps_of_walk(&mut self, mut walk: Walk) -> Result<Walk> {
        if !self.say("where each step is") {
            self.demand_any(&["consisting|consist of", "using|use|with|having|of|after"])?;
            let noun = self.level(0).take(8).find(|(_, it)| it.is("steps")).map(|it| it.0);
            if !self.hears("?only ?the steps") && noun.is_some() && walk.length.is_none() {
                walk.length = Some(self.up_to(noun, Self::number)?);
            }
            self.demand("?only ?the steps")?;
            let has_link = self.say("?taken from|in ?the ?set");
            if !(self.sees_any(&["{", "("]) || self.ahead(1).is("=")) {
                self.at -= usize::from(has_link);
                return self
                    .require(self.previous().is("steps") && noun != Some(0), "the steps")
                    .map(|()| walk);
            }
        }
        let is_braced = self.say("{");
        let mut steps = vec![self.step()?];
        while let Some(step) =
            self.attempt(|it| it.demand_any(&["?, and|or", ","]).and_then(|()| it.step()))?
        {
            self.require(step.len() == steps[0].len() && !steps.contains(&step), "another step")?;
            steps.push(step);
        }
        self.demand_if(is_braced, "}")?;
        self.require(walk.steps.replace(steps).is_none(), "the end of the phrase").map(|()| walk)
    }

    fn step(&mut self) -> Result<Step> {
        self.at += 2 * usize::from(self.peek().is_letter() && self.ahead(1).is("="));
        let is_small = |it: &i64| it.unsigned_abs() < 1000;
        let step: Option<Step> =
            self.point()?.iter().map(|it| it.literal()?.small().filter(is_small)).collect();
        step.ok_or_else(|| self.unexpected("a step such as (1, -1)"))
    }

    fn point(&mut self) -> Result<Vec<Expr>> {
        self.require(self.sees("("), "a point")?;
        let items = self.enclosed(|parser| parser.items_with_dots(true))?;
        self.require(
            (2..=MOST_DIMENSIONS).contains(&items.len()) && items.iter().all(|it| !it.0),
            "a point",
        )?;
        Ok(items.into_iter().map(|it| it.1).collect())
    }

    fn origin(&mut self) -> Result<()> {
        let is_origin = self.say("?the origin") || self.point()?.iter().all(|it| it.is_literal(0));
        self.require(is_origin, "the origin")
    }

    /// "(1,1)-steps", or "d steps" and "d's" where the statement has `d=(1,-1)`.
    fn steps_of_a_kind(&mut self, thing: &Thing) -> Result<Pieces> {
        let name = self.peek().clone();
        let step = match self
            .tokens
            .windows(3)
            .position(|it| it[0].text == name.text && it[1].is("=") && it[2].is("("))
        {
            Some(definition) if name.is_letter() => {
                let (here, end) = (
                    std::mem::replace(&mut self.at, definition),
                    std::mem::replace(&mut self.end, self.tokens.len() - 1),
                );
                let step = self.step();
                (self.at, self.end) = (here + 1, end);
                step?
            }
            _ => self.step()?,
        };
        self.demand_any(&["?- steps|step", "' s"])?;
        let mut pieces =
            self.every_piece(thing, &Piece { value: None, ..Piece::numbers("", "p") })?;
        for (axis, value) in (1..).zip(step) {
            let coordinate = self.formula_about(&pieces.thing, &format!("x[{axis}]"), &[])?;
            pieces.class.conditions.push(coordinate.related(Relation::Equal, self.integer(value)));
        }
        Ok(pieces)
    }
}

/// One step each way along each axis.
fn unit_steps(dimension: usize) -> Vec<Step> {
    let along = |axis| {
        [1, -1].map(|sign| (0..dimension).map(|it| if it == axis { sign } else { 0 }).collect())
    };
    (0..dimension).flat_map(along).collect()
}
