//! The state of translating one statement: its names, and the types of its functions.

use arith::error::Result;
use arith::num::Ratio;

use super::Names;
use super::code::Code;
use super::recursion::SelfCall;
use super::types::Type;
use crate::export::Naming;
use crate::export::program::{Block, Definition, Expression, Function, Mark, name};
use crate::statement::{FunctionId, Kind, Statement, Variable};

pub struct Translator<'a> {
    pub statement: &'a Statement,
    pub names: &'a Names,
    pub references: Vec<Names>,
    pub functions: Vec<Signature>,
    pub frame: Frame,
    /// The powers of x that the series at hand has lost so far; `None` if that is not known.
    pub margin: Option<i64>,
    /// Those of the function at hand.
    pub self_calls: Vec<SelfCall>,
    naming: Naming,
    /// Loops that need a `return`, and so a function of their own.
    pub hoisted: Vec<Definition>,
}

#[derive(Clone, PartialEq)]
pub struct Signature {
    pub name: String,
    /// What holds in all the calls so far; `None` if there has been none.
    pub parameters: Option<Vec<Type>>,
    pub result: Option<Type>,
    /// Whether the first argument has been a prime in all the calls so far.
    pub takes_primes: bool,
}

/// The variables of one function of the program.
#[derive(Clone, Default)]
pub struct Frame {
    /// What stands for each of the statement's variables, by slot.
    pub slots: Vec<Code>,
    /// The names that are in use.
    pub names: Vec<String>,
    /// Variables with the values that they take, the outermost first.
    pub loops: Vec<(String, Expression)>,
    /// A parameter that is always a prime.
    pub prime: Option<String>,
    /// The function that this is, and its parameter, if it has only one.
    pub caller: Option<(FunctionId, String)>,
    pub series: Option<SeriesVariable>,
    /// The function whose equation this is, and the name of the series that is being tried.
    pub trial: Option<(FunctionId, String)>,
}

/// The variable that series are in.
#[derive(Clone)]
pub struct SeriesVariable {
    pub slot: usize,
    pub name: String,
    /// The statement's variable is this power of the program's, so that its roots can be written.
    pub power: Ratio,
    /// The m of the O(x^m) that it ends in.
    pub precision: Expression,
}

impl<'a> Translator<'a> {
    pub fn new(
        statement: &'a Statement,
        names: &'a Names,
        references: Vec<Names>,
        naming: Naming,
    ) -> Self {
        let (functions, frame, margin, self_calls, hoisted) = Default::default();
        let mut this = Self {
            statement,
            names,
            references,
            functions,
            frame,
            margin,
            self_calls,
            naming,
            hoisted,
        };
        for (id, function) in statement.functions.iter().enumerate() {
            let name = match statement.kind {
                _ if this.main() != Some(id) => {
                    names.prefix.clone()
                        + &naming(&function.name, &|name| {
                            this.is_taken(&(names.prefix.clone() + name))
                                || ["a", "T"].contains(&name)
                        })
                }
                Kind::Triangle { .. } if !names.prefix.is_empty() => {
                    format!("{}inside", names.prefix)
                }
                Kind::Triangle { .. } | Kind::Array { .. } => names.cell.clone(),
                _ => names.term.clone(),
            };
            this.functions.push(Signature {
                name,
                parameters: None,
                result: None,
                takes_primes: true,
            });
        }
        this
    }

    /// A function's type depends on those of the functions that it calls, so this translates until no
    /// type changes. Types only widen, so that happens.
    pub fn definitions(mut self) -> Result<Vec<Definition>> {
        loop {
            let before = self.functions.clone();
            let head = self.kind()?;
            let mut functions = Vec::new();
            for id in 0..self.functions.len() {
                functions.splice(..0, self.function(id)?);
            }
            let hoisted = std::mem::take(&mut self.hoisted);
            if self.functions == before {
                let mut program = Vec::from_iter([hoisted, functions, head].into_iter().flatten());
                program.splice(..0, self.seen(&program));
                return Ok(program);
            }
        }
    }

    /// The function whose values are the terms.
    pub fn main(&self) -> Option<FunctionId> {
        match &self.statement.kind {
            Kind::Terms(id) | Kind::Triangle { cell: id, .. } | Kind::Array { cell: id, .. } => {
                Some(*id)
            }
            Kind::Greedy(greedy) => Some(greedy.terms),
            _ => None,
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        let of_references = self.references.iter().map(|names| &names.term);
        let functions = self.functions.iter().map(|function| &function.name).chain(of_references);
        functions.chain(&self.frame.names).any(|taken| taken == name)
    }

    /// A name that hides nothing in the current function.
    pub fn fresh(&self, wanted: &str) -> String {
        (self.naming)(wanted, &|name| self.is_taken(name))
    }

    /// For a function or a cache that the statement has no name for.
    pub fn global(&self, role: &str) -> String {
        format!("{}{role}", self.names.prefix)
    }

    pub fn local(&mut self, wanted: &str) -> String {
        let name = self.fresh(wanted);
        self.frame.names.push(name.clone());
        name
    }

    pub fn set(&mut self, slot: usize, code: Code) {
        let slots = &mut self.frame.slots;
        slots.resize(slots.len().max(slot + 1), Code::integer(0i64));
        slots[slot] = code;
    }

    /// Gives the variable a name in the program.
    pub fn bind(&mut self, variable: &Variable, of: Type) -> String {
        let name = self.local(&variable.name);
        self.set(variable.slot, Code::variable(&name, of));
        name
    }

    /// What `task` binds is forgotten after it.
    pub fn scoped<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame(self.frame.clone(), task)
    }

    pub fn in_function<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame(Frame::default(), task)
    }

    fn in_frame<T>(&mut self, frame: Frame, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = task(self);
        self.frame = outer;
        result
    }

    /// A call of a new function with this body, whose parameters are the variables that it uses.
    pub fn hoist(&mut self, role: &str, body: Block, of: Type) -> Code {
        let function = self.global(&format!("{role}{}", self.hoisted.len() + 1));
        let in_scope = self.frame.names.iter().map(String::as_str);
        let parameters = Vec::from_iter(in_scope.filter(|variable| body.mentions(variable)));
        if self.frame.series.as_ref().is_some_and(|x| parameters.contains(&&*x.name)) {
            self.margin = None;
        }
        self.hoisted.push(Definition::function(&function, &parameters, body));
        Code::call(&function, parameters.into_iter().map(|it| name(it).into()), of)
    }

    /// The body of a function with this value. If it only calls the function that was hoisted last,
    /// it takes the place of that one.
    pub fn body_of(&mut self, value: Expression) -> Block {
        let call = match &value {
            Expression::Marked(Mark::Whole, inner) => &**inner,
            other => other,
        };
        let is_called = |last: &mut Definition| matches!(last, Definition::Function(it) if call.as_call_of(&it.name).is_some());
        match self.hoisted.pop_if(is_called) {
            Some(Definition::Function(Function { mut body, .. })) => {
                if matches!(value, Expression::Marked(..)) {
                    body.result = body.result.map(|result| result.marked(Mark::Whole));
                }
                body
            }
            _ => value.into(),
        }
    }

    /// Records a call, and gives its result.
    pub fn call(&mut self, id: FunctionId, arguments: Vec<Code>) -> Code {
        self.note_call(id, &arguments);
        if arguments.iter().any(|argument| argument.of.is_series) {
            self.margin = None;
        }
        let is_prime = arguments.first().is_some_and(|it| self.is_prime(&it.expression));
        let signature = &mut self.functions[id];
        signature.takes_primes &= is_prime;
        let known = signature
            .parameters
            .get_or_insert_with(|| arguments.iter().map(|it| it.of.clone()).collect());
        known.iter_mut().zip(&arguments).for_each(|(known, argument)| known.widen(&argument.of));
        Code::call(&signature.name, arguments, signature.result.clone().unwrap_or_default())
    }
}
