//! The CROSSREFS field. What the statement says is stated outright; what only agrees on terms
//! "appears to be" so.

use std::collections::BTreeSet;

use engine::statement::{Callee, Expr, Fold, Kind, List, Node, Statement};
use terms::format::entry::Tag;
use terms::lookup::Way;
use terms::sequence::{Id, Layout};
use terms::text::counted;

use super::{Section, Submission};
use crate::catalog::Known;

/// A match on fewer terms is told to the user, but is not put in the entry.
const FEWEST_FOR_CF: u64 = 16;

impl Submission<'_> {
    /// Only for the A-numbers that the entry's own field lacks.
    pub(super) fn crossrefs(&self, notes: &mut Vec<String>) -> Vec<String> {
        let mut cited = Vec::from_iter(self.subject.head.id);
        cited.extend(self.entry.iter().flat_map(|entry| entry.cited_in(Tag::CrossReferences)));
        let new_id = |name: &str, cited: &[Id]| Id::parse(name).filter(|id| !cited.contains(id));

        let (formula, mut lines) = (self.formula(), Vec::new());
        let statement = formula.as_ref().map(|formula| formula.statement());
        if let Some((section, table)) = statement.and_then(stated_section)
            && let Some(id) = new_id(table, &cited)
        {
            lines.push(format!("{} of {id}.", section.title()));
            cited.push(id);
        }

        let is_new = |(_, known): &&(Section, Known)| new_id(&known.sequence, &cited).is_some();
        let sections = Vec::from_iter(self.sections.iter().filter(is_new));
        let are_alike = |(a, _): &&(Section, Known), (b, _): &&(Section, Known)| {
            std::mem::discriminant(a) == std::mem::discriminant(b)
        };
        lines.extend(sections.chunk_by(are_alike).map(apparent_line));
        notes.extend(evidence(&sections));
        cited.extend(sections.iter().filter_map(|(_, known)| Id::parse(&known.sequence)));

        let is_related = |known: &&Known| {
            known.is_live()
                && !known.may_be_duplicate
                && !matches!(known.way, Way::Mistyped | Way::Reduced)
                && known.compared >= FEWEST_FOR_CF
        };
        let related = self.similar.iter().filter(is_related).map(|known| &known.sequence);
        let references = statement.iter().flat_map(|it| &it.references).map(|it| &it.name);
        let others = references.chain(related).filter_map(|name| new_id(name, &cited));
        let others = BTreeSet::from_iter(others.map(|id| id.to_string()));
        if !others.is_empty() {
            lines.push(format!("Cf. {}.", Vec::from_iter(others).join(", ")));
        }
        lines
    }
}

/// One section, or several columns or rows.
fn apparent_line(sections: &[&(Section, Known)]) -> String {
    let number = |(section, _): &&(Section, Known)| match section {
        Section::Column(number) | Section::Row(number) => Some(*number),
        _ => None,
    };
    let numbers = Vec::from_iter(sections.iter().filter_map(number));
    let range = match numbers[..] {
        [first, .., last] if last.abs_diff(first) + 1 == numbers.len() as u64 => {
            format!("{first}..{last}")
        }
        _ => Vec::from_iter(numbers.iter().map(i64::to_string)).join(","),
    };
    let opening = match sections {
        [(Section::Column(_), _), _, ..] => format!("Columns k={range} appear"),
        [(Section::Row(_), _), _, ..] => format!("Rows n={range} appear"),
        [(sums @ (Section::RowSums | Section::AntidiagonalSums), _)] => sums.title() + " appear",
        _ => String::from_iter(sections.iter().map(|(section, _)| section.title())) + " appears",
    };
    let ids = Vec::from_iter(sections.iter().map(|(_, known)| &*known.sequence));
    format!("{opening} to be {}.", ids.join(", "))
}

fn evidence(sections: &[&(Section, Known)]) -> Option<String> {
    let line = |(section, Known { sequence, relation, compared, .. }): &&(Section, Known)| {
        let (title, compared) = (section.title(), counted(*compared, "term"));
        format!("\n  {title} and {sequence}: {relation} ({compared} compared)")
    };
    let opening = "these agree on terms, which is no proof; where you have one, write \"gives\" for \"appears to be\" in CROSSREFS";
    (!sections.is_empty())
        .then(|| opening.to_owned() + &String::from_iter(sections.iter().map(line)))
}

/// If a(n) is a section of a table that it cites: which, and the table's name.
fn stated_section(statement: &Statement) -> Option<(Section, &str)> {
    let Kind::Terms(main) = statement.kind else { return None };
    let value = |id: usize| statement.functions[id].formulas()?.first();
    let is_n = |expr: &Expr| expr.is_variable(0);
    // A derived statement reaches its rule through one call.
    let value = match &value(main)?.node {
        Node::Call(Callee::Function(inner), index) if matches!(&index[..], [n] if is_n(n)) => {
            &value(*inner)?.node
        }
        node => node,
    };
    let (section, table) = match value {
        Node::Call(Callee::Reference(table), indices) => match &indices[..] {
            [n, k] if is_n(n) && is_n(k) => (Section::MainDiagonal, *table),
            [n, k] if is_n(n) => (Section::Column(k.literal()?.small()?), *table),
            [n, k] if is_n(k) => (Section::Row(n.literal()?.small()?), *table),
            _ => return None,
        },
        Node::Fold(Fold::Sum, domain, summand) => {
            let ([cells], Node::Variable(summand)) = (&domain[..], &summand.node) else {
                return None;
            };
            let List::Row { reference, row } = &cells.list else { return None };
            let is_plain = cells.condition.is_trivial() && summand.slot == cells.variable.slot;
            let sums = match statement.references[*reference].sequence.shape().layout {
                Layout::Antidiagonals(_) => Section::AntidiagonalSums,
                _ => Section::RowSums,
            };
            (is_plain && is_n(row)).then_some((sums, *reference))?
        }
        _ => return None,
    };
    Some((section, &statement.references[table].name))
}
