//! The list of a system's built-in creatures and traits.

use super::shared::words::counted;
use crate::{
    report::{Cell, Report, Table},
    rules::System,
    scenario::{BuiltIn, Library},
};

/// Each chapter of a system's library, with what is not played of each entry.
pub fn library(system: &'static System) -> Report {
    let library = Library::of(system);
    let [creatures, traits] = [&library.creatures, &library.traits].map(|list| list.all().len());
    let answer = format!(
        "It has {} for `like` and {} for `with`.",
        counted(creatures, "creature"),
        counted(traits, "trait")
    );
    let mut report = Report::new(format!("The library of {}", system.name), answer);
    let all: Vec<_> = library.all().collect();
    for chapter in all.chunk_by(|a, b| a.chapter == b.chapter) {
        let has = |key| chapter.iter().any(|item| item.text(key).is_some());
        let columns: Vec<_> =
            [("level", "Level"), ("left_out", "Left out")].into_iter().filter(|(key, _)| has(key)).collect();
        let headings = ["Name", "In Spanish"].into_iter().chain(columns.iter().map(|(_, heading)| *heading));
        let row = |item: &&BuiltIn| {
            let values = columns.iter().map(|(key, _)| Cell::from(item.text(key)));
            [Cell::from(&item.name), item.also.first().into()].into_iter().chain(values).collect::<Vec<_>>()
        };
        report.section(chapter[0].chapter).table(Table::new(headings).rows(chapter.iter().map(row)));
    }
    let row = |item: &&BuiltIn| {
        let [level, note, left_out] = ["level", "note", "left_out"].map(|key| item.text(key).into());
        [item.chapter.into(), (&item.name).into(), item.also.join(" / ").into(), level, note, left_out]
    };
    let headings = ["chapter", "name", "also", "level", "note", "left_out"];
    report.data("library", Table::new(headings).rows(all.iter().map(row)));
    report
}
