//! The forms that a record can take on machine integers. Each gives `None` wherever the exact
//! value does not fit or there is none, and the interpreter then decides.

use arith::math::machine::MachineInt;

/// The prime factors of a number in increasing order, each with its exponent.
pub type PrimePowers = [(i64, i64)];

#[derive(Clone, Copy)]
pub enum MachineFunction {
    /// An operation of the evaluator itself, which is too short to be worth a call.
    Inline(Operation),
    /// Of the first two arguments; the second is 0 if the function has none.
    Narrow(fn(i64, i64) -> Option<i64>),
    /// As `Narrow`, and also on 128 bits.
    Wide(BothWidths<2>),
    /// As `Narrow`, and further arguments are folded in from the left.
    Folded(fn(i64, i64) -> Option<i64>),
    OfFactors(fn(&PrimePowers) -> i64),
    /// Of a list of numbers, and a second argument as for `Narrow`.
    OfList(fn(&[i64], i64) -> Option<i64>),
    /// The product over the prime powers of the last argument. Consecutive arguments are sieved.
    Multiplicative(AtPrimePowers),
    /// As `Multiplicative`, but the sum.
    Additive(AtPrimePowers),
}

#[derive(Clone, Copy)]
pub enum Operation {
    Floor,
    Ceiling,
    Round,
    Abs,
    Min,
    Max,
    NthPrime,
    PrimeCount,
    Contains,
    Avoids,
}

/// What is looked for in a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sought {
    Member,
    /// A member that is a list of this depth.
    Row(usize),
    /// A block of neighbours.
    Block,
    /// A subsequence in the same relative order.
    Pattern,
}

/// The members of a list of lists of numbers.
pub type Rows<'a, 'b> = &'a mut dyn Iterator<Item = &'b [i64]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtPrimePowers {
    /// Of p, e and the subscript, which is not negative, and is 1 if there is none.
    pub value: BothWidths<3>,
    /// The a and b, if the value is a*p + b at every prime p. The sieve then saves a call a number.
    pub at_primes: Option<[i64; 2]>,
}

/// Appends the members of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(unpredictable_function_pointer_comparisons, reason = "see `BothWidths`")]
pub enum MachineList {
    OfArguments(fn(i64, i64, &mut Vec<i64>) -> Option<()>),
    OfFactors(fn(&PrimePowers, &mut Vec<i64>)),
    /// Of a list of numbers, and the second argument or 0.
    OfList(fn(&[i64], i64, &mut Vec<i64>) -> Option<()>),
    /// The members of all the arguments.
    Joined,
    /// The blocks that a list of numbers is cut into. The function appends their lengths.
    Blocks(fn(&[i64], &mut Vec<i64>)),
    /// As `Blocks`, but the function first appends the numbers in a new order.
    Regrouped(fn(&[i64], &mut Vec<i64>) -> Option<()>),
    /// Of a list of lists of numbers. It fails before the members are more than the last argument.
    OfRows(fn(Rows, &mut Vec<i64>, usize) -> Option<()>),
}

/// Whether an integer has a property. Only `OfPair` takes a second argument.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(unpredictable_function_pointer_comparisons, reason = "see `BothWidths`")]
pub enum MachineProperty {
    /// Its last bit is this. The test is too short to be worth a call.
    Parity(u8),
    OfValue(fn(i128) -> Option<bool>),
    OfPair(fn(i128, i64) -> Option<bool>),
    /// No number below 1 has the property.
    OfPositive(fn(&PrimePowers) -> bool),
    /// The sign does not matter, and 0 does not have the property.
    OfMagnitude(fn(&PrimePowers) -> bool),
}

/// One function, compiled for 64 and for 128 bits by `both_widths!`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(
    unpredictable_function_pointer_comparisons,
    reason = "to take equal functions for different ones only misses a simplification"
)]
pub struct BothWidths<const N: usize> {
    pub narrow: fn([i64; N]) -> Option<i64>,
    pub wide: fn([i128; N]) -> Option<i128>,
}

macro_rules! both_widths {
    ($function:expr) => {
        $crate::library::machine::BothWidths { narrow: $function, wide: $function }
    };
}
pub(super) use both_widths;

/// A type that the evaluator on machine integers runs on.
pub trait Width: MachineInt {
    fn apply<const N: usize>(function: &BothWidths<N>, arguments: [Self; N]) -> Option<Self>;
}

impl Width for i64 {
    #[inline(always)]
    fn apply<const N: usize>(function: &BothWidths<N>, arguments: [Self; N]) -> Option<Self> {
        (function.narrow)(arguments)
    }
}

impl Width for i128 {
    #[inline(always)]
    fn apply<const N: usize>(function: &BothWidths<N>, arguments: [Self; N]) -> Option<Self> {
        (function.wide)(arguments)
    }
}
