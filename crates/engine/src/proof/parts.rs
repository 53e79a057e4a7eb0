//! The sections of families that a case has, and their rules.

use std::rc::Rc;

use arith::algebra::{Combination, OrUnfit, Polynomial, Quotient, Result, Rule, Shifted};
use arith::num::ToIndex;

use super::Part;
use super::families::{Family, Origin};
use super::reader::{At, Reader, short};
use crate::plan::derived::plain_range;
use crate::statement::{Fold, Node};

const MOST_PARTS: usize = 1000;

#[derive(Default)]
pub struct Parts {
    /// Each family with a slope that it is taken at, and its lowest offset there.
    strands: Vec<(Rc<Family>, [i64; 2])>,
    /// The strand of each part, and its offset, which is below the slope.
    sections: Vec<(usize, i64)>,
    /// Whether the lowest offsets stay, as they do once the rules are being read.
    is_fixed: bool,
}

impl Reader<'_> {
    /// The term of the family at this index.
    pub(super) fn section(
        &mut self,
        family: Rc<Family>,
        index @ [slope, offset]: [i64; 2],
    ) -> Result<Quotient> {
        let Parts { strands, sections, is_fixed } = &mut self.parts;
        let known = strands.iter().position(|it| Rc::ptr_eq(&it.0, &family) && it.1[0] == slope);
        let strand = known.unwrap_or(strands.len());
        strands.extend(known.is_none().then_some((family, index)));
        if !*is_fixed {
            strands[strand].1[1] = strands[strand].1[1].min(offset);
        }
        let section = (strand, offset.rem_euclid(slope));
        let part = sections.iter().position(|it| *it == section).unwrap_or(sections.len());
        sections.extend((part == sections.len()).then_some(section));
        (part < MOST_PARTS).or_unfit()?;
        Ok(Shifted { part, shift: offset.div_euclid(slope) }.into())
    }

    /// With those that their rules bring in.
    pub(super) fn ruled_parts(&mut self) -> Result<Vec<Part>> {
        self.parts.is_fixed = true;
        let mut all = Vec::new();
        while let Some(&(strand, offset)) = self.parts.sections.get(all.len()) {
            let (family, [slope, lowest]) = self.parts.strands[strand].clone();
            self.from = 0;
            let (leading, right) = self.rule(&family, [slope, offset])?;
            let lags = right.factors().filter_map(|it| {
                let (own, earlier) = self.parts.sections[it.part];
                (own == strand).then_some(offset - earlier - slope * it.shift)
            });
            // A function may call itself by way of another.
            let order = lags.fold(matches!(family.origin, Origin::Function(..)).into(), i64::max);
            let floor = (lowest + order - offset - 1).div_euclid(slope) + 1;
            let rule = Rule { leading, right, from: self.from, floor };
            all.push(Part { family: family.description.clone(), index: [slope, offset], rule });
        }
        Ok(all)
    }

    /// A polynomial, and its product with the term.
    fn rule(
        &mut self,
        family: &Rc<Family>,
        index @ [slope, offset]: [i64; 2],
    ) -> Result<(Polynomial, Combination)> {
        let effort = self.effort;
        let Quotient { top, bottom } = match &family.origin {
            Origin::Recurrences(turns) => {
                self.demand_multiple(&slope.into(), &turns.len().into())?;
                let recurrence = &turns[offset.index() % turns.len()];
                self.reach(index, recurrence.from);
                let (leading, earlier) = recurrence.coefficients().split_first().or_unfit()?;
                let mut right = Combination::default();
                for (lag, coefficient) in (1..).zip(earlier).filter(|it| !it.1.is_zero()) {
                    let term = self.section(family.clone(), [slope, offset - lag])?.top;
                    let factor = coefficient.negated().at_line(slope, offset, effort)?;
                    right = right.plus(&term.scaled(&factor, effort)?);
                }
                // A common factor stays, since the rule says nothing at its roots.
                Quotient { top: right, bottom: leading.at_line(slope, offset, effort)? }
            }
            Origin::Function(scope, id) => self.by_rules(scope, *id, index)?.or_unfit()?,
            Origin::Running(scope, fold) => {
                let (slot, [low, _], body) = plain_range(fold)?;
                self.reach(
                    index,
                    short(&scope.constant(low.or_unfit()?)?.into_integer().or_unfit()?)?,
                );
                let earlier = self.section(family.clone(), [slope, offset - 1])?;
                let last = self.read(body, At { scope, slot, index })?;
                match fold.node {
                    Node::Fold(Fold::Sum, ..) => earlier.plus(&last, effort)?,
                    _ => earlier.times(&last, effort)?,
                }
            }
        };
        Ok((bottom, top))
    }
}
