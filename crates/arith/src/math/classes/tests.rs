//! The sizes of the classes are those that the OEIS lists.

use super::*;
use crate::num::{Budget, ToIndex};

fn members(class: Class) -> Vec<Vec<i64>> {
    let (mut prefix, mut all) = (Prefix::new(class), Vec::new());
    while prefix.advance(&Budget::default()).unwrap() {
        all.push(prefix.letters().to_vec());
    }
    all
}

#[track_caller]
fn check(class: impl Fn(i64) -> Class, sizes: &[usize]) {
    for (n, &size) in (0..).zip(sizes) {
        let all = members(class(n));
        assert_eq!(all.len(), size, "{:?}", class(n));
        assert!(all.is_sorted_by(|a, b| a < b), "{:?}", class(n));
    }
}

#[test]
fn each_class_has_as_many_members_as_it_should_in_order() {
    check(Class::Partitions, &[1, 1, 2, 3, 5, 7, 11, 15, 22]);
    check(Class::Compositions, &[1, 1, 2, 4, 8, 16]);
    check(Class::Subsets, &[1, 2, 4, 8, 16]);
    check(Class::SetPartitions, &[1, 1, 2, 5, 15, 52, 203]);
    check(|n| Class::Arrangements(vec![2; n.index()]), &[1, 1, 6, 90, 2520]);
    check(|length| Class::Words { length, letters: 3 }, &[1, 3, 9, 27]);
    check(|length| Class::Words { length, letters: 0 }, &[1, 0, 0]);
    let necklaces = |turn_over| move |length| Class::Necklaces { length, letters: 3, turn_over };
    check(necklaces(false), &[1, 3, 6, 11, 24, 51, 130, 315]);
    check(necklaces(true), &[1, 3, 6, 10, 21, 39, 92, 198]);
    let excursions =
        |times, level_width| move |n| Class::Excursions { width: times * n, level_width };
    check(excursions(2, None), &[1, 1, 2, 5, 14, 42]);
    check(excursions(1, Some(1)), &[1, 1, 2, 4, 9, 21, 51]);
    check(excursions(2, Some(2)), &[1, 2, 6, 22, 90, 394]);
    let divisors = |n: i64| Vec::from_iter((1..=n).filter(|d| n % d == 0));
    check(|n| Class::Factorizations(divisors((1..=n).product())), &[1, 1, 1, 2, 7, 21, 98]);
    let steps = [vec![1, 0], vec![0, 1], vec![1, 1]];
    check(|n| Class::Paths(Lattice::new(&[n as i32; 2], &steps).unwrap()), &[1, 3, 13, 63, 321]);
}

/// A000108, A022558, A061552, A006318 and A047889.
#[test]
fn avoiders_are_as_many_as_they_should_be() {
    let cases: [(&[&[i64]], u8, i64); 5] = [
        (&[&[1, 3, 2]], 12, 208_012),
        (&[&[1, 3, 4, 2]], 10, 555_662),
        (&[&[1, 3, 2, 4]], 10, 591_950),
        (&[&[2, 4, 1, 3], &[3, 1, 4, 2]], 10, 206_098),
        (&[&[1, 2, 3, 4, 5]], 9, 261_808),
    ];
    for (patterns, length, count) in cases {
        let patterns = Vec::from_iter(patterns.iter().map(|it| it.to_vec()));
        let mut avoiders = Avoiders::new(&patterns).unwrap();
        let start = avoiders.start(length, &Budget::default()).unwrap();
        assert!(avoiders.count(start).is(count), "{patterns:?}");
    }
}
