//! Scenarios to start from: each system's starter, and the files of `scenarios/`, which are built in.

use crate::rules::{SYSTEMS, System, common_keys::TITLE};
use crate::scenario::error::{Place, ScenarioError, Source, quote, series};
use crate::scenario::spelling::{Spelt, did_you_mean, nearest, same};
use crate::scenario::text::node::{Field, parse_toml};
use crate::scenario::text::sections::{INCLUDE, ROSTER, SYSTEM};
use include_dir::{Dir, File, include_dir};
use indexmap::IndexMap;
use std::sync::Arc;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// A scenario for a user to copy and edit.
#[derive(Clone, Debug)]
pub struct Example {
    /// The system's name, or the file's stem.
    pub name: &'static str,
    /// What it shows, in a few words.
    pub summary: String,
    /// The scenario file.
    pub text: &'static str,
    /// The text of each script, roster and included file that it needs, by its path from the scenario's folder.
    pub companions: IndexMap<String, &'static str>,
}

impl Example {
    /// A commented starter for each system.
    pub fn starters() -> impl Iterator<Item = Self> {
        SYSTEMS.iter().map(|&&System { name, summary, starter, .. }| Self {
            name,
            summary: summary.to_owned(),
            text: starter,
            companions: IndexMap::new(),
        })
    }

    /// The built-in examples, in order of name. A file with no title is a fragment for others to include.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.files().filter_map(|file| {
            let (name, text) = (file.path().to_str()?.strip_suffix(".toml")?, file.contents_utf8()?);
            let title = fields(text).into_iter().find(|field| TITLE.is(&field.name))?;
            let summary = title.node.text(TITLE.name).ok()?.to_owned();
            let mut companions = IndexMap::new();
            add_companions(text, &mut companions);
            Some(Self { name, summary, text, companions })
        })
    }

    /// The starter of a system, or a built-in example.
    ///
    /// # Errors
    /// If there is none of this name.
    pub fn named(name: &str) -> Result<Self, ScenarioError> {
        let all: Vec<_> = Self::starters().chain(Self::built_in()).collect();
        let stem = name.strip_suffix(".toml").unwrap_or(name);
        all.iter().find(|example| same(example.name, stem)).cloned().ok_or_else(|| {
            let fix = nearest(all.iter().map(|example| example.name), stem).map_or_else(
                || format!("name one first: {}", series(all.iter().map(|example| quote(example.name)), "or")),
                did_you_mean,
            );
            Place::default().mistake(format!("no system or example is called {}", quote(name)), fix).into()
        })
    }
}

fn fields(text: &str) -> Vec<Field> {
    parse_toml(&Arc::new(Source { name: String::new(), text: text.to_owned() })).unwrap_or_default()
}

fn add_companions(text: &str, companions: &mut IndexMap<String, &'static str>) {
    for field in
        fields(text).iter().filter(|field| [INCLUDE, ROSTER, SYSTEM].iter().any(|key| key.is(&field.name)))
    {
        for path in field.node.items().iter().filter_map(|item| item.text(&field.name).ok()) {
            if let Some(text) = BUILT_IN.get_file(path).and_then(File::contents_utf8)
                && companions.insert(path.to_owned(), text).is_none()
            {
                add_companions(text, companions);
            }
        }
    }
}
