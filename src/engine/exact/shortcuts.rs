//! Finds where an action leads without applying it, from what it did to another state of the same shape.
//!
//! The next shape follows from the last, the statuses that the action leaves, and who is left with no hit points.

use super::states::{HpField, StateKey, States};
use crate::engine::{
    outcomes::evaluator::Outcome,
    state::{
        call::Call,
        change::{ActionChange, ParticipantChange},
        day_state::DayState,
    },
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Default)]
pub(super) struct Shortcuts {
    /// By table, the kind of each outcome and how many kinds there are. Those of a kind differ only in hit points.
    kinds: Vec<(Vec<u32>, usize)>,
    /// By shape, target and table.
    first_links: FxHashMap<[u32; 3], u32>,
    /// From each of those on: for each kind, and each way for the two participants to fall or not.
    links: Vec<Link>,
    /// By link and hit points. The end of a fight leaves more of the hit points in its shape than who has any.
    exits: FxHashMap<[u32; 2], u32>,
}

#[derive(Clone, Copy)]
enum Link {
    Unknown,
    Shape(u32),
    Exit,
}

/// An action that is about to be played in one state.
pub(super) struct Origin {
    table: usize,
    first_link: usize,
    hp: u32,
    /// By role, where its hit points are kept and how many it has.
    participants: [(HpField, i16); 2],
}

/// One outcome of such an action.
#[derive(Clone, Copy)]
pub(super) struct Way {
    link: usize,
    hp: u32,
    /// Such a way has no shortcut, since what it restores has to be counted.
    pub(super) heals: bool,
}

impl Shortcuts {
    pub(super) fn origin(
        &mut self,
        (states, key): (&States, StateKey),
        (day, call): (&DayState<i16>, &Call<i16>),
        (table, outcomes): (usize, &[Outcome]),
    ) -> Origin {
        self.kinds.resize(self.kinds.len().max(table + 1), Default::default());
        if self.kinds[table].0.is_empty() {
            let mut kinds = IndexSet::with_hasher(FxBuildHasher);
            let kind_of = |outcome: &Outcome| {
                let ActionChange { actor, target } = outcome.change.to_action();
                // The hit points of a slot that has no field are part of the next shape.
                let lost = (!states.holds_all_hp()).then_some([actor.lost, target.lost]);
                kinds.insert_full((actor.status, target.status, lost)).0 as u32
            };
            self.kinds[table] = (outcomes.iter().map(kind_of).collect(), kinds.len());
        }
        let place = [key.shape, call.target as u32, table as u32];
        let first_link = *self.first_links.entry(place).or_insert_with(|| {
            let first = self.links.len();
            self.links.resize(first + 4 * self.kinds[table].1, Link::Unknown);
            first as u32
        });
        let participants = [call.actor, call.target]
            .map(|slot| (states.field(slot), day.slots.get(slot as usize).map_or(0, |own| own.hp)));
        Origin { table, first_link: first_link as usize, hp: key.hp, participants }
    }

    #[inline(always)]
    pub(super) fn way(&self, origin: &Origin, nth: usize, outcome: &Outcome) -> Way {
        let (ActionChange { actor, target }, kinds) =
            (outcome.change.to_action(), &self.kinds[origin.table].0);
        let mut way = Way { link: origin.first_link + 4 * kinds[nth] as usize, hp: origin.hp, heals: false };
        for (role, ParticipantChange { lost, healed, .. }) in [actor, target].into_iter().enumerate() {
            let (field, hp) = origin.participants[role];
            let left = (hp - lost).max(0);
            way.hp = field.set(way.hp, left);
            way.link += usize::from(left == 0) << role;
            way.heals |= healed > 0;
        }
        way
    }

    /// The number of the state to which it leads, if that can be told.
    #[inline(always)]
    pub(super) fn follow(&self, way: Way, states: &mut States) -> Option<u32> {
        match self.links[way.link] {
            Link::Shape(shape) => Some(states.number_key(StateKey { shape, hp: way.hp })),
            Link::Exit => self.exits.get(&[way.link as u32, way.hp]).copied(),
            Link::Unknown => None,
        }
    }

    pub(super) fn learn(&mut self, way: Way, (states, destination): (&States, u32), ends_fight: bool) {
        self.links[way.link] = if ends_fight {
            self.exits.insert([way.link as u32, way.hp], destination);
            Link::Exit
        } else {
            debug_assert_eq!(way.hp, states.key(destination).hp);
            Link::Shape(states.key(destination).shape)
        };
    }
}
