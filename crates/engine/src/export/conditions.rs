//! Conditions. In GP any number but 0 is true.

use std::cmp::Ordering;

use arith::error::Result;

use super::code::{Code, Field, Level, Type, definition};
use super::translator::Translator;
use super::unsupported;
use crate::notation::with_stack;
use crate::statement::{Callee, Condition, Expr, List, Property};

impl Translator<'_> {
    pub fn condition(&mut self, condition: &Condition) -> Result<Code> {
        let truth = Type::default();
        with_stack(|| match condition {
            Condition::Compare(ordering, parts) => self.compare(*ordering, parts, false),
            Condition::Not(claim) => match &**claim {
                Condition::Compare(ordering, parts) => self.compare(*ordering, parts, true),
                _ => Ok(self.condition(claim)?.denied()),
            },
            Condition::SameList(lists) => {
                Ok(self.list(&lists[0])?.compared("==", &self.list(&lists[1])?))
            }
            Condition::Divides(parts) => {
                let divisor = self.number(&parts[0])?;
                match self.residue(&parts[1], &divisor)? {
                    Some(residue) => Ok(residue.compared("==", &Code::integer(0i64))),
                    None => self.number(&parts[1]).map(|multiple| divides(&divisor, multiple)),
                }
            }
            Condition::Congruent { value, residues, modulus } => {
                self.congruent(value, residues, modulus)
            }
            Condition::Is(property, arguments) => self.has(*property, arguments),
            Condition::In(value, list) => self.is_in(value, list),
            Condition::Among { value, sequence, first } => {
                let (value, first) = (self.number(value)?.decided(), Code::integer(*first));
                let name = match *sequence {
                    Callee::Reference(id) => self.references[id].term.clone(),
                    Callee::Function(id) => {
                        self.call(id, &[first.clone().typed(Type::integer_from(first.of.least))]);
                        self.functions[id].name.clone()
                    }
                };
                Ok(Code::call("among", &[value, Code::name(&name), first], truth))
            }
            Condition::Seen { value, .. } => {
                let arguments = [self.number(value)?.decided(), self.frame.slots[0].clone()];
                Ok(Code::call(&self.global("seen"), &arguments, truth))
            }
            Condition::All(parts) => Ok(Code::joined(&self.conditions(parts)?, "&&")),
            Condition::Any(parts) => Ok(Code::joined(&self.conditions(parts)?, "||")),
            Condition::Exists(selection) => {
                let (found, _) = self.first_member(selection, Ordering::Equal, Some("1"))?;
                Ok(self.hoist("exists", &[found, "0".into()], truth))
            }
        })
    }

    fn conditions(&mut self, all: &[Condition]) -> Result<Vec<Code>> {
        all.iter().map(|condition| self.condition(condition)).collect()
    }

    fn compare(&mut self, ordering: Ordering, parts: &[Expr; 2], is_denied: bool) -> Result<Code> {
        let relations = match ordering {
            Ordering::Less => ["<", ">="],
            Ordering::Equal => ["==", "!="],
            Ordering::Greater => [">", "<="],
        };
        let (left, right) = (self.number(&parts[0])?, self.number(&parts[1])?);
        Ok(related(&left, relations[usize::from(is_denied)], &right))
    }

    fn congruent(&mut self, value: &Expr, residues: &[Expr], modulus: &Expr) -> Result<Code> {
        let (modulus, mut tests) = (self.number(modulus)?, Vec::new());
        for residue in residues {
            let [left, right] =
                [value, residue].map(|side| match self.residue(side, &modulus)? {
                    Some(reduced) => Ok(reduced),
                    None => self.number(side),
                });
            let (left, right) = (left?, right?);
            let of = left.of.or(&right.of);
            let is_reduced = right
                .of
                .constant()
                .zip(modulus.of.constant())
                .is_some_and(|(r, m)| r.sign().is_ge() && r < m);
            tests.push(if is_reduced && of.is_integer() && modulus.of.is_integer() {
                left.has_remainder(&modulus, &right)
            } else {
                divides(&modulus, left.infix(" - ", &right, Level::Sum, of))
            });
        }
        Ok(Code::joined(&tests, "||"))
    }

    fn has(&mut self, property: Property, arguments: &[Expr]) -> Result<Code> {
        let value = self.number(&arguments[0])?.decided();
        let all = [vec![value.clone()], self.integers(&arguments[1..])?].concat();
        let call = |name| Code::call(name, &all, Type::default());
        let with_three =
            |name| Code::call(name, &[value.clone(), Code::integer(3i64)], Type::default());
        let parity = |rest: i64| value.has_remainder(&Code::integer(2i64), &Code::integer(rest));
        let test = match property {
            Property::Prime => Some(call("ispseudoprime")),
            Property::Composite => Some(call("iscomposite")),
            Property::Semiprime => Some(call("issemiprime")),
            Property::PrimePower => Some(call("isprimepower")),
            Property::Squarefree => Some(call("issquarefree")),
            Property::Even => Some(parity(0)),
            Property::Odd => Some(parity(1)),
            Property::Square => Some(call("issquare")),
            Property::SquareModulo => Some(call("issquaremod")),
            Property::Cube => Some(with_three("ispower")),
            Property::Triangular => Some(with_three("ispolygonal")),
            Property::PowerOf => Some(call("ispowerof")),
            Property::Palindrome => Some(call("ispalindrome")),
            Property::Integer => None,
        };
        Ok(Code::joined(&Vec::from_iter(integer_test(&value).into_iter().chain(test)), "&&"))
    }

    fn is_in(&mut self, value: &Expr, list: &List) -> Result<Code> {
        let value = self.number(value)?.decided();
        let List::Range { low, high, .. } = list else {
            let list = self.list(list)?;
            if value.of.is_real() && !list.of.is_integer() {
                return Err(unsupported("looking for a real number among fractions"));
            }
            return Ok(Code::call("isin", &[value, list], Type::default()));
        };
        let mut tests = Vec::from_iter(integer_test(&value));
        for (end, relation) in [(low, ">="), (high, "<=")] {
            if let Some(end) = end {
                tests.push(related(&value, relation, &self.number(end)?));
            }
        }
        Ok(Code::joined(&tests, "&&"))
    }

    /// The function `seen(v, n)`, if the program calls it.
    pub fn seen(&self, program: &[String]) -> Vec<String> {
        let (seen, a, offset) = (self.global("seen"), &self.names.term, self.statement.offset);
        if !program.iter().any(|line| line.contains(&format!("{seen}("))) {
            return Vec::new();
        }
        let statements = [
            format!(
                "while({seen}_next < n, my(i = {seen}_next, t = {a}(i));\n    if(!mapisdefined({seen}_at, t), mapput({seen}_at, t, i)); {seen}_next = i + 1)"
            ),
            format!("mapisdefined({seen}_at, v) && mapget({seen}_at, v) < n"),
        ];
        vec![
            format!("\\\\ Whether v is among the terms before {a}(n)."),
            format!("{seen}_at = Map(); {seen}_next = {offset};"),
            definition(&seen, "v, n", &statements),
        ]
    }
}

pub fn divides(divisor: &Code, multiple: Code) -> Code {
    if divisor.of.is_integer() && divisor.of.is_at_least(1) && multiple.of.is_integer() {
        return multiple.has_remainder(divisor, &Code::integer(0i64));
    }
    Code::call("divides", &[divisor.clone().decided(), multiple.decided()], Type::default())
}

pub fn integer_test(value: &Code) -> Option<Code> {
    let test = format!("type({value}) == \"t_INT\"");
    (!value.of.is_integer()).then(|| Code::new(test, Level::Comparison, Type::default()))
}

fn related(left: &Code, relation: &str, right: &Code) -> Code {
    if !left.of.is_real() && !right.of.is_real() {
        return left.compared(relation, right);
    }
    let difference = left.infix(" - ", right, Level::Sum, Type::of(Field::Real));
    difference.decided().compared(relation, &Code::integer(0i64))
}
