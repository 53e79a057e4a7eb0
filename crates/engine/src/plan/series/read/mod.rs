//! Reads an expression in a variable into the graph of series, and supplies the graph with the members
//! of endless sums as it comes to want them.
//!
//! The interpreter computes every number on the way, proves where an endless sum may be cut, chooses
//! the solution of an equation, and expands any function that the graph lacks.

mod calls;
mod dilated;
mod endless;
mod expression;
mod folds;
mod scope;

use std::sync::Arc;

use arith::failure::Result;
use arith::num::{Budget, Ratio};
use arith::real::Number;
use arith::series::graph::{Basis, Coefficient, Endless, Graph, Part};
use arith::series::{Room, Series};
use rustc_hash::FxHashMap;

use self::endless::Open;
use self::scope::{Binding, Key, Scope};
use crate::eval::{Interpreter, Value};
use crate::library::{Builtin, Elementary};
use crate::statement::{Body, Expr, FunctionId, Node, Scaling, Slots, Statement, Variable};

/// The graph, with what has been read into it.
pub struct Expander {
    graph: Graph,
    open: FxHashMap<Endless, Open>,
    /// No coefficient from this power on is likely to be wanted.
    reach: i64,
    solutions: FxHashMap<FunctionId, Part>,
    /// The expressions that are the same for each member of a loop.
    shared: FxHashMap<Key, Part>,
    /// The products of the first 0, 1, 2, ... factors, by whether they divide and where they start.
    partial_products: FxHashMap<(Key, bool, i64), Vec<Part>>,
    /// The summands that are f(x^g), by their exponents over g: one such series, and its g.
    dilated: FxHashMap<(Key, Vec<i64>), (Part, i64)>,
    /// By the address of the original, which the graph may outlive.
    copies: FxHashMap<usize, Arc<Expr>>,
    /// How many series have been given to variables.
    arguments: i64,
    /// The second variable, once it has been met, and how many terms its series keep.
    second: Option<Binding>,
    row_length: usize,
}

/// Reads within one call of a function.
struct Reader<'a, 's> {
    expander: &'a mut Expander,
    interpreter: &'a mut Interpreter<'s>,
    scope: Scope,
}

impl Expander {
    pub fn new(basis: Basis, budget: Budget) -> Self {
        Self {
            graph: Graph::new(basis, budget),
            open: FxHashMap::default(),
            reach: i64::MAX,
            solutions: FxHashMap::default(),
            shared: FxHashMap::default(),
            partial_products: FxHashMap::default(),
            dilated: FxHashMap::default(),
            copies: FxHashMap::default(),
            arguments: 0,
            second: None,
            row_length: 1,
        }
    }

    pub fn with_rows_of(self, row_length: usize) -> Self {
        Self { row_length, ..self }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> u64 {
        self.graph.bytes() + (self.shared.len() * 4 * size_of::<Part>()) as u64
    }

    pub fn expect_below(&mut self, power: i64) {
        self.reach = power;
    }

    /// The graph's variable is this root of the series' own. The variables before that have the values
    /// that they have in the interpreter, where any series among them is the second variable.
    pub fn read(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        variable: &Variable,
        root: i64,
        series: &Expr,
    ) -> Result<Part> {
        let outer = (0..variable.slot).map(|slot| match interpreter.get(slot) {
            _ if !series.uses.meets(Slots::of(slot)) => Ok(Binding::Value(Value::small(0))),
            Value::Series(_) => self.second_variable(interpreter.budget()),
            value => Ok(Binding::Value(value.clone())),
        });
        let mut bindings = outer.collect::<Result<Vec<_>>>()?;
        bindings.push(self.argument(Part::monomial(Number::ONE, Ratio::whole(root))?));
        self.within(interpreter, bindings, |reader| {
            for (id, function) in reader.interpreter.statement.functions.iter().enumerate().rev() {
                if let Body::Equation(_) = function.body {
                    reader.solution(id)?;
                }
            }
            let whole = reader.expression(series)?;
            let whole = reader.build(|graph| graph.stored(&whole))?;
            let key = reader.scope.key(series, variable.slot + 1);
            reader.expander.shared.extend(key.map(|key| (key, whole.clone())));
            Ok(whole)
        })
    }

    fn second_variable(&mut self, budget: &Budget) -> Result<Binding> {
        if let Some(known) = &self.second {
            return Ok(known.clone());
        }
        let room = Room { length: self.row_length, budget: budget.clone() };
        let y = self.graph.constant(Series::monomial(Number::ONE, 1, room).into())?;
        let binding = self.argument(y);
        Ok(self.second.insert(binding).clone())
    }

    fn argument(&mut self, part: Part) -> Binding {
        if part.is_variable() {
            return Binding::VARIABLE;
        }
        self.arguments += 1;
        Binding::Series(part, self.arguments)
    }

    /// No power below this one has a coefficient other than 0.
    pub fn lowest_power(&mut self, series: &Part) -> Ratio {
        self.graph.lowest_power(series)
    }

    /// That of x^power, times `factorial`!.
    pub fn coefficient(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        series: &Part,
        power: &Ratio,
        factorial: i64,
    ) -> Result<Coefficient> {
        self.build(interpreter, |graph| graph.coefficient(series, power, factorial))
    }

    /// Does something with the graph, and again each time that it has been given what it wanted.
    fn build<T>(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        mut task: impl FnMut(&mut Graph) -> Result<T>,
    ) -> Result<T> {
        loop {
            match (task(&mut self.graph), self.graph.take_wanted()) {
                (Err(_), Some((endless, order))) => self.extend(interpreter, endless, order)?,
                (done, _) => return done,
            }
        }
    }

    fn within<T>(
        &mut self,
        interpreter: &mut Interpreter<'_>,
        bindings: Vec<Binding>,
        task: impl FnOnce(&mut Reader<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        interpreter.apart(|interpreter| {
            let mut reader = Reader { expander: self, interpreter, scope: Scope::default() };
            bindings.into_iter().enumerate().try_for_each(|(slot, it)| reader.bind(slot, it))?;
            crate::notation::with_stack(|| task(&mut reader))
        })
    }
}

impl Reader<'_, '_> {
    fn build<T>(&mut self, task: impl FnMut(&mut Graph) -> Result<T>) -> Result<T> {
        self.expander.build(self.interpreter, task)
    }
}

/// The basis in which its parts most likely have integers. The exponential of a sum, as in an Euler
/// transform, is as a rule an ordinary series.
pub fn basis_for(statement: &Statement, series: &Expr, scaling: Scaling) -> Basis {
    use Elementary::{Cos, Cosh, Exp, Sec, Sech, Sin, Sinh, Tan, Tanh};
    let sides = statement.functions.iter().filter_map(|function| match &function.body {
        Body::Equation(equation) => Some(&equation.sides),
        Body::Rules(_) => None,
    });
    let is_exponential = |expr: &Expr| {
        let Node::Builtin(function, arguments) = &expr.node else { return false };
        let is_ordinary = |part: &Expr| {
            matches!(
                part.node,
                Node::Fold(..) | Node::Builtin(Builtin::Elementary(Elementary::Log), _)
            )
        };
        matches!(
            function,
            Builtin::Elementary(Exp | Sin | Cos | Tan | Sec | Sinh | Cosh | Tanh | Sech)
        ) && !arguments.iter().flat_map(Expr::nodes).any(is_ordinary)
    };
    let mut all = sides.flatten().chain([series]).flat_map(Expr::nodes);
    if scaling == Scaling::Exponential || all.any(is_exponential) {
        Basis::Exponential
    } else {
        Basis::Ordinary
    }
}
