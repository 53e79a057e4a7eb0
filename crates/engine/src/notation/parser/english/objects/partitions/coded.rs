//! Objects that a number stands for: the partition with a Heinz number, the n-th standard composition.

use arith::error::Result;

use super::words::{COMPOSITION, PARTITION};
use crate::notation::ast::{Expr, Relation};
use crate::notation::parser::Parser;
use crate::notation::parser::english::class::Class;
use crate::notation::parser::english::noun::Place;
use crate::notation::parser::english::objects::vocabulary::Vocabulary;
use crate::notation::parser::english::objects::{Objects, Thing};

impl Parser {
    pub(super) fn partition_with_heinz_number(&mut self) -> Result<Objects> {
        if self.say("conjugate ?partition of ?the") {
            let mut one = self.nested(Self::partition_with_heinz_number)?;
            one.stand_for(Expr::call("conjugate", [one.thing.itself.clone()]));
            return Ok(one);
        }
        self.demand("?integer partition with|having|whose|of heinz number ?is")?;
        let number = self.without_words(Self::operand)?;
        Ok(self.one_object(parts_of(number), &PARTITION))
    }

    pub(super) fn standard_composition(&mut self) -> Result<Objects> {
        let index = match self.ordinal()? {
            Some(index)
                if self.say_any(&["composition in standard order", "standard composition"]) =>
            {
                index
            }
            Some(_) => return Err(self.unexpected("`composition in standard order`")),
            None => {
                self.demand("compositions in standard order")?;
                self.discourse.topic.clone().ok_or_else(|| self.unexpected("`n-th`"))?
            }
        };
        if !self.say("( graded reverse lexicographic ?order ?, ?A066099 )")
            && self.hears("( row")
            && self.reach(3, "of A066099 )").is_some()
        {
            self.at += 6;
        }
        Ok(self.one_object(Expr::call("standardcomposition", [index]), &COMPOSITION))
    }

    fn one_object(&mut self, list: Expr, vocabulary: &'static Vocabulary) -> Objects {
        let size = Expr::call("sum", [list.clone()]);
        Objects { thing: Thing::object(list, size, vocabulary), ..self.new_objects(vocabulary) }
    }

    /// "Heinz numbers of strict partitions of even numbers", as a class of numbers.
    pub fn heinz_numbers(&mut self) -> Result<Class> {
        self.demand("heinz numbers")?;
        self.say("?, in increasing order ?,");
        self.demand("of ?all ?the")?;
        let number = self.fresh("k");
        let mut objects = self.one_object(parts_of(number.clone()), &PARTITION);
        let thing = objects.thing.clone();
        self.concerning(&thing, |parser| {
            parser.object_adjectives(&mut objects)?;
            parser.demand("?integer partitions")?;
            if let Some(sizes) = parser.attempt(|it| {
                let sizes = it.demand("of").and_then(|()| it.class(Place::Bare))?;
                it.require(sizes.is_plural, "a plural").map(|()| sizes)
            })? {
                objects.narrow(parser.is_member(&thing.size, &sizes)?);
            }
            parser.object_clauses(&mut objects)
        })?;
        self.require(objects.weight.is_none(), "the end of the phrase")?;
        let mut class = Class { conditions: objects.class.conditions, ..Class::of(number) };
        class.add_bound(Relation::AtLeast, self.integer(1));
        self.additions.is_worded = true;
        Ok(class)
    }
}

fn parts_of(heinz_number: Expr) -> Expr {
    Expr::call("reverse", [Expr::call("primeindices", [heinz_number])])
}
