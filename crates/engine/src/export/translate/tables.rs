//! Triangles, arrays and lists of rows: each gets row(n), T(n, k), and a(n) from the rows.

use arith::error::Result;
use arith::num::Int;
use terms::sequence::Direction;

use super::code::Code;
use super::position;
use super::translator::Translator;
use super::types::{Type, at_least};
use crate::export::program::Relation::{AtLeast, AtMost, Equal, Less};
use crate::export::program::{
    Block, Definition, Expression, Generator, Instruction, Link, Operation, name, number,
};
use crate::statement::{Expr, FunctionId, List, Variable};

impl Translator<'_> {
    /// Its rows are the antidiagonals.
    pub fn array(
        &mut self,
        cell: FunctionId,
        corner: [i64; 2],
        direction: Direction,
    ) -> Vec<Definition> {
        self.call(cell, corner.map(|first| Code::variable("n", at_least(first))).into());
        let length = position("n", corner[0]);
        let (rising, falling) = (name("i").plus(-1), length.clone() - name("i"));
        let (down, across) = match direction {
            Direction::Ascending => (falling, rising),
            Direction::Descending => (rising, falling),
        };
        let indices = [down.plus(corner[0].into()), across.plus(corner[1].into())];
        let row = Expression::Tabulated {
            variable: "i".into(),
            length: length.into(),
            value: Expression::call(&self.names.cell, indices).into(),
        };
        vec![Definition::function(&self.names.row, &["n"], row), self.flattened(corner[0])]
    }

    pub fn triangle(
        &mut self,
        cell: FunctionId,
        first_row: i64,
        row: &Variable,
        columns: &[Expr; 2],
    ) -> Result<Vec<Definition>> {
        let n = self.bind(row, at_least(first_row));
        let low = self.number(&columns[0])?.rounded(Operation::Ceiling);
        let high = self.number(&columns[1])?.rounded(Operation::Floor);
        let k = self.local("k");
        let column = Code::variable(&k, Type::integer_from(low.of.least));
        let value = self.call(cell, vec![self.frame.slots[row.slot].clone(), column]).expression;
        let values = Expression::range(low.expression.clone(), high.expression.clone());
        let columns = Generator { variable: k.clone(), values, test: None };
        let whole_row = Expression::Comprehension(value.clone().into(), vec![columns]);
        let mut definitions = vec![
            Definition::function(&self.names.row, &[&n], whole_row),
            self.flattened(first_row),
        ];
        // A triangle that another sequence refers to is 0 outside its rows and columns.
        if self.functions[cell].name != self.names.cell {
            let tests = [
                name(&n).compared(AtLeast, number(first_row)),
                name(&k).compared(AtLeast, low.expression),
                name(&k).compared(AtMost, high.expression),
            ];
            definitions.push(Definition::function(
                &self.names.cell,
                &[&n, &k],
                or_zero(tests, value),
            ));
        }
        Ok(definitions)
    }

    pub fn rows(
        &mut self,
        first_row: i64,
        row: &Variable,
        lists: &[(Option<Int>, List)],
    ) -> Result<Vec<Definition>> {
        let (n, mut cases, mut general) = (self.bind(row, at_least(first_row)), Vec::new(), None);
        for (index, list) in lists {
            let list = self.list(list)?.expression;
            let Some(index) = index else {
                general = Some(list);
                break;
            };
            cases.push([name(&n).compared(Equal, number(index.clone())), list]);
        }
        let list = match general {
            Some(list) if cases.is_empty() => list,
            general => Expression::Cases(cases, general.map(Box::new)),
        };
        Ok(vec![
            Definition::function(&self.names.row, &[&n], list),
            self.cell_from_row(first_row),
            self.flattened(first_row),
        ])
    }

    /// T(n, k), from row(n).
    fn cell_from_row(&self, first_row: i64) -> Definition {
        let row = Expression::conditional(
            name("n").compared(Less, number(first_row)),
            Expression::List(Vec::new()),
            Expression::call(&self.names.row, [name("n")]),
        );
        let place = name("k").plus(1 - i128::from(first_row));
        let locals = Instruction::declare([("v", Some(row)), ("i", Some(place))]);
        let tests = [
            name("i").compared(AtLeast, number(1i64)),
            name("i").compared(AtMost, name("v").length()),
        ];
        let body = Block::new(vec![locals], or_zero(tests, name("v").element(name("i"))));
        Definition::function(&self.names.cell, &["n", "k"], body)
    }

    /// a(n), from row(n).
    fn flattened(&self, first_row: i64) -> Definition {
        let (i, v) = (|| name("i"), || name("v"));
        let step = vec![
            Instruction::Assign(v(), Expression::call(&self.names.row, [name("r")])),
            Instruction::return_if(i().compared(AtMost, v().length()), v().element(i())),
            Instruction::Decrease(i(), v().length()),
        ];
        let instructions = vec![
            Instruction::declare([("i", Some(position("n", self.statement.offset))), ("v", None)]),
            Instruction::for_each(
                "r",
                Expression::range(number(first_row), Expression::Infinity),
                step,
            ),
        ];
        Definition::function(&self.names.term, &["n"], Block { instructions, result: None })
    }
}

fn or_zero<const N: usize>(tests: [Expression; N], value: Expression) -> Expression {
    Expression::conditional(Expression::joined(Link::And, tests), value, number(0i64))
}
