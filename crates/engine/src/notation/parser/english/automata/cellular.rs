//! What is read off a cellular automaton that starts from one cell.
//!
//! ```text
//! cells      = [base] "middle column of" automaton
//!            | base [line "of"] stage "of" automaton
//!            | ["total"] "number of" state "cells" (when "of" automaton | "in" automaton when)
//! states     = "triangle read by rows giving successive states of" automaton
//! base       = ("binary" | "decimal") "representation of"
//! line       = ("x-axis" | "diagonal") "from" end "to" end
//! when       = ("in" | "at" | "after") stage
//! stage      = ordinal step | step number | number steps
//! ```

use arith::error::Result;

use super::description::{Automaton, Kind};
use super::{Parts, Terms};
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;

const STEP: &str = "stage|iteration|generation|step|row";
const STEPS: &str = "stages|iterations|generations|steps";

const WINDOW: &str = "stage n has the cells that lie at most n from the first, along each axis";

struct Stage {
    number: Expr,
    /// Whether it counts the steps taken. A "stage" or a "generation" may start at 1.
    counts_steps: bool,
}

impl Parser {
    pub(super) fn triangle_of_states(&mut self) -> Result<Parts> {
        self.demand("?irregular triangle")?;
        self.say("?, read by rows");
        self.demand("?,|: ?giving|of ?the successive states|generations of")?;
        let automaton = self.automaton_of(Kind::Elementary)?;
        // Bits 1 and 4 of an even rule say whether it grows to the left and to the right.
        if !automaton.has_start && automaton.rule % 2 == 0 && automaton.rule & 0b10010 != 0b10010 {
            let error = self.since(0).error("a row may be the 2n+1 cells, or only a half of them");
            return Err(error.with_help("for all, add `initiated with a single ON cell`"));
        }
        self.conventions.push(WINDOW);
        let rule = automaton.rule;
        let row = self.formula(&format!("[elementarycell({rule}, n, k) : k in -n..n]"), &[])?;
        Ok(self.triangle_of_rows(Terms { term: row, first: Some(0) }))
    }

    pub(super) fn cells_of_automaton(&mut self) -> Result<Terms> {
        if self.peek().is_oeis_id() && self.sees_at(1, ", the") {
            self.pass_over(3);
        }
        let base = self
            .pick(&[("binary representation of ?the", 10), ("decimal representation of ?the", 2)]);
        match base {
            _ if self.say("middle|central|center|centre column of|in") => self.middle_column(base),
            Some(base) if self.hears("x axis") || self.hears("diagonal") => {
                self.line_of_cells(base)
            }
            Some(base) => self.row_of_cells(base),
            None => self.number_of_cells(),
        }
    }

    /// With a `base`, the number that has the cells so far as its digits in that base.
    fn middle_column(&mut self, base: Option<i64>) -> Result<Terms> {
        let (rule, n) = (self.automaton_of(Kind::Elementary)?.rule, self.index_letter());
        let mut term = format!("elementarycell({rule}, n, 0)");
        if let Some(base) = base {
            let column = self.automaton_helper("column", &[&n], |parser, own| {
                let value = format!("({base}*{own}(n - 1) + {term} if n > 0, otherwise 1)");
                parser.formula(&value, &[])
            })?;
            term = format!("{column}(n)");
        }
        Ok(Terms { term: self.formula(&term, &[])?, first: Some(0) })
    }

    fn row_of_cells(&mut self, base: i64) -> Result<Terms> {
        let (start, stage) = (self.at, self.stage_of_growth()?);
        self.demand("of")?;
        let automaton = self.automaton_of(Kind::Elementary)?;
        let row = format!("elementaryrow({}, s)", automaton.rule);
        if base == 10 && !automaton.is_quoted {
            // The entries that put their rule in quotes mean the first.
            let error = self.since(start).error("a stage may be one number, or a row of cells");
            return Err(error.with_help(format!(
                "for the number, write \"Rule {}\" in quotes; for rows, \
                 `Triangle of successive states of`",
                automaton.rule
            )));
        }
        self.conventions.push(WINDOW);
        let term = if base == 2 { row } else { format!("fromdigits(digits({row}, 2))") };
        self.at_stage(&term, stage, &automaton)
    }

    fn line_of_cells(&mut self, base: i64) -> Result<Terms> {
        let is_diagonal = !self.say("x axis") && self.say("diagonal");
        self.say(",");
        let is_outward = self.direction_of_line(is_diagonal)?;
        let remark = self.at;
        if self.say("?, ?( and|or ?also") {
            let is_bracketed = self.tokens[remark..self.at].iter().any(|it| it.is("("));
            self.direction_of_line(is_diagonal)?;
            self.demand_if(is_bracketed, ")")?;
            self.note_gloss(remark..self.at);
        }
        self.demand("?, of|in|at")?;
        let stage = self.stage_of_growth()?;
        self.demand("of")?;
        let automaton = self.automaton_of(Kind::Totalistic)?;
        self.conventions.push(WINDOW);
        let (rule, y) = (automaton.rule, if is_diagonal { "k" } else { "0" });
        let range = if is_outward { "0..s" } else { "-s..0" };
        let cells = format!("[totalisticcell({rule}, s, k, {y}) : k in {range}]");
        self.at_stage(&format!("fromdigits({cells}, {base})"), stage, &automaton)
    }

    /// Whether it starts at the origin.
    fn direction_of_line(&mut self, is_diagonal: bool) -> Result<bool> {
        let [before, after] = if is_diagonal { ["corner"; 2] } else { ["left edge", "right edge"] };
        let is_outward = self.say(&format!("from|of the origin to the {after}"));
        self.demand_if(!is_outward, &format!("from|of the {before} to the origin"))?;
        Ok(is_outward)
    }

    fn number_of_cells(&mut self) -> Result<Terms> {
        let (start, is_total) = (self.at, self.say("total"));
        self.demand("number of")?;
        let is_on = self.say_any(&["1 ' s", "ones"]) || {
            let is_later = self.say("cells that|which are");
            let is_on = self.state_of_cell()?;
            self.demand_if(!is_later, "cells").map(|()| is_on)?
        };
        let early = self.attempt(Self::moment_of_growth)?;
        self.demand("of|in|for")?;
        let automaton = self.cellular_automaton()?;
        let (is_after, stage) = early.map_or_else(|| self.moment_of_growth(), Ok)?;
        let (rule, is_summed) = (automaton.rule, is_total && is_after);
        let s = if is_summed { "k" } else { "s" };
        let (on, all) = match automaton.kind {
            Kind::Elementary => (format!("hammingweight(elementaryrow({rule}, {s}))"), "2*s + 1"),
            Kind::Totalistic => (format!("totalisticcount({rule}, s)"), "(2*s + 1)^2"),
            Kind::OddRule => (format!("oddrulecount({rule}, s)"), "(2*s + 1)^2"),
        };
        if is_summed && automaton.kind != Kind::Elementary {
            let error = self.since(start).error("the total may be of one stage, or of all so far");
            return Err(error.with_help("leave out `total`, or write `Partial sums of`"));
        }
        if !is_on || rule % 2 == 1 && automaton.kind != Kind::OddRule {
            self.conventions.push(WINDOW);
        }
        let count = if is_on { on } else { format!("{} - {on}", all.replace('s', s)) };
        if is_summed {
            self.conventions.push("the total is of all the stages so far");
        }
        let term = if is_summed { format!("Sum_{{k=0..s}} ({count})") } else { count };
        self.at_stage(&term, stage, &automaton)
    }

    /// `term` has s for the stage, and may have a variable k of its own.
    fn at_stage(&mut self, term: &str, stage: Stage, automaton: &Automaton) -> Result<Terms> {
        let is_open = stage.number.name().is_some() && !stage.counts_steps && !automaton.has_start;
        if is_open {
            self.conventions.push("the single cell is the stage of the first term");
        }
        let term = self.formula(term, &[("s", &stage.number)])?;
        Ok(Terms { term, first: is_open.then_some(0) })
    }

    /// Whether it says "after", and the stage.
    fn moment_of_growth(&mut self) -> Result<(bool, Stage)> {
        let is_after = self.say("?, after");
        self.demand_if(!is_after, "?, in|at")?;
        Ok((is_after, self.stage_of_growth()?))
    }

    fn stage_of_growth(&mut self) -> Result<Stage> {
        self.say("the");
        let is_noun = |parser: &Self| parser.hears("iteration|iterations|step|steps");
        let (counts_steps, number);
        if let Some(ordinal) = self.ordinal()? {
            (counts_steps, number) = (is_noun(self), ordinal);
            self.demand(STEP)?;
        } else if self.hears(STEP) {
            counts_steps = is_noun(self);
            self.take();
            number = self.count()?;
        } else {
            (counts_steps, number) = (true, self.count()?);
            self.demand(STEPS)?;
        }
        self.say("of growth");
        self.require(number.free_names() == ["n"], "a stage that depends on n")?;
        Ok(Stage { number, counts_steps })
    }
}
