//! The endless word that the iterates of a morphism tend to.
//!
//! ```text
//! limit      = ("fixed point of" | "limit of") morphism [start]
//!            | ("trajectory of" | "image of") word "under" ["repeated application of"] morphism
//!            | (digit "-limiting word" | "limiting" digit "-word") "of" morphism [start]
//!            | "start with" word "and repeatedly apply" morphism
//!            | ["iterate"] morphism start
//!            | "define" morphism "; sequence gives trajectory of" word "under" name
//! ```
//!
//! The parser tries the iterates, so that a word which the rules do not determine is refused.

use arith::context::Context;
use arith::error::{Error, Result};
use arith::failure;
use arith::math::automata::{Letter, LimitWord};
use arith::num::Budget;

use super::Terms;
use super::rules::{Morphism, Start};
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;

const WORDS: [&str; 2] = ["?a|an ?limit|limiting|infinite ?binary|ternary word|sequence", "limit"];

/// The most limits that the iterates may take turns between.
const LONGEST_CYCLE: u64 = 6;

/// The most first words that are tried in the search for a fixed point.
const MOST_STARTS: usize = 400;

/// The limit of the iterates number 0, `step`, 2*`step` and so on.
struct Limit {
    start: Vec<Letter>,
    step: u64,
    /// Its first letters.
    sample: Vec<Letter>,
}

/// With the index of the first letter, if that is stated.
type Described = (Morphism, Limit, Option<i64>);

/// A look at the first iterates of a morphism, which cannot take long.
struct Trial<'a> {
    morphism: &'a Morphism,
    budget: Budget,
}

impl Parser {
    pub(super) fn limit_of_morphism(&mut self) -> Result<Terms> {
        let (morphism, limit, index) = if self.say("trajectory|orbit|image of") {
            self.trajectory_of_word(None)?
        } else if self.say("define") {
            let morphism = self.morphism()?;
            self.demand(";|. ?the sequence gives|is ?the trajectory of")?;
            self.trajectory_of_word(Some(morphism))?
        } else if let Some(number) = self.number_of_limit() {
            let morphism = self.morphism()?.of_numbers()?;
            let limit = self.limiting_word(&morphism, number)?;
            (morphism, limit, None)
        } else {
            self.fixed_point_of_morphism()?
        };
        let [word, rules] = self.word_and_rules(&limit.start, &morphism);
        let place = self.formula(if index == Some(0) { "n + 1" } else { "n" }, &[])?;
        let step = (limit.step > 1).then(|| self.integer(limit.step as i64));
        let arguments = Vec::from_iter([word, rules, place].into_iter().chain(step));
        Ok(Terms { term: Expr::call("limitword", arguments), first: index.is_none().then_some(1) })
    }

    /// `defined` is a morphism that is known by its name.
    fn trajectory_of_word(&mut self, defined: Option<Morphism>) -> Result<Described> {
        let is_image = self.tokens[self.at - 2].is("image");
        let word = self.written_word()?;
        self.demand("under ?the")?;
        let is_repeated = self.say_any(&[
            "repeated|iterated application|applications|iteration|iterations of",
            "iteration|iterations|iterates of",
        ]);
        self.require(is_repeated || !is_image, "`repeated application of`")?;
        let morphism = match defined {
            Some(known) => self.demand(known.name()).map(|()| known)?,
            None => self.morphism()?,
        };
        let morphism = morphism.of_numbers()?;
        let start = morphism.letters(&word)?;
        let limit = Trial::of(&morphism).only_limit(&start)?;
        if !limit.sample.starts_with(&start) {
            let error = morphism.span.unread("this may be the limit, or the iterates in turn");
            return Err(error.with_help("for the limit, write `Fixed point of the morphism`"));
        }
        Ok((morphism, limit, None))
    }

    fn fixed_point_of_morphism(&mut self) -> Result<Described> {
        let is_fixed = self.say("?a ?unique ?infinite fixed point|word");
        let is_word = !is_fixed && self.say_any(&WORDS);
        let is_made = is_word && self.say("fixed|generated|obtained|formed by|under");
        let mut is_limit = is_fixed || is_word || self.say("fixed under|by");
        let early = self.start_of_word()?;
        if is_fixed || is_word && !is_made {
            self.demand("?, of|under|for")?;
        } else if early.is_some() {
            self.say("?,|; ?and ?then");
            is_limit |= self.say("repeatedly");
            self.demand("apply|applying|substitute|substituting|iterate|iterating")?;
            is_limit |= self.previous().is_any(&["iterate", "iterating"]);
        } else if !self.say_any(&["iterate|iterating", "repeatedly apply|applying"]) && !is_limit {
            self.require(self.hears("?string substitution|morphism"), "`fixed point`")?;
        }
        let morphism = self.morphism()?.of_numbers()?;
        let is_recipe = early.is_some();
        let start = if is_recipe { early } else { self.start_of_word()? };
        for ending in ["?,|; ?and iterate|repeat|repeatedly", "?,|; ?and take ?the limit"] {
            is_limit |= self.say(ending);
        }
        self.require(is_limit || start.is_some() && !is_recipe, "`take limit`")?;
        // Words that are left over may be what determines it.
        self.require(self.ends_at(0) || self.hears(".|;|)|(") || self.hears("?, under"), "`.`")?;
        let trial = Trial::of(&morphism);
        let Some(Start { word, index }) = start else {
            let limit = trial.only_fixed_point()?;
            return Ok((morphism, limit, None));
        };
        let limit = trial.only_limit(&morphism.letters(&word)?)?;
        if (index.is_some() || !is_limit) && !limit.sample.starts_with(&limit.start) {
            return Err(morphism.span.error("the limit does not start with the given word"));
        }
        Ok((morphism, limit, index))
    }

    /// The 1 of "1-limiting word of" or "limiting 1-word of".
    fn number_of_limit(&mut self) -> Option<Letter> {
        let at = usize::from(self.sees("limiting"));
        let number = self.ahead(at).text.parse().ok().filter(|it| (0..=9).contains(it))?;
        let rest = if at == 0 { "- limiting word of" } else { "- word of" };
        self.at += self.reach(at + 1, rest)?;
        Some(number)
    }

    /// The number may be the first letter, or count the iterates of the first word, which is 0 if none
    /// is given. The two have to agree, except that entries with a letter 0 and a first word count.
    fn limiting_word(&mut self, morphism: &Morphism, number: Letter) -> Result<Limit> {
        let (trial, has_zero) = (Trial::of(morphism), morphism.rules.alphabet().contains(&0));
        let counted = |start: &[Letter]| trial.limit_in_cycle(start, number.unsigned_abs());
        let limit = match self.start_of_word()? {
            Some(Start { word, .. }) if has_zero => {
                self.conventions.push("the k-limiting word is that of the iterates k, k + p, ...");
                return counted(&morphism.letters(&word)?);
            }
            Some(Start { word, .. }) => Some(counted(&morphism.letters(&word)?)?),
            None => {
                let of_zero = has_zero.then(|| counted(&[0])).transpose()?;
                let limit = trial.limit_in_cycle(&[number], 0)?;
                Some(limit).filter(|own| of_zero.is_none_or(|it| it.sample == own.sample))
            }
        };
        limit.filter(|it| it.sample[0] == number).ok_or_else(|| {
            let error = morphism.span.error("the number may be a first letter, or count iterates");
            error.with_help("write limitword(L, R, n, p) for every p-th iterate of the word L")
        })
    }
}

impl<'a> Trial<'a> {
    fn of(morphism: &'a Morphism) -> Self {
        let context = Context::default().within_steps(3_000_000);
        Self { morphism, budget: Budget { memory: 50_000_000, context, ..Budget::default() } }
    }

    fn finished<T>(&self, work: failure::Result<T>) -> Result<T> {
        let message = "the first iterates of these rules are too long to settle a limit";
        work.map_err(|_| Error::limit(message).spanning(self.morphism.span))
    }

    fn limit(&self, start: &[Letter], step: u64) -> Result<Option<Limit>> {
        let word =
            self.finished(LimitWord::new(&self.morphism.rules, start, step, &self.budget))?;
        Ok(word.map(|word| Limit { start: start.to_vec(), step, sample: word.sample().to_vec() }))
    }

    fn no_limit(&self) -> Error {
        self.morphism.span.unread("the iterates of these rules show no one endless limit")
    }

    fn only_limit(&self, start: &[Letter]) -> Result<Limit> {
        self.limit(start, 1)?.ok_or_else(|| self.no_limit())
    }

    /// That of the iterates `first`, `first` + p and so on, for the least p that gives one.
    fn limit_in_cycle(&self, start: &[Letter], first: u64) -> Result<Limit> {
        let start = self.finished(self.morphism.rules.iterate(start, first, &self.budget))?;
        let mut limits =
            (1..=LONGEST_CYCLE).filter_map(|step| self.limit(&start, step).transpose());
        limits.next().unwrap_or_else(|| Err(self.no_limit()))
    }

    /// The one limit that the letters lead to; or for longer blocks, the words of up to two blocks.
    fn only_fixed_point(&self) -> Result<Limit> {
        let (rules, mut found) = (&self.morphism.rules, None::<Limit>);
        let (alphabet, block) = (rules.alphabet(), rules.longest_block());
        let undetermined = || {
            let error = self.morphism.span.error("these rules may have more than one fixed point");
            error.with_help("add `starting with` and its first letters")
        };
        let mut starts = vec![Vec::new()];
        for _ in 0..if block == 1 { 1 } else { 2 * block } {
            if starts.len() * alphabet.len() > MOST_STARTS {
                return Err(undetermined());
            }
            let longer = |word: Vec<_>| alphabet.iter().map(move |&it| [&word[..], &[it]].concat());
            starts = starts.into_iter().flat_map(longer).collect();
            for start in &starts {
                match (self.limit(start, 1)?, &found) {
                    (Some(limit), None) => found = Some(limit),
                    (Some(limit), Some(known)) if limit.sample != known.sample => {
                        return Err(undetermined());
                    }
                    _ => {}
                }
            }
        }
        found.ok_or_else(|| self.no_limit())
    }
}
