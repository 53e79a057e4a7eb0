//! From a name in a statement to the records and entries that it may mean.

use std::sync::LazyLock;

use super::prelude::{EntryKind, entries};
use super::{Builtin, Fact, Home, ListFunction, Primitive, Wording};

/// The parser asks about most words, so the records are cut into their spellings only once.
type Spellings<P> = LazyLock<Vec<(&'static str, Home<P>)>>;

/// The functions that a call of this name may mean. They differ in their number of arguments.
pub fn functions_named(name: &str) -> Vec<Home<Builtin>> {
    static SPELLINGS: Spellings<Builtin> = LazyLock::new(|| spellings(functions()));
    named(&SPELLINGS, name)
}

pub fn lists_named(name: &str) -> Vec<Home<ListFunction>> {
    static SPELLINGS: Spellings<ListFunction> = LazyLock::new(|| spellings(lists()));
    named(&SPELLINGS, name)
}

/// The list that a call of this name gives, if its first argument has this depth. `reverse` of a
/// number gives none.
pub fn list_called(name: &str, depth: usize) -> Option<Home<ListFunction>> {
    let list = lists_named(name).pop()?;
    (list.wording().takes_list() == (depth > 0) || functions_named(name).is_empty()).then_some(list)
}

/// In a record or an entry, `L` and `K` are lists, `M` and `D` lists of lists, and `R` is deeper still.
pub fn depth_of_parameter(name: &str) -> usize {
    match name {
        "L" | "K" => 1,
        "M" | "D" => 2,
        "R" => 3,
        _ => 0,
    }
}

impl Wording {
    pub fn takes_list(self) -> bool {
        self.parameter_names().next().is_some_and(|first| depth_of_parameter(first) > 0)
    }
}

/// The constant that this name means when it stands alone.
pub fn constant_named(name: &str) -> Option<Home<Builtin>> {
    static SPELLINGS: Spellings<Builtin> = LazyLock::new(|| {
        let primitives = Builtin::all().filter(|builtin| builtin.wording().is_constant());
        let all =
            primitives.map(Home::Primitive).chain(entries(EntryKind::Constant).map(Home::Prelude));
        all.flat_map(|it| it.wording().spellings().map(move |name| (name, it))).collect()
    });
    SPELLINGS.iter().find(|(known, _)| *known == name).map(|&(_, constant)| constant)
}

/// Every name that can be called.
pub fn function_names() -> impl Iterator<Item = &'static str> {
    functions().map(Home::wording).chain(lists().map(Home::wording)).flat_map(names_in_calls)
}

/// Each phrase such as `golden ratio`, with a name of that constant.
pub fn constant_phrases() -> impl Iterator<Item = (&'static str, &'static str)> {
    constants()
        .flat_map(|wording| wording.phrases().map(move |phrase| (phrase, longest_name(wording))))
}

/// A name of the constant whose line in the manual cites this A-number.
pub fn constant_of_entry(id: &str) -> Option<&'static str> {
    constants().find(|wording| wording.doc.ends_with(&format!("({id})."))).map(longest_name)
}

fn constants() -> impl Iterator<Item = Wording> {
    let primitives = Builtin::all().map(Builtin::wording).filter(|wording| wording.is_constant());
    primitives.chain(entries(EntryKind::Constant).map(|entry| entry.wording))
}

/// A statement is the least likely to use this one for something else.
fn longest_name(wording: Wording) -> &'static str {
    wording.spellings().max_by_key(|name| name.len()).unwrap_or_default()
}

/// Each phrase such as `numerator of`, with the name of the function that it stands for.
pub fn function_phrases() -> impl Iterator<Item = (&'static str, &'static str)> {
    static PHRASES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let wordings = functions().map(Home::wording).chain(lists().map(Home::wording));
        let phrases = |it: Wording| it.phrases().map(move |phrase| (phrase, it.name()));
        wordings.filter(|wording| !wording.is_constant()).flat_map(phrases).collect()
    });
    PHRASES.iter().copied()
}

/// Whether this name may be written as in `sin x` and `sin^2(x)`.
pub fn needs_no_brackets(name: &str) -> bool {
    let is_meant = |known: &str| known == name || known.ends_with('_') && name.starts_with(known);
    Builtin::all().any(|builtin| {
        builtin.has(Fact::NeedsNoBrackets) && builtin.wording().spellings().any(is_meant)
    })
}

/// Whether it names a function of real numbers, such as `sqrt` or `log_2`.
pub fn is_elementary(name: &str) -> bool {
    let is_it =
        |function: &Home<Builtin>| matches!(function, Home::Primitive(Builtin::Elementary(_)));
    needs_no_brackets(name) || functions_named(name).iter().any(is_it)
}

fn functions() -> impl Iterator<Item = Home<Builtin>> {
    Builtin::all().map(Home::Primitive).chain(entries(EntryKind::Function).map(Home::Prelude))
}

pub(super) fn lists() -> impl Iterator<Item = Home<ListFunction>> {
    let primitives = ListFunction::ALL.iter().copied().map(Home::Primitive);
    primitives.chain(entries(EntryKind::List).map(Home::Prelude))
}

/// A constant keeps only its usual name here, so that `Pi(5)` is refused while `pi(5)` and
/// `gamma(5)` call functions.
fn names_in_calls(wording: Wording) -> impl Iterator<Item = &'static str> {
    wording.spellings().take(if wording.is_constant() { 1 } else { usize::MAX })
}

/// Capitals matter only where they tell two names apart, in a name of one or two letters, and in a
/// name that is a convention.
fn named<P: Primitive + PartialEq>(all: &[(&str, Home<P>)], name: &str) -> Vec<Home<P>> {
    let alike = || all.iter().filter(|(known, _)| known.eq_ignore_ascii_case(name));
    let has_exact = name.len() <= 2 || alike().any(|(known, _)| *known == name);
    let fits = |(known, home): &&(&str, Home<P>)| {
        if has_exact { *known == name } else { home.wording().convention.is_none() }
    };
    let mut homes = Vec::from_iter(alike().filter(fits).map(|&(_, home)| home));
    homes.dedup();
    homes
}

fn spellings<P: Primitive>(all: impl Iterator<Item = Home<P>>) -> Vec<(&'static str, Home<P>)> {
    all.flat_map(|home| names_in_calls(home.wording()).map(move |name| (name, home))).collect()
}
