//! Numbers and lists that depend on a member which is not known.

use std::rc::Rc;

use super::Translator;
use crate::plan::counting::residual::{Residual, Residuals, TRUE};

#[derive(Clone)]
pub enum Value<'a> {
    Number(Residual),
    /// A number that is known to occur so often in a list.
    Counted {
        number: Residual,
        count: Residual,
        list: Sequence<'a>,
    },
    List(Sequence<'a>),
    /// An object of which only the sizes of its cycles or blocks are known.
    OfParts(Sequence<'a>),
}

/// A value, with the depth of the loop on whose row it depends, if it does.
#[derive(Clone)]
pub struct Binding<'a> {
    pub value: Value<'a>,
    pub depth: Option<usize>,
}

#[derive(Clone)]
pub struct Sequence<'a> {
    pub members: Members<'a>,
    pub kind: Kind,
}

/// What is known of a list beyond its members.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// Each member is a letter, which is undefined of itself outside the word.
    Letters,
    /// Its members weakly decrease.
    Falling,
    /// Its members weakly increase.
    Rising,
    /// It has the numbers of the rows whose letter is 1.
    ChosenRows,
}

pub type MemberAt<'a> = Rc<dyn Fn(&mut Translator<'a, '_>, Residual) -> Option<Value<'a>> + 'a>;

#[derive(Clone)]
pub enum Members<'a> {
    /// By their places, from 1. A negative count stands for 0.
    Indexed { count: Residual, at: MemberAt<'a> },
    /// One stretch after another. Unless it `is_in_order`, only the members are right.
    Stretches { stretches: Rc<[Stretch<'a>]>, is_in_order: bool },
}

#[derive(Clone)]
pub struct Stretch<'a> {
    pub repeat: Repeat,
    pub items: Vec<Item<'a>>,
}

/// How often the items of a stretch come.
#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    EachRow,
    /// For each row before that of the loop around it.
    EachEarlierRow,
}

/// A member, if the guard holds.
#[derive(Clone)]
pub struct Item<'a> {
    pub guard: Residual,
    pub value: Value<'a>,
}

impl<'a> Value<'a> {
    pub fn number(&self) -> Option<Residual> {
        match self {
            Self::Number(number) | Self::Counted { number, .. } => Some(*number),
            Self::List(_) | Self::OfParts(_) => None,
        }
    }

    /// How often it occurs in this list, if that is known.
    pub fn count_in(&self, other: &Sequence<'a>) -> Option<Residual> {
        let Self::Counted { count, list, .. } = self else { return None };
        list.is(other).then_some(*count)
    }

    pub fn list(self) -> Option<Sequence<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// Whether it changes with the row of the loop around it. What an indexed list has captured is
    /// checked as it is used.
    pub fn is_local(&self, residuals: &Residuals) -> bool {
        let is_local = |it: Residual| residuals.facts(it).is_local;
        let has_local = |item: &Item| is_local(item.guard) || item.value.is_local(residuals);
        match self {
            Self::Number(number) => is_local(*number),
            Self::Counted { number, count, .. } => is_local(*number) || is_local(*count),
            Self::List(list) | Self::OfParts(list) => match &list.members {
                Members::Indexed { count, .. } => is_local(*count),
                Members::Stretches { stretches, .. } => {
                    stretches.iter().any(|it| match it.repeat {
                        Repeat::Once => it.items.iter().any(has_local),
                        Repeat::EachRow => false,
                        Repeat::EachEarlierRow => true,
                    })
                }
            },
        }
    }
}

impl<'a> Item<'a> {
    pub fn number(guard: Residual, value: Residual) -> Self {
        Self { guard, value: Value::Number(value) }
    }
}

impl<'a> Sequence<'a> {
    pub fn indexed(
        count: Residual,
        at: impl Fn(&mut Translator<'a, '_>, Residual) -> Option<Value<'a>> + 'a,
    ) -> Self {
        Self { members: Members::Indexed { count, at: Rc::new(at) }, kind: Kind::Plain }
    }

    pub fn of_stretches(stretches: Vec<Stretch<'a>>, is_in_order: bool) -> Self {
        let members = Members::Stretches { stretches: stretches.into(), is_in_order };
        Self { members, kind: Kind::Plain }
    }

    pub fn of_items(items: Vec<Item<'a>>) -> Self {
        Self::of_stretches(vec![Stretch { repeat: Repeat::Once, items }], true)
    }

    pub fn of(values: impl IntoIterator<Item = Value<'a>>) -> Self {
        Self::of_items(values.into_iter().map(|value| Item { guard: TRUE, value }).collect())
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Whether it is a copy of the other, and not just equal to it.
    fn is(&self, other: &Self) -> bool {
        match (&self.members, &other.members) {
            (Members::Indexed { at, count }, Members::Indexed { at: others, count: other }) => {
                Rc::ptr_eq(at, others) && count == other
            }
            (
                Members::Stretches { stretches, .. },
                Members::Stretches { stretches: others, .. },
            ) => Rc::ptr_eq(stretches, others),
            _ => false,
        }
    }

    /// Whether its equal members are neighbours.
    pub fn is_monotone(&self) -> bool {
        matches!(self.kind, Kind::Falling | Kind::Rising | Kind::ChosenRows)
    }
}

pub fn items<'s, 'a>(stretches: &'s [Stretch<'a>]) -> impl Iterator<Item = &'s Item<'a>> {
    stretches.iter().flat_map(|stretch| &stretch.items)
}

/// The same stretches, with these guards and numbers for their items.
pub fn with_items<'a>(
    stretches: &[Stretch<'a>],
    items: impl IntoIterator<Item = Item<'a>>,
) -> Vec<Stretch<'a>> {
    let mut items = items.into_iter();
    let filled = |it: &Stretch| Stretch {
        repeat: it.repeat,
        items: items.by_ref().take(it.items.len()).collect(),
    };
    stretches.iter().map(filled).collect()
}
