//! A replay, roll by roll.

use super::shared::words::counted;
use crate::{
    analysis::Replay,
    dice::Line,
    engine::MetricKind,
    report::{Report, Table, grouped},
};

/// The report of a [`Replay`].
pub fn replay(replay: &Replay) -> Report {
    let mut report = Report::new(replay.scenario.title(), answer(replay));
    report.introduce([&replay.scenario]);
    let mut data = Table::new(["scene", "event", "dice"]);
    for scene in &replay.story.scenes {
        let told = |line: &Line| match dice(line) {
            dice if dice.is_empty() => line.words.clone(),
            dice => format!("{}  [{dice}]", line.words),
        };
        report.section(&scene.heading).listing(scene.lines.iter().map(told));
        for line in &scene.lines {
            data.row([(&scene.heading).into(), (&line.words).into(), dice(line).into()]);
        }
    }
    report.data("replay", data);
    report
}

fn answer(Replay { scenario, game, story, tries }: &Replay) -> String {
    let metrics = game.metrics(false);
    let value = |kind| {
        metrics.iter().find(|metric| metric.kind == kind)?.value(&story.tally).map(|value| value as usize)
    };
    let rounds = counted(value(MetricKind::Rounds).unwrap_or(0), "round");
    let ending = match (value(MetricKind::Uses), value(MetricKind::Win), value(MetricKind::Loss)) {
        (Some(uses), ..) => format!("The die lasts {}", counted(uses, "use")),
        (_, Some(1), _) => {
            format!(
                "The heroes win after {rounds}, with {} left",
                counted(value(MetricKind::HpLeft).unwrap_or(0), "hit point")
            )
        }
        (_, _, Some(1)) => format!("The heroes lose after {rounds}"),
        _ => format!("It is a draw after {rounds}"),
    };
    let search = if *tries > 1 {
        format!(", the first that fits of {} tried", grouped(*tries))
    } else {
        String::new()
    };
    format!("{ending}. This is seed {}{search}.", scenario.seed())
}

/// Such as `d20: 7; 3d6: 1 4 4`.
fn dice(line: &Line) -> String {
    let alike = line.dice.chunk_by(|a, b| a.0 == b.0).map(|dice| {
        let count = if dice.len() > 1 { dice.len().to_string() } else { String::new() };
        let faces: Vec<_> = dice.iter().map(|(_, face)| face.to_string()).collect();
        format!("{count}d{}: {}", dice[0].0, faces.join(" "))
    });
    alike.collect::<Vec<_>>().join("; ")
}
