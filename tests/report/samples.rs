//! Made-up charts of every kind, from the everyday to the absurd.

use doomdie::report::{
    Axis, Bars, Chart, Figure, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado,
};

pub fn long_name(index: usize) -> String {
    match index % 3 {
        0 => format!("Capitán de los mercenarios de la Compañía del Cuervo Añil nº {index}"),
        1 => format!("heroes.espadachín_errante_{index}.tactics.effect"),
        _ => format!("Araña {index}"),
    }
}

fn sampled(chance: f64) -> Figure {
    Figure::chance(chance).within((chance - 0.02).max(0.0), (chance + 0.02).min(1.0))
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

fn bell(middle: f64, spread: f64, values: std::ops::Range<i32>) -> Vec<(i32, f64)> {
    let height = |value| (-((f64::from(value) - middle) / spread).powi(2) / 2.0).exp();
    let total: f64 = values.clone().map(height).sum();
    values.map(|value| (value, height(value) / total)).collect()
}

/// One chart of each kind, with `count` series, rows and columns.
pub fn each_kind(title: &str, count: usize, name: fn(usize) -> String) -> Vec<Chart> {
    let names = || (0..count).map(name);
    let share = |index: usize| (index as f64 + 0.5) / count as f64;
    let points = |value: f64| Some(Figure::points(value).within(value - 0.006, value + 0.006));

    let bars =
        Bars::new("Chance that the heroes win", (0..count).map(|i| (name(i), sampled(1.0 - share(i)))));
    let swing = |i| 0.3 * (1.0 - share(i)).powi(2);
    let tornado = (0..count).map(|i| (name(i), points(-swing(i)).filter(|_| i != 1), points(0.8 * swing(i))));
    let mut histogram = Histogram::new("Rounds");
    let mut lines = Lines::new(Axis::numbers("Weapon bonus", -2..9), "Chance to win").target(0.7, 0.8);
    let mut stacked = Stacked::new(Axis::names("Step", names()), "Share of days");
    for i in 0..count {
        histogram = histogram.series(name(i), bell(3.0 + 8.0 * share(i), 2.0, 1..60));
        let curve = (-2..9).map(|x| sampled(logistic(f64::from(x) / 2.0 - 3.0 * share(i))));
        lines = lines.series(name(i), curve);
        let shares = (0..count).map(|step| bell(step as f64, 1.0 + count as f64 / 8.0, 0..count as i32)[i].1);
        stacked = stacked.layer(name(i), shares);
    }
    let cells = (0..count * count).map(|i| sampled(logistic(6.0 * (share(i / count) - share(i % count)))));
    let heat =
        HeatMap::new(Axis::names("Foe", names()), Axis::names("Hero", names()), "Chance to win", cells);

    let plots: [(&str, Plot); 6] = [
        ("bars", bars.reference("An even fight", 0.5).into()),
        ("tornado", Tornado::new("Change in win", tornado).into()),
        ("histogram", histogram.into()),
        ("lines", lines.into()),
        ("stacked", stacked.into()),
        ("heat", heat.into()),
    ];
    plots.into_iter().map(|(kind, plot)| Chart::new(format!("{count}-{kind}"), title, plot)).collect()
}

fn square_map(side: i32) -> HeatMap {
    let chance = |i: i32| logistic(f64::from(i / side - i % side) * 6.0 / f64::from(side));
    let cells = (0..side * side).map(|i| Figure::chance(chance(i)));
    HeatMap::new(
        Axis::numbers("foes.bandit.hp", 1..=side),
        Axis::numbers("hp", 1..=side),
        "Chance to win",
        cells,
    )
}

/// Charts that take the less usual paths.
pub fn special() -> Vec<Chart> {
    let uses = || Axis::numbers("Uses", 0..120);
    let survival =
        |mean: f64| (0..120).map(move |n| Figure::chance(logistic((mean - f64::from(n)) * 4.0 / mean)));
    let rank = |rank: usize| (0..120).map(move |n| bell(f64::from(n) / 12.0, 0.9, 0..7)[rank].1);
    let ranks = ["d20", "d12", "d10", "d8", "d6", "d4", "depleted"].into_iter().enumerate();
    let ranks =
        ranks.fold(Stacked::new(uses(), "Share of dice"), |plot, (i, name)| plot.layer(name, rank(i)));
    let encounters = (0..12).map(|i| HeatCell {
        figure: (i != 3).then(|| Figure::chance(0.7 + f64::from(i % 5) / 40.0)),
        text: Some(if i == 3 { "none".into() } else { format!("{} bandits", 5 + i / 4 - i % 4) }),
    });
    let changes = (0..9).map(|i| Figure::points(f64::from(i - 3) / 30.0));
    let three = || Axis::numbers("Level", 1..4);
    let dice = Axis::names("Doom die", ["d4", "d6", "d8", "d10"]);
    let rounds = [3.21, 3.3, 3.34, 3.35].map(|mean| Figure::number(mean).within(mean - 0.01, mean + 0.01));
    let effects = [("brutal", 0.12), ("cleave", 0.0), ("shove", -0.034)];

    let plots: [(&str, Plot); 10] = [
        ("wide", Histogram::new("Total").series("", bell(25_000.0, 3000.0, 0..50_000)).into()),
        ("single", Histogram::new("Damage").series("", bell(4.0, 3.0, 0..13)).into()),
        (
            "survival",
            Lines::new(uses(), "Chance to last")
                .series("d20", survival(30.0))
                .series("d8", survival(9.0))
                .into(),
        ),
        ("ranks", ranks.into()),
        ("named", Lines::new(dice, "Rounds").series("", rounds).target(3.3, 3.3).into()),
        (
            "signed",
            Bars::new("Change in win", effects.map(|(name, change)| (name, Figure::points(change)))).into(),
        ),
        (
            "encounters",
            HeatMap::new(Axis::numbers("Foe level", 1..5), three(), "Chance to win", encounters).into(),
        ),
        ("changes", HeatMap::new(three(), three(), "Change in win", changes).into()),
        ("twenty", square_map(20).into()),
        ("thousand", square_map(1000).into()),
    ];
    plots.into_iter().map(|(name, plot)| Chart::new(name, format!("The {name} chart"), plot)).collect()
}
