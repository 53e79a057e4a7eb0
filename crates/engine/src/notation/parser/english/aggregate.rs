//! One number from many: "the sum of the odd divisors of n", "the product of p and q".

use arith::error::Result;

use super::class::Class;
use super::noun::{Place, is_written_list};
use crate::notation::ast::{ClaimKind, Expr, ExprKind, Fold, List, Relation};
use crate::notation::parser::{Enclosing, Parser};

/// The words before "of", and the name that they go by here.
const AGGREGATES: [(&str, &str); 11] = [
    ("?total number|count", "number"),
    ("?total sum|sums", "sum"),
    ("product|products", "product"),
    ("?arithmetic mean|average", "mean"),
    ("greatest|highest common divisor|factor", "gcd"),
    ("least|lowest|smallest common multiple", "lcm"),
    ("gcd|GCD", "gcd"),
    ("lcm|LCM", "lcm"),
    ("?decimal concatenation", "concat"),
    ("maximum|max|largest|greatest|larger|greater", "max"),
    ("minimum|min|smallest|least|smaller|lesser", "min"),
];

/// Aggregates of a whole list that a function gives without the list.
const SHORTCUTS: [(&str, &str, &str); 12] = [
    ("number", "divisors", "tau"),
    ("sum", "divisors", "sigma"),
    ("number", "primedivisors", "omega"),
    ("sum", "primedivisors", "sopf"),
    ("product", "primedivisors", "rad"),
    ("max", "primedivisors", "gpf"),
    ("min", "primedivisors", "lpf"),
    ("number", "factors", "bigomega"),
    ("sum", "factors", "sopfr"),
    ("max", "factors", "gpf"),
    ("min", "factors", "lpf"),
    ("sum", "digits", "digitsum"),
];

impl Parser {
    pub(super) fn aggregate(&mut self) -> Result<Expr> {
        let name = match self.say("concatenate") {
            true => "concat",
            false => {
                // "Numbers of primes <= n" has one number for each n.
                let name = (self.is_termwise() && self.has_index && self.say("numbers"))
                    .then_some("number");
                let name = name
                    .or_else(|| self.pick(&AGGREGATES))
                    .ok_or_else(|| self.unexpected("a phrase"))?;
                self.demand("of").map(|()| name)?
            }
        };
        if name == "number"
            && let Some(count) = self.attempt(Self::occurrences)?
        {
            return Ok(count);
        }
        if name == "number"
            && let Some(count) = self.attempt(Self::tuples)?
        {
            return Ok(count);
        }
        if name == "concat"
            && let Some(number) = self.attempt(Self::runs_of_digits)?
        {
            return Ok(number);
        }
        let enclosing = Enclosing { needs_bound: true, ..self.enclosing };
        let place = if name == "number" { Place::Range } else { Place::Inner };
        let class = self.attempt(|parser| {
            let class = parser.within(enclosing, |parser| parser.class(place))?;
            // Only the binder can tell whether a named variable has an end.
            let has_end = class.is_finite() || class.is_named && !class.is_listed;
            parser
                .require((class.is_plural || class.is_named) && has_end, "a range with an end")?;
            Ok(class)
        })?;
        if let Some(class) = class {
            return self.aggregate_of(name, &class);
        }
        self.require(name != "number", "a plural")?;
        if let Some(class) = self.attempt(Self::values_over)? {
            return self.aggregate_of(name, &class);
        }
        let start = self.at;
        if self.tokens[start - 1].is("concatenate")
            && let Some(pair) = self.attempt(|it| {
                let first = it.operand()?;
                it.demand("with")
                    .and_then(|()| Ok([first.clone(), it.after(&first, Self::operand)?]))
            })?
        {
            return Ok(Expr::call(name, pair));
        }
        let dotted = |it: &mut Self| {
            let has_dots = it.level(0).take(40).any(|(_, token)| token.is(".."));
            it.require(has_dots, "a plural").and_then(|()| it.elided_list())
        };
        let mut items = match self.attempt(dotted)? {
            Some(list) => vec![list],
            None if let Some(both) = self.attempt(Self::two_extremes)? => both.into(),
            None => self.operands(Self::operand)?,
        };
        let list = match items.len() {
            1 => items.remove(0),
            _ => self.node(ExprKind::List(List::Members(items)), start)?,
        };
        self.require(is_written_list(&list), "`and`")?;
        Ok(match (name, list.list()) {
            ("sum", Some(List::Members(terms))) => Expr::sum(terms.clone()),
            ("product", Some(List::Members(factors))) => Expr::product(factors.clone()),
            ("gcd" | "lcm" | "min" | "max", Some(List::Members(all))) => {
                Expr::call(name, all.clone())
            }
            _ => Expr::call(name, [list]),
        })
    }

    /// After "concatenation of": "n 1's, 2n-1 digits 0 and n 1's".
    fn runs_of_digits(&mut self) -> Result<Expr> {
        let mut number = self.integer(0);
        let mut is_last = false;
        loop {
            let (count, digit) = (self.count()?, self.digit_value(&mut Default::default())?);
            let text = "x*10^reached(0, c) + d*(10^c - 1)/9";
            number = self.formula(text, &[("x", &number), ("c", &count), ("d", &digit)])?;
            if is_last {
                return Ok(number);
            }
            is_last = self.say("?, and");
            self.demand_if(!is_last, ",")?;
        }
    }

    /// "phi(k) over the squarefree k <= n", "d^2 where d is a divisor of n".
    fn values_over(&mut self) -> Result<Class> {
        self.say("all");
        let has_link = self.level(0).any(|(_, it)| it.is_any(&["over", "where", "for"]));
        self.require(has_link && !self.is_phrase(0), "a plural")?;
        let value = self.operand()?;
        let mut class = if self.say("?, over|for") {
            self.class(Place::Range)?
        } else {
            self.demand("?, where")?;
            let name = self.name()?;
            self.demand("is|runs|ranges ?a|an|over|through")?;
            let class = self.class(Place::Inner)?;
            self.require(
                class.list.is_some() && class.image.is_none(),
                "a noun such as `divisor`",
            )?;
            Class { is_named: true, ..class.renamed(Expr::named(&name.text, name.span)) }
        };
        self.require(
            class.is_named
                && class.name() != "n"
                && value.mentions(class.name())
                && class.is_finite(),
            "a range with an end",
        )?;
        (class.image, class.is_distinct) = (Some(value), false);
        Ok(class)
    }

    pub(super) fn aggregate_of(&mut self, name: &str, class: &Class) -> Result<Expr> {
        self.check_aggregate(name, class)?;
        if !matches!(name, "min" | "max" | "gcd" | "lcm") {
            self.note_repeats(class);
        }
        if let Some(list) = class.plain_list() {
            let has_base = list
                .arguments()
                .iter()
                .skip(1)
                .all(|base| base.literal().is_none_or(|it| !it.is_negative()));
            let shortcut =
                SHORTCUTS.iter().find(|it| it.0 == name && list.callee() == Some(it.1) && has_base);
            if let Some((.., function)) = shortcut {
                let value = Expr::call(function, list.arguments());
                match (name, list.callee()) {
                    ("min" | "max", _) => self.additions.factored.extend(list.argument().cloned()),
                    ("sum" | "number", Some("factors" | "primedivisors")) => {
                        self.additions.totals.push(value.clone())
                    }
                    _ => {}
                }
                return Ok(value);
            }
            if name == "number" {
                return Ok(Expr::call("length", [list.clone()]));
            }
        }
        // Under a sum, a p would be taken for a prime.
        let is_said = class
            .range
            .iter()
            .any(|claim| matches!(claim.kind(), ClaimKind::Is { .. }) && claim.prime().is_none());
        let class = if is_said && ["p", "q"].contains(&class.name()) {
            &class.renamed(self.fresh("k"))
        } else {
            class
        };
        let mut class = class.clone();
        if name == "number" {
            self.count_zero_as_one_digit(&mut class)?;
        }
        self.keep_positive(&mut class);
        let class = &self.sped_up(&class)?;
        self.require(
            class.image.is_none() || !class.is_distinct || class.owner.is_some(),
            "members with no repeats",
        )?;
        let fold = match name {
            "number" => return Ok(class.fold(Fold::Sum, self.integer(1))),
            "sum" => Fold::Sum,
            "product" => Fold::Product,
            "gcd" => Fold::Gcd,
            "lcm" => Fold::Lcm,
            "min" => Fold::Min,
            "max" => Fold::Max,
            _ => return Ok(Expr::call(name, [class.as_list()])),
        };
        Ok(class.fold(fold, class.member()))
    }

    /// The same class, by index if that passes over the integers between its members. So the
    /// Fibonacci numbers have 1 twice, unless they are to be distinct.
    pub(super) fn sped_up(&mut self, class: &Class) -> Result<Class> {
        let listing = class.listing.as_ref().filter(|it| {
            !class.is_named && (it.is_sparse() || it.is_named_sequence() && !class.is_distinct)
        });
        let (Some(listing), Some(high)) = (listing, class.bound(true)) else {
            return Ok(class.clone());
        };
        let mut class = class.clone();
        if class.bound(false).is_none() {
            class.add_bound(Relation::AtLeast, self.integer(1));
        }
        let Some(mut indexed) = class.by_index(|it| it.first.clone()) else { return Ok(class) };
        let past = self.fresh("k");
        let values = [("k", &past), ("f", &listing.first), ("t", &listing.at(&past)), ("h", high)];
        let last = self.formula("(the least k >= f such that t > h) - 1", &values)?;
        indexed.range.push(indexed.variable.clone().related(Relation::AtMost, last));
        Ok(indexed)
    }

    /// After "number of": "occurrences of '11' in the binary expansion of n". They may overlap.
    fn occurrences(&mut self) -> Result<Expr> {
        let has_verb = self.say("times ?that");
        self.demand_if(!has_verb, "?possibly ?overlapping occurrences of")?;
        self.say("?the ?string|substring|digit|pattern|block");
        let block = self.digit_string()?;
        self.demand_if(has_verb, "appears|occurs")?;
        self.require(block.list().is_some(), "a string of digits")?;
        let numeral = self.numeral_after(None, None)?;
        self.require(numeral.owner.among.is_none(), "a singular")?;
        let digits = numeral.system.digits(numeral.owner.value);
        let (i, j) = (self.fresh("k"), self.fresh("k"));
        self.conventions.push("occurrences may overlap");
        let text =
            "Sum_{i = 0..length(L) - length(K)} [L[i + j] = K[j] for every j in 1..length(K)]";
        self.formula(text, &[("i", &i), ("j", &j), ("L", &digits), ("K", &block)])
    }
}
