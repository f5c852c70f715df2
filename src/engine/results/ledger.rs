//! Each combatant's own figures. They depend on the path that a fight took, so they stay out of its state.

use super::{
    kind::{CombatantId, MetricKind},
    metric::{Metric, Scope, Unit, View},
    record::StepSeries,
};
use crate::{
    dice::{Counter, Role},
    engine::{
        interface::{
            day::{Combatant, Common, Day, Side, Vocabulary},
            rules::Fate,
        },
        state::{
            day_state::DayState,
            lanes::Lanes,
            observation::{HpChange, Observation},
            program::Procedure,
        },
    },
};
use indexmap::IndexMap;

/// What the engine counts for each combatant. The rules' counters follow.
#[derive(Clone, Copy)]
enum Count {
    Fell,
    Killed,
    Fled,
    Afflicted,
    HpLeft,
    Dealt,
    Taken,
    OneBlowFalls,
    /// The dice that players would pick up: not explosions, rerolls, or random targets and ties.
    Dice,
}

/// The place of a counter among a combatant's cells.
fn place_of(Counter(counter): Counter) -> usize {
    Count::Dice as usize + 1 + usize::from(counter)
}

/// A metric that is the sum of some cells.
pub(crate) struct Entry {
    pub(crate) metric: Metric,
    pub(crate) cells: Vec<usize>,
}

/// There is a cell for each count of each combatant.
pub(crate) struct Ledger {
    pub(crate) entries: Vec<Entry>,
    pub(crate) cells: usize,
    /// By combatant.
    first_cell: Vec<usize>,
    first_series: usize,
}

/// A figure of one combatant: what it is, its place among the cells, and its bound. One with no bound is a chance.
type Column = (MetricKind, usize, Option<f64>);

const UNBOUNDED: Option<f64> = Some(f64::INFINITY);

fn common_columns() -> impl Iterator<Item = Column> {
    (0..).zip(Common::KINDS).map(|(counter, kind)| (kind, place_of(Counter(counter)), UNBOUNDED))
}

fn columns(day: &Day, combatant: &Combatant) -> Vec<Column> {
    let (vocabulary, hp, is_hero) =
        (&day.vocabulary, Some(f64::from(combatant.hp)), combatant.side == Side::Heroes);
    let foes_hp = Some(day.combatants[day.heroes..].iter().map(|foe| f64::from(foe.hp)).sum());
    let bounded =
        |bound, holds: bool| if holds && !day.heals[Side::Foes as usize] { bound } else { UNBOUNDED };
    let mut columns = vec![
        (MetricKind::Fell, Count::Fell as usize, None),
        (MetricKind::Killed, Count::Killed as usize, None),
        match combatant.side {
            Side::Heroes => (MetricKind::Afflicted(vocabulary.affliction), Count::Afflicted as usize, None),
            Side::Foes => (MetricKind::Fled, Count::Fled as usize, None),
        },
        (MetricKind::DamageDealt, Count::Dealt as usize, bounded(foes_hp, is_hero)),
        (MetricKind::DamageTaken, Count::Taken as usize, bounded(hp, !is_hero)),
    ];
    columns.extend(is_hero.then_some((MetricKind::HpLeft, Count::HpLeft as usize, hp)));
    columns.extend(common_columns());
    for (place, term) in vocabulary.counters.iter().enumerate().filter(|_| is_hero) {
        columns.push((MetricKind::Counter(term), place_of(Vocabulary::own_counter(place)), UNBOUNDED));
    }
    for (action, name) in combatant.actions.iter().enumerate() {
        let [times, damage] = vocabulary.action_counters(action).map(place_of);
        columns.push((MetricKind::ActionTimes(name.clone()), times, UNBOUNDED));
        columns.push((MetricKind::ActionDamage(name.clone()), damage, UNBOUNDED));
    }
    columns
}

impl Ledger {
    pub(crate) fn new(day: &Day) -> Self {
        let mut ledger = Self {
            entries: Vec::new(),
            cells: 0,
            first_cell: Vec::new(),
            first_series: StepSeries::end(day),
        };
        let mut sheets: IndexMap<i16, Vec<usize>> = IndexMap::new();
        for (index, combatant) in day.combatants.iter().enumerate() {
            ledger.first_cell.push(ledger.cells);
            ledger.cells += place_of(day.vocabulary.action_counters(combatant.actions.len())[0]);
            sheets.entry(combatant.sheet_number()).or_default().push(index);
        }
        let everyone: Vec<_> = (0..day.combatants.len()).collect();
        let max_falls =
            if day.heals == [false; 2] { Some((everyone.len() * day.steps.len()) as f64) } else { UNBOUNDED };
        let pace = [
            (MetricKind::DiceRolled, Count::Dice as usize, UNBOUNDED),
            (MetricKind::OneBlowFalls, Count::OneBlowFalls as usize, max_falls),
        ];
        pace.into_iter().chain(common_columns()).for_each(|column| ledger.add(column, None, &everyone));
        for copies in sheets.values() {
            let first = &day.combatants[copies[0]];
            let columns = columns(day, first);
            let each = copies
                .iter()
                .filter(|_| copies.len() > 1)
                .map(|copy| (day.combatants[*copy].id(), std::slice::from_ref(copy)));
            for (id, members) in
                [(CombatantId { copy: None, ..first.id() }, &copies[..])].into_iter().chain(each)
            {
                columns.iter().for_each(|column| ledger.add(column.clone(), Some(&id), members));
            }
        }
        ledger
    }

    /// The number of series in a tally that has these entries.
    pub(crate) fn end(&self) -> usize {
        self.first_series + self.entries.len()
    }

    /// An entry about a combatant is the mean over its `members`, and any other is their sum.
    fn add(&mut self, (kind, place, max): Column, id: Option<&CombatantId>, members: &[usize]) {
        let metric = Metric {
            unit: if max.is_some() { Unit::Number } else { Unit::Chance },
            scope: Scope::Detail,
            view: View::Mean { per: id.map_or(1, |_| members.len() as u32) },
            ..Metric::number(kind, self.end(), max.unwrap_or(1.0))
        };
        let cells = members.iter().map(|&member| self.first_cell[member] + place).collect();
        self.entries.push(Entry { metric: id.into_iter().fold(metric, Metric::of), cells });
    }

    /// Credits what one procedure did, as `credit(cell, amount)`.
    #[inline(always)]
    pub(crate) fn post(&self, observation: &Observation<'_>, mut credit: impl FnMut(usize, i32)) {
        let (Observation { program, procedure, notes, .. }, participants) =
            (observation, observation.participants());
        let mut add = |role: Role, place: usize, amount: i32| {
            if let Some(participant) = participants[role as usize] {
                credit(self.first_cell[program.profiles[participant.slot].combatant] + place, amount);
            }
        };
        notes.counts.iter().for_each(|&(role, counter)| add(role, place_of(counter), 1));
        let mut unshared =
            participants.map(|participant| participant.map_or(0, |participant| i32::from(participant.lost)));
        for hit in &notes.hits {
            let lost = hit.damage.min(unshared[hit.victim as usize]);
            unshared[hit.victim as usize] -= lost;
            hit.credit.into_iter().for_each(|(role, counter)| add(role, place_of(counter), lost));
        }
        let mut dice = notes.dice_rolled;
        for role in [Role::Actor, Role::Target] {
            let Some(&HpChange { slot, before, lost, after }) = participants[role as usize] else { continue };
            dice += if before.hp > lost { notes.dice_if_alive[role as usize] } else { 0 };
            if before == after && lost == 0 {
                continue;
            }
            let (falls, is_foe) = (after.out && !before.out, slot >= program.heroes);
            add(role, Count::Taken as usize, lost.into());
            // An actor who is hurt while facing an enemy was countered.
            let faces_enemy = participants[role.other() as usize]
                .is_some_and(|other| (other.slot >= program.heroes) != is_foe);
            if faces_enemy && *procedure == Procedure::Act {
                add(role.other(), Count::Dealt as usize, lost.into());
                add(
                    role,
                    Count::OneBlowFalls as usize,
                    (falls && lost > 0 && before.hp == program.profiles[slot].max_hp).into(),
                );
            }
            if is_foe && falls {
                add(role, if lost > 0 { Count::Fell } else { Count::Fled } as usize, 1);
                add(role, Count::Killed as usize, (after.hp == 0).into());
            } else if is_foe && before.hp == 0 && !after.out {
                // These figures are of how a foe ends the fight, so being raised undoes them.
                [Count::Fell, Count::Killed].into_iter().for_each(|count| add(role, count as usize, -1));
            }
        }
        add(Role::Actor, Count::Dice as usize, dice as i32);
    }

    /// Credits how each hero ended the day.
    pub(crate) fn close<V: Lanes>(
        &self,
        state: &DayState<V>,
        lane: usize,
        mut credit: impl FnMut(usize, i32),
    ) {
        for (slot, &first) in state.slots.iter().zip(&self.first_cell) {
            let fate = slot.fate.lane(lane);
            for (count, flag) in [
                (Count::Fell, Fate::HAS_FALLEN),
                (Count::Killed, Fate::KILLED),
                (Count::Afflicted, Fate::AFFLICTED),
            ] {
                credit(first + count as usize, (fate & flag != 0).into());
            }
            credit(first + Count::HpLeft as usize, slot.hp.lane(lane).into());
        }
    }
}
