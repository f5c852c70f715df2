//! The metrics that a day offers.

use super::{
    ledger::Ledger,
    metric::{Metric, Scope},
    record::{HeroMeasure, Measure, Page},
};
use crate::engine::day::{
    plan::{Activity, Day},
    rules::Ending,
};

/// Every metric but the percentiles, with the headline figures first.
pub(crate) fn metrics(day: &Day, detail: bool) -> Vec<Metric> {
    let last = day.steps.len() - 1;
    let mut all = so_far(day, last, "", Scope::Headline);
    all.extend(grades(day, "", Scope::Grade, Page::of(day, last).series(Measure::WorstGrade)));
    if day.itemised {
        (0..=last).for_each(|step| all.extend(of_step(day, step)));
    }
    if detail {
        all.extend(Ledger::new(day).entries.into_iter().map(|entry| entry.metric));
    }
    all
}

/// The figures of a day that ends after `step`.
fn so_far(day: &Day, step: usize, prefix: &str, scope: Scope) -> Vec<Metric> {
    let page = Page::of(day, step);
    let chance = |name: &str, measure, from, to| {
        Metric::chance(format!("{prefix}{name}"), scope, page.series(measure), from, to)
    };
    let number = |name: &str, measure, most| {
        Metric::number(format!("{prefix}{name}"), scope, page.series(measure), most)
    };
    let ending = |name, ending: Ending| chance(name, Measure::Ending, ending as u32, ending as u32);
    let (mut most_rounds, mut foe_hp) = (0.0, 0.0);
    for step in &day.steps[..=step] {
        if let Activity::Fight { foes, .. } = &step.activity {
            most_rounds += f64::from(day.max_rounds);
            foe_hp += day.combatants[foes.clone()].iter().map(|foe| f64::from(foe.profile.hp)).sum::<f64>();
        }
    }
    let party_hp = f64::from(day.party_hp());
    let heals = day.party().iter().any(|hero| hero.profile.tended_at > 0);
    vec![
        ending("win", Ending::Win),
        ending("loss", Ending::Loss),
        ending("draw", Ending::Draw),
        number("rounds", Measure::Rounds, most_rounds),
        number("damage_dealt", Measure::Dealt, foe_hp),
        number(
            "damage_taken",
            Measure::Taken,
            if heals { f64::INFINITY } else { party_hp * (step + 1) as f64 },
        ),
        number("hp_left", Measure::HpLeft, party_hp),
        number("down", Measure::Down, day.heroes as f64),
        chance("killed", Measure::Killed, 1, u32::MAX),
        chance(day.vocabulary.affliction, Measure::Afflicted, 1, u32::MAX),
    ]
}

fn grades(day: &Day, prefix: &str, scope: Scope, series: usize) -> Vec<Metric> {
    let name = |grade| format!("{prefix}{}.{grade}", day.vocabulary.ladder);
    (0..)
        .zip(day.vocabulary.grades)
        .map(|(code, grade)| Metric::chance(name(grade), scope, series, code, code))
        .collect()
}

fn of_step(day: &Day, step: usize) -> Vec<Metric> {
    let (page, prefix, scope) = (Page::of(day, step), format!("steps.{}.", step + 1), Scope::Step(step + 1));
    let mut all =
        vec![Metric::chance(format!("{prefix}reached"), scope, page.series(Measure::Reached), 1, 1)];
    all.extend(so_far(day, step, &prefix, scope));
    let (half, name) = (day.heroes.div_ceil(2) as u32, format!("{prefix}half_{}", day.vocabulary.affliction));
    all.push(Metric::chance(name, scope, page.series(Measure::Afflicted), half, u32::MAX));
    if let Activity::Rest { periods: periods @ 2.. } = day.steps[step].activity {
        all.push(Metric::number(
            format!("{prefix}periods"),
            scope,
            page.series(Measure::Periods),
            periods.into(),
        ));
    }
    all.extend(grades(day, &prefix, scope, page.series(Measure::WorstGrade)));
    for (index, hero) in day.party().iter().enumerate() {
        let (prefix, scope) = (format!("{prefix}{}.", hero.path()), Scope::HeroAtStep(step + 1));
        let series = |measure| page.hero_series(index, measure);
        all.push(Metric::chance(format!("{prefix}standing"), scope, series(HeroMeasure::Standing), 1, 1));
        all.push(Metric::number(
            format!("{prefix}hp_left"),
            scope,
            series(HeroMeasure::HpLeft),
            hero.profile.hp.into(),
        ));
        all.extend(grades(day, &prefix, scope, series(HeroMeasure::Grade)));
    }
    all
}
