//! The function a(n) of each kind of statement.

use arith::error::Result;
use arith::num::Int;
use terms::sequence::Direction;

use super::bounds::Growth;
use super::code::{Code, Level, Type, definition, listed};
use super::conditions::integer_test;
use super::numbers::{power, times};
use super::translator::Translator;
use super::{position, unsupported};
use crate::statement::{Body, Expr, Forms, FunctionId, Greedy, Kind, List, Selection, Variable};

impl Translator<'_> {
    pub fn kind(&mut self) -> Result<Vec<String>> {
        let (statement, a) = (self.statement, &self.names.term);
        self.in_function(|this| match &statement.kind {
            Kind::Terms(id) => {
                this.call(*id, &[n_from(statement.offset)]);
                Ok(Vec::new())
            }
            Kind::Greedy(greedy) => this.greedy(greedy),
            Kind::Series(expansion) => this.expansion(expansion),
            Kind::Set { members, .. } => this.set_of(members),
            Kind::Forms(forms) => this.forms(forms),
            Kind::Triangle { cell, first_row, row, columns } => {
                this.triangle(*cell, *first_row, row, columns)
            }
            Kind::Array { cell, corner, direction } => Ok(this.array(*cell, *corner, *direction)),
            Kind::Rows { first_row, row, lists } => this.rows(*first_row, row, lists),
            Kind::Digits { base, values } => {
                let (constant, base) = (this.number(&values[0])?, Code::integer(*base));
                let scale =
                    power(&base, &Code::name("n").plus(1 - 2 * i128::from(statement.offset)));
                let size = Code::call("abs", std::slice::from_ref(&constant), constant.of.clone());
                Ok(vec![definition(
                    a,
                    "n",
                    &[format!("{}%{base}", times(&size, &scale, false).rounded("floor"))],
                )])
            }
            Kind::ContinuedFraction(values) => {
                let constant = this.number(&values[0])?;
                Ok(vec![definition(
                    a,
                    "n",
                    &[format!("quotient(() -> {constant}, {})", position(statement.offset))],
                )])
            }
        })
    }

    /// Its rows are the antidiagonals.
    fn array(&mut self, cell: FunctionId, corner: [i64; 2], direction: Direction) -> Vec<String> {
        self.call(cell, &corner.map(n_from));
        let length = position(corner[0]);
        let (rising, falling) = ("i - 1".to_owned(), format!("{length} - i"));
        let (down, across) = match direction {
            Direction::Ascending => (falling, rising),
            Direction::Descending => (rising, falling),
        };
        let [n, k] = [(down, corner[0]), (across, corner[1])]
            .map(|(text, first)| Code::new(text, Level::Sum, Type::default()).plus(first.into()));
        let row = format!("vector({length}, i, {}({n}, {k}))", self.names.cell);
        vec![definition(&self.names.row, "n", &[row]), self.flattened(corner[0])]
    }

    fn triangle(
        &mut self,
        cell: FunctionId,
        first_row: i64,
        row: &Variable,
        columns: &[Expr; 2],
    ) -> Result<Vec<String>> {
        let n = self.bind(row, Type::integer_from(Some(first_row)));
        let (low, high) =
            (self.number(&columns[0])?.rounded("ceil"), self.number(&columns[1])?.rounded("floor"));
        let k = Code::atom(self.local("k"), Type::integer_from(low.of.least));
        let value = self.call(cell, &[self.frame.slots[row.slot].clone(), k.clone()]);
        let mut definitions = vec![
            definition(&self.names.row, &n, &[format!("[{value} | {k} <- [{low}..{high}]]")]),
            self.flattened(first_row),
        ];
        if self.functions[cell].name != self.names.cell {
            let tests = [
                Code::name(&n).compared(">=", &Code::integer(first_row)),
                k.compared(">=", &low),
                k.compared("<=", &high),
            ];
            let inside = format!("if({}, {value}, 0)", Code::joined(&tests, "&&"));
            definitions.push(definition(&self.names.cell, &format!("{n}, {k}"), &[inside]));
        }
        Ok(definitions)
    }

    fn rows(
        &mut self,
        first_row: i64,
        row: &Variable,
        lists: &[(Option<Int>, List)],
    ) -> Result<Vec<String>> {
        let (n, mut parts) = (self.bind(row, Type::integer_from(Some(first_row))), Vec::new());
        for (number, list) in lists {
            parts.extend(number.as_ref().map(|number| format!("{n} == {number}")));
            parts.push(self.list(list)?.text);
            if number.is_none() {
                break;
            }
        }
        let list =
            if parts.len() == 1 { parts.remove(0) } else { format!("if({})", listed(&parts)) };
        let row = &self.names.row;
        let cell = [
            format!(
                "my(v = if(n < {first_row}, [], {row}(n)), i = {})",
                Code::name("k").plus(1 - i128::from(first_row))
            ),
            "if(i >= 1 && i <= #v, v[i], 0)".into(),
        ];
        Ok(vec![
            definition(row, &n, &[list]),
            definition(&self.names.cell, "n, k", &cell),
            self.flattened(first_row),
        ])
    }

    /// a(n), from row(n).
    fn flattened(&self, first_row: i64) -> String {
        let statements = [
            format!("my(i = {}, v)", position(self.statement.offset)),
            format!(
                "for(r = {first_row}, oo, v = {}(r); if(i <= #v, return(v[i])); i -= #v)",
                self.names.row
            ),
        ];
        definition(&self.names.term, "n", &statements)
    }

    /// a(n), from a list that `step` lengthens. `known` is in scope in the step.
    fn listing(&self, step: &str) -> [String; 2] {
        let (known, place) = (self.known(), position(self.statement.offset));
        let statements =
            [format!("while(#{known} < {place},\n    {step})"), format!("{known}[{place}]")];
        [format!("{known} = List();"), definition(&self.names.term, "n", &statements)]
    }

    fn known(&self) -> String {
        format!("{}_known", self.names.term)
    }

    fn set_of(&mut self, members: &Selection) -> Result<Vec<String>> {
        let (isok, known) = (self.global("isok"), self.known());
        let test = |this: &mut Self, of: &Type| {
            let k = this.bind(&members.variable, Type { at_zero: None, ..of.clone() });
            this.condition(&members.condition).map(|test| definition(&isok, &k, &[test.text]))
        };
        let (low, high) = match self.ends(&members.list)? {
            Some([Some(low), high]) => (low, high),
            Some(_) => return Err(unsupported("a set with no first candidate")),
            None => {
                let list = self.list(&members.list)?;
                let term =
                    format!("select({isok}, Set({list}))[{}]", position(self.statement.offset));
                return Ok(vec![test(self, &list.of)?, definition(&self.names.term, "n", &[term])]);
            }
        };
        let next = match high {
            Some(high) => {
                format!("while(if(k > {high}, error(\"the sequence has ended\"), !{isok}(k)), k++)")
            }
            None => format!("while(!{isok}(k), k++)"),
        };
        let step = format!(
            "my(k = if(#{known}, {known}[#{known}] + 1, {low}));\n    {next};\n    listput({known}, k)"
        );
        Ok([vec![test(self, &low.of)?], self.listing(&step).to_vec()].concat())
    }

    fn greedy(
        &mut self,
        Greedy { terms, distinct, least, condition, guard }: &Greedy,
    ) -> Result<Vec<String>> {
        let (function, offset, known) =
            (&self.statement.functions[*terms], self.statement.offset, self.known());
        let Body::Rules(rules) = &function.body else { return Err(unsupported("this sequence")) };
        let n =
            self.bind(&Variable { slot: 0, name: "n".into() }, Type::integer_from(Some(offset)));
        let (index, mut test) = (self.frame.slots[0].clone(), self.condition(condition)?);
        if let Some(guard) = guard {
            test = Code::joined(&[self.condition(guard)?.denied(), test], "||");
        }
        let is_new =
            Code::name(&format!("!{}({}({n}), {n})", self.global("seen"), self.names.term));
        let tests = Vec::from_iter(distinct.then_some(is_new).into_iter().chain([test]));
        let mut given = String::new();
        for rule in rules {
            let (tests, value) =
                self.case(function, rule, &[index.clone().typed(Type::default())])?;
            given += &format!("if({}, return({})); ", Code::joined(&tests, "&&"), value.whole());
        }
        let isok = self.global("isok");
        let choose = self.global("choose_term");
        let statements = [
            format!("{given}{known}[#{known}] = {least}"),
            format!("while(!{isok}({n}), {known}[#{known}]++)"),
            format!("{known}[#{known}]"),
        ];
        let next = Code::name(&format!("#{known}")).plus(i128::from(offset) - 1);
        let step =
            format!("listput({known}, 0);\n    my(t = {choose}({next})); {known}[#{known}] = t");
        let definitions = [
            definition(&isok, &n, &[Code::joined(&tests, "&&").text]),
            definition(&choose, &n, &statements),
        ];
        Ok([definitions, self.listing(&step)].concat())
    }

    fn forms(&mut self, Forms { forms, member, condition }: &Forms) -> Result<Vec<String>> {
        let (m, v, t) = (self.local("m"), self.local("v"), self.local("t"));
        let (mut statements, mut growths) = (vec![format!("my({v} = List(), {t})")], Vec::new());
        for (domain, form) in forms {
            statements
                .push(self.scoped(|this| this.form(domain, form, [&m, &v, &t], &mut growths))?);
        }
        let k = self.bind(member, Type::integer_from(Some(0)));
        statements.push(match self.filter(condition)? {
            Some(test) => format!("[{k} | {k} <- Set({v}), {test}]"),
            None => format!("Set({v})"),
        });
        let (upto, known, place) =
            (self.global("upto"), self.known(), position(self.statement.offset));
        let upto_definition = definition(&upto, &m, &statements);
        if growths.is_empty() {
            return Ok(vec![
                upto_definition,
                definition(&self.names.term, "n", &[format!("{upto}(oo)[{place}]")]),
            ]);
        }
        let limit = format!("{}_limit", self.names.term);
        let raised = if growths.iter().all(|&it| it == Growth::Logarithm) {
            format!("{limit}^2")
        } else {
            format!("4*{limit}")
        };
        let step = format!("{limit} = {raised}; {known} = {upto}({limit})");
        Ok([vec![upto_definition, format!("{limit} = 2;")], self.listing(&step).to_vec()].concat())
    }

    /// Loops that put the values of a form up to m in the list v, by way of t.
    fn form(
        &mut self,
        domain: &[Selection],
        form: &Expr,
        [m, v, t]: [&str; 3],
        growths: &mut Vec<Growth>,
    ) -> Result<String> {
        let mut openings = Vec::new();
        for (depth, step) in domain.iter().enumerate() {
            openings.push(match self.ends(&step.list)? {
                Some([low, high]) => {
                    let mut end = |end: Option<Code>, way: i64| match end {
                        Some(end) => Ok(end),
                        None => self.form_bound(domain, depth, form, way).map(|bound| {
                            growths.push(bound.growth);
                            times(&Code::integer(way), &bound.code(&Code::name(m)), false)
                        }),
                    };
                    let (low, high) = (end(low, -1)?, end(high, 1)?);
                    format!(
                        "for({} = {low}, {high}, ",
                        self.bind(&step.variable, Type::integer_from(low.of.least))
                    )
                }
                None => {
                    let list = self.list(&step.list)?;
                    format!("foreach({list}, {}, ", self.bind(&step.variable, list.of.clone()))
                }
            });
            openings.extend(self.filter(&step.condition)?.map(|test| format!("if({test}, ")));
        }
        let value = self.number(form)?.decided();
        let is_integer =
            integer_test(&Code::atom(t.into(), value.of.clone())).map(|test| format!("{test} && "));
        // The first values of a variable may be too low for the form to have a meaning.
        let value = if self.may_be_undefined(domain, form) {
            format!("iferr({value}, E, -1, errname(E) != \"e_STACK\")")
        } else {
            value.text
        };
        let keep = format!(
            "if({}{t} >= 0 && {t} <= {m}, listput({v}, {t}))",
            is_integer.unwrap_or_default()
        );
        Ok(format!(
            "{}\n    {t} = {value}; {keep}{}",
            openings.concat().trim_end(),
            ")".repeat(openings.len())
        ))
    }

    /// Whether the form fails with all its variables at 0 or 1, or with one there and the rest at 2.
    fn may_be_undefined(&self, domain: &[Selection], form: &Expr) -> bool {
        let fails_at = |low: i64, only: Option<usize>| {
            let value = self.interpret(|interpreter| {
                for slot in 0..domain.len() {
                    let is_low = only.is_none_or(|only| slot == only);
                    interpreter.set(slot, Int::Word(if is_low { low } else { 2 }));
                }
                interpreter.number(form)
            });
            value.is_err()
        };
        (0..domain.len()).map(Some).chain([None]).any(|only| fails_at(0, only) || fails_at(1, only))
    }
}

/// The index n, which is at least this.
fn n_from(least: i64) -> Code {
    Code::name("n").typed(Type::integer_from(Some(least)))
}
