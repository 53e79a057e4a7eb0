//! The arguments that several commands share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arith::error::{Error, Result};
use arith::num::{Budget, Term, parse_literal};
use clap::Args;
use etcetera::BaseStrategy;
use terms::format::read::Kind;
use terms::sequence::{Id, Paths, Settings};
use terms::text::quoted;
use workbench::catalog::{Catalog, File, Origin, Subject};
use workbench::run::Extent;

use super::{console, watch};

pub const SEQ_HELP: &str =
    "An A-number, an alias, a .toml file, a file of terms, or - for terms on standard input";

#[derive(Args)]
#[command(next_help_heading = "Places and limits")]
pub struct Places {
    /// Look here for definitions, before ./sequences [env: SEQGEN_SEQUENCES]
    #[arg(long, global = true, value_name = "DIR")]
    sequences: Option<PathBuf>,
    /// Look here for entries and b-files, before ./data [env: SEQGEN_DATA]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Stop after this long, as in 90s, 45m or 2h30m, and keep the terms so far
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Refuse work that would keep more than this in memory [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Give up a search that has tried this many candidates for one term [default: 10^8; none with --time-limit]
    #[arg(long, global = true, value_name = "N", value_parser = count)]
    max_search: Option<u64>,
    /// Compute on this many threads; the output is the same [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Use only the slow methods that follow the rules literally
    #[arg(long, global = true)]
    no_fast_paths: bool,
}

impl Places {
    /// Where a new definition goes.
    pub fn own_sequences(&self) -> PathBuf {
        self.sequences
            .clone()
            .or_else(|| variable("SEQGEN_SEQUENCES"))
            .unwrap_or("sequences".into())
    }

    pub fn catalog(self) -> Result<Catalog> {
        let mut data = folders(self.data, "SEQGEN_DATA", "data")?;
        data.extend(cache_folder().filter(|cache| cache.is_dir()));
        let usual = Budget::default();
        let settings = Settings {
            threads: self.threads.and_then(|threads| NonZero::new(threads.into())),
            paths: if self.no_fast_paths { Paths::Plain } else { Paths::Fast },
            budget: Budget {
                memory: self.max_memory.unwrap_or(usual.memory),
                search: self
                    .max_search
                    .unwrap_or(self.time_limit.map_or(usual.search, |_| u64::MAX)),
                context: watch::CONTEXT.clone(),
            },
            progress: Some(watch::PROGRESS.clone()),
            is_kept: false,
        };
        let sequences = folders(self.sequences, "SEQGEN_SEQUENCES", "sequences")?;
        Ok(Catalog { sequences, data, built_in: &crate::built_in::BUILT_IN, settings })
    }
}

/// The folder that the user chose, which must exist, and then the usual one if it does.
fn folders(flag: Option<PathBuf>, variable_name: &str, usual: &str) -> Result<Vec<PathBuf>> {
    let chosen = flag.or_else(|| variable(variable_name));
    if let Some(missing) = chosen.as_ref().filter(|folder| !folder.is_dir()) {
        return Err(Error::new(format!("there is no folder {}", missing.display()))
            .with_help(format!("it was named by --{usual} or {variable_name}")));
    }
    Ok(chosen
        .into_iter()
        .chain(Some(PathBuf::from(usual)).filter(|usual| usual.is_dir()))
        .collect())
}

pub fn cache_folder() -> Option<PathBuf> {
    let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("seqgen"));
    variable("SEQGEN_CACHE").or_else(usual)
}

pub fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// How to read each SEQ.
#[derive(Args)]
pub struct Input {
    /// A statement in the notation of the OEIS, in place of SEQ: "a(n) = n^2 + 1"
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    formula: Vec<String>,
    /// The first index of a formula or a plain list [default: as in the OEIS; 1 for a list]
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    pub offset: Option<i64>,
    /// Takes the place of the default.
    #[arg(skip)]
    pub usual_offset: Option<i64>,
}

impl Input {
    pub fn load(&self, catalog: &Catalog, name: Option<&PathBuf>) -> Result<Subject> {
        if usize::from(name.is_some()) + self.formula.len() > 1 {
            return Err(Error::new("this command takes one sequence: a SEQ or a --formula"));
        }
        self.load_all(catalog, name.map_or(&[], std::slice::from_ref))?
            .pop()
            .ok_or_else(|| Error::new("no sequence was named"))
    }

    /// The named ones, and then the formulas. Reads every one even if some are bad, and reports all
    /// the errors.
    pub fn load_all(&self, catalog: &Catalog, names: &[PathBuf]) -> Result<Vec<Subject>> {
        if names.iter().filter(|name| name.as_os_str() == "-").count() > 1 {
            return Err(Error::new("standard input can be read only once"));
        }
        let named = names.iter().map(|name| self.load_named(catalog, name));
        let formulas = (1..).zip(&self.formula).map(|(number, text)| {
            let label = if self.formula.len() == 1 {
                "formula".into()
            } else {
                format!("formula {number}")
            };
            catalog.load_formula(text, &label, self.offset.or(self.usual_offset))
        });
        let (mut subjects, mut failure) = (Vec::new(), None);
        for loaded in named.chain(formulas) {
            match loaded {
                Ok(subject) => subjects.push(subject),
                Err(error) => failure.replace(error).iter().for_each(console::error),
            }
        }
        // An interruption may have cut short the search for an offset.
        if watch::CONTEXT.heeded_interruption().is_some()
            && self.offset.is_none()
            && !self.formula.is_empty()
        {
            console::note(
                "the formula was still being tried to find its offset; --offset gives it",
            );
        }
        catalog.settings.context().check()?;
        subjects.iter().for_each(|subject| console::explain_reading(subject, subjects.len() > 1));
        failure.map_or_else(|| self.check_offset_was_used(&subjects), Err)?;
        Ok(subjects)
    }

    fn load_named(&self, catalog: &Catalog, name: &Path) -> Result<Subject> {
        let offset = self.offset.or(self.usual_offset);
        match name.to_str() {
            Some("-") => catalog.load_file(File::StandardInput, offset),
            _ => catalog.load(name, offset),
        }
    }

    fn check_offset_was_used(&self, subjects: &[Subject]) -> Result<()> {
        let Some(offset) = self.offset else { return Ok(()) };
        if !self.formula.is_empty()
            || subjects.iter().any(|subject| matches!(subject.origin, Origin::File(Kind::List)))
        {
            return Ok(());
        }
        let Some(other) = subjects.iter().find(|s| s.sequence.shape().offset != offset) else {
            return Ok(());
        };
        let (label, own) = (other.label(), other.sequence.shape().offset);
        Err(Error::new(format!(
            "--offset is for a formula or a list; {label} has the offset {own}"
        ))
        .with_help("--from starts at a later index"))
    }
}

/// One sequence, and which of its terms.
#[derive(Args)]
pub struct Selection {
    #[arg(value_name = "SEQ", help = SEQ_HELP, required_unless_present = "formula")]
    pub name: Option<PathBuf>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub extent: ExtentArguments,
}

impl Selection {
    pub fn load(&self, catalog: &Catalog) -> Result<Subject> {
        let subject = self.input.load(catalog, self.name.as_ref())?;
        self.extent.check_rows(&subject).map(|()| subject)
    }
}

#[derive(Args)]
pub struct Renumbering {
    /// Keep the values, and their checks, and number them from K
    #[arg(long, value_name = "K", value_parser = index, allow_hyphen_values = true)]
    renumber: Option<i64>,
}

impl Renumbering {
    pub fn apply(&self, subject: Subject) -> Result<Subject> {
        let old = subject.sequence.shape().offset;
        let Some(new) = self.renumber.filter(|&new| new != old) else { return Ok(subject) };
        console::note(format_args!(
            "{} is renumbered: its a({old}) is now a({new})",
            subject.label()
        ));
        subject.renumbered(new)
    }
}

#[derive(Args)]
#[command(
    next_help_heading = "Extent (the first reached ends the run; 10000, 10_000, 1e4 or 10^4)"
)]
pub struct ExtentArguments {
    /// This many terms
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    terms: Option<u64>,
    /// The first index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    from: Option<i64>,
    /// The last index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    to: Option<i64>,
    /// The one term with this index
    #[arg(long, value_name = "N", value_parser = index, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["terms", "from", "to", "rows"])]
    at: Option<i64>,
    /// This many rows of a triangle
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    rows: Option<u64>,
    /// Stop before the first term above V, in an increasing sequence
    #[arg(long, value_name = "V", value_parser = term, allow_hyphen_values = true)]
    max_value: Option<Term>,
    /// Stop before the first term of more than D digits
    #[arg(long, value_name = "D", value_parser = count, allow_hyphen_values = true)]
    max_digits: Option<u64>,
}

impl ExtentArguments {
    pub fn given(&self) -> Extent {
        Extent {
            from: self.at.or(self.from),
            to: self.at.or(self.to),
            terms: self.terms,
            rows: self.rows,
            max_value: self.max_value.clone(),
            max_digits: self.max_digits,
            ..Extent::default()
        }
    }

    /// What was given. If that has no end, a file is read whole, and a definition gets `usual`.
    pub fn or(&self, subject: &Subject, usual: impl FnOnce(Extent) -> Extent) -> Extent {
        match self.given() {
            given if given.has_end() => given,
            given if subject.is_defined() => usual(given),
            given => given.whole(&*subject.sequence),
        }
    }

    pub fn check_rows(&self, subject: &Subject) -> Result<()> {
        if self.rows.is_none() || subject.sequence.shape().has_rows() {
            return Ok(());
        }
        Err(Error::new(format!("--rows is for a triangle, and {} is a list", subject.label()))
            .with_help("--terms gives a number of terms"))
    }
}

pub fn a_number(text: &str) -> Result<Id> {
    Id::parse(text).ok_or_else(|| Error::new("an A-number is written like A102849"))
}

fn term(text: &str) -> Result<Term> {
    Ok(Term::from_int(&parse_literal(text)?))
}

pub fn index(text: &str) -> Result<i64> {
    parse_literal(text)?.word().ok_or_else(|| Error::limit("an index is at most 2^63 - 1 in size"))
}

pub fn count(text: &str) -> Result<u64> {
    let count = parse_literal(text)?;
    if count.sign().is_le() {
        return Err(Error::new("it must be at least 1"));
    }
    count.to_u64().ok_or_else(|| Error::limit("a count is at most 2^64 - 1"))
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration> {
    let parsed = humantime::parse_duration(text)
        .or_else(|_| humantime::parse_duration(&format!("{text} s")));
    let positive = parsed.ok().filter(|time| !time.is_zero());
    positive
        .ok_or_else(|| Error::new("a time is above 0, and is written like 90s, 45m, 2h30m or 3d"))
}

/// `500MB`, `1.5GB`, `2GiB`, or a number of bytes.
fn size(text: &str) -> Result<u64> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].to_ascii_uppercase();
    let unit = unit.strip_suffix('B').unwrap_or(&unit);
    let (prefix, base) = unit.strip_suffix('I').map_or((unit, 1000f64), |prefix| (prefix, 1024.0));
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == prefix);
    let bytes = number.trim().parse::<f64>().ok().zip(power);
    let bytes = bytes.map(|(number, power)| (number * base.powi(power as i32)) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| {
        Error::new(format!("{} is not a size", quoted(text)))
            .with_help("write it like 500MB or 4GB")
    })
}
