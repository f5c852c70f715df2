//! A day as a list of small operations, which every way of playing it follows.

use super::{lanes::Lanes, standing::BITS};
use crate::engine::{
    best::policy::Policy,
    interface::day::{Activity, Day, Order, Side},
    outcomes::cache::{Needs, Sought},
};
use std::{ops::Range, sync::Arc};

/// With no round limit, a fight is examined for a stalemate after each so many rounds.
pub(crate) const STALEMATE_ROUNDS: u32 = 100;

/// The most rounds of a fight, or periods of a rest, that are sampled.
pub(crate) const MAX_ROUNDS_PLAYED: u32 = 30_000;

/// A method of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Procedure {
    Rise,
    Initiative { step: usize },
    SizeUp,
    Act,
    Test { step: usize },
    Suffer { step: usize },
    Rest { step: usize },
    RestAPeriod,
    Fate,
}

impl Procedure {
    /// A small number that no other procedure of the day has.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Act => 0,
            Self::Rise => 1,
            Self::SizeUp => 2,
            Self::Fate => 3,
            Self::RestAPeriod => 4,
            Self::Initiative { step } | Self::Test { step } | Self::Rest { step } => 5 + 2 * step,
            Self::Suffer { step } => 6 + 2 * step,
        }
    }

    /// How many indices a day of so many steps needs.
    pub(crate) fn count(steps: usize) -> usize {
        Self::Test { step: steps }.index()
    }
}

/// A procedure for one combatant, outside the rounds of a fight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solo {
    pub(crate) procedure: Procedure,
    pub(crate) slot: usize,
}

/// A change that needs nothing from the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Update {
    /// Forgets the last step's fates.
    ClearFates,
    /// Puts everyone in order where ties go by file order.
    LineUp,
    /// Gives the first turn.
    BeginFight,
    /// Declares a loss if no hero has hit points left.
    CheckSurvival,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Update(Update),
    Solo(Solo),
    AddFoes {
        distance: u8,
    },
    /// Plays actions until the fight ends.
    Fight,
    RemoveFoes,
    /// Opens a period of rest, or goes to the operation `exit` if nobody needs one.
    BeginPeriod {
        exit: usize,
    },
    /// Goes back to the operation `begin`.
    EndPeriod {
        begin: usize,
    },
}

/// When the rounds of a fight, or the periods of a rest, are stopped. With none, only stalemates are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundLimit(pub(crate) Option<u16>);

/// Which trials are stopped after some round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stopped {
    None,
    Stalemates,
    All,
}

impl RoundLimit {
    #[inline(always)]
    pub(crate) fn stops_after(self, rounds: u32) -> Stopped {
        match self.0 {
            Some(limit) if rounds >= limit.into() => Stopped::All,
            None if rounds > 0 && rounds.is_multiple_of(STALEMATE_ROUNDS) => Stopped::Stalemates,
            _ => Stopped::None,
        }
    }

    /// The first round after which any trial may be stopped.
    pub(crate) fn first_stop(self) -> u32 {
        self.0.map_or(STALEMATE_ROUNDS, u32::from)
    }
}

/// What never changes about a slot, in the width of the state's numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Profile {
    pub(crate) slot: i16,
    /// Its place among the day's combatants.
    pub(crate) combatant: usize,
    /// Its sheet's number.
    pub(crate) sheet: i16,
    pub(crate) max_hp: i16,
    pub(crate) is_reserve: bool,
}

/// One step of the day, ready to play.
#[derive(Clone)]
pub(crate) struct Program {
    pub(crate) step: usize,
    /// The heroes, then this step's foes.
    pub(crate) profiles: Vec<Profile>,
    /// The first of each run of profiles that have one sheet.
    runs: Vec<Profile>,
    pub(crate) heroes: usize,
    /// The set of their slots.
    pub(super) hero_bits: Vec<i16>,
    pub(crate) ops: Vec<Op>,
    pub(crate) round_limit: RoundLimit,
    /// Makes the choices of those who play best.
    pub(crate) policy: Option<Arc<Policy>>,
}

impl Program {
    pub(crate) fn for_each_step(day: &Day) -> Vec<Self> {
        (0..day.steps.len()).map(|step| Self::new(day, step)).collect()
    }

    fn new(day: &Day, step: usize) -> Self {
        let solos = |procedure, slots| (0..slots).map(move |slot| Op::Solo(Solo { procedure, slot }));
        let (heroes, mut round_limit) = (day.heroes, RoundLimit(day.max_rounds));
        let (mut present, mut ops): (Vec<_>, _) = ((0..heroes).collect(), Vec::new());
        if step > 0 {
            ops.push(Op::Update(Update::ClearFates));
            ops.extend(solos(Procedure::Rise, heroes));
        }
        match &day.steps[step].activity {
            Activity::Fight { foes, distance } => {
                present.extend(foes.clone());
                ops.push(Op::AddFoes { distance: *distance });
                ops.extend(solos(Procedure::Initiative { step }, present.len()));
                match day.order {
                    Order::Listed => ops.push(Op::Update(Update::LineUp)),
                    Order::Contested => ops.extend(solos(Procedure::SizeUp, present.len())),
                }
                ops.extend([Op::Update(Update::BeginFight), Op::Fight, Op::RemoveFoes]);
            }
            Activity::Hazard => {
                ops.extend(solos(Procedure::Test { step }, heroes));
                ops.extend(solos(Procedure::Suffer { step }, heroes));
                ops.push(Op::Update(Update::CheckSurvival));
            }
            Activity::Rest { periods } => {
                round_limit = RoundLimit(*periods);
                ops.extend(solos(Procedure::Rest { step }, heroes));
                let begin = ops.len();
                ops.push(Op::BeginPeriod { exit: begin + heroes + 2 });
                ops.extend(solos(Procedure::RestAPeriod, heroes));
                ops.extend([Op::EndPeriod { begin }, Op::Update(Update::CheckSurvival)]);
            }
        }
        ops.extend(solos(Procedure::Fate, heroes));
        let profile = |(slot, combatant): (i16, usize)| {
            let known = &day.combatants[combatant];
            Profile {
                slot,
                combatant,
                sheet: known.sheet_number(),
                max_hp: known.hp as i16,
                is_reserve: known.is_reserve,
            }
        };
        let profiles: Vec<_> = (0..).zip(present).map(profile).collect();
        let present_len = profiles.len();
        Self {
            step,
            runs: profiles.chunk_by(|a, b| a.sheet == b.sheet).map(|run| run[0]).collect(),
            profiles,
            heroes,
            hero_bits: (0..present_len)
                .step_by(BITS)
                .map(|first| ((1_u32 << heroes.saturating_sub(first).min(BITS)) - 1) as i16)
                .collect(),
            ops,
            round_limit,
            policy: None,
        }
    }

    /// What its states must hold, before any rule has asked for more.
    pub(crate) fn needs(&self) -> Needs {
        self.policy
            .as_ref()
            .map_or(Needs { last_round: 1, the_fallen: Sought::Nobody }, |policy| policy.needs())
    }

    /// For the actor and the target: a value that follows from the sheet in each lane's slot, or 0 where there is none.
    #[inline(always)]
    pub(super) fn of_slots<V: Lanes>(&self, slots: [V; 2], value: impl Fn(&Profile) -> i16) -> [V; 2] {
        let mut found = [slots[0].splat(0); 2];
        for first in &self.runs {
            let (before, value) = (slots[0].splat(first.slot - 1), slots[0].splat(value(first)));
            found[0].set(before.less_than(slots[0]), value);
            found[1].set(before.less_than(slots[1]), value);
        }
        found
    }

    pub(crate) fn is_fight(&self) -> bool {
        self.profiles.len() > self.heroes
    }

    #[inline(always)]
    pub(crate) fn slots_of(&self, side: Side) -> Range<usize> {
        if side == Side::Heroes { 0..self.heroes } else { self.heroes..self.profiles.len() }
    }
}
