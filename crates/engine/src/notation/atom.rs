//! Numbers, names, calls, brackets, and the big operators such as `Sum_{k=1..n}`.

use arith::error::Result;
use arith::num::{Int, Ratio, Term};

use super::parser::{Context, Parser};
use super::syntax::{Expr, Fold, Form, Relation};
use super::token::{Kind, Token};

const BIG_OPERATORS: [(&str, Fold); 9] = [
    ("sum", Fold::Sum),
    ("add", Fold::Sum),
    ("product", Fold::Product),
    ("prod", Fold::Product),
    ("mul", Fold::Product),
    ("min", Fold::Min),
    ("max", Fold::Max),
    ("gcd", Fold::Gcd),
    ("lcm", Fold::Lcm),
];

/// Those that may be written as `sin x` and `sin^2(x)`.
const ELEMENTARY: [&str; 14] = [
    "sqrt", "exp", "log", "ln", "sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh",
    "sech",
];

impl Parser {
    pub(super) fn atom(&mut self) -> Result<Expr> {
        let start = self.at;
        if let Some(phrase) = self.phrase()? {
            return Ok(phrase);
        }
        match (self.peek().kind, &*self.peek().text) {
            (Kind::Number, _) if self.sees_hypergeometric() => self.hypergeometric(),
            (Kind::Word, "hypergeom") => self.hypergeometric(),
            (Kind::Number, digits)
                if digits.starts_with('0')
                    && digits[1..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                Err(self.peek().span.error("a number does not start with 0"))
            }
            (Kind::Number, digits) => {
                let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
                let scaled = Int::from(&format!("{whole}{fraction}").parse::<Term>()?);
                let value = Ratio::new(&scaled, &Int::Word(10).pow(&fraction.len().into())?)?;
                self.take();
                self.node(Form::Number(value), [], start)
            }
            (Kind::Word, _)
                if !self.sees_keyword()
                    || self.sees_any(&["mod (", "mod [", "XOR (", "AND (", "OR ("]) =>
            {
                self.word()
            }
            (_, "(" | "{") => {
                let mut items = self.bracketed()?;
                match items.len() {
                    1 => Ok(Expr { span: self.since(start), ..items.remove(0) }),
                    _ => self.node(Form::Members, items, start),
                }
            }
            (_, "[") => self.square_brackets(),
            (_, "|") => {
                self.take();
                let inner =
                    self.within(Context { in_bars: true, in_residue: false }, Self::number)?;
                self.expect("|")?;
                self.node(Form::Call("abs".into()), [inner], start)
            }
            _ => Err(self.expected("a number or a formula")),
        }
    }

    /// The items, separated by commas, of the brackets that come next.
    fn bracketed(&mut self) -> Result<Vec<Expr>> {
        self.enclosed(|parser| {
            let mut items = vec![parser.value()?];
            while parser.eat(",") {
                items.push(parser.value()?);
            }
            Ok(items)
        })
    }

    fn enclosed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let opening = self.take();
        let inner = self.within(Context::default(), parse)?;
        let closing = match &*opening.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        };
        if self.peek().kind == Kind::End || self.sees(".") && self.ahead(1).kind == Kind::End {
            return Err(opening.span.error("this bracket is never closed"));
        }
        self.expect(closing).map(|()| inner)
    }

    fn square_brackets(&mut self) -> Result<Expr> {
        let start = self.at;
        let items = self.bracketed()?;
        let [inner] = &items[..] else { return self.node(Form::Members, items, start) };
        let (variable, exponent) = match (&inner.form, &inner.parts[..]) {
            (Form::Power, [base, exponent]) => (base, exponent.clone()),
            _ => (inner, Expr::number(1, inner.span)),
        };
        let last = variable
            .name()
            .filter(|name| ["x", "y", "z", "q", "t"].contains(name))
            .and_then(|name| self.last_use(name));
        let Some(last) = last.filter(|_| !self.sees_any(&["*", "/", "+", "^"])) else {
            return self.node(Form::Brackets, items, start);
        };
        let series = self.within(Context { in_residue: true, ..self.context }, |parser| {
            parser.sum_up_to(last)
        })?;
        self.node(Form::Coefficient, [variable.clone(), exponent, series], start)
    }

    /// Where the variable last stands in the expression that starts here, before any operator
    /// that binds it anew.
    fn last_use(&self, variable: &str) -> Option<usize> {
        let mut last = None;
        for (distance, token, depth) in self.depths(0) {
            let binds = |distance| self.ahead(distance).is(variable);
            let is_rebound = token.text.ends_with('_') && binds(distance + 2)
                || token.is("[")
                    && binds(distance + 1)
                    && self.ahead(distance + 2).is("^")
                    && depth == 0;
            let is_end = token.is_comparison()
                || [",", ";", ".", "for", "if", "with", "where", "and"]
                    .iter()
                    .any(|end| token.is(end));
            if is_rebound || depth == 0 && is_end {
                break;
            }
            if token.is(variable) && !self.ahead(distance + 1).is("=") {
                last = Some(self.at + distance);
            }
        }
        last
    }

    fn word(&mut self) -> Result<Expr> {
        let (start, is_call) = (self.at, self.sees_call());
        let name = self.take().text;
        let plain = name.trim_end_matches('_').to_lowercase();
        let fold = BIG_OPERATORS.iter().find(|(word, _)| *word == plain).map(|&(_, fold)| fold);
        if let Some(fold) = fold
            && self.sees_any(&["{", "("])
            && !name.ends_with('_')
            && self.level(1).any(|(_, token)| token.is(":"))
        {
            let [body, head] = self.enclosed(|parser| {
                let body = parser.number()?;
                parser.expect(":")?;
                Ok([body, Expr::of(Form::And, parser.ranges()?)])
            })?;
            return self.node(Form::Over(fold), [head, body], start);
        }
        if let Some(fold) = fold
            && (self.sees_ranges_before_body() || name.ends_with('_') && self.sees_any(&["{", "("]))
        {
            return self.big_operator(fold, start);
        }
        let mut arguments = Vec::new();
        if name.ends_with('_') && self.sees_any(&["{", "("]) {
            arguments = self.bracketed()?;
            if !self.sees("(") {
                return Err(self.expected("an argument in brackets"));
            }
        }
        let is_elementary = ELEMENTARY.contains(&&*name) || name.starts_with("log_");
        if is_elementary && self.sees("^") && self.ahead(1).kind == Kind::Number {
            self.take();
            let exponent = self.atom()?;
            let argument = self.nested(Self::atom)?;
            let call = self.node(Form::Call(name), [argument], start)?;
            return self.node(Form::Power, [call, exponent], start);
        }
        if is_elementary && matches!(self.peek().kind, Kind::Number | Kind::Word) {
            return self.call_without_brackets(name, start);
        }
        let mut derivatives = 0;
        while self.eat("'") {
            derivatives += 1;
        }
        let is_call = is_call
            || !arguments.is_empty()
            || fold.is_some() && self.sees("{")
            || derivatives > 0 && self.sees("(");
        if is_call {
            arguments.extend(self.bracketed()?);
        }
        let mut call = match fold.and_then(|fold| program_style(fold, &arguments)) {
            _ if !is_call => self.node(Form::Name(name), [], start)?,
            Some((fold, parts)) => self.node(Form::Over(fold), parts, start)?,
            None => self.node(Form::Call(name), arguments, start)?,
        };
        for _ in 0..derivatives {
            call = self.node(Form::Derivative, [call], start)?;
        }
        Ok(call)
    }

    /// Braces as in `Sum {k=1..n} k`, but not as in `min{1, 2}` or `sum{k=1..n, k}`.
    fn sees_ranges_before_body(&self) -> bool {
        let has_range = || self.level(1).any(|(_, token)| token.is_comparison() || token.is("|"));
        let ends = |token: &Token| {
            token.kind == Kind::End
                || [".", ",", ";", ")", "+", "*", "/", "for", "with"]
                    .iter()
                    .any(|end| token.is(end))
        };
        self.sees("{") && has_range() && !ends(self.ahead(self.past_brackets(0)))
    }

    /// The `2F1` of `2F1(a, b; c; z)`.
    fn sees_hypergeometric(&self) -> bool {
        let name = self.ahead(1);
        !name.follows_space
            && name.text.len() == 2
            && name.text.starts_with('F')
            && name.text.ends_with(|c: char| c.is_ascii_digit())
    }

    /// As the sum that defines it.
    fn hypergeometric(&mut self) -> Result<Expr> {
        let start = self.at;
        self.at += if self.peek().kind == Kind::Number { 2 } else { 1 };
        if !self.sees("(") {
            return Err(self.expected("`(`"));
        }
        let ([upper, lower], z) = self.enclosed(|parser| {
            Ok(([parser.parameters()?, parser.parameters()?], parser.number()?))
        })?;
        let k = Expr::named("k_F", self.since(start));
        let rising = |parameter: Expr| Expr::call("Pochhammer", [parameter, k.clone()]);
        let divisors = lower.into_iter().map(rising).chain([Expr::call("factorial", [k.clone()])]);
        let factors = upper
            .into_iter()
            .map(rising)
            .chain(divisors.map(|divisor| Expr::of(Form::Reciprocal, [divisor])));
        let term =
            Vec::from_iter([Expr::of(Form::Power, [z, k.clone()])].into_iter().chain(factors));
        let range = k.clone().related(Relation::AtLeast, Expr::number(0, k.span));
        self.node(
            Form::Over(Fold::Sum),
            [Expr::of(Form::And, [range]), Expr::of(Form::Product, term)],
            start,
        )
    }

    /// `a, b;` or `[a, b],`
    fn parameters(&mut self) -> Result<Vec<Expr>> {
        let (is_bracketed, mut parameters) = (self.eat("["), Vec::new());
        while !self.sees_any(&["]", ";"]) && (parameters.is_empty() || self.eat(",")) {
            parameters.push(self.number()?);
        }
        if is_bracketed {
            self.expect("]")?;
        }
        if self.eat(";") || is_bracketed && self.eat(",") {
            Ok(parameters)
        } else {
            Err(self.expected("`;`"))
        }
    }

    fn call_without_brackets(&mut self, name: String, start: usize) -> Result<Expr> {
        let mut argument = self.signed()?;
        if argument.literal().is_some()
            && self.peek().is_letter()
            && !self.peek().follows_space
            && name != "sqrt"
        {
            argument = Expr::of(Form::Product, [argument, self.signed()?]);
        }
        if self.peek().is_letter() || self.sees("/") {
            return Err(self.unclear(self.since(start), "argument"));
        }
        self.node(Form::Call(name), [argument], start)
    }

    /// Whether the word ahead is a function. A small letter is not, if it also stands alone: then
    /// `k(k+1)` is a product.
    fn sees_call(&self) -> bool {
        let (word, bracket) = (self.peek(), self.ahead(1));
        if !word.is_letter() {
            return bracket.is("(")
                && (!bracket.follows_space
                    || !self.level(2).any(|(_, token)| token.is_comparison()))
                && !self.ahead(2).is("mod")
                || !bracket.follows_space && matches!(&*bracket.text, "(" | "[" | "{");
        }
        if !bracket.is("(") || self.ahead(2).is("mod") && bracket.follows_space {
            return false;
        }
        let has_sum = || self.level(2).any(|(_, token)| token.is("+") || token.is("-"));
        let stands_alone = || {
            self.tokens()
                .windows(2)
                .any(|pair| pair[0].text == word.text && !matches!(&*pair[1].text, "(" | "'"))
        };
        match word.text.as_bytes() {
            [b'a' | b'A'..=b'Z'] => true,
            [b'd'] if !has_sum() => true,
            _ => !stands_alone(),
        }
    }

    /// The body is one summand, and more as long as they use the variable.
    fn big_operator(&mut self, fold: Fold, start: usize) -> Result<Expr> {
        let mut head = self.enclosed(Self::ranges)?;
        // Sum_{k=1}^n
        if let [range] = &mut head[..]
            && range.form == Form::Relation(Relation::Equal)
            && self.eat("^")
        {
            let ends = [range.parts[1].clone(), self.nested(Self::atom)?];
            *range = range.with_part(1, Expr::of(Form::Range, ends));
        }
        let variable = head.iter().find_map(Expr::subject).unwrap_or_default().to_owned();
        let end_of_brackets = self.sees("(").then(|| self.at + self.past_brackets(0));
        let mut body = self.sum_up_to(self.last_use(&variable).unwrap_or(0))?;
        let is_bracketed = end_of_brackets == Some(self.at);
        if self.sees_any(&["+", "-"]) && !self.tokens()[self.at - 1].is(")") {
            self.conventions.push(
                "a sum or product ends at the first + or - after the last use of its variable",
            );
        }
        if body.form == Form::Mod && !is_bracketed && !body.parts[1].mentions(&variable) {
            return Err(body
                .span
                .error("it is not clear whether `mod` applies to each term or to the total")
                .with_help("add brackets"));
        }
        let mut outside = Vec::new();
        // In `Product_{i=1..n} i / Product_{j=1..n} j`, the second is no part of the first.
        let is_apart = |factor: &mut Expr| {
            let inner = if factor.form == Form::Reciprocal { &factor.parts[0] } else { &*factor };
            matches!(inner.form, Form::Over(_))
                && !head.iter().filter_map(Expr::subject).any(|name| inner.mentions(name))
        };
        if fold == Fold::Product && body.form == Form::Product && !is_bracketed {
            let mut factors = body.parts.to_vec();
            outside.extend(factors.pop_if(is_apart));
            body = Expr::joined(Form::Product, factors);
        }
        outside.insert(0, self.node(Form::Over(fold), [Expr::of(Form::And, head), body], start)?);
        self.checked(Expr::joined(Form::Product, outside))
    }
}

/// Maple's `sum(E, k=0..n)`, its mirror image, and PARI's `sum(k=0, n, E)`.
fn program_style(fold: Fold, arguments: &[Expr]) -> Option<(Fold, [Expr; 2])> {
    let (range, body) = match arguments {
        [range, body] | [body, range] if range.is_condition() => (range.clone(), body),
        [first, last, body] if first.form == Form::Relation(Relation::Equal) => {
            let range = Expr::of(Form::Range, [first.parts[1].clone(), last.clone()]);
            (first.parts[0].clone().related(Relation::In, range), body)
        }
        _ => return None,
    };
    Some((fold, [Expr::of(Form::And, [range]), body.clone()]))
}
