//! The state of a day in progress, and everything that changes it outside the rounds of a fight.

use super::{
    lanes::Lanes,
    program::{Ask, Chore, Program, Prompt, Seat},
    referee::{Change, OWN_PASS, PASSED, Question, Referee},
    rules::Ending,
    status::{BUSY, OUT, Status},
};

/// The rank of someone with no place in the turn order, and the turn when no fight is on.
pub(crate) const NONE: i16 = -1;

/// One combatant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot<V> {
    pub(crate) hp: V,
    pub(crate) status: Status<V>,
    /// Its place in the turn order.
    pub(crate) rank: V,
    /// The result of the last procedure that had one.
    pub(crate) score: V,
}

#[derive(Clone, Debug)]
pub(crate) struct Field<V> {
    /// The heroes, and during a fight the foes.
    pub(crate) slots: Vec<Slot<V>>,
    /// The rank whose turn it is.
    pub(crate) turn: V,
    pub(crate) ending: V,
    /// 1 until a step ends in anything but a win.
    pub(crate) going: V,
    /// How many periods of this step's rest anyone has needed.
    pub(crate) periods: V,
}

impl<V: Lanes> Slot<V> {
    #[inline(always)]
    fn fresh(like: V, seat: &Seat, place: u8, referee: &mut dyn Referee) -> Self {
        let status = referee.fresh(seat.combatant, place).spread(like);
        Self { hp: like.all(seat.hp), status, rank: like.all(NONE), score: like.all(0) }
    }

    /// `lost` may not be negative.
    #[inline(always)]
    pub(super) fn hurt(&mut self, lost: V) {
        self.hp = (self.hp - lost).most(lost.all(0));
        self.status.flags.set(self.hp.is(0), self.status.flags | OUT);
    }

    /// Gives up to so many hit points, if that is above 0, and says how many it gave.
    #[inline(always)]
    pub(super) fn heal(&mut self, points: V, seat: &Seat) -> V {
        let healed = points.least(points.all(seat.hp) - self.hp).most(points.all(0));
        self.hp = self.hp + healed;
        healed
    }

    #[inline(always)]
    pub(crate) fn is_out(&self, lane: usize) -> bool {
        self.status.flags.lanes()[lane] & OUT != 0
    }
}

impl<V: Lanes> Field<V> {
    /// The party at dawn, in the lanes where `going` is 1.
    #[inline(always)]
    pub(crate) fn new(going: V, program: &Program, referee: &mut dyn Referee) -> Self {
        let mut slots = Vec::with_capacity(program.seats.len());
        for seat in &program.seats[..program.heroes] {
            slots.push(Slot::fresh(going, seat, 0, referee));
        }
        Self {
            slots,
            turn: going.all(NONE),
            ending: going.all(Ending::Win as i16),
            going,
            periods: going.all(0),
        }
    }

    #[inline(always)]
    pub(crate) fn muster(&mut self, program: &Program, distance: u8, referee: &mut dyn Referee) {
        for seat in &program.seats[program.heroes..] {
            self.slots.push(Slot::fresh(self.going, seat, distance, referee));
        }
    }

    /// Swaps some lanes with another field of the same step.
    #[inline(always)]
    pub(crate) fn trade(&mut self, plan: &V::Trade, other: &mut Self) {
        V::trade(plan, &mut self.turn, &mut other.turn);
        V::trade(plan, &mut self.ending, &mut other.ending);
        V::trade(plan, &mut self.going, &mut other.going);
        V::trade(plan, &mut self.periods, &mut other.periods);
        for (Slot { hp, status, rank, score }, other) in self.slots.iter_mut().zip(&mut other.slots) {
            V::trade(plan, hp, &mut other.hp);
            V::trade(plan, &mut status.flags, &mut other.status.flags);
            V::trade(plan, &mut status.number, &mut other.status.number);
            V::trade(plan, rank, &mut other.rank);
            V::trade(plan, score, &mut other.score);
        }
    }

    /// The hit points that the foes have lost.
    #[inline(always)]
    pub(crate) fn damage_dealt(&self, program: &Program, lane: usize) -> u32 {
        let foes = self.slots.iter().zip(&program.seats).skip(program.heroes);
        foes.map(|(slot, seat)| (seat.hp - slot.hp.lanes()[lane]) as u32).sum()
    }

    #[inline(always)]
    pub(crate) fn dismiss(&mut self, program: &Program) {
        self.slots.truncate(program.heroes);
        for slot in &mut self.slots {
            slot.rank = slot.rank.all(NONE);
        }
    }

    /// Stops the days that this step has lost or drawn. Their verdicts stand for the later steps.
    #[inline(always)]
    pub(crate) fn close_step(&mut self) {
        self.going.set(!self.ending.is(Ending::Win as i16), self.going.all(0));
        self.periods = self.periods.all(0);
    }

    #[inline(always)]
    pub(crate) fn do_chore(&mut self, chore: Chore) {
        let (going, zero) = (self.going.is(1), self.going.all(0));
        match chore {
            Chore::Reset => self.clear_scores(),
            Chore::LineUp => {
                for slot in 0..self.slots.len() {
                    self.take_rank(slot, going & self.slots[slot].status.standing(), zero);
                }
            }
            Chore::Begin => {
                self.clear_scores();
                self.turn.set(going, zero);
            }
            Chore::Judge => {
                let mut lost = going;
                for slot in &self.slots {
                    lost = lost & !slot.status.standing();
                }
                self.ending.set(lost, zero.all(Ending::Loss as i16));
            }
        }
    }

    #[inline(always)]
    fn clear_scores(&mut self) {
        for slot in &mut self.slots {
            slot.score.set(self.going.is(1), self.going.all(0));
        }
    }

    /// Puts a combatant in order among those in earlier slots, ahead of the last `overtaken` who tie with it.
    #[inline(always)]
    fn take_rank(&mut self, slot: usize, concerned: V::Mask, overtaken: V) {
        let (earlier, rest) = self.slots.split_at_mut(slot);
        let mut rank = overtaken.all(0) - overtaken;
        for other in earlier.iter() {
            rank.count(!other.rank.is(NONE) & !other.score.below(rest[0].score));
        }
        for other in earlier {
            other.rank.count(concerned & !other.rank.below(rank));
        }
        rest[0].rank.set(concerned, rank);
    }

    /// The lanes in which the procedure is played.
    #[inline(always)]
    pub(crate) fn concerned(&self, ask: Ask) -> V::Mask {
        let (going, status) = (self.going.is(1), self.slots[ask.slot].status);
        match ask.prompt {
            Prompt::Fate => going,
            Prompt::Rise => going & !status.standing(),
            Prompt::Rest { .. } if ask.period > 1 => going & status.standing() & status.flags.has(BUSY),
            _ => going & status.standing(),
        }
    }

    /// How many equally likely places in the order the procedure has to pick from.
    #[inline(always)]
    pub(crate) fn ask_options(&self, ask: Ask) -> V {
        let mut options = self.going.all(1);
        if ask.prompt == Prompt::SizeUp {
            for other in &self.slots[..ask.slot] {
                options.count(!other.rank.is(NONE) & other.score.equals(self.slots[ask.slot].score));
            }
        }
        options
    }

    #[inline(always)]
    pub(crate) fn ask_question(&self, program: &Program, ask: Ask) -> Question<V> {
        let (slot, zero) = (&self.slots[ask.slot], self.going.all(0));
        let (mut first, mut second) = (zero, zero);
        match ask.prompt {
            Prompt::SizeUp => {
                let (heroes, foes) = self.slots.split_at(program.heroes);
                first = slot.score;
                for enemy in if ask.slot < program.heroes { foes } else { heroes } {
                    second = second.most(enemy.score);
                }
            }
            Prompt::Suffer { .. } => {
                first.set(slot.score.is(PASSED), zero.all(OWN_PASS));
                for hero in &self.slots {
                    first.count(hero.score.is(PASSED));
                    second.count(!hero.score.is(0));
                }
            }
            Prompt::Rise | Prompt::Rest { .. } => first = slot.hp,
            Prompt::Fate => (first, second) = (slot.hp, self.ending),
            Prompt::Initiative { .. } | Prompt::Test { .. } | Prompt::Act => {}
        }
        let (mut subject, mut about) = (Status::ONESELF.spread(zero), Status::ONESELF.spread(zero));
        subject.set(self.concerned(ask), slot.status);
        about.set(self.concerned(ask), Status { flags: first, number: second });
        Question { subject, about }
    }

    /// Applies a procedure's result, and says how many hit points it restored.
    #[inline(always)]
    pub(crate) fn land_ask(&mut self, program: &Program, ask: Ask, pick: V, change: &Change<V>) -> V {
        let (concerned, zero) = (self.concerned(ask), pick.all(0));
        let slot = &mut self.slots[ask.slot];
        slot.status.set(concerned, change.subject);
        let lost = V::choose(concerned, change.subject_lost, zero);
        let healed = slot.heal(zero - lost, &program.seats[ask.slot]);
        slot.hurt(lost.most(zero));
        match ask.prompt {
            Prompt::Initiative { .. } | Prompt::Test { .. } | Prompt::Fate => {
                slot.score.set(concerned, change.score)
            }
            Prompt::SizeUp => self.take_rank(ask.slot, concerned, pick),
            Prompt::Rest { .. } => self.periods.set(concerned & change.score.is(1), zero.all(ask.period)),
            Prompt::Suffer { .. } | Prompt::Rise | Prompt::Act => {}
        }
        healed
    }
}
