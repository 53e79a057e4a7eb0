//! Parts that have names: "into two parts (s,t)", "partitions n = s + t".

use arith::error::Result;

use crate::notation::ast::{Expr, ExprKind, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::objects::Objects;

impl Parser {
    /// The `n = s + t` of "partitions n = s + t".
    pub(super) fn written_sum(&mut self, objects: &mut Objects) -> Result<()> {
        self.say("of");
        let end =
            (1..4).find(|&at| self.ahead(at).is("=")).ok_or_else(|| self.unexpected("`of`"))?;
        let size = self.up_to(Some(end), Self::sum)?.value()?;
        self.demand("=")?;
        let names = self.joined_letters("+")?;
        self.require(self.sees_end_of_clause(), "`such that`")?;
        (objects.class.list, objects.thing.size) =
            (Some(Expr::call("partitions", [size.clone()])), size);
        self.name_parts(objects, names)
    }

    /// Two or more, with `joint` between them.
    fn joined_letters(&mut self, joint: &str) -> Result<Vec<Expr>> {
        let mut names = Vec::new();
        while names.is_empty() || self.say(joint) {
            self.require(self.peek().is_letter() && !self.sees("n"), "a letter")?;
            let name = self.take();
            names.push(Expr::named(&name.text, name.span));
        }
        self.require(names.len() > 1, "a letter").map(|()| names)
    }

    /// `(s, t)`.
    pub(super) fn names_of_parts(&mut self) -> Result<Vec<Expr>> {
        let closing =
            self.pick(&[("?, (", ")"), ("{", "}")]).ok_or_else(|| self.unexpected("`(`"))?;
        let names = self.joined_letters(",")?;
        self.demand(closing).map(|()| names)
    }

    /// The parts of a partition are named from the least up, unless the statement orders them otherwise.
    pub(super) fn name_parts(&mut self, objects: &mut Objects, mut names: Vec<Expr>) -> Result<()> {
        let [first, second] = [0, 1].map(|at| names[at].name().unwrap_or_default());
        let falls = self.tokens.windows(3).any(|it| {
            it[0].is(first) && it[1].is_any(&[">", ">="]) && it[2].is(second)
                || it[0].is(second) && it[1].is_any(&["<", "<="]) && it[2].is(first)
        });
        if !falls && objects.class.list.iter().all(|it| it.calls("partitions")) {
            self.conventions.push("the parts are named from the least up");
            names.reverse();
        }
        let (list, mut length) = (objects.thing.itself.clone(), 0);
        for name in names {
            length += 1;
            let part = ExprKind::Member { list: list.clone(), place: self.integer(length) };
            objects.thing.names.push((name, Expr::of(part)));
        }
        let claim = Expr::call("length", [list]).related(Relation::Equal, self.integer(length));
        if !objects.class.conditions.contains(&claim) {
            objects.narrow(claim);
        }
        Ok(())
    }
}
