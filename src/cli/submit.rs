//! `seqgen submit`

use std::path::PathBuf;
use std::sync::Arc;

use arith::error::{Error, Result};
use clap::{Args, ValueEnum};
use engine::family::{Source, as_formula};
use terms::compare::{Role, Tally, Witness};
use terms::format::entry::Entry;
use terms::format::{FEWEST_IN_DATA, SOFT_MAX_DIGITS, Writer};
use terms::lookup::Way;
use terms::sequence::{Direction, Id, Layout, Length, Listed, Sequence, Shape};
use terms::text::counted;
use workbench::catalog::{Catalog, File, Origin, Subject};
use workbench::run::{self, Stop, Target};
use workbench::submit::{Standing, Submission};

use super::arguments::{ExtentArguments, Input, Renumbering, SEQ_HELP, a_number};
use super::audit::Audit;
use super::{Status, checks, console, lookup};

/// So many possible duplicates are named.
const MOST_DUPLICATES: usize = 3;

/// Print the fields of the OEIS form, ready to paste, and write the b-file
#[derive(Args)]
#[command(
    after_help = "Examples:\n  seqgen submit A102849 --author \"Your Name\"\n  gp -q prog.gp | seqgen submit - --offset 0 --name \"...\""
)]
pub struct Submit {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    sequence: Option<PathBuf>,
    /// Write the b-file into this folder [default: the current one]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Your name, as the OEIS has it
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// The A-number of a formula or of bare terms
    #[arg(long, value_name = "A-NUMBER", value_parser = a_number)]
    id: Option<Id>,
    /// The NAME field
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    name: Option<String>,
    /// What bare terms are
    #[arg(long, value_enum)]
    shape: Option<BareShape>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    renumbering: Renumbering,
    #[command(flatten)]
    extent: ExtentArguments,
}

#[derive(Clone, Copy, ValueEnum)]
enum BareShape {
    List,
    /// Rows of 1, 2, 3, ... terms
    #[value(alias = "tabl")]
    Triangle,
    /// Rows of other lengths
    #[value(alias = "tabf")]
    Irregular,
    /// A square array, read by descending antidiagonals
    Array,
    /// The digits of a constant
    #[value(alias = "cons")]
    Digits,
}

impl Submit {
    pub fn run(mut self, catalog: &Catalog) -> Result<Status> {
        self.input.usual_offset =
            self.id.and_then(|id| catalog.published_shape(id)).map(|shape| shape.offset);
        let mut subject = self.renumbering.apply(self.subject(catalog)?)?;
        let entry = catalog.entry(&subject)?.map(|(_, entry)| entry);
        let path = self.output.clone().unwrap_or_default().join(
            subject
                .head
                .bfile_name()
                .filter(|_| subject.head.id.is_some() || subject.is_defined())
                .unwrap_or("bxxxxxx.txt".into()),
        );
        let protected = catalog.protect(&path, &subject)?;
        let terms = self.compute(catalog, &subject)?;
        let sequence = std::mem::replace(&mut subject.sequence, Arc::new(terms.clone()));
        let Some(witnesses) = check(catalog, &subject, &terms)? else {
            return Ok(Status::Negative);
        };
        subject.sequence = sequence;

        let mut tally = Tally::new(&witnesses, &terms.indices(), catalog.settings.clone())?;
        tally.agrees(terms.shape().offset, terms.terms())?;
        let new = terms.count() - tally.confirmed();
        if new > 0 && as_formula(&*subject.sequence).is_some_and(|it| it.statement().is_conjecture)
        {
            return Err(Error::new(format!(
                "{} would rest on a conjecture",
                counted(new, "new term")
            ))
            .with_help(
                "compute them from the definition, and keep the conjecture among its `checks`",
            ));
        }
        let at_hand = witnesses.iter().find(|witness| witness.role == Role::BFile);
        let at_hand = at_hand.map(|bfile| bfile.sequence.indices().count() as u64);
        subject
            .head
            .id
            .filter(|_| at_hand.is_none())
            .into_iter()
            .for_each(|id| warn_of_missing(id, entry.as_ref(), &witnesses));
        let standing = Standing::of(&terms, subject.shift, entry.as_ref(), at_hand);
        let (author, new_name) = (self.author.as_deref(), self.name.as_deref());
        let submission = Submission {
            subject: &subject,
            terms: &terms,
            entry: entry.as_ref(),
            standing: &standing,
            author,
            new_name,
            settings: catalog.settings.clone(),
        };
        let form = submission.form()?;

        if standing.is_wanted {
            protected.iter().try_for_each(|file| file.check_covered_by(&terms.indices()))?;
            write(&terms, path, &subject)?;
        }
        form.warnings.iter().for_each(console::warning);
        if entry.is_none() {
            warn_of_duplicates(catalog, &subject, &terms)?;
        }
        if self.author.is_none() {
            console::note("--author puts your name in place of \"Your Name\"");
        }
        let verb = if subject.is_defined() { "computed" } else { "read" };
        console::tell(format_args!(
            "{} {verb}: {} checked, {new} new",
            terms.count(),
            tally.confirmed()
        ));
        if form.fields.is_empty() {
            console::note("nothing changes, so there is nothing to submit");
            return Ok(Status::Done);
        }
        let fields =
            form.fields.iter().map(|(heading, lines)| format!("{heading}\n{}", lines.join("\n")));
        console::print(Vec::from_iter(fields).join("\n\n")).map(|()| Status::Done)
    }

    /// With what the flags supply.
    fn subject(&self, catalog: &Catalog) -> Result<Subject> {
        let mut subject = self.input.load(catalog, self.sequence.as_ref())?;
        if matches!(subject.origin, Origin::Published(_)) || subject.entry.is_some() {
            return Err(Error::new(format!(
                "{} has only the terms that are published",
                subject.label()
            ))
            .with_help("`seqgen new` writes a definition from its entry"));
        }
        if let Some((own, given)) = subject.head.id.zip(self.id).filter(|(own, given)| own != given)
        {
            return Err(Error::new(format!("{} is {own}, not {given}", subject.file)));
        }
        subject.head.id = subject.head.id.or(self.id);
        let Source::Listed(terms) = subject.sequence.source() else {
            return match self.shape {
                Some(_) => Err(Error::new("--shape is for bare terms; a definition has its own")),
                None => Ok(subject),
            };
        };
        let rows = |layout| Some(Shape::new(terms.shape().offset, layout));
        let (shape, keyword) = match self.shape {
            None => {
                let array = catalog.entry(&subject)?.and_then(|(_, entry)| entry.direction());
                let published = || subject.head.id.and_then(|id| catalog.published_shape(id));
                (
                    array
                        .and_then(|direction| rows(Layout::Antidiagonals(direction)))
                        .or_else(published),
                    None,
                )
            }
            Some(BareShape::List) => (None, None),
            Some(BareShape::Triangle) => (rows(Layout::Triangle), None),
            Some(BareShape::Array) => (rows(Layout::Antidiagonals(Direction::Descending)), None),
            Some(BareShape::Irregular) => (None, Some("tabf")),
            Some(BareShape::Digits) => (None, Some("cons")),
        };
        subject.head.keywords.extend(keyword);
        subject.sequence = Arc::new(shape.into_iter().fold(terms.clone(), Listed::shaped_like));
        Ok(subject)
    }

    /// From the offset on, within the limit on digits, and in whole rows.
    fn compute(&self, catalog: &Catalog, subject: &Subject) -> Result<Listed> {
        let (sequence, shape) = (&*subject.sequence, subject.sequence.shape());
        self.extent.check_rows(subject)?;
        let mut extent = self.extent.or(subject, |extent| extent.usual_bfile(sequence));
        if extent.from.is_some_and(|from| from != shape.offset) {
            return Err(Error::new(
                "a b-file starts at the offset, so --from and --at do not apply",
            )
            .with_help("--renumber K numbers the terms from K"));
        }
        extent.max_digits.get_or_insert(SOFT_MAX_DIGITS);
        let (mut terms, outcome) = run::collect(sequence, &extent, catalog.settings.clone())?;
        console::explain_stop(sequence, &outcome);
        let is_complete = match sequence.length() {
            Length::Complete(count) => count == outcome.count(),
            length => length == Length::MayEnd && outcome.stop == Stop::Ended,
        };
        let last = *outcome.indices.end();
        if let Some(whole) =
            shape.last_whole_row(last).filter(|&whole| whole < last && !is_complete)
        {
            console::note(format_args!(
                "the last row is not whole, so the b-file ends at a({whole})"
            ));
            terms.truncate(terms.len() - last.abs_diff(whole) as usize);
        }
        if (terms.len() as u64) < FEWEST_IN_DATA {
            return Err(Error::new(format!(
                "the OEIS takes no fewer than {FEWEST_IN_DATA} terms, and there are {}",
                terms.len()
            )));
        }
        if let Some(at) = terms.iter().position(|term| term.is_longer_than(SOFT_MAX_DIGITS)) {
            console::warn_of_long_term(shape.number(at as u64));
        }
        let terms = Listed::new(shape, terms)?;
        Ok(if is_complete { terms.complete() } else { terms })
    }
}

/// The witnesses, if they all agree with the terms.
fn check(catalog: &Catalog, subject: &Subject, terms: &Listed) -> Result<Option<Vec<Witness>>> {
    let (mut witnesses, (first, last)) = (catalog.witnesses(subject), terms.indices().into_inner());
    // One index more shows whether a witness goes on after a finite sequence.
    let indices = first..=last.saturating_add(1);
    // They go into the form as formulas, so they are compared as far as time allows.
    checks::sample_up_to(u64::MAX, &mut witnesses, &indices, catalog.settings.clone());
    witnesses.unreadable.pop().map_or(Ok(()), Err)?;
    witnesses.notes.iter().for_each(console::note);
    let found = witnesses.found.clone();
    let indices =
        if matches!(terms.length(), Length::Complete(_)) { indices } else { first..=last };
    let audit = Audit::new(subject, witnesses, &indices, catalog.settings.clone())?;
    audit.lines().iter().for_each(console::tell);
    let is_published =
        |witness: &&Witness| matches!(witness.role, Role::Entry | Role::BFile | Role::Synthesized);
    let refusal = match found
        .iter()
        .filter(is_published)
        .find(|witness| witness.sequence.shape().offset < first)
    {
        _ if audit.status() != Status::Done => {
            Error::new("the terms disagree with a witness; nothing was written")
        }
        Some(earlier) => Error::new(format!(
            "{} has terms before a({first}), which would be lost; nothing was written",
            earlier.place
        )),
        None => return Ok(Some(found)),
    };
    console::error(&refusal);
    Ok(None)
}

/// Says what could not be compared, when there is no b-file at hand.
fn warn_of_missing(id: Id, entry: Option<&Entry>, witnesses: &[Witness]) {
    let has_none = witnesses.iter().any(|witness| witness.role == Role::Synthesized);
    let doubt = match entry {
        Some(entry) if entry.bfile_link().is_some() => {
            "the entry has a b-file that could not be compared"
        }
        Some(entry) if entry.is_whole() || has_none => return,
        Some(_) => {
            "the entry at hand has only its terms, so it may have a b-file or formulas that were not compared"
        }
        None => "no entry with terms is at hand, so the sequence is taken to be new",
    };
    console::warning(format_args!("{doubt}; `seqgen fetch {id}` gets what the OEIS has"));
}

/// The user did not name the file, so one that is there and has anything more is kept.
fn write(terms: &Listed, path: PathBuf, subject: &Subject) -> Result<()> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(&mut bytes);
    writer.bfile_lines(terms.shape().offset, terms.terms())?;
    writer.finish()?;
    let target = Target::in_new_folder(&path)?.with_all(&bytes)?;
    if path.is_file() && !std::fs::read(&path).is_ok_and(|old| bytes.starts_with(&old)) {
        let copy = run::keep_copy(&path)?;
        console::warning(format_args!("the file that was there is kept as {}", File::Disk(copy)));
    }
    target.commit(&crate::cli::watch::CONTEXT)?;
    console::note(format_args!("wrote {}", File::Disk(path)));
    if subject.head.id.is_none() {
        console::note(
            "once the OEIS has given the sequence a number, --id puts it in the link and the file's name",
        );
    }
    Ok(())
}

fn warn_of_duplicates(catalog: &Catalog, subject: &Subject, terms: &Listed) -> Result<()> {
    let search = catalog.look_up(subject, terms.terms(), MOST_DUPLICATES + 1)?;
    let own = subject.head.id.map(|id| id.to_string());
    let others = search.matches.iter().filter(|(found, _)| Some(&found.label) != own.as_ref());
    for (found, name) in others.take(MOST_DUPLICATES) {
        let (label, how) = (
            format!("{} {name}", found.label),
            format!("{} ({} compared)", found.how, counted(found.count as u64, "term")),
        );
        match found.way {
            Way::Same | Way::Unsigned => console::warning(format_args!(
                "this may be a duplicate of {}\n  {how}",
                label.trim_end()
            )),
            _ => console::note(format_args!("this is related to {}\n  {how}", label.trim_end())),
        }
    }
    lookup::tell_scope(&search);
    Ok(())
}
