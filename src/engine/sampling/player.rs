//! Plays a block of trials side by side, one operation at a time.

use super::{
    chunk::{Chunk, close_ranks},
    luck::{Cue, Luck, Moment},
};
use crate::engine::{
    day::{
        field::{Field, NONE},
        happening::{Happening, Shift},
        lanes::{Lanes, each_lane},
        program::{Ask, Op, Program, Prompt},
        targeting::Action,
    },
    results::{
        ledger::{self, Ledger},
        record::{Page, Totals},
        tally::Tally,
    },
    stage::Stage,
};
use std::ops::Range;

/// The most trials that are played side by side.
pub(super) const BLOCK: u64 = 1 << 10;

/// What every chunk of a block shares.
struct Block<'a, L> {
    stage: &'a Stage<'a>,
    luck: &'a mut L,
    step: usize,
    /// By trial, spare lanes included.
    totals: Vec<Totals>,
    /// The ledger's cells of each trial in turn.
    cells: Vec<u32>,
    watching: bool,
    shifts: Vec<Shift>,
    procedures: u64,
}

/// Plays these trials into the tally, and returns how many procedures that took. `like` gives the vector type.
#[inline(always)]
pub(crate) fn play<V: Lanes>(
    like: V,
    stage: &Stage<'_>,
    luck: &mut impl Luck<V>,
    seed: u64,
    trials: Range<u64>,
    tally: &mut Tally,
) -> u64 {
    let (len, mut chunks) = ((trials.end - trials.start) as usize, Vec::new());
    for first in (0..len as i16).step_by(V::WIDTH) {
        let (mut trial, mut going) = (like, like.all(0));
        (first..).zip(trial.lanes_mut()).for_each(|(number, lane)| *lane = number);
        going.count(trial.below(like.all(len as i16)));
        chunks.push(Chunk {
            field: Field::new(going, &stage.programs[0], luck.referee()),
            round: like.all(0),
            trial,
        });
    }
    let mut block = Block {
        stage,
        step: 0,
        totals: vec![Totals::default(); chunks.len() * V::WIDTH],
        cells: vec![0; stage.ledger.as_ref().map_or(0, |ledger| ledger.cells * len)],
        watching: stage.ledger.is_some() || luck.is_watching(),
        luck,
        shifts: Vec::new(),
        procedures: 0,
    };
    for (step, program) in stage.programs.iter().enumerate() {
        block.step = step;
        block.luck.begin(seed, step, trials.clone());
        block.play_step(program, &mut chunks);
        let page = Page::of(stage.day, step);
        for chunk in &mut chunks {
            page.record_party(tally, &chunk.field, V::bits(chunk.trial.below(like.all(len as i16))), 1.0);
            for (lane, trial) in chunk.trials(len) {
                page.record_totals(tally, block.totals[trial], page.shortfall(&chunk.field, lane));
            }
            chunk.field.close_step();
        }
    }
    if let Some(ledger) = &stage.ledger {
        chunks.iter().for_each(|chunk| close_ledger(ledger, chunk, &mut block.cells, tally));
    }
    block.procedures
}

impl<L> Block<'_, L> {
    #[inline(always)]
    fn play_step<V: Lanes>(&mut self, program: &Program, chunks: &mut [Chunk<V>])
    where
        L: Luck<V>,
    {
        for (place, &op) in (0..).zip(&program.ops) {
            if let Op::Fight = op {
                self.fight(program, chunks, place);
                continue;
            }
            for chunk in &mut *chunks {
                match op {
                    Op::Chore(chore) => chunk.field.do_chore(chore),
                    Op::Ask(ask) => self.ask(program, chunk, ask, Moment { op: place, action: 0 }),
                    Op::Muster { distance } => chunk.field.muster(program, distance, self.luck.referee()),
                    Op::Dismiss => {
                        for (lane, trial) in chunk.trials(usize::MAX) {
                            self.totals[trial].rounds += chunk.round.lanes()[lane] as u32;
                            self.totals[trial].dealt += chunk.field.damage_dealt(program, lane);
                        }
                        chunk.field.dismiss(program);
                        chunk.round = chunk.round.all(0);
                    }
                    Op::Fight => {}
                }
            }
        }
    }

    #[inline(always)]
    fn ask<V: Lanes>(&mut self, program: &Program, chunk: &mut Chunk<V>, ask: Ask, moment: Moment)
    where
        L: Luck<V>,
    {
        let field = &mut chunk.field;
        let lanes = V::bits(field.concerned(ask));
        if lanes == 0 {
            return;
        }
        let pick = self.luck.pick(chunk.trial, moment, field.ask_options(ask));
        let question = field.ask_question(program, ask);
        let action = Action { actor: pick.all(ask.slot as i16), target: pick.all(NONE), question };
        let change = self.luck.roll(&Cue { program, field, prompt: ask.prompt, action: &action });
        let before = self.watching.then(|| field.clone());
        let healed = field.land_ask(program, ask, pick, &change);
        self.account(chunk, lanes, healed);
        if let Some(before) = &before {
            self.watch(chunk, lanes, 0, &Cue { program, field: before, prompt: ask.prompt, action: &action });
        }
    }

    /// Plays every fight to its end.
    #[inline(always)]
    fn fight<V: Lanes>(&mut self, program: &Program, mut chunks: &mut [Chunk<V>], op: u32)
    where
        L: Luck<V>,
    {
        for chunk in &mut *chunks {
            chunk.round = chunk.field.going;
        }
        // A chunk plays several actions in a row, while it is in the cache.
        let burst = (program.seats.len() as u32 / 2).max(2);
        let mut played = 0;
        while !chunks.is_empty() {
            let cancelled = self.stage.progress.check().is_err() || self.luck.gives_up();
            for chunk in &mut *chunks {
                if cancelled {
                    chunk.field.call_draw(chunk.field.fighting());
                }
                for action in played..played + burst {
                    self.act(program, chunk, Moment { op, action });
                }
            }
            played += burst;
            let live = close_ranks(chunks);
            chunks = &mut chunks[..live];
        }
    }

    /// Plays one action in each lane that is fighting.
    #[inline(always)]
    fn act<V: Lanes>(&mut self, program: &Program, chunk: &mut Chunk<V>, moment: Moment)
    where
        L: Luck<V>,
    {
        let field = &mut chunk.field;
        let lanes = V::bits(field.fighting());
        if lanes == 0 {
            return;
        }
        let actor = field.actor(program);
        let action = field.action(program, &actor, self.luck.pick(chunk.trial, moment, actor.options));
        let change = self.luck.roll(&Cue { program, field, prompt: Prompt::Act, action: &action });
        let before = self.watching.then(|| field.clone());
        let landed = field.land_action(program, &action, &change);
        self.account(chunk, lanes, landed.healed);
        if let Some(before) = &before {
            let splashed = V::bits(!change.score.is(0));
            self.watch(
                chunk,
                lanes,
                splashed,
                &Cue { program, field: before, prompt: Prompt::Act, action: &action },
            );
        }
        let timed_out = landed.new_round & chunk.round.is(self.stage.max_rounds as i16);
        chunk.round.count(landed.new_round & !timed_out);
        chunk.field.call_draw(timed_out);
    }

    #[inline(always)]
    fn account<V: Lanes>(&mut self, chunk: &Chunk<V>, lanes: u32, healed: V) {
        self.procedures += u64::from(lanes.count_ones());
        for lane in each_lane(V::bits(!healed.is(0))) {
            let total = &mut self.totals[chunk.trial.lanes()[lane] as usize].healed;
            *total = total.saturating_add(healed.lanes()[lane] as u32);
        }
    }

    /// Tells the narrator and the ledger what has become of the cue's field.
    #[inline(never)]
    fn watch<V: Lanes>(&mut self, chunk: &Chunk<V>, lanes: u32, splashed: u32, cue: &Cue<'_, V>)
    where
        L: Luck<V>,
    {
        for lane in each_lane(lanes) {
            let actor = cue.action.actor.lanes()[lane] as usize;
            let target = usize::try_from(cue.action.target.lanes()[lane]).ok();
            self.shifts.clear();
            let note = |slot| self.shifts.extend(cue.field.shift(&chunk.field, slot, lane));
            match target {
                _ if splashed >> lane & 1 == 1 => (0..chunk.field.slots.len()).for_each(note),
                Some(target) => [actor.min(target), actor.max(target)].into_iter().for_each(note),
                None => [actor].into_iter().for_each(note),
            }
            let (&Cue { program, prompt, .. }, notes) = (cue, self.luck.notes(lane));
            let happening = Happening { program, prompt, actor, target, shifts: &self.shifts, notes };
            self.luck.observe(self.step, chunk.round.lanes()[lane], &happening, &chunk.field);
            if let Some(Ledger { cells, .. }) = self.stage.ledger {
                let own = &mut self.cells[chunk.trial.lanes()[lane] as usize * cells..];
                ledger::post(&happening, |cell, amount| own[cell] = own[cell].saturating_add(amount));
            }
        }
    }
}

#[inline(never)]
fn close_ledger<V: Lanes>(ledger: &Ledger, chunk: &Chunk<V>, cells: &mut [u32], tally: &mut Tally) {
    for (lane, trial) in chunk.trials(cells.len() / ledger.cells) {
        let own = &mut cells[trial * ledger.cells..];
        ledger::close(&chunk.field, lane, |cell, amount| own[cell] += amount);
        for entry in &ledger.entries {
            let sum = entry.cells.iter().fold(0, |sum: u32, &cell| sum.saturating_add(own[cell]));
            tally.series[entry.metric.series].add(sum, 1.0);
        }
    }
}
