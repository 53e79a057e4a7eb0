use super::*;
use crate::algebra::Declined;

/// Polynomials whose coefficients lie on both sides of the ends of limbs and of words.
fn samples() -> Vec<Polynomial> {
    let power = |bits: i64| Int::from(2i64).pow(&bits.into()).unwrap();
    let mut all = vec![Polynomial::ZERO, Polynomial::one(), Polynomial::of(&[0, 0, i64::MIN, -1])];
    for bits in [1, 51, 52, 53, 63, 64, 104, 128, 208, 832] {
        let edge = power(bits);
        all.push(Polynomial::new(vec![&edge - 1, Int::ZERO, -&edge, &edge + 1]));
        all.push(Polynomial::new(vec![Int::ZERO, -&(&edge - 1), 3i64.into()]));
    }
    all
}

#[test]
fn a_sum_of_products_has_the_value_that_its_parts_give() {
    let (effort, x) = (Effort::ample(), Int::from(-1_000_003i64));
    for a in &samples() {
        for b in &samples() {
            let sum = Polynomial::dot(&[(a, b), (&b.negated(), b)], &effort).unwrap();
            assert_eq!(sum.at(&x), &(&a.at(&x) - &b.at(&x)) * &b.at(&x));
        }
    }
}

#[test]
fn a_common_factor_is_found_and_divides() {
    let effort = Effort::ample();
    let (a, b) = (Polynomial::of(&[2, 0, 6]), Polynomial::of(&[0, -15, 5, 7]));
    for common in samples().iter().skip(1) {
        let [a, b] = [&a, &b].map(|it| it.times(common, &effort).unwrap());
        let found = a.gcd(&b, &effort).unwrap();
        assert!(found == *common || found == common.negated());
        assert_eq!(a.over(common, &effort), Ok(Polynomial::of(&[2, 0, 6])));
    }
    assert_eq!(b.over(&a, &effort), Err(Declined::Unfit));
    assert_eq!(a.over(&b, &effort), Err(Declined::Unfit));
}

#[test]
fn it_moves_along_a_line_and_bounds_its_roots() {
    let (effort, roots) = (Effort::ample(), Polynomial::of(&[21, -10, 1]));
    assert_eq!(roots.at_line(2, 3, &effort), Ok(Polynomial::of(&[0, -8, 4])));
    let is_clear = [0, 5, 7, 8].map(|low| roots.has_no_root_from(low, &effort).unwrap());
    assert_eq!(is_clear, [false, false, false, true]);
}

#[test]
fn a_product_past_the_allowance_is_declined() {
    let long = Polynomial::of(&[1; 2000]);
    let effort = Effort::new(1_000_000, &Default::default());
    assert_eq!(long.times(&long, &effort), Err(Declined::Costly));
}
