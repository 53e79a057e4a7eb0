//! The head of a derived sequence: "Partial sums of S".

use std::rc::Rc;

use arith::error::{Result, Span};

use super::english::with_value;
use super::{Parser, is_word};
use crate::notation::ast::{Derivation, Expr, Head, Input};
use crate::notation::offsets;
use crate::notation::transform::{
    AT_ONE, AT_ZERO, CONVOLUTION, FIRST_APPEARANCES, FROM_OFFSET, FROM_ONE, FROM_ZERO, FirstIndex,
    INDICES_REPEATED, TRANSFORMS, Transform,
};

const MOST_REPETITIONS: i64 = 30;
const MOST_SOURCES: usize = 10;

/// The kinds whose members at 0 and at 1 are both 1, so that either may be called the first.
const FROM_TWO_ONES: [&str; 4] = ["Catalan", "Bell", "Motzkin", "numbpart"];

impl Parser {
    pub(super) fn derived(&mut self) -> Result<Option<Head>> {
        Ok(self.derivation()?.map(Head::Derived))
    }

    fn derivation(&mut self) -> Result<Option<Derivation>> {
        let start = self.at;
        if self.sees_slice() {
            return Ok(None);
        }
        if let Some(repeated) = self.attempt(Self::appearances)? {
            return Ok(Some(repeated));
        }
        if let Some(power) = self.attempt(Self::convolution_power)? {
            return Ok(Some(power));
        }
        if let Some(firsts) = self.attempt(Self::first_appearances)? {
            return Ok(Some(firsts));
        }
        self.eat("the");
        let times = self.attempt(Self::repetitions)?.unwrap_or(1);
        let Some(transform) = self.transform() else {
            self.at = start;
            return Ok(None);
        };
        // A colon may lead to the source.
        self.eat(":");
        let mut source = self.nested(Self::source)?;
        // "Union of S, T and U".
        while transform.is_of_sets() && self.sees(",") && self.ahead(1).is_oeis_id() {
            self.take();
            let second_source = Some(self.nested(Self::source)?);
            let both = Derivation { transform, source, second_source, span: self.since(start) };
            source = Input::Derived(Rc::new(self.within_length(both)?));
            self.at += usize::from(self.sees(", and"));
        }
        // "Convolution of A000108(n+1), n >= 0, with T".
        if transform.is_binary && self.say(", n >= 0 ,") {
            source = Input::Derived(Rc::new(Derivation::of(&AT_ZERO, source, self.since(start))));
        }
        // The primes and the odd numbers have no member at index 0.
        let is_from_one = |it: &Expr| !self.has_index && (it.calls("prime") || it.calls("reached"));
        if transform.first_index == FirstIndex::At(0)
            && matches!(&source, Input::Formula(it) if is_from_one(it) && !offsets::is_counted_from_offset(it))
        {
            source = Input::Derived(Rc::new(Derivation::of(&AT_ONE, source, self.since(start))));
        }
        let second_source = transform.is_binary.then(|| self.second_source(&source)).transpose()?;
        if transform.phrases == ["dirichlet convolution of"] && !self.calls_any(&FROM_TWO_ONES) {
            [&source].into_iter().chain(&second_source).try_for_each(refuse_open_start)?;
        }
        let (span, is_counted) = (self.since(start), has_no_indices(&source));
        let numbered = |source| numbered_for(transform, source, span);
        let (source, second_source) = (numbered(source), second_source.map(numbered));
        let once = Derivation { transform, source, second_source, span };
        let whole = (1..times).fold(once, |inner, _| inner.under(transform));
        let is_renumbered = is_counted && transform.first_index == FirstIndex::At(0);
        Ok(Some(if is_renumbered { whole.under(&FROM_OFFSET) } else { whole }))
    }

    fn calls_any(&self, names: &[&str]) -> bool {
        self.tokens.windows(2).any(|it| names.contains(&&*it[0].text) && it[1].is("("))
    }

    /// "k appears 2*k + 1 times".
    fn appearances(&mut self) -> Result<Derivation> {
        let (start, letter) = (self.at, self.peek().clone());
        self.require(
            letter.is_letter() && self.reach(1, "appears|occurs").is_some(),
            "a transform",
        )?;
        self.at += 2;
        let count = self.before(&["times"], Self::number)?;
        self.require(count.free_names() == [&*letter.text], "a formula")?;
        self.demand("times")?;
        self.conventions.push("the numbers that appear start at the offset");
        let [letter, n] = [&*letter.text, "n"].map(|name| Expr::named(name, letter.span));
        let source = Input::Formula(with_value(&count, &letter, &n));
        Ok(Derivation::of(&INDICES_REPEATED, source, self.since(start)))
    }

    /// "7-fold convolution of S".
    fn convolution_power(&mut self) -> Result<Derivation> {
        let start = self.at;
        let factors = self.convolution_exponent().filter(|it| (2..=MOST_REPETITIONS).contains(it));
        let factors = factors.ok_or_else(|| self.unexpected("a transform"))?;
        let source = self.nested(Self::source)?;
        self.say("with itself");
        (1..factors).try_for_each(|_| self.copies.add_source(&source))?;
        let times_source = |product| Derivation {
            second_source: Some(source.clone()),
            ..Derivation::of(&CONVOLUTION, product, self.since(start))
        };
        let square = times_source(source.clone());
        Ok((2..factors).fold(square, |power, _| times_source(Input::Derived(Rc::new(power)))))
    }

    /// "7-fold convolution of", "self-convolution cube of", "convolution 4th power of".
    fn convolution_exponent(&mut self) -> Option<i64> {
        if self.say("?self convolution") {
            let power =
                if self.say("cube") { 3 } else { self.rank().filter(|_| self.say("power"))? };
            return self.say("of").then_some(power);
        }
        let factors = self.peek().text.parse().ok().filter(|_| self.sees_at(1, "- fold"))?;
        self.at += 2;
        self.say("fold ?self convolution of").then_some(factors)
    }

    /// "A000005 with duplicates removed", "distinct terms of S in order of appearance".
    fn first_appearances(&mut self) -> Result<Derivation> {
        let start = self.at;
        let is_announced = self.say("?the distinct terms|values of|in");
        self.require(is_announced || self.peek().is_oeis_id(), "a transform")?;
        let source = Input::Formula(self.entry()?);
        self.demand(match is_announced {
            true => "?, in ?the order of ?their ?first appearance|occurrence",
            false => "?, with duplicates removed",
        })?;
        Ok(Derivation::of(&FIRST_APPEARANCES, source, self.since(start)))
    }

    fn within_length(&self, chain: Derivation) -> Result<Derivation> {
        let is_short = chain.formulas().nth(MOST_SOURCES).is_none();
        self.require(is_short, "`and`").map(|()| chain)
    }

    fn transform(&mut self) -> Option<&'static Transform> {
        TRANSFORMS
            .iter()
            .find(|transform| self.say_any(transform.phrases) || self.eat_any(transform.phrases))
    }

    /// The "third" of "third differences" or "third binomial transform".
    fn repetitions(&mut self) -> Result<i64> {
        let times = self.ordinal()?.and_then(|times| times.literal()?.small());
        let may_repeat = self.hears("differences|difference of")
            || self.hears("?inverse binomial transform")
            || self.hears("partial sums");
        let times = times.filter(|times| (2..=MOST_REPETITIONS).contains(times) && may_repeat);
        times.ok_or_else(|| self.unexpected("`differences`"))
    }

    fn source(&mut self) -> Result<Input> {
        match self.derivation()? {
            Some(derivation) => Ok(Input::Derived(Rc::new(derivation))),
            None if let Some(item) = self.attempt(Self::written_sequence)? => {
                let (span, terms) = (self.previous().span, Input::Formula(item));
                Ok(Input::Derived(Rc::new(Derivation::of(&FROM_OFFSET, terms, span))))
            }
            None if let Some(entry) = self.attempt(Self::entry_and_formula)? => {
                Ok(Input::Formula(entry))
            }
            None if let Some(entry) = self.attempt(Self::entry_at_letter)? => {
                Ok(Input::Formula(entry))
            }
            None => {
                let (start, formula) = (self.at, self.termwise(true, Self::number)?);
                // In "Numerators of b(n) = ...", the source starts a rule.
                if self.sees("=")
                    && formula.callee().is_some_and(|name| name.len() == 1)
                    && self.at == start + 4
                {
                    self.at = start;
                }
                Ok(Input::Formula(formula))
            }
        }
    }

    /// `A017017(k)`, where the letter has no other meaning.
    fn entry_at_letter(&mut self) -> Result<Expr> {
        let (entry, letter) = (self.peek().clone(), self.ahead(2));
        let is_call = self.sees_at(1, "(") && letter.is_letter() && self.sees_at(3, ")");
        self.require(
            entry.is_oeis_id() && is_call && !letter.is("n") && self.ends_at(4),
            "a sequence",
        )?;
        self.at += 4;
        Ok(Expr::named(&entry.text, entry.span))
    }

    /// `A001405 (binomial(n, floor(n/2)))`, where the brackets say what the entry is.
    fn entry_and_formula(&mut self) -> Result<Expr> {
        let (entry, end) = (self.peek().clone(), self.past_brackets(1));
        let is_apart = entry.is_oeis_id() && self.sees_at(1, "(") && self.ahead(1).follows_space;
        let is_call =
            || is_word(&self.ahead(2).text) && self.sees_at(3, "( n") && !self.ahead(2).is("mod");
        self.require(is_apart && is_call() && self.ends_at(end), "a sequence")?;
        self.take();
        self.pass_over(end - 1);
        Ok(Expr::named(&entry.text, entry.span))
    }

    /// A written sequence after `M *`, as the name of a sequence of its own.
    pub(super) fn written_column(&mut self) -> Result<Option<Expr>> {
        if !self.sees_endless_list() || !self.previous().is("*") || self.enclosing.in_brackets {
            return Ok(None);
        }
        let terms = self.written_sequence()?;
        let (span, source) = (self.previous().span, Input::Formula(terms));
        let name = self.inner_sequence(Head::Derived(Derivation::of(&FROM_ZERO, source, span)))?;
        Ok(Some(Expr::named(&name, span)))
    }

    /// "and T", or "with itself".
    fn second_source(&mut self, first: &Input) -> Result<Input> {
        if !self.eat_any(&["and", "with"]) {
            return Err(self.expected("`and`"));
        }
        if !self.eat("itself") {
            return self.nested(Self::source);
        }
        self.copies.add_source(first)?;
        Ok(first.clone())
    }
}

impl Derivation {
    pub(super) fn of(transform: &'static Transform, source: Input, span: Span) -> Self {
        Self { transform, source, second_source: None, span }
    }

    fn under(self, transform: &'static Transform) -> Self {
        let span = self.span;
        Self::of(transform, Input::Derived(Rc::new(self)), span)
    }
}

fn refuse_open_start(source: &Input) -> Result<()> {
    let Input::Formula(formula) = source else { return Ok(()) };
    match formula.callee().filter(|name| FROM_TWO_ONES.contains(name)) {
        Some(name) => Err(formula
            .span
            .error("the first of these numbers may be the one at index 0, or at 1")
            .with_help(format!("write {name}(n - 1), or {name}(n)"))),
        None => Ok(()),
    }
}

fn has_no_indices(source: &Input) -> bool {
    match source {
        Input::Formula(formula) => offsets::is_counted_from_offset(formula),
        Input::Derived(inner) => {
            [&FROM_OFFSET, &AT_ONE].iter().any(|it| std::ptr::eq(inner.transform, *it))
                || !matches!(
                    inner.transform.first_index,
                    FirstIndex::At(_) | FirstIndex::BeforeSource
                ) && has_no_indices(&inner.source)
        }
    }
}

/// The first of terms that have no indices is the first that the transform takes.
fn numbered_for(transform: &Transform, source: Input, span: Span) -> Input {
    let numbering = match transform.first_index {
        _ if !has_no_indices(&source) => return source,
        FirstIndex::At(0) => &FROM_ZERO,
        FirstIndex::At(_) | FirstIndex::BeforeSource => &FROM_ONE,
        FirstIndex::OfSource | FirstIndex::Offset | FirstIndex::Convolved => return source,
    };
    Input::Derived(Rc::new(Derivation::of(numbering, source, span)))
}
