//! What is said of some of the elements of a place, chosen in any way.
//!
//! ```text
//! chosen = quantity ("pair" | "disjoint pairs" | ...) "in every" window ("totalling" test | ...)
//! split  = share relation share
//! share  = [amount "times"] (measure "of" ("some" | "the remaining") count | "the third")
//! ```

use super::heading::ELEMENTS;
use super::quantity::Quantity;
use super::scope::Scope;
use super::{Reader, all, any, denied_if, list};

/// Each way to choose among the elements of a place is written out.
const MOST_CHOSEN_FROM: usize = 8;

/// The ways to take some unordered groups of `size` from 0..length, with no member in two.
fn disjoint_choices(length: usize, groups: usize, size: usize) -> Option<Vec<Vec<Vec<usize>>>> {
    (length <= MOST_CHOSEN_FROM && groups * size <= length).then_some(())?;
    let members = |set: u32| Vec::from_iter((0..length).filter(|at| set >> at & 1 == 1));
    let sets = Vec::from_iter((0..1 << length).filter(|&set| members(set).len() == size));
    let mut choices = vec![Vec::<u32>::new()];
    for _ in 0..groups {
        let extended = |chosen: &Vec<u32>| {
            let fits =
                |set: &&u32| chosen.iter().all(|earlier| earlier < set && earlier & *set == 0);
            Vec::from_iter(sets.iter().filter(fits).map(|&set| [chosen, &[set][..]].concat()))
        };
        choices = choices.iter().flat_map(extended).collect();
    }
    Some(choices.into_iter().map(|sets| sets.into_iter().map(members).collect()).collect())
}

impl Reader {
    /// "no pair in any consecutive three terms totalling 2", "at most one of any three ... bits set".
    pub(super) fn chosen_in_windows(&mut self) -> Option<String> {
        let quantity = self.quantity()?;
        let (copies, size) = match self.pick(&[("pair", 2), ("triple", 3)]) {
            Some(size) => (1, size),
            None if self.hears("of") => (1, 1),
            None => {
                let copies = self.pick(&[("three", 3), ("?two", 2)])?;
                (copies, self.pick(&[("disjoint pairs", 2), ("disjoint triples", 3)])?)
            }
        };
        self.need("in|of any|every|each")?;
        self.said.scope = Some(Scope { quantity: Quantity::Every, places: self.windows()? });
        let choices = disjoint_choices(self.place_size()?, copies, size)?;
        let sum = |group: &Vec<usize>| {
            format!("({})", Vec::from_iter(group.iter().map(|it| format!("@{it}"))).join(" + "))
        };
        let tests = if copies > 1 {
            self.need("having the same sum")?;
            let same = |groups: &Vec<Vec<usize>>| {
                all(groups.windows(2).map(|it| format!("{} = {}", sum(&it[0]), sum(&it[1]))))
            };
            Vec::from_iter(choices.iter().map(same))
        } else {
            let test = if size == 1 {
                self.need("set").map(|()| "? = 1".into())?
            } else {
                self.summing("?")?
            };
            choices.iter().map(|groups| test.replace('?', &sum(&groups[0]))).collect()
        };
        let test = match quantity {
            Quantity::Some => any(tests),
            Quantity::No => denied_if(true, any(tests)),
            Quantity::Counted(bound) => {
                let count = Vec::from_iter(tests.iter().map(|test| format!("[{test}]")));
                bound.holds_for(&format!("({})", count.join(" + ")))
            }
            Quantity::Every | Quantity::Half(_) => return None,
        };
        self.in_scope(&test)
    }

    /// "the maximum of some two terms equal to twice the minimum of the remaining three".
    pub(super) fn split(&mut self) -> Option<String> {
        let length = self.place_size()?;
        let (chosen, size) = self.share("some|any")?;
        let relation = self.relation()?;
        let (remaining, rest) = self.share("the remaining|other")?;
        (rest.is_none_or(|rest| size.map(|size| size + rest) == Some(length))).then_some(())?;
        let claim = |groups: Vec<Vec<usize>>| {
            let cells = |is_chosen| {
                list(
                    (0..length)
                        .filter(|at| groups[0].contains(at) == is_chosen)
                        .map(|at| format!("@{at}")),
                )
            };
            format!(
                "{} {relation} {}",
                chosen.replace('#', &cells(true)),
                remaining.replace('#', &cells(false))
            )
        };
        // "Any" means "some" only in a denial.
        let is_clear = self.is_denial()
            || !self.tokens[..self.at]
                .iter()
                .rev()
                .take_while(|it| !it.is("having"))
                .any(|it| it.is("any"));
        (is_clear && size? < length).then_some(())?;
        Some(any(disjoint_choices(length, 1, size?)?.into_iter().map(claim)))
    }

    /// A value with `#` for some of the elements, and their number if it is stated.
    fn share(&mut self, which: &str) -> Option<(String, Option<usize>)> {
        let factor = self
            .pick(&[("twice", 2)])
            .or_else(|| self.maybe(|it| it.numeral().filter(|_| it.say("times"))));
        let measure = self.following("the", |it| it.measure().filter(|_| it.say("of")));
        let size = if self.say(which) {
            let size = self.short_side().or(measure.is_none().then_some(1));
            self.say(ELEMENTS);
            size
        } else {
            let rank = self.following("the", |it| it.rank())?;
            (which.starts_with("the") && usize::try_from(rank).ok() == self.place_size())
                .then_some(Some(1))?
        };
        (measure.is_some() || size == Some(1)).then_some(())?;
        let value = measure.unwrap_or("sum(#)");
        Some((
            factor.map_or(value.into(), |factor| format!("{factor}*{value}")),
            size.and_then(|it| it.try_into().ok()),
        ))
    }
}
