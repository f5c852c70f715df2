//! What the trials of a block share, and the counting of what each procedure did.

use super::{chunk::Chunk, source::OutcomeSource};
use crate::engine::{
    outcomes::stalemate::Stalemates,
    prepared::PreparedDay,
    results::record::Totals,
    state::{
        call::Call,
        change::Packed,
        lanes::{Lanes, MAX_LANES, each_lane},
        observation::{Observation, Vitals},
        program::Program,
    },
};

/// The most trials that are played side by side.
pub(crate) const BLOCK: u64 = 1 << 11;

/// What playing a block took.
#[derive(Default)]
pub(crate) struct Played {
    pub(crate) procedures: u64,
    pub(crate) fights_cut_short: u64,
}

/// What every chunk of a block shares.
pub(super) struct Block<'a, V, S> {
    pub(super) day: &'a PreparedDay<'a>,
    pub(super) source: &'a mut S,
    pub(super) cut_after: Option<u32>,
    /// By trial, spare lanes included.
    pub(super) totals: Vec<Totals>,
    /// The same: the rounds or periods of the step in hand.
    pub(super) lengths: Vec<u32>,
    /// The ledger's cells of each trial in turn.
    pub(super) cells: Vec<u32>,
    /// Whether a narrator or a ledger has to be told of each procedure.
    pub(super) is_watched: bool,
    /// By lane of a chunk, the participants' vitals before the procedure in hand, if it is watched.
    pub(super) vitals: [[Vitals; 2]; MAX_LANES],
    /// For each chunk of the group in hand: its call, and the pick of a solo procedure.
    pub(super) calls: Vec<Call<V>>,
    pub(super) picks: Vec<V>,
    pub(super) stalemates: Stalemates,
    pub(super) played: Played,
}

impl<V: Lanes, S: OutcomeSource<V>> Block<'_, V, S> {
    /// What was rolled for a chunk of the group, which has yet to be applied.
    #[inline(always)]
    pub(super) fn change(&mut self, member: usize, chunk: &Chunk<V>) -> Packed<V> {
        if self.is_watched {
            for (lane, vitals) in self.vitals[..V::WIDTH].iter_mut().enumerate() {
                *vitals = chunk.state.vitals(&self.calls[member], lane);
            }
        }
        self.source.change(member, chunk.trial)
    }

    /// Counts a procedure that has been applied.
    #[inline(always)]
    pub(super) fn account(
        &mut self,
        program: &Program,
        (member, chunk): (usize, &Chunk<V>),
        lanes: u64,
        healed: [V; 2],
    ) {
        self.played.procedures += u64::from(lanes.count_ones());
        for lane in each_lane(V::bits(!(healed[0] | healed[1]).is(0))) {
            self.totals[chunk.trial.lane(lane) as usize]
                .add_healed([0, 1].map(|side| healed[side].lane(lane) as u32));
        }
        if self.is_watched {
            self.watch(program, (member, chunk), lanes, &self.source.change(member, chunk.trial));
        }
    }

    /// Tells the narrator and the ledger what a procedure did.
    #[inline(never)]
    fn watch(
        &mut self,
        program: &Program,
        (member, chunk): (usize, &Chunk<V>),
        lanes: u64,
        change: &Packed<V>,
    ) {
        let call = &self.calls[member];
        for lane in each_lane(lanes) {
            let (vitals, in_group) =
                ([self.vitals[lane], chunk.state.vitals(call, lane)], member * V::WIDTH + lane);
            if let Some(ledger) = &self.day.ledger {
                let own = &mut self.cells[chunk.trial.lane(lane) as usize * ledger.cells..];
                let observation =
                    Observation::new(program, (call, change, lane), vitals, self.source.notes(in_group));
                ledger.post(&observation, |cell, amount| own[cell] = own[cell].saturating_add_signed(amount));
            }
            if self.source.is_watching() {
                let notes = self.source.notes(in_group).clone();
                self.source
                    .observe(&Observation::new(program, (call, change, lane), vitals, &notes), &chunk.state);
            }
        }
    }
}
