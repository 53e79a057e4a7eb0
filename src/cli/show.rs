//! `seqgen show`

use arith::error::Result;
use clap::{Args, ValueEnum};
use workbench::jobs::Workbench;
use workbench::jobs::show;

use super::arguments::OneSequence;
use super::{Status, console};

/// Show a definition, how it was read, what computes it, and its first terms
#[derive(Args)]
#[command(after_help = "Examples:\n  seqgen show five-boom\n  seqgen show A000108 --as pari")]
pub struct Show {
    /// Print a program that computes it instead
    #[arg(long = "as", value_name = "LANGUAGE")]
    language: Option<Language>,
    #[command(flatten)]
    sequence: OneSequence,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    /// PARI/GP: it defines a(n), and for a table T(n,k) and row(n)
    Pari,
    /// Python, with SymPy where it is needed: it defines the same
    Python,
}

impl From<Language> for show::Language {
    fn from(language: Language) -> Self {
        match language {
            Language::Pari => Self::Pari,
            Language::Python => Self::Python,
        }
    }
}

impl Show {
    pub fn run(self, bench: Workbench<'_>) -> Result<Status> {
        let subject = bench.load(&self.sequence.sources())?;
        if let Some(language) = self.language {
            let program = bench.program(&subject, language.into())?;
            return console::print(program).map(|()| Status::Done);
        }
        let report = bench.show(&subject);
        report.lines().into_iter().try_for_each(console::print)?;
        report.warnings().for_each(|notice| bench.observer.notice(notice));
        console::print(bench.preview(&subject)?.line()).map(|()| Status::Done)
    }
}
