//! Integers cross as machine words or as bytes. Python reads and prints long decimals in quadratic
//! time, and refuses those past its limit.

use std::mem::replace;

use arith::error::Result;
use arith::num::{Budget, Int, Term, check_bits};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList};

use crate::errors::exception;

/// What Python takes for a small int, with its place in a list and in ours.
const BYTES_A_TERM: u64 = 48;

const PIECE: usize = 1 << 14;

/// Anything with `__index__`, such as an integer of NumPy or SymPy.
#[derive(Clone)]
pub struct Integer(pub Int);

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(small) = object.extract::<i64>() {
            return Ok(Self(small.into()));
        }
        let py = object.py();
        let value =
            py.import(intern!(py, "operator"))?.call_method1(intern!(py, "index"), (object,))?;
        let bits: u64 = value.call_method0(intern!(py, "bit_length"))?.extract()?;
        check_bits(bits as f64).map_err(|failure| exception(failure.into()))?;
        let layout = (8 * bits.div_ceil(64), intern!(py, "little"));
        let bytes = value.abs()?.call_method1(intern!(py, "to_bytes"), layout)?;
        let (limbs, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
        let limbs = Vec::from_iter(limbs.iter().copied().map(u64::from_le_bytes));
        Ok(Self(Int::from_limbs(value.lt(0)?, &limbs)))
    }
}

fn long_to_python<'py>(py: Python<'py>, value: &Int) -> PyResult<Bound<'py, PyAny>> {
    let bytes = Vec::from_iter(value.magnitude().iter().flat_map(|limb| limb.to_le_bytes()));
    let layout = (PyBytes::new(py, &bytes), intern!(py, "little"));
    let size = py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), layout)?;
    if value.is_negative() { size.neg() } else { Ok(size) }
}

/// For the terms in a report's JSON.
#[pyfunction]
pub fn parse_integer<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    let value = py.detach(|| text.parse().map(|term: Term| Int::from(&term)));
    long_to_python(py, &value.map_err(exception)?)
}

/// Terms on their way to a list. They are turned into binary without the interpreter's lock.
#[derive(Default)]
pub struct Integers {
    /// With 0 for each long one.
    words: Vec<i64>,
    long: Vec<(usize, Int)>,
    /// What Python will take for these, and for those that were split off.
    bytes: u64,
}

impl Integers {
    pub fn of<'a>(terms: impl IntoIterator<Item = &'a Term>, budget: &Budget) -> Result<Self> {
        let mut integers = Self::default();
        integers.extend(terms, budget).map(|()| integers)
    }

    pub fn extend<'a>(
        &mut self,
        terms: impl IntoIterator<Item = &'a Term>,
        budget: &Budget,
    ) -> Result<()> {
        for term in terms {
            let word = term.to_i64();
            if word.is_none() {
                self.long.push((self.words.len(), term.into()));
                self.bytes += 2 * term.bytes() as u64;
            }
            self.words.push(word.unwrap_or(0));
            self.bytes += BYTES_A_TERM;
        }
        Ok(budget.hold("the list of terms", self.bytes, 1)?)
    }

    /// Those so far, if they are enough for Python to start on while more are computed.
    pub fn split_off(&mut self) -> Option<Self> {
        let rest = || Self { words: Vec::with_capacity(2 * PIECE), ..Self::default() };
        (self.words.len() >= PIECE).then(|| replace(self, Self { bytes: self.bytes, ..rest() }))
    }
}

impl<'py> IntoPyObject<'py> for Integers {
    type Target = PyList;
    type Output = Bound<'py, PyList>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let list = PyList::new(py, self.words)?;
        for (place, value) in self.long {
            list.set_item(place, long_to_python(py, &value)?)?;
        }
        Ok(list)
    }
}
