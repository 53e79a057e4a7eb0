//! The values that a function has had.

use arith::num::{Int, Ratio, ToIndex};
use arith::real::Number;
use rustc_hash::FxHashMap;

use super::Value;

/// An index this far past the others is kept in the map instead.
const WIDEST_GAP: usize = 1024;

/// The values that are kept of a recurrence of fixed order.
const WINDOW: i64 = 512;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    One(i64),
    Two(i64, i64),
    Other(Box<[Ratio]>),
}

#[derive(Default)]
pub struct Memo {
    /// For one argument that counts up, which is the usual case.
    listed: Vec<Option<Value>>,
    /// The argument of the first of those.
    first: i64,
    others: FxHashMap<Key, Value>,
    bytes: u64,
}

impl Key {
    /// `None` unless they are all fractions.
    #[inline]
    pub fn of(arguments: &[Value]) -> Option<Self> {
        let small = |value: &Value| {
            if let Value::Number(Number::Int(Int::Small(small))) = value {
                Some(*small)
            } else {
                None
            }
        };
        match arguments {
            [n] if let Some(n) = small(n) => Some(Self::One(n)),
            [n, k] if let Some((n, k)) = small(n).zip(small(k)) => Some(Self::Two(n, k)),
            _ => arguments
                .iter()
                .map(|value| value.clone().into_number().ok()?.rational())
                .collect::<Option<_>>()
                .map(Self::Other),
        }
    }

    pub fn arguments(&self) -> Vec<Value> {
        match self {
            Self::One(n) => vec![Value::small(*n)],
            Self::Two(n, k) => vec![Value::small(*n), Value::small(*k)],
            Self::Other(all) => {
                all.iter().map(|ratio| Number::from(ratio.clone()).into()).collect()
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::One(_) | Self::Two(..) => 0,
            Self::Other(all) => all.iter().map(|ratio| 128 + ratio.bits().index() / 4).sum(),
        }
    }
}

impl Memo {
    #[inline]
    pub fn get(&self, key: &Key) -> Option<&Value> {
        if let Key::One(n) = *key
            && let Some(Some(value)) = self.listed.get(n.wrapping_sub(self.first).index())
        {
            return Some(value);
        }
        self.others.get(key)
    }

    /// Returns the memory that it took. A list or a map may have twice the room that it uses.
    #[inline]
    pub fn insert(&mut self, key: Key, value: Value) -> u64 {
        let mut bytes = value.bytes() - size_of::<Value>();
        match key {
            Key::One(n)
                if let place = n.wrapping_sub(self.first).index()
                    && place < self.listed.len() + WIDEST_GAP =>
            {
                let added = (place + 1).saturating_sub(self.listed.len());
                self.listed.resize(self.listed.len() + added, None);
                self.listed[place] = Some(value);
                bytes += 2 * added * size_of::<Value>();
            }
            _ => {
                let entry = 3 * size_of::<(Key, Value)>() + key.heap_bytes();
                bytes += if self.others.insert(key, value).is_none() { entry } else { 0 };
            }
        }
        self.bytes += bytes as u64;
        bytes as u64
    }

    /// Now and then drops the values well before this argument. Returns the memory that they took.
    pub fn forget_old(&mut self, latest: i64) -> u64 {
        if self.listed.len() + self.others.len() < (2 * WINDOW).index() || latest % WINDOW != 0 {
            return 0;
        }
        let (old, first) = (std::mem::take(self), latest.saturating_sub(WINDOW));
        self.first = first;
        for n in first..=latest {
            if let Some(value) = old.get(&Key::One(n)) {
                self.insert(Key::One(n), value.clone());
            }
        }
        old.bytes.saturating_sub(self.bytes)
    }

    /// Drops the values that depend on the precision, and returns the memory that they took.
    pub fn forget_inexact(&mut self) -> u64 {
        let is_inexact = |value: &mut Value| value.depends_on_precision();
        let listed = self.listed.iter_mut().filter_map(|slot| slot.take_if(is_inexact));
        let others = self.others.extract_if(|_, value| is_inexact(value)).map(|(_, value)| value);
        let bytes =
            listed.chain(others).map(|value| (value.bytes() - size_of::<Value>()) as u64).sum();
        self.bytes -= bytes;
        bytes
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }
}
