//! Reads formulas and functions on one residue class.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use arith::algebra::{Declined, Effort, OrUnfit, Polynomial, Quotient, Result};
use arith::num::{Int, Ratio};
use arith::real::Number;
use terms::sequence::{Sequence, Settings};
use terms::text::quoted;

use super::families::{Family, is_hypergeometric};
use super::parts::Parts;
use super::{Case, Difference};
use crate::eval::Memory;
use crate::family::{Formula, as_formula};
use crate::plan::derived::{CountedRecurrence, normal_form};
use crate::statement::{Builtin, Callee, Counting, Expr, FunctionId, Kind, Node, Operand};
use crate::statement::{OfIntegers, Pattern, Statement};

const DEEPEST_NESTING: usize = 100;

/// Of a power that is multiplied out, or a binomial coefficient that is taken for a polynomial.
pub const HIGHEST_DEGREE: i64 = 64;

/// No slope or offset of an index is larger, so that arithmetic on them cannot overflow.
const LARGEST_INDEX: u64 = 100_000;

/// A statement in its normal form.
pub struct Scope {
    pub formula: Formula,
    pub statement: Arc<Statement>,
    memory: RefCell<Memory>,
    /// It tells this statement from the others.
    pub key: String,
}

/// Where an expression is read: its one variable has this slot, and stands for slope*m + offset.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub scope: &'a Rc<Scope>,
    pub slot: usize,
    pub index: [i64; 2],
}

pub struct Reader<'a> {
    pub effort: &'a Effort,
    pub settings: &'a Settings,
    pub own: Rc<Scope>,
    scopes: Vec<Rc<Scope>>,
    pub families: BTreeMap<String, Rc<Family>>,
    /// For each sum over a class that has been met.
    pub counts: BTreeMap<String, Option<CountedRecurrence>>,
    pub parts: Parts,
    /// All that has been read is right from this m on.
    pub from: i64,
    /// After a refusal: the factor by which a larger modulus might help.
    pub finer: Option<i64>,
    /// After a refusal: the innermost thing that could not be read.
    pub obstacle: Option<String>,
    depth: usize,
}

impl Scope {
    fn new(formula: &Formula, settings: &Settings) -> Rc<Self> {
        let statement = Arc::new(normal_form(formula.statement(), &settings.budget));
        let memory = Memory::new(&statement, settings.clone()).into();
        Rc::new(Self { formula: formula.clone(), statement, memory, key: Self::key(formula) })
    }

    fn key(formula: &Formula) -> String {
        format!("{} {}", formula.shape().offset, formula.reading())
    }

    /// `Unfit` if it has a variable.
    pub fn constant(&self, expr: &Expr) -> Result<Number> {
        expr.uses.is_empty().or_unfit()?;
        self.memory.borrow_mut().run(&self.statement, |it| it.number(expr)).or_unfit()
    }
}

impl<'a> Reader<'a> {
    pub fn new(sequence: &Formula, settings: &'a Settings, effort: &'a Effort) -> Self {
        let own = Scope::new(sequence, settings);
        let (scopes, (families, counts, parts, finer, obstacle)) =
            (vec![own.clone()], Default::default());
        Self {
            effort,
            settings,
            own,
            scopes,
            families,
            counts,
            parts,
            from: 0,
            finer,
            obstacle,
            depth: 0,
        }
    }

    pub fn case(&mut self, difference: Difference<'_>, class: [i64; 2]) -> Result<Case> {
        (self.parts, self.from, self.obstacle) = Default::default();
        let own = self.own.clone();
        let Quotient { top, bottom } = match difference {
            Difference::Sequence => self.term(&own, class)?,
            Difference::Of(claim) => self.claimed(claim, class)?.unwrap_or(Quotient::whole(0)),
            Difference::From(claim) => match self.claimed(claim, class)? {
                Some(value) => self.term(&own, class)?.minus(&value, self.effort)?,
                None => Quotient::whole(0),
            },
        };
        let from = self.from;
        Ok(Case { class, parts: self.ruled_parts()?, top, bottom, from })
    }

    fn scope(&mut self, formula: &Formula) -> Rc<Scope> {
        let key = Scope::key(formula);
        self.scopes
            .iter()
            .find(|it| it.key == key)
            .cloned()
            .unwrap_or_else(|| self.scopes.push_mut(Scope::new(formula, self.settings)).clone())
    }

    /// `None` if no rule applies to large n.
    fn claimed(&mut self, claim: &Formula, class: [i64; 2]) -> Result<Option<Quotient>> {
        let scope = self.scope(claim);
        match scope.statement.kind {
            Kind::Terms(id) if !scope.statement.functions[id].is_recursive => {
                self.by_rules(&scope, id, class)
            }
            _ => self.term(&scope, class).map(Some),
        }
    }

    fn term(&mut self, scope: &Rc<Scope>, index: [i64; 2]) -> Result<Quotient> {
        self.reach(index, scope.statement.offset);
        let value = match &scope.statement.kind {
            &Kind::Terms(id) => self.call(scope, id, index),
            Kind::Series(expansion) => self.coefficient(scope, expansion, index),
            _ => Err(Declined::Unfit),
        };
        self.blaming(value, &|| scope.formula.reading())
    }

    /// Moves `from` on until the index is at least so much.
    pub fn reach(&mut self, [slope, offset]: [i64; 2], least: i64) {
        let past = least.saturating_sub(offset).saturating_sub(1).div_euclid(slope);
        self.from = self.from.max(past + 1);
    }

    fn blaming(&mut self, value: Result<Quotient>, text: &dyn Fn() -> String) -> Result<Quotient> {
        match &value {
            Ok(_) => self.obstacle = None,
            Err(_) => {
                self.obstacle.get_or_insert_with(|| quoted(text().trim_end_matches('.')));
            }
        }
        value
    }

    fn call(&mut self, scope: &Rc<Scope>, id: FunctionId, index: [i64; 2]) -> Result<Quotient> {
        match scope.statement.functions[id].is_recursive {
            true => self.recursive(scope, id, index),
            false => self.by_rules(scope, id, index)?.or_unfit(),
        }
    }

    /// By the first rule that applies to large m, if any does.
    pub fn by_rules(
        &mut self,
        scope: &Rc<Scope>,
        id: FunctionId,
        index @ [slope, offset]: [i64; 2],
    ) -> Result<Option<Quotient>> {
        let function = &scope.statement.functions[id];
        self.reach(index, function.lowest.unwrap_or(i64::MIN));
        for rule in function.rules() {
            let at = match &rule.patterns[..] {
                [Pattern::Any(variable)] => At { scope, slot: variable.slot, index },
                [Pattern::Equal(value)] => {
                    let given = scope.constant(value)?.floor().or_unfit()?.clamped();
                    self.reach(index, given.saturating_add(1));
                    continue;
                }
                [Pattern::Linear { variable, scale, shift }] => {
                    let (scale, shift) = (short(scale)?, short(shift)?);
                    (scale > 0).or_unfit()?;
                    self.demand_multiple(&slope.into(), &scale.into())?;
                    if (offset - shift) % scale != 0 {
                        continue;
                    }
                    let index = [slope / scale, (offset - shift) / scale];
                    At { scope, slot: variable.slot, index }
                }
                _ => return Err(Declined::Unfit),
            };
            if rule.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard, at))? {
                return self.read(rule.values.first().or_unfit()?, at).map(Some);
            }
        }
        Ok(None)
    }

    pub fn index(&mut self, expr: &Expr, at: At<'_>) -> Result<[i64; 2]> {
        as_index(&self.read(expr, at)?)
    }

    pub fn read(&mut self, expr: &Expr, at: At<'_>) -> Result<Quotient> {
        (self.depth < DEEPEST_NESTING).or_unfit()?;
        self.effort.spend(1, 1000)?;
        self.depth += 1;
        let value = self.read_node(expr, at);
        self.depth -= 1;
        self.blaming(value, &|| at.scope.statement.text_of(expr))
    }

    fn read_node(&mut self, expr: &Expr, at: At<'_>) -> Result<Quotient> {
        let effort = self.effort;
        match &expr.node {
            _ if expr.uses.is_empty() => self.constant(expr, false, at),
            Node::Variable(variable) if variable.slot == at.slot => {
                Ok(Polynomial::of(&[at.index[1], at.index[0]]).into())
            }
            Node::Sum(terms) => terms.iter().try_fold(Quotient::whole(0), |sum, term| {
                let next = self.read(&term.expr, at)?;
                if term.is_inverse { sum.minus(&next, effort) } else { sum.plus(&next, effort) }
            }),
            Node::Product(factors) => self.product(factors, at),
            _ if is_hypergeometric(expr) => {
                self.product(&[Operand { is_inverse: false, expr: expr.clone() }], at)
            }
            Node::Power(parts) if parts[1].uses.is_empty() => {
                let exponent = short(&at.scope.constant(&parts[1])?.into_integer().or_unfit()?)?;
                (exponent.abs() <= HIGHEST_DEGREE).or_unfit()?;
                let (base, one) = (self.read(&parts[0], at)?, Quotient::whole(1));
                let base = if exponent < 0 { self.divided(&one, &base)? } else { base };
                (0..exponent.abs()).try_fold(one, |power, _| power.times(&base, effort))
            }
            Node::Power(parts) => self.exponential(&parts[0], &parts[1], at),
            Node::Builtin(Builtin::Counting(Counting::Binomial), parts)
                if let [top, bottom] = &parts[..] =>
            {
                let (top, length) = (self.read(top, at)?, short(bottom.literal().or_unfit()?)?);
                (0..length).try_fold(Quotient::whole(1), |product, i| {
                    let factor = top.minus(&Quotient::whole(i), effort)?;
                    product.times(&factor, effort)?.over(&Quotient::whole(i + 1), effort)
                })
            }
            Node::Builtin(
                Builtin::Counting(which @ (Counting::Fibonacci | Counting::Lucas)),
                index,
            ) if let [index] = &index[..] => self.fibonacci(*which == Counting::Lucas, index, at),
            Node::Builtin(Builtin::Rounding(function), arguments) => {
                let arguments = arguments.iter().map(|it| self.read(it, at));
                let arguments = arguments.collect::<Result<Vec<_>>>()?;
                self.piecewise(*function, &arguments)
            }
            Node::Builtin(Builtin::Integers(OfIntegers::Gcd), parts) if let [a, b] = &parts[..] => {
                let (value, modulus) = if a.uses.is_empty() { (b, a) } else { (a, b) };
                let (value, modulus) = (self.read(value, at)?, self.read(modulus, at)?);
                let rest = self.remainder(&value, &modulus)?;
                Ok(Polynomial::gcd(
                    &rest.numerator().or_unfit()?,
                    &modulus.numerator().or_unfit()?,
                    effort,
                )?
                .into())
            }
            Node::Mod(parts) => {
                let [value, modulus] = [&parts[0], &parts[1]].map(|it| self.read(it, at));
                self.remainder(&value?, &modulus?)
            }
            Node::If(condition, branches) => {
                let holds = self.holds(condition, at)?;
                self.read(&branches[usize::from(!holds)], at)
            }
            Node::Call(callee, index) if let [index] = &index[..] => {
                let index = self.index(index, at)?;
                match *callee {
                    Callee::Function(id) => self.call(at.scope, id, index),
                    Callee::Reference(id) => {
                        let cited = as_formula(&*at.scope.formula.references[id].1);
                        let cited = cited.filter(|it| !it.statement().is_conjecture).or_unfit()?;
                        let scope = self.scope(&cited);
                        self.term(&scope, index)
                    }
                }
            }
            Node::Fold(..) => self.fold(expr, at),
            Node::Coefficient { .. } => self.extracted(expr, at),
            _ => Err(Declined::Unfit),
        }
    }

    /// The hypergeometric factors together make one family.
    fn product(&mut self, factors: &[Operand], at: At<'_>) -> Result<Quotient> {
        let is_gathered = |factor: &Operand| match factor.is_inverse {
            true => factor.expr.nodes().any(is_hypergeometric),
            false => is_hypergeometric(&factor.expr),
        };
        let (gathered, others): (Vec<_>, Vec<_>) =
            factors.iter().flat_map(spread).partition(is_gathered);
        let mut product = match gathered.is_empty() {
            true => Quotient::whole(1),
            false => self.hypergeometric(gathered, at)?,
        };
        for Operand { is_inverse, expr } in &others {
            product = match is_inverse {
                _ if expr.uses.is_empty() => {
                    product.times(&self.constant(expr, *is_inverse, at)?, self.effort)?
                }
                true => self.read(expr, at).and_then(|it| self.divided(&product, &it))?,
                false => product.times(&self.read(expr, at)?, self.effort)?,
            };
        }
        Ok(product)
    }

    fn constant(&mut self, expr: &Expr, is_inverse: bool, at: At<'_>) -> Result<Quotient> {
        let value = at.scope.constant(expr)?;
        let value = if is_inverse { value.inverse().or_unfit()? } else { value };
        match value.rational() {
            Some(value) => Ok(<&Ratio>::into(&value)),
            None => self.irrational(expr, is_inverse, at),
        }
    }

    fn divided(&mut self, value: &Quotient, divisor: &Quotient) -> Result<Quotient> {
        let quotient = value.over(divisor, self.effort)?;
        self.from = divisor.numerator().or_unfit()?.past_roots(self.from, self.effort)?;
        Ok(quotient)
    }
}

/// The slope, which is positive, and the offset.
pub fn as_index(value: &Quotient) -> Result<[i64; 2]> {
    let line = value.numerator().filter(|it| it.degree() == 1 && value.bottom.is_one());
    let line = line.filter(|it| !it.leading().is_negative()).or_unfit()?;
    Ok([short(&line.leading())?, short(&line.coefficient(0))?])
}

/// A divisor that is a product gives one for each of its factors, unless it has a divisor itself.
fn spread(factor: &Operand) -> Vec<Operand> {
    match &factor.expr.node {
        Node::Product(all) if factor.is_inverse && all.iter().all(|it| !it.is_inverse) => {
            all.iter().map(|it| Operand { is_inverse: true, expr: it.expr.clone() }).collect()
        }
        _ => vec![factor.clone()],
    }
}

pub fn short(number: &Int) -> Result<i64> {
    number.small().filter(|it| it.unsigned_abs() <= LARGEST_INDEX).or_unfit()
}
