//! The head of a constant: "Decimal expansion of E".

use arith::error::Result;

use super::Parser;
use crate::notation::ast::Head;
use crate::notation::ast::constant::{Constant, Form};

const BASES: [(&str, i64); 6] = [
    ("decimal expansion of", 10),
    ("decimal digits of", 10),
    ("binary expansion of", 2),
    ("ternary expansion of", 3),
    ("octal expansion of", 8),
    ("hexadecimal expansion of", 16),
];

impl Parser {
    pub(super) fn constant(&mut self) -> Result<Option<Head>> {
        if let Some(base) = self.choose(&BASES) {
            return Ok(Some(self.constant_as(Form::Digits { base })?));
        }
        if self.eat("expansion in base") {
            let base = self.signed()?.value()?;
            let value = base.literal().and_then(|base| base.small()).filter(|&base| base > 1);
            let base = value.ok_or_else(|| base.span.error("a base is a number from 2 on"))?;
            self.expect("of")?;
            return Ok(Some(self.constant_as(Form::Digits { base })?));
        }
        self.eat("simple");
        if !self.eat("continued fraction") {
            return Ok(None);
        }
        self.eat("expansion");
        self.eat_any(&["for", "of"]);
        Ok(Some(self.constant_as(Form::ContinuedFraction)?))
    }

    fn constant_as(&mut self, form: Form) -> Result<Head> {
        Ok(Head::Constant(Constant { form, values: self.sides()? }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::parse;

    #[test]
    fn the_head_gives_the_form() {
        let form = |text| match parse(text).unwrap().head {
            Head::Constant(constant) => Some(constant.form),
            _ => None,
        };
        assert_eq!(form("Binary expansion of Pi"), Some(Form::Digits { base: 2 }));
        assert_eq!(form("Expansion in base 7 of Pi"), Some(Form::Digits { base: 7 }));
        assert_eq!(form("Continued fraction for e"), Some(Form::ContinuedFraction));
    }
}
