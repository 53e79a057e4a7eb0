//! A number as a product of others: "the product of three distinct primes", "of two palindromes".

use arith::error::Result;

use super::class::{Class, with_value};
use super::noun::Place;
use super::possession::Quantity;
use super::representation::Parts;
use crate::notation::ast::{Claim, Expr, Quantifier, Relation};
use crate::notation::parser::Parser;

/// Each factor takes a loop over divisors.
const MOST_FACTORS: i64 = 4;

impl Parser {
    /// After "product of".
    pub(super) fn product_of_members(&mut self, value: &Expr) -> Result<Claim> {
        if let Some(claim) = self.attempt(|parser| parser.product_of_primes(value))? {
            if self.hears("and a|an") {
                let message = "this may be one more factor, or be said of the product";
                let help = "put the factor first, or write `and is`";
                return Err(self.ahead(1).span.error(message).with_help(help));
            }
            return Ok(claim);
        }
        let all = self.summands()?;
        let count: i64 = all.iter().map(|parts| parts.count).sum();
        self.require((2..=MOST_FACTORS).contains(&count), "two to four factors")?;
        let is_apart = all.iter().all(|parts| !parts.are_consecutive);
        self.require(is_apart && self.sees_end_of_claim(), "the end of the claim")?;
        let factors = all.iter().flat_map(|Parts { count, class, .. }| {
            (0..*count).map(move |place| (class, place > 0))
        });
        self.conventions.push("the factors of a product are positive");
        let is_whole = self.claim("x >= 1 and x is an integer", &[("x", value)])?;
        Ok(Claim::all([is_whole, self.splits(value, &Vec::from_iter(factors), None)?]))
    }

    /// Each factor has its class, and whether it follows one of that class, which is then `previous`.
    fn splits(
        &mut self,
        value: &Expr,
        factors: &[(&Class, bool)],
        previous: Option<&Expr>,
    ) -> Result<Claim> {
        let ((class, follows), is_last) = (factors[0], factors.len() == 1);
        let factor = if is_last { value.clone() } else { self.fresh("k") };
        let relation = if class.is_distinct { Relation::Greater } else { Relation::AtLeast };
        let order =
            previous.filter(|_| follows).map(|it| factor.clone().related(relation, it.clone()));
        let mut claims = Vec::from_iter(order);
        claims.push(self.is_member(&factor, class)?);
        if is_last {
            return Ok(Claim::all(claims));
        }
        let rest = Expr::product([value.clone(), factor.clone().reciprocal()]);
        claims.push(self.splits(&rest, &factors[1..], Some(&factor))?);
        let list = Some(Expr::call("divisors", [value.clone()]));
        self.checked(
            Class { list, ..Class::of(factor) }.quantified(Quantifier::Some, Claim::all(claims)),
        )
    }

    /// "three distinct odd primes".
    fn product_of_primes(&mut self, value: &Expr) -> Result<Claim> {
        let quantity = self.attempt(Self::quantity)?;
        let are_consecutive = self.say("consecutive|successive");
        let mut class = self.class(Place::Inner)?;
        let prime = class.range.iter().position(|claim| claim.prime() == Some(&class.variable));
        let is_plain = class.is_plural && class.list.is_none() && class.image.is_none();
        let prime = prime.filter(|_| is_plain).ok_or_else(|| self.unexpected("`primes`"))?;
        class.range.remove(prime);
        class.listing = None;
        let mut claims = vec![self.claim("x >= 1 and x is an integer", &[("x", value)])?];
        if let Some(Quantity::Counted(count, claim)) = &quantity {
            claims.push(with_value(claim, count, &Expr::call("bigomega", [value.clone()])));
        } else {
            self.require(quantity.is_none(), "a number")?;
        }
        if class.is_distinct || are_consecutive {
            claims.push(self.claim("x is squarefree", &[("x", value)])?);
        }
        if are_consecutive {
            claims.push(
                self.claim("primepi(gpf(x)) - primepi(lpf(x)) + 1 = omega(x)", &[("x", value)])?,
            );
        }
        self.require(!class.is_listed, "`primes`")?;
        if let Some(claim) = class.contains(&class.variable) {
            let factors = Expr::call("primedivisors", [value.clone()]);
            let each = Class { list: Some(factors), ..Class::of(class.variable.clone()) };
            claims.push(each.quantified(Quantifier::Every, claim));
        }
        Ok(Claim::all(claims))
    }
}
