//! Patterns in lists, as in "avoids 132".

use crate::failure::Result;
use crate::num::Budget;

/// Whether some subsequence of `list` is in the same relative order as `pattern`.
pub fn occurs<T: Ord>(pattern: &[T], list: &[T], budget: &Budget) -> Result<bool> {
    // The places that match the pattern so far, and the next place to try.
    let (mut places, mut next) = (Vec::<usize>::new(), 0);
    while let Some(wanted) = pattern.get(places.len()) {
        budget.check()?;
        if list.len() - next < pattern.len() - places.len() {
            let Some(last) = places.pop() else { return Ok(false) };
            next = last;
        } else {
            let mut matched = places.iter().zip(pattern);
            if matched.all(|(&place, model)| list[next].cmp(&list[place]) == wanted.cmp(model)) {
                places.push(next);
            }
        }
        next += 1;
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The permutations of 5 things that avoid a pattern of length 3 are counted by Catalan(5).
    #[test]
    fn catalan_many_permutations_avoid_each_short_pattern() {
        let words = (0..5u32.pow(5)).map(|code| [0, 1, 2, 3, 4].map(|i| code / 5u32.pow(i) % 5));
        let permutations = Vec::from_iter(words.filter(|word| (0..5).all(|i| word.contains(&i))));
        for pattern in [[1, 2, 3], [1, 3, 2], [3, 1, 2]] {
            let avoids = |list: &&[u32; 5]| !occurs(&pattern, *list, &Budget::default()).unwrap();
            assert_eq!(permutations.iter().filter(avoids).count(), 42);
        }
    }
}
