//! The growth series of a Coxeter group, which counts its elements by their length.
//!
//! ```text
//! growth     = ("number of reduced words of length n in" | "growth series for") group
//! group      = "Coxeter group on" count "generators S_i with relations"
//!                  "(S_i)^2 = (S_i S_j)^" count "= I"
//!            | ["affine"] ("Weyl" | "Coxeter") "group" ["of type"] type
//!                  ["on" rank "generators" ["and order" count]]
//! ```

use arith::error::Result;
use arith::num::Int;

use super::Parts;
use crate::notation::ast::{Expr, Head, Scaling};
use crate::notation::parser::Parser;

const HIGHEST_RANK: i64 = 200;
const LARGEST_COUNT: i64 = 1_000_000;

impl Parser {
    pub(super) fn growth_of_group(&mut self) -> Result<Parts> {
        self.say("a ( n ) =|is ?the");
        if self.say("number of reduced words of length n in") {
            self.conventions.push("reduced words for the same element count as one");
        } else if !self.say("number of elements of length n in") {
            self.demand("growth series|sequence|function for|of")?;
        }
        self.say("the");
        let series = match self.say("Coxeter group on|with") {
            true => self.group_by_relations()?,
            false => self.group_by_type()?,
        };
        let scaling = Some(Scaling::Ordinary);
        Ok((Head::Series { scaling, sides: vec![series], powers: None, parity: None }, Vec::new()))
    }

    /// Steinberg's formula: 1/W(1/x) is the sum of (-1)^|T|/W_T(x) over the sets T of generators whose
    /// group is finite. From m = 3 on, those are the sets of at most two. At m = 2 all commute.
    fn group_by_relations(&mut self) -> Result<Expr> {
        let g = self.count_from(1)?;
        self.demand("generators")?;
        let name = self.peek().text.strip_suffix("_i").unwrap_or("S").to_owned();
        self.demand(&format!("{name}_i with|and relations"))?;
        if !self.say(&format!("{name}_i ^ 2")) {
            self.demand(&format!("( {name}_i ) ^ 2"))?;
        }
        self.demand(&format!("= ( {name}_i ?* {name}_j ) ^"))?;
        let m = self.count_from(2)?;
        self.demand("= I|1|e")?;
        let (others, pairs) = (g - 1, g * (g - 1) / 2);
        let series = match (g, m) {
            (1, _) | (_, 2) => format!("(1 + x)^{g}"),
            (2, _) => format!("(1 + x)*(1 - x^{m})/(1 - x)"),
            _ => {
                let ends = format!("{}*x^{m} - {}*x^{}", pairs - 1, pairs - others, m + 1);
                format!("(1 + x)*(1 - x^{m})/(1 - {others}*x + {ends})")
            }
        };
        self.formula(&series, &[])
    }

    fn count_from(&mut self, least: i64) -> Result<i64> {
        let count = self.peek().text.parse().ok().filter(|it| (least..=LARGEST_COUNT).contains(it));
        let expected = || self.unexpected(&format!("a number from {least} to {LARGEST_COUNT}"));
        let count = count.ok_or_else(expected)?;
        self.take();
        Ok(count)
    }

    /// By Chevalley's product over the degrees, and Bott's for an affine group.
    fn group_by_type(&mut self) -> Result<Expr> {
        let is_affine = self.pick(&[("affine", true), ("finite", false)]) == Some(true);
        self.demand("Weyl|Coxeter group")?;
        let affine = if is_affine { "affine" } else { "?finite" };
        self.say(&format!("( or {affine} Weyl|Coxeter|reflection group )"));
        self.say("of type");
        let degrees = self.peek().text.split_at_checked(1).and_then(|(family, rank)| {
            degrees(family, rank.trim_start_matches('_').parse().ok()?, is_affine)
        });
        let expected = format!("a type such as B_7, with a rank of at most {HIGHEST_RANK}");
        let degrees = degrees.ok_or_else(|| self.unexpected(&expected))?;
        self.take();
        if !is_affine && self.say("on") {
            self.demand(&format!("{} generators", degrees.len()))?;
            let order = degrees.iter().fold(Int::ONE, |order, &degree| &order * degree);
            if self.say("and|of|with order") {
                self.demand(&order.to_string())?;
            }
        }
        let product = |less: i64| {
            Vec::from_iter(degrees.iter().map(|it| format!("(1 - x^{})", it - less))).join("*")
        };
        let exponents = if is_affine { format!("*{}", product(1)) } else { String::new() };
        self.formula(&format!("{}/((1 - x)^{}{exponents})", product(0), degrees.len()), &[])
    }
}

/// Of the basic invariants of the finite group.
fn degrees(family: &str, rank: i64, is_affine: bool) -> Option<Vec<i64>> {
    Some(match (family, rank) {
        ("A", 1..=HIGHEST_RANK) => (2..=rank + 1).collect(),
        ("B" | "C", 2..=HIGHEST_RANK) => (1..=rank).map(|k| 2 * k).collect(),
        ("D", 3..=HIGHEST_RANK) => (1..rank).map(|k| 2 * k).chain([rank]).collect(),
        ("E", 6) => vec![2, 5, 6, 8, 9, 12],
        ("E", 7) => vec![2, 6, 8, 10, 12, 14, 18],
        ("E", 8) => vec![2, 8, 12, 14, 18, 20, 24, 30],
        ("F", 4) => vec![2, 6, 8, 12],
        ("G", 2) => vec![2, 6],
        ("H", 3) if !is_affine => vec![2, 6, 10],
        ("H", 4) if !is_affine => vec![2, 12, 20, 30],
        _ => return None,
    })
}
