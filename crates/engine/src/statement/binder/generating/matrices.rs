//! The cells of a matrix, as a formula in n and k. Both count from 0, and k is at most n.

use arith::error::{Error, Result, Span};
use terms::sequence::{Direction, Layout};

use super::{filled, shifted};
use crate::notation::ast::{Definition, Expr, ExprKind, Head, Matrix, Syntax};
use crate::statement::FunctionId;
use crate::statement::binder::Binder;

const PRODUCT: &str = "Sum_{j=k..n} c(n, j)*g(j, k)";

const INVERSE: &str = "h(n, n) = 1/c(n, n); h(n, k) = -(Sum_{j=k..n-1} c(n, j)*h(j, k))/c(n, n)";

/// The coefficient of x^n*y^k in the continued fraction of DELTA, taken j + 1 levels up.
const DELTA: &str = "h(n, j, k) = 0 if j < 0 or k < 0 or k > n, otherwise 1 if n == 0, otherwise \
    h(n, j-1, k) + r(j)*h(n-1, j+1, k) + s(j)*h(n-1, j+1, k-1)";

/// An entry or a helper that has two indices.
#[derive(Clone)]
pub(super) struct Table {
    name: String,
    /// The indices of its first cell.
    pub corner: [i64; 2],
    /// `None` for a triangle.
    pub direction: Option<Direction>,
}

impl Table {
    /// At indices that count from 0.
    pub fn cell(&self, indices: &[Expr]) -> Expr {
        let own = indices.iter().zip(self.corner).map(|(index, first)| shifted(index, first));
        Expr::call(&self.name, Vec::from_iter(own))
    }
}

impl Binder<'_> {
    /// The same statement with a head and a rule for T(n,k), if its one formula is a matrix. With a
    /// sequence as its last factor, that formula is a sequence again.
    pub(in crate::statement::binder) fn with_table_head(
        &mut self,
        syntax: &Syntax,
    ) -> Result<Option<Syntax>> {
        let (Head::Formula, Some(rule)) = (&syntax.head, syntax.definitions.first()) else {
            return Ok(None);
        };
        let (value, span) = (&rule.values[0], rule.values[0].span);
        let is_table = |part: &&Expr| !self.is_sequence(part);
        let is_whole = rule.left.callee() == Some("a") && rule.left.span == syntax.span;
        if !is_whole || value.name().is_some() || !value.matrices().iter().any(is_table) {
            return Ok(None);
        }
        let (mut syntax, [n, k]) = (syntax.clone(), indices(span));
        if let ExprKind::Product(factors) = value.kind()
            && let [matrix @ .., vector] = &factors[..]
            && self.is_sequence(vector)
        {
            syntax.definitions[0].values[0] = self.times_vector(Expr::product(matrix), vector, &n);
            return Ok(Some(syntax));
        }
        syntax.head = self.direction_of(value).map_or(Head::Triangle, |it| Head::Array(Some(it)));
        syntax.definitions[0] = Definition { left: Expr::call("T", [n, k]), ..rule.clone() };
        Ok(Some(syntax))
    }

    fn times_vector(&mut self, matrix: Expr, vector: &Expr, n: &Expr) -> Expr {
        self.assume("a triangle times a sequence is a matrix times a column");
        let diagonal = Expr::product([vector.clone(), identity(vector.span)]);
        let (product, zero) = (Expr::product([matrix, diagonal]), Expr::number(0, n.span));
        crate::notation::ast::Slice::RowSums.of([product, zero, n.clone()])
    }

    /// Whether it is the name of an entry that has no rows.
    fn is_sequence(&self, part: &Expr) -> bool {
        self.layout_of(part).is_some_and(|layout| matches!(layout, Layout::List))
    }

    fn layout_of(&self, part: &Expr) -> Option<Layout> {
        Some(self.references[self.reference(part.name()?)?].sequence.shape().layout)
    }

    /// Of the first entry in it, if that is an array.
    fn direction_of(&self, matrix: &Expr) -> Option<Direction> {
        match matrix.exprs().find_map(|part| self.layout_of(part))? {
            Layout::Antidiagonals(direction) => Some(direction),
            _ => None,
        }
    }

    /// Writes out the rule of a table whose value is a matrix. The table starts at `corner`.
    pub(in crate::statement::binder) fn write_out_matrix(
        &mut self,
        cell: FunctionId,
        corner: [i64; 2],
        is_array: bool,
    ) -> Result<()> {
        let [Definition { left, values, guards }] = &self.functions[cell].definitions.clone()[..]
        else {
            return Ok(());
        };
        if !values[0].is_matrix() || guards.iter().any(|guard| guard.is_case) {
            return Ok(());
        }
        let (matrix, span) = (&values[0], values[0].span);
        if self.direction_of(matrix).is_some() != is_array {
            return Err(span.error("a triangle and an array cannot stand for each other"));
        }
        let value = if corner == [0, 0] && left.arguments() == indices(span) {
            self.cells(matrix)?
        } else {
            let own = left.arguments().iter().zip(corner);
            let own = own.map(|(index, first)| shifted(index, first.saturating_neg()));
            self.table(matrix)?.cell(&Vec::from_iter(own))
        };
        let first_entry = matrix.exprs().filter_map(|part| self.reference(part.name()?)).next();
        let first_row = first_entry.filter(|&id| self.references[id].sequence.shape().has_rows());
        let first_row = first_row.map_or(0, |id| self.references[id].sequence.shape().corner[0]);
        self.stated_offset.get_or_insert(first_row);
        self.functions[cell].definitions[0].values[0] = value;
        Ok(())
    }

    pub(super) fn table(&mut self, matrix: &Expr) -> Result<Table> {
        if let (Some(Matrix::Whole), [inner]) = (matrix.matrix(), matrix.arguments()) {
            return self.scoped(|binder| binder.table(inner));
        }
        let direction = self.direction_of(matrix);
        let Some((name, id)) = matrix.name().and_then(|name| Some((name, self.reference(name)?)))
        else {
            let cells = self.cells(matrix)?;
            let name = self.helper("h(n, k) = v", &[("v", &|_| cells.clone())], matrix.span)?;
            // It keeps the indices of the triangle that it is made from.
            let entries = matrix.exprs().filter_map(|part| self.reference(part.name()?));
            let mut shapes = entries.map(|id| self.references[id].sequence.shape());
            let corner = shapes
                .find(|it| matches!(it.layout, Layout::Triangle))
                .map_or([0, 0], |it| it.corner);
            if corner == [0, 0] {
                return Ok(Table { name, corner, direction });
            }
            let own = indices(matrix.span).into_iter().zip(corner);
            let cell = Expr::call(
                &name,
                Vec::from_iter(own.map(|(index, first)| shifted(&index, first.saturating_neg()))),
            );
            let name = self.helper("h(n, k) = v", &[("v", &|_| cell.clone())], matrix.span)?;
            return Ok(Table { name, corner, direction });
        };
        let shape = self.references[id].sequence.shape();
        if !matches!(shape.layout, Layout::Triangle | Layout::Antidiagonals(_)) {
            let error = matrix.span.error(format!("{name} is not a regular triangle or an array"));
            return Err(error.with_help("an entry is one if it has the keyword `tabl`"));
        }
        Ok(Table { name: name.into(), corner: shape.corner, direction })
    }

    fn triangle_of(&mut self, matrix: &Expr) -> Result<Table> {
        let table = self.table(matrix)?;
        if table.direction.is_some() {
            return Err(matrix
                .span
                .error("only triangles can be multiplied or inverted, not arrays"));
        }
        Ok(table)
    }

    fn cells(&mut self, matrix: &Expr) -> Result<Expr> {
        self.refuse_letters(&Expr::number(0, matrix.span), &["n", "k"])?;
        self.scoped(|binder| match (matrix.matrix(), matrix.arguments()) {
            (Some(Matrix::Whole), [inner]) => binder.cells(inner),
            (Some(Matrix::Cells), [formula]) => Ok(formula.clone()),
            (Some(Matrix::Mirror), [inner]) => {
                let table = binder.table(inner)?;
                let cell = if table.direction.is_some() { "c(k, n)" } else { "c(n, n - k)" };
                filled(cell, &[("c", &|at| table.cell(at))], matrix.span)
            }
            (Some(Matrix::Delta), [first, second]) => binder.delta(first, second),
            (Some(kind), [g, f]) => binder.riordan(g, f, kind == Matrix::ExponentialRiordan),
            _ => binder.arithmetic(matrix),
        })
    }

    fn arithmetic(&mut self, matrix: &Expr) -> Result<Expr> {
        let span = matrix.span;
        match matrix.kind() {
            _ if matrix.name() == Some("I") || *matrix == identity(span) => {
                filled("[n = k]", &[], span)
            }
            ExprKind::Name(_) if matrix.is_matrix() => Ok(self.table(matrix)?.cell(&indices(span))),
            ExprKind::Sum(terms) => {
                let is_array = |term| self.direction_of(term).is_some();
                if terms.iter().any(|term| is_array(term) != is_array(&terms[0])) {
                    return Err(span.error("a triangle and an array cannot be added"));
                }
                Ok(Expr::sum(terms.iter().map(|it| self.cells(it)).collect::<Result<Vec<_>>>()?))
            }
            ExprKind::SquareBrackets(inner) if inner.is_matrix() => self.cells(inner),
            ExprKind::Negative(inner) => Ok(self.cells(inner)?.negative()),
            ExprKind::Mod { value, modulus } if modulus.literal().is_some() => {
                Ok(Expr::of(ExprKind::Mod { value: self.cells(value)?, modulus: modulus.clone() }))
            }
            ExprKind::Product(factors) => self.matrix_product(factors, span),
            ExprKind::Power { base, exponent }
                if let Some(times @ (..=-1 | 1..)) =
                    exponent.literal().and_then(|it| it.small()) =>
            {
                Ok(self.matrix_power(base, times)?.cell(&indices(span)))
            }
            _ => Err(not_a_matrix(span)),
        }
    }

    fn matrix_product(&mut self, factors: &[Expr], span: Span) -> Result<Expr> {
        if let [sequence, unit] = factors
            && *unit == identity(span)
            && let Some(id) = sequence.name().and_then(|name| self.reference(name))
            && self.is_sequence(sequence)
        {
            let (name, first) =
                (self.references[id].name.clone(), self.references[id].sequence.shape().offset);
            self.assume(format!("a diagonal matrix starts with {name}({first})"));
            let term = |at: &[Expr]| Expr::call(&name, [shifted(&at[0], first)]);
            return filled("(c(n) if n = k, otherwise 0)", &[("c", &term)], span);
        }
        let (mut scalars, matrices): (Vec<_>, Vec<_>) =
            factors.iter().cloned().partition(|factor| factor.free_names().is_empty());
        let cells = match &matrices[..] {
            [] => return Err(not_a_matrix(span)),
            [only] => self.cells(only)?,
            [first, middle @ .., last] => {
                self.assume("`*` between triangles is the product of matrices");
                let mut left = self.triangle_of(first)?;
                for factor in middle {
                    let right = self.triangle_of(factor)?;
                    left = self.product_of(&left, &right, span)?;
                }
                let right = self.triangle_of(last)?;
                filled(PRODUCT, &[("c", &|at| left.cell(at)), ("g", &|at| right.cell(at))], span)?
            }
        };
        scalars.push(cells);
        Ok(Expr::product(scalars))
    }

    fn product_of(&mut self, left: &Table, right: &Table, span: Span) -> Result<Table> {
        let rule = format!("h(n, k) = {PRODUCT}");
        let name =
            self.helper(&rule, &[("c", &|at| left.cell(at)), ("g", &|at| right.cell(at))], span)?;
        Ok(Table { name, corner: [0, 0], direction: None })
    }

    fn matrix_power(&mut self, matrix: &Expr, times: i64) -> Result<Table> {
        let (mut base, span) = (self.triangle_of(matrix)?, matrix.span);
        if times < 0 {
            let name = self.helper(INVERSE, &[("c", &|at| base.cell(at))], span)?;
            base = Table { name, corner: [0, 0], direction: None };
        }
        let (size, mut power) = (times.unsigned_abs(), base.clone());
        for bit in (0..size.ilog2()).rev() {
            power = self.product_of(&power, &power, span)?;
            if size >> bit & 1 == 1 {
                power = self.product_of(&power, &base, span)?;
            }
        }
        Ok(power)
    }

    /// Some authors leave the factor x out of f, and then f(0) is not 0.
    fn riordan(&mut self, g: &Expr, f: &Expr, is_exponential: bool) -> Result<Expr> {
        let (pair, span) = (Expr::sum([g.clone(), f.clone()]), g.span.to(f.span));
        self.refuse_letters(&pair, &["n", "k"])?;
        if g.is_literal(1) && self.choices.offset == 1 {
            let error =
                span.error("with offset 1, the column 1, 0, 0, ... may be meant to be left out");
            return Err(error.with_help("write T(n,k) = [x^n] f^k, with the range of k"));
        }
        let x = match &self.variables_of([&pair])[..] {
            [x] => x.clone(),
            _ => return Err(span.error("a Riordan array has two series in one variable")),
        };
        let column = filled("g*f^k", &[("g", &|_| g.clone()), ("f", &|_| f.clone())], span)?;
        let constant = Expr::coefficient(&x, Expr::number(0, span), f.clone());
        let power = filled("(n if c = 0, otherwise n - k)", &[("c", &|_| constant.clone())], span)?;
        let power = if has_factor(f, &x) { Expr::named("n", span) } else { power };
        let cell = Expr::coefficient(&x, power, column);
        filled(if is_exponential { "n!/k!*c" } else { "c" }, &[("c", &|_| cell.clone())], span)
    }

    fn delta(&mut self, first: &Expr, second: &Expr) -> Result<Expr> {
        let span = first.span.to(second.span);
        self.refuse_letters(&Expr::sum([first.clone(), second.clone()]), &["n", "j", "k"])?;
        let member = |list: &Expr, at: &[Expr]| {
            let place =
                Expr::call("min", [shifted(&at[0], 1), Expr::call("length", [list.clone()])]);
            Expr::of(ExprKind::Member { list: list.clone(), place })
        };
        let name = self.helper(
            DELTA,
            &[("r", &|at| member(first, at)), ("s", &|at| member(second, at))],
            span,
        )?;
        let [n, k] = indices(span);
        Ok(Expr::call(&name, [n, Expr::number(0, span), k]))
    }
}

fn indices(span: Span) -> [Expr; 2] {
    ["n", "k"].map(|name| Expr::named(name, span))
}

/// `0^(n-k)`.
fn identity(span: Span) -> Expr {
    let [n, k] = indices(span);
    Expr::number(0, span).power(Expr::sum([n, k.negative()]))
}

/// Whether its form shows that it is written with its factor x, as `x/(1 - x)` is.
fn has_factor(series: &Expr, x: &str) -> bool {
    let is_x = |factor: &Expr| factor.name() == Some(x);
    matches!(series.kind(), ExprKind::Product(factors) if factors.iter().any(is_x)) || is_x(series)
}

fn not_a_matrix(span: Span) -> Error {
    span.error("a matrix is expected here").with_help("for single cells, write A007318(n, k)")
}
