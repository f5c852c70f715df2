//! Plays one trial die by die, to tell it or to see whether it is worth telling.

use super::{
    given_faces::GivenFaces,
    narrator::Narrator,
    story::{Scene, Story},
};
use crate::engine::{
    EngineError, Game, Progress, Tally,
    game::Kind,
    prepared::PreparedDay,
    sampling::{
        actions::{die_by_die::DieByDie, player::Trials},
        random::Stream,
    },
};
use rayon::prelude::*;
use std::ops::Range;

/// Far beyond the trials of any run.
const REPLAY_TRIAL: u64 = 1 << 62;

impl Game {
    /// Tells a fresh trial. It is not one of the trials that a sampler plays with this seed.
    pub fn replay(&self, seed: u64) -> Result<Story, EngineError> {
        self.tell(seed, None)
    }

    /// Tells a trial in which the dice show these faces, in the order in which the rules roll them. A random
    /// choice among n is a roll of a dn. The story stops at the last action that the faces cover.
    pub fn replay_with(&self, faces: &[u32]) -> Result<Story, EngineError> {
        self.tell(0, Some(GivenFaces::new(faces)))
    }

    /// The first of these seeds whose replay has a tally that is `wanted`, or cannot be played.
    pub(crate) fn find_replay(
        &self,
        seeds: Range<u64>,
        detail: bool,
        wanted: impl Fn(&Tally) -> bool + Sync,
    ) -> Option<u64> {
        let (first, seeds) = (seeds.clone().next(), seeds.into_par_iter());
        match &*self.kind {
            Kind::Day(day, rules) => {
                let progress = Progress::default();
                let Ok(day) = self.prepare((day, &**rules), detail, &progress) else { return first };
                let played = seeds.map_init(
                    || DieByDie::new(day.evaluator()),
                    |source, seed| (seed, play_one(&day, source, seed)),
                );
                played.find_first(|(_, tally)| tally.as_ref().map_or(true, &wanted)).map(|(seed, _)| seed)
            }
            Kind::Depletion(_) => {
                seeds.find_first(|&seed| self.replay(seed).is_ok_and(|story| wanted(&story.tally)))
            }
        }
    }

    fn tell(&self, seed: u64, mut given: Option<GivenFaces<'_>>) -> Result<Story, EngineError> {
        match &*self.kind {
            Kind::Day(day, rules) => {
                let progress = Progress::default();
                let prepared = self.prepare((day, &**rules), true, &progress)?;
                let mut source = DieByDie::new(prepared.evaluator());
                (source.given, source.narrator) = (given, Some(Narrator::new(day)));
                let tally = play_one(&prepared, &mut source, seed)?;
                source.given.map_or(Ok(()), GivenFaces::finish)?;
                Ok(Story {
                    scenes: source.narrator.map(|narrator| narrator.scenes).unwrap_or_default(),
                    tally,
                })
            }
            Kind::Depletion(depletion) => {
                let (mut stream, mut tally) = (Stream::new(seed, 0, REPLAY_TRIAL), depletion.tally(Some(1)));
                let mut scene = Scene { heading: "The die in use".to_owned(), lines: Vec::new() };
                let mut face =
                    |sides| given.as_mut().map_or_else(|| stream.face(sides), |given| given.face(sides));
                depletion.play_die_by_die(&mut face, Some(&mut scene), &mut tally);
                given.map_or(Ok(()), GivenFaces::finish)?;
                Ok(Story { scenes: vec![scene], tally })
            }
        }
    }
}

fn play_one(day: &PreparedDay<'_>, source: &mut DieByDie<'_>, seed: u64) -> Result<Tally, EngineError> {
    let mut tally = day.tally(Some(1));
    let trials = Trials { seed, numbers: REPLAY_TRIAL..REPLAY_TRIAL + 1, cut_after: None };
    source.play(day, &trials, &mut tally).map(|_| tally)
}
