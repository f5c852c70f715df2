//! The uses of a usage die.

use crate::rules::registry::{Built, Conflict};
use crate::{
    dice::{Chance, Dice, Edge, Event, Role, UsageDie, roll_usage},
    engine::{DepletionRules, EngineError, Game},
    rules::setup::read,
};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Use {
    Roll,
    Advantage,
    Disadvantage,
    Call,
    Test,
}

#[derive(Deserialize)]
struct Written {
    die: Dice,
    chain: Vec<Dice>,
    step_on: i32,
    uses: Vec<Use>,
}

struct Usage {
    /// The sides of each rank that the die will have.
    ranks: Vec<u32>,
    step_on: i32,
    uses: Vec<Use>,
}

pub(super) fn build(resolved: &Value) -> Result<Built, Conflict> {
    let Written { die, chain, step_on, uses } = read(&resolved["usage"])?;
    let ranks =
        chain.iter().skip_while(|rank| **rank != die).map(|rank| rank.highest_of_dice() as u32).collect();
    Ok(Game::of_depletion(Usage { ranks, step_on, uses }))
}

/// A die of the usual chain that is simply rolled, and steps down on a 1 or a 2.
pub(crate) fn plain(die: UsageDie) -> Result<Game, EngineError> {
    let ranks =
        UsageDie::CHAIN.into_iter().rev().filter(|rank| *rank <= die).filter_map(UsageDie::sides).collect();
    Game::of_depletion(Usage { ranks, step_on: 2, uses: vec![Use::Roll] })
}

impl DepletionRules for Usage {
    fn ranks(&self) -> Vec<String> {
        self.ranks.iter().map(|sides| format!("d{sides}")).collect()
    }

    fn pattern_len(&self) -> usize {
        self.uses.len()
    }

    fn steps_down(&self, rank: usize, place: usize, chance: &mut impl Chance) -> bool {
        let (sides, kind) = (self.ranks[rank], self.uses[place]);
        let edge = match kind {
            Use::Roll => Some(Edge::Plain),
            Use::Advantage => Some(Edge::KeepHigher),
            Use::Disadvantage => Some(Edge::KeepLower),
            Use::Call => None,
            Use::Test => (chance.die(20, Edge::Plain) == 20).then_some(Edge::Plain),
        };
        let roll = edge.map(|edge| roll_usage(chance, sides, edge, self.step_on));
        let steps_down = roll.map_or(matches!(kind, Use::Call), |(_, steps_down)| steps_down);
        let (face, next) = (roll.map(|(face, _)| face), self.ranks.get(rank + 1).copied());
        chance.tell(Role::Actor, Used { kind, sides, face, steps_down, next });
        steps_down
    }
}

struct Used {
    kind: Use,
    sides: u32,
    /// None if the die was not rolled.
    face: Option<i32>,
    steps_down: bool,
    next: Option<u32>,
}

impl Event for Used {
    fn words(&self, who: &str, _: &str) -> String {
        let how = match self.kind {
            Use::Roll => "a roll",
            Use::Advantage => "a roll with advantage",
            Use::Disadvantage => "a roll with disadvantage",
            Use::Call => "a call on Doom",
            Use::Test if self.face.is_some() => "an attribute test that fails critically",
            Use::Test => "an attribute test",
        };
        let result = match (self.steps_down, self.next) {
            (false, _) => "holds".to_owned(),
            (true, Some(next)) => format!("steps down to a d{next}"),
            (true, None) => "is depleted".to_owned(),
        };
        let shows = self.face.map(|face| format!("shows {face}, and ")).unwrap_or_default();
        format!("{who} is {how}: the d{} {shows}{result}.", self.sides)
    }
}
