//! Expressions.

use super::values::{Sequence, Value};
use super::{Translator, pair_of, plain};
use crate::library::{Meaning, OfIntegers, OfLists, Rounding};
use crate::plan::counting::residual::Residual::{Known, Undefined, Unknown};
use crate::plan::counting::residual::{FALSE, Function, Monoid, Op, Residual, TRUE};
use crate::statement::{Builtin, Callee, Expr, Fold, Node, Operand, Slots, Subtree};

/// A power with a larger exponent is not written out as a product.
const LARGEST_EXPONENT: i64 = 8;

pub(super) fn function_of(value: Expr) -> Function {
    let is_whole = match &value.node {
        Node::Builtin(builtin, _) => matches!(builtin.record().meaning, Meaning::Integer(_)),
        Node::Fold(Fold::Sum, _, body) => body.literal().is_some(),
        node => matches!(node, Node::Call(Callee::Reference(_), _) | Node::Length(_)),
    };
    Function::Number { value, is_whole }
}

impl<'a> Translator<'a, '_> {
    pub(super) fn number(&mut self, expr: &'a Expr) -> Option<Residual> {
        self.value(expr)?.number()
    }

    pub(super) fn numbers(
        &mut self,
        all: impl IntoIterator<Item = &'a Expr>,
    ) -> Option<Vec<Residual>> {
        all.into_iter().map(|expr| self.number(expr)).collect()
    }

    /// Of an expression that is sure to be an integer.
    pub(super) fn whole(&mut self, expr: &'a Expr) -> Option<Residual> {
        self.number(expr).filter(|&it| self.are_whole(&[it]))
    }

    pub(super) fn are_whole(&self, values: &[Residual]) -> bool {
        values.iter().all(|&value| self.residuals.facts(value).is_whole)
    }

    pub(super) fn value(&mut self, expr: &'a Expr) -> Option<Value<'a>> {
        let (tree, is_number) = (Subtree::Expr(expr), expr.depth == 0);
        let is_loop = matches!(expr.node, Node::Fold(..)) && self.is_of_one_letter(tree);
        let value = (!is_loop).then(|| self.step(|this| this.by_parts(expr))).flatten();
        match value.or_else(|| is_number.then(|| self.opaque(tree))?.map(Value::Number))? {
            Value::Number(number) => Some(Value::Number(self.with_length(number))),
            other => Some(other),
        }
    }

    /// With the rows left in place of the parameter that gives the length of the word.
    fn with_length(&mut self, value: Residual) -> Residual {
        let Some((slot, scale, multiple)) = self.length else { return value };
        let parameter = self.residuals.leaf(Op::Parameter(slot));
        let factor = self.residuals.as_linear(value).1.find(|it| it.1 == parameter);
        match factor.filter(|it| it.0 % scale == 0) {
            None => value,
            Some((factor, _)) => {
                let without = self.residuals.linear(0, [(factor, parameter)]);
                self.residuals.linear(0, [(1, value), (-1, without), (factor / scale, multiple)])
            }
        }
    }

    fn by_parts(&mut self, expr: &'a Expr) -> Option<Value<'a>> {
        Some(Value::Number(match &expr.node {
            Node::Number(number) => {
                Some(self.residuals.functions.constant(number)).filter(|&it| it != Unknown)?
            }
            Node::Variable(variable) => return self.get(variable.slot),
            Node::Sum(operands) | Node::Product(operands) => self.chain(expr, operands)?,
            Node::Power(pair) => self.power(expr, pair)?,
            Node::Mod(pair) => match self.numbers(&**pair)?[..] {
                [value, Known(modulus @ 1..)] if self.are_whole(&[value]) => {
                    self.residuals.modulo(value, modulus)
                }
                [value, modulus] if let Some(wrapped) = self.wrapped(value, modulus) => wrapped,
                ref both => self.root(expr, both, |it| Node::Mod(pair_of(&it)))?,
            },
            Node::Builtin(builtin, arguments) => self.builtin(expr, *builtin, arguments)?,
            Node::Call(callee, arguments) => return self.call(expr, *callee, arguments),
            Node::If(condition, ways) => {
                let condition = self.condition(condition)?;
                return match condition {
                    Known(holds) => self.value(&ways[usize::from(holds == 0)]),
                    _ => {
                        let ways = [self.value(&ways[0])?, self.value(&ways[1])?];
                        self.either(condition, ways)
                    }
                };
            }
            Node::Fold(fold, domain, body) => {
                let monoid = match fold {
                    Fold::Sum => Monoid::Sum,
                    Fold::Product => Monoid::Product,
                    Fold::Min => Monoid::Min,
                    Fold::Max => Monoid::Max,
                    Fold::Gcd => Monoid::Gcd,
                    Fold::Lcm => Monoid::Lcm,
                };
                let total = self.fold(monoid, domain, &|this| this.number(body))?;
                match monoid {
                    Monoid::Min | Monoid::Max => {
                        let is_empty = self.fold(Monoid::All, domain, &|_| Some(FALSE))?;
                        let has_member = self.residuals.not(is_empty);
                        self.residuals.choose(has_member, total, Undefined)
                    }
                    _ => total,
                }
            }
            Node::Length(list) => self.list(list).and_then(|list| self.length(&list))?,
            Node::Last(list) => return self.list(list).and_then(|list| self.last(&list)),
            Node::Member(list, place) => {
                let (list, place) = (self.list(list)?, self.whole(place)?);
                return self.member(&list, place);
            }
            Node::List(list) => return self.list(list).map(Value::List),
            Node::Search { .. } | Node::Solution { .. } => return None,
            Node::Coefficient { .. } | Node::Analytic(_) => return None,
        }))
    }

    fn root(
        &mut self,
        expr: &Expr,
        arguments: &[Residual],
        node: impl Fn(Vec<Expr>) -> Node,
    ) -> Option<Residual> {
        let uses = (0..arguments.len()).map(Slots::of).fold(Slots::default(), Slots::with);
        // An irrational value has no residual, but the expression around it may.
        let value = self.opaque_root(expr, arguments, |it| function_of(plain(node(it), uses)))?;
        (value != Unknown || arguments.contains(&Unknown)).then_some(value)
    }

    fn chain(&mut self, expr: &Expr, operands: &'a [Operand]) -> Option<Residual> {
        let values = self.numbers(operands.iter().map(|it| &it.expr))?;
        let is_sum = matches!(expr.node, Node::Sum(_));
        if is_sum && self.are_whole(&values) {
            let signs = operands.iter().map(|it| if it.is_inverse { -1 } else { 1 });
            return Some(self.residuals.linear(0, signs.zip(values)));
        }
        if self.are_whole(&values) && operands.iter().all(|it| !it.is_inverse) {
            return Some(self.residuals.join(Monoid::Product, &values));
        }
        self.root(expr, &values, |variables| {
            let like = |(expr, it): (_, &Operand)| Operand { is_inverse: it.is_inverse, expr };
            let operands = variables.into_iter().zip(operands).map(like).collect();
            if is_sum { Node::Sum(operands) } else { Node::Product(operands) }
        })
    }

    fn power(&mut self, expr: &Expr, pair: &'a [Expr; 2]) -> Option<Residual> {
        let both = self.numbers(pair)?;
        let is_whole = self.are_whole(&both);
        Some(match both[..] {
            [Known(-1), exponent] if is_whole => {
                let parity = self.residuals.modulo(exponent, 2);
                self.residuals.linear(1, [(-2, parity)])
            }
            [Known(_), Known(_)] => self.root(expr, &both, |it| Node::Power(pair_of(&it)))?,
            [base, Known(exponent @ 1..=LARGEST_EXPONENT)] if is_whole => {
                self.residuals.join(Monoid::Product, &Vec::from_iter((0..exponent).map(|_| base)))
            }
            [Known(base), exponent] if is_whole && self.residuals.bounds(exponent).low >= 0.0 => {
                self.residuals.power_of(base, exponent)
            }
            _ => self.root(expr, &both, |it| Node::Power(pair_of(&it)))?,
        })
    }

    fn builtin(&mut self, expr: &Expr, builtin: Builtin, all: &'a [Expr]) -> Option<Residual> {
        match (builtin, all) {
            (Builtin::Lists(OfLists::Contains), [list, block]) => {
                let (list, block) = (self.value(list)?.list()?, self.value(block)?.list()?);
                return self.contains(&list, &block);
            }
            (Builtin::Lists(of @ (OfLists::Determinant | OfLists::Permanent)), [matrix]) => {
                let matrix = self.value(matrix)?.list()?;
                return self.determinant(&matrix, if of == OfLists::Permanent { 1 } else { -1 });
            }
            (Builtin::Lists(OfLists::FromDigits), [digits, base @ ..]) => {
                let base = base.first().map_or(Some(10), |it| self.whole(it)?.known())?;
                return self.value(digits)?.list().and_then(|it| self.with_digits(it, base));
            }
            (Builtin::Elementary(_) | Builtin::Series(_), _) => return None,
            _ => {}
        }
        let values = self.numbers(all)?;
        let (is_whole, it) = (self.are_whole(&values), &mut *self.residuals);
        Some(match (builtin, &values[..]) {
            _ if !is_whole => self.root(expr, &values, |it| Node::Builtin(builtin, it))?,
            (Builtin::Rounding(Rounding::Floor | Rounding::Ceiling | Rounding::Round), &[x]) => x,
            (Builtin::Rounding(Rounding::Abs), &[x]) => {
                let opposite = it.minus(FALSE, x);
                it.join(Monoid::Max, &[FALSE, x, opposite])
            }
            (Builtin::Rounding(Rounding::Sign), &[x]) => {
                let signs = [0, 1].map(|least| (1, it.at_least(x, least)));
                it.linear(-1, signs)
            }
            (Builtin::Rounding(Rounding::Min), _) => it.join(Monoid::Min, &values),
            (Builtin::Rounding(Rounding::Max), _) => it.join(Monoid::Max, &values),
            (Builtin::Integers(OfIntegers::Gcd), _) => it.join(Monoid::Gcd, &values),
            _ => self.root(expr, &values, |it| Node::Builtin(builtin, it))?,
        })
    }

    /// The powers of all digits so far are multiples of one, so their sum follows Horner's rule.
    fn with_digits(&mut self, digits: Sequence<'a>, base: i64) -> Option<Residual> {
        let count = self.length(&digits).filter(|_| base > 1)?;
        let (last, digits) = (self.bound(Value::Number(count)), self.bound(Value::List(digits)));
        let terms = Sequence::indexed(count, move |this, place| {
            let digit = this.member(&this.used(&digits)?.list()?, place)?.number()?;
            let exponent = this.residuals.minus(this.used(&last)?.number()?, place);
            let power = this.residuals.power_of(base, exponent);
            Some(Value::Number(this.residuals.join(Monoid::Product, &[digit, power])))
        });
        self.reduce(Monoid::Sum, &terms)
    }

    /// By expansion along the first row. With a `sign` of 1 it is the permanent.
    fn determinant(&mut self, matrix: &Sequence<'a>, sign: i64) -> Option<Residual> {
        let rows = self.fixed(matrix)?;
        let row = |row: Value<'a>| self.fixed_numbers(&row.list()?);
        let rows = rows.into_iter().map(row).collect::<Option<Vec<_>>>()?;
        (rows.len() <= 5 && rows.iter().all(|row| row.len() == rows.len())).then_some(())?;
        Some(self.minor(&rows, &Vec::from_iter(0..rows.len()), sign))
    }

    fn minor(&mut self, rows: &[Vec<Residual>], columns: &[usize], sign: i64) -> Residual {
        let Some((top, rest)) = rows.split_first() else { return TRUE };
        let terms = Vec::from_iter((0..columns.len()).map(|place| {
            let minor =
                self.minor(rest, &[&columns[..place], &columns[place + 1..]].concat(), sign);
            let product = self.residuals.join(Monoid::Product, &[top[columns[place]], minor]);
            (if place % 2 == 0 { 1 } else { sign }, product)
        }));
        self.residuals.linear(0, terms)
    }

    fn call(&mut self, expr: &Expr, callee: Callee, arguments: &'a [Expr]) -> Option<Value<'a>> {
        let values = arguments.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>()?;
        let numbers = values.iter().map(Value::number).collect::<Option<Vec<_>>>();
        let written_out = self.written_out(callee, values);
        written_out.or_else(|| {
            let numbers = numbers.filter(|_| expr.depth == 0)?;
            self.root(expr, &numbers, |it| Node::Call(callee, it)).map(Value::Number)
        })
    }

    fn written_out(&mut self, callee: Callee, arguments: Vec<Value<'a>>) -> Option<Value<'a>> {
        let Callee::Function(id) = callee else { return None };
        let function = &self.statement.functions[id];
        let is_plain = !function.is_sequence && function.lowest.is_none();
        let [formula] = function.formulas().filter(|_| is_plain)? else { return None };
        // The definitions of these two go through a list in ways that a loop over rows cannot.
        let direct = match (function.entry.map(|it| it.wording.name()), &arguments[..]) {
            (Some("differences"), [Value::List(list)]) => self.differences(list).map(Value::List),
            (Some("count"), [Value::List(list), value]) => value.count_in(list).map(Value::Number),
            _ => None,
        };
        if direct.is_some() {
            return direct;
        }
        let scope = arguments.into_iter().map(|value| Some(self.bound(value))).collect();
        self.within(scope, |this| this.value(formula))
    }
}
