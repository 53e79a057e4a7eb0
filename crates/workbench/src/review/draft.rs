//! A definition from an entry's name, its formula lines, and the signature in its links.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use arith::context::Context;
use arith::error::{Error, Result};
use engine::family::{Defined, Formula, Resolver};
use engine::notation::ast::Definition;
use engine::notation::{self, Head};
use terms::compare::Pair;
use terms::format::SOFT_MAX_DIGITS;
use terms::format::entry::{Entry, is_marked_unproved, sentences};
use terms::sequence::{Id, Length, Reader, Sequence};
use terms::text::{counted, one_line};

use super::{Reviewer, TIME_FOR_A_FORMULA};
use crate::definition::{KEYWORDS, toml_string};

/// For the chosen formula to give every published term.
const TIME_FOR_THE_CHOSEN: Duration = Duration::from_secs(60);

/// A formula that gives so many terms at once is preferred to one that does not.
const QUICK_TERMS: i64 = 3000;

/// `bfile` compares a check on so many terms.
const CHECKED_TERMS: i64 = 100;

/// Authors leave it unsaid that a formula fails at the first term or two.
const MOST_EXCEPTIONS: u64 = 2;

/// A line that wants more first terms than this probably wants them all.
const MOST_ADDED: u64 = 100;

pub struct Draft {
    pub toml: String,
    /// Where the formula came from, and what it was compared with.
    pub origin: String,
    pub checks: usize,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Name,
    /// With its number.
    Line(usize),
    Signature,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name => f.write_str("the name"),
            Self::Line(number) => write!(f, "formula line {number}"),
            Self::Signature => f.write_str("the signature in the links"),
        }
    }
}

struct Candidate {
    source: Source,
    text: String,
    formula: Formula,
    is_conjecture: bool,
    /// How many first terms were added to it.
    added: u64,
    /// Whether the published terms have overruled a convention, so that the text has been changed.
    is_settled: bool,
    /// Whether it needs terms of another sequence that run out.
    is_bounded: bool,
}

/// Refuses the sequence itself, by which no definition can be stated.
struct Others<'a>(&'a Reviewer<'a>);

impl Resolver for Others<'_> {
    fn resolve(&self, name: &str) -> Result<Arc<dyn Defined>> {
        if Id::parse(name) == self.0.id {
            Err(Error::new("it refers to itself"))
        } else {
            self.0.others.resolve(name)
        }
    }

    fn context(&self) -> Context {
        self.0.settings.context().clone()
    }
}

pub fn draft(reviewer: &Reviewer<'_>) -> Result<Draft> {
    let (endless, mut candidates): (Vec<_>, Vec<_>) =
        reviewer.candidates().into_iter().partition(|it| reviewer.goes_past_end(&it.formula));
    let chosen = reviewer.choose(&candidates).map_err(|error| match endless.first() {
        Some(Candidate { source, .. }) => Error::new(format!(
            "the entry is finite, but {source} does not end with it, and nothing else gives its terms"
        )),
        None => error,
    })?;
    let (chosen, mut warnings) = (candidates.remove(chosen), Vec::new());
    if chosen.is_bounded {
        let warning = "the formula uses a sequence that has no definition, so it ends where that one's terms do";
        warnings.push(warning.into());
    }
    let lines = reviewer.entry.formulas();
    let line = lines.iter().find(|line| chosen.source == Source::Line(line.number));
    if let Some(line) = line.filter(|line| sentences(&line.text).len() > 1) {
        warnings.push(format!("read all of {}: {}", chosen.source, one_line(&line.text)));
    }
    let mut checks = Vec::<Candidate>::new();
    for check in candidates.into_iter().filter(|it| !it.is_bounded && it.text != chosen.text) {
        match reviewer.differs_later(&chosen, &check) {
            None => continue,
            Some(false) => {}
            Some(true) => {
                warnings.push(format!(
                    "{} and {} differ past the published terms",
                    chosen.source, check.source
                ));
                // A wrong conjecture should not stop the b-file; a contradiction between two claims should.
                if check.is_conjecture {
                    continue;
                }
            }
        }
        // A whole chain checks more than its first side, which came just before it.
        checks.pop_if(|last| check.text.starts_with(last.text.trim_end_matches('.')));
        if checks.iter().all(|earlier| earlier.text != check.text) {
            checks.push(check);
        }
    }
    let added = if chosen.added > 0 {
        format!(", with the first {} added", counted(chosen.added, "term"))
    } else {
        String::new()
    };
    let settled = if chosen.is_settled { ", with what it leaves open written in" } else { "" };
    let origin = format!(
        "the formula is {} of the entry{settled}{added}; it gives all {}",
        chosen.source,
        counted(reviewer.published.count(), "published term")
    );
    Ok(Draft {
        toml: toml(&reviewer.entry, &chosen, &origin, &checks),
        origin,
        checks: checks.len(),
        warnings,
    })
}

/// The `X` of `a(n) = X = Y` is a statement by itself, and a quicker one.
fn first_side(text: &str) -> Option<String> {
    let syntax = notation::parse(text).ok().filter(|syntax| syntax.guards.is_empty())?;
    let second = match (&syntax.head, &syntax.definitions[..]) {
        (Head::Series { sides, .. }, []) => {
            sides.get(1 + usize::from(sides[0].callee().is_some()))?
        }
        (Head::Formula, [only]) if only.guards.is_empty() => only.values.get(1)?,
        _ => return None,
    };
    Some(format!("{}.", text.get(..second.span.start)?.rsplit_once('=')?.0.trim_end()))
}

/// `given` has equations such as `a(0) = 1`.
fn with_first_terms(rule: &str, given: &[String]) -> String {
    if given.is_empty() {
        return rule.to_owned();
    }
    format!("{}; {}.", rule.trim_end_matches('.'), given.join(", "))
}

/// The rule of a statement that ends in first terms, as a draft adds them; any other statement whole.
pub fn without_first_terms(text: &str) -> &str {
    let Ok(syntax) = notation::parse(text) else { return text };
    let is_first_term = |it: &&Definition| {
        let mut numbers = it.left.arguments().iter().chain(&it.values);
        it.left.callee() == Some("a") && numbers.all(|number| number.literal().is_some())
    };
    let mut given = syntax.definitions.iter().rev().take_while(is_first_term).peekable();
    let end = given.peek().and_then(|last| last.values.last()).map(|value| value.span.end);
    if end != Some(text.trim_end_matches('.').len()) {
        return text;
    }
    given.find_map(|it| text.get(..it.left.span.start)?.strip_suffix("; ")).unwrap_or(text)
}

impl Reviewer<'_> {
    /// The statements that agree with the published terms: the name's first, and then the lines'.
    fn candidates(&self) -> Vec<Candidate> {
        let name = self.entry.name().unwrap_or_default();
        let of_name = |text: &str| self.candidate(Source::Name, text, is_marked_unproved(name));
        let mut candidates = Vec::from_iter(self.name_and_parts().find_map(of_name));
        for line in self.entry.formulas() {
            let of_line =
                |text: &str| self.candidate(Source::Line(line.number), text, line.is_conjecture);
            let before = candidates.len();
            candidates.extend(first_side(&line.text).as_deref().and_then(of_line));
            candidates.extend(of_line(&line.text));
            let parts = sentences(&line.text);
            if candidates.len() == before && parts.len() > 1 {
                candidates.extend(parts.into_iter().filter_map(of_line));
            }
        }
        let signature = self.statement_of_signature();
        candidates.extend(signature.and_then(|text| self.fitted(Source::Signature, &text, false)));
        candidates
    }

    /// The text as a statement that agrees with the published terms. Another choice of a convention
    /// is better than first terms that have to be added.
    fn candidate(&self, source: Source, text: &str, is_conjecture: bool) -> Option<Candidate> {
        let bare = text.trim_end_matches(" and").trim_end_matches([',', ';']);
        let text = self.with_head(bare);
        let usual = self.fitted(source, &text, is_conjecture);
        if usual.as_ref().is_some_and(|it| it.added == 0) {
            return usual;
        }
        let is_direction_open = text != bare && self.entry.leaves_direction_open();
        let open = if is_direction_open { text.replacen("descending ", "", 1) } else { text };
        let others = self.read(&open, &Others(self)).map(|it| it.other_readings(&self.context()));
        let others = others.into_iter().flatten().filter_map(|other| {
            Some(Candidate { is_settled: true, ..self.fitted(source, &other.text, is_conjecture)? })
        });
        usual.into_iter().chain(others).min_by_key(|it| it.added)
    }

    /// The statement with the first terms that it needs, if it then agrees with the published ones.
    fn fitted(&self, source: Source, text: &str, is_conjecture: bool) -> Option<Candidate> {
        let (offset, mut given) = (self.published.shape().offset, Vec::new());
        loop {
            let text = with_first_terms(text, &given);
            let formula = self.read(&text, &Others(self)).ok()?;
            let (tested, failure) = self.run(&formula, self.settings.within(TIME_FOR_A_FORMULA));
            let added = given.len() as u64;
            let next = offset.checked_add_unsigned(added)?;
            let agrees = tested.failing.is_none()
                && failure.as_ref().is_none_or(|it| it.is_out_of_time() && tested.count > added);
            if agrees {
                let (is_settled, is_bounded) = (false, self.is_bounded(&formula));
                return Some(Candidate {
                    source,
                    text,
                    formula,
                    is_conjecture,
                    added,
                    is_settled,
                    is_bounded,
                });
            }
            let needs_next = match (&tested.failing, failure) {
                (None, error) => {
                    error.is_some_and(|it| !it.is_limit_or_time()) && tested.count == added
                }
                (Some(failing), _) => *failing.start() == next && added < MOST_EXCEPTIONS,
            };
            // Most of the published terms have to be left to test the line.
            if !needs_next || added == MOST_ADDED || 2 * (added + 1) >= self.published.count() {
                return None;
            }
            given.push(format!("a({next}) = {}", self.published.terms().get(given.len())?));
        }
    }

    /// The name if it will do, and else the first line that is quick and needs the least help.
    fn choose(&self, candidates: &[Candidate]) -> Result<usize> {
        let mut order =
            Vec::from_iter((0..candidates.len()).filter(|&at| !candidates[at].is_conjecture));
        order.sort_by_key(|&at| {
            let it = &candidates[at];
            (
                it.is_bounded,
                self.entry.is_finite() && it.formula.length() == Length::Endless,
                it.source != Source::Name,
                !it.formula.statement().references.is_empty(),
                it.added > 0,
            )
        });
        let gives_all = |at: &usize| {
            let (tested, failure) =
                self.run(&candidates[*at].formula, self.settings.within(TIME_FOR_THE_CHOSEN));
            tested.failing.is_none() && failure.is_none()
        };
        let is_preferred = |at: &usize| {
            let it = &candidates[*at];
            !it.is_bounded && (it.source == Source::Name || self.is_quick(&it.formula))
        };
        let (mut passed_over, mut in_order) = (Vec::new(), order.into_iter());
        let preferred = in_order.find(|at| {
            if is_preferred(at) {
                gives_all(at)
            } else {
                passed_over.push(*at);
                false
            }
        });
        preferred.or_else(|| passed_over.into_iter().find(gives_all)).ok_or_else(|| {
            let only = if candidates.iter().any(|it| it.is_conjecture) {
                ", except as a conjecture"
            } else {
                ""
            };
            Error::new(format!(
                "neither its name nor a formula line gives every published term{only}"
            ))
        })
    }

    /// Whether it cites published terms that no name continues.
    fn is_bounded(&self, formula: &Formula) -> bool {
        let cited = formula.statement().references.iter().map(|it| &*it.sequence);
        cited.filter(|it| matches!(it.length(), Length::Known(_))).any(|published| {
            let next = published.indices().end().saturating_add(1);
            let reader =
                Reader::open(published, next..=next, self.settings.within(TIME_FOR_A_FORMULA));
            !reader.is_ok_and(|mut reader| matches!(reader.next(), Some(Ok(_))))
        })
    }

    /// Whether it is endless, though the entry is finite. A search may just find nothing more.
    fn goes_past_end(&self, formula: &Formula) -> bool {
        let is_endless = formula.length() == Length::Endless && !formula.is_increasing();
        let Some(next) = self.end().and_then(|last| last.checked_add(1)) else {
            return self.entry.is_finite() && is_endless;
        };
        let reader = Reader::open(formula, next..=next, self.settings.within(TIME_FOR_A_FORMULA));
        match reader.and_then(|mut reader| reader.next().transpose()) {
            Ok(term) => term.is_some(),
            Err(error) => is_endless && error.is_limit_or_time(),
        }
    }

    fn is_quick(&self, formula: &Formula) -> bool {
        let first = formula.shape().offset;
        let terms = Reader::open(
            formula,
            first..=first.saturating_add(QUICK_TERMS),
            self.settings.within(TIME_FOR_A_FORMULA),
        );
        terms.is_ok_and(|terms| {
            terms
                .take_while(|term| {
                    !term.as_ref().is_ok_and(|term| term.is_longer_than(SOFT_MAX_DIGITS))
                })
                .all(|term| term.is_ok())
        })
    }

    /// `None` if the check fails to give a term that `bfile` would want of it.
    fn differs_later(&self, chosen: &Candidate, check: &Candidate) -> Option<bool> {
        let first = self.published.shape().offset;
        let (left, right, indices) =
            (&chosen.formula, &check.formula, first..=first.saturating_add(CHECKED_TERMS - 1));
        match (Pair { left, right, indices, settings: self.settings.within(TIME_FOR_A_FORMULA) })
            .compare()
        {
            Ok(comparison) => Some(comparison.differs()),
            Err(error) => error.is_limit_or_time().then_some(false),
        }
    }
}

fn toml(entry: &Entry, chosen: &Candidate, origin: &str, checks: &[Candidate]) -> String {
    let mut lines = Vec::new();
    if let Some(id) = entry.id {
        lines.push(format!("# From The On-Line Encyclopedia of Integer Sequences, https://oeis.org/{id}, CC BY-SA 4.0."));
        lines.push(format!("id = \"{id}\""));
    }
    lines.extend(entry.name().map(|name| format!("name = {}", toml_string(name))));
    lines.push(format!("offset = {}", entry.terms.shape().offset));
    let lasting = entry
        .keywords()
        .filter(|word| KEYWORDS.contains(word) && !["new", "changed"].contains(word));
    lines.push(format!("keywords = [{}]", Vec::from_iter(lasting.map(toml_string)).join(", ")));
    let (initial, rest) = origin.split_at(1);
    lines.push(format!("\n# {}{rest}.", initial.to_uppercase()));
    lines.push("# That is no proof: read it before you rely on it.".into());
    lines.push(format!("formula = {}", toml_string(&chosen.text)));
    if !checks.is_empty() {
        lines.push("checks = [".into());
        for Candidate { source, text, is_conjecture, .. } in checks {
            let label = if *is_conjecture { "Conjecture: " } else { "" };
            lines.push(format!("    {}, # {source}", toml_string(&format!("{label}{text}"))));
        }
        lines.push("]".into());
    }
    lines.join("\n") + "\n"
}
