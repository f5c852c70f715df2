//! The states that each sheet can be in, with no regard to those of the others.

use crate::engine::{
    interface::day::Side,
    state::{
        call::Participant,
        program::Profile,
        status::{OUT, Status},
    },
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// What is known of one combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) sheet: i16,
    pub(super) status: Status,
    /// It has at least so many hit points.
    pub(super) lowest_hp: i16,
}

impl State {
    pub(super) fn is_out(self) -> bool {
        self.status.flags & OUT != 0
    }

    pub(super) fn side(self) -> Side {
        Side::of_sheet_number(self.sheet).0
    }

    pub(super) fn participant(self) -> Participant {
        Participant { sheet: self.sheet | (self.status.flags & OUT), number: self.status.number }
    }
}

/// The lowest hit points of each sheet in each status.
#[derive(Clone, Default, PartialEq)]
pub(super) struct States(pub(super) IndexMap<(i16, Status), i16, FxBuildHasher>);

impl States {
    pub(super) fn add(&mut self, State { sheet, status, lowest_hp }: State) {
        let known = self.0.entry((sheet, status)).or_insert(lowest_hp);
        *known = lowest_hp.min(*known);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = State> + '_ {
        self.0.iter().map(|(&(sheet, status), &lowest_hp)| State { sheet, status, lowest_hp })
    }

    pub(super) fn each_has(&self, profiles: &[Profile], wanted: impl Fn(State) -> bool) -> bool {
        profiles.iter().all(|profile| self.iter().any(|state| state.sheet == profile.sheet && wanted(state)))
    }
}
