//! Translates a statement's tree into one on words. `None` is "not in this class".

use std::cmp::Ordering;

use super::algebra::{Fraction, pair};
use super::multiplicative::kind_of_fold;
use super::{Loop, Members, Pair, SLOTS, Sieved, Test, Word};
use crate::plan::totals::is_cumulative;
use crate::statement::*;

/// Inlining and common denominators copy subtrees, so there is a limit on the work.
const MOST_NODES: usize = 2000;
const DEEPEST: usize = 24;

/// Trees that share a frame come from one compiler, which gives each its own caches. A tree writes
/// only to slots that were free where it was compiled.
pub struct Compiler<'a> {
    statement: &'a Statement,
    /// The function whose calls are earlier terms.
    own: Option<FunctionId>,
    /// The frame's slot for each variable in scope, and the first slot that is free.
    places: Vec<usize>,
    free: usize,
    nodes: usize,
    depth: usize,
    caches: usize,
    is_in_sieve: bool,
    /// Whether it keeps tables that serve only consecutive arguments, and so one thread.
    pub sieves: bool,
    /// How far back earlier terms are needed; `None` if that is not fixed.
    pub reach: Option<i64>,
}

impl<'a> Compiler<'a> {
    /// `slots` variables are in scope.
    pub fn new(statement: &'a Statement, own: Option<FunctionId>, slots: usize) -> Self {
        Self {
            statement,
            own,
            places: (0..slots).collect(),
            free: slots,
            nodes: 0,
            depth: 0,
            caches: 0,
            is_in_sieve: false,
            sieves: false,
            reach: Some(0),
        }
    }

    /// The rules of a function whose arguments are in the first slots.
    pub fn function(&mut self, id: FunctionId) -> Option<Word> {
        let function = &self.statement.functions[id];
        let Body::Rules(rules) = &function.body else { return None };
        let mut value = Word::Pass;
        for rule in Some(rules).filter(|rules| rules.len() <= 200)?.iter().rev() {
            let [way] = &rule.values[..] else { return None };
            let (test, solved) = self.applies(rule)?;
            let own = self.in_rule(rule, |this| this.word(way));
            // A long initial value is left to the interpreter.
            let own = own.or_else(|| way.uses.is_empty().then_some(Word::Pass))?;
            let own = solved
                .into_iter()
                .fold(own, |body, (slot, value)| Word::Let(slot, pair(value, body)));
            value = if test == Test::All(Vec::new()) {
                own
            } else {
                Word::If(Box::new(test), pair(own, value))
            };
        }
        Some(value)
    }

    /// Whether the rule fits, and the variable that its pattern solves for.
    pub fn applies(&mut self, rule: &Rule) -> Option<(Test, Option<(usize, Word)>)> {
        let (mut tests, mut solved) = (Vec::new(), None);
        for (slot, pattern) in self.places.clone().into_iter().zip(&rule.patterns) {
            let argument = Word::Variable(slot);
            match pattern {
                Pattern::Any(_) => {}
                Pattern::Equal(value) if solved.is_none() => {
                    tests.push(Test::Compare(Ordering::Equal, pair(argument, self.word(value)?)))
                }
                Pattern::Linear { scale, shift, .. } if solved.is_none() => {
                    let (scale, rest) = (
                        Word::Constant(scale.word()?),
                        argument.plus(Word::Constant(shift.word()?), true),
                    );
                    tests.extend(
                        (scale != Word::ONE)
                            .then(|| Test::Divides(pair(scale.clone(), rest.clone()))),
                    );
                    solved = Some((
                        self.free,
                        Fraction { top: rest, bottom: scale }.rounded(Word::Floor),
                    ));
                }
                _ => return None,
            }
        }
        if let Some(guard) = &rule.guard {
            let guard = self.in_rule(rule, |this| this.test(guard))?;
            tests.push(match solved.clone() {
                Some((slot, value)) => {
                    let holds = Word::Let(
                        slot,
                        pair(value, Word::If(Box::new(guard), pair(Word::ONE, Word::ZERO))),
                    );
                    Test::Compare(Ordering::Equal, pair(holds, Word::ONE))
                }
                None => guard,
            });
        }
        Some((if tests.len() == 1 { tests.remove(0) } else { Test::All(tests) }, solved))
    }

    /// With the variable that the rule's pattern solves for in scope, if there is one.
    pub fn in_rule<T>(
        &mut self,
        rule: &Rule,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let solved = rule.patterns.iter().find_map(|pattern| match pattern {
            Pattern::Linear { variable, .. } => Some(variable),
            _ => None,
        });
        match solved {
            Some(variable) => self.binding(variable, compile),
            None => compile(self),
        }
    }

    fn slot(&self, variable: &Variable) -> Option<usize> {
        self.places.get(variable.slot).copied().filter(|&slot| slot < SLOTS)
    }

    /// With this variable in the first free slot.
    fn binding<T>(
        &mut self,
        variable: &Variable,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut places = self.places.clone();
        places.resize(variable.slot, SLOTS);
        places.push(self.free);
        let outer = std::mem::replace(&mut self.places, places);
        let compiled = self.reserving(1, compile);
        self.places = outer;
        compiled
    }

    /// With this many more slots in use.
    fn reserving<T>(
        &mut self,
        slots: usize,
        compile: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        (self.free, self.depth, self.nodes) = (self.free + slots, self.depth + 1, self.nodes + 1);
        let compiled = (self.free <= SLOTS && self.depth <= DEEPEST && self.nodes <= MOST_NODES)
            .then(|| compile(self));
        (self.free, self.depth) = (self.free - slots, self.depth - 1);
        compiled?
    }

    pub fn word(&mut self, expr: &Expr) -> Option<Word> {
        Some(self.fraction(expr)?.rounded(Word::Divide))
    }

    fn words(&mut self, first: &Expr, second: Option<&Expr>, otherwise: i64) -> Option<Pair> {
        Some(pair(
            self.word(first)?,
            second.map_or(Some(Word::Constant(otherwise)), |second| self.word(second))?,
        ))
    }

    pub fn fraction(&mut self, expr: &Expr) -> Option<Fraction> {
        self.reserving(0, |this| match &expr.node {
            Node::Number(number) => {
                let ratio = number.rational()?;
                Some(Fraction {
                    top: Word::Constant(ratio.numerator().word()?),
                    bottom: Word::Constant(ratio.denominator().word()?),
                })
            }
            Node::Sum(terms) => terms.iter().try_fold(Fraction::whole(Word::ZERO), |sum, term| {
                sum.plus(this.fraction(&term.expr)?, term.is_inverse)
            }),
            Node::Product(factors) => {
                factors.iter().try_fold(Fraction::whole(Word::ONE), |product, factor| {
                    let value = this.fraction(&factor.expr)?;
                    Some(product.times(if factor.is_inverse { value.inverse() } else { value }))
                })
            }
            _ => this.integer(expr).map(Fraction::whole),
        })
    }

    fn integer(&mut self, expr: &Expr) -> Option<Word> {
        Some(match &expr.node {
            Node::Variable(variable) => Word::Variable(self.slot(variable)?),
            Node::Power(parts) => Word::Power(self.words(&parts[0], Some(&parts[1]), 0)?),
            Node::Mod(parts) => Word::Mod(self.words(&parts[0], Some(&parts[1]), 0)?),
            Node::Builtin(builtin, arguments) => self.builtin(*builtin, arguments)?,
            Node::Call(Callee::Function(id), arguments) => self.call(*id, arguments)?,
            Node::If(condition, parts) => Word::If(
                Box::new(self.test(condition)?),
                self.words(&parts[0], Some(&parts[1]), 0)?,
            ),
            // The interpreter goes on from its last total, which beats any loop.
            Node::Fold(fold, domain, body)
                if let [range] = &domain[..]
                    && is_cumulative(self.statement, *fold, range, body) =>
            {
                return None;
            }
            Node::Fold(fold, domain, body) => {
                match kind_of_fold(expr).filter(|_| !self.is_in_sieve) {
                    Some((variable, is_additive)) => self.sieved(
                        Word::Variable(self.slot(variable)?),
                        self.slot(variable)?,
                        is_additive,
                        |this| this.fold(*fold, domain, body),
                    )?,
                    None => self.fold(*fold, domain, body)?,
                }
            }
            Node::Search { toward, among, otherwise } => match self.shared_scan(*toward, among) {
                Some(scan) => scan,
                None => Word::Search(
                    Box::new(self.selection(among, *toward)?),
                    Box::new(
                        otherwise.as_ref().map_or(Some(Word::Pass), |value| self.word(value))?,
                    ),
                ),
            },
            Node::Length(list) | Node::Last(list) => {
                let List::Trajectory { start, variable, next, until } = &**list else {
                    return None;
                };
                let (slot, start) = (self.free, self.word(start)?);
                let (next, until) = self.binding(variable, |this| {
                    Some((this.word(next)?, Box::new(this.test(until)?)))
                })?;
                Word::Orbit {
                    slot,
                    rule: pair(start, next),
                    until,
                    gives_length: matches!(expr.node, Node::Length(_)),
                }
            }
            _ => return None,
        })
    }

    fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Option<Word> {
        let function = &self.statement.functions[id];
        if self.own == Some(id) {
            let index = self.word(arguments.first().filter(|_| function.arity == 1)?)?;
            let lag = match &index {
                Word::Subtract(parts) if let [Word::Variable(0), Word::Constant(lag)] = **parts => {
                    Some(lag)
                }
                _ => None,
            };
            self.reach = self.reach.zip(lag).map(|(reach, lag)| reach.max(lag));
            return Some(lag.map_or_else(|| Word::Own(Box::new(index)), Word::Back));
        }
        if function.is_recursive || function.is_sequence {
            return None;
        }
        // Each argument is computed with the earlier ones already in their slots.
        let base = self.free;
        let values = (0..)
            .zip(arguments)
            .map(|(earlier, argument)| self.reserving(earlier, |this| this.word(argument)))
            .collect::<Option<Vec<_>>>()?;
        let outer = std::mem::replace(&mut self.places, (base..base + values.len()).collect());
        let body = self.reserving(values.len(), |this| this.function(id));
        self.places = outer;
        Some(
            values
                .into_iter()
                .enumerate()
                .rfold(body?, |body, (place, value)| Word::Let(base + place, pair(value, body))),
        )
    }

    fn sieved(
        &mut self,
        argument: Word,
        slot: usize,
        is_additive: bool,
        body: impl FnOnce(&mut Self) -> Option<Word>,
    ) -> Option<Word> {
        self.is_in_sieve = true;
        let body = body(self);
        (self.is_in_sieve, self.sieves, self.caches) = (false, true, self.caches + 1);
        Some(Word::Sieved(Box::new(Sieved {
            id: self.caches - 1,
            argument,
            slot,
            is_additive,
            body: body?,
        })))
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Option<Word> {
        let (first, last) = (arguments.first()?, arguments.last()?);
        let mut chain = |join: &dyn Fn(Pair) -> Word| {
            arguments
                .iter()
                .map(|argument| self.word(argument))
                .reduce(|a, b| Some(join(pair(a?, b?))))?
        };
        Some(match builtin {
            Builtin::Rounding(Rounding::Min) => chain(&Word::Min)?,
            Builtin::Rounding(Rounding::Max) => chain(&Word::Max)?,
            Builtin::Integers(function @ (OfIntegers::Gcd | OfIntegers::Lcm)) => {
                chain(&|parts| Word::Integers(function, parts))?
            }
            Builtin::Rounding(Rounding::Floor) => match &first.node {
                Node::Builtin(Builtin::Elementary(Elementary::Sqrt), inner) => {
                    Word::Root(Box::new(self.fraction(&inner[0])?.rounded(Word::Floor)))
                }
                _ => self.fraction(first)?.rounded(Word::Floor),
            },
            Builtin::Rounding(Rounding::Ceiling) => self.fraction(first)?.ceiling(),
            Builtin::Rounding(Rounding::Round) => self
                .fraction(first)?
                .plus(Fraction { top: Word::ONE, bottom: Word::Constant(2) }, false)?
                .rounded(Word::Floor),
            Builtin::Rounding(Rounding::Abs) => Word::Abs(Box::new(self.word(first)?)),
            Builtin::Counting(function @ (Counting::Binomial | Counting::Factorial)) => {
                Word::Counting(function, self.words(first, arguments.get(1), 0)?)
            }
            Builtin::Integers(OfIntegers::PrimePi | OfIntegers::Kronecker | OfIntegers::Concat) => {
                return None;
            }
            Builtin::Integers(OfIntegers::Prime) => {
                self.sieves = true;
                Word::Prime(Box::new(self.word(first)?))
            }
            Builtin::Integers(function) => {
                Word::Integers(function, self.words(first, arguments.get(1), 10)?)
            }
            Builtin::Factors(function) => {
                use OfFactors::*;
                let index = if arguments.len() == 2 { self.word(first)? } else { Word::ONE };
                if self.is_in_sieve
                    || function == Gpf
                    || !matches!(index, Word::Constant(_))
                    || self.free == SLOTS
                {
                    return Some(Word::Factors(function, pair(index, self.word(last)?)));
                }
                let (slot, argument) = (self.free, self.word(last)?);
                let is_additive = matches!(function, Omega | BigOmega | Sopf | Sopfr);
                self.sieved(argument, slot, is_additive, |_| {
                    Some(Word::Factors(function, pair(index, Word::Variable(slot))))
                })?
            }
            _ => return None,
        })
    }

    fn fold(&mut self, fold: Fold, domain: &[Selection], body: &Expr) -> Option<Word> {
        let Some((outer, inner)) = domain.split_first() else { return self.word(body) };
        let members = self
            .selection(outer, Ordering::Equal)
            .filter(|members| !matches!(members.members, Members::Range(_, None, _)))?;
        let body = self.binding(&outer.variable, |this| this.fold(fold, inner, body))?;
        Some(Word::Fold(fold, Box::new(members), Box::new(body)))
    }

    fn selection(&mut self, selection: &Selection, toward: Ordering) -> Option<Loop> {
        let members = match &selection.list {
            List::Range { low: Some(low), high, .. } => {
                let low = self.fraction(low)?.ceiling();
                let high =
                    match high {
                        Some(high) => Some(self.builtin(
                            Builtin::Rounding(Rounding::Floor),
                            std::slice::from_ref(high),
                        )?),
                        None => None,
                    };
                if toward.is_gt() {
                    Members::Range(high?, Some(low), -1)
                } else {
                    Members::Range(low, high, 1)
                }
            }
            List::Function(function, arguments)
                if toward.is_eq()
                    || toward.is_lt()
                        && matches!(
                            function,
                            ListFunction::Divisors | ListFunction::PrimeDivisors
                        ) =>
            {
                Members::Function(*function, self.words(&arguments[0], arguments.get(1), 10)?)
            }
            _ => return None,
        };
        Some(Loop {
            slot: self.free,
            members,
            filter: self.binding(&selection.variable, |this| this.test(&selection.condition))?,
        })
    }

    /// "The least k such that f(k) = g(n)".
    fn shared_scan(&mut self, toward: Ordering, among: &Selection) -> Option<Word> {
        let (
            List::Range { low: Some(low), high: None, .. },
            Condition::Compare(Ordering::Equal, sides),
            Ordering::Less,
        ) = (&among.list, &among.condition, toward)
        else {
            return None;
        };
        let (own, slot) = (among.variable.slot, self.free);
        let is_scanned = |side: &&Expr| side.uses.below(own).is_empty() && !side.uses.is_empty();
        let (scanned, sought) = (
            sides.iter().find(is_scanned)?,
            sides.iter().find(|side| !side.uses.meets(Slots::of(own)))?,
        );
        let (first, sides) = (
            low.literal()?.word()?,
            self.binding(&among.variable, |this| this.words(scanned, Some(sought), 0))?,
        );
        (self.caches, self.sieves) = (self.caches + 1, true);
        Some(Word::FirstWith { id: self.caches - 1, slot, first, sides })
            .filter(|_| self.own.is_none())
    }

    pub fn test(&mut self, condition: &Condition) -> Option<Test> {
        let not = |test| Test::Not(Box::new(test));
        let any = |tests: Vec<Test>| not(Test::All(tests.into_iter().map(not).collect()));
        self.reserving(0, |this| {
            Some(match condition {
                Condition::Compare(ordering, sides) => {
                    match (this.fraction(&sides[0])?, this.fraction(&sides[1])?) {
                        (left, right) if left.bottom == Word::ONE && right.bottom == Word::ONE => {
                            Test::Compare(*ordering, pair(left.top, right.top))
                        }
                        (left, right) => {
                            let Fraction { top, bottom } = left.plus(right, true)?;
                            Test::Compare(
                                *ordering,
                                pair(top.times(Word::NonZero(Box::new(bottom))), Word::ZERO),
                            )
                        }
                    }
                }
                Condition::Divides(sides) => {
                    Test::Divides(this.words(&sides[0], Some(&sides[1]), 0)?)
                }
                Condition::Congruent { value, residues, modulus } if residues.len() <= 64 => {
                    let (value, modulus) =
                        (this.word(value)?, Word::NonZero(Box::new(this.word(modulus)?)));
                    let is = |residue| {
                        Some(Test::Divides(pair(
                            modulus.clone(),
                            value.clone().plus(this.word(residue)?, true),
                        )))
                    };
                    any(residues.iter().map(is).collect::<Option<_>>()?)
                }
                Condition::Is(property, arguments) if let [value] = &arguments[..] => {
                    match this.fraction(value)? {
                        Fraction { top, bottom: Word::Constant(1) } => Test::Is(*property, top),
                        value => Test::All(vec![
                            Test::Divides(pair(
                                Word::NonZero(Box::new(value.bottom.clone())),
                                value.top.clone(),
                            )),
                            Test::Is(*property, value.rounded(Word::Divide)),
                        ]),
                    }
                }
                Condition::Seen { value, terms } if this.own == Some(*terms) => {
                    this.reach = None;
                    Test::Seen(this.word(value)?)
                }
                Condition::Not(claim) => not(this.test(claim)?),
                Condition::All(claims) => {
                    Test::All(claims.iter().map(|claim| this.test(claim)).collect::<Option<_>>()?)
                }
                Condition::Any(claims) => {
                    any(claims.iter().map(|claim| this.test(claim)).collect::<Option<_>>()?)
                }
                Condition::Exists(selection) => {
                    Test::Exists(Box::new(this.selection(selection, Ordering::Equal)?))
                }
                _ => return None,
            })
        })
    }
}
