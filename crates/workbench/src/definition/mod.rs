//! A TOML file as a sequence: a head, and exactly one generator.

mod assignment;
mod keys;
mod schema;

use std::sync::Arc;

use arith::error::{Quotation, Result};
use arith::num::Term;
use engine::family::{
    Defined, FAMILIES, Formula, OFFSET, Parameter, Resolver, Surroundings, with_values,
};
use engine::fields::{Document, Field, Kind, Table};
use terms::format::table::Style;
use terms::sequence::{Id, Listed, Shape};
use terms::text::{one_line, quoted};
use toml_writer::{ToTomlValue, TomlStringBuilder};

pub use self::assignment::Assignment;
use self::keys::FORMAT_VERSION;
pub use self::keys::OEIS_KEYWORDS as KEYWORDS;
pub use self::schema::schema;

pub const MAX_BYTES: u64 = 1 << 20;

pub struct Definition {
    pub head: Head,
    pub sequence: Arc<dyn Defined>,
    /// Terms that were found some other way.
    pub known: Option<Listed>,
    /// Other statements of the same sequence.
    pub checks: Vec<Formula>,
    pub style: Style,
    pub remarks: Remarks,
}

/// What the user should know about how a statement was read.
#[derive(Clone, Default, PartialEq)]
pub struct Remarks {
    pub conventions: Vec<String>,
    pub warnings: Vec<String>,
}

/// What a sequence is called.
#[derive(Clone, Default)]
pub struct Head {
    pub id: Option<Id>,
    pub aliases: Vec<String>,
    pub name: Option<String>,
    pub keywords: Vec<&'static str>,
}

impl Definition {
    /// `stem` is the name of the file without `.toml`. The `checks` are read only if they have a
    /// resolver.
    pub fn read(
        document: &Document,
        stem: &str,
        resolver: &dyn Resolver,
        for_checks: Option<&dyn Resolver>,
    ) -> Result<Self> {
        document.read(|top| {
            check_version(&top)?;
            top.allow(&keys::top_level())?;
            let head = Head::read(&top, stem)?;
            let parameters = read_parameters(&top)?;
            let mut definition = read_generator(&top, &parameters, resolver)?;
            let shape = definition.sequence.shape();
            if let Some((field, resolver)) = top.get(&keys::CHECKS).zip(for_checks) {
                let check = |field: &Field<'_>| {
                    read_formula(field, &parameters, Some(shape.offset), resolver)
                };
                definition.checks = field.items()?.iter().map(check).collect::<Result<_>>()?;
            }
            definition.known =
                top.get(&keys::KNOWN).map(|field| read_known(&field, shape.clone())).transpose()?;
            let style =
                top.get(&keys::TABLE).map(|field| read_style(&field, &shape)).transpose()?;
            Ok(Self { head, style: style.unwrap_or_default(), ..definition })
        })
    }

    /// A statement on its own.
    pub fn of_formula(formula: Formula) -> Self {
        let (conventions, warnings) = (formula.conventions.clone(), formula.warnings.clone());
        Self { remarks: Remarks { conventions, warnings }, ..Self::of(Arc::new(formula)) }
    }

    fn of(sequence: Arc<dyn Defined>) -> Self {
        let (head, checks, style, remarks) = Default::default();
        Self { head, sequence, known: None, checks, style, remarks }
    }
}

impl Head {
    fn read(top: &Table<'_>, stem: &str) -> Result<Self> {
        let items = |key| top.get(key).map_or(Ok(Vec::new()), |field| field.items());
        let id = top.get(&keys::ID).map(|field| read_id(&field, stem)).transpose()?;
        let mut aliases: Vec<_> =
            items(&keys::ALIASES)?.iter().map(read_alias).collect::<Result<_>>()?;
        if Id::parse(stem).is_none() && !aliases.iter().any(|a| a.eq_ignore_ascii_case(stem)) {
            aliases.insert(0, stem.to_owned());
        }
        let keyword = |field: &Field<'_>| Ok(KEYWORDS[field.choice()?]);
        Ok(Self {
            id: id.or_else(|| Id::parse(stem)),
            aliases,
            name: top.get(&keys::NAME).map(|field| field.text()).transpose()?.map(str::to_owned),
            keywords: items(&keys::KEYWORDS)?.iter().map(keyword).collect::<Result<_>>()?,
        })
    }

    /// The A-number and aliases of a document that may have mistakes.
    pub fn skim(document: &Document) -> Self {
        document.skim(|top| {
            let aliases = top.get(&keys::ALIASES).and_then(|field| field.items().ok());
            Self {
                id: top.get(&keys::ID).and_then(|field| Id::parse(field.text().ok()?)),
                aliases: aliases.iter().flatten().filter_map(|a| read_alias(a).ok()).collect(),
                ..Self::default()
            }
        })
    }

    pub fn answers_to(&self, name: &str) -> bool {
        match Id::parse(name) {
            Some(id) => self.id == Some(id),
            None => self.aliases.iter().any(|alias| alias.eq_ignore_ascii_case(name)),
        }
    }
}

fn check_version(top: &Table<'_>) -> Result<()> {
    let Some(field) = top.get(&keys::VERSION) else { return Ok(()) };
    match field.integer_in(1..=i64::MAX)? {
        FORMAT_VERSION => Ok(()),
        newer => Err(field
            .error(format!(
                "this definition has version {newer}; this seqgen reads version {FORMAT_VERSION}"
            ))
            .with_help("upgrade seqgen")),
    }
}

/// The table in `field`, if it has no unknown key.
fn checked_table<'a>(field: &Field<'a>) -> Result<Table<'a>> {
    let table = table_without_head(field)?;
    table.allow(field.keys())?;
    Ok(table)
}

fn table_without_head<'a>(field: &Field<'a>) -> Result<Table<'a>> {
    let table = field.table()?;
    if let Some(stray) = keys::HEAD.iter().find_map(|key| table.get(key)) {
        let error = stray.key_error(format!("`{}` is not a key of [{}]", stray.key, field.key));
        return Err(error.with_help("move this line above the first [table]"));
    }
    Ok(table)
}

fn parameter_fields<'a>(top: &Table<'a>) -> Result<Vec<Field<'a>>> {
    let table = top.get(&keys::PARAMETERS).map(|field| table_without_head(&field)).transpose()?;
    Ok(table.map_or(Vec::new(), |table| table.fields(Kind::ANY_INTEGER)))
}

fn read_parameters(top: &Table<'_>) -> Result<Vec<Parameter>> {
    let read = |field: &Field<'_>| {
        Parameter::new(field.key, field.integer()?).map_err(|error| field.blame_key(error))
    };
    parameter_fields(top)?.iter().map(read).collect()
}

fn read_generator(
    top: &Table<'_>,
    parameters: &[Parameter],
    resolver: &dyn Resolver,
) -> Result<Definition> {
    let mut families =
        Vec::from_iter(FAMILIES.iter().filter_map(|it| Some((it, top.get(&it.key())?))));
    families.sort_by_key(|(_, field)| field.position());
    let mut families = families.into_iter();
    let outside = Surroundings { offset: top.get(&OFFSET), resolver };
    let second = |field: Field<'_>, first: &str| {
        field.key_error(format!("a definition has one generator, and {first} came first"))
    };
    match (top.get(&keys::FORMULA), families.next(), families.next()) {
        (Some(field), None, _) => read_formula(&field, parameters, outside.offset()?, resolver)
            .map(Definition::of_formula),
        (None, Some((family, field)), None) => {
            (family.read)(&checked_table(&field)?, &outside).map(Definition::of)
        }
        (Some(_), Some((_, field)), _) => Err(second(field, "`formula`")),
        (None, Some((first, _)), Some((_, field))) => {
            Err(second(field, &format!("[{}]", first.name)))
        }
        (None, None, _) => {
            let names: Vec<_> = FAMILIES.iter().map(|family| family.name).collect();
            let help = format!("give a `formula`, or one of [{}]", names.join("], ["));
            Err(top.error("the definition has no generator").with_help(help))
        }
    }
}

fn read_formula(
    field: &Field<'_>,
    parameters: &[Parameter],
    offset: Option<i64>,
    resolver: &dyn Resolver,
) -> Result<Formula> {
    let (written, mut quotation) = (field.text()?, field.quotation()?);
    let text = with_values(written, parameters).map_err(|error| field.blame(error))?;
    if text != written {
        let label = format!("`{}` in {}, with its parameters", field.key, field.file());
        quotation = Quotation::of(&label, &text);
    }
    Formula::read(&text, quotation, offset, resolver).map_err(|error| field.blame(error))
}

fn read_id(field: &Field<'_>, stem: &str) -> Result<Id> {
    let text = field.text()?;
    let id = Id::parse(text).ok_or_else(|| {
        let error = field.error(format!("{} is not an A-number", quoted(text)));
        error.with_help("write it like \"A102849\"; a draft needs no `id`")
    })?;
    match Id::parse(stem) {
        Some(named) if named != id => Err(field.error(format!("the file is named for {named}"))),
        _ => Ok(id),
    }
}

/// An alias becomes part of file names, so it cannot be a path.
pub fn is_alias(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
        && Id::parse(text).is_none()
}

fn read_alias(field: &Field<'_>) -> Result<String> {
    let alias = field.text()?;
    if is_alias(alias) {
        return Ok(alias.to_owned());
    }
    Err(field
        .error(format!("{} cannot be an alias", quoted(alias)))
        .with_help("use letters, digits, - and _; an A-number goes in `id`"))
}

fn read_known(field: &Field<'_>, shape: Shape) -> Result<Listed> {
    let terms = field.integers()?.iter().map(Term::from_int).collect();
    Listed::new(shape, terms).map_err(|error| field.blame(error))
}

fn read_style(field: &Field<'_>, shape: &Shape) -> Result<Style> {
    let table = checked_table(field)?;
    let zero = table.get(&keys::ZERO).map(|field| field.text()).transpose()?;
    let sums = match table.get(&keys::SUMS) {
        Some(sums) if sums.as_flag() == Some(false) => None,
        Some(sums) if !shape.has_rows() => {
            return Err(sums.key_error("only a triangle has row sums"));
        }
        Some(sums) if sums.as_flag() == Some(true) => Some(Style::SUMS_HEADING),
        Some(sums) => Some(sums.text()?),
        None => None,
    };
    Ok(Style { zero: zero.map(str::to_owned), sums: sums.map(str::to_owned) })
}

pub fn toml_string(text: &str) -> String {
    TomlStringBuilder::new(&one_line(text)).as_basic().to_toml_value()
}
