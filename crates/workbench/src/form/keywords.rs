//! The keywords that follow from the terms and the statement.

use engine::statement::{Body, Callee, FunctionId, Kind, Node, Statement};
use terms::sequence::{Layout, Length, Sequence};

use super::Submission;
use super::subject_matter::{counts_walks, depends_on_base, is_easy};

/// An entry has at most one of each pair.
const RIVALS: [[&str; 2]; 3] = [["nonn", "sign"], ["tabl", "tabf"], ["full", "more"]];

impl Submission<'_> {
    /// `None` if they are the entry's already.
    pub(super) fn keywords(&self, warnings: &mut Vec<String>) -> Option<String> {
        let published = Vec::from_iter(self.entry.iter().flat_map(|entry| entry.keywords()));
        let mut all = published.clone();
        all.extend(self.subject.head.keywords.iter().filter(|word| !published.contains(word)));
        let negative = self.landmarks.negative.map(|position| self.terms.shape().number(position));
        if let Some(index) = negative.filter(|_| all.contains(&"nonn")) {
            warnings.push(format!("the keyword is `nonn`, but the first negative term is at n = {index}; it becomes `sign`"));
        }
        // A negative term may come after the last of these.
        let sign = if negative.is_some() || all.contains(&"sign") { "sign" } else { "nonn" };
        // Those who have worked on the sequence know better.
        let is_hard = all.contains(&"hard") || all.contains(&"more");
        let derived = self.derived().into_iter().filter(|&word| word != "easy" || !is_hard);
        for word in [sign].into_iter().chain(derived) {
            let rivals = RIVALS.iter().find(|pair| pair.contains(&word));
            all.retain(|other| *other == word || rivals.is_none_or(|pair| !pair.contains(other)));
            if !all.contains(&word) {
                all.insert(if word == sign { 0 } else { all.len() }, word);
            }
        }
        let is_changed = all != published;
        // The server sets these two itself.
        all.retain(|word| !["new", "changed"].contains(word));
        is_changed.then(|| all.join(","))
    }

    fn derived(&self) -> Vec<&'static str> {
        let formula = self.formula();
        let of_statement =
            formula.as_ref().map(|it| it.statement()).and_then(|statement| match statement.kind {
                Kind::Digits { .. } => Some("cons"),
                Kind::Constant { development, .. } => development.keyword(),
                Kind::Terms(_) if statement.is_multiplicative && self.subject.shift == 0 => {
                    Some("mult")
                }
                Kind::Terms(id) => is_part_of_fraction(statement, id).then_some("frac"),
                _ => None,
            });
        let of_shape = match self.terms.shape().layout {
            Layout::List => None,
            Layout::Triangle | Layout::Antidiagonals(_) => Some("tabl"),
            Layout::HalfTriangle | Layout::Irregular(_) => Some("tabf"),
        };
        // The b-file counts for `full` as DATA does.
        let [has_all, ends] = [self.terms.length(), self.subject.sequence.length()]
            .map(|length| matches!(length, Length::Complete(_)));
        let finite = [(has_all || ends).then_some("fini"), has_all.then_some("full")];
        let of_matter = formula.iter().flat_map(|formula| {
            [
                depends_on_base(formula.statement()).then_some("base"),
                counts_walks(formula).then_some("walk"),
                is_easy(formula.statement()).then_some("easy"),
            ]
        });
        [of_shape, of_statement].into_iter().chain(finite).chain(of_matter).flatten().collect()
    }
}

/// A derived statement reaches its rule through one call.
fn is_part_of_fraction(statement: &Statement, id: FunctionId) -> bool {
    let value = |id: FunctionId| match &statement.functions[id].body {
        Body::Rules(rules) => rules.last().map(|rule| &rule.values[0].node),
        Body::Equation(_) => None,
    };
    let node = match value(id) {
        Some(Node::Call(Callee::Function(inner), _)) => value(*inner),
        node => node,
    };
    matches!(node, Some(Node::Builtin(builtin, _)) if builtin.keyword() == Some("frac"))
}
