//! The recurrence of a hypergeometric term in n, which may have as one more factor a hypergeometric
//! sum, a coefficient of a power, or a product of Fibonacci and Lucas numbers.

use std::collections::BTreeSet;

use arith::algebra::{Declined, Effort, OrUnfit, Polynomial, Recurrence, Result};
use arith::math::combinatorics::fibonacci;
use arith::num::{Int, ToIndex};

use crate::plan::Task;
use crate::plan::holonomic::diagonal;
use crate::plan::symbolic::{Symbols, grows};
use crate::statement::{Builtin, Counting, Expr, Fold, Node, Operand};

/// The most residue classes that floors and remainders may split n into.
const LONGEST_PERIOD: i64 = 12;

const HIGHEST_POWER: i64 = 12;

/// Recurrences that take turns, as [`arith::algebra::Unrolled`] has them. The variable has this slot.
/// Short values are left to the machine integers, unless it `takes_short`.
pub(in crate::plan) fn recurrences(
    task: Task<'_>,
    factors: &[Operand],
    slot: usize,
    takes_short: bool,
    effort: &Effort,
) -> Result<Vec<Recurrence>> {
    let mut period = 1;
    let mut classes: Vec<Vec<Recurrence>> = Vec::new();
    while let residue = classes.len() as i64
        && residue < period
    {
        let symbols = Symbols::new(slot, [period, residue], effort);
        match (on_class(task, factors, &symbols, takes_short, effort), symbols.finer_classes()) {
            (Err(Declined::Unfit), Some(times)) if times <= LONGEST_PERIOD / period => {
                period *= times;
                classes.clear();
            }
            (class, _) => classes.push(class?),
        }
    }
    let turns = classes.iter().map(Vec::len).max().or_unfit()?;
    classes.iter().all(|class| turns.is_multiple_of(class.len())).or_unfit()?;
    let recurrence = |n: usize| {
        let (m, residue) = (n / period.index(), n % period.index());
        let class = &classes[residue];
        let spread = class[m % class.len()].spread(period, residue as i64, effort)?;
        spread.cancelled(0, effort)
    };
    (0..turns * period.index()).map(recurrence).collect()
}

fn on_class(
    task: Task<'_>,
    factors: &[Operand],
    symbols: &Symbols<'_>,
    takes_short: bool,
    effort: &Effort,
) -> Result<Vec<Recurrence>> {
    let (mut sums, mut slopes, mut products, mut others) = (vec![], vec![], vec![], vec![]);
    let mut diagonals = Vec::new();
    for factor in factors {
        let (base, times) = match &factor.expr.node {
            Node::Power(parts)
                if let Some(Int::Small(times @ 1..=HIGHEST_POWER)) = parts[1].literal() =>
            {
                (&parts[0], *times)
            }
            _ => (&factor.expr, 1),
        };
        let copies = 0..times;
        match &base.node {
            Node::Fold(Fold::Sum, ..) if !factor.is_inverse => sums.extend(copies.map(|_| base)),
            Node::Fold(Fold::Product, ..) if !factor.is_inverse => {
                products.extend(copies.map(|_| base))
            }
            Node::Builtin(Builtin::Counting(Counting::Fibonacci | Counting::Lucas), index)
                if !factor.is_inverse =>
            {
                let slope = symbols.linear(&index[0])?.slopes()[0];
                slopes.extend(copies.map(|_| slope));
            }
            Node::Coefficient { .. } if times == 1 && !factor.is_inverse => {
                diagonals.push(diagonal(task, base, symbols, &mut others, effort)?)
            }
            _ => others.push((&factor.expr, factor.is_inverse)),
        }
    }
    let term = symbols.term(others)?;
    let mut ratios = vec![term.ratio_in_n(effort)?];
    for product in products {
        ratios.push(symbols.ratio_of_product(product)?);
    }
    let is_long = takes_short || grows(&term) || ratios.len() > 1 || !slopes.is_empty();
    let inner = match (&sums[..], diagonals.len()) {
        ([], 1) if slopes.is_empty() => diagonals,
        ([], 0) if is_long => vec![of_fibonacci_numbers(&slopes, effort)?],
        ([sum], 0) if slopes.is_empty() => of_sum(sum, is_long, symbols, effort)?,
        _ => return Err(Declined::Unfit),
    };
    let twisted = |inner| {
        ratios
            .iter()
            .try_fold(inner, |it: Recurrence, (ratio, from)| it.times(ratio, *from, effort))
    };
    inner.into_iter().map(twisted).collect()
}

/// A sum of short terms is left to the machine integers, unless it has a long factor.
fn of_sum(
    sum: &Expr,
    is_long: bool,
    symbols: &Symbols<'_>,
    effort: &Effort,
) -> Result<Vec<Recurrence>> {
    let sum = symbols.sum(sum)?;
    (is_long || grows(&sum.term)).or_unfit()?;
    sum.recurrences(effort)
}

/// For a product of Fibonacci and Lucas numbers whose indices have these slopes. By Binet's formula
/// it is a combination of the n-th powers of some numbers sign*phi^j, and of their conjugates.
fn of_fibonacci_numbers(slopes: &[i64], effort: &Effort) -> Result<Recurrence> {
    (slopes.len() as i64 <= 2 * HIGHEST_POWER).or_unfit()?;
    let mut roots = BTreeSet::from([(1i64, 0i64)]);
    for slope in slopes {
        // The conjugate of phi is -1/phi.
        let flip = if slope % 2 == 0 { 1 } else { -1 };
        roots = roots
            .iter()
            .flat_map(|(sign, j)| [(*sign, j + slope), (sign * flip, j - slope)])
            .collect();
    }
    let mut product = Polynomial::one();
    for (sign, j) in roots.into_iter().filter(|(_, j)| *j >= 0) {
        let (this, next) = fibonacci(j).or_unfit()?;
        let trace = &(&this - &(&next * 2)) * sign;
        let factor = match j {
            0 => Polynomial::of(&[1, -sign]),
            _ => Polynomial::new(vec![Int::ONE, trace, Int::Small(1 - 2 * (j % 2))]),
        };
        product = product.times(&factor, effort)?;
    }
    Recurrence::new(product.coefficients().iter().cloned().map(Polynomial::constant).collect(), 0)
}

#[cfg(test)]
mod tests {
    use crate::plan::testing::{assert_gives_all, assert_none_has_plan, formula, passes, terms};
    use terms::sequence::Paths;

    const METHOD: &str = "derived from the formula";

    fn assert_all_given(values: &[&str]) {
        for value in values {
            assert_gives_all(&format!("a(n) = {value}"), METHOD, 0..70);
            assert_gives_all(&format!("a(n) = {value}"), METHOD, 50..70);
        }
    }

    #[test]
    fn it_gives_aperys_numbers() {
        let apery = formula("a(n) = Sum_{k=0..n} (binomial(n,k)*binomial(n+k,k))^2");
        // From A005259.
        assert_eq!(terms(&apery, 13, Paths::Fast)[12].to_string(), "12073365010564729");
    }

    #[test]
    fn it_takes_sums_that_end_where_their_terms_do() {
        assert_all_given(&[
            "Sum_{k=0..n} binomial(n,k)^2*binomial(n+k,k)^2",
            "Sum_{k=0..n} (-1)^k*binomial(n,k)",
            "Sum_{k=0..floor(n/3)} 5^k*binomial(n - 2*k, k)",
            "Sum_{k=0..n} binomial(k, n - k)*(k^2 + n)",
            "Sum_{k=-n..2*n} binomial(n,k)*Catalan(k + n)",
        ]);
    }

    #[test]
    fn it_takes_sums_that_are_cut_short() {
        assert_all_given(&[
            "Sum_{k=0..ceiling(n/2)} binomial(n,k)*3^k",
            "Sum_{k=2..n-3} binomial(2*n,k)",
            "Sum_{k=floor(n/2)..n} binomial(2*k,k) - n",
            "n!*Sum_{k=1..n} 1/k",
            "Sum_{k=0..n} (2^k - 3*binomial(n,k))*binomial(n,k)",
            "Sum_{k=0..n} k!*(n - k)!",
        ]);
    }

    #[test]
    fn it_follows_binomial_coefficients_to_negative_arguments() {
        assert_all_given(&[
            "Sum_{k=0..2*n} binomial(n - k, k)",
            "Sum_{k=0..n} binomial(k - n, 2*k - 2*n)*2^k",
            "Sum_{k=0..n} binomial(n - k - 1, n - 2*k)",
        ]);
    }

    #[test]
    fn it_takes_fibonacci_numbers_products_and_floors() {
        assert_all_given(&[
            "Fibonacci(n)",
            "Lucas(3 - 2*n)*Fibonacci(n + 1)^2*n! + 1",
            "(2*n - 1)!!*(n - 20)",
            "n!!!",
            "binomial(n, floor(n/2))*2^(n mod 3)",
            "Product_{k=1..n-2} (k^2 - 900)",
            "2^n*Pochhammer(3/2, n)",
        ]);
    }

    #[test]
    fn it_takes_coefficients_of_powers() {
        assert_all_given(&[
            "[x^n] (1 + x + 3*x^2)^n",
            "[x^(2*n + 1)] (1 + x)^(3*n - 1)/(1 - 2*x)",
            "n!*[x^n] (1 - x)^(-n - 2)*(1 + x)^n/x^2",
        ]);
    }

    #[test]
    fn it_passes_at_a_late_pole() {
        let text = "a(n) = (n + 41)!/(n - 40)*Sum_{k=0..n} binomial(n,k)^2";
        assert_eq!(passes(text, METHOD, 0..60), [40]);
    }

    #[test]
    fn it_leaves_sums_that_meet_a_pole_or_are_not_hypergeometric() {
        let near_misses = [
            "a(n) = Sum_{k=0..n} (k - 30)*binomial(n,k)/(k - 30)",
            "a(n) = Sum_{k=0..n} (n + 90 - 2*k)!",
            "a(n) = Sum_{k=0..n} binomial(n,k)*n^k",
            "a(n) = Sum_{k=0..n, k is odd} binomial(n,k)",
            "a(n) = Sum_{k=0..n} k^2*n",
        ];
        assert_none_has_plan(&near_misses, METHOD);
    }
}
