//! Finds the places where a condition and a summand look at the word, and puts a statistic in each.

use std::cmp::Ordering;

use arith::error::Span;
use arith::num::Int;
use arith::real::Number;

use super::statistics::{Local, Statistic, Summand, Test};
use super::tally::Gather;
use crate::library::ListFunction;
use crate::statement::{
    Callee, Condition, Expr, Fold, List, Node, Operand, Selection, Slots, Statement, Subtree,
    Variable,
};

/// That `count(w, x)` is written out for.
const MOST_LETTERS: i64 = 12;

struct Reader<'a> {
    statement: &'a Statement,
    word: &'a Variable,
    /// Their number, if the statement has it as a numeral.
    letters: Option<i64>,
    statistics: Vec<Statistic>,
}

impl Summand {
    pub fn of(statement: &Statement, words: &Selection, body: &Expr) -> Option<Self> {
        let letters = words.list.class()?.1.last()?.literal().and_then(Int::small);
        let word = Some(&words.variable).filter(|it| it.depth == 1 && it.slot < 32)?;
        let mut reader = Reader { statement, word, letters, statistics: Vec::new() };
        let (mut selection, mut body) = (words.clone(), body.clone());
        reader.condition(&mut selection.condition)?;
        reader.expr(&mut body)?;
        Some(Self { selection, body, statistics: reader.statistics })
    }
}

/// Each method gives `None` if the word is used in some other way.
impl Reader<'_> {
    fn expr(&mut self, expr: &mut Expr) -> Option<()> {
        if self.lacks_word(Subtree::Expr(expr)) {
            return Some(());
        }
        if let Some(statistic) = self.statistic(expr) {
            *expr = self.place_of(statistic, expr.span);
            return Some(());
        }
        if let Some([word, letter]) = self.call_of("count", expr)
            && self.is_word(word)
        {
            let (mut letter, span) = (letter.clone(), expr.span);
            self.expr(&mut letter)?;
            expr.node = self.count_by_cases(&letter, span)?;
            return Some(());
        }
        match &mut expr.node {
            Node::Sum(all) | Node::Product(all) => {
                self.exprs(all.iter_mut().map(|it| &mut it.expr))
            }
            Node::Power(pair) | Node::Mod(pair) => self.exprs(&mut **pair),
            Node::Builtin(_, arguments) | Node::Call(_, arguments) => self.exprs(arguments),
            Node::If(condition, pair) => {
                self.condition(condition).and_then(|()| self.exprs(&mut **pair))
            }
            Node::Fold(_, domain, body) => {
                domain.iter_mut().try_for_each(|it| self.selection(it))?;
                self.expr(body)
            }
            _ => None,
        }
    }

    fn exprs<'e>(&mut self, all: impl IntoIterator<Item = &'e mut Expr>) -> Option<()> {
        all.into_iter().try_for_each(|expr| self.expr(expr))
    }

    fn condition(&mut self, condition: &mut Condition) -> Option<()> {
        let occurrence = match &*condition {
            Condition::Exists(selection) => self.over(Gather::Union, selection, None),
            Condition::In(value, list) => {
                self.width_of(list).and_then(|width| self.equal_to(Gather::Union, width, value))
            }
            _ => None,
        };
        if let Some(statistic) = occurrence {
            let sides = [self.place_of(statistic, Span::NOWHERE), number(1, Span::NOWHERE)];
            *condition = Condition::Compare(Ordering::Equal, Box::new(sides));
            return Some(());
        }
        match condition {
            Condition::Compare(_, pair) | Condition::Divides(pair) => self.exprs(&mut **pair),
            Condition::Congruent { value, residues, modulus } => {
                self.exprs(residues.iter_mut().chain([&mut **value, &mut **modulus]))
            }
            Condition::Is(_, arguments) => self.exprs(arguments),
            Condition::In(value, list) => self.expr(value).and_then(|()| self.list(list)),
            Condition::Not(claim) => self.condition(claim),
            Condition::All(claims) | Condition::Any(claims) => {
                claims.iter_mut().try_for_each(|claim| self.condition(claim))
            }
            Condition::Exists(selection) => self.selection(selection),
            other => self.lacks_word(Subtree::Condition(other)).then_some(()),
        }
    }

    fn selection(&mut self, selection: &mut Selection) -> Option<()> {
        self.list(&mut selection.list).and_then(|()| self.condition(&mut selection.condition))
    }

    fn list(&mut self, list: &mut List) -> Option<()> {
        match list {
            List::Range { low, high, .. } => self.exprs(low.iter_mut().chain(high)),
            List::Members(members) => self.exprs(members),
            other => self.lacks_word(Subtree::List(other)).then_some(()),
        }
    }

    fn statistic(&self, expr: &Expr) -> Option<Statistic> {
        match &expr.node {
            Node::Length(list) => match &**list {
                List::Function(ListFunction::Distinct, of) => {
                    self.is_word(of.first()?).then_some(Statistic::Distinct)
                }
                List::All(selection) => self.over(Gather::Sum, selection, None),
                list => self.width_of(list)?.is_none().then_some(Statistic::Length),
            },
            Node::Fold(fold, domain, body) if let [selection] = &domain[..] => {
                let gather = match fold {
                    Fold::Sum => Gather::Sum,
                    Fold::Product => Gather::Product,
                    Fold::Gcd => Gather::Gcd,
                    Fold::Lcm => Gather::Lcm,
                    Fold::Min if selection.condition.is_trivial() => Gather::Min,
                    Fold::Max if selection.condition.is_trivial() => Gather::Max,
                    Fold::Min | Fold::Max => return None,
                };
                self.over(gather, selection, Some(body))
            }
            _ if let Some([word]) = self.call_of("period", expr) => {
                self.is_word(word).then_some(Statistic::Period)
            }
            _ if let Some([word, letter]) = self.call_of("count", expr) => {
                self.equal_to(Gather::Sum, None, letter).filter(|_| self.is_word(word))
            }
            _ => None,
        }
    }

    /// A loop over the letters or the windows, in which nothing else varies with the word.
    fn over(
        &self,
        gather: Gather,
        selection: &Selection,
        value: Option<&Expr>,
    ) -> Option<Statistic> {
        let width = self.width_of(&selection.list)?;
        let mut parts =
            value.map(Subtree::Expr).into_iter().chain([Subtree::Condition(&selection.condition)]);
        parts.all(|part| lacks(part, self.word.slot..selection.variable.slot)).then_some(())?;
        let (test, value) = (Test::Passes(selection.clone().into()), value.cloned());
        Some(Statistic::Local(Box::new(Local { gather, width, test, value })))
    }

    fn equal_to(&self, gather: Gather, width: Option<Expr>, value: &Expr) -> Option<Statistic> {
        let local =
            || Local { gather, width, test: Test::Equals(value.clone().into()), value: None };
        self.is_fixed(value).then(|| Statistic::Local(Box::new(local())))
    }

    /// `count(w, x)` for an x that varies, from the count of each letter.
    fn count_by_cases(&mut self, x: &Expr, span: Span) -> Option<Node> {
        let mut cases = Vec::new();
        for letter in (0..self.letters.filter(|it| (1..=MOST_LETTERS).contains(it))?)
            .map(|it| number(it, span))
        {
            let count = self.place_of(self.equal_to(Gather::Sum, None, &letter)?, span);
            let uses = count.uses.with(x.uses);
            let is_it = Condition::Compare(Ordering::Equal, Box::new([x.clone(), letter]));
            let node = Node::If(Box::new(is_it), Box::new([count, number(0, span)]));
            cases.push(Operand { is_inverse: false, expr: Expr { node, span, uses, depth: 0 } });
        }
        Some(Node::Sum(cases))
    }

    /// Where the variable of the word has this statistic.
    fn place_of(&mut self, statistic: Statistic, span: Span) -> Expr {
        self.statistics.push(statistic);
        let (uses, place) = (Slots::of(self.word.slot), number(self.statistics.len() as i64, span));
        let all = Expr { node: Node::Variable(self.word.clone()), span, uses, depth: 1 };
        let node = Node::Member(Box::new(List::Value(Box::new(all))), Box::new(place));
        Expr { node, span, uses, depth: 0 }
    }

    /// For the cyclic windows of the word, their width. The word itself has none.
    fn width_of(&self, list: &List) -> Option<Option<Expr>> {
        let List::Value(list) = list else { return None };
        match self.call_of("cyclicwindows", list) {
            Some([word, width]) => {
                (self.is_word(word) && self.is_fixed(width)).then(|| Some(width.clone()))
            }
            _ => self.is_word(list).then_some(None),
        }
    }

    /// The arguments, if it calls this entry of the prelude.
    fn call_of<'e>(&self, name: &str, expr: &'e Expr) -> Option<&'e [Expr]> {
        let Node::Call(Callee::Function(id), arguments) = &expr.node else { return None };
        (self.statement.functions[*id].entry?.wording.name() == name).then_some(arguments)
    }

    fn is_word(&self, expr: &Expr) -> bool {
        expr.is_variable(self.word.slot)
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        (self.word.slot..64).all(|slot| !expr.uses.meets(Slots::of(slot)))
    }

    fn lacks_word(&self, part: Subtree<'_>) -> bool {
        lacks(part, self.word.slot..self.word.slot + 1)
    }
}

fn lacks(part: Subtree<'_>, slots: std::ops::Range<usize>) -> bool {
    let is_among = |it: &Expr| matches!(&it.node, Node::Variable(it) if slots.contains(&it.slot));
    !part.walk().filter_map(Subtree::as_expr).any(is_among)
}

fn number(value: i64, span: Span) -> Expr {
    Expr { node: Node::Number(Number::small(value)), span, uses: Slots::default(), depth: 0 }
}
