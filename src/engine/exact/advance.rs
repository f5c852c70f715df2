//! How one state of a step leads to the next.

use super::states::ChainState;
use crate::engine::{
    interface::aim::Filter,
    outcomes::{
        cache::{Needs, Sought},
        evaluator::Evaluator,
    },
    state::{
        call::{Call, Participant},
        change::Packed,
        day_state::{DayState, NONE, Slot},
        program::{Op, Program, Solo},
        status::{AWAITS_ROUND_END, OUT, Status},
        targeting::Actor,
    },
};

/// The equally likely ways in which a state's next procedure can be called.
pub(crate) struct Calls<'a> {
    program: &'a Program,
    day: &'a DayState<i16>,
    caller: Caller,
    pub(crate) count: i16,
}

enum Caller {
    Solo(Solo),
    Actor(Actor<i16>),
}

impl Calls<'_> {
    #[inline]
    pub(crate) fn get(&self, pick: i16) -> Call<i16> {
        match &self.caller {
            Caller::Solo(solo) => self.day.solo_call(self.program, *solo),
            Caller::Actor(actor) => self.day.action_call(self.program, actor, pick),
        }
    }
}

impl ChainState {
    #[inline]
    pub(crate) fn calls<'a>(&'a self, program: &'a Program) -> Calls<'a> {
        let day = &self.day;
        if let Op::Solo(solo) = program.ops[self.op] {
            return Calls { program, day, caller: Caller::Solo(solo), count: day.solo_options(solo) };
        }
        let actor = day.actor(program);
        Calls { program, day, caller: Caller::Actor(actor), count: actor.options }
    }

    /// Applies a change of its next procedure, and says how many hit points that restored to each side.
    #[inline(always)]
    pub(crate) fn apply(
        &mut self,
        program: &Program,
        (call, pick): (&Call<i16>, i16),
        change: &Packed,
        evaluator: &mut dyn Evaluator,
        needs: Needs,
    ) -> [i16; 2] {
        if let Op::Solo(solo) = program.ops[self.op] {
            let mut healed = [0; 2];
            healed[usize::from(solo.slot >= program.heroes)] =
                self.day.apply_solo(program, solo, pick, &change.to_solo());
            self.op += 1;
            return healed;
        }
        let after_round = &mut |profile: &_, status| evaluator.after_round(profile, status);
        let applied = self.day.apply_action(program, call, &change.to_action(), after_round);
        self.day.round += i16::from(applied.new_round && self.day.round < needs.last_round);
        self.opens_round = applied.new_round;
        applied.healed
    }

    /// Leaves unplayed the round, or the period of rest, that is about to begin.
    pub(crate) fn stop(&mut self, program: &Program) {
        match program.ops.iter().position(|op| matches!(op, Op::EndPeriod { .. })) {
            Some(last) => self.op = last + 1,
            None => self.day.call_draw(0),
        }
    }

    /// Carries on through all that needs no roll.
    #[inline(always)]
    pub(crate) fn settle(&mut self, program: &Program, evaluator: &mut dyn Evaluator, needs: Needs) {
        let day = &mut self.day;
        while let Some(&op) = program.ops.get(self.op) {
            match op {
                Op::Solo(solo) if day.concerned(program, solo) => break,
                Op::Fight if day.fighting() => break,
                Op::Solo(_) => {}
                Op::Fight => self.opens_round = false,
                Op::Update(update) => {
                    day.update(program, update);
                    self.opens_round = day.fighting();
                }
                Op::AddFoes { distance } => {
                    let fresh = &mut |profile: &_, place| evaluator.fresh(profile, place);
                    day.add(&program.profiles[program.heroes..], distance, fresh);
                }
                Op::RemoveFoes => {
                    self.foes_shortfall = day.foes_shortfall(program)[0];
                    day.remove_foes(program);
                }
                Op::BeginPeriod { .. } if day.resting(program) => self.opens_round = true,
                Op::BeginPeriod { exit: next } | Op::EndPeriod { begin: next } => {
                    self.op = next;
                    continue;
                }
            }
            self.op += 1;
        }
        day.forget_the_fallen(program, needs.the_fallen, |filter, one, hp| {
            evaluator.passes(filter, one, hp).0
        });
    }
}

impl DayState<i16> {
    /// Merges the states of a fight that differ only in the turn and the condition that the fallen once had,
    /// unless they may yet be `sought`. A hero keeps its condition, which matters afterwards.
    #[inline(always)]
    pub(crate) fn forget_the_fallen(
        &mut self,
        program: &Program,
        sought: Sought,
        passes: impl Fn(Filter, Participant, i16) -> bool,
    ) {
        if !self.fighting() || sought == Sought::Anyone {
            return;
        }
        for (fallen, profile) in program.profiles.iter().enumerate() {
            let Slot { hp, status, rank, .. } = self.slots[fallen];
            if status.standing() || rank == NONE {
                continue;
            }
            if let Sought::Passing(filter) = sought {
                let may_change =
                    hp > 0 || status.flags & AWAITS_ROUND_END != 0 || self.held_target == profile.slot;
                if may_change
                    || passes(filter, Participant { sheet: profile.sheet | OUT, number: status.number }, hp)
                {
                    continue;
                }
            }
            let Self { slots, turn, .. } = self;
            slots[fallen].rank = NONE;
            for later in
                slots.iter_mut().map(|slot| &mut slot.rank).chain([&mut *turn]).filter(|other| **other > rank)
            {
                *later -= 1;
            }
            if fallen >= program.heroes {
                slots[fallen].status = Status { flags: OUT, number: 0 };
            }
            self.list_standing();
        }
    }
}
