//! What the parser holds while it cannot yet tell a value from a claim.

use arith::error::{Result, Span};

use crate::notation::ast::{Claim, Expr};

/// Brackets may hold either, as in `(n + 1)*2` and `(n > 1) and C`. So the rules for arithmetic pass
/// a claim through, and refuse it only when an operator applies to it.
pub(super) enum Fragment {
    Value(Expr),
    Claim(Claim),
}

pub(super) const IVERSON_HELP: &str = "[C] is 1 if C holds, and otherwise 0";

impl Fragment {
    pub fn value(self) -> Result<Expr> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Claim(claim) => Err(claim
                .span
                .unread("a number is needed here, not a condition")
                .with_help(IVERSON_HELP)),
        }
    }

    pub fn spanning(self, span: Span) -> Self {
        match self {
            Self::Value(value) => Self::Value(value.spanning(span)),
            Self::Claim(claim) => Self::Claim(claim.spanning(span)),
        }
    }
}

pub(super) fn values(fragments: Vec<Fragment>) -> Result<Vec<Expr>> {
    fragments.into_iter().map(Fragment::value).collect()
}

impl From<Claim> for Fragment {
    fn from(claim: Claim) -> Self {
        claim.bare().cloned().map_or(Self::Claim(claim), Self::Value)
    }
}
