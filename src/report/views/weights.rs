//! What one step of each thing is worth.

use super::shared::{
    figures::{COLUMNS, columns},
    shifts::{
        CHANGE_COLUMNS, bounds, change_columns, change_label, charted, method_of, moves_it, opening, rivals,
    },
    words::listed,
};
use crate::{
    analysis::{Finding, Weight, WeightStep, Weights},
    engine::Estimate,
    report::{Cell, Chart, Figure, Report, Table, Tornado},
    scenario::{Owner, Setting, Side},
};

/// The report of these weights.
pub fn weights(found: &Weights) -> Report {
    let mut report = Report::new(found.scenario.title(), answer(found));
    report.introduce([&found.scenario]);
    let (clear, rest): (Vec<_>, Vec<_>) =
        found.weights.iter().partition(|weight| weight.steps().any(|step| step.shift.is_clear()));
    let (idle, unclear): (Vec<_>, Vec<_>) = rest.into_iter().partition(|weight| weight.is_unchanged());
    if !clear.is_empty() {
        let section = report.section(format!("What one step does to {}", found.base.metric));
        section.chart(tornado(found, &clear)).table(changes(&clear));
    }
    if let Some(unit) = unit(found).filter(|_| found.has_rates()) {
        report.section(format!("The same as exchange rates, in {unit}")).table(rates(&clear));
    }
    if !unclear.is_empty() {
        // Their order by size would be an order by luck.
        let mut names: Vec<_> = unclear.iter().map(|weight| name(weight)).collect();
        names.sort();
        report.section("No clear difference").note(listed(names) + ".");
    }
    let idle: Vec<_> =
        idle.iter().filter_map(|weight| Some((name(weight), &weight.larger()?.shift))).collect();
    report.list_unchanged(&found.base, &idle);
    let shifts = found.weights.iter().flat_map(Weight::steps).map(|step| &step.shift);
    report.section("").note(method_of(&found.base, shifts, found.comparisons));
    warn(&mut report, found);
    report.data("weights", data(found));
    report
}

fn answer(found: &Weights) -> String {
    format!("{} {}\n{}", opening(&found.base), lead(found), exchange(found).unwrap_or_default())
        .trim_end()
        .to_owned()
}

fn lead(found: &Weights) -> String {
    let leaders: Vec<_> = found.leaders.iter().map(|&place| &found.weights[place]).collect();
    let Some((first, step)) = leaders.first().and_then(|&first| Some((first, first.larger()?))) else {
        let is_proved =
            found.weights.iter().flat_map(Weight::steps).all(|step| step.shift.finding == Finding::Nothing);
        return format!(
            "No single step {}.",
            if is_proved { "changes it" } else { "makes a clear difference" }
        );
    };
    let effect = format!("going from {} to {} {}", first.setting.text(), step.value, moves_it(&step.shift));
    match rivals(leaders[1..].iter().map(|weight| name(weight))) {
        None => format!("What matters most is {}: {effect}.", name(first)),
        Some(rivals) => format!("Nothing clearly matters more than {}: {effect}. {rivals}", name(first)),
    }
}

/// One rate as an example, a hero's if there is one, or why there are none.
fn exchange(found: &Weights) -> Option<String> {
    let unit = unit(found)?;
    if !found.has_rates() {
        let yardstick = &found.weights[found.yardstick?];
        let fault = if yardstick.larger()?.shift.finding == Finding::Nothing {
            "does nothing"
        } else {
            "makes no clear difference"
        };
        return Some(format!(
            "There are no exchange rates, since their unit, a step of {}, {fault} here; choose another unit.",
            name(yardstick)
        ));
    }
    let others = found.weights.iter().enumerate().filter(|&(place, _)| Some(place) != found.yardstick);
    let rated = others.filter_map(|(_, weight)| {
        let step = weight.up.as_ref().filter(|step| step.shift.is_clear())?;
        Some((weight, step, rate(step.rate?)))
    });
    let plainest = |Weight { setting, .. }: &Weight| {
        (!matches!(setting.owner, Owner::Combatant(Side::Heroes, _)), !setting.value.is_boolean())
    };
    let (weight, step, rate) = rated.min_by_key(|(weight, ..)| plainest(weight))?;
    let what = match &weight.setting.owner {
        Owner::Combatant(_, owner) if weight.setting.value == false => {
            format!("A {} for {owner}", weight.setting.label)
        }
        _ => format!("Raising {} to {}", name(weight), step.value),
    };
    Some(format!("{what} is worth {rate} {unit}."))
}

fn unit(found: &Weights) -> Option<String> {
    let yardstick = &found.weights[found.yardstick?];
    Some(format!(
        "{} of {}",
        if yardstick.setting.value.is_number() { "points" } else { "steps" },
        name(yardstick)
    ))
}

/// `sellsword's str`
fn name(weight: &Weight) -> String {
    match &weight.setting.owner {
        Owner::Combatant(_, owner) => format!("{owner}'s {}", weight.setting.label),
        Owner::Scenario | Owner::Trait(_) | Owner::Step(_) => weight.setting.path.clone(),
    }
}

/// A quotient's interval is lopsided, and rounding to its width would turn 0.4 into 0. So it keeps a decimal.
fn rate(Estimate { value, low, high }: Estimate) -> String {
    let figure = Figure::number(value).within(low, high);
    if high - low < 1.0 {
        return figure.in_full();
    }
    let (low, high) = ((low * 10.0).floor() / 10.0, (high * 10.0).ceil() / 10.0);
    format!("{value:.1} ({low:.1}{}{high:.1})", if low < 0.0 { " to " } else { "–" })
}

fn changes(weights: &[&Weight]) -> Table {
    let cells = |step: &Option<WeightStep>| {
        [step.as_ref().map(|step| &step.value).into(), step.as_ref().map(|step| &step.shift).into()]
    };
    let rows = weights.iter().map(|weight| {
        let size = weight.larger().map_or(0.0, |step| step.shift.difference.value.abs());
        let named = [(&weight.setting.path).into(), weight.setting.text().into()];
        [named, cells(&weight.down), cells(&weight.up)].into_iter().flatten().chain([Cell::Bar(size)])
    });
    Table::new(["What", "Now", "Down", "Change", "Up", "Change", ""]).rows(rows)
}

fn rates(weights: &[&Weight]) -> Table {
    let cell = |step: &Option<WeightStep>| match step.as_ref().and_then(|step| step.rate) {
        Some(exact) if exact.margin() == 0.0 => exact.value.into(),
        sampled => sampled.map(rate).into(),
    };
    let rows =
        weights.iter().map(|weight| [(&weight.setting.path).into(), cell(&weight.down), cell(&weight.up)]);
    Table::new(["What", "One step down", "One step up"]).rows(rows)
}

fn tornado(found: &Weights, weights: &[&Weight]) -> Chart {
    let bar = |step: &Option<WeightStep>| step.as_ref().map(|step| charted(&step.shift, found.comparisons));
    let rows = weights.iter().map(|weight| {
        (format!("{} ({})", name(weight), weight.setting.text()), bar(&weight.down), bar(&weight.up))
    });
    let title = format!("{}: what one step of each thing does", found.scenario.title());
    Chart::new(
        format!("{}-weights", found.scenario.name()),
        title,
        Tornado::new(change_label(&found.base), rows),
    )
}

fn warn(report: &mut Report, found: &Weights) {
    let names = Side::BOTH.map(|side| found.scenario.combatants(side)).concat();
    let likes =
        Side::BOTH.into_iter().flat_map(|side| found.scenario.find(&format!("{}.*.like", side.name())));
    let copies_another = |like: &Setting| {
        let is_own =
            matches!(&like.owner, Owner::Combatant(_, own) if own.eq_ignore_ascii_case(&like.text()));
        !is_own && names.iter().any(|name| name.eq_ignore_ascii_case(&like.text()))
    };
    if likes.flatten().any(|like| copies_another(&like)) {
        report.setting("Each step changes one combatant alone, and not those who are `like` it.");
    }
    report.warn_all(found.weights.iter().flat_map(|weight| found.scenario.cautions(&weight.setting.path)));
    let stepped = found.weights.iter().flat_map(|weight| {
        weight.steps().map(|step| (format!("{} = {}", weight.setting.path, step.value), &step.shift))
    });
    report.warn_of_draws_after(found.draws, stepped);
}

fn data(found: &Weights) -> Table {
    let headings = ["path", "step", "from", "to"].into_iter().chain(COLUMNS).chain(CHANGE_COLUMNS);
    let mut table = Table::new(headings.chain(["rate", "rate_low", "rate_high", "per"]));
    let unchanged = [Cell::Empty, "none".into(), Cell::Empty, Cell::Empty];
    table.row(unchanged.into_iter().chain(columns(&found.base)).chain(change_columns(None, found.draws)));
    let per = found.yardstick.map(|place| &found.weights[place].setting.path);
    for Weight { setting, down, up } in &found.weights {
        for (direction, step) in [("down", down), ("up", up)] {
            let Some(WeightStep { value, shift, rate }) = step else { continue };
            let named = [(&setting.path).into(), direction.into(), setting.text().into(), value.into()];
            let figures = columns(&shift.result).into_iter().chain(change_columns(Some(shift), shift.draws));
            table.row(named.into_iter().chain(figures).chain(bounds(*rate)).chain([rate.and(per).into()]));
        }
    }
    table
}
