//! Each combatant's own figures. They depend on the path that a fight took, so they stay out of its state.

use super::{
    kind::{CombatantId, MetricKind},
    metric::{Metric, Scope, Unit, View},
    record::Page,
};
use crate::{
    dice::{Notes, Role},
    engine::day::{
        field::Field,
        happening::{Happening, Shift},
        lanes::Lanes,
        plan::{Day, Side},
        program::Prompt,
        rules::{Common, Verdict},
        status::HAS_FALLEN,
    },
};
use indexmap::IndexMap;

/// What the engine counts for each combatant. The counters of the rules' events follow.
#[derive(Clone, Copy)]
enum Counter {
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

const FIRST_EVENT: usize = Counter::Dice as usize + 1;
const COUNTERS: usize = FIRST_EVENT + Notes::COUNTERS;

/// A metric that is the sum of some cells. There is a cell for each counter of each combatant.
pub(crate) struct Entry {
    pub(crate) metric: Metric,
    pub(crate) cells: Vec<usize>,
}

pub(crate) struct Ledger {
    pub(crate) entries: Vec<Entry>,
    pub(crate) cells: usize,
    first_series: usize,
}

fn cell(combatant: usize, counter: Counter) -> usize {
    combatant * COUNTERS + counter as usize
}

impl Ledger {
    pub(crate) fn new(day: &Day) -> Self {
        let mut ledger = Self {
            entries: Vec::new(),
            cells: day.combatants.len() * COUNTERS,
            first_series: Page::end(day),
        };
        let everyone: Vec<_> = (0..day.combatants.len()).collect();
        let most_falls = (everyone.len() * day.steps.len()) as f64;
        let pace = [
            (MetricKind::DiceRolled, Counter::Dice as usize, f64::INFINITY),
            (MetricKind::OneBlowFalls, Counter::OneBlowFalls as usize, most_falls),
        ];
        let common = Common::KINDS
            .into_iter()
            .zip(FIRST_EVENT..)
            .map(|(kind, counter)| (kind, counter, f64::INFINITY));
        for (kind, counter, most) in pace.into_iter().chain(common) {
            ledger.open(kind, None, counter, &everyone, Some(most));
        }
        let mut sheets: IndexMap<String, Vec<usize>> = IndexMap::new();
        for (index, combatant) in day.combatants.iter().enumerate() {
            sheets.entry(combatant.sheet_path()).or_default().push(index);
        }
        for copies in sheets.values() {
            ledger.open_account(day, &CombatantId { copy: None, ..day.combatants[copies[0]].id() }, copies);
            for &copy in copies.iter().filter(|_| copies.len() > 1) {
                ledger.open_account(day, &day.combatants[copy].id(), &[copy]);
            }
        }
        ledger
    }

    /// The number of series in a tally that has these entries.
    pub(crate) fn end(&self) -> usize {
        self.first_series + self.entries.len()
    }

    /// Opens the figures of an average one of these copies.
    fn open_account(&mut self, day: &Day, id: &CombatantId, copies: &[usize]) {
        let combatant = &day.combatants[copies[0]];
        let (hp, unbounded) = (Some(f64::from(combatant.profile.hp)), Some(f64::INFINITY));
        let (own_fate, own_counters, most_taken) = match combatant.side {
            Side::Heroes => (
                (MetricKind::Afflicted(day.vocabulary.affliction), Counter::Afflicted, None),
                day.vocabulary.counters,
                unbounded,
            ),
            Side::Foes => ((MetricKind::Fled, Counter::Fled, None), &[][..], hp),
        };
        let most_dealt = day
            .combatants
            .iter()
            .filter(|other| other.side == Side::Foes)
            .map(|foe| f64::from(foe.profile.hp));
        let most_dealt = if combatant.side == Side::Heroes { Some(most_dealt.sum()) } else { unbounded };
        let counted = [
            (MetricKind::Fell, Counter::Fell, None),
            (MetricKind::Killed, Counter::Killed, None),
            own_fate,
            (MetricKind::DamageDealt, Counter::Dealt, most_dealt),
            (MetricKind::DamageTaken, Counter::Taken, most_taken),
        ];
        let hp_left = (combatant.side == Side::Heroes).then_some((MetricKind::HpLeft, Counter::HpLeft, hp));
        let counted =
            counted.into_iter().chain(hp_left).map(|(kind, counter, most)| (kind, counter as usize, most));
        let told = Common::KINDS
            .into_iter()
            .chain(own_counters.iter().map(MetricKind::Counter))
            .zip(FIRST_EVENT..)
            .map(|(kind, counter)| (kind, counter, unbounded));
        for (kind, counter, most) in counted.chain(told) {
            self.open(kind, Some(id), counter, copies, most);
        }
    }

    /// An entry with no `max` is a chance. One about a combatant is the mean over its `members`.
    fn open(
        &mut self,
        kind: MetricKind,
        id: Option<&CombatantId>,
        counter: usize,
        members: &[usize],
        max: Option<f64>,
    ) {
        let metric = Metric {
            unit: if max.is_some() { Unit::Number } else { Unit::Chance },
            scope: Scope::Detail,
            view: View::Mean { per: id.map_or(1, |_| members.len() as u32) },
            ..Metric::number(kind, self.end(), max.unwrap_or(1.0))
        };
        let metric = id.into_iter().fold(metric, Metric::of);
        self.entries.push(Entry {
            metric,
            cells: members.iter().map(|member| member * COUNTERS + counter).collect(),
        });
    }
}

/// Credits what one procedure did, as `credit(cell, amount)`.
pub(crate) fn post(happening: &Happening<'_>, mut credit: impl FnMut(usize, u32)) {
    let &Happening { program, prompt, actor, target, shifts, notes } = happening;
    let combatant = |slot: usize| program.seats[slot].combatant;
    let mut dice = notes.dice_rolled;
    for (role, slot) in [(Role::Actor, Some(actor)), (Role::Target, target)] {
        if shifts.iter().any(|shift| Some(shift.slot) == slot && shift.after.hp == 0) {
            dice -= u32::from(notes.dice_for_the_living[role as usize]);
        }
        for (counter, count) in (FIRST_EVENT..).zip(notes.of(role)) {
            if let (Some(slot), 1..) = (slot, count) {
                credit(combatant(slot) * COUNTERS + counter, count.into());
            }
        }
    }
    credit(cell(combatant(actor), Counter::Dice), dice);
    for &Shift { slot, before, after } in shifts {
        let (lost, falls, is_foe) =
            ((before.hp - after.hp).max(0) as u32, after.out && !before.out, slot >= program.heroes);
        credit(cell(combatant(slot), Counter::Taken), lost);
        // An actor who is hurt while facing an enemy was countered.
        let striker = if slot == actor { target } else { Some(actor) };
        if let Some(striker) =
            striker.filter(|&striker| prompt == Prompt::Act && (striker >= program.heroes) != is_foe)
        {
            credit(cell(combatant(striker), Counter::Dealt), lost);
            credit(
                cell(combatant(slot), Counter::OneBlowFalls),
                (falls && before.hp == program.seats[slot].hp).into(),
            );
        }
        if is_foe && falls {
            credit(cell(combatant(slot), if lost > 0 { Counter::Fell } else { Counter::Fled }), 1);
            credit(cell(combatant(slot), Counter::Killed), (after.hp == 0).into());
        }
    }
}

/// Credits how each hero ended the day.
pub(crate) fn close<V: Lanes>(field: &Field<V>, lane: usize, mut credit: impl FnMut(usize, u32)) {
    for (hero, slot) in field.slots.iter().enumerate() {
        let (verdict, has_fallen) =
            (slot.score.lanes()[lane], slot.status.flags.lanes()[lane] & HAS_FALLEN != 0);
        credit(cell(hero, Counter::Fell), (has_fallen || slot.is_out(lane)).into());
        credit(cell(hero, Counter::Killed), (verdict & Verdict::KILLED != 0).into());
        credit(cell(hero, Counter::Afflicted), (verdict & Verdict::AFFLICTED != 0).into());
        credit(cell(hero, Counter::HpLeft), slot.hp.lanes()[lane] as u32);
    }
}
