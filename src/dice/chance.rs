//! The source of chance that rules are written against.

use super::{Dice, Known, ScoredPool};
use smallvec::SmallVec;
use std::{hash::Hash, sync::Arc};

/// Answers whole rolls for a rule, which never learns whether they are sampled, scripted or enumerated.
pub(crate) trait Chance: Sized {
    /// The kept face of a die.
    fn die(&mut self, sides: u32, edge: Edge) -> i32;

    /// How many of `dice` dice show `target` or more.
    fn successes(&mut self, dice: u32, sides: u32, target: u32) -> i32;

    /// What so many dice of a pool are worth together.
    fn score(&mut self, dice: u32, pool: &ScoredPool) -> i32;

    /// The kept total of an expression.
    fn total(&mut self, dice: &Dice, edge: Edge) -> i32;

    /// The faces of a handful, highest first.
    fn faces(&mut self, dice: u32, sides: u32) -> SortedFaces;

    /// Rolls whose result is all that the rest of the rule sees, so that paths to equal results can merge.
    fn merged<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T;

    /// As [`Self::merged`], for rolls that are made again for as long as they give nothing. None if they always do.
    ///
    /// Rolls that will come up again in other procedures can say where their results are `known`, or are to be kept.
    fn until<T: Clone + Eq + Hash + 'static>(
        &mut self,
        known: impl FnOnce() -> Option<Arc<Known<T>>>,
        rolls: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<T>;

    /// Accounts for steps of a rule that is not known to end, such as a loop. The rule must stop if it is told to.
    fn spend(&mut self, steps: u32) -> Result<(), Halt>;

    /// Reports what happened to `who`, for replays and for counting.
    fn tell(&mut self, who: Role, event: impl Event);

    /// Reports something that is not worth telling if the procedure leaves `participant` out of the fight.
    fn tell_if_standing(&mut self, _participant: Role, who: Role, event: impl Event) {
        self.tell(who, event);
    }

    /// Whether anyone reads what is told, so that it is worth working out more to tell.
    fn is_told(&self) -> bool {
        false
    }

    /// Whether any die has been rolled in this procedure.
    fn has_rolled(&self) -> bool;

    /// What is being counted, if anything is.
    fn notes(&mut self) -> Option<&mut Notes>;

    /// Adds one to a counter, where there is nothing to tell.
    fn count(&mut self, who: Role, counter: Counter) {
        self.notes().into_iter().for_each(|notes| notes.count(who, counter));
    }

    /// Rolls that nobody would make for a participant at 0 hit points. A table serves all hit points alike and makes
    /// them regardless, so their dice are counted apart.
    fn if_alive(&mut self, participant: Role, rolls: impl Fn(&mut Self) -> bool) -> bool {
        let before = self.notes().map_or(0, |notes| notes.dice_rolled);
        let result = rolls(self);
        if let Some(notes) = self.notes() {
            notes.dice_if_alive[participant as usize] +=
                std::mem::replace(&mut notes.dice_rolled, before) - before;
        }
        result
    }
}

pub(crate) type SortedFaces = SmallVec<[u16; 8]>;

/// Why a rule has to stop short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Nothing that it goes on to do would be used.
    Discarded,
    /// These very rolls have taken too many steps.
    Endless,
}

/// Whether a roll is made twice, and which result is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Plain,
    KeepHigher,
    KeepLower,
}

impl Edge {
    /// The edge when there may be reasons for both: any of each cancel out.
    pub(crate) fn of(keep_higher: bool, keep_lower: bool) -> Self {
        match (keep_higher, keep_lower) {
            (true, false) => Self::KeepHigher,
            (false, true) => Self::KeepLower,
            _ => Self::Plain,
        }
    }

    pub(super) fn times_rolled(self) -> u32 {
        if self == Self::Plain { 1 } else { 2 }
    }
}

/// The two participants in an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Actor,
    Target,
}

impl Role {
    pub(crate) fn other(self) -> Self {
        if self == Self::Actor { Self::Target } else { Self::Actor }
    }
}

/// Something that a rule reports.
pub(crate) trait Event {
    /// The event as a sentence about `who`, whose opposite number is `other`.
    fn words(&self, who: &str, other: &str) -> String;

    /// Which of its subject's counters the event adds one to.
    fn counter(&self) -> Option<Counter> {
        None
    }
}

/// One of the things that a system counts for each combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Counter(pub(crate) u16);

/// One of the hits that a participant takes in a procedure, so that what it loses can be shared out among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hit {
    pub(crate) victim: Role,
    pub(crate) damage: i32,
    /// Whose counter gets the hit points that it takes off, if anyone's.
    pub(crate) credit: Option<(Role, Counter)>,
}

/// What one procedure adds to the counts that are gathered only on request.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Notes {
    pub(crate) dice_rolled: u32,
    /// By [`Role`], further dice that count only if it has hit points left.
    pub(crate) dice_if_alive: [u32; 2],
    /// An entry for each event that counts, in order of role and counter.
    pub(crate) counts: SmallVec<[(Role, Counter); 4]>,
    /// In order of play.
    pub(crate) hits: SmallVec<[Hit; 1]>,
}

impl Notes {
    pub(crate) fn count(&mut self, who: Role, counter: Counter) {
        let place = self.counts.partition_point(|&count| count < (who, counter));
        self.counts.insert(place, (who, counter));
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.dice_rolled += other.dice_rolled;
        for (own, more) in self.dice_if_alive.iter_mut().zip(other.dice_if_alive) {
            *own += more;
        }
        other.counts.iter().for_each(|&(who, counter)| self.count(who, counter));
        self.hits.extend_from_slice(&other.hits);
    }
}

/// Rolls a usage die of any size, and gives its face and whether it steps down.
pub(crate) fn roll_usage(chance: &mut impl Chance, sides: u32, edge: Edge, step_on: i32) -> (i32, bool) {
    let face = chance.die(sides, edge);
    (face, face <= step_on)
}
