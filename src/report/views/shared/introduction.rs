//! How every report opens: who fought whom, and under which rules.

use crate::{report::Report, rules::Role, scenario::Scenario};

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
            for reading in scenario.settings().iter().filter(|setting| setting.key.role == Role::Reading) {
                self.assume(format!("{name}{} = {}: {}", reading.path, reading.text(), reading.key.meaning));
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
