//! The manual and the JSON Schema stay in step with the key tables.

use crate::{in_project, parse};
use doomdie::rules::SYSTEMS;
use doomdie::scenario::{key_tables, schema};
use serde_json::json;

const MARK: &str = "<!-- Written from the key tables by `UPDATE_DOCS=1 cargo test --test scenario`. -->\n\n";

#[test]
fn the_manual_lists_the_keys_as_they_are() {
    let path = in_project("docs/keys.md");
    let manual = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, tables) = manual.split_once(MARK).unwrap();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, format!("{prose}{MARK}{}", key_tables())).unwrap();
    } else {
        assert!(tables == key_tables(), "docs/keys.md is stale. {MARK}");
    }
}

#[test]
fn the_manuals_whole_examples_are_valid() {
    let manual = std::fs::read_to_string(in_project("docs/scenarios.md")).unwrap();
    let blocks = manual.split("```").filter_map(|block| block.strip_prefix("toml"));
    let whole: Vec<_> = blocks.filter(|block| block.contains("system =")).collect();
    assert!(whole.len() >= 3);
    for example in whole {
        assert!(parse(example).warnings().is_empty());
    }
}

#[test]
fn the_schema_describes_each_systems_keys() {
    let schema = schema();
    assert_eq!(schema["anyOf"].as_array().unwrap().len(), SYSTEMS.len() + 1, "the last is any script");
    let doom = &schema["anyOf"][0]["properties"];
    assert_eq!([&doom["system"]["const"], &doom["sistema"]["const"]], ["doom"; 2]);
    let hero = &doom["heroes"]["additionalProperties"];
    let strength = &hero["properties"]["str"];
    assert_eq!([&strength["minimum"], &strength["maximum"], &strength["default"]], [1, 20, 10]);
    assert_eq!(&hero["properties"]["fuerza"], strength);
    assert!(hero["properties"]["agi"].is_null() && hero["additionalProperties"] == false);
    let effects = hero["properties"]["tactics"]["properties"]["effect"]["enum"].as_array().unwrap();
    assert!(["flurry", "ráfaga", "rafaga"].iter().all(|effect| effects.contains(&json!(effect))));
}
