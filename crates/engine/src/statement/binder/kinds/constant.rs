//! The statements about one real number, and the limits that such a number is often made of.

use arith::error::Result;

use crate::library::functions_named;
use crate::notation::ast::constant::{Analysis, Constant, Form};
use crate::notation::ast::{self, Definition};
use crate::statement::binder::Binder;
use crate::statement::binder::names::is_infinity;
use crate::statement::binder::numbers::subtrahend;
use crate::statement::{Analytic, Kind, Node};

impl Binder<'_> {
    pub(super) fn constant(&mut self, constant: &Constant, helpers: &[Definition]) -> Result<Kind> {
        self.is_in_constant = true;
        self.declare_all(helpers)?;
        let mut values = constant.values.clone();
        values.retain(|value| !self.is_label(value));
        let values = self.numbers(if values.is_empty() { &constant.values } else { &values })?;
        Ok(match constant.form {
            Form::Digits { base } => Kind::Digits { base, values },
            Form::Developed(development) => {
                self.stated_offset = Some(development.usual_offset());
                Kind::Constant { development, values }
            }
        })
    }

    /// In `r = sqrt(2)` and `S(2) = Pi/4`, the first side only names the constant.
    fn is_label(&self, side: &ast::Expr) -> bool {
        let Some(name) = side.callee() else {
            return side.name().is_some() && !self.variables_of([side]).is_empty();
        };
        name.split('_').next().is_some_and(|stem| stem.len() == 1)
            && functions_named(name).is_empty()
            && self.helpers().all(|(_, helper)| helper.name != name)
    }

    pub(in crate::statement::binder) fn analytic(
        &mut self,
        analysis: Analysis,
        variable: &str,
        ends: &[ast::Expr],
        body: &ast::Expr,
    ) -> Result<Node> {
        self.note_cost();
        let mut end = |end: Option<&ast::Expr>, size: fn(&ast::Expr) -> Option<&ast::Expr>| {
            let is_endless = |end| size(end).and_then(ast::Expr::name).is_some_and(is_infinity);
            end.filter(|end| !is_endless(end)).map(|end| self.number(end)).transpose()
        };
        let ends = [end(ends.first(), subtrahend)?, end(ends.get(1), |end| Some(end))?];
        let variable = self.declare(variable);
        Ok(Node::Analytic(Box::new(Analytic {
            analysis,
            ends,
            variable,
            body: self.number(body)?,
        })))
    }
}
