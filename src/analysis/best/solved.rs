//! Best play where it can be solved: its result, what each choice is worth, and when each option is taken.

use super::{exactly, players::Players};
use crate::{
    analysis::{AnalysisError, Measurement, Options},
    engine::{self, EngineError, Usage},
    scenario::Side,
};
use indexmap::IndexSet;
use std::collections::BTreeMap;

/// The worth of a choice is worked out no more finely than this.
pub(super) const NOTHING: f64 = 1e-7;

/// What solving gives.
#[derive(Clone, Debug)]
pub struct SolvedPlay {
    /// With every choice that the players have.
    pub win: Measurement,
    /// Each choice that can come up, the one that matters most first.
    pub choices: Vec<ChoiceWorth>,
    /// Each option that best play takes against the habit, the commonest first.
    pub options: Vec<OptionUse>,
}

/// What a choice does for the side that has it, as a difference of chances that is never negative.
#[derive(Clone, Debug)]
pub struct ChoiceWorth {
    /// As `tactics.choices` lists it.
    pub name: String,
    /// What it gains over the habit, as the only choice.
    pub alone: f64,
    /// What best play loses without it.
    pub taken_away: f64,
}

/// When best play takes an option.
#[derive(Clone, Debug)]
pub struct OptionUse {
    /// What follows "chooses to".
    pub words: String,
    /// The choices of which any one opens it.
    pub choices: Vec<String>,
    /// The mean number of times in a fight or a day that it is taken against the habit.
    pub departures: f64,
    /// By the player's hit points and its opponent's: the mean numbers of times that it is offered, that it is
    /// taken, and that it is taken against the habit.
    pub by_hp: BTreeMap<[u16; 2], [f64; 3]>,
}

impl SolvedPlay {
    /// None if it is too large.
    pub(super) fn of(players: &Players<'_>, options: &Options) -> Result<Option<Self>, AnalysisError> {
        let (game, progress) = (players.playing_best()?, &options.progress);
        progress.plan_tasks(1);
        let policy = game.policy(progress);
        progress.finish_task()?;
        if matches!(policy, Err(EngineError::TooManyChoices)) {
            return Ok(None);
        }
        let Some(policy) = policy? else {
            let cause = "`tactics.choices` is empty, so there is nothing to choose";
            return Err(AnalysisError::request(cause, "list some choices, or leave it out for all of them"));
        };
        let (side, sign) = if players.side == Side::Heroes {
            (engine::Side::Heroes, 1.0)
        } else {
            (engine::Side::Foes, -1.0)
        };
        let usage = policy.usage(side, progress)?;
        let names: IndexSet<_> =
            usage.values().flat_map(|usage| &usage.opened_by).map(String::as_str).collect();
        // Best play loses nothing with a choice that it never makes.
        let is_made = |name: &&str| {
            usage
                .values()
                .any(|usage| usage.departures > NOTHING && usage.opened_by.iter().any(|own| own == name))
        };
        let made: IndexSet<_> = names.iter().copied().filter(is_made).collect();
        let without = made.iter().map(|&name| names.iter().copied().filter(|&other| other != name).collect());
        let sets: Vec<Vec<_>> =
            without.chain(names.iter().map(|&name| vec![name])).chain([Vec::new()]).collect();
        let wins = policy.wins_with(side, &sets, progress)?;
        let habit = wins[sets.len() - 1];
        let worth = |(place, &name): (usize, &&str)| {
            let rounded = |gain: f64| if sign * gain > NOTHING { sign * gain } else { 0.0 };
            let without = made.get_index_of(name).map_or(policy.win(), |place| wins[place]);
            let (alone, taken_away) =
                (rounded(wins[made.len() + place] - habit), rounded(policy.win() - without));
            ChoiceWorth { name: name.to_owned(), alone, taken_away }
        };
        let mut choices: Vec<_> = names.iter().enumerate().map(worth).collect();
        choices.sort_by(|a, b| (b.alone + b.taken_away).total_cmp(&(a.alone + a.taken_away)));

        let option = |(words, Usage { opened_by, departures, by_hp }): (&str, Usage)| OptionUse {
            words: words.to_owned(),
            choices: opened_by,
            departures,
            by_hp,
        };
        let mut options: Vec<_> =
            usage.into_iter().map(option).filter(|option| option.departures > NOTHING).collect();
        options.sort_by(|a, b| b.departures.total_cmp(&a.departures));
        Ok(Some(Self { win: exactly(&game, policy.win())?, choices, options }))
    }
}
