//! Gives each state of each sheet a number, as it is met.

use super::evaluator::Numbers;
use crate::{
    dice::Role,
    engine::{
        interface::{
            day::{Day, Side},
            facts::Facts,
            fighter::{Fighter, FighterState},
            rules::Rules,
        },
        state::{call::Participant, status::*},
    },
};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub(super) struct Numbering<'a, R: Rules> {
    rules: &'a R,
    /// By sheet number.
    sheets: Vec<SheetStates<R::Condition>>,
    /// By role, the number that was given last. The paths of a procedure mostly differ in damage alone.
    latest: [usize; 2],
    /// How many states there are in all.
    pub(super) len: usize,
    /// A sheet has run out of numbers.
    pub(super) is_full: bool,
}

#[derive(Clone)]
struct SheetStates<C> {
    max_hp: i32,
    /// With the flags that follow from each.
    states: IndexMap<FighterState<C>, i16, FxBuildHasher>,
}

impl<C> FighterState<C> {
    pub(super) fn fresh(rules: &impl Rules<Condition = C>, side: Side, sheet: usize) -> Self {
        Self { side, sheet, condition: rules.fresh(side, sheet), place: 0, busy: false, has_fallen: false }
    }
}

impl<'a, R: Rules> Numbering<'a, R> {
    pub(super) fn new(rules: &'a R, day: &Day, numbers: Option<&Numbers>) -> Self {
        let mut sheets: Vec<_> =
            numbers.and_then(|numbers| numbers.downcast_ref().cloned()).unwrap_or_default();
        for combatant in &day.combatants {
            let number = combatant.sheet_number() as usize;
            sheets
                .resize(sheets.len().max(number + 1), SheetStates { max_hp: 0, states: IndexMap::default() });
            sheets[number].max_hp = combatant.hp;
        }
        let len = sheets.iter().map(|sheet| sheet.states.len()).sum();
        Self { rules, sheets, latest: [0; 2], len, is_full: false }
    }

    /// By sheet number, how many states have a number.
    pub(super) fn lens(&self) -> impl Iterator<Item = usize> {
        self.sheets.iter().map(|sheet| sheet.states.len().min(MAX_CONDITIONS))
    }

    pub(super) fn numbers(&self) -> Numbers {
        Box::new(self.sheets.clone())
    }

    pub(super) fn status(&mut self, state: &FighterState<R::Condition>, out: bool, role: Role) -> Status {
        let states = &mut self.sheets[state.side.sheet_number(state.sheet) as usize].states;
        let latest = &mut self.latest[role as usize];
        if states.get_index(*latest).is_none_or(|(known, _)| known != state) {
            let entry = states.entry(*state);
            *latest = entry.index();
            entry.or_insert_with(|| {
                self.len += 1;
                flags(self.rules, state)
            });
        }
        if *latest >= MAX_CONDITIONS {
            self.is_full = true;
            return Status { flags: OUT, number: 0 };
        }
        Status { flags: states[*latest] | if out { OUT } else { 0 }, number: *latest as i16 }
    }

    /// None for nobody.
    pub(super) fn state(&self, participant: Participant) -> Option<&FighterState<R::Condition>> {
        let states = &self.sheets[(participant.sheet & !OUT) as usize].states;
        states.get_index(usize::from(participant.number as u16)).map(|(state, _)| state)
    }

    pub(super) fn fighter<'f>(
        &self,
        participant: Participant,
        role: Role,
        facts: &'f Facts<'f>,
    ) -> Option<Fighter<'f, R::Condition>> {
        let max_hp = self.sheets[(participant.sheet & !OUT) as usize].max_hp;
        Some(Fighter::new(*self.state(participant)?, role, participant.sheet & OUT != 0, max_hp, facts))
    }
}

fn flags<R: Rules>(rules: &R, state: &FighterState<R::Condition>) -> i16 {
    let mut after_round = state.condition;
    rules.end_round(&mut after_round);
    rules.aim(state).flags()
        | i16::from(state.place) << PLACE_SHIFT
        | (i16::from(state.busy) * BUSY)
        | (i16::from(after_round != state.condition) * AWAITS_ROUND_END)
}
