//! What is said of one number: an element, or a statistic of a place.
//!
//! ```text
//! test   = ["is"] ["not"] (relation target | "differing from" target ["by" gap] | kind | amounts
//!                          | "in" interval | order along | "equal")
//! target = [quantity] neighbors | value {"or" value} [", modulo" amount]
//! gap    = bound | ["other than"] ("plus or minus" amount | signed {"or" signed}) ["mod" amount]
//! ```

use super::amount::{Amount, among};
use super::directions::{DOWN, RIGHT};
use super::grid::CELL;
use super::quantity::Quantity;
use super::scope::Places;
use super::{Reader, all, any, denied_if, senses};

const RELATIONS: [(&str, &str); 16] = [
    ("less|smaller than or equal to", "<="),
    ("greater|larger|more than or equal to", ">="),
    ("no larger|greater|more than", "<="),
    ("no smaller|less than", ">="),
    ("?strictly less|smaller than", "<"),
    ("?strictly greater|larger|more than", ">"),
    ("exceeding", ">"),
    ("at most", "<="),
    ("at least", ">="),
    ("equal to", "="),
    ("equals|equaling|equalling|=|==", "="),
    ("unequal to", "!="),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("<", "<"),
];

/// How each compares with the next.
const ORDERS: [(&str, &str); 4] = [
    ("nondecreasing", "<="),
    ("nonincreasing", ">="),
    ("strictly increasing", "<"),
    ("strictly decreasing", ">"),
];

const KINDS: [(&str, &str); 9] = [
    ("even", "# mod 2 = 0"),
    ("odd", "# mod 2 = 1"),
    ("?a prime", "# is prime"),
    ("?a nonprime", "not (# is prime)"),
    ("nonzero", "# != 0"),
    ("positive", "# > 0"),
    ("negative", "# < 0"),
    ("nonnegative", "# >= 0"),
    ("nonpositive", "# <= 0"),
];

/// What a number is compared with.
enum Target {
    /// So many of a list.
    Neighbors(Quantity, String),
    /// Any of these, perhaps modulo a number.
    Values(Vec<String>, Option<Amount>),
}

impl Reader {
    pub(super) fn test(&mut self, subject: &str) -> Option<String> {
        self.say("is|are|being");
        let is_denied = self.say("not|never");
        let rules = [Self::comparison, Self::difference, Self::progression, Self::property];
        self.negated_if(is_denied, |reader| {
            rules.iter().find_map(|rule| reader.maybe(|reader| rule(reader, subject)))
        })
    }

    /// What the rule reads, perhaps under a "not".
    pub(super) fn negated_if(
        &mut self,
        is_negated: bool,
        rule: impl FnOnce(&mut Self) -> Option<String>,
    ) -> Option<String> {
        self.said.is_negated ^= is_negated;
        let test = rule(self);
        self.said.is_negated ^= is_negated;
        Some(denied_if(is_negated, test?))
    }

    pub(super) fn relation(&mut self) -> Option<&'static str> {
        self.pick(&RELATIONS).or_else(|| self.pick(&[(">", ">")]))
    }

    pub(super) fn order(&mut self) -> Option<&'static str> {
        self.pick(&ORDERS)
    }

    /// Adjectives such as "positive even".
    pub(super) fn kinds(&mut self) -> Option<Vec<&'static str>> {
        self.several("?,", |reader| reader.pick(&KINDS))
    }

    /// "summing to less than 4".
    pub(super) fn summing(&mut self, sum: &str) -> Option<String> {
        self.say_any(&["summing to", "totalling|totaling"]).then_some(())?;
        self.test(sum)
    }

    fn property(&mut self, subject: &str) -> Option<String> {
        if let Some(kinds) = self.kinds() {
            return Some(all(kinds.iter().map(|kind| kind.replace('#', subject))));
        }
        if let Some(divisor) = self.following("divisible by", Self::amount) {
            return Some(format!("{subject} mod {divisor} = 0"));
        }
        if let Some([least, greatest]) =
            self.following("in ?the ?closed ?interval|range", Self::interval)
        {
            return Some(format!("{least} <= {subject} <= {greatest}"));
        }
        if let Some(ends) =
            self.following("in the open interval (", |it| it.several(",", Self::amount))
        {
            let [low, high] = &ends[..] else { return None };
            return self.need(")").map(|()| format!("{low} < {subject} < {high}"));
        }
        self.say("of");
        Some(self.bound()?.holds_for(subject))
    }

    fn comparison(&mut self, subject: &str) -> Option<String> {
        let relations = if self.say("both") {
            let relation = |reader: &mut Self| {
                let bare = [("equal", "="), ("not equal ?to", "!="), ("unequal", "!=")];
                reader.relation().or_else(|| reader.pick(&bare))
            };
            vec![relation(self)?, self.following("and", relation)?]
        } else {
            vec![self.relation()?]
        };
        if relations == ["="]
            && let Some(kinds) = self.kinds()
        {
            return Some(all(kinds.iter().map(|kind| kind.replace('#', subject))));
        }
        let target = self.target(subject)?;
        let compare = |relation| self.compared(subject, relation, &target);
        relations.into_iter().map(compare).collect::<Option<Vec<_>>>().map(all)
    }

    fn compared(&mut self, subject: &str, relation: &str, target: &Target) -> Option<String> {
        let Target::Values(values, modulus) = target else {
            return Some(self.against(target, |other| format!("{subject} {relation} {other}")));
        };
        let is_equation = matches!(relation, "=" | "!=");
        let equal = |value| match modulus {
            Some(modulus) => format!("({subject} - {value}) mod {modulus} = 0"),
            None => format!("{subject} = {value}"),
        };
        match (&values[..], modulus) {
            ([only], None) => Some(format!("{subject} {relation} {only}")),
            (_, None) if !is_equation => {
                Some(self.against(target, |it| format!("{subject} {relation} {it}")))
            }
            _ => is_equation.then(|| denied_if(relation == "!=", any(values.iter().map(equal)))),
        }
    }

    fn against(&mut self, target: &Target, test: impl Fn(&str) -> String) -> String {
        match target {
            Target::Values(values, _) => any(values.iter().map(|value| test(value))),
            Target::Neighbors(quantity, list) => self.so_many(quantity, list, test),
        }
    }

    /// That so many members of a list pass.
    pub(super) fn so_many(
        &mut self,
        quantity: &Quantity,
        list: &str,
        test: impl Fn(&str) -> String,
    ) -> String {
        let member = self.variable();
        quantity.of(&[(format!("{member} in {list}"), test(&member))])
    }

    fn target(&mut self, subject: &str) -> Option<Target> {
        let neighbors = self.maybe(|reader| {
            let is_unlike = reader.tokens[..reader.at].iter().rev().take(2).any(|it| it.is_any(&["unequal", "differing", "different"]));
            let is_open = reader.said.is_negated && reader.hears("some");
            reader.doubt(is_open, &senses::NOT_SOME, reader.at)?;
            let is_open = reader.hears("any") && !is_unlike && !reader.is_denial();
            reader.doubt(is_open, &senses::ANY, reader.at)?;
            let quantity = reader.quantity().or_else(|| (is_unlike && reader.say("any")).then_some(Quantity::Every));
            let quantity = quantity.or_else(|| reader.say("a|an").then_some(Quantity::Some));
            // At an end, "both" would be only one.
            let is_interior = matches!(reader.places(), Some(Places::Elements(Some(it))) if it.starts_with("1 < j"));
            let quantity = quantity.or_else(|| (is_interior && reader.say("both")).then_some(Quantity::Every));
            let offsets = reader.neighbors()?;
            reader.restated(subject);
            let quantity = quantity.unwrap_or_else(|| reader.unstated_quantity(offsets.len()));
            let own = match reader.places()? {
                Places::Elements(_) => CELL,
                Places::Subblocks(_) if subject.contains('@') => subject,
                _ => return None,
            };
            Some(Target::Neighbors(quantity, reader.around(own, &offsets)))
        });
        neighbors.or_else(|| {
            self.say("exactly|either");
            let amounts = self.maybe(|it| it.amounts().filter(|amounts| amounts.len() > 1));
            let amounts = amounts.map(|amounts| amounts.iter().map(Amount::to_string).collect());
            let values = amounts.or_else(|| {
                let mut values = vec![self.value()?];
                let other =
                    |it: &mut Self| it.value().filter(|_| it.looking(Self::relation).is_none());
                while let Some(value) = self.following("or", other) {
                    values.push(value);
                }
                Some(values)
            })?;
            let modulus = self
                .following("?,", Self::modulus)
                .or_else(|| self.following("(", |it| it.modulus().filter(|_| it.say(")"))));
            Some(Target::Values(values, modulus))
        })
    }

    /// That of "its neighbors". An element that is counted for its one neighbor has to have it.
    pub(super) fn unstated_quantity(&mut self, neighbors: usize) -> Quantity {
        self.by_convention("\"its neighbors\" are all of them, and after \"no\" any of them");
        let is_any = self.is_denial() || neighbors == 1 && !self.is_universal();
        if is_any != self.said.is_negated { Quantity::Some } else { Quantity::Every }
    }

    /// The "2 X 2 subblock sum" of "equal to some neighbor 2 X 2 subblock sum".
    fn restated(&mut self, subject: &str) {
        self.maybe(|reader| {
            let places = reader.maybe(Self::subblocks);
            reader.say("subblock");
            places.is_none_or(|places| Some(&places) == reader.places()).then_some(())?;
            reader.maybe(|it| it.value().filter(|value| value == subject));
            Some(())
        });
    }

    fn difference(&mut self, subject: &str) -> Option<String> {
        if let Some(most) = self.following("within", Self::amount) {
            let target = self.following("of", |reader| reader.target(subject))?;
            return self.differing(subject, &target, &format!("abs(#) <= {most}"));
        }
        if let Some((gap, sign)) = self.maybe(Self::excess) {
            let target = self.following("than", |reader| reader.target(subject))?;
            let difference = match self.modulus() {
                Some(modulus) => format!("(({sign}#) mod {modulus})"),
                None => format!("{sign}#"),
            };
            return self.differing(subject, &target, &gap.holds_for(&difference));
        }
        let target = self.following("differing|different from", |reader| reader.target(subject))?;
        match self.following("by", Self::gap) {
            Some(gap) => self.differing(subject, &target, &gap),
            None => self.compared(subject, "!=", &target),
        }
    }

    /// "more than one greater", with the sign of the difference that it bounds.
    pub(super) fn excess(&mut self) -> Option<(super::quantity::Bound, &'static str)> {
        Some((self.bound()?, self.pick(&[("larger|greater|more", ""), ("smaller|less", "-")])?))
    }

    fn differing(&mut self, subject: &str, target: &Target, gap: &str) -> Option<String> {
        let is_plain = !matches!(target, Target::Values(_, Some(_)));
        is_plain.then(|| {
            self.against(target, |other| gap.replace('#', &format!("({subject} - {other})")))
        })
    }

    /// A claim with `#` for a difference.
    pub(super) fn gap(&mut self) -> Option<String> {
        let signed = self.maybe(|reader| {
            let is_denied = reader.say("other than");
            let gaps = match reader.following("plus or minus", Self::numeral) {
                Some(size) => vec![size, -size],
                None if reader.hears("plus|minus") => {
                    reader.alternatives_of(Self::signed_numeral)?
                }
                None => return None,
            };
            let claim = match reader.modulus() {
                Some(modulus) => {
                    any(gaps.iter().map(|gap| format!("(# - ({gap})) mod {modulus} = 0")))
                }
                None => among("#", &Vec::from_iter(gaps.into_iter().map(Amount::from))),
            };
            Some(denied_if(is_denied, claim))
        });
        signed.or_else(|| Some(self.bound()?.holds_for("abs(#)")))
    }

    /// How the subject changes from each place to the next.
    fn progression(&mut self, subject: &str) -> Option<String> {
        let scope = self.said.scope.as_ref()?;
        (scope.quantity == Quantity::Every && !self.is_about_elements()).then_some(())?;
        if matches!(scope.places, Places::Windows { .. }) {
            return self.order().map(|relation| self.compared_onward(subject, relation, "@onward"));
        }
        if self.say_any(&["equal", "the same"]) {
            return (!self.hears("to|as")).then(|| self.same_everywhere(subject))?;
        }
        let relation = self.order()?;
        let steps = self.along()?;
        Some(self.compared_onward(subject, relation, &self.grid.offsets(&steps)))
    }

    pub(super) fn same_everywhere(&mut self, value: &str) -> Option<String> {
        let is_one_shape = matches!(self.places()?, Places::Subblocks(blocks) if blocks.len() == 1);
        (is_one_shape && self.is_universal() && !self.said.is_negated)
            .then(|| self.compared_onward(value, "=", &self.grid.offsets(&[RIGHT, DOWN])))
    }

    /// That `value` has this relation to the same value at each of the offsets.
    pub(super) fn compared_onward(&self, value: &str, relation: &str, offsets: &str) -> String {
        let other = value.replace('@', "@'");
        format!("({value} {relation} y for every y in [{other} : d in {offsets}, @inside])")
    }
}
