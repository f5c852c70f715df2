//! How every report opens: who fought whom, and under which rules.

use super::words::listed;
use crate::{
    report::Report,
    rules::Category,
    scenario::{Owner, Scenario, Setting, Side},
};

impl Report {
    /// Opens with who fought whom, under their files' names if there are several, and lists the rules in force.
    pub(crate) fn introduce<'a>(&mut self, scenarios: impl IntoIterator<Item = &'a Scenario>) -> &mut Self {
        self.introduce_as(scenarios.into_iter().map(|scenario| (scenario, scenario.description())))
    }

    /// The same, with a description of each.
    pub(crate) fn introduce_as<'a>(
        &mut self,
        scenarios: impl IntoIterator<Item = (&'a Scenario, String)>,
    ) -> &mut Self {
        let scenarios: Vec<_> = scenarios.into_iter().collect();
        for (scenario, description) in &scenarios {
            let name = if scenarios.len() > 1 { format!("{}: ", scenario.name()) } else { String::new() };
            let chosen = Some(scenario.chosen_rules().join(", ")).filter(|rules| !rules.is_empty());
            let chosen = chosen.map(|rules| format!(" With {rules}.")).unwrap_or_default();
            self.setting(format!("{name}{description}{chosen}"));
            let settings = scenario.settings();
            for reading in settings.iter().filter(|setting| setting.key.category == Category::Reading) {
                self.assume(format!("{name}{}", as_played(reading)));
            }
            for sheet in settings.chunk_by(|a, b| a.owner == b.owner) {
                let (table, holder) = match &sheet[0].owner {
                    Owner::Combatant(side, name) => (side.name(), name),
                    Owner::Trait(name) => ("traits", name),
                    Owner::Scenario | Owner::Step(_) => continue,
                };
                let values = sheet.iter().map(|setting| (&setting.label, setting.text()));
                let values: Vec<_> = values
                    .filter(|(_, value)| !value.is_empty())
                    .map(|(key, value)| format!("{key} = {value}"))
                    .collect();
                self.combatants.push((format!("{name}{table}.{holder}"), values.join(", ")));
            }
        }
        for assumption in scenarios.iter().flat_map(|(scenario, _)| scenario.assumptions()) {
            if !self.setting.contains(&assumption) {
                self.setting(assumption);
            }
        }
        self
    }
}

/// How to open the description of a table of fights, and each side with the counts that are more than one.
pub(crate) fn line_up(
    scenario: &Scenario,
    heroes: &[String],
    foes: &[String],
    is_roster: bool,
) -> (&'static str, [String; 2]) {
    let counted = |side: Side, name: &String| match scenario.headcount(side, name) {
        count @ 2.. if side == Side::Heroes || !is_roster => format!("{count} × {name}"),
        _ => name.clone(),
    };
    let ours: Vec<_> = heroes.iter().map(|name| counted(Side::Heroes, name)).collect();
    let theirs: Vec<_> = foes.iter().map(|name| counted(Side::Foes, name)).collect();
    let opening =
        if ours == heroes && theirs == foes { "Duels of one against one" } else { "Each against each" };
    (opening, [ours, theirs].map(listed))
}

/// A flag's meaning describes it when it is on, so one that is off has to deny it first.
fn as_played(reading: &Setting) -> String {
    let (path, value, meaning) = (&reading.path, reading.text(), reading.key.meaning);
    match reading.value.as_bool() {
        Some(true) => format!("Played with the rule that {meaning} ({path} = {value})."),
        Some(false) => format!("Played without the rule that {meaning} ({path} = {value})."),
        None => format!("Played with {path} = {value} ({meaning})."),
    }
}
