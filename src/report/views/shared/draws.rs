//! Draws, which no result may hide: when to show them, and the warning when there are many.

use crate::{
    analysis::Run,
    engine::AttackDamage,
    report::{Figure, Report},
    rules::common_keys::ROUND_LIMIT,
};

/// The chance of a draw from which a result warns of it.
const MANY: f64 = 0.01;
/// The chance from which a result shows it unasked.
const NOTICEABLE: f64 = 0.001;

pub(crate) fn are_noticeable(draws: f64) -> bool {
    draws >= NOTICEABLE
}

impl Report {
    /// Warns of the case with the most draws, if it has many. `words` places a case, as in "with a shield".
    pub(crate) fn warn_of_draws<Case>(
        &mut self,
        cases: impl IntoIterator<Item = (Case, f64)>,
        words: impl FnOnce(Case) -> String,
    ) {
        let many: Vec<_> = cases.into_iter().filter(|&(_, draws)| draws >= MANY).collect();
        let others =
            if many.len() > 1 { format!(", the most of {} such cases", many.len()) } else { String::new() };
        if let Some((case, draws)) = many.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
            self.warn(warning(
                draws,
                &format!(
                    "{}{others}: in a stalemate, or at a max_rounds that the scenario sets",
                    words(case)
                ),
            ));
        }
    }

    /// Warns if one run is often a draw, and says what its attacks do. `prefix` tells it from others.
    pub(crate) fn explain_draws(&mut self, prefix: &str, run: &Run, draws: f64) {
        const MAX_TOLD: usize = 6;
        if draws < MANY {
            return;
        }
        let attacks = run.game.attack_damage();
        let pace: Vec<_> = attacks.iter().take(MAX_TOLD).map(pace).collect();
        let is_harmless = attacks.iter().all(|attack| mean_damage(attack) == 0.0);
        let (why, fix) = match run.scenario.resolved()[ROUND_LIMIT.name].as_u64().filter(|_| !is_harmless) {
            Some(limit) => (
                format!("at the limit of {limit} rounds, since neither side finishes the other in time"),
                "Raise max_rounds or the damage",
            ),
            None => (
                "in a stalemate, since neither side can finish the other".to_owned(),
                "Lower the armour or raise the damage",
            ),
        };
        self.warn(format!("{prefix}{} {fix}.", warning(draws, &format!("{why}: {}", pace.join(", and ")))));
    }
}

fn warning(draws: f64, circumstances: &str) -> String {
    format!("{} of fights are drawn {circumstances}. A draw is not a win.", Figure::chance(draws).brief(1))
}

fn pace(attack: &AttackDamage) -> String {
    let AttackDamage { attacker, target, .. } = attack;
    match mean_damage(attack) {
        0.0 => format!("{attacker} cannot hurt {target}"),
        mean => format!("an attack by {attacker} takes {} hit points from {target}", Figure::number(mean)),
    }
}

fn mean_damage(attack: &AttackDamage) -> f64 {
    attack.distribution.iter().map(|&(damage, chance)| f64::from(damage) * chance).sum()
}
