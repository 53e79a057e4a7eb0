//! Partitions.

use arith::error::Result;

use super::vocabulary::{Piece, Vocabulary};
use super::{Objects, Species};
use crate::notation::ast::Expr;
use crate::notation::parser::Parser;

pub const PARTITIONS: Species = Species { nouns: "partitions", read: Parser::partitions };

static PARTITION: Vocabulary = Vocabulary {
    adjectives: &[("strict", "y = 1 for every y in multiplicities(p)")],
    statistics: &[("length|lengths", "length(p)"), ("rank|ranks", "max(p) - length(p)")],
    pieces: &[Piece::numbers("parts|part", "p")],
    has_letters: true,
    ..Vocabulary::EMPTY
};

impl Parser {
    fn partitions(&mut self) -> Result<Objects> {
        let mut objects = self.new_objects(&PARTITION);
        self.object_adjectives(&mut objects)?;
        self.demand("?integer partitions")?;
        self.object_name(&mut objects);
        self.demand("of")?;
        objects.thing.size = self.operand()?;
        objects.class.list = Some(Expr::call("partitions", [objects.thing.size.clone()]));
        Ok(objects)
    }
}
