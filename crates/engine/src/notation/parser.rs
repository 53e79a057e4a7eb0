//! The parser's place among the tokens, and its limits.

use arith::error::{Error, Result, Span};
use terms::text::quoted;

use super::size::NodeCount;
use super::syntax::{Expr, Form};
use super::token::{Kind, Token};
use super::with_stack;

const MAX_NESTING: usize = 200;

/// One bracket may hold a sum of products of powers, which is several levels of the tree.
const MAX_HEIGHT: usize = 8 * MAX_NESTING;

/// Going back to try another reading can double the work at every level. No statement that is
/// meant seriously comes near this.
const MAX_STEPS: usize = 1 << 20;

/// Words that end an expression, where any other word would be a factor.
const KEYWORDS: [&str; 50] = [
    "AND",
    "OR",
    "XOR",
    "all",
    "also",
    "and",
    "are",
    "both",
    "by",
    "composite",
    "congruent",
    "divide",
    "divides",
    "dividing",
    "does",
    "else",
    "even",
    "for",
    "from",
    "if",
    "in",
    "is",
    "lists",
    "mod",
    "modulo",
    "not",
    "odd",
    "of",
    "or",
    "otherwise",
    "primes",
    "read",
    "satisfies",
    "satisfying",
    "squarefree",
    "such",
    "that",
    "then",
    "thereafter",
    "to",
    "under",
    "until",
    "when",
    "where",
    "which",
    "with",
    "equals",
    "starting",
    "whose",
    "unless",
];

pub(super) struct Parser {
    tokens: Vec<Token>,
    pub at: usize,
    nesting: usize,
    steps: usize,
    pub copies: NodeCount,
    pub context: Context,
    pub conventions: Vec<&'static str>,
}

/// What the nearest enclosing brackets do not shield from.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// `|` closes an absolute value.
    pub in_bars: bool,
    /// `mod` belongs to a congruence.
    pub in_residue: bool,
}

impl Parser {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self {
            tokens,
            at: 0,
            nesting: 0,
            steps: 0,
            copies: NodeCount::default(),
            context: Context::default(),
            conventions: Vec::new(),
        }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    /// Whether the words of `phrase` come next, each perhaps with a capital.
    pub fn sees(&self, phrase: &str) -> bool {
        phrase.split(' ').enumerate().all(|(distance, word)| self.ahead(distance).is(word))
    }

    pub fn sees_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.sees(phrase))
    }

    pub fn eat(&mut self, phrase: &str) -> bool {
        let seen = self.sees(phrase);
        self.at += if seen { phrase.split(' ').count() } else { 0 };
        seen
    }

    pub fn eat_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.eat(phrase))
    }

    /// The meaning of the first of these phrases that comes next.
    pub fn choose<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(phrase, _)| self.eat(phrase)).map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, phrase: &str) -> Result<()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.expected(&format!("`{phrase}`"))) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        token.span.error(match token.kind {
            Kind::End => format!("the statement ends where {what} is expected"),
            _ => format!("{} is not understood here: {what} is expected", quoted(&token.text)),
        })
    }

    pub fn sees_keyword(&self) -> bool {
        let is_property = self.sees("prime") && !matches!(&*self.ahead(1).text, "(" | "[");
        is_property || KEYWORDS.iter().any(|keyword| self.peek().is(keyword))
    }

    pub fn name(&mut self) -> Result<Expr> {
        if self.peek().kind != Kind::Word || self.sees_keyword() {
            return Err(self.expected("a variable"));
        }
        let token = self.take();
        Ok(Expr::named(&token.text, token.span))
    }

    /// From the token at `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        self.tokens[start].span.to(self.tokens[self.at.max(start + 1) - 1].span)
    }

    pub fn node(&self, form: Form, parts: impl Into<Vec<Expr>>, start: usize) -> Result<Expr> {
        self.checked(Expr::new(form, parts.into(), self.since(start)))
    }

    pub fn checked(&self, expr: Expr) -> Result<Expr> {
        if expr.height > MAX_HEIGHT { Err(self.too_deep()) } else { Ok(expr) }
    }

    fn too_deep(&self) -> Error {
        Error::limit(format!("a statement may be nested at most {MAX_NESTING} deep"))
            .spanning(self.peek().span)
    }

    /// Every cycle of the grammar passes through here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.steps += 1;
        if self.nesting > MAX_NESTING || self.steps > MAX_STEPS {
            return Err(self.too_deep());
        }
        self.nesting += 1;
        let parsed = with_stack(|| parse(self));
        self.nesting -= 1;
        parsed
    }

    pub fn within<T>(
        &mut self,
        context: Context,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.context, context);
        let parsed = parse(self);
        self.context = outer;
        parsed
    }

    /// The tokens from `distance` ahead that are outside any bracket opened there, up to the
    /// bracket that closes around them. An opening bracket stands for its group.
    pub fn level(&self, distance: usize) -> impl Iterator<Item = (usize, &Token)> {
        self.depths(distance).filter(|(.., depth)| *depth == 0).map(|(at, token, _)| (at, token))
    }

    /// The same tokens and those inside their brackets, each with its distance and depth.
    pub fn depths(&self, distance: usize) -> impl Iterator<Item = (usize, &Token, usize)> {
        let ahead = self.tokens[self.at..].iter().enumerate().skip(distance);
        ahead.scan(0usize, |depth, (at, token)| {
            let outside = *depth;
            match &*token.text {
                "(" | "[" | "{" => *depth += 1,
                ")" | "]" | "}" => *depth = depth.checked_sub(1)?,
                _ => {}
            }
            Some((at, token, outside))
        })
    }

    /// How far ahead the token is that follows the brackets which open `distance` ahead.
    pub fn past_brackets(&self, distance: usize) -> usize {
        self.depths(distance + 1).last().map_or(distance, |(at, ..)| at) + 2
    }
}

impl Token {
    pub fn is(&self, word: &str) -> bool {
        let has_capital = word.len() > 1
            && self.text.get(1..) == word.get(1..)
            && self.text.eq_ignore_ascii_case(word);
        self.text == word || has_capital
    }

    pub fn is_letter(&self) -> bool {
        self.kind == Kind::Word && self.text.len() == 1
    }

    pub fn is_comparison(&self) -> bool {
        matches!(&*self.text, "=" | "==" | "!=" | "<" | "<=" | ">" | ">=")
    }
}
