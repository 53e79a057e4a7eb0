//! The rule of a recurrence as a list of steps, each of which changes one number. A tree pays for a
//! call at each node; here the number stays in a register, and the nodes take turns in one loop.

use arith::math::machine::power;

use super::division::{Divisor, divide};
use super::{Frame, IntExpr, Pair};

const CELLS: usize = 64;

/// The cell that has the index.
const INDEX: usize = 0;

pub(super) struct Steps {
    steps: Vec<Step>,
    /// The index, the constants, and the values that wait for another.
    cells: [i64; CELLS],
    used: usize,
}

/// A `usize` is the cell of the second operand.
enum Step {
    Load(usize),
    Save(usize),
    /// The term this many places back.
    Back(i64),
    /// The term as many places back as the number says.
    BackByIt,
    Own,
    Add(usize),
    Subtract(usize),
    Multiply(usize),
    Square,
    Floor(Divisor),
    Mod(Divisor),
    Apply(fn(i64, i64) -> Option<i64>, usize),
    Tree(Box<IntExpr>),
}

impl Steps {
    pub fn of(rule: &IntExpr) -> Option<Self> {
        let mut steps = Self { steps: Vec::new(), cells: [0; CELLS], used: INDEX + 1 };
        steps.append(Some(rule).filter(|rule| rule.is_quick())?).map(|()| steps)
    }

    /// Appends so many terms to the history, from a(n) on. It stops early at one that it cannot give
    /// on 64 bits.
    pub fn run(&mut self, n: i64, count: usize, frame: &mut Frame) -> Option<()> {
        let Self { steps, cells, .. } = self;
        for n in (n..).take(count) {
            cells[INDEX] = n;
            let mut it = 0;
            for step in &*steps {
                it = match *step {
                    Step::Load(cell) => cells[cell % CELLS],
                    Step::Save(cell) => std::mem::replace(&mut cells[cell % CELLS], it),
                    Step::Back(lag) => frame.earlier(n.wrapping_sub(lag))?,
                    Step::BackByIt => frame.earlier(n.checked_sub(it)?)?,
                    Step::Own => frame.earlier(it)?,
                    Step::Add(cell) => it.checked_add(cells[cell % CELLS])?,
                    Step::Subtract(cell) => it.checked_sub(cells[cell % CELLS])?,
                    Step::Multiply(cell) => it.checked_mul(cells[cell % CELLS])?,
                    Step::Square => it.checked_mul(it)?,
                    Step::Floor(divisor) => divisor.divide(it).0,
                    Step::Mod(divisor) => divisor.divide(it).1,
                    Step::Apply(function, cell) => function(it, cells[cell % CELLS])?,
                    Step::Tree(ref tree) => value_at(tree, n, frame)?,
                };
            }
            frame.history.push(it);
        }
        Some(())
    }

    /// The steps that leave this value.
    fn append(&mut self, expr: &IntExpr) -> Option<()> {
        let step = match expr {
            IntExpr::Constant(_) | IntExpr::Variable(0) => Step::Load(self.cell_with(expr)?),
            IntExpr::Back(lag) => Step::Back(*lag),
            IntExpr::Own(index)
                if let IntExpr::Subtract(parts) = &**index
                    && parts[0] == IntExpr::Variable(0) =>
            {
                self.append(&parts[1]).map(|()| Step::BackByIt)?
            }
            IntExpr::Own(index) => self.append(index).map(|()| Step::Own)?,
            IntExpr::Add(parts) => Step::Add(self.in_any_order(parts)?),
            IntExpr::Multiply(parts) => Step::Multiply(self.in_any_order(parts)?),
            IntExpr::Subtract(parts) => Step::Subtract(self.in_order(parts)?),
            IntExpr::Power(parts) if parts[1] == IntExpr::Constant(2) => {
                self.append(&parts[0]).map(|()| Step::Square)?
            }
            IntExpr::Floor(parts) if let Some(divisor) = Divisor::of(&parts[1]) => {
                self.append(&parts[0]).map(|()| Step::Floor(divisor))?
            }
            IntExpr::Mod(parts) if parts[0].has_growing_power() => Step::Tree(expr.clone().into()),
            IntExpr::Mod(parts) if let Some(divisor) = Divisor::of(&parts[1]) => {
                self.append(&parts[0]).map(|()| Step::Mod(divisor))?
            }
            IntExpr::Floor(parts) => self.applied(|a, b| Some(divide(a, b)?.0), parts)?,
            IntExpr::Mod(parts) => self.applied(|a, b| Some(divide(a, b)?.1), parts)?,
            IntExpr::Power(parts) => self.applied(power, parts)?,
            IntExpr::Narrow(function, parts) => self.applied(*function, parts)?,
            _ => Step::Tree(expr.clone().into()),
        };
        self.steps.push(step);
        Some(())
    }

    fn applied(&mut self, function: fn(i64, i64) -> Option<i64>, parts: &Pair) -> Option<Step> {
        Some(Step::Apply(function, self.in_order(parts)?))
    }

    /// Leaves the first value, and returns the cell of the second.
    fn in_order(&mut self, parts: &Pair) -> Option<usize> {
        let cell = self.cell_with(&parts[1])?;
        self.append(&parts[0]).map(|()| cell)
    }

    /// The same, but the first is put in the cell unless the second needs no step for that.
    fn in_any_order(&mut self, parts: &Pair) -> Option<usize> {
        if matches!(parts[1], IntExpr::Constant(_) | IntExpr::Variable(0)) {
            return self.in_order(parts);
        }
        let cell = self.cell_with(&parts[0])?;
        self.append(&parts[1]).map(|()| cell)
    }

    fn cell_with(&mut self, expr: &IntExpr) -> Option<usize> {
        if *expr == IntExpr::Variable(0) {
            return Some(INDEX);
        }
        let cell = Some(self.used).filter(|&cell| cell < CELLS)?;
        self.used += 1;
        match expr {
            IntExpr::Constant(constant) => self.cells[cell] = *constant,
            _ => self.append(expr).map(|()| self.steps.push(Step::Save(cell)))?,
        }
        Some(cell)
    }
}

/// Kept out of line, so that the loop over the steps stays short.
#[inline(never)]
fn value_at(tree: &IntExpr, n: i64, frame: &mut Frame) -> Option<i64> {
    frame.variables[0] = n;
    tree.value(frame)
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, passes};

    #[test]
    fn every_kind_of_step_gives_the_plain_terms() {
        for rule in [
            "a(a(n-1)) + a(n - a(n-1))",
            "(a(n-1)^2 - 45*a(n-2)*n) mod 1000003 - 500000",
            "floor((7 - a(n-1)*a(n-2))/1009) mod (n + 5) + floor(-n^3/(a(n-1)^2 + 1))",
            "gcd(a(n-1), n) + (2^abs(a(n-2)) mod 101) + sigma(n) - (3 - a(floor(n/2)))",
            // The square outgrows 64 bits at most terms.
            "(a(n-1)^2 + 2^31) mod (2^32 + 15)",
        ] {
            assert_gives_all(&format!("a(0) = a(1) = a(2) = 1; a(n) = {rule}"), "machine", 0..700);
        }
        let pole = "a(0) = 1; a(n) = floor((a(n-1) + 99)/(n - 70))";
        assert_eq!(passes(pole, "machine", 0..99), [70]);
    }
}
