//! The recurrence of a sum whose automaton is finite.

use arith::num::{Budget, Int};

use super::Counting;
use super::effort::Effort;
use super::table::Table;
use crate::eval::Folding;
use crate::plan::normal::linear_of;
use crate::statement::{Expr, Statement};

/// An automaton is taken to be endless if so many rows do not complete it.
const MOST_ROWS: usize = 200;

/// Or so many steps, which take some seconds.
const MOST_STEPS: u64 = 200_000_000;

/// A recurrence with constant coefficients that a sum over a class is proved to have.
pub struct CountedRecurrence {
    /// Of the sum as a function of the size of the class. It holds among the sizes from 1 on.
    pub signature: Vec<Int>,
    /// The slope and the offset of the size, as a function of n.
    pub size: [i64; 2],
}

impl CountedRecurrence {
    /// The only variable outside the sum is n.
    pub fn of(statement: &Statement, sum: &Expr, budget: &Budget) -> Option<Self> {
        let budget = &Budget { context: budget.context.within_steps(MOST_STEPS), ..budget.clone() };
        let folding = Folding::of(sum)?;
        let counting = Counting::of(statement, folding).filter(|it| it.class == 0)?;
        let (key, start) = counting.sample(folding, budget).filter(|it| it.0.fixed == [None])?;
        let size = &folding.domain[0].list.class()?.1[key.spelling.sizing_argument()?];
        let size = linear_of(size, &|_| Some(0)).filter(|it| it.denominator().is(1))?;
        size.coefficient(&[0]).sign().is_gt().then_some(())?;
        let mut effort = Effort::endless(budget);
        let Table::Words(mut transfer) = start.table(0, &mut effort).ok()? else { return None };
        transfer.complete(MOST_ROWS, &mut effort).ok()?;
        let signature = transfer.signature(&mut effort).ok()??.to_vec();
        (!transfer.automaton.residuals.may_have_lost_unknown()).then_some(())?;
        Some(Self {
            signature,
            size: [size.coefficient(&[0]).small()?, size.coefficient(&[]).small()?],
        })
    }
}
