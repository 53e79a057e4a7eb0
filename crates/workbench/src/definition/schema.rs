//! The JSON Schema of definitions, made from the keys that the loader reads.

use engine::family::FAMILIES;
use engine::fields::{Key, Kind, Presence};
use serde_json::{Map, Value, json};

use super::keys;

const A_NUMBER: &str = "^[Aa]0*[1-9][0-9]{0,5}$";

/// Editors differ on classes such as `\p{L}`, so this lists the ASCII that an alias cannot have.
const ALIAS: &str = r"^[^\x00-/:-@\[-`{-\x7f][^\x00-,./:-@\[-^`{-\x7f]*$";

/// The text of `schema/definition.json`.
pub fn schema() -> String {
    let constraints = FAMILIES.iter().filter_map(|it| Some((it.name.into(), it.constraints?())));
    let mut schema = of_table(&keys::top_level());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "seqgen definition".into();
    schema["description"] = "An integer sequence: a head, and exactly one generator, which is a \
                             `formula` or a family's table."
        .into();
    schema["dependencies"] = Map::from_iter(constraints).into();
    schema["definitions"] = json!({
        "a_number": {"type": "string", "pattern": A_NUMBER},
        "integer": {
            "$comment": "Any integer may be a string, such as \"10,000\", \"1e4\" or \
                         \"3*2^127-1\". Only seqgen checks the range of one.",
            "type": ["integer", "string"],
            "pattern": integer_pattern(),
        },
    });
    format!("{schema:#}\n")
}

fn of_table(keys: &[Key]) -> Value {
    let property = |key: &Key| {
        let mut schema = of_kind(key.kind);
        schema["description"] = key.description.into();
        (key.name.into(), schema)
    };
    let properties = Map::from_iter(keys.iter().map(property));
    let mut schema =
        json!({"type": "object", "properties": properties, "additionalProperties": false});
    let names = |presence| {
        Vec::from_iter(keys.iter().filter(|key| key.presence == presence).map(|key| key.name))
    };
    let (required, alternatives) = (names(Presence::Required), names(Presence::Alternative));
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    if !alternatives.is_empty() {
        schema["oneOf"] = alternatives.iter().map(|name| json!({"required": [name]})).collect();
    }
    schema
}

fn of_kind(kind: Kind) -> Value {
    // Draft 7 ignores whatever stands beside a bare `$ref`.
    let defined = |name: &str| json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]});
    match kind {
        Kind::Text => json!({"type": "string"}),
        Kind::TextOrFlag => json!({"type": ["string", "boolean"]}),
        Kind::Choice(words) => json!({"type": "string", "enum": words}),
        Kind::ANumber => defined("a_number"),
        Kind::Alias => json!({
            "description": "Letters, digits, - and _, starting with a letter or digit. An \
                            A-number goes in `id`.",
            "type": "string",
            "pattern": ALIAS,
            "not": defined("a_number"),
        }),
        Kind::Integer { least, most } => {
            let mut schema = defined("integer");
            for (keyword, bound) in [("minimum", least), ("maximum", most)] {
                if let Some(bound) = bound {
                    schema[keyword] = bound.into();
                }
            }
            schema
        }
        Kind::Integers => json!({"type": "array", "items": defined("integer"), "minItems": 1}),
        Kind::List(item) => json!({"type": "array", "items": of_kind(*item)}),
        Kind::Table(keys) => of_table(keys),
        Kind::Parameters => json!({
            "type": "object",
            "propertyNames": {
                "pattern": "^[A-Za-z][A-Za-z0-9_]*$",
                "not": {"enum": Vec::from_iter(["a", "n"].into_iter().chain(keys::HEAD.map(|it| it.name)))},
            },
            "additionalProperties": defined("integer"),
        }),
    }
}

/// Matches all that `parse_literal` reads, and a little more.
fn integer_pattern() -> String {
    let space = r"[\s\x85]*";
    let natural = format!("{space}[0-9_,]+{space}");
    let power = format!(r"({natural}\*)?{natural}\^{natural}([+-]{natural})?");
    let scientific_or_plain = format!(r"([0-9]*\.?[0-9]*[eE]\+?)?{natural}");
    format!("^{space}[+-]?({power}|{scientific_or_plain})$")
}
