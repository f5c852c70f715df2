//! Procedures for one combatant, outside the rounds of a fight.

use super::{
    call::{Arguments, Call, Inputs, Participant},
    change::SoloChange,
    day_state::{DayState, FAILED, NONE, PASSED},
    lanes::Lanes,
    program::{Procedure, Program, Solo},
    status::BUSY,
};
use crate::engine::interface::day::Side;

impl<V: Lanes> DayState<V> {
    /// The lanes in which the procedure is played.
    #[inline(always)]
    pub(crate) fn concerned(&self, program: &Program, solo: Solo) -> V::Mask {
        let (going, status) = (self.going.is(1), self.slots[solo.slot].status);
        match solo.procedure {
            Procedure::Fate => going,
            Procedure::Rise => going & !status.standing(),
            Procedure::Initiative { .. } | Procedure::SizeUp => self.takes_part(program, solo.slot),
            Procedure::RestAPeriod => going & status.standing() & status.flags.has(BUSY),
            _ => going & status.standing(),
        }
    }

    /// The lanes in which anyone needs another period of rest.
    #[inline(always)]
    pub(crate) fn resting(&self, program: &Program) -> V::Mask {
        let mut resting = self.going.is(NONE);
        for slot in 0..self.slots.len() {
            resting = resting | self.concerned(program, Solo { procedure: Procedure::RestAPeriod, slot });
        }
        resting
    }

    /// How many equally likely places in the order the procedure has to pick from.
    #[inline(always)]
    pub(crate) fn solo_options(&self, solo: Solo) -> V {
        let mut options = self.going.splat(1);
        if solo.procedure == Procedure::SizeUp {
            for other in &self.slots[..solo.slot] {
                options
                    .count(!other.rank.is(NONE) & other.initiative.equals(self.slots[solo.slot].initiative));
            }
        }
        options
    }

    #[inline(always)]
    pub(crate) fn solo_call(&self, program: &Program, solo: Solo) -> Call<V> {
        let (slot, zero) = (&self.slots[solo.slot], self.going.splat(0));
        let arguments = match solo.procedure {
            Procedure::SizeUp => {
                let side = if solo.slot < program.heroes { Side::Foes } else { Side::Heroes };
                let mut best_enemy = zero;
                for enemy in &self.slots[program.slots_of(side)] {
                    best_enemy.set(enemy.status.standing(), best_enemy.max(enemy.initiative));
                }
                Arguments::Initiative { own: slot.initiative, best_enemy }
            }
            Procedure::Suffer { .. } => {
                let (mut own_passed, mut passed, mut rolled) = (zero, zero, zero);
                own_passed.count(slot.test.is(PASSED));
                for hero in &self.slots {
                    passed.count(hero.test.is(PASSED));
                    rolled.count(!hero.test.is(0));
                }
                Arguments::HazardTests { own_passed, passed, rolled }
            }
            Procedure::Fate => Arguments::Ending(self.ending),
            _ => Arguments::None,
        };
        let mut subject = Participant::NOBODY.splat(zero);
        subject.set(self.concerned(program, solo), slot.participant(&program.profiles[solo.slot]));
        Call {
            inputs: Inputs { procedure: solo.procedure, subject, arguments },
            actor: zero.splat(solo.slot as i16),
            actor_flags: slot.status.flags,
            target: zero.splat(NONE),
            hp: [slot.hp, zero],
            target_flags: zero,
        }
    }

    /// Applies a procedure's change, and says how many hit points it restored.
    #[inline(always)]
    pub(crate) fn apply_solo(&mut self, program: &Program, solo: Solo, pick: V, change: &SoloChange<V>) -> V {
        let (concerned, zero) = (self.concerned(program, solo), pick.splat(0));
        let slot = &mut self.slots[solo.slot];
        slot.status.set(concerned, change.subject.status);
        let healed =
            slot.hurt_and_heal(change.subject.lost, change.subject.healed, &program.profiles[solo.slot]);
        slot.hurt(zero);
        match solo.procedure {
            Procedure::Initiative { .. } => slot.initiative.set(concerned, change.result),
            Procedure::Test { .. } => slot.test.set(concerned, change.result + FAILED),
            Procedure::Fate => slot.fate.set(concerned, change.result),
            Procedure::SizeUp => self.take_rank(solo.slot, concerned, pick),
            _ => {}
        }
        healed
    }
}
