//! Rolls every die through the rules, one trial at a time: for replays, and as the check on the tables.

use super::{
    block::Played,
    chunk::Chunk,
    player::{self, Trials},
    source::OutcomeSource,
};
use crate::{
    dice::{Notes, Roller},
    engine::{
        EngineError, Tally,
        outcomes::evaluator::Evaluator,
        prepared::PreparedDay,
        replay::{given_faces::GivenFaces, narrator::Narrator},
        sampling::random::Stream,
        state::{
            call::Call,
            change::Packed,
            day_state::DayState,
            lane_facts::{LaneFacts, Request},
            observation::Observation,
            program::Program,
        },
    },
};
use std::ops::Range;

pub(crate) struct DieByDie<'a> {
    evaluator: Box<dyn Evaluator + 'a>,
    /// They take the place of each trial's stream.
    pub(crate) given: Option<GivenFaces<'a>>,
    pub(crate) narrator: Option<Narrator<'a>>,
    /// One for each trial of the block.
    streams: Vec<Stream>,
    trial: usize,
    change: Packed,
    notes: Notes,
}

impl<'a> DieByDie<'a> {
    pub(crate) fn new(evaluator: Box<dyn Evaluator + 'a>) -> Self {
        Self {
            evaluator,
            given: None,
            narrator: None,
            streams: Vec::new(),
            trial: 0,
            change: Packed::default(),
            notes: Notes::default(),
        }
    }

    #[inline(never)]
    pub(crate) fn play(
        &mut self,
        day: &PreparedDay<'_>,
        trials: &Trials,
        tally: &mut Tally,
    ) -> Result<Played, EngineError> {
        player::play(0, day, self, trials, tally)
    }
}

fn face(given: &mut Option<GivenFaces<'_>>, stream: &mut Stream, sides: u32) -> u32 {
    match given {
        Some(given) => given.face(sides),
        None => stream.face(sides),
    }
}

impl OutcomeSource<i16> for DieByDie<'_> {
    const GROUP: usize = 1;

    fn evaluator(&mut self) -> &mut dyn Evaluator {
        &mut *self.evaluator
    }

    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>) {
        self.streams = trials.map(|trial| Stream::new(seed, step, trial)).collect();
    }

    fn pick(&mut self, trial: i16, options: i16) -> i16 {
        self.trial = trial as usize;
        if options > 1 {
            face(&mut self.given, &mut self.streams[self.trial], options as u32) as i16 - 1
        } else {
            0
        }
    }

    fn roll(&mut self, program: &Program, group: &[Chunk<i16>], calls: &[Call<i16>]) {
        let request = &Request { program, state: &group[0].state, call: &calls[0] };
        let actor = request.call.actor as usize;
        let slots = [actor, usize::try_from(request.call.target).unwrap_or(actor)];
        let mut faces = |sides| face(&mut self.given, &mut self.streams[self.trial], sides);
        let mut roller = Roller::new(&mut faces);
        let mut provisional = &mut Vec::new();
        if let Some(narrator) = self.narrator.as_mut().filter(|narrator| !narrator.is_done()) {
            narrator.tell_choices(request, slots);
            let [actor, target] = slots.map(|slot| &narrator.names[request.program.profiles[slot].combatant]);
            roller.narrate(actor, target, &mut narrator.untold);
            provisional = &mut narrator.provisional;
        }
        self.change = self.evaluator.roll(&request.call.inputs, &LaneFacts { request, lane: 0 }, &mut roller);
        (self.notes, *provisional) = (roller.notes, roller.provisional);
    }

    fn change(&self, _: usize, _: i16) -> Packed {
        self.change
    }

    fn notes(&self, _: usize) -> &Notes {
        &self.notes
    }

    fn is_watching(&self) -> bool {
        self.narrator.is_some()
    }

    fn observe(&mut self, observation: &Observation<'_>, after: &DayState<i16>) {
        // Whatever follows the last given face is rolled only to bring the trial to a close.
        if self.given.as_ref().is_some_and(GivenFaces::has_run_out) {
            return;
        }
        if let Some(narrator) = self.narrator.as_mut().filter(|narrator| !narrator.is_done()) {
            narrator.observe(observation, after);
        }
    }
}
