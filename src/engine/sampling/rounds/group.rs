//! Draws from the tables for a group of trials at once.
//!
//! Each loop does one thing, so that all but the loads become vector code.

use crate::engine::{
    outcomes::index::Row,
    sampling::{
        alias::{AliasTables, Column},
        random::Noise,
    },
};

/// The most trials in a group.
pub(super) const GROUP: usize = 256;

/// A loop of loads is written out for so many trials, and a group has a multiple of them.
pub(super) const UNROLLED: usize = 8;

/// What each trial has at each stage of a draw.
#[repr(align(64))]
pub(super) struct Group {
    rows: [Row; GROUP],
    /// Random bits, and then the height in the column.
    bits: [u32; GROUP],
    places: [u32; GROUP],
    columns: [Column; GROUP],
}

impl Group {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            rows: [Row::default(); _],
            bits: [0; _],
            places: [0; _],
            columns: [Column::default(); _],
        })
    }

    /// Gives each trial the row that it is to draw from.
    #[inline(always)]
    pub(super) fn find_rows<T: Copy>(&mut self, trials: &[T], row: impl Fn(T) -> Row) {
        load(trials, &mut self.rows, row);
    }

    /// Draws once for each, as the group with this number in its block.
    #[inline(always)]
    pub(super) fn draw(&mut self, tables: &AliasTables, noise: Noise, number: usize, drawn: &mut [u16]) {
        let (bits, places, columns) =
            (&mut self.bits[..drawn.len()], &mut self.places[..drawn.len()], &tables.columns[..]);
        for (trial, bits) in bits.iter_mut().enumerate() {
            *bits = noise.of((number * GROUP + trial) as u32);
        }
        for ((place, bits), row) in places.iter_mut().zip(&mut *bits).zip(&self.rows) {
            (*place, *bits) = row.point(*bits);
        }
        load(places, &mut self.columns, |place| columns[place as usize]);
        for ((drawn, &height), column) in drawn.iter_mut().zip(&*bits).zip(&self.columns) {
            *drawn = column.value_at(height);
        }
    }
}

#[inline(always)]
fn load<T: Copy, U>(places: &[T], found: &mut [U], at: impl Fn(T) -> U) {
    for (found, places) in
        found.as_chunks_mut::<UNROLLED>().0.iter_mut().zip(places.as_chunks::<UNROLLED>().0)
    {
        for lane in 0..UNROLLED {
            found[lane] = at(places[lane]);
        }
    }
}
