//! A program as a tree, in no particular language.
//!
//! Numbers are exact unless they come from a real function, so `/` never truncates. Any number but 0
//! is true. Positions in a list count from 1.

mod evaluation;
mod expression;
mod operation;
mod operators;

pub use expression::{
    Callee, Expression, Factor, Fold, Generator, Link, Mark, Relation, Sign, name, number,
};
pub use operation::{Operation, Routine, gp};

pub struct Program {
    pub title: Option<String>,
    pub definitions: Vec<Definition>,
}

pub enum Definition {
    Comment(String),
    /// Variables that keep their values between calls, each with its first value.
    Globals(Vec<(String, Expression)>),
    Function(Function),
    Game(Game),
}

pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Block,
    pub memo: Option<Memo>,
}

/// The body of a function.
pub struct Block {
    pub instructions: Vec<Instruction>,
    /// `None` if the instructions never run to their end.
    pub result: Option<Expression>,
}

/// Says that a function keeps its values.
pub struct Memo {
    /// A name that is free in the function, to hold the value.
    pub variable: String,
    /// If every call looks back: a free name for an index, and the first index. The values from
    /// there on are computed in order, which keeps the stack shallow.
    pub in_order: Option<(String, i64)>,
    /// Whether some argument is a list.
    pub has_lists: bool,
}

pub enum Instruction {
    /// Local variables, some with a first value.
    Declare(Vec<(String, Option<Expression>)>),
    /// To a variable, or to an element of a list.
    Assign(Expression, Expression),
    Increment(Expression),
    Decrease(Expression, Expression),
    Append {
        list: Expression,
        value: Expression,
    },
    Insert {
        map: Expression,
        key: Expression,
        value: Expression,
    },
    If(Expression, Vec<Self>),
    While(Expression, Vec<Self>),
    /// `values` is a list, or a range whose ends may be infinite.
    For {
        variable: String,
        values: Expression,
        order: Order,
        body: Vec<Self>,
    },
    Return(Expression),
    /// The function's result starts with the floor of a positive real number, for which this many
    /// decimal digits do.
    Digits(Expression),
    /// Instructions that read best on a line of their own. This only guides the layout.
    Line(Vec<Self>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    AsListed,
    Ascending,
    Descending,
}

/// A game that has no statement to translate. Each printer has a program written for it.
pub enum Game {
    /// The names of its functions other than `term` start with `prefix`.
    Boom { term: String, prefix: String, word: u64, max_step: u64 },
    /// `term(n)` plays on `length` values, which are `value` for i = 1, 2, ...
    TakeEnds { term: String, length: Expression, value: Expression },
}

impl Definition {
    pub fn function(name: &str, parameters: &[&str], body: impl Into<Block>) -> Self {
        let parameters = parameters.iter().map(|&parameter| parameter.into()).collect();
        Self::Function(Function { name: name.into(), parameters, body: body.into(), memo: None })
    }

    pub fn global(name: &str, value: Expression) -> Self {
        Self::Globals(vec![(name.into(), value)])
    }

    /// Every expression in it, at any depth.
    pub fn nodes(&self) -> impl Iterator<Item = &Expression> {
        let outermost = match self {
            Self::Comment(_) | Self::Game(Game::Boom { .. }) => Vec::new(),
            Self::Globals(variables) => variables.iter().map(|(_, value)| value).collect(),
            Self::Function(function) => function.body.expressions(),
            Self::Game(Game::TakeEnds { length, value, term: _ }) => vec![length, value],
        };
        outermost.into_iter().flat_map(Expression::nodes)
    }
}

impl Block {
    pub fn new(instructions: Vec<Instruction>, result: Expression) -> Self {
        Self { instructions, result: Some(result) }
    }

    pub fn mentions(&self, variable: &str) -> bool {
        self.expressions().into_iter().flat_map(Expression::nodes).any(|it| it.is_name(variable))
    }

    fn expressions(&self) -> Vec<&Expression> {
        expressions_of(&self.instructions).chain(&self.result).collect()
    }
}

impl From<Expression> for Block {
    fn from(result: Expression) -> Self {
        Self::new(Vec::new(), result)
    }
}

impl Instruction {
    pub fn declare<const N: usize>(variables: [(&str, Option<Expression>); N]) -> Self {
        Self::Declare(variables.map(|(name, value)| (name.into(), value)).into())
    }

    pub fn for_each(variable: &str, values: Expression, body: Vec<Self>) -> Self {
        Self::For { variable: variable.into(), values, order: Order::AsListed, body }
    }

    pub fn return_if(test: Expression, value: Expression) -> Self {
        Self::If(test, vec![Self::Return(value)])
    }

    /// Those of the instructions within it too.
    fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Declare(variables) => variables.iter().flat_map(|(_, value)| value).collect(),
            Self::Increment(only) | Self::Return(only) | Self::Digits(only) => vec![only],
            Self::Assign(target, value)
            | Self::Decrease(target, value)
            | Self::Append { list: target, value } => vec![target, value],
            Self::Insert { map, key, value } => vec![map, key, value],
            Self::If(head, body)
            | Self::While(head, body)
            | Self::For { values: head, body, variable: _, order: _ } => {
                [head].into_iter().chain(expressions_of(body)).collect()
            }
            Self::Line(body) => expressions_of(body).collect(),
        }
    }
}

fn expressions_of(instructions: &[Instruction]) -> impl Iterator<Item = &Expression> {
    instructions.iter().flat_map(Instruction::expressions)
}
