//! The report on one sequence against all its witnesses.

use arith::error::Result;
use arith::num::Term;
use serde_json::{Value, json};
use terms::compare::{Comparison, Pair, Role, Side, Witness};
use terms::sequence::{Indices, Reader, Settings};
use workbench::catalog::{Subject, Witnesses};

use super::Status;
use super::findings::{self, Parties};

pub struct Audit {
    label: String,
    ours: Witness,
    checks: Vec<Check>,
    absent: Vec<String>,
    settings: Settings,
}

struct Check {
    witness: Witness,
    comparison: Comparison,
    parties: Parties,
}

impl Audit {
    pub fn new(
        subject: &Subject,
        witnesses: Witnesses,
        indices: &Indices,
        settings: Settings,
    ) -> Result<Self> {
        let (ours, mut checks) = (subject.as_witness(), Vec::new());
        for witness in witnesses.found {
            let (left, right) = (&*ours.sequence, &*witness.sequence);
            let comparison =
                Pair { left, right, indices: indices.clone(), settings: settings.clone() }
                    .compare()?;
            let [left, right] = [ours.role, witness.role].map(|role| match role {
                Role::Known => "`known`".into(),
                role => format!("the {}", findings::role_name(role)),
            });
            let suspect = if ours.role == Role::File { Side::Left } else { Side::Right };
            checks.push(Check { witness, comparison, parties: Parties { left, right, suspect } });
        }
        Ok(Self { label: subject.label(), ours, checks, absent: witnesses.absent, settings })
    }

    pub fn compared_nothing(&self) -> bool {
        self.status() == Status::Done && self.checks.iter().all(|c| c.comparison.compared == 0)
    }

    pub fn status(&self) -> Status {
        let differs = |check: &Check| check.comparison.differs();
        if self.checks.iter().any(differs) { Status::Negative } else { Status::Done }
    }

    /// The names of the files that could have been compared.
    pub fn absent(&self) -> &[String] {
        &self.absent
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Check { witness, comparison, parties } in &self.checks {
            let shape = self.ours.sequence.shape();

            let (verdict, details) = findings::describe(comparison, &shape, parties, |first| {
                self.values_at(first.index)
            });
            lines.push(format!("{} against {}: {verdict}", self.label, findings::named(witness)));
            lines.extend(details.iter().map(|detail| format!("  {detail}")));
        }
        lines.extend(self.remarks().iter().map(|remark| format!("  {remark}")));
        lines
    }

    pub fn to_json(&self) -> Value {
        let checks = self.checks.iter().map(|Check { witness, comparison, parties }| {
            let mut value = findings::to_json(comparison, &self.ours.sequence.shape(), parties);
            value["role"] = findings::role_name(witness.role).into();
            value["against"] = witness.place.as_str().into();

            value
        });
        json!({ "sequence": self.label, "comparisons": Vec::from_iter(checks), "remarks": self.remarks() })
    }

    fn sources(&self) -> impl Iterator<Item = &Witness> {
        [&self.ours].into_iter().chain(self.checks.iter().map(|check| &check.witness))
    }

    /// "ours 12, entry 12, b-file 13": every party that has this term.
    fn values_at(&self, index: i64) -> String {
        let value = |party: &Witness| {
            let term: Term = Reader::open(&*party.sequence, index..=index, self.settings.clone())
                .ok()?
                .next()?
                .ok()?;
            let name = if party.role == Role::Definition {
                "ours"
            } else {
                findings::role_name(party.role)
            };
            Some(format!("{name} {}", findings::abridged(&term)))
        };
        self.sources().filter_map(value).collect::<Vec<_>>().join(", ")
    }

    /// What is worth knowing, but is no mismatch.
    fn remarks(&self) -> Vec<String> {
        let party = |role| self.sources().find(|party| party.role == role);
        let entry = party(Role::Entry).or_else(|| party(Role::Synthesized));
        let mut remarks = Vec::new();
        match (entry, party(Role::BFile)) {
            (Some(entry), Some(bfile)) => {
                let [entry, bfile] = [entry, bfile].map(|party| party.sequence.indices().count());
                if bfile < entry {
                    remarks.push(format!(
                        "the b-file is shorter than the entry: {bfile} against {entry} terms"
                    ));
                }
            }
            (Some(_), None) if self.ours.role == Role::Definition && !self.checks.is_empty() => {
                let why = self.absent.iter().find(|name| name.ends_with(".txt"));
                let why = why.map(|name| format!(": {name} was not found")).unwrap_or_default();
                remarks.push(format!("of the published terms, only the entry was compared{why}"));
            }
            _ => {}
        }
        let offset = self.ours.sequence.shape().offset;
        for Check { witness, .. } in self.checks.iter().filter(|c| !c.comparison.differs()) {
            let (role, theirs) =
                (findings::role_name(witness.role), witness.sequence.shape().offset);
            if theirs != offset {
                remarks.push(format!(
                    "the {role} starts at n = {theirs}, and {} at n = {offset}",
                    self.label
                ));
            }
        }
        remarks
    }
}
