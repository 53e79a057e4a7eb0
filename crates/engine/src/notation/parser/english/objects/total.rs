//! One number from many objects: "the number of partitions of n", "the sum of the odd parts in all
//! partitions of n". A phrase for one object gives its statistic.

use arith::error::Result;

use super::guard::guards_of;
use super::{MAX_ADJECTIVES, Objects, Thing};
use crate::notation::ast::{Claim, Expr, ExprKind, Fold, Ranges};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::with_value;
use crate::notation::parser::english::possession::Quantity;
use crate::notation::parser::fragment::Fragment;

const FOLDS: [(&str, Fold); 4] = [
    ("?total sum|total of ?all", Fold::Sum),
    ("product of ?all", Fold::Product),
    ("maximum|maximal|largest|greatest ?possible ?value ?of", Fold::Max),
    ("minimum|minimal|smallest|least ?possible ?value ?of", Fold::Min),
];

/// Classes that a function counts.
const COUNTS: [(&str, &str); 2] = [("partitions", "numbpart"), ("setpartitions", "Bell")];

/// How many tokens a statistic may have before its objects.
const MAX_STATISTIC: usize = 40;

impl Parser {
    /// For the grammar of numbers.
    pub fn total_of_objects(&mut self) -> Result<Expr> {
        self.require(self.sees_species(MAX_STATISTIC + MAX_ADJECTIVES), "a phrase")?;
        for reading in [Self::number_of_objects, Self::total_over_objects, Self::bare_objects] {
            if let Some(total) = self.attempt(reading)? {
                return Ok(total);
            }
        }
        let is_link = |at: &usize| {
            self.ahead(*at)
                .is_any(&["in", "of", "over", "among", "amongst", "for", "from", "under"])
        };
        let links = Vec::from_iter(
            self.level(0).map(|(at, _)| at).take(MAX_STATISTIC).skip(1).filter(is_link),
        );
        for link in links {
            if let Some(total) = self.attempt(|parser| parser.total_before(link))? {
                return Ok(total);
            }
        }
        Err(self.unexpected("a phrase"))
    }

    fn number_of_objects(&mut self) -> Result<Expr> {
        if self.say("sum of all ?the") {
            let objects = self.objects()?;
            self.require(
                objects
                    .class
                    .list
                    .iter()
                    .all(|it| it.calls("partitions") || it.calls("compositions")),
                "`parts`",
            )?;
            let sum = Expr::call("sum", [objects.thing.itself.clone()]);
            return self.fold_of_objects(objects, Fold::Sum, sum);
        }
        self.demand("?total number|numbers|count")?;
        // "Number T(n,k) of".
        if !self.declaration() {
            self.say("a ( n )");
        }
        self.demand("of")?;
        let objects = self.objects()?;
        self.fold_of_objects(objects, Fold::Sum, self.integer(1))
    }

    /// What a number may have: "an even number of Goldbach partitions".
    pub fn counted_objects(&mut self, owner: &Expr) -> Result<Claim> {
        self.require(self.sees_species(MAX_ADJECTIVES), "a noun")?;
        let (quantity, objects) = (self.quantity()?, self.objects()?);
        self.require(objects.thing.size == *owner, "a noun")?;
        let count = self.fold_of_objects(objects, Fold::Sum, self.integer(1))?;
        Ok(match quantity {
            Quantity::Some => count.at_least(1),
            Quantity::None => count.at_least(1).denied(),
            Quantity::Counted(variable, claim) => with_value(&claim, &variable, &count),
        })
    }

    /// "sum over all partitions of n of the number of parts".
    fn total_over_objects(&mut self) -> Result<Expr> {
        let fold = self.pick(&[("sum ?, over", Fold::Sum), ("product ?, over", Fold::Product)]);
        let fold = fold.ok_or_else(|| self.unexpected("a phrase"))?;
        let objects = self.objects()?;
        self.demand("?, of")?;
        let value = self.concerning(&objects.thing, Self::operand)?;
        self.fold_of_objects(objects, fold, value)
    }

    /// The objects follow the word `link` ahead. They are read first, since they give the words before
    /// them their meaning.
    fn total_before(&mut self, link: usize) -> Result<Expr> {
        let start = self.at;
        self.at += link + 1;
        // "The largest product of any partition of n".
        let is_any = self.say("a|any");
        let objects = self.objects()?;
        let (end, thing) = (std::mem::replace(&mut self.at, start), objects.thing.clone());
        let total = self.up_to(Some(link), |parser| {
            parser.concerning(&thing, |parser| {
                if objects.class.list.is_none() {
                    parser.require(objects.class.conditions.is_empty(), "a plural")?;
                    return parser.statistic_of_one(&thing);
                }
                if parser.say("number of distinct|different ?possible ?values ?of")
                    && let Some(value) = parser.attempt(|it| it.whole_statistic(&thing))?
                {
                    return parser.number_of_values(objects, value);
                }
                parser.at = start;
                let (fold, value) = parser.folded_statistic(&thing)?;
                parser.require(!is_any || matches!(fold, Fold::Max | Fold::Min), "`all`")?;
                parser.fold_of_objects(objects, fold, value)
            })
        })?;
        self.require(self.at == start + link, "`in`")?;
        self.at = end;
        Ok(total)
    }

    fn statistic_of_one(&mut self, thing: &Thing) -> Result<Expr> {
        let first = self.statistic_of(thing)?;
        let value = self.worded(Fragment::Value(first))?.value()?;
        let guards = guards_of(value.exprs(), &value.free_names());
        if guards.is_empty() {
            return Ok(value);
        }
        self.conventions.push("a statistic of a part that is not there is 0");
        Ok(Expr::of(ExprKind::If {
            condition: Claim::all(guards),
            then: value,
            otherwise: self.integer(0),
        }))
    }

    /// All the words that are left before the objects.
    fn whole_statistic(&mut self, thing: &Thing) -> Result<Expr> {
        let value = self.statistic_of(thing)?;
        self.remark();
        self.say("?, ?summed|taken|occurring|appearing");
        self.require(self.at == self.end, "`in`").map(|()| value)
    }

    /// How many values a statistic takes.
    fn number_of_values(&mut self, mut objects: Objects, value: Expr) -> Result<Expr> {
        for guard in guards_of(value.exprs(), &value.free_names()) {
            objects.narrow(guard);
        }
        self.formula("length(distinct(L))", &[("L", &value.for_each(objects.class.ranges()))])
    }

    /// "Partitions of n into primes", as a whole statement, is their number.
    fn bare_objects(&mut self) -> Result<Expr> {
        self.require(self.at == 0 && self.has_index, "`number of`")?;
        let objects = self.objects()?;
        self.require(
            self.ends_at(0) && !self.tokens.iter().any(|it| it.is("order")),
            "`number of`",
        )?;
        self.fold_of_objects(objects, Fold::Sum, self.integer(1))
    }

    /// "difference between the number of odd parts and the number of even parts".
    fn difference_of_totals(&mut self, thing: &Thing) -> Result<Expr> {
        let link = if self.say("difference between") { "and" } else { "minus" };
        let end = self.level(0).find(|(_, it)| it.is(link)).map(|(at, _)| at);
        self.require(end.is_some(), "`and`")?;
        let summed = |parser: &mut Self| {
            parser.say("the");
            let (fold, value) = parser.nested(|parser| parser.folded_statistic(thing))?;
            parser.require(fold == Fold::Sum, "`sum of`").map(|()| value)
        };
        let first = self.up_to(end, summed)?;
        self.demand(link)?;
        self.conventions.push("a difference between two statistics is the first less the second");
        Ok(Expr::sum([first, summed(self)?.negative()]))
    }

    /// The words before the objects, as a fold and what it takes from each.
    fn folded_statistic(&mut self, thing: &Thing) -> Result<(Fold, Expr)> {
        if let Some(difference) = self.attempt(|parser| parser.difference_of_totals(thing))? {
            return Ok((Fold::Sum, difference));
        }
        let folded = self.attempt(|parser| {
            let fold = parser.pick(&FOLDS).ok_or_else(|| parser.unexpected("`sum of`"))?;
            Ok((fold, parser.whole_statistic(thing)?))
        })?;
        if let Some(folded) = folded {
            return Ok(folded);
        }
        // The sum of the parts of all is the sum of the sums.
        let is_summed = self.say("total")
            || self.hears("number|sum of")
            || self.tokens[self.end - 1].is("summed");
        let fold = match self.hears("product of") {
            true if !is_summed => Fold::Product,
            _ => self.require(is_summed, "`sum of`").map(|()| Fold::Sum)?,
        };
        Ok((fold, self.whole_statistic(thing)?))
    }

    fn fold_of_objects(&mut self, mut objects: Objects, fold: Fold, value: Expr) -> Result<Expr> {
        self.require(objects.class.list.is_some(), "a plural")?;
        let value = objects.thing.with_members(value);
        for guard in guards_of(value.exprs(), &value.free_names()) {
            objects.narrow(guard);
        }
        let body = match (objects.weight, fold) {
            (None, _) => value,
            (Some(weight), Fold::Sum) if value.is_literal(1) => weight,
            (Some(weight), Fold::Sum) => Expr::product([weight, value]),
            _ => return Err(self.unexpected("a sum")),
        };
        (self.additions.is_worded, self.additions.has_objects) = (true, true);
        let sizes = std::mem::take(&mut objects.class.owners);
        let all = objects.class.plain_list().filter(|_| fold == Fold::Sum && body.is_literal(1));
        let total = match all
            .and_then(|all| COUNTS.iter().find(|it| all.callee() == Some(it.0)).zip(all.argument()))
        {
            Some(((_, function), size)) => Expr::call(function, [size.clone()]),
            None => objects.class.fold(fold, body),
        };
        Ok(if sizes.is_empty() {
            total
        } else {
            Expr::of(ExprKind::Fold { fold, ranges: Ranges(sizes), body: total })
        })
    }
}
