//! The head of a triangle or an array, and the way that it is read.

use arith::error::Result;
use terms::sequence::Direction;

use super::Parser;
use crate::notation::ast::Head;

const DIRECTIONS: [(&str, Direction); 8] = [
    ("ascending", Direction::Ascending),
    ("rising", Direction::Ascending),
    ("upward", Direction::Ascending),
    ("upwards", Direction::Ascending),
    ("descending", Direction::Descending),
    ("falling", Direction::Descending),
    ("downward", Direction::Descending),
    ("downwards", Direction::Descending),
];

impl Parser {
    pub(super) fn table(&mut self) -> Result<Option<Head>> {
        let is_triangular = self.sees_any(&["triangular", "irregular"]);
        while self.eat_any(&[
            "irregular",
            "regular",
            "number",
            "square",
            "rectangular",
            "triangular",
        ]) {}
        let Some(is_triangle) =
            self.choose(&[("triangle", true), ("array", is_triangular), ("table", is_triangular)])
        else {
            return Ok(None);
        };
        self.eat(",");
        self.skip_declaration(&["read", "by", ",", ":", "(", "for", "with", "where", "."]);
        Ok(Some(if is_triangle { Head::Triangle } else { Head::Array(None) }))
    }

    pub(super) fn sees_rule_for_cells(&self) -> bool {
        let defines_cell = self.sees_any(&["T (", "A ("])
            && self.sees_two_arguments(1)
            && self.ahead(self.past_brackets(1)).is("=");
        defines_cell && !self.tokens.windows(2).any(|pair| pair[0].is("a") && pair[1].is("("))
    }

    pub(super) fn table_remark(&mut self, head: &mut Head) -> Result<bool> {
        match head {
            Head::Triangle | Head::Array(_) if self.eat_any(&["read by", "by"]) => {
                let before = self.choose(&DIRECTIONS);
                if before.is_none() && self.eat("rows") {
                    *head = Head::Triangle;
                } else {
                    if !self.eat("antidiagonals") {
                        let ways = if before.is_some() {
                            "`antidiagonals`"
                        } else {
                            "`rows` or `antidiagonals`"
                        };
                        return Err(self.expected(ways));
                    }
                    *head = Head::Array(before.or_else(|| self.choose(&DIRECTIONS)));
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
