//! The limit of a sequence: the constant term of its expansion, if all the rest goes to 0.

use super::frame::{FIRST_START, Frame};
use super::function::Function;
use super::tail::FURTHEST_START;
use super::{require, tried};
use crate::failure::{Failure, Result};
use crate::num::Budget;
use crate::real::Number;

/// Enough terms for the leading ones to cancel.
const LENGTH: usize = 8;

/// As the variable goes to infinity through the integers.
pub fn limit(function: &Function, budget: &Budget) -> Result<Number> {
    let starts = std::iter::successors(Some(FIRST_START), |start| Some(4 * start));
    for start in starts.take_while(|&start| start <= FURTHEST_START) {
        let frame = Frame::new(start, LENGTH, function.precision, budget)?;
        if let Some(limit) = tried(constant_term(function, &frame))? {
            return Ok(limit);
        }
    }
    Err(Failure::limit("cannot prove that this limit exists"))
}

fn constant_term(function: &Function, frame: &Frame) -> Result<Number> {
    let mut limit = Number::ZERO;
    for part in function.on_class(1, 0)?.expansion(frame)?.0 {
        if part.scale.degree(0) == Some(0) && part.model.order > 0 {
            limit = part.model.term(0);
        } else {
            require(part.scale.decay(frame)?.sign().is_gt())?;
        }
    }
    Ok(limit)
}
