//! The metrics that a day offers.

use super::{
    kind::MetricKind,
    ledger::Ledger,
    metric::{Metric, Scope},
    record::{HeroMeasure, Measure, StepSeries},
};
use crate::engine::interface::{
    day::{Activity, Day, Side},
    rules::Ending,
};

/// Every metric but the percentiles, with the headline figures first.
pub(crate) fn metrics(day: &Day, detail: bool) -> Vec<Metric> {
    let last = day.steps.len() - 1;
    let mut all = so_far(day, last);
    let worst = grades(day, StepSeries::of(day, last).index(Measure::WorstGrade));
    all.extend(worst.map(|metric| Metric { scope: Scope::Grade, ..metric }));
    if day.itemised {
        (0..=last).for_each(|step| all.extend(of_step(day, step)));
    }
    if detail {
        all.extend(Ledger::new(day).entries.into_iter().map(|entry| entry.metric));
    }
    for metric in &mut all {
        if matches!(metric.kind, MetricKind::DamageTaken | MetricKind::DamageDealt) {
            metric.large = day.party_hp().into();
        }
    }
    all
}

/// The figures of a day that ends after `step`.
fn so_far(day: &Day, step: usize) -> Vec<Metric> {
    let layout = StepSeries::of(day, step);
    let chance = |kind, measure, from, to| Metric::chance(kind, layout.index(measure), from, to);
    let number = |kind, measure, max| Metric::number(kind, layout.index(measure), max);
    let ending = |kind, ending: Ending| chance(kind, Measure::Ending, ending as u32, ending as u32);
    let (mut max_rounds, mut foe_hp) = (0.0, 0.0);
    for step in &day.steps[..=step] {
        if let Activity::Fight { foes, .. } = &step.activity {
            max_rounds += day.max_rounds.map_or(f64::INFINITY, f64::from);
            foe_hp += day.combatants[foes.clone()].iter().map(|foe| f64::from(foe.hp)).sum::<f64>();
        }
    }
    let party_hp = f64::from(day.party_hp());
    let unless_healed =
        |side: Side, max| if day.heals[side as usize] && foe_hp > 0.0 { f64::INFINITY } else { max };
    let max_taken = unless_healed(Side::Heroes, party_hp * (step + 1) as f64);
    vec![
        ending(MetricKind::Win, Ending::Win),
        ending(MetricKind::Loss, Ending::Loss),
        Metric { max: if foe_hp > 0.0 { 1.0 } else { 0.0 }, ..ending(MetricKind::Draw, Ending::Draw) },
        number(MetricKind::Rounds, Measure::Rounds, max_rounds),
        number(MetricKind::DamageDealt, Measure::Dealt, unless_healed(Side::Foes, foe_hp)),
        number(MetricKind::DamageTaken, Measure::Taken, max_taken),
        number(MetricKind::HpLeft, Measure::HpLeft, party_hp),
        number(MetricKind::Down, Measure::Down, day.heroes as f64),
        chance(MetricKind::Killed, Measure::Killed, 1, u32::MAX),
        chance(MetricKind::Afflicted(day.vocabulary.affliction), Measure::Afflicted, 1, u32::MAX),
    ]
}

fn grades(day: &Day, series: usize) -> impl Iterator<Item = Metric> {
    let scale = day.vocabulary.scale;
    (0..)
        .zip(day.vocabulary.grades)
        .map(move |(code, grade)| Metric::chance(MetricKind::Grade { scale, grade }, series, code, code))
}

fn of_step(day: &Day, step: usize) -> impl Iterator<Item = Metric> {
    let layout = StepSeries::of(day, step);
    let mut all = vec![Metric::chance(MetricKind::Reached, layout.index(Measure::Reached), 1, 1)];
    all.extend(so_far(day, step));
    let (half, kind) = (day.heroes.div_ceil(2) as u32, MetricKind::HalfAfflicted(day.vocabulary.affliction));
    all.push(Metric::chance(kind, layout.index(Measure::Afflicted), half, u32::MAX));
    if let Activity::Rest { periods: periods @ (None | Some(2..)) } = day.steps[step].activity {
        all.push(Metric::number(
            MetricKind::Periods,
            layout.index(Measure::Periods),
            periods.map_or(f64::INFINITY, f64::from),
        ));
    }
    all.extend(grades(day, layout.index(Measure::WorstGrade)));
    for (index, hero) in day.party().iter().enumerate() {
        let (id, series) = (hero.id(), |measure| layout.hero_index(index, measure));
        let own = [
            Metric::chance(MetricKind::Standing, series(HeroMeasure::Standing), 1, 1),
            Metric::number(MetricKind::HpLeft, series(HeroMeasure::HpLeft), hero.hp.into()),
        ];
        all.extend(own.into_iter().chain(grades(day, series(HeroMeasure::Grade))).map(|own| own.of(&id)));
    }
    all.into_iter().map(move |metric| metric.at_step(step + 1, day.steps[step].name.as_deref()))
}
