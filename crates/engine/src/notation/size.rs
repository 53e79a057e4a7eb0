//! The limit on writing out what a statement says only once.
//!
//! In `1 < E < n` or `a(0) = a(1) = E`, one text serves twice, and nesting doubles that at every
//! level. No statement that is meant seriously comes near the limit.

use arith::error::{Error, Result, Span};

use super::ast::{Content, Input, Tree};

const MAX_NODES: usize = 1 << 20;

/// The nodes that have been made so far.
#[derive(Default)]
pub struct NodeCount(usize);

impl NodeCount {
    pub(super) fn add(&mut self, tree: &Tree<impl Content>) -> Result<()> {
        self.add_nodes(tree.size(), tree.span)
    }

    pub(super) fn add_source(&mut self, source: &Input) -> Result<()> {
        match source {
            Input::Formula(formula) => self.add(formula),
            Input::Derived(derivation) => {
                self.add_nodes(1, derivation.span)?;
                derivation.sources().try_for_each(|inner| self.add_source(inner))
            }
        }
    }

    pub fn add_nodes(&mut self, count: usize, span: Span) -> Result<()> {
        self.0 = self.0.saturating_add(count);
        if self.0 <= MAX_NODES {
            return Ok(());
        }
        Err(Error::limit("written out in full, a statement is limited to a million parts")
            .spanning(span))
    }
}
