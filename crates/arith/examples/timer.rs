//! Times the arithmetic for `benches/products.py`, which sends one task a line.
//!
//! A task is an operation and its operands: integers in hexadecimal, with commas between the
//! coefficients of a polynomial. The answer is the seconds of the best run, and the result modulo a prime.

use std::hint::black_box;
use std::time::{Duration, Instant};

use seqgen_arith::num::{Budget, Int, Term, parse_in_base, polynomial_product};

const PRIME: Int = Int::Small((1 << 61) - 1);

/// The runs are grouped, so that reading the clock does not count.
fn best<T>(work: impl Fn() -> T) -> (f64, T) {
    let (started, mut group, mut least) = (Instant::now(), 1, f64::MAX);
    loop {
        let before = Instant::now();
        (1..group).for_each(|_| drop(black_box(work())));
        let result = work();
        let seconds = before.elapsed().as_secs_f64();
        least = least.min(seconds / f64::from(group));
        if started.elapsed() > Duration::from_millis(30) {
            return (least, result);
        }
        group *= if seconds < 1e-4 { 2 } else { 1 };
    }
}

fn answer(task: &str) -> Option<(f64, Int)> {
    let mut words = task.split(' ');
    let operation = words.next()?;
    let mut operand = || -> Option<Vec<Int>> {
        words.next()?.split(',').map(|digits| parse_in_base(digits, 16)).collect()
    };
    let (p, q, budget) = (operand()?, operand()?, Budget::default());
    let (a, b) = (p.first()?, q.first()?);
    Some(match operation {
        "product" => best(|| a * b),
        "square" => best(|| a * a),
        "quotient" => best(|| a.div_floor(b)),
        "gcd" => best(|| a.gcd(b)),
        "sqrt" => best(|| a.root(2)),
        "power" => best(|| a.pow(b).unwrap_or(Int::ZERO)),
        "decimal" => {
            let (seconds, text) = best(|| Term::from_int(a).to_string());
            (seconds, Int::from(&text.parse::<Term>().ok()?))
        }
        "series" => {
            let (seconds, product) = best(|| polynomial_product(&p, &q, p.len(), &budget));
            (seconds, product.ok()?.iter().fold(Int::ZERO, |sum, it| &sum + it))
        }
        _ => return None,
    })
}

fn main() {
    for task in std::io::stdin().lines().map_while(Result::ok) {
        match answer(&task) {
            Some((seconds, result)) => println!("{seconds} {}", result.modulo(&PRIME)),
            None => println!("refused"),
        }
    }
}
