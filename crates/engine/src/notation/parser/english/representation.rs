//! A number as a sum of others: "the sum of three squares in exactly two ways".

use arith::error::Result;

use super::class::{Class, Listing, with_value};
use super::noun::Place;
use super::possession::Quantity;
use crate::notation::ast::{Claim, Definition, Expr, ExprKind, Fold, Quantifier, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::condition::denied_if;

/// Each summand takes a helper or a loop.
pub const MOST_SUMMANDS: i64 = 50;

/// Each smaller count is tried too.
const MOST_FEWEST: i64 = 10;

/// So many members of one class.
pub(super) struct Parts {
    pub count: i64,
    pub class: Class,
    pub are_consecutive: bool,
}

impl Parser {
    /// After "is": that `value` is such a sum or product.
    pub fn representation(&mut self, value: &Expr) -> Result<Claim> {
        self.say("the|a");
        if self.say("product|products of") {
            return self.product_of_members(value);
        }
        if self.say("?arithmetic mean|average|averages of") {
            return self.mean_of_neighbours(value);
        }
        if self.say("difference|differences of|between") {
            return self.difference(value);
        }
        self.sum_in_ways(value, None)
    }

    /// From "sum of" on. The number of `ways` may follow, if it is not given.
    pub(super) fn sum_in_ways(&mut self, value: &Expr, ways: Option<Quantity>) -> Result<Claim> {
        self.demand("?the|a sum|sums of ?exactly")?;
        if ways.is_none() && self.reach(1, "but no fewer").is_some() {
            return self.shortest_sum(value);
        }
        if ways.is_none() && self.reach(1, "or more consecutive|successive").is_some() {
            return self.sum_of_a_run(value);
        }
        let all = self.summands()?;
        let ways = ways.map_or_else(|| self.attempt(Self::in_ways), |ways| Ok(Some(ways)))?;
        let count: i64 = all.iter().map(|parts| parts.count).sum();
        self.require((2..=MOST_SUMMANDS).contains(&count), "two or more summands")?;
        if let [Parts { count, class, are_consecutive: true }] = &all[..] {
            self.require(ways.is_none(), "the end of the claim")?;
            return self.sum_of_neighbours(value, class, *count);
        }
        self.require(all.iter().all(|parts| !parts.are_consecutive), "one kind of summand")?;
        let summands = all.iter().flat_map(|it| {
            (0..it.count).map(move |place| (&it.class, it.count - place, place > 0))
        });
        let summands = Vec::from_iter(summands);
        Ok(match ways.unwrap_or(Quantity::Some) {
            Quantity::Counted(variable, claim) => {
                // With many summands, authors often leave out a "positive" that they mean.
                let may_be_zero = |it: &Parts| {
                    it.class.bound(false).is_none()
                        && it.class.listing.as_ref().is_some_and(|it| it.first.is_literal(0))
                };
                if count > 3 && all.iter().any(may_be_zero) {
                    let error =
                        self.previous().span.error("it is not clear whether a summand may be 0");
                    return Err(error.with_help("add `positive`, or `nonnegative`"));
                }
                let is_twice = |(at, parts): (usize, &Parts)| {
                    all[..at]
                        .iter()
                        .any(|it| it.class.contains(value) == parts.class.contains(value))
                };
                self.require(!all.iter().enumerate().any(is_twice), "one count for each kind")?;
                self.conventions.push("the order of the summands does not count");
                with_value(&claim, &variable, &self.ways(value, &summands, None, true)?)
            }
            quantity => {
                let ways = self.ways(value, &summands, None, false)?;
                let exists = match ways.kind() {
                    ExprKind::Iverson(claim) => claim.clone(),
                    _ => ways.holds(),
                };
                if matches!(quantity, Quantity::None) { exists.denied() } else { exists }
            }
        })
    }

    /// "3 but no fewer nonzero squares".
    fn shortest_sum(&mut self, value: &Expr) -> Result<Claim> {
        let count = self.up_to(Some(1), Self::count)?.literal().map_or(0, |it| it.clamped());
        self.demand("but no fewer")?;
        let class = self.class(Place::Bare)?;
        let is_plain = class.is_plural && class.list.is_none() && class.image.is_none();
        self.require(is_plain && (2..=MOST_FEWEST).contains(&count), "a kind of number")?;
        let mut claims = Vec::new();
        for parts in 1..=count {
            let summands =
                Vec::from_iter((0..parts).map(|place| (&class, parts - place, place > 0)));
            let exists = self.ways(value, &summands, None, false)?.holds();
            claims.push(denied_if(parts < count, exists));
        }
        Ok(Claim::all(claims))
    }

    /// A head that is no more than a sum or a product: "Sums of two powers of 3".
    pub(super) fn sums(&mut self) -> Result<Class> {
        let has_noun = self.say("numbers|integers that|which are the|a");
        self.require(self.hears("sums|sum|products|product of") && !self.has_index, "a noun")?;
        let (start, mut class) = (self.at, Class::of(self.fresh("k")));
        class.conditions.push(self.representation(&class.variable)?);
        self.require(self.sees_end_of_claim() && !self.sees("that"), "the end of the phrase")?;
        // Sums of sparse numbers are too rare to search for.
        let end = std::mem::replace(&mut self.at, start);
        if let Some((form, conditions)) =
            self.attempt(Self::sum_as_form)?.filter(|_| self.at == end)
        {
            (class.forms, class.conditions) = (vec![form], conditions);
        }
        self.at = end;
        let is_last = self.ends_at(0);
        self.require(!has_noun || is_last && !class.forms.is_empty(), "the end of the statement")?;
        Ok(class)
    }

    /// The sum with an index for each summand, and what is asked of those.
    fn sum_as_form(&mut self) -> Result<(Expr, Vec<Claim>)> {
        let (mut terms, mut claims) = (Vec::new(), Vec::new());
        self.demand("sums|sum of")?;
        for Parts { count, class, are_consecutive } in self.summands()? {
            let indexed = class
                .by_index(|it| it.first.clone())
                .filter(|_| class.listing.as_ref().is_some_and(Listing::is_sparse));
            let indexed = indexed
                .filter(|_| !are_consecutive && count <= 4)
                .ok_or_else(|| self.unexpected("a kind of number"))?;
            let mut last: Option<Expr> = None;
            for _ in 0..count {
                let summand = indexed.renamed(self.fresh("k_"));
                let relation =
                    if class.is_distinct { Relation::Greater } else { Relation::AtLeast };
                claims.extend(summand.claims().cloned());
                claims.extend(
                    last.replace(summand.variable.clone())
                        .map(|last| summand.variable.clone().related(relation, last)),
                );
                terms.push(summand.member());
            }
        }
        Ok((Expr::sum(terms), claims))
    }

    pub(super) fn summands(&mut self) -> Result<Vec<Parts>> {
        let mut all = vec![self.parts()?];
        while let Some(parts) = self.attempt(|it| it.demand("?, ?and").and_then(|()| it.parts()))? {
            all.push(parts);
        }
        Ok(all)
    }

    /// "in exactly two ways".
    fn in_ways(&mut self) -> Result<Quantity> {
        self.demand("?, in")?;
        let quantity = self.quantity()?;
        self.demand("?different|distinct way|ways").map(|()| quantity)
    }

    /// "two squares". The gap after the j-th member is at least j, so the smaller has an index up to
    /// the difference.
    fn difference(&mut self, value: &Expr) -> Result<Claim> {
        let Parts { count, class, are_consecutive } = self.parts()?;
        let is_sparse = class.listing.as_ref().is_some_and(Listing::is_sparse);
        self.require(count == 2 && !are_consecutive && is_sparse, "`two squares`")?;
        let ways = self.attempt(Self::in_ways)?;
        self.require(matches!(ways, Some(Quantity::Counted(..)) | None), "a number")?;
        let mut smaller = class
            .by_index(|it| it.first.clone())
            .ok_or_else(|| self.unexpected("a kind of number"))?;
        let last = self.formula("x + 1", &[("x", value)])?;
        smaller.range.push(smaller.variable.clone().related(Relation::AtMost, last));
        let larger = Expr::sum([smaller.member(), value.clone()]);
        smaller.conditions.push(self.is_member(&larger, &class)?);
        if class.is_distinct {
            smaller.conditions.push(value.clone().at_least(1));
        }
        self.has_quantity(&Class { image: None, ..smaller }, &ways.unwrap_or(Quantity::Some))
    }

    /// "three distinct squares", "a positive cube".
    pub(super) fn parts(&mut self) -> Result<Parts> {
        let count = if self.say("a|an") { self.integer(1) } else { self.count()? };
        let count = count
            .literal()
            .map(|count| count.clamped())
            .filter(|it| (1..=MOST_SUMMANDS).contains(it));
        let count = count.ok_or_else(|| self.unexpected("a small number"))?;
        let are_consecutive = self.say("consecutive|successive");
        let stop = self
            .level(0)
            .take(12)
            .find(|(_, it)| it.is_any(&["such", "that", "which", "whose", "with", "where", ","]))
            .map(|(at, _)| at);
        let class = self.up_to(stop, |parser| parser.class(Place::Inner))?;
        if self.sees_any(&["that", "which", "whose", "with"]) {
            let error = self.peek().span.error("this may be said of the summands, or of their sum");
            return Err(
                error.with_help("write it like `Numbers k such that k is the sum of ... and C`")
            );
        }
        self.require(count > 1 || !class.is_distinct, "a kind of number")?;
        let is_plain =
            class.list.is_none() && class.image.is_none() && class.is_plural == (count > 1);
        self.require(is_plain, "a kind of number")?;
        Ok(Parts { count, class, are_consecutive })
    }

    /// The number of ways to write `value` with these summands, or else just 1 if there is a way.
    /// Each summand has the number of those of its class that are left, and whether it follows one,
    /// which is then `previous`. Summands of one class rise.
    pub(super) fn ways(
        &mut self,
        value: &Expr,
        summands: &[(&Class, i64, bool)],
        previous: Option<&Expr>,
        is_counted: bool,
    ) -> Result<Expr> {
        let (class, left, follows) = summands[0];
        let mut class = class.renamed(self.fresh("k"));
        if let Some(listing) = &mut class.listing {
            let index = self.fresh("k");
            (listing.term, listing.index) = (listing.at(&index), index);
        }
        match previous.filter(|_| follows) {
            Some(previous) => {
                let relation =
                    if class.is_distinct { Relation::Greater } else { Relation::AtLeast };
                class.add_bound(relation, previous.clone());
            }
            None if class.bound(false).is_none() => {
                self.conventions.push("a summand may be 0, if 0 is of its kind");
                class.add_bound(Relation::AtLeast, self.integer(0));
            }
            None => {}
        }
        if summands.len() == 1 {
            return Ok(Expr::of(ExprKind::Iverson(self.is_member(value, &class)?)));
        }
        let share = self.formula("floor(x/k)", &[("x", value), ("k", &self.integer(left))])?;
        class.range.insert(1, class.variable.clone().related(Relation::AtMost, share));
        // A summand is a value, however many indices it has.
        let class = self.sped_up(&Class { is_distinct: true, ..class })?;
        let rest = Expr::sum([value.clone(), class.member().negative()]);
        let inner = match summands.len() {
            2 | 3 => self.ways(&rest, &summands[1..], Some(&class.member()), is_counted)?,
            // A helper keeps its values, which many sums share.
            _ => {
                let (name, x, least) = (self.fresh("ways"), self.fresh("k"), self.fresh("k"));
                let name = name.name().unwrap_or_default();
                let body = self.ways(&x, &summands[1..], Some(&least), is_counted)?;
                self.additions.helpers.push(Definition::plain(Expr::call(name, [x, least]), body));
                Expr::call(name, [rest, class.member()])
            }
        };
        self.checked(match inner.kind() {
            _ if is_counted => class.fold(Fold::Sum, inner),
            ExprKind::Iverson(claim) => {
                Expr::of(ExprKind::Iverson(class.quantified(Quantifier::Some, claim.clone())))
            }
            _ => Expr::of(ExprKind::Iverson(class.quantified(Quantifier::Some, inner.holds()))),
        })
    }
}
