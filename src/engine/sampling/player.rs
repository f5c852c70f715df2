//! Plays a block of trials side by side, one operation at a time.

use super::stream::Stream;
use crate::{
    dice::Notes,
    engine::{
        day::{
            field::{Field, NONE},
            happening::{Happening, Vitals},
            lanes::{Lanes, each_lane},
            plan::Day,
            program::{Ask, Op, Program, Prompt},
            referee::{Change, Referee},
            turns::Action,
        },
        results::{
            ledger::{self, Ledger},
            record::{Page, Totals},
            tally::Tally,
        },
    },
};
use std::ops::Range;

/// A day, prepared for play.
pub(crate) struct Stage<'a> {
    pub(crate) day: &'a Day,
    pub(crate) programs: Vec<Program>,
    pub(crate) ledger: Option<Ledger>,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(day: &'a Day, detail: bool) -> Self {
        Self { day, programs: Program::for_each_step(day), ledger: detail.then(|| Ledger::new(day)) }
    }

    pub(crate) fn tally(&self, trials: Option<u64>) -> Tally {
        Tally::new(self.ledger.as_ref().map_or(Page::end(self.day), Ledger::end), trials)
    }
}

/// What travels with a lane.
#[derive(Clone)]
pub(crate) struct Trial {
    pub(crate) stream: Stream,
    /// Its place in the block at the start.
    index: u32,
    totals: Totals,
}

/// A procedure to be rolled in some lanes of a field.
pub(crate) struct Cue<'a, V> {
    pub(crate) program: &'a Program,
    pub(crate) field: &'a Field<V>,
    pub(crate) prompt: Prompt,
    pub(crate) action: &'a Action<V>,
    pub(crate) lanes: u32,
}

/// Where the results of procedures come from.
pub(crate) trait Luck<V> {
    fn referee(&mut self) -> &mut dyn Referee;

    /// Opens a procedure by picking a number below `options` in each of the lanes.
    fn pick(&mut self, trials: &mut [Trial], lanes: u32, options: V) -> V;

    fn roll(&mut self, trials: &mut [Trial], cue: &Cue<'_, V>) -> Change<V>;

    /// The notes of the last roll.
    fn notes(&self, lane: usize) -> Notes;

    /// Whether it wants [`Luck::observe`] to be called.
    fn is_watching(&self) -> bool {
        false
    }

    /// Sees what a procedure did, in a round of a fight or outside them (0).
    fn observe(&mut self, _step: usize, _round: i16, _happening: &Happening<'_>) {}
}

/// As many trials as a vector has lanes.
struct Chunk<V> {
    field: Field<V>,
    round: V,
}

struct Block<'a, V, L> {
    stage: &'a Stage<'a>,
    luck: &'a mut L,
    step: usize,
    chunks: Vec<Chunk<V>>,
    /// One for each lane of each chunk; the spare lanes of the last chunk included.
    trials: Vec<Trial>,
    len: usize,
    /// The ledger's cells of each trial in turn.
    cells: Vec<u32>,
    watching: bool,
    before: Vec<Vitals>,
    after: Vec<Vitals>,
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
    let len = (trials.end - trials.start) as usize;
    let mut chunks = Vec::new();
    for first in (0..len).step_by(V::WIDTH) {
        let mut going = like.all(0);
        going.lanes_mut().iter_mut().take(len - first).for_each(|lane| *lane = 1);
        chunks
            .push(Chunk { field: Field::new(going, &stage.programs[0], luck.referee()), round: like.all(0) });
    }
    let blank = Trial { stream: Stream::new(seed, 0, 0), index: 0, totals: Totals::default() };
    let mut block = Block {
        stage,
        step: 0,
        trials: (0..(chunks.len() * V::WIDTH) as u32).map(|index| Trial { index, ..blank.clone() }).collect(),
        chunks,
        len,
        cells: vec![0; stage.ledger.as_ref().map_or(0, |ledger| ledger.cells * len)],
        watching: stage.ledger.is_some() || luck.is_watching(),
        luck,
        before: Vec::new(),
        after: Vec::new(),
        procedures: 0,
    };
    for (step, program) in stage.programs.iter().enumerate() {
        block.step = step;
        for trial in &mut block.trials {
            trial.stream = Stream::new(seed, step, trials.start + u64::from(trial.index));
        }
        block.play_step(program);
        block.record(tally);
    }
    if let Some(ledger) = &stage.ledger {
        block.close_ledger(ledger, tally);
    }
    block.procedures
}

impl<V: Lanes, L: Luck<V>> Block<'_, V, L> {
    #[inline(always)]
    fn play_step(&mut self, program: &Program) {
        for &op in &program.ops {
            if let Op::Fight = op {
                self.fight(program);
                continue;
            }
            for chunk in 0..self.chunks.len() {
                let Chunk { field, round } = &mut self.chunks[chunk];
                match op {
                    Op::Chore(chore) => field.do_chore(chore),
                    Op::Ask(ask) => self.ask(program, chunk, ask),
                    Op::Muster { distance } => field.muster(program, distance, self.luck.referee()),
                    Op::Dismiss => {
                        for (lane, trial) in
                            self.trials[chunk * V::WIDTH..][..V::WIDTH].iter_mut().enumerate()
                        {
                            trial.totals.rounds += round.lanes()[lane] as u32;
                            trial.totals.dealt += field.damage_dealt(program, lane);
                        }
                        field.dismiss(program);
                        *round = round.all(0);
                    }
                    Op::Fight => {}
                }
            }
        }
    }

    #[inline(always)]
    fn ask(&mut self, program: &Program, chunk: usize, ask: Ask) {
        let (field, trials) =
            (&mut self.chunks[chunk].field, &mut self.trials[chunk * V::WIDTH..][..V::WIDTH]);
        let lanes = V::bits(field.concerned(ask));
        if lanes == 0 {
            return;
        }
        let pick = self.luck.pick(trials, lanes, field.ask_options(ask));
        let question = field.ask_question(program, ask);
        let action = Action { actor: pick.all(ask.slot as i16), target: pick.all(NONE), question };
        let change =
            self.luck.roll(trials, &Cue { program, field, prompt: ask.prompt, action: &action, lanes });
        let before = self.watching.then(|| field.clone());
        let healed = field.land_ask(program, ask, pick, &change);
        self.account(program, chunk, ask.prompt, &action, lanes, healed, before);
    }

    /// Plays every fight to its end, keeping those that go on together in the first lanes.
    #[inline(always)]
    fn fight(&mut self, program: &Program) {
        for Chunk { field, round } in &mut self.chunks {
            *round = field.going;
        }
        let mut live = self.len;
        while live > 0 {
            for chunk in (0..live.div_ceil(V::WIDTH)).rev() {
                let fighting = self.act(program, chunk);
                let held = (live - chunk * V::WIDTH).min(V::WIDTH);
                let mut ended = !fighting & (u32::MAX >> (32 - held));
                while ended != 0 {
                    let lane = ended.ilog2();
                    ended ^= 1 << lane;
                    live -= 1;
                    self.swap(chunk * V::WIDTH + lane as usize, live);
                }
            }
        }
    }

    /// Plays one action in each lane that is fighting, and returns the lanes that still are.
    #[inline(always)]
    fn act(&mut self, program: &Program, chunk: usize) -> u32 {
        let (field, trials) =
            (&mut self.chunks[chunk].field, &mut self.trials[chunk * V::WIDTH..][..V::WIDTH]);
        let lanes = V::bits(field.fighting());
        if lanes == 0 {
            return 0;
        }
        let actor = field.actor(program);
        let action = field.action(program, &actor, self.luck.pick(trials, lanes, actor.options));
        let change =
            self.luck.roll(trials, &Cue { program, field, prompt: Prompt::Act, action: &action, lanes });
        let before = self.watching.then(|| field.clone());
        let landed = field.land_action(program, &action, &change);
        self.account(program, chunk, Prompt::Act, &action, lanes, landed.healed, before);
        let Chunk { field, round } = &mut self.chunks[chunk];
        let timed_out = landed.new_round & round.is(self.stage.day.max_rounds as i16);
        round.count(landed.new_round & !timed_out);
        field.call_draw(timed_out);
        V::bits(field.fighting())
    }

    #[inline(always)]
    fn swap(&mut self, early: usize, late: usize) {
        self.trials.swap(early, late);
        let (early_lane, late_lane) = (early % V::WIDTH, late % V::WIDTH);
        match self.chunks.get_disjoint_mut([early / V::WIDTH, late / V::WIDTH]) {
            Ok([first, second]) => {
                std::mem::swap(
                    &mut first.round.lanes_mut()[early_lane],
                    &mut second.round.lanes_mut()[late_lane],
                );
                for (first, second) in first.field.rows().zip(second.field.rows()) {
                    std::mem::swap(&mut first.lanes_mut()[early_lane], &mut second.lanes_mut()[late_lane]);
                }
            }
            Err(_) => {
                let both = &mut self.chunks[early / V::WIDTH];
                both.round.lanes_mut().swap(early_lane, late_lane);
                both.field.rows().for_each(|row| row.lanes_mut().swap(early_lane, late_lane));
            }
        }
    }

    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "all that a procedure leaves behind")]
    fn account(
        &mut self,
        program: &Program,
        chunk: usize,
        prompt: Prompt,
        action: &Action<V>,
        lanes: u32,
        healed: V,
        before: Option<Field<V>>,
    ) {
        self.procedures += u64::from(lanes.count_ones());
        for lane in each_lane(V::bits(!healed.is(0))) {
            let total = &mut self.trials[chunk * V::WIDTH + lane].totals.healed;
            *total = total.saturating_add(healed.lanes()[lane] as u32);
        }
        if let Some(before) = before {
            self.watch(program, chunk, prompt, *action, lanes, &before);
        }
    }

    #[inline(never)]
    fn watch(
        &mut self,
        program: &Program,
        chunk: usize,
        prompt: Prompt,
        action: Action<V>,
        lanes: u32,
        before: &Field<V>,
    ) {
        let Chunk { field, round } = &self.chunks[chunk];
        for lane in each_lane(lanes) {
            self.before.splice(.., before.vitals(lane));
            self.after.splice(.., field.vitals(lane));
            let happening = Happening {
                program,
                prompt,
                actor: action.actor.lanes()[lane] as usize,
                target: usize::try_from(action.target.lanes()[lane]).ok(),
                before: &self.before,
                after: &self.after,
                notes: self.luck.notes(lane),
            };
            self.luck.observe(self.step, round.lanes()[lane], &happening);
            if let Some(Ledger { cells, .. }) = self.stage.ledger {
                let own = &mut self.cells[self.trials[chunk * V::WIDTH + lane].index as usize * cells..];
                ledger::post(&happening, |cell, amount| own[cell] = own[cell].saturating_add(amount));
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, tally: &mut Tally) {
        let page = Page::of(self.stage.day, self.step);
        for (chunk, trials) in self.chunks.iter_mut().zip(self.trials[..self.len].chunks(V::WIDTH)) {
            for (lane, trial) in trials.iter().enumerate() {
                let shortfall = page.record_party(tally, &chunk.field, lane, 1.0);
                page.record_totals(tally, trial.totals, shortfall);
            }
            chunk.field.close_step();
        }
    }

    #[inline(never)]
    fn close_ledger(&mut self, ledger: &Ledger, tally: &mut Tally) {
        for (place, trial) in self.trials[..self.len].iter().enumerate() {
            let own = &mut self.cells[trial.index as usize * ledger.cells..];
            ledger::close(&self.chunks[place / V::WIDTH].field, place % V::WIDTH, |cell, amount| {
                own[cell] += amount
            });
            for entry in &ledger.entries {
                let sum = entry.cells.iter().fold(0, |sum: u32, &cell| sum.saturating_add(own[cell]));
                tally.series[entry.metric.series].add(sum, 1.0);
            }
        }
    }
}
