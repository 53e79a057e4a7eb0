//! The words that say which cellular automaton is meant.
//!
//! ```text
//! automaton  = {detail} "cellular automaton" {[","] detail}
//! detail     = ["defined by"] "Rule" number | "elementary" | "two-dimensional" | ...
//!            | "based on the von Neumann neighborhood" | "starting with a single" state "cell"
//! ```

use arith::error::Result;

use crate::notation::parser::Parser;

const STATES: [(&str, bool); 2] =
    [("ON|on|active|black|live|alive|1", true), ("OFF|off|inactive|white|dead|0", false)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Elementary,
    Totalistic,
    OddRule,
}

pub(super) struct Automaton {
    pub kind: Kind,
    pub rule: i64,
    /// Whether the words say that it starts from one cell.
    pub has_start: bool,
    /// Whether its rule stands in quotes.
    pub is_quoted: bool,
}

/// What has been said of an automaton so far.
#[derive(Default)]
struct Details {
    rule: Option<i64>,
    is_quoted: bool,
    is_on_line: bool,
    is_in_plane: bool,
    has_four_neighbours: bool,
    is_odd_rule: bool,
    has_start: bool,
}

impl Parser {
    /// Whether it is on: `ON`, `"ON"`, `OFF (white)`, `active (ON, black)`.
    pub(super) fn state_of_cell(&mut self) -> Result<bool> {
        let is_quoted = self.say("\"");
        let is_on = self.pick(&STATES).ok_or_else(|| self.unexpected("`ON` or `OFF`"))?;
        self.demand_if(is_quoted, "\"")?;
        let same = STATES[usize::from(!is_on)].0;
        if self.say(&format!("( ?or {same}")) {
            while self.say(&format!(",|or {same}")) {}
            self.demand(")")?;
        }
        Ok(is_on)
    }

    pub(super) fn automaton_of(&mut self, kind: Kind) -> Result<Automaton> {
        let automaton = self.cellular_automaton()?;
        let is_in_plane = kind == Kind::Totalistic;
        let expected = if is_in_plane { "a rule for the plane" } else { "an elementary rule" };
        self.require(automaton.kind == kind, expected).map(|()| automaton)
    }

    pub(super) fn cellular_automaton(&mut self) -> Result<Automaton> {
        let (start, mut said) = (self.at, Details::default());
        self.say("the");
        while self.attempt(|parser| parser.automaton_detail(&mut said))?.is_some() {}
        if !self.say("CA") {
            self.demand("cellular automaton")?;
        }
        while self.attempt(|parser| parser.automaton_detail(&mut said))?.is_some() {}
        let rule = said.rule.ok_or_else(|| self.unexpected("`Rule`"))?;
        let (kind, rules) = match said {
            Details {
                is_odd_rule: true, is_on_line: false, has_four_neighbours: false, ..
            } => (Kind::OddRule, 778),
            Details {
                has_four_neighbours: true, is_on_line: false, is_odd_rule: false, ..
            } => (Kind::Totalistic, 1024),
            Details { is_in_plane: false, is_odd_rule: false, .. } => (Kind::Elementary, 256),
            _ => return Err(self.unexpected("`based on the von Neumann neighborhood`")),
        };
        if rule >= rules {
            return Err(self.since(start).error(format!("its rules are from 0 to {}", rules - 1)));
        }
        if !said.has_start {
            self.conventions.push("the automaton starts from a single ON cell");
        }
        Ok(Automaton { kind, rule, has_start: said.has_start, is_quoted: said.is_quoted })
    }

    fn automaton_detail(&mut self, said: &mut Details) -> Result<()> {
        self.say(",");
        if self.say_any(&["elementary", "one|1 dimensional|D|d"]) {
            said.is_on_line = true;
        } else if self.say_any(&["two|2 dimensional|D|d", "outer totalistic"]) {
            said.is_in_plane = true;
        } else if self.say("5|five neighbor|neighbour") {
            (said.has_four_neighbours, said.is_in_plane) = (true, true);
        } else if self.say("odd rule") {
            said.is_odd_rule = true;
        } else if self.say_any(&["based on ?the", "using|with the"]) {
            self.say("5|five celled|cell");
            self.demand("von Neumann neighborhood|neighbourhood")?;
            (said.has_four_neighbours, said.is_in_plane) = (true, true);
        } else if self.say("?when starting|started|initiated|initialized|beginning with|from") {
            self.demand("?a single|lone|one")?;
            let is_on = self.hears("cell") || self.state_of_cell()?;
            self.require(is_on, "`ON`")?;
            self.say("cell");
            self.say("at stage|generation 0|zero");
            said.has_start = true;
        } else if !self.say("Wolfram ' s") {
            self.say_any(&["defined|generated|given by ?the", "using|with"]);
            let is_quoted = self.say("\"");
            let is_odd_rule = self.say("OddRule");
            self.demand_if(!is_odd_rule, "rule")?;
            self.at += usize::from(self.is_hyphen(0));
            let rule = self.peek().text.parse().ok().filter(|_| said.rule.is_none());
            let rule = rule.ok_or_else(|| self.unexpected("the number of the rule"))?;
            self.take();
            self.demand_if(is_quoted, "\"")?;
            (said.rule, said.is_quoted) = (Some(rule), is_quoted);
            said.is_odd_rule |= is_odd_rule;
        }
        Ok(())
    }
}
