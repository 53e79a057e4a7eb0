//! Prints what is done with a function of a real variable.

use arith::real::analysis::Which;

use super::Printer;
use crate::notation::ast::constant::Analysis;
use crate::statement::{Analytic, Expr};

impl Printer<'_> {
    pub(super) fn analytic(
        &self,
        Analytic { analysis, ends, variable, body }: &Analytic,
    ) -> String {
        let (x, body) = (&variable.name, self.operand(body));
        let end = |end: &Option<Expr>| end.as_ref().map(|end| self.operand(end));
        let (low, high) =
            (end(&ends[0]).unwrap_or("-oo".into()), end(&ends[1]).unwrap_or("oo".into()));
        match analysis {
            Analysis::Integral => format!("(Integral_{{{x}={low}..{high}}} {body} d{x})"),
            Analysis::Limit => format!("(Limit_{{{x}->oo}} {body})"),
            Analysis::Root(which) => {
                let range = match ends {
                    [None, None] => String::new(),
                    _ => format!(" between {low} and {high}"),
                };
                format!("(the {} real root {x} of {body} = 0{range})", words(*which))
            }
        }
    }
}

fn words(which: Which) -> String {
    let ranked = |passed: u8, extreme: &str| match passed {
        0 => extreme.to_owned(),
        1 => format!("second {extreme}"),
        2 => format!("third {extreme}"),
        _ => format!("{}th {extreme}", u32::from(passed) + 1),
    };
    match which {
        Which::Only => "only".into(),
        Which::Middle => "middle".into(),
        Which::Least(passed) => ranked(passed, "least"),
        Which::Greatest(passed) => ranked(passed, "greatest"),
    }
}
