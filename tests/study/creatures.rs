//! The SRD's creatures, against what their levels promise.

use crate::results::{Results, doomdie};
use crate::study::{Study, listed, percent};
use doomdie::{
    report::{Bars, Figure},
    scenario::Scenario,
};

/// Those of the plain foes.
const LEVELS: std::ops::RangeInclusive<u8> = 1..=14;

/// A creature is mislabelled if it is off by this many levels, the same way for both players.
const OFF: f64 = 0.75;

struct Creature<'a> {
    name: &'a str,
    level: f64,
    has_claws: bool,
    lingers_or_resists: bool,
    /// By habit, and for a good player.
    wins: [f64; 2],
    fights_like: [f64; 2],
}

impl Creature<'_> {
    /// The lesser of the two gaps, or 0 if they disagree.
    fn gap(&self) -> f64 {
        let [habit, good] = self.fights_like.map(|like| like - self.level);
        if habit * good > 0.0 { habit.abs().min(good.abs()).copysign(habit) } else { 0.0 }
    }
}

/// The level of the plain foe that is beaten as often, in proportion to the odds' logarithm between whole levels.
fn level_like(win: f64, plain: &Results, play: &str) -> f64 {
    let log_odds = |win: f64| (win / (1.0 - win)).ln();
    let at = |level: u8| log_odds(plain.precise(&format!("{play},{level}")));
    let below = LEVELS.rev().skip(1).find(|&level| at(level) >= log_odds(win)).unwrap_or(1);
    f64::from(below) + (at(below) - log_odds(win)) / (at(below) - at(below + 1))
}

pub fn mislabelled(study: &mut Study) {
    const PLAYS: [&str; 2] = ["fixed", "best"];
    let runs = PLAYS.map(|play| {
        let arguments =
            format!("matrix doom-bestiary.toml --exact --metric win --set 'heroes.*.tactics.play={play}'");
        doomdie(&format!("creatures-{play}"), &arguments)
    });
    let plain = doomdie(
        "plain-foes",
        "sweep doom-duel.toml --exact --metric win --set 'heroes.*.level=5' --set 'heroes.*.tactics.choices=repeat+break+vicious'
        --vary 'heroes.*.tactics.play=fixed,best' --vary foes.bandit.level=1..14",
    );
    let bestiary = Scenario::load(crate::folder().join("scenarios/doom-bestiary.toml")).unwrap();
    let creature = |name| {
        let (sheet, wins) = (
            &bestiary.resolved()["foes"][name],
            runs.each_ref().map(|run| run.precise(&format!("sellsword,{name}"))),
        );
        let fights_like = [0, 1].map(|play| level_like(wins[play], &plain, PLAYS[play]));
        Creature {
            name,
            level: sheet["level"].as_f64().unwrap(),
            has_claws: sheet["weapon"] == "natural",
            lingers_or_resists: sheet["ongoing"] != "none" || sheet.get("resists").is_some(),
            wins,
            fights_like,
        }
    };
    let mut all: Vec<_> = runs[0].column("foe").map(creature).collect();
    all.sort_by(|one, other| other.gap().total_cmp(&one.gap()));
    let off: Vec<_> = all.iter().filter(|creature| creature.gap().abs() >= OFF).collect();
    let (harder, easier): (Vec<&Creature>, Vec<&Creature>) =
        off.iter().partition(|creature| creature.gap() > 0.0);
    let names =
        |creatures: &[&Creature]| listed(&creatures.iter().map(|creature| creature.name).collect::<Vec<_>>());

    let lingering = harder.iter().filter(|creature| creature.lingers_or_resists).count();
    assert!(2 * lingering > harder.len() && harder.len() > easier.len());
    assert_eq!(names(&easier), "shaman and giant serpent");
    // From level 4 up, a broken weapon matters.
    let strong: Vec<_> = all.iter().filter(|creature| creature.level >= 4.0).collect();
    let shifts = strong.iter().map(|creature| creature.fights_like[1] - creature.fights_like[0]);
    let (shift, clawed) = (
        shifts.sum::<f64>() / strong.len() as f64,
        strong.iter().filter(|creature| creature.has_claws).count(),
    );
    assert!(shift > 0.5);

    let rows = off.iter().map(|Creature { name, level, wins, fights_like, .. }| {
        let figures = [0, 1].map(|play| format!("{:.1} ({})", fights_like[play], percent(wins[play])));
        [(*name).to_owned(), level.to_string()].into_iter().chain(figures).collect()
    });
    let bars = off
        .iter()
        .map(|creature| (format!("{} ({})", creature.name, creature.level), Figure::change(creature.gap())));
    study
        .question(
            "Which creatures are mislabelled by their level?",
            &format!(
                "{} of {} are harder than their level, the {} most of all. The {} are easier.",
                harder.len(), all.len(), harder[0].name, names(&easier),
            ),
        )
        .say(&format!(
            "A sellsword of level 5 duels each creature, once by habit and once as a good player, who chooses when to repeat, to
            break and to strike viciously. A creature *fights like* the level of the plain foe that the same player beats as often.
            A plain foe has its level's hit points and damage, a weapon, and no tricks. These are off by {OFF} of a level or more for
            both players; the hero's chance to win is in brackets.",
        ))
        .table(&["Creature", "Level", "By habit it fights like", "For a good player"], rows)
        .chart("creatures", "doom: creatures that fight over or under their level", Bars::new("Levels over its own, by the smaller of the two gaps", bars))
        .say(&format!(
            "A level counts hit points and one blow's damage. Of the {} that are too hard, {lingering} have poison or shrug off a blade.
            The two that are too easy spend many of their turns on actions that deal no damage.",
            harder.len(),
        ))
        .say(&format!(
            "Skill helps less against real creatures than against plain foes. From level 4 up they fight {shift:.1} levels higher for a good
            player than by habit, on average. That player's best trick is to break the weapon, and {clawed} of those {} have none to break.",
            strong.len(),
        ))
        .say(
            "Most creatures pick evenly among their actions, and each is met alone, so a leader has nobody to lead. The chief, the
            aquilifer and the necromancer summon others, and are left out.",
        )
        .sources(runs.iter().chain([&plain]));
}
