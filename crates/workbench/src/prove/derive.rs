//! Finds formulas to prove. A guess from terms is the shortest of its kind, so that is tried first.

use arith::algebra::Effort;
use arith::error::Result;
use arith::num::{Int, Term};
use engine::proof::Difference;
use terms::sequence::Reader;

use super::{Decision, Induction, Prover, STEPS};
use crate::guess;
use crate::wording::{earlier, multiple, recurrence_rule, sum};

/// Enough for every search of `guess` but that for a long signature.
const GUESSED_TERMS: i64 = 160;

/// Each is tried in turn. The last shows a signature of 1000 numbers. They are odd, since any even number
/// of terms fits a recurrence, which takes long to rule out.
const SIGNATURE_TERMS: [i64; 4] = [33, 129, 513, 2049];

impl Prover<'_> {
    /// The recurrences and generating functions that follow from the definition, or why there are none.
    pub fn derived(&self) -> Result<Result<Vec<Decision>, String>> {
        let found = match self.inductions(Difference::Sequence) {
            Ok(inductions) => Some(self.formulas(&inductions)?)
                .filter(|all| !all.is_empty())
                .ok_or_else(|| "no one short recurrence serves all residues of n".into()),
            Err(reason) => Err(reason),
        };
        self.settings.context().check()?;
        Ok(found)
    }

    fn formulas(&self, inductions: &[Induction]) -> Result<Vec<Decision>> {
        let terms = self.first_terms(GUESSED_TERMS)?;
        let findings = guess::guess(&self.sequence.shape(), &terms, &self.settings)?;
        let statements = findings.guesses.iter().flat_map(|it| &it.statements);
        let mut all = Vec::from_iter(statements.filter_map(|it| self.proof(it)));
        all.dedup_by(|a, b| a.claim == b.claim);
        if let [only] = inductions
            && !all.iter().any(|it| it.claim.contains("a(n-") || it.claim.starts_with("a(n) = 0"))
        {
            all.extend(self.recurrence(only).and_then(|it| self.proof(&it)));
        }
        Ok(all)
    }

    /// Of the shortest recurrence with constant coefficients that holds from some n on.
    pub fn signature(&self) -> Option<Vec<Int>> {
        let inductions = self.inductions(Difference::Sequence).ok()?;
        // A rule with a variable divisor leads to a signature only by chance, and then to a short one.
        let mut parts = inductions.iter().flat_map(|it| &it.case.parts);
        let tries =
            if parts.all(|it| it.rule.leading.degree() == 0) { SIGNATURE_TERMS.len() } else { 2 };
        for &count in &SIGNATURE_TERMS[..tries] {
            let Some(signature) = guess::signature(&self.first_terms(count).ok()?) else {
                continue;
            };
            let start = self.sequence.shape().offset.checked_add(count / 2)?;
            if self
                .proof(&format!("a(n) = {} for n >= {start}", recurrence_rule(&signature)))
                .is_some()
            {
                return Some(signature).filter(|it| !it.is_empty());
            }
        }
        None
    }

    fn first_terms(&self, count: i64) -> Result<Vec<Term>> {
        let first = self.sequence.shape().offset;
        Reader::open(
            &*self.sequence,
            first..=first.saturating_add(count - 1),
            self.settings.clone(),
        )?
        .collect()
    }

    /// That of the sequence itself, as a statement.
    fn recurrence(&self, Induction { case, operator, from }: &Induction) -> Option<String> {
        let (effort, order) = (&Effort::new(STEPS, &self.settings.budget), operator.len() - 1);
        let term = |lag: usize| {
            let factor = operator[order - lag].at_line(1, -(order as i64), effort)?;
            let factor = factor.times(&case.bottom.at_line(1, -(lag as i64), effort)?, effort)?;
            Ok(multiple(factor.coefficients(), "n", &earlier(lag)))
        };
        let terms = (0..=order).map(term).collect::<arith::algebra::Result<Vec<_>>>().ok()?;
        Some(format!("{} = 0 for n >= {}.", sum(terms), from.checked_add(order as i64)?))
    }
}
