//! An endless word after one pass of a morphism.
//!
//! ```text
//! image      = "{" rules "}-transform of" source
//!            | "image of" source "under" morphism | "image under" morphism "of" source
//!            | "apply" morphism "to" source
//! source     = entry | limit
//! ```

use arith::error::Result;

use super::Terms;
use super::rules::Morphism;
use crate::notation::ast::Expr;
use crate::notation::offsets;
use crate::notation::parser::Parser;

/// The name of a sequence of letters, and its first index.
type Source = (String, Expr);

impl Parser {
    pub(super) fn image_of_sequence(&mut self) -> Result<Terms> {
        if self.say("image of") {
            let source = self.source_of_letters()?;
            self.demand("?, under")?;
            let morphism = self.morphism()?.of_numbers()?;
            return self.replaced_letters(&source, &morphism);
        }
        let link = self.pick(&[("image ?, under", "?, of"), ("apply", "to")]);
        self.require(link.is_some() || self.sees("{"), "`image of`")?;
        let morphism = self.morphism()?.of_numbers()?;
        self.demand(link.unwrap_or("- transform of"))?;
        let source = self.source_of_letters()?;
        self.replaced_letters(&source, &morphism)
    }

    fn source_of_letters(&mut self) -> Result<Source> {
        if let Some(entry) = self.attempt(Self::entry)? {
            return Ok((entry.name().unwrap_or_default().into(), offsets::first_index(entry)));
        }
        self.say("the");
        let Terms { term, first } = self.limit_of_morphism()?;
        let first = first.ok_or_else(|| self.unexpected("a word with no index"))?;
        let name = self.automaton_helper("letter", &[&self.index_letter()], |_, _| Ok(term))?;
        Ok((name, self.integer(first)))
    }

    /// One helper lists the image of the block at an index, and then the index of the next block.
    /// Another has what is left of such a list at letter n.
    fn replaced_letters(&mut self, (source, first): &Source, morphism: &Morphism) -> Result<Terms> {
        let n = self.index_letter();
        let piece = self.automaton_helper("piece", &[&n], |parser, own| {
            let mut cases = String::new();
            for [block, image] in morphism.rules.rules() {
                let test =
                    |(at, letter)| format!("{source}(n + {at}) = {letter}").replace(" + 0", "");
                let tests = Vec::from_iter(block.iter().enumerate().map(test)).join(" and ");
                let letters = String::from_iter(image.iter().map(|letter| format!("{letter}, ")));
                cases += &match image.is_empty() {
                    true => format!("{own}(n + {}) if {tests}, ", block.len()),
                    false => format!("[{letters}n + {}] if {tests}, ", block.len()),
                };
            }
            parser.formula(&format!("({cases}otherwise [{source}(n), n + 1])"), &[])
        })?;
        let rest = self.automaton_helper("rest", &[&n], |parser, own| {
            let last = format!("{own}(n - 1)");
            let cases = format!(
                "({piece}(f) if n <= 1, {piece}({last}[2]) if length({last}) = 2, \
                 otherwise [{last}[k] : k in 2..length({last})])"
            );
            parser.formula(&cases, &[("f", first)])
        })?;
        Ok(Terms { term: self.formula(&format!("first({rest}(n))"), &[])?, first: Some(1) })
    }
}
