//! The report of every build with every weapon against every foe.

use super::shared::{
    figures::{COLUMNS, columns, method},
    introduction::line_up,
    varied::subject,
    words::{capitalised, counted, listed},
};
use crate::{
    analysis::{Dominance, Opposition, TunedValue, TunedWeapons, WeaponStanding, Weapons, check::Verdict},
    engine::{Estimate, Unit},
    report::{Axis, Cell, Chart, Figure, HeatMap, Report, Table, Tone},
};

/// With more foes than this, their columns are left to the chart and the CSV.
const MAX_FOES_SHOWN: usize = 8;
/// With more findings than this, the answer counts them.
const MAX_NAMED: usize = 6;

/// The report of some weapons: which are dominated for each build, and what tuning changed.
pub fn weapons(found: &Weapons) -> Report {
    let Weapons { scenario, builds, weapons, foes, duels, .. } = found;
    let tuning = found.tuned.iter().map(|tuned| tuning_answer(found, tuned) + " ");
    let mut report = Report::new(scenario.title(), tuning.collect::<String>() + &answer(found));
    let (opening, [ours, theirs]) = line_up(scenario, builds, foes, found.opposition == Opposition::Roster);
    let line =
        format!("{opening}: {ours}, with {} in turn, against {theirs}{}.", listed(weapons), scenario.scene());
    report.introduce_as([(scenario, line)]);
    for note in found.notes.iter().filter(|note| !scenario.assumptions().contains(note)) {
        report.setting(note);
    }
    report.warn_of_draws(duels.iter().map(|duel| duel.draws).enumerate(), |at| {
        let [build, weapon, foe] = names(found, at);
        format!("for {build} with {weapon} against {foe}")
    });
    if let Some(tuned) = &found.tuned {
        show_tuning(&mut report, found, tuned);
    }
    (0..builds.len()).for_each(|build| show_build(&mut report, found, build));
    report.section("").note(format!(
        "Each figure is {}. A weapon's narrowest lead is how far it is ahead, at best, of the weapon that comes \
         nearest to dominating it. {}",
        subject(&duels[0].measurements[0]),
        method(duels.iter().map(|duel| duel.measurements[0].trials)),
    ));
    add_data(&mut report, found);
    report
}

/// The build, the weapon and the foe of a duel.
fn names(Weapons { builds, weapons, foes, .. }: &Weapons, duel: usize) -> [&String; 3] {
    let row = duel / foes.len();
    [&builds[row / weapons.len()], &weapons[row % weapons.len()], &foes[duel % foes.len()]]
}

fn answer(found: &Weapons) -> String {
    let those = |dominance, verb: &str| {
        let of_build = |build: usize| {
            let named = found.weapons.iter().zip(&found.standings[build].weapons);
            let clauses = named.filter(|(_, own)| own.dominance == dominance);
            let clauses: Vec<_> = clauses
                .map(|(name, own)| format!("{name} {verb} dominated by {}", found.weapons[own.rival]))
                .collect();
            (!clauses.is_empty()).then(|| format!("For {}, {}.", found.builds[build], listed(clauses)))
        };
        match found.count(dominance) {
            count if count > MAX_NAMED => {
                let all = found.builds.len() * found.weapons.len();
                vec![format!(
                    "A weapon {verb} dominated in {count} of the {all} pairs of a build and a weapon."
                )]
            }
            _ => (0..found.builds.len()).filter_map(of_build).collect(),
        }
    };
    let (shown, open) = (those(Dominance::Shown, "is"), those(Dominance::Undecided, "may be"));
    let opening = match (shown.is_empty(), open.is_empty()) {
        (true, true) => Some("No weapon is dominated for any build."),
        (true, false) => Some("No weapon was shown to be dominated."),
        (false, _) => None,
    };
    let closing = (!open.is_empty()).then_some("The trials are too few to tell.");
    let sentences = opening.into_iter().chain(shown.iter().chain(&open).map(String::as_str)).chain(closing);
    sentences.collect::<Vec<_>>().join(" ")
}

fn changed(tuned: &TunedWeapons) -> impl Iterator<Item = &TunedValue> {
    tuned.values.iter().filter(|own| own.before != own.after)
}

fn tuning_answer(found: &Weapons, tuned: &TunedWeapons) -> String {
    let (changes, aims) = (changed(tuned).count(), aims(found, tuned));
    let values = counted(changes, "value");
    match found.verdict() {
        Verdict::Pass if changes == 0 => format!("The weapons need no change{aims}."),
        Verdict::Pass => format!("Changing {values} balances the weapons{aims}."),
        Verdict::Undecided => format!("Changing {values} may balance the weapons{aims}."),
        Verdict::Fail | Verdict::Error => {
            let is_sure = tuned.is_exhaustive && found.duels.iter().all(|duel| duel.is_exact());
            let none = if is_sure {
                "None of the values that were tried balance"
            } else {
                "No values were found that balance"
            };
            format!("{none} the weapons{aims}; the nearest changes {values}.")
        }
    }
}

/// What was asked beyond "none is dominated", after a comma.
fn aims(found: &Weapons, tuned: &TunedWeapons) -> String {
    let size = |aim| difference(found, Estimate::exact(aim)).magnitude();
    let lead = tuned.request.min_lead.map(|aim| format!("leads of at least {}", size(aim)));
    let spread = tuned.request.max_spread.map(|aim| format!("a spread of at most {}", size(aim)));
    Some(listed(lead.into_iter().chain(spread)))
        .filter(|aims| !aims.is_empty())
        .map(|aims| format!(", with {aims}"))
        .unwrap_or_default()
}

fn difference(found: &Weapons, Estimate { value, low, high }: Estimate) -> Figure {
    let is_chance = found.duels[0].measurements[0].unit == Unit::Chance;
    if is_chance { Figure::points(value) } else { Figure::change(value) }.within(low, high)
}

fn show_tuning(report: &mut Report, found: &Weapons, tuned: &TunedWeapons) {
    let verdict = found.verdict();
    report.verdict(match verdict {
        Verdict::Pass => Tone::Good,
        Verdict::Undecided => Tone::Unsure,
        Verdict::Fail | Verdict::Error => Tone::Bad,
    });
    let section = report.section("The changes");
    if changed(tuned).next().is_some() {
        let rows = changed(tuned).map(|own| [&own.tried.path, &own.before, &own.after].map(Cell::from));
        section.table(Table::new(["Value", "Was", "Now"]).rows(rows));
    }
    section.note(format!(
        "Before, a weapon was shown to be dominated in {} of a build and a weapon.",
        counted(tuned.dominated_before, "pair")
    ));
    if !tuned.is_exhaustive {
        section.note("The search stopped at its limit, so other values may do better. Try fewer at once.");
    } else if verdict == Verdict::Fail && found.count(Dominance::Shown) == 0 {
        section.note("Try wider ranges or other values, or ask for less.");
    } else if verdict == Verdict::Fail {
        section.note(
            "Try wider ranges, or other values. A weapon that differs from another in one number alone is always the \
             better or the worse: it needs a strength and a weakness, and foes that bring each out.",
        );
    }
}

fn show_build(report: &mut Report, found: &Weapons, build: usize) {
    let Weapons { weapons, foes, .. } = found;
    let (standings, name) = (&found.standings[build], &found.builds[build]);
    let shown = if foes.len() > MAX_FOES_SHOWN { 0 } else { foes.len() };
    let headings = ["Weapon"].into_iter().chain(foes[..shown].iter().map(String::as_str));
    let mut table = Table::new(headings.chain(["Average", "Narrowest lead", "Verdict"]));
    for (weapon, own) in standings.weapons.iter().enumerate() {
        let duels = found.row(build, weapon)[..shown].iter().map(|duel| (&duel.measurements[0]).into());
        let last = [(&own.average).into(), difference(found, own.lead).into(), verdict(found, own)];
        table.row([(&weapons[weapon]).into()].into_iter().chain(duels).chain(last));
    }
    let label = &*found.duels[0].measurements[0].label;
    let cells = (0..weapons.len())
        .flat_map(|weapon| found.row(build, weapon))
        .map(|duel| Figure::from(&duel.measurements[0]));
    let map = HeatMap::new(Axis::names("Foe", foes), Axis::names("Weapon", weapons), label, cells);
    report
        .section(capitalised(name))
        .table(table)
        .note(format!(
            "The spread of the averages is {}.",
            difference(found, standings.spread.estimate).magnitude()
        ))
        .chart(Chart::new(format!("weapons-{name}"), format!("{label}, for {name}"), map));
}

fn verdict(found: &Weapons, own: &WeaponStanding) -> Cell {
    let rival = &found.weapons[own.rival];
    match own.dominance {
        Dominance::Shown => Cell::Verdict(Tone::Bad, format!("dominated by {rival}")),
        Dominance::Undecided => Cell::Verdict(Tone::Unsure, format!("may be dominated by {rival}")),
        Dominance::Refuted => Cell::Verdict(Tone::Good, "not dominated".into()),
    }
}

fn add_data(report: &mut Report, found: &Weapons) {
    let mut duels = Table::new(["build", "weapon", "foe"].into_iter().chain(COLUMNS).chain(["draws"]));
    for (at, duel) in found.duels.iter().enumerate() {
        let figures = columns(&duel.measurements[0]).into_iter().chain([duel.draws.into()]);
        duels.row(names(found, at).map(Cell::from).into_iter().chain(figures));
    }
    let last = ["dominated", "rival", "best_against", "narrowest_lead"];
    let mut verdicts = Table::new(["build", "weapon"].into_iter().chain(COLUMNS).chain(last));
    for (build, standings) in found.builds.iter().zip(&found.standings) {
        for (weapon, own) in found.weapons.iter().zip(&standings.weapons) {
            let dominated = ["false", "undecided", "true"][own.dominance as usize];
            let last = [
                dominated.into(),
                (&found.weapons[own.rival]).into(),
                (&found.foes[own.foe]).into(),
                own.lead.value.into(),
            ];
            verdicts.row([build.into(), weapon.into()].into_iter().chain(columns(&own.average)).chain(last));
        }
    }
    report.data("weapons", duels).data("dominated", verdicts);
    if let Some(tuned) = &found.tuned {
        let rows = tuned.values.iter().map(|own| [&own.tried.path, &own.before, &own.after].map(Cell::from));
        report.data("changes", Table::new(["path", "before", "after"]).rows(rows));
    }
}
