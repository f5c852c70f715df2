//! Shows that a figure which never came up cannot come up.
//!
//! The solver follows whole states, of which a party has too many. This follows each sheet by itself: any state of
//! an actor may meet any state of a target, and a fact may have any value. So it finds all that can happen, and
//! perhaps more, and what it does not find is impossible.

mod effects;
mod search;
mod states;

use super::{
    CombatantId, Game, Metric, MetricKind, Tally,
    game::Kind,
    interface::day::{Day, Side, Vocabulary},
    state::program::Program,
};
use effects::Effects;
use search::{Event, Search};

impl Game {
    /// Marks in a sampled tally those of the metrics that never came up and that the rules make impossible, as far as
    /// so many nominal seconds can show it.
    pub(crate) fn rule_out<'m>(
        &self,
        metrics: impl IntoIterator<Item = &'m Metric>,
        tally: &mut Tally,
        seconds: f64,
    ) {
        let Kind::Day(day, rules) = &*self.kind else { return };
        let unseen = metrics
            .into_iter()
            .filter(|metric| metric.value(tally) == Some(0.0) && !metric.is_impossible(tally));
        let step_of = |metric: &Metric| metric.step.unwrap_or(day.steps.len()) - 1;
        let mut open: Vec<_> =
            unseen.filter_map(|metric| Some((metric, causes(day, metric, step_of(metric))?))).collect();
        if open.is_empty() {
            return;
        }
        let mut effects = Effects::new(day, rules.evaluator(day, None), seconds);
        let mut wanted = open.iter().flat_map(|(_, causes)| causes);
        effects.counted = wanted.any(|cause| matches!(cause, Event::Counts(..))).then(Default::default);
        let (programs, mut search) = (Program::for_each_step(day), Search::new(effects));
        // Most figures that were never seen are merely rare, which a shallow search soon shows.
        while let Some(last) = open.iter().map(|(metric, _)| step_of(metric)).max() {
            let mut states = search.deepen(&programs[0]);
            for program in &programs[..=last] {
                let Some(next) = search.step(program, states) else { return };
                states = next;
                open.retain(|(metric, causes)| {
                    if step_of(metric) < program.step {
                        return true;
                    }
                    let is_possible = causes.iter().any(|&cause| search.has_found(cause));
                    let is_settled = step_of(metric) == program.step && !search.is_cut_short;
                    if is_settled && !is_possible {
                        metric.mark_impossible(tally);
                    }
                    !is_possible && !is_settled
                });
            }
        }
    }
}

/// The events of which a figure needs one to be above 0 by this step. None for a figure that is not followed.
fn causes(day: &Day, metric: &Metric, step: usize) -> Option<Vec<Event>> {
    // A figure that names nobody is about a whole side.
    let is_meant = |id: CombatantId, side: Side| match &metric.combatant {
        Some(meant) => (meant.is_foe, &meant.sheet) == (id.is_foe, &id.sheet),
        None => id.is_foe == (side == Side::Foes),
    };
    let of = |side: Side, event: &dyn Fn(i16) -> Event| {
        day.combatants
            .iter()
            .filter(|one| is_meant(one.id(), side))
            .map(|one| event(one.sheet_number()))
            .collect()
    };
    Some(match (&metric.kind, &metric.combatant) {
        (MetricKind::Reached, _) => vec![Event::Reached { step }],
        (MetricKind::Win, _) => vec![Event::Won { step }],
        (MetricKind::Loss, _) => vec![Event::Lost],
        (MetricKind::DamageDealt, None) => of(Side::Foes, &Event::Hurt),
        (MetricKind::DamageDealt, Some(_)) => of(Side::Heroes, &Event::HurtsEnemy),
        (MetricKind::DamageTaken, _) => of(Side::Heroes, &Event::Hurt),
        (MetricKind::Killed | MetricKind::Fell, Some(who)) if who.is_foe => of(Side::Foes, &Event::Hurt),
        (MetricKind::Fled, _) => of(Side::Foes, &Event::Flees),
        (MetricKind::Down | MetricKind::Fell, _) => of(Side::Heroes, &Event::Out),
        (MetricKind::Killed, _) => of(Side::Heroes, &Event::Killed),
        (MetricKind::Afflicted(_) | MetricKind::HalfAfflicted(_), _) => of(Side::Heroes, &Event::Afflicted),
        (MetricKind::Grade { grade, .. }, _) => {
            let code = day.vocabulary.grades.iter().position(|known| known == grade)? as i16;
            of(Side::Heroes, &|sheet| Event::Grade(sheet, code))
        }
        (MetricKind::Counter(term), _) => {
            let place = day.vocabulary.counters.iter().position(|known| known == *term)?;
            of(Side::Heroes, &|sheet| Event::Counts(sheet, Vocabulary::own_counter(place)))
        }
        (MetricKind::ActionTimes(action) | MetricKind::ActionDamage(action), Some(_)) => {
            let user = day.combatants.iter().find(|one| is_meant(one.id(), Side::Heroes))?;
            let counters = day.vocabulary.action_counters(user.actions.iter().position(|own| own == action)?);
            let is_damage = matches!(metric.kind, MetricKind::ActionDamage(_));
            vec![Event::Counts(user.sheet_number(), counters[usize::from(is_damage)])]
        }
        _ => return None,
    })
}
