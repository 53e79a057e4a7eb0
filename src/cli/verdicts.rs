//! `seqgen diff --formulas`

use arith::error::{Error, Result};
use serde_json::{Value, json};
use terms::compare::{Pair, Role};
use terms::sequence::{Layout, Listed, Reader, Sequence, Shape};
use terms::text::{counted, one_line};
use workbench::catalog::{Catalog, File, Subject};
use workbench::review::{Reviewer, Tested, Verdict};

use super::{Status, console, findings};

/// The subject's whole entry, and a reviewer with the longest published terms.
pub fn reviewer<'a>(catalog: &'a Catalog, subject: &Subject) -> Result<(File, Reviewer<'a>)> {
    let Some((file, entry)) = catalog.entry(subject)?.filter(|(_, entry)| entry.is_whole()) else {
        let help = match subject.head.id {
            Some(id) => {
                format!("`seqgen fetch {id}` downloads it; or put {} in data/", id.entry_name())
            }
            None => "name an A-number, or the file of an entry".into(),
        };
        let label = subject.label();
        let message = format!("there is no whole entry of {label}, with its name and formulas");
        return Err(Error::new(message).with_help(help));
    };
    let (mut published, settings) = (entry.terms.clone(), catalog.settings.clone());
    let mut sources = catalog.witnesses(subject).found.into_iter().chain([subject.as_witness()]);
    if let Some(bfile) = sources.find(|witness| witness.role == Role::BFile) {
        let (left, right) = (&published, &*bfile.sequence);
        if (Pair { left, right, indices: i64::MIN..=i64::MAX, settings: settings.clone() })
            .compare()?
            .differs()
        {
            return Err(Error::new(format!("{file} and {} disagree", bfile.place)));
        }
        if right.shape().offset == left.shape().offset
            && right.indices().end() > left.indices().end()
        {
            console::note(format_args!("the terms are those of {}", bfile.place));
            published = Listed::new(
                left.shape(),
                Reader::open(right, right.indices(), settings.clone())?.collect::<Result<_>>()?,
            )?;
        }
    }
    if let Some(direction) = entry.direction() {
        let array = Shape::new(published.shape().offset, Layout::Antidiagonals(direction));
        published = published.shaped_like(array);
    }
    let id = entry.id.or(subject.head.id);
    Ok((file, Reviewer { id, published, entry, others: catalog, settings }))
}

/// The status, and the report as lines and as JSON.
pub fn report(catalog: &Catalog, subject: &Subject) -> Result<(Status, Vec<String>, Value)> {
    let (file, reviewer) = reviewer(catalog, subject)?;
    let verdicts = Vec::from_iter(
        reviewer.entry.formulas().into_iter().flat_map(|line| reviewer.verdicts(line)),
    );
    if verdicts.is_empty() {
        return Err(Error::new(format!("nothing to compare: {file} has no formula lines")));
    }
    let shape = reviewer.published.shape();
    let mut lines = Vec::new();
    for Verdict { line, tested } in &verdicts {
        let label = if line.is_conjecture { " (a conjecture)" } else { "" };
        lines.push(format!("formula {}{label}: {}", line.number, one_line(&line.text)));
        lines.push(format!("  {}", in_words(tested, &shape)));
    }
    let count = |word| verdicts.iter().filter(|verdict| outcome(verdict) == word).count();
    let [agreeing, differing, unread] = ["agrees", "differs", "not understood"].map(count);
    lines.push(format!(
        "{} in {file}: {agreeing} agreeing, {differing} differing, {unread} not understood",
        counted(verdicts.len() as u64, "formula")
    ));
    let json = json!({
        "sequence": subject.label(),
        "comparisons": [],
        "errors": [],
        "formulas": Vec::from_iter(verdicts.iter().map(to_json)),
    });
    Ok((if differing > 0 { Status::Negative } else { Status::Done }, lines, json))
}

fn outcome(verdict: &Verdict) -> &'static str {
    match &verdict.tested {
        Ok(Tested { failing: None, .. }) => "agrees",
        Ok(_) => "differs",
        Err(_) => "not understood",
    }
}

fn in_words(tested: &Result<Tested>, shape: &Shape) -> String {
    match tested {
        Ok(Tested { failing: Some(failing), indices: Some(indices), conventions, .. }) => {
            let is_early =
                failing.end().abs_diff(*indices.start()) < indices.end().abs_diff(*failing.end());
            let rest = if is_early {
                format!("; it agrees for n = {}..{}", failing.end() + 1, indices.end())
            } else {
                String::new()
            };
            let reading =
                conventions.iter().map(|convention| format!("; by convention, {convention}"));
            format!(
                "first differs at {}{rest}{}",
                findings::place(shape, *failing.start()),
                String::from_iter(reading)
            )
        }
        Ok(Tested { indices, count, .. }) => {
            let range = indices.as_ref().map(|it| format!(" (n = {}..{})", it.start(), it.end()));
            format!("agrees on {}{}", counted(*count, "term"), range.unwrap_or_default())
        }
        Err(error) => format!("not understood: {}", error.message()),
    }
}

fn to_json(verdict: &Verdict) -> Value {
    let tested = verdict.tested.as_ref();
    json!({
        "line": verdict.line.number,
        "text": verdict.line.text,
        "conjecture": verdict.line.is_conjecture,
        "verdict": outcome(verdict),
        "compared": tested.map_or(0, |tested| tested.count),
        "first_difference": tested.ok().and_then(|tested| Some(*tested.failing.as_ref()?.start())),
        "reason": tested.err().map(Error::message),
    })
}
