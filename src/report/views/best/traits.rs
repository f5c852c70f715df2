//! The suggested traits, as a scenario file writes them.

use crate::{
    analysis::{BestPlay, SuggestedTrait},
    report::{Cell, Figure, Report, Table, views::shared::words::counted},
};
use serde_json::Value;
use toml_edit::Key;

pub(super) fn add(report: &mut Report, found: &BestPlay) {
    let kept = found.share_kept(found.with_traits());
    if found.traits.is_empty() {
        if kept.is_some() {
            report
                .section("Traits to paste")
                .note("The search found no trait that gains enough to be worth writing down.");
        }
        return;
    }
    let section = report.section("Traits to paste");
    if let Some(kept) = kept {
        let (count, verb) = (found.traits.len(), if found.traits.len() == 1 { "keeps" } else { "keep" });
        section.note(format!(
            "With fixed tactics, {} {verb} {:.0}% of the gain.",
            counted(count, "trait"),
            100.0 * kept
        ));
    }
    let rows = found.traits.iter().map(|(added, result)| {
        let share = found.share_kept(result).map(|share| Cell::from(format!("{:.0}%", 100.0 * share)));
        let gain = Figure::from(result.minus(&found.habit));
        [(&added.name).into(), result.into(), gain.into()].into_iter().chain(share)
    });
    let headings = ["Up to", "win", "Change"].into_iter().chain(kept.map(|_| "Share of the gain"));
    section.table(Table::new(headings).rows(rows));
    section.note("Put these at the end of the file:");
    section.listing(
        found.traits.iter().flat_map(|(added, _)| [String::new()].into_iter().chain(in_toml(added))).skip(1),
    );
    for player in &found.players {
        let added = found.traits.iter().filter(|(added, _)| added.holders.contains(player));
        let added: Vec<_> = added.map(|(added, _)| Value::from(added.name.as_str())).collect();
        if !added.is_empty() {
            let own = found.scenario.resolved()[found.side.name()][player]["with"].as_array().cloned();
            let with: Vec<_> = own.into_iter().flatten().chain(added).map(|name| literal(&name)).collect();
            section.note(format!("And this under [{}.{}]:", found.side.name(), Key::new(player)));
            section.listing([format!("with = [{}]", with.join(", "))]);
        }
    }
}

fn in_toml(added: &SuggestedTrait) -> Vec<String> {
    let when = (!added.when.is_empty()).then(|| format!("when = {}", literal(&added.when.as_str().into())));
    let changes = added.changes.iter().map(|(path, value)| {
        let path: Vec<_> = path.iter().map(|key| Key::new(key).to_string()).collect();
        format!("{} = {}", path.join("."), literal(value))
    });
    [format!("[traits.{}]", Key::new(&added.name))].into_iter().chain(when).chain(changes).collect()
}

fn literal(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| toml_edit::Value::from(text).to_string())
}
