//! Sequences that a program finds term by term, and keeps in a list: sets, greedy sequences, and the
//! values of forms.

use arith::error::Result;
use arith::num::Int;

use super::bounds::Growth;
use super::code::Code;
use super::translator::Translator;
use super::types::{Type, at_least};
use super::{position, unsupported};
use crate::export::program::Instruction::{Append, Assign, If, Increment, Insert, Line, While};
use crate::export::program::Relation::{AtLeast, AtMost, Greater, Less};
use crate::export::program::{
    Block, Definition, Expression, Generator, Instruction, Link, Mark, Operation, name, number,
};
use crate::statement::{Body, Expr, Forms, Greedy, Selection, Variable};

impl Translator<'_> {
    /// The name of the list of the terms so far.
    pub fn known(&self) -> String {
        self.global("memo")
    }

    fn last_known(&self) -> Expression {
        name(&self.known()).element(name(&self.known()).length())
    }

    /// a(n), from the list of known terms, which `step` lengthens.
    fn listing(&self, step: Vec<Instruction>) -> [Definition; 2] {
        let (known, place) = (self.known(), position("n", self.statement.offset));
        let is_short = name(&known).length().compared(Less, place.clone());
        let body = Block::new(vec![While(is_short, step)], name(&known).element(place));
        [
            Definition::global(&known, Expression::call(Operation::GrowingList, [])),
            Definition::function(&self.names.term, &["n"], body),
        ]
    }

    pub fn set_of(&mut self, members: &Selection) -> Result<Vec<Definition>> {
        let (isok, known) = (self.global("isok"), name(&self.known()));
        let test = |this: &mut Self, of: Type| {
            let k = this.bind(&members.variable, Type { at_zero: None, ..of });
            this.condition(&members.condition).map(|test| Definition::function(&isok, &[&k], test))
        };
        let (low, high) = match self.ends(&members.list)? {
            Some([Some(low), high]) => (low, high),
            Some(_) => return Err(unsupported("a set with no first candidate")),
            None => {
                let list = self.list(&members.list)?;
                let candidates = Expression::call(Operation::Distinct, [list.expression]);
                let all = Expression::call(Operation::Select, [name(&isok), candidates]);
                let term = all.element(position("n", self.statement.offset));
                let a = Definition::function(&self.names.term, &["n"], term);
                return Ok(vec![test(self, list.of)?, a]);
            }
        };
        let mut fails = !Expression::call(&isok, [name("k")]);
        if let Some(high) = high {
            let is_past = name("k").compared(Greater, high.expression);
            fails =
                Expression::conditional(is_past, Expression::Fail("the sequence has ended"), fails);
        }
        let next = self.last_known().plus(1);
        let first = Expression::conditional(known.clone().length(), next, low.expression);
        let step = vec![
            Instruction::declare([("k", Some(first))]),
            While(fails, vec![Increment(name("k"))]),
            Append { list: known, value: name("k") },
        ];
        Ok([test(self, low.of)?].into_iter().chain(self.listing(step)).collect())
    }

    /// The candidate stands last in the list of known terms, so that the condition finds it as a(n).
    pub fn greedy(
        &mut self,
        Greedy { terms, distinct, least, condition, guard }: &Greedy,
    ) -> Result<Vec<Definition>> {
        let (function, offset) = (&self.statement.functions[*terms], self.statement.offset);
        let Body::Rules(rules) = &function.body else { return Err(unsupported("this sequence")) };
        let n = self.bind(&Variable { slot: 0, name: "n".into(), depth: 0 }, at_least(offset));
        let mut test = self.condition(condition)?;
        if let Some(guard) = guard {
            test = Expression::joined(Link::Or, [!self.condition(guard)?, test]);
        }
        if *distinct {
            let is_new = !self.is_seen(Expression::call(&self.names.term, [name(&n)]), name(&n));
            test = Expression::joined(Link::And, [is_new, test]);
        }

        let mut start = Vec::new();
        for rule in rules {
            let (tests, value) = self.case(function, rule, &[name(&n).into()], None)?;
            let fits = Expression::joined(Link::And, tests);
            start.push(Instruction::return_if(fits, value.whole().expression));
        }
        start.push(Assign(self.last_known(), number(*least)));
        let (isok, choose) = (self.global("isok"), self.global("choose_term"));
        let search =
            While(!Expression::call(&isok, [name(&n)]), vec![Increment(self.last_known())]);
        let definitions = [
            Definition::function(&isok, &[&n], test),
            Definition::function(
                &choose,
                &[&n],
                Block::new(vec![Line(start), search], self.last_known()),
            ),
        ];

        let index = name(&self.known()).length().plus(i128::from(offset) - 1);
        let step = vec![
            Line(vec![Append { list: name(&self.known()), value: number(0i64) }]),
            Line(vec![
                Instruction::declare([("t", Some(Expression::call(&choose, [index])))]),
                Assign(self.last_known(), name("t")),
            ]),
        ];
        Ok(definitions.into_iter().chain(self.listing(step)).collect())
    }

    /// Whether the value is among the terms before that index.
    pub fn is_seen(&self, value: Expression, index: Expression) -> Expression {
        Expression::call(&self.global("seen"), [value, index])
    }

    /// The function that `is_seen` calls, if the program needs it.
    pub fn seen(&self, program: &[Definition]) -> Vec<Definition> {
        let (seen, a) = (self.global("seen"), &self.names.term);
        if !program.iter().flat_map(Definition::nodes).any(|it| it.as_call_of(&seen).is_some()) {
            return Vec::new();
        }
        // The first index of each value, among the terms before `next`.
        let (first_at, next) = (format!("{seen}_at"), format!("{seen}_next"));
        let in_map = |operation, key| Expression::call(operation, [name(&first_at), name(key)]);
        let record = Insert { map: name(&first_at), key: name("t"), value: name("i") };
        let step = vec![
            Instruction::declare([
                ("i", Some(name(&next))),
                ("t", Some(Expression::call(a, [name("i")]))),
            ]),
            Line(vec![
                If(!in_map(Operation::HasKey, "t"), vec![record]),
                Assign(name(&next), name("i").plus(1)),
            ]),
        ];
        let catch_up = While(name(&next).compared(Less, name("n")), step);
        let is_earlier = in_map(Operation::ValueAt, "v").compared(Less, name("n"));
        let result = Expression::joined(Link::And, [in_map(Operation::HasKey, "v"), is_earlier]);
        vec![
            Definition::Comment(format!("Whether v is among the terms before {a}(n).")),
            Definition::Globals(vec![
                (first_at, Expression::call(Operation::EmptyMap, [])),
                (next, number(self.statement.offset)),
            ]),
            Definition::function(&seen, &["v", "n"], Block::new(vec![catch_up], result)),
        ]
    }

    /// `upto(m)` lists the values up to m, and a(n) raises m until there are enough.
    pub fn forms(&mut self, Forms { forms, member, condition }: &Forms) -> Result<Vec<Definition>> {
        let (m, v, t) = (self.local("m"), self.local("v"), self.local("t"));
        let empty = Expression::call(Operation::GrowingList, []);
        let mut instructions = vec![Instruction::declare([(&v, Some(empty)), (&t, None)])];
        let mut growths = Vec::new();
        for (domain, form) in forms {
            let loops = self.scoped(|this| this.form(domain, form, [&m, &v, &t], &mut growths))?;
            instructions.push(loops);
        }
        let k = self.bind(member, at_least(0));
        let mut values = Expression::call(Operation::Distinct, [name(&v)]);
        if let test @ Some(_) = self.filter(condition)? {
            values = Expression::Comprehension(
                name(&k).into(),
                vec![Generator { variable: k, values, test }],
            );
        }
        let upto = self.global("upto");
        let mut definitions =
            vec![Definition::function(&upto, &[&m], Block::new(instructions, values))];
        if growths.is_empty() {
            let all = Expression::call(&upto, [Expression::Infinity]);
            let term = all.element(position("n", self.statement.offset));
            definitions.push(Definition::function(&self.names.term, &["n"], term));
            return Ok(definitions);
        }
        let limit = self.global("limit");
        let raised = match growths.iter().all(|&growth| growth == Growth::Logarithm) {
            true => Expression::Power([name(&limit), number(2i64)].into()),
            false => number(4i64) * name(&limit),
        };
        definitions.push(Definition::global(&limit, number(2i64)));
        definitions.extend(self.listing(vec![
            Assign(name(&limit), raised),
            Assign(name(&self.known()), Expression::call(&upto, [name(&limit)])),
        ]));
        Ok(definitions)
    }

    /// Loops that put the values of a form up to m in the list v, by way of t. `growths` gets the
    /// growth of each end that depends on m.
    fn form(
        &mut self,
        domain: &[Selection],
        form: &Expr,
        [m, v, t]: [&str; 3],
        growths: &mut Vec<Growth>,
    ) -> Result<Instruction> {
        let mut loops = Vec::new();
        for (depth, step) in domain.iter().enumerate() {
            let values = self.values(&step.list, |this, way| {
                let bound = this.form_bound(domain, depth, form, way)?;
                growths.push(bound.growth);
                Ok(Code::integer(way).times(bound.at(name(m)).into()))
            })?;
            let variable = self.bind_member(&step.variable, &values);
            loops.push((variable, values.expression, self.filter(&step.condition)?));
        }
        let Code { expression: mut value, mut of, .. } = self.number(form)?.decided();
        // The first values of a variable may be too low for the form to have a meaning.
        if self.is_undefined_at_first(domain, form) {
            value = Expression::OrIfUndefined([value, number(-1i64)].into());
            of.least = None;
        }
        let is_natural = name(t).compared(AtLeast, number(0i64));
        let tests = (!of.is_at_least(0)).then_some(is_natural).into_iter();
        let found = Code::variable(t, of);
        let is_wanted = found.is_integer_and(tests.chain([name(t).compared(AtMost, name(m))]));
        let keep = If(
            is_wanted,
            vec![Append {
                list: name(v),
                value: if found.of.is_integer() { name(t) } else { name(t).marked(Mark::Whole) },
            }],
        );
        let innermost = Line(vec![Assign(name(t), value), keep]);
        Ok(loops.into_iter().rfold(innermost, |body, (variable, values, test)| {
            let body = if let Some(test) = test { If(test, vec![body]) } else { body };
            Instruction::for_each(&variable, values, vec![body])
        }))
    }

    /// Whether the form is undefined with all its variables at 0 or 1, or with one there and the rest
    /// at 2. No other failure counts, since the program will pass over such values.
    fn is_undefined_at_first(&self, domain: &[Selection], form: &Expr) -> bool {
        let fails_at = |low: i64, only: Option<usize>| {
            let value = self.interpret(|interpreter| {
                for slot in 0..domain.len() {
                    let is_low = only.is_none_or(|only| slot == only);
                    interpreter.set(slot, Int::from(if is_low { low } else { 2 }));
                }
                interpreter.number(form)
            });
            value.is_err_and(|failure| failure.is_undefined())
        };
        (0..domain.len()).map(Some).chain([None]).any(|only| fails_at(0, only) || fails_at(1, only))
    }
}
