//! Lists in square brackets, their members, and what may be said of a list.
//!
//! ```text
//! list       = "[" "]" | "[" item "," "]" | "[" item ":" ranges "]"
//! list claim = value ("contains" | "avoids" | "does not contain" | "does not avoid") value
//!            | value "is" ["not"] (["strictly" | "weakly"] ("increasing" | "decreasing") | ...)
//! ```

use arith::error::Result;

use super::Parser;
use super::condition::denied_if;
use super::fragment::Fragment;
use crate::library::{functions_named, lists_named};
use crate::notation::ast::{Claim, Expr, ExprKind, List};
use crate::notation::token::{Token, TokenKind, is_oeis_id};

/// Each with its function, and whether it denies that.
const VERBS: [(&str, (&str, bool)); 4] = [
    ("contains", ("contains", false)),
    ("does not contain", ("contains", true)),
    ("avoids", ("avoids", false)),
    ("does not avoid", ("avoids", true)),
];

const ORDERS: [(&str, &str); 7] = [
    ("strictly increasing", "isincreasing"),
    ("strictly decreasing", "isdecreasing"),
    ("weakly increasing", "isweaklyincreasing"),
    ("weakly decreasing", "isweaklydecreasing"),
    ("nondecreasing", "isweaklyincreasing"),
    ("nonincreasing", "isweaklydecreasing"),
    ("unimodal", "isunimodal"),
];

const BARE_ORDERS: [(&str, (&str, &str)); 2] = [
    ("increasing", ("isincreasing", "\"increasing\" is strictly increasing")),
    ("decreasing", ("isdecreasing", "\"decreasing\" is strictly decreasing")),
];

impl Parser {
    /// For the `[` that comes next. `None`, with nothing taken, if it holds plain items.
    pub(super) fn bracketed_list(&mut self) -> Result<Option<Expr>> {
        let (start, length) = (self.at, self.past_brackets(0));
        let commas = self.level(1).filter(|(_, token)| token.is(",")).count();
        let list = if self.level(1).any(|(_, token)| token.is(":")) {
            self.enclosed(Self::comprehension)?
        } else if self.ahead(1).is("]") {
            self.enclosed(|_| Ok(List::Members(Vec::new())))?
        } else if commas == 1 && self.ahead(length - 2).is(",") {
            self.enclosed(|parser| {
                let only = parser.item()?.value()?;
                parser.expect(",").map(|()| List::Members(vec![only]))
            })?
        } else {
            return Ok(None);
        };
        self.node(ExprKind::List(list), start).map(Some)
    }

    /// `E : R`, or `k in L : C`.
    fn comprehension(&mut self) -> Result<List> {
        let first = self.item()?;
        self.expect(":")?;
        let mut ranges = self.ranges()?;
        Ok(match first {
            Fragment::Value(body) => List::Comprehension { body, ranges },
            Fragment::Claim(range) => {
                ranges.0.insert(0, range);
                List::All(ranges)
            }
        })
    }

    /// The `[i]` after `list`, which began at `start`.
    pub(super) fn member_of(&mut self, list: Expr, start: usize) -> Result<Fragment> {
        let opening = self.at;
        let place = match self.enclosed(Self::item)? {
            Fragment::Value(place) => place.spanning(self.since(opening)),
            Fragment::Claim(claim) => self.node(ExprKind::Iverson(claim), opening)?,
        };
        self.value_node(ExprKind::Member { list, place }, start)
    }

    /// What `list` means after "in", where it starts with the token `first`. `None` if it is a number.
    pub(super) fn as_collection(&mut self, list: Expr, first: &Token) -> Result<Option<Expr>> {
        Ok(match list.kind() {
            _ if first.is("{") => Some(list),
            ExprKind::List(List::Members(members)) if let [low, high] = &members[..] => {
                if !first.is("[") {
                    let error = list.span.error("this may be an interval, or a list of two");
                    return Err(error.with_help("write a..b or {a, b}"));
                }
                if low.list().is_some() || high.list().is_some() {
                    return Ok(Some(list));
                }
                // Of two neighbours, as in `[0, 1]`, the interval and the list are the same.
                if low.literal().zip(high.literal()).is_none_or(|(low, high)| &low + 1 != high) {
                    self.conventions.push("`in [a, b]` is the integers from a to b");
                }
                Some(low.clone().up_to(high.clone()).spanning(list.span))
            }
            ExprKind::List(_) | ExprKind::Name(_) | ExprKind::Member { .. } => Some(list),
            ExprKind::Call { name, .. }
                if lists_named(name).is_empty()
                    && (is_oeis_id(name)
                        || name.len() > 1
                            && !functions_named(name).is_empty()
                            && !self.has_rule_for(name)) =>
            {
                None
            }
            ExprKind::Call { name, .. }
                if functions_named(name).is_empty() && !lists_named(name).is_empty() =>
            {
                Some(list)
            }
            ExprKind::Call { .. } | ExprKind::If { .. } => {
                Some(Expr::of(ExprKind::List(List::Required(list))))
            }
            _ => None,
        })
    }

    /// Whether a clause after the first starts as `name(x, y) =` does.
    fn has_rule_for(&self, name: &str) -> bool {
        let first_end = self.tokens.iter().position(|it| it.is_any(&["where", ";", "."]));
        (first_end.unwrap_or(self.tokens.len())..self.tokens.len()).any(|at| {
            let [link, word, opening, rest @ ..] = &self.tokens[at..] else { return false };
            let mut after = rest.iter().skip_while(|it| it.kind == TokenKind::Word || it.is(","));
            word.text == name
                && link.is_any(&["where", "and", ",", ";", "."])
                && opening.is("(")
                && [")", "="].iter().all(|sign| after.next().is_some_and(|it| it.is(sign)))
        })
    }

    /// Whether "contains" or "avoids" comes next as a verb, and not as a name.
    pub(super) fn sees_list_verb(&self) -> bool {
        let object = self.ahead(1);
        self.sees_any(&["contains", "avoids"])
            && !self.helpers.contains_key(&self.peek().text)
            && object.follows_space
            && (object.kind != TokenKind::Symbol || object.is_any(&["[", "{", "("]))
    }

    /// `list contains K` or the like, if such a verb comes next.
    pub(super) fn list_relation(&mut self, list: &Expr) -> Result<Option<Claim>> {
        let verb = VERBS.iter().find(|(words, _)| self.sees(words));
        let Some(&(words, (test, is_denied))) = verb else { return Ok(None) };
        self.expect(words)?;
        let call = Expr::call(test, [list.clone(), self.range()?.value()?]);
        self.checked(denied_if(is_denied, call.holds())).map(Some)
    }

    /// That `list` is "strictly increasing" or the like, if such words come next.
    pub(super) fn list_order(&mut self, list: &Expr) -> Option<Claim> {
        let test = self.choose(&ORDERS).or_else(|| {
            let (test, convention) = self.choose(&BARE_ORDERS)?;
            self.conventions.push(convention);
            Some(test)
        })?;
        Some(Expr::call(test, [list.clone()]).holds())
    }
}
