//! The key tables as a JSON Schema for editors, and as Markdown for the manual.

use super::checked::scenario::Scenario;
use super::draft::{
    expect::BOUNDS,
    variants::{SET, VARY},
};
use super::keys::slot::Slot;
use super::keys::table::{Part, Side, Table};
use super::keys::value::{describe, text_of};
use super::limits::MAX_STEPS;
use super::spelling::{Spelt, find, fold};
use super::text::files::names_a_script;
use super::text::sections::{
    COLUMNS, EXPECT, FORMAT, FORMAT_VERSION, INCLUDE, ROSTER, STEPS, SYSTEM, VARIANTS,
};
use crate::rules::abilities::keys::TRAITS;
use crate::rules::common_keys::{FIGHT, NONE};
use crate::rules::script::SCRIPT;
use crate::rules::{Category, Fallback, Key, Kind, SYSTEMS, System, Word};
use indexmap::IndexSet;
use serde_json::{Map, Value, json};

/// A JSON Schema (draft 7) of scenario files, for editors' completion and hints.
///
/// It knows the other spellings of keys and words, in lower case. It requires no key at the top, since an
/// included file may give any of them.
pub fn schema() -> Value {
    let named = section(SYSTEM, "a script; `doomdie schema --for` knows its keys", script_name());
    let script = json!({ "type": "object", "properties": properties([named].into_iter()),
        "anyOf": SYSTEM.spellings().map(|name| json!({ "required": [name] })).collect::<Vec<_>>() });
    any_of(SYSTEMS.iter().copied().map(scenario).chain([script]).collect())
}

impl Scenario {
    /// As [`schema`], for this scenario's system alone, which may be a script.
    pub fn schema(&self) -> Value {
        any_of(vec![scenario(self.system())])
    }
}

fn script_name() -> Value {
    json!({ "type": "string", "pattern": "\\.rhai$" })
}

fn any_of(systems: Vec<Value>) -> Value {
    let bound =
        json!({ "type": ["number", "string"], "description": "a number, or a percentage such as \"75%\"" });
    let bounds = properties(BOUNDS.iter().map(|end| (end.spellings().collect(), bound.clone())));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "doomdie scenario",
        "type": "object",
        // Taplo looks for keys through `anyOf`, but not through `if` and `then`.
        "anyOf": systems,
        "definitions": {
            "bounds": { "type": "object", "properties": bounds, "additionalProperties": { "$ref": "#/definitions/bounds" } },
        },
    })
}

/// Each spelling as it is, and without its accents.
fn forms(spellings: impl IntoIterator<Item = &'static str>) -> IndexSet<String> {
    let unaccented = |spelling: &str| if spelling.is_ascii() { spelling.to_owned() } else { fold(spelling) };
    spellings.into_iter().flat_map(|spelling| [spelling.to_owned(), unaccented(spelling)]).collect()
}

type Property = (Vec<&'static str>, Value);

fn properties(all: impl Iterator<Item = Property>) -> Map<String, Value> {
    all.flat_map(|(spellings, schema)| forms(spellings).into_iter().map(move |name| (name, schema.clone())))
        .collect()
}

fn object(all: impl Iterator<Item = Property>) -> Value {
    json!({ "type": "object", "properties": properties(all), "additionalProperties": false })
}

fn of_keys(keys: &'static [Key]) -> impl Iterator<Item = Property> {
    keys.iter().map(|key| (key.spellings().collect(), of_key(key)))
}

fn section(word: Word, meaning: &str, mut schema: Value) -> Property {
    schema["description"] = meaning.into();
    (word.spellings().collect(), schema)
}

fn named(each: Value) -> Value {
    let mut table = json!({ "type": "object" });
    table["additionalProperties"] = each;
    table
}

fn scenario(system: &'static System) -> Value {
    let files = || json!({ "type": ["string", "array"], "items": { "type": "string" } });
    let expect = || {
        section(EXPECT, "bounds on metrics, for `check`", named(json!({ "$ref": "#/definitions/bounds" })))
    };
    let by_path = |word, meaning| section(word, meaning, json!({ "type": "object" }));
    let lists = by_path(VARY, "lists of values, by path: one variant for each");
    let variant = object([by_path(SET, "new values, by path"), lists, expect()].into_iter());
    let is_script = names_a_script(system.name);
    let mut sections = vec![
        section(FORMAT, "the version of the file format", json!({ "const": FORMAT_VERSION })),
        section(
            SYSTEM,
            system.summary,
            if is_script { script_name() } else { json!({ "const": system.name }) },
        ),
        section(INCLUDE, "files to merge first; later keys win", files()),
        expect(),
        section(VARIANTS, "named changes, for `compare` and `check`", named(variant)),
    ];
    sections
        .extend(is_script.then(|| {
            section(SCRIPT, "the script's text, in place of its file", json!({ "type": "string" }))
        }));
    if system.combat.is_some() {
        let sheets = |side: Side| named(object(of_keys(side.keys(system))));
        sections.extend(Side::BOTH.map(|side| section(side.word(), "combatants, by name", sheets(side))));
        let traits = named(object(of_keys(Table::of_trait(system).keys)));
        sections.push(section(TRAITS, "named changes to a sheet, for `with` and `inflicts`", traits));
        let kinds: Vec<_> = Table::steps(system).map(|table| object(of_keys(table.keys))).collect();
        let steps = json!({ "type": "array", "maxItems": MAX_STEPS, "items": { "anyOf": kinds } });
        sections.push(section(STEPS, "a day: fights, hazards and rests in order", steps));
        sections.push(section(ROSTER, "spreadsheets of creatures, for `like`", files()));
        let meanings = named(json!({ "type": ["string", "boolean"] }));
        sections.push(section(COLUMNS, "for a roster's heading: its key, \"name\" or \"skip\"", meanings));
    }
    object(sections.into_iter().chain(of_keys(system.keys)))
}

fn words(words: &[Word]) -> Value {
    let numbers = words.iter().filter_map(|word| word.name.parse::<i64>().ok()).map(Value::from);
    let all = forms(words.iter().flat_map(Spelt::spellings)).into_iter().map(Value::from).chain(numbers);
    json!({ "enum": all.collect::<Vec<_>>() })
}

fn of_key(key: &'static Key) -> Value {
    let die = || json!({ "type": "string", "pattern": "^[1Uu]?[Dd][0-9]+$" });
    let list = |each: Value| json!({ "type": ["array", "string", "integer"], "items": each });
    let mut schema = match key.kind {
        Kind::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Kind::Share | Kind::PositiveShare => {
            let lower = if matches!(key.kind, Kind::Share) { "minimum" } else { "exclusiveMinimum" };
            json!({ "type": ["number", "string"], lower: 0, "maximum": 1, "pattern": "^[0-9][0-9.,/ ]*%?$" })
        }
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Word(all) => words(all),
        Kind::Words(all) | Kind::Pattern(all) => list(words(all)),
        Kind::Names(_) => list(json!({ "type": "string" })),
        Kind::Named(keys) => named(object(of_keys(keys))),
        Kind::Dice | Kind::Amount(_) => json!({ "type": ["string", "integer"] }),
        Kind::UsageDie => {
            json!({ "type": "string", "pattern": "^[1Uu]?[Dd](4|6|8|10|12|20)$", "examples": key.choices() })
        }
        Kind::PlainDie => die(),
        Kind::Chain => list(die()),
        Kind::Text => json!({ "type": "string" }),
        Kind::Table(keys) => object(of_keys(keys)),
    };
    if key.takes_die {
        schema = json!({ "anyOf": [schema, die()] });
    }
    if key.takes_dice {
        schema = json!({ "anyOf": [schema, { "type": "string", "pattern": "[Dd]" }] });
    }
    if key.name == FIGHT.name {
        schema = named(schema);
    }
    if let Some(word) = key.or_word.or(key.is_optional_table().then_some(NONE)) {
        schema = json!({ "anyOf": [schema, words(&[word])] });
    }
    schema["description"] = match key.default {
        Fallback::Derived { formula, .. } => format!("{} (default: {formula})", key.meaning).into(),
        _ => key.meaning.into(),
    };
    if !key.fixed_default().is_null() {
        schema["default"] = key.fixed_default();
    }
    schema
}

/// Every system's keys as Markdown, as the manual prints them.
#[doc(hidden)]
pub fn key_tables() -> String {
    let mut lines = Vec::new();
    for system in SYSTEMS {
        for table in Table::all(system).filter(|table| !table.keys.is_empty()) {
            lines.push(format!("## `{}`: {}\n", system.name, table.label()));
            lines.push("| Key | Takes | Default | Meaning | Also spelt |\n|---|---|---|---|---|".into());
            let is_own =
                |key: &&Key| Side::BOTH.iter().all(|side| find(side.keys(system), key.name).is_none());
            let slots = match table.part {
                Part::Trait => table.keys.iter().filter(is_own).map(Slot::new).collect(),
                _ => Slot::all(table.keys),
            };
            lines.extend(slots.chunk_by(are_numbered_alike).map(row));
            lines.push(String::new());
        }
    }
    lines.join("\n")
}

/// Keys such as the faces of a die share a row.
fn are_numbered_alike(one: &Slot, next: &Slot) -> bool {
    [one, next].iter().all(|slot| slot.key().name.parse::<u32>().is_ok())
}

fn row(slots: &[Slot]) -> String {
    let (slot, key) = (&slots[0], slots[0].key());
    let last = slots[1..].last().map(|last| format!("` to `{}", last.key().name)).unwrap_or_default();
    let default = match key.default {
        Fallback::Required => "required".into(),
        Fallback::Derived { formula, .. } => formula.into(),
        Fallback::List(items) if !items.is_empty() => items.join(", "),
        _ => text_of(&key.fixed_default()),
    };
    let category = if key.category == Category::Reading { "*Reading:* " } else { "" };
    let mut others = vec![key.spellings.join(", ")];
    if let Kind::Word(all) | Kind::Words(all) | Kind::Pattern(all) | Kind::Names(all) = key.kind {
        let spelt = all.iter().filter(|word| !word.spellings.is_empty());
        others.extend(spelt.map(|word| format!("`{}`: {}", word.name, word.spellings.join(", "))));
    }
    format!(
        "| `{}{last}` | {} | {default} | {category}{} | {} |",
        slot.path(),
        describe(key),
        key.meaning,
        others.join("<br>").trim_start_matches("<br>")
    )
}
