//! Built-in functions, a statement's own, and the series that equations define.

use arith::failure::Result;
use arith::num::Ratio;
use arith::real::Number;
use arith::series::graph::{Graph, Part, declined};

use super::{Binding, Reader};
use crate::library::{Builtin, Elementary, OfSeries};
use crate::statement::{Body, Callee, Equation, Expr, FunctionId, Node, Slots};

/// So many first coefficients of a reversion come from the interpreter.
const REVERSION_ORDER: i64 = 4;

type Function = fn(&mut Graph, &Part) -> Result<Part>;

impl Reader<'_, '_> {
    pub(super) fn builtin(
        &mut self,
        whole: &Expr,
        builtin: Builtin,
        arguments: &[Expr],
    ) -> Result<Part> {
        match (builtin, arguments) {
            (_, [argument]) if let Some(function) = function_of(builtin) => {
                let argument = self.expression(argument)?;
                self.build(|graph| function(graph, &argument))
            }
            (Builtin::Series(OfSeries::Reversion), [argument]) => self.reversion(whole, argument),
            (Builtin::Series(OfSeries::Eta), [nome]) if let Some(step) = self.step(nome)? => {
                let lead = Ratio::new(&step.into(), &24i64.into())?;
                let function = self.expander.graph.euler_function(step)?;
                self.expander.graph.times(&Part::monomial(Number::ONE, lead)?, &function)
            }
            (Builtin::Series(function @ (OfSeries::Theta | OfSeries::Eisenstein)), [_, nome])
                if let Some(stride) = self.expression(nome)?.degree().and_then(Ratio::small) =>
            {
                let part = self.interpreted(whole, stride.max(1))?;
                if function == OfSeries::Theta {
                    self.expander.graph.mark_sparse(&part);
                }
                Ok(part)
            }
            _ => self.interpreted(whole, 1),
        }
    }

    /// The positive g for which it is x^g.
    fn step(&mut self, nome: &Expr) -> Result<Option<i64>> {
        Ok(self.expression(nome)?.power_of_variable().filter(|&step| step > 0))
    }

    fn reversion(&mut self, whole: &Expr, argument: &Expr) -> Result<Part> {
        let first = self.expanded(whole, REVERSION_ORDER)?;
        let first =
            Vec::from_iter((0..REVERSION_ORDER).filter_map(|power| first.get(power).cloned()));
        self.inverse(argument, &first)
    }

    /// The g that starts so, and has f(g) = x. To read f with g for its variable takes no composition.
    fn inverse(&mut self, argument: &Expr, first: &[Number]) -> Result<Part> {
        let unknown = self.expander.graph.unknown(first)?;
        let (mut bindings, inverse) =
            (self.scope.bindings.clone(), self.expander.argument(unknown.clone()));
        for (slot, binding) in bindings.iter_mut().enumerate() {
            match binding {
                Binding::Series(part, _) if part.is_variable() => *binding = inverse.clone(),
                Binding::Series(..) if argument.uses.meets(Slots::of(slot)) => {
                    return Err(declined());
                }
                _ => {}
            }
        }
        let identity =
            self.expander.within(self.interpreter, bindings, |it| it.expression(argument))?;
        self.build(|graph| graph.equate(&unknown, [identity.clone(), Part::X]))?;
        Ok(unknown)
    }

    /// A function that has a single formula is read in place.
    pub(super) fn call(
        &mut self,
        whole: &Expr,
        callee: Callee,
        arguments: &[Expr],
    ) -> Result<Part> {
        let statement = self.interpreter.statement;
        let Callee::Function(id) = callee else { return Err(declined()) };
        let function = &statement.functions[id];
        let is_plain = !function.is_sequence && function.lowest.is_none();
        let Some([formula]) = function.formulas().filter(|_| is_plain) else {
            return self.interpreted(whole, 1);
        };
        let bindings = arguments.iter().map(|argument| match &argument.node {
            _ if !self.scope.has_series(argument) => {
                self.interpreter.value(argument).map(Binding::Value)
            }
            Node::Variable(variable) => {
                self.scope.bindings.get(variable.slot).cloned().ok_or_else(declined)
            }
            _ => self.expression(argument).map(|part| self.expander.argument(part)),
        });
        let bindings = bindings.collect::<Result<_>>()?;
        self.expander.within(self.interpreter, bindings, |it| it.expression(formula))
    }

    /// A(g(x)) = h(x) gives A as h at the reversion of g, which spares all the powers of g.
    fn by_reversion(&mut self, id: FunctionId, equation: &Equation) -> Result<Option<Part>> {
        let is_known = |expr: &Expr| {
            !expr.nodes().any(|it| matches!(it.node, Node::Solution { .. } | Node::Call(..)))
        };
        let [Expr { node: Node::Solution { function, derivatives: 0, argument }, .. }, right] =
            &equation.sides
        else {
            return Ok(None);
        };
        if *function != id || !is_known(argument) || !is_known(right) || !equation.given.is_empty()
        {
            return Ok(None);
        }
        let composed = self.expander.within(self.interpreter, vec![Binding::VARIABLE], |reader| {
            let inner = reader.expression(argument)?;
            let (power, first) = reader.build(|graph| graph.first_term(&inner))?;
            if power != Ratio::ONE || inner.degree().is_some() {
                return Err(declined());
            }
            let inverse = reader.inverse(argument, &[Number::ZERO, first.inverse()?])?;
            let bindings = vec![reader.expander.argument(inverse)];
            reader.expander.within(reader.interpreter, bindings, |it| it.expression(right))
        });
        composed
            .map(Some)
            .or_else(|failure| if failure.is_cancelled() { Err(failure) } else { Ok(None) })
    }

    pub(super) fn solution(&mut self, id: FunctionId) -> Result<Part> {
        if let Some(known) = self.expander.solutions.get(&id) {
            return Ok(known.clone());
        }
        let Body::Equation(equation) = &self.interpreter.statement.functions[id].body else {
            return Err(declined());
        };
        let beginning = self.interpreter.beginning(id)?;
        if let Some(composed) = self.by_reversion(id, equation)? {
            return Ok(self.expander.solutions.entry(id).or_insert(composed).clone());
        }
        let unknown = self.expander.graph.unknown(&beginning)?;
        self.expander.solutions.insert(id, unknown.clone());
        let sides = self.expander.within(self.interpreter, vec![Binding::VARIABLE], |reader| {
            Ok([reader.expression(&equation.sides[0])?, reader.expression(&equation.sides[1])?])
        });
        let equated =
            sides.and_then(|sides| self.build(|graph| graph.equate(&unknown, sides.clone())));
        equated.map(|()| unknown).inspect_err(|_| drop(self.expander.solutions.remove(&id)))
    }
}

/// How the graph computes a built-in function of one series, if it does.
fn function_of(builtin: Builtin) -> Option<Function> {
    use Elementary::*;
    let function = match builtin {
        Builtin::Series(OfSeries::LambertW) => return Some(Graph::lambert_w),
        Builtin::Elementary(function) => function,
        _ => return None,
    };
    Some(match function {
        Sqrt => |graph, f| graph.power(f, &Ratio::HALF),
        Exp => Graph::exp,
        Log => Graph::log,
        Sin => |graph, f| graph.sin_cos(f).map(|[sin, _]| sin),
        Cos => |graph, f| graph.sin_cos(f).map(|[_, cos]| cos),
        Tan => |graph, f| graph.sin_cos(f).and_then(|[sin, cos]| graph.over(&sin, &cos)),
        Cot => |graph, f| graph.sin_cos(f).and_then(|[sin, cos]| graph.over(&cos, &sin)),
        Sec => |graph, f| graph.sin_cos(f).and_then(|[_, cos]| graph.over(&Part::ONE, &cos)),
        Csc => |graph, f| graph.sin_cos(f).and_then(|[sin, _]| graph.over(&Part::ONE, &sin)),
        Sinh => |graph, f| sinh_cosh(graph, f).map(|[sinh, _]| sinh),
        Cosh => |graph, f| sinh_cosh(graph, f).map(|[_, cosh]| cosh),
        Tanh => |graph, f| sinh_cosh(graph, f).and_then(|[sinh, cosh]| graph.over(&sinh, &cosh)),
        Coth => |graph, f| sinh_cosh(graph, f).and_then(|[sinh, cosh]| graph.over(&cosh, &sinh)),
        Sech => |graph, f| sinh_cosh(graph, f).and_then(|[_, cosh]| graph.over(&Part::ONE, &cosh)),
        Csch => |graph, f| sinh_cosh(graph, f).and_then(|[sinh, _]| graph.over(&Part::ONE, &sinh)),
        Arcsin => |graph, f| graph.inverse_function(f, -1, &Ratio::HALF),
        Arcsinh => |graph, f| graph.inverse_function(f, 1, &Ratio::HALF),
        Arctan => |graph, f| graph.inverse_function(f, 1, &Ratio::ONE),
        Arctanh => |graph, f| graph.inverse_function(f, -1, &Ratio::ONE),
        _ => return None,
    })
}

fn sinh_cosh(graph: &mut Graph, f: &Part) -> Result<[Part; 2]> {
    let half = Part::monomial(Number::from(Ratio::HALF), Ratio::ZERO)?;
    let [up, down] = [f.clone(), f.clone().negated()?].map(|f| {
        let exponential = graph.exp(&f)?;
        graph.times(&exponential, &half)
    });
    let (up, down) = (up?, down?);
    Ok([graph.sum(vec![up.clone(), down.clone().negated()?])?, graph.sum(vec![up, down])?])
}
