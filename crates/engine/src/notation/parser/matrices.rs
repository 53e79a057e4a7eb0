//! Triangles as infinite lower triangular matrices: Riordan arrays, inverses, powers and products.
//! They become the calls that [`Matrix`] names, and the binder writes rules for those.

use arith::error::Result;

use super::Parser;
use crate::notation::ast::{Expr, ExprKind, List, Matrix};
use crate::notation::token::TokenKind;

const NOUNS: [&str; 5] = ["number triangle", "triangular array", "triangle", "matrix", "array"];

const POWERS: [(&str, i64); 3] = [("inverse", -1), ("square", 2), ("cube", 3)];

const MIRRORS: [&str; 4] = ["mirror image of", "mirror of", "transpose of", "row reversal of"];

const REVERSED: &str = "with ?the|its|each rows|row reversed";

/// The same number this often before `...` goes on for ever.
const REPEATS: usize = 3;

impl Parser {
    /// Whether "matrix" or "square" comes next, and is no part of a heading.
    pub(super) fn sees_matrix_phrase(&self) -> bool {
        let at = usize::from(self.sees("the"));
        self.sees_at(at, "matrix")
            && (self.ahead(at + 1).is_any(&["inverse", "square", "cube", "product"])
                || self.ahead(at + 1).kind == TokenKind::Number)
            || self.sees_at(at, "square of") && self.sees_matrix_at(at + 2)
    }

    pub(super) fn sees_matrix(&self) -> bool {
        self.sees_matrix_at(0)
    }

    /// Whether a noun for a matrix comes within a few words.
    fn sees_matrix_at(&self, distance: usize) -> bool {
        let words = (distance..distance + 6).map(|at| self.ahead(at));
        let mut words =
            words.take_while(|token| token.kind == TokenKind::Word && !token.is_letter());
        words.any(|word| word.is_any(&["triangle", "matrix", "array", "riordan"]))
    }

    /// `None`, with nothing taken, if no words for a matrix come next.
    pub(super) fn matrix_phrase(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        if let Some(entry) = self.cited_table() {
            let whole = |it| Matrix::Whole.of([Matrix::Mirror.of([it])]);
            return Ok(Some(if self.say(REVERSED) { whole(entry) } else { entry }));
        }
        self.eat("the");
        let matrix = if self.peek().is_oeis_id() && self.reach(1, REVERSED).is_some() {
            let entry = self.take();
            self.say(REVERSED);
            Matrix::Mirror.of([Expr::named(&entry.text, entry.span)])
        } else if self.eat_any(&MIRRORS) || self.eat_reversal() {
            Matrix::Mirror.of([self.nested(Self::matrix)?])
        } else if let Some(riordan) = self.riordan_array()? {
            riordan
        } else if self.eat("pascal ' s triangle") && self.is_operand(start) {
            let [n, k] = ["n", "k"].map(|name| Expr::named(name, self.since(start)));
            Matrix::Cells.of([Expr::call("binomial", [n, k])])
        } else if let Some(exponent) = self.matrix_power(start) {
            self.nested(Self::matrix)?.power(Expr::number(exponent, self.since(start)))
        } else if self.eat("matrix product")
            || self.ahead(1).is_oeis_id() && self.ahead(2).is("*") && self.eat("product")
        {
            self.eat("of");
            let first = self.nested(Self::matrix)?;
            let second = self.eat_any(&["and", "by", "with"]).then(|| self.nested(Self::matrix));
            Expr::product(Vec::from_iter([first].into_iter().chain(second.transpose()?)))
        } else {
            self.at = start;
            return Ok(None);
        };
        self.checked(Matrix::Whole.of([matrix]).spanning(self.since(start))).map(Some)
    }

    /// "reversal of", where it is known to be about a table and not about digits.
    fn eat_reversal(&mut self) -> bool {
        let is_headed =
            self.tokens[0].is("triangle") && self.ahead(2).is_oeis_id() && !self.ahead(3).is("(");
        (is_headed || self.sees_matrix_at(2)) && self.eat_any(&["reversal of", "reverse of"])
    }

    /// Whether the words from `start` on stand next to an operator, and so are no title.
    fn is_operand(&self, start: usize) -> bool {
        let before = start.checked_sub(1).map(|at| &self.tokens[at]);
        self.sees_any(&["*", "+", "-", "^", "mod", "read mod", "read modulo"])
            || before.is_some_and(|it| it.is_any(&["*", "+", "-"]))
    }

    /// The exponent of "matrix 5th power of", or of "inverse of" before a word for a matrix.
    fn matrix_power(&mut self, start: usize) -> Option<i64> {
        self.at = start;
        self.eat("the");
        let is_announced = self.eat("matrix");
        let exponent = self.choose(&POWERS).or_else(|| self.rank().filter(|_| self.eat("power")));
        let is_announced =
            is_announced || exponent == Some(-1) && self.eat_any(&["triangle", "matrix"]);
        let exponent = exponent.filter(|_| self.eat("of"));
        let is_matrix = is_announced || self.sees_matrix();
        if exponent.is_none() || !is_matrix {
            self.at = start;
            self.eat("the");
        }
        exponent.filter(|_| is_matrix)
    }

    /// "triangle A007318", "Riordan array (g, f)" or "triangle binomial(2n, k)".
    pub(super) fn matrix(&mut self) -> Result<Expr> {
        let start = self.at;
        let is_cited = self.cited_table().is_some();
        self.at = start;
        self.eat("the");
        let has_noun = !is_cited && !self.sees_matrix_phrase() && self.eat_any(&NOUNS);
        if !has_noun {
            self.at = start;
        }
        let cells = self.termwise(false, Self::number)?;
        let is_formula =
            has_noun && cells.mentions("n") && cells.mentions("k") && !cells.is_matrix();
        Ok(if is_formula { Matrix::Cells.of([cells]) } else { cells })
    }

    fn riordan_array(&mut self) -> Result<Option<Expr>> {
        let is_exponential = self.eat("exponential riordan");
        if !is_exponential && !self.eat("riordan") {
            return Ok(None);
        }
        self.eat_any(&NOUNS);
        if !self.sees_any(&["(", "["]) {
            return Err(self.expected("a pair such as `(1/(1-x), x/(1-x))`"));
        }
        let has_square_brackets = self.sees("[");
        if has_square_brackets && !is_exponential {
            self.conventions.push("a Riordan array in square brackets is exponential");
        }
        let pair = self.enclosed(|parser| {
            let first = parser.number()?;
            parser.expect(",")?;
            Ok([first, parser.number()?])
        })?;
        let is_exponential = is_exponential || has_square_brackets;
        Ok(Some(if is_exponential { Matrix::ExponentialRiordan } else { Matrix::Riordan }.of(pair)))
    }

    /// Deléham's `[1, 0, 0, 0, ...] DELTA [0, 1, 1, 1, ...]`.
    pub(super) fn delta(&mut self) -> Result<Option<Expr>> {
        let start = self.at;
        if !self.sees_any(&["(", "["])
            || !self.ahead(2).is_any(&[",", "/"]) && !self.ahead(1).is("-")
            || self.ahead(self.past_brackets(0)).text != "DELTA"
        {
            return Ok(None);
        }
        let first = self.enclosed(Self::settling_numbers)?;
        self.take();
        if !self.sees_any(&["(", "["]) {
            return Err(self.expected("`[`"));
        }
        let second = self.enclosed(Self::settling_numbers)?;
        Ok(Some(Matrix::Delta.of([first, second]).spanning(self.since(start))))
    }

    /// `2, 1, 0, 0, 0, ...`, as far as it is written.
    fn settling_numbers(&mut self) -> Result<Expr> {
        let (start, mut numbers) = (self.at, Vec::new());
        while !self.eat("..") {
            numbers.push(self.number()?);
            self.eat(",");
        }
        self.eat_any(&["..", "."]);
        let run = numbers.iter().rev().take_while(|it| Some(*it) == numbers.last()).count();
        if run < REPEATS
            || numbers[..numbers.len() - run]
                .windows(run)
                .any(|it| it == &numbers[numbers.len() - run..])
        {
            let error = self.since(start).error("it is not clear how these numbers go on");
            return Err(error.with_help("they have to end in one number, written three times"));
        }
        self.node(ExprKind::List(List::Members(numbers)), start)
    }

    /// Words that only confirm how an operator is read.
    pub(super) fn matrix_remark(&mut self) -> bool {
        let keys = [
            "^ = convolution",
            "DELTA is the operator defined in A084938",
            "as infinite lower triangular matrices",
            "as an infinite lower triangular matrix",
        ];
        keys.iter().any(|key| self.sees(key) && self.eat(key))
    }
}
