//! Lists that are made from a partition or a permutation. Each is appended to a given list, and
//! `None` says that the argument is no partition, or no permutation.

use crate::num::ToIndex;

/// It has as many parts as the first part says. Zeros at the end of `parts` are passed over.
pub fn append_conjugate(parts: &[i64], conjugate: &mut Vec<i64>) -> Option<()> {
    let start = conjugate.len();
    conjugate.resize(start + usize::try_from(*parts.first().unwrap_or(&0)).ok()?, 0);
    // Two plain passes: a loop for each part would be mispredicted at each.
    let (columns, mut above) = (&mut conjugate[start..], i64::MAX);
    for (height, &part) in (1..).zip(parts) {
        (0..=std::mem::replace(&mut above, part)).contains(&part).then_some(())?;
        if let Some(column) = columns.get_mut((part - 1).index()) {
            *column = height;
        }
    }
    columns.iter_mut().rfold(0, |right, column| {
        *column = right.max(*column);
        *column
    });
    Some(())
}

/// The members of the cycles in turn, with the length of each cycle after it. A cycle starts with its
/// least member, and those increase.
pub fn visit_cycles(permutation: &[i64], mut visit: impl FnMut(i64, Option<i64>)) -> Option<()> {
    let (mut short, mut long) = ([false; 64], Vec::new());
    let seen = short.get_mut(..permutation.len()).unwrap_or_else(|| {
        long.resize(permutation.len(), false);
        &mut long
    });
    for start in 0..permutation.len() {
        let (mut at, mut length, mut is_closed) = (start, 0, seen[start]);
        while !is_closed {
            (!std::mem::replace(seen.get_mut(at)?, true)).then_some(())?;
            let next = permutation[at].checked_sub(1)?.index();
            (length, is_closed) = (length + 1, next == start);
            visit(at as i64 + 1, is_closed.then_some(length));
            at = next;
        }
    }
    Some(())
}

/// The members of the cycles in turn, and then the lengths of the cycles.
pub fn append_cycles(permutation: &[i64], cycles: &mut Vec<i64>) -> Option<()> {
    let mut place = cycles.len();
    cycles.resize(place + permutation.len(), 0);
    visit_cycles(permutation, |member, length| {
        (cycles[place], place) = (member, place + 1);
        cycles.extend(length);
    })
}

/// The lengths of the cycles, weakly decreasing.
pub fn append_cycle_type(permutation: &[i64], lengths: &mut Vec<i64>) -> Option<()> {
    let start = lengths.len();
    visit_cycles(permutation, |_, length| lengths.extend(length))?;
    lengths[start..].sort_unstable_by(|a, b| b.cmp(a));
    Some(())
}
