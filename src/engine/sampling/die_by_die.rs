//! Rolls every die through the rules, one trial at a time: for replays, and as the check on the tables.

use super::{
    luck::{Cue, Luck, Moment},
    stream::Stream,
};
use crate::{
    dice::{Notes, Roller},
    engine::{
        day::{
            field::Field,
            happening::Happening,
            referee::{Change, Referee},
        },
        story::{Script, Storyteller},
    },
};
use std::ops::Range;

pub(crate) struct DieByDie<'a> {
    pub(crate) referee: Box<dyn Referee + 'a>,
    /// Takes the place of each trial's stream.
    pub(crate) script: Option<Script<'a>>,
    pub(crate) teller: Option<Storyteller<'a>>,
    /// One for each trial of the block.
    streams: Vec<Stream>,
    trial: usize,
    notes: Notes,
}

impl<'a> DieByDie<'a> {
    pub(crate) fn new(referee: Box<dyn Referee + 'a>) -> Self {
        Self { referee, script: None, teller: None, streams: Vec::new(), trial: 0, notes: Notes::default() }
    }
}

fn face(script: &mut Option<Script<'_>>, stream: &mut Stream, sides: u32) -> u32 {
    match script {
        Some(script) => script.face(sides),
        None => stream.face(sides),
    }
}

impl Luck<i16> for DieByDie<'_> {
    fn referee(&mut self) -> &mut dyn Referee {
        &mut *self.referee
    }

    fn begin(&mut self, seed: u64, step: usize, trials: Range<u64>) {
        self.streams = trials.map(|trial| Stream::new(seed, step, trial)).collect();
    }

    fn pick(&mut self, trial: i16, _: Moment, options: i16) -> i16 {
        self.trial = trial as usize;
        if options > 1 {
            face(&mut self.script, &mut self.streams[self.trial], options as u32) as i16 - 1
        } else {
            0
        }
    }

    fn roll(&mut self, cue: &Cue<'_, i16>) -> Change {
        let actor = cue.action.actor as usize;
        let slots = [actor, usize::try_from(cue.action.target).unwrap_or(actor)];
        let mut faces = |sides| face(&mut self.script, &mut self.streams[self.trial], sides);
        let mut roller = Roller::new(&mut faces);
        if let Some(Storyteller { names, untold, .. }) =
            self.teller.as_mut().filter(|teller| !teller.is_done())
        {
            let [actor, target] = slots.map(|slot| &names[cue.program.seats[slot].combatant]);
            roller.narrate(actor, target, untold);
        }
        let hp = slots.map(|slot| cue.field.slots[slot].hp.into());
        let change = self.referee.roll(cue.prompt, cue.action.question, hp, &mut roller);
        self.notes = roller.notes;
        change
    }

    fn notes(&self, _: usize) -> Notes {
        self.notes
    }

    fn is_watching(&self) -> bool {
        self.teller.is_some()
    }

    fn observe(&mut self, step: usize, round: i16, happening: &Happening<'_>, after: &Field<i16>) {
        // Whatever follows the end of a script is rolled only to bring the trial to a close.
        if self.script.as_ref().is_some_and(Script::has_run_out) {
            return;
        }
        if let Some(teller) = self.teller.as_mut().filter(|teller| !teller.is_done()) {
            teller.observe(step, round, happening, after);
        }
    }
}
