//! The nodes of the graph, and the order in which they get their coefficients.

mod ahead;
mod binomials;
mod calendar;
mod composition;
mod mapping;
mod product;
mod recurrence;
mod sum;
mod terms;
mod unknown;

pub(super) use self::binomials::Binomials;
pub(super) use self::composition::Composition;
pub(super) use self::mapping::Mapping;
pub(super) use self::product::Product;
pub(super) use self::recurrence::Recurrence;
pub(super) use self::sum::Sum;
use self::terms::Affine;
pub(super) use self::terms::{Combination, Terms};
pub(super) use self::unknown::Unknown;
use super::part::Body;
use super::{Basis, Coefficient, Endless, Graph, Part, Result, declined, etas, factorial_ratio};
use crate::failure::Failure;
use crate::num::Budget;
use crate::real::Number;

pub(super) type NodeId = usize;

/// How many coefficients a product looks at, to find where its factor starts.
const GLANCE: usize = 4;

pub(super) enum Operation {
    /// It is about to be defined in terms of itself.
    Reserved,
    Sum(Box<Sum>),
    Recurrence(Recurrence),
    Product(Box<Product>),
    Mapping(NodeId, Mapping),
    Composition(Box<Composition>),
    Unknown(Unknown),
    Theta(usize),
}

/// What has to come before a node's next coefficient.
enum Wait {
    /// So many coefficients of another node.
    Terms(NodeId, usize),
    /// Its own summands below this order.
    Summands(i64),
    /// More powers of its inner series.
    Powers,
    Failed(Failure),
}

type Step<T> = std::result::Result<T, Wait>;

/// What a node may use to find its coefficient of y^index, where y is its own variable.
struct Work<'a> {
    index: usize,
    own: &'a Terms,
    all: &'a [Terms],
    depth: usize,
    basis: Basis,
    /// It is 0 between one coefficient and the next.
    sum: &'a mut Combination,
    binomials: &'a mut Binomials,
    budget: &'a Budget,
}

impl<'a> Work<'a> {
    /// The terms of a node, once it has this one. One equation cannot be solved from a coefficient
    /// that waits for the solution of another.
    #[inline]
    fn through(&self, node: NodeId, index: usize) -> Step<&'a Terms> {
        match &self.all[node] {
            terms if index >= terms.values.len() => Err(Wait::Terms(node, index + 1)),
            terms if terms.depth != self.depth && terms.slope_at(index).is_some() => {
                Err(declined().into())
            }
            terms => Ok(terms),
        }
    }
}

impl Graph {
    pub(super) fn add(&mut self, operation: Operation, valuation: usize) -> Result<NodeId> {
        self.charge(4 * size_of::<Terms>() + size_of::<Product>())?;
        self.operations.push(operation);
        self.terms.push(Terms { valuation, ..Terms::default() });
        Ok(self.terms.len() - 1)
    }

    pub(super) fn starting_with(
        &mut self,
        operation: Operation,
        first: Vec<Coefficient>,
    ) -> Result<NodeId> {
        first.iter().try_for_each(Coefficient::require_exact)?;
        let id = self.add(operation, first.iter().take_while(|it| it.is(0)).count())?;
        self.charge(first.iter().map(|it| size_of::<Number>() + it.heap_bytes()).sum())?;
        self.terms[id].values = first;
        Ok(id)
    }

    /// Says that only about sqrt(n) of its first n coefficients are not 0.
    pub fn mark_sparse(&mut self, part: &Part) {
        if let Body::Node(node) = part.body {
            self.terms[node.id].is_sparse = true;
        }
    }

    #[inline]
    pub(super) fn charge(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes as u64;
        self.budget.hold("the series", self.bytes, 1)?;
        self.budget.check()
    }

    #[inline]
    pub(super) fn settled(&mut self, id: NodeId, index: usize) -> Result<&Coefficient> {
        while index >= self.terms[id].values.len() {
            match self.compute(id, index.saturating_add(1)) {
                Ok(()) => {}
                Err((id, Wait::Powers)) => self.add_powers(id)?,
                Err((id, Wait::Summands(order))) => {
                    self.wanted = Some((Endless(id), order));
                    return Err(declined());
                }
                Err((_, Wait::Terms(..))) => return Err(declined()),
                Err((_, Wait::Failed(failure))) => return Err(failure),
            }
        }
        Ok(&self.terms[id].values[index])
    }

    /// The index of its first coefficient that is not 0, which is sought among so many.
    pub(super) fn valuation(&mut self, id: NodeId, count: usize) -> Result<usize> {
        for _ in 0..count {
            if !self.settled(id, self.terms[id].valuation)?.is(0) {
                return Ok(self.terms[id].valuation);
            }
            self.terms[id].valuation += 1;
        }
        Err(declined())
    }

    /// No coefficient before this index is other than 0. It asks nothing of the caller.
    pub(super) fn known_valuation(&mut self, id: NodeId) -> usize {
        /// A later start is not worth its zeros.
        const LATEST: usize = 1 << 12;
        for _ in 0..GLANCE {
            let index = self.terms[id].valuation;
            let is_known = index < LATEST && self.compute(id, index + 1).is_ok();
            if !is_known || !self.terms[id].values[index].is(0) {
                break;
            }
            self.terms[id].valuation += 1;
        }
        self.terms[id].valuation
    }

    /// Gives a node so many coefficients. A chain of nodes may be long, so it keeps its own stack.
    /// Whatever happens, it leaves every coefficient settled.
    fn compute(&mut self, id: NodeId, count: usize) -> std::result::Result<(), (NodeId, Wait)> {
        if self.terms[id].values.len() >= count {
            return Ok(());
        }
        // A node may wait once outside each equation that is being solved. More is a vicious circle.
        let deepest = 4 * self.terms.len();
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.push((id, count));
        while let Some(&(id, count)) = waiting.last() {
            if self.terms[id].values.len() >= count && !self.is_solving(id) {
                waiting.pop();
                continue;
            }
            match self.advance(id) {
                Ok(()) => {}
                Err(Wait::Terms(other, count))
                    if waiting.len() < deepest && !self.is_solving(other) =>
                {
                    waiting.push((other, count));
                }
                Err(wait) => {
                    self.unsettled.drain(..).for_each(|id| self.terms[id].retract());
                    (self.sum, self.depth) = (Combination::default(), 0);
                    return Err((id, wait));
                }
            }
        }
        self.waiting = waiting;
        Ok(())
    }

    fn advance(&mut self, id: NodeId) -> Step<()> {
        let own = &self.terms[id];
        let (index, is_settled) = (own.values.len(), own.slope.is(0));
        let Self { basis, sum, binomials, budget, .. } = self;
        let mut work = Work {
            index,
            own,
            all: &self.terms,
            depth: self.depth,
            basis: *basis,
            sum,
            binomials,
            budget,
        };
        let term = match &mut self.operations[id] {
            Operation::Unknown(_) => return self.solve(id),
            _ if !is_settled => return Err(declined().into()),
            _ if index < own.valuation => Affine::default(),
            Operation::Reserved => return Err(declined().into()),
            Operation::Theta(place) => match etas::coefficient(*place, index as i64) {
                0 => Affine::default(),
                term => Affine { value: Number::small(term).into(), ..Affine::default() }
                    .times(&factorial_ratio(work.basis.weight(index as i64), 0)?)?,
            },
            Operation::Sum(sum) => sum.next(&mut work)?,
            Operation::Recurrence(recurrence) => recurrence.next(&mut work)?,
            Operation::Product(product) => product.next(&mut work)?,
            Operation::Mapping(source, mapping) => mapping.next(*source, &work)?,
            Operation::Composition(composition) => composition.next(&mut work)?,
        };
        Ok(self.push(id, term)?)
    }

    fn push(&mut self, id: NodeId, Affine { value, slope }: Affine) -> Result<()> {
        value.require_exact()?;
        let (values, mut bytes) = (&mut self.terms[id].values, value.heap_bytes());
        match &self.operations[id] {
            // It also keeps its factors' numerators, and sums that are not yet due.
            Operation::Product(_) => bytes = 5 * (bytes + size_of::<Number>()),
            Operation::Recurrence(recurrence)
                if let Some(old) =
                    recurrence.memory.and_then(|it| values.len().checked_sub(it)) =>
            {
                let forgotten = std::mem::replace(&mut values[old], Coefficient::ZERO);
                bytes = bytes.saturating_sub(forgotten.heap_bytes());
            }
            _ => {}
        }
        self.charge(2 * size_of::<Number>() + bytes)?;
        self.unsettled.extend((!slope.is(0)).then_some(id));
        self.terms[id].values.push(value);
        (self.terms[id].slope, self.terms[id].depth) = (slope, self.depth);
        Ok(())
    }
}

impl From<Failure> for Wait {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}
