//! The meanings of the classes and of the functions of their members. Their records are in `lists.rs`.

use std::cmp::Reverse;

use arith::failure::{Failure, Result};
use arith::math::arithmetic;
use arith::math::classes::{Class, Lattice, statistics};
use arith::num::{Int, ToIndex};

use crate::eval::{Alphabet, Call, Items, Layout, Objects, Value};

/// Twice a size still fits in a machine word.
const LARGEST_SIZE: i64 = 1_000_000_000_000_000_000;

/// `None` if it is negative: the class then has no members.
fn size(call: &mut Call, position: usize) -> Result<Option<i64>> {
    match call.integer(position)?.clamped() {
        size @ ..=LARGEST_SIZE => Ok((size >= 0).then_some(size)),
        _ => Err(Failure::limit("the size of a class is at most 10^18")),
    }
}

/// The class of the size that the first argument gives.
pub(super) fn sized(call: &mut Call, class: fn(i64) -> Class) -> Result<Objects> {
    Ok(size(call, 0)?.map_or(Class::Empty, class).into())
}

/// The last argument, with its number of letters. A number there stands for so many letters from
/// `first` on. A list is taken as `arranged` has it.
fn alphabet(
    call: &mut Call,
    first: i64,
    arranged: impl FnOnce(Items, &Call) -> Result<Vec<Value>>,
) -> Result<(Alphabet, Option<i64>)> {
    let last = call.positions().len() - 1;
    if !call.is_list(last) {
        return Ok((Alphabet::Shifted(first), size(call, last)?));
    }
    let letters = arranged(call.list(last)?, call)?;
    let count = letters.len() as i64;
    Ok((Alphabet::Listed(letters), Some(count)))
}

fn as_given(letters: Items, _: &Call) -> Result<Vec<Value>> {
    Ok(letters.to_vec())
}

fn flat(class: Option<Class>, alphabet: Alphabet) -> Objects {
    Objects { class: class.unwrap_or(Class::Empty), alphabet, layout: Layout::Flat }
}

pub(super) fn factorizations(call: &mut Call) -> Result<Objects> {
    let Some(n) = size(call, 0)? else { return Ok(Class::Empty.into()) };
    let divisors = arithmetic::divisors(&call.factors_of(Int::Small(n))?, call.budget())?;
    Ok(Class::Factorizations(divisors.iter().map(Int::clamped).collect()).into())
}

pub(super) fn permutations(call: &mut Call) -> Result<Objects> {
    let mut counts = Vec::new();
    let (alphabet, count) = alphabet(call, 1, |letters, call| {
        let sorted = Items::new(letters.sorted()?, call.budget())?;
        let runs = sorted.runs()?;
        counts.extend(runs.iter().map(|run| run.len() as i64));
        Ok(runs.iter().map(|run| run[0].clone()).collect())
    })?;
    call.budget().hold("a permutation", count.unwrap_or(0).unsigned_abs(), 4 * size_of::<i64>())?;
    counts.resize(count.unwrap_or(0).index(), 1);
    Ok(flat(count.map(|_| Class::Arrangements(counts)), alphabet))
}

pub(super) fn subsets(call: &mut Call) -> Result<Objects> {
    let (alphabet, count) = alphabet(call, 1, as_given)?;
    Ok(flat(count.map(Class::Subsets), alphabet))
}

pub(super) fn words(call: &mut Call) -> Result<Objects> {
    let (length, (alphabet, count)) = (size(call, 0)?, alphabet(call, 0, as_given)?);
    Ok(flat(length.zip(count).map(|(length, letters)| Class::Words { length, letters }), alphabet))
}

pub(super) fn necklaces(call: &mut Call, turn_over: bool) -> Result<Objects> {
    let increasing =
        |letters: Items, call: &Call| Items::new(letters.distinct()?, call.budget())?.sorted();
    let (length, (alphabet, count)) = (size(call, 0)?, alphabet(call, 0, increasing)?);
    let class = |(length, letters)| Class::Necklaces { length, letters, turn_over };
    Ok(flat(length.zip(count).map(class), alphabet))
}

pub(super) fn set_partitions(call: &mut Call) -> Result<Objects> {
    Ok(Objects { layout: Layout::Blocks, ..sized(call, Class::SetPartitions)? })
}

pub(super) fn matrices(call: &mut Call) -> Result<Objects> {
    let (sides, (alphabet, count)) =
        (size(call, 0)?.zip(size(call, 1)?), alphabet(call, 0, as_given)?);
    let Some(((rows, columns), letters)) = sides.zip(count) else { return Ok(Class::Empty.into()) };
    let length = rows.saturating_mul(columns);
    call.budget().hold("a matrix", length.max(rows).unsigned_abs(), 4 * size_of::<Value>())?;
    let layout = Layout::Rows { rows: rows.index(), columns: columns.index() };
    Ok(Objects { class: Class::Words { length, letters }, alphabet, layout })
}

pub(super) fn paths(call: &mut Call) -> Result<Objects> {
    let point = |list: &Items| {
        let coordinate = |it: &Int| i32::try_from(it.clamped());
        let point = list.integers()?.iter().map(coordinate).collect::<Result<Vec<_>, _>>();
        point.map_err(|_| Failure::limit("the coordinates of a path are less than 2^31"))
    };
    let (end, steps) = (point(&call.list(0)?)?, call.list(1)?);
    let step = |step: &Value| match step {
        Value::List(step) if step.len() == end.len() => point(step),
        _ => Err(Failure::unable("each step needs as many coordinates as the end has")),
    };
    let lattice = Lattice::new(&end, &steps.iter().map(step).collect::<Result<Vec<_>>>()?);
    let lattice = lattice.ok_or_else(|| {
        Failure::unable("all steps have to advance the first coordinate, or all the sum of them")
    })?;
    Ok(flat(Some(Class::Paths(lattice)), Alphabet::Listed(steps.to_vec())))
}

fn small_members(call: &mut Call) -> Result<Vec<i64>> {
    Ok(call.list(0)?.integers()?.iter().map(Int::clamped).collect())
}

fn no_permutation() -> Failure {
    Failure::undefined("only a permutation of 1..n has cycles")
}

pub(super) fn conjugate(call: &mut Call) -> Result<Vec<Int>> {
    let (parts, mut conjugate) = (small_members(call)?, Vec::new());
    let length = parts.iter().max().map_or(0, |&most| most.max(0).unsigned_abs());
    call.budget().hold("the conjugate", length, 3 * size_of::<Value>())?;
    statistics::append_conjugate(&parts, &mut conjugate).ok_or_else(|| {
        Failure::undefined("only a partition, whose parts weakly decrease, has a conjugate")
    })?;
    Ok(conjugate.into_iter().map(Int::Small).collect())
}

pub(super) fn cycles(call: &mut Call) -> Result<Vec<Value>> {
    let (mut cycles, mut cycle) = (Vec::new(), Vec::new());
    let keep = |member, length: Option<i64>| {
        cycle.push(Value::small(member));
        cycles.extend(length.map(|_| std::mem::take(&mut cycle)));
    };
    statistics::visit_cycles(&small_members(call)?, keep).ok_or_else(no_permutation)?;
    cycles.into_iter().map(|cycle| Items::new(cycle, call.budget()).map(Value::List)).collect()
}

pub(super) fn cycle_type(call: &mut Call) -> Result<Vec<Int>> {
    let mut lengths = Vec::new();
    statistics::append_cycle_type(&small_members(call)?, &mut lengths)
        .ok_or_else(no_permutation)?;
    Ok(lengths.into_iter().map(Int::Small).collect())
}

pub(super) fn block_sizes(call: &mut Call) -> Result<Vec<Int>> {
    let size = |block: &Value| if let Value::List(block) = block { block.len() } else { 1 };
    let mut sizes = Vec::from_iter(call.list(0)?.iter().map(size));
    sizes.sort_unstable_by_key(|&size| Reverse(size));
    Ok(sizes.into_iter().map(Int::from).collect())
}
