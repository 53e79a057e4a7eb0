//! Prints what is done with a function of a real variable.

use super::{Printer, joined};
use crate::notation::ast::constant::Analysis;
use crate::statement::Analytic;

impl Printer<'_> {
    pub(super) fn analytic(
        &self,
        Analytic { analysis, arguments, variable, body }: &Analytic,
    ) -> String {
        let (x, body) = (&variable.name, self.operand(body));
        let ends = joined(arguments, |end| self.operand(end), "..");
        match analysis {
            Analysis::Integral => format!("(Integral_{{{x}={ends}}} {body} d{x})"),
        }
    }
}
