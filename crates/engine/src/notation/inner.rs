//! Sequences inside a statement, such as the set that "the n-th odd semiprime" counts in.
//!
//! Each becomes a statement of its own, with the helpers that it needs, and is then cited as an
//! A-number is. `show` writes it as `seq1 = sequence(...)`.

use arith::error::{Error, Result};

use super::ast::{Definition, Part, Syntax};

/// Counting each copy, since a helper that two of them use brings its own along.
const MOST_SEQUENCES: usize = 64;

impl Syntax {
    /// Takes in what the phrases have made, as far as it is used.
    pub(super) fn adopt(
        &mut self,
        helpers: Vec<Definition>,
        sequences: &[(String, Syntax)],
    ) -> Result<()> {
        let own = self.definitions.len();
        let all = [std::mem::take(&mut self.definitions), helpers].concat();
        // A rule that only an inner sequence uses moves there.
        let (mut inner, mut count) = (Vec::new(), 0);
        for (_, sequence) in sequences {
            inner.extend(sequence.clone().needs(&all, &[]));
        }
        let is_root = |at: &usize| !inner.contains(at) || name_of(&all[*at]) == Some("a");
        let needed = self.needs(&all, &Vec::from_iter((0..own).filter(is_root)));
        self.definitions = needed.iter().map(|&at| all[at].clone()).collect();
        self.take_sequences(&all, sequences, &mut count)
    }

    fn take_sequences(
        &mut self,
        all: &[Definition],
        sequences: &[(String, Syntax)],
        count: &mut usize,
    ) -> Result<()> {
        for (at, (name, sequence)) in sequences.iter().enumerate() {
            if !self.roots().into_iter().any(|root| uses(root, name)) {
                continue;
            }
            *count += 1;
            if *count > MOST_SEQUENCES {
                return Err(Error::limit(format!(
                    "a statement may hold at most {MOST_SEQUENCES} sequences"
                )));
            }
            let mut sequence = sequence.clone();
            if sequence.definitions.is_empty() {
                sequence.definitions =
                    sequence.needs(all, &[]).iter().map(|&at| all[at].clone()).collect();
            }
            if let Some(rule) = sequence.definitions.iter().find(|it| {
                name_of(it) == Some("a")
                    && self.defines("a")
                    && sequence.span.to(it.left.span) != sequence.span
            }) {
                return Err(sequence
                    .span
                    .to(rule.left.span)
                    .error("a sequence inside the statement cannot use a(n)"));
            }
            let others = [&sequences[..at], &sequences[at + 1..]].concat();
            sequence.take_sequences(all, &others, count)?;
            self.sequences.push((name.clone(), sequence));
        }
        Ok(())
    }

    /// The places in `all` of the rules that the statement and the `given` rules need, and of those.
    fn needs(&self, all: &[Definition], given: &[usize]) -> Vec<usize> {
        let (mut needed, mut pending) = (given.to_vec(), self.roots());
        pending.extend(given.iter().flat_map(|&at| all[at].roots()));
        let mut names = std::collections::HashSet::new();
        while let Some(root) = pending.pop() {
            for name in root
                .exprs()
                .filter_map(|it| it.name().or(it.callee()))
                .filter(|name| names.insert(*name))
            {
                for at in (0..all.len())
                    .filter(|at| name_of(&all[*at]) == Some(name) && !given.contains(at))
                {
                    needed.push(at);
                    pending.extend(all[at].roots());
                }
            }
        }
        needed.sort_unstable();
        needed
    }
}

fn name_of(rule: &Definition) -> Option<&str> {
    rule.left.name().or(rule.left.callee())
}

fn uses(root: Part<'_>, name: &str) -> bool {
    root.exprs().any(|part| part.name().or(part.callee()) == Some(name))
}
