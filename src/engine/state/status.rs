//! What the engine knows of a combatant's state, in two words that vector code can move about.

use super::lanes::Lanes;
use crate::engine::interface::aim::{Aim, Whom};

pub(crate) const BUSY: i16 = 1;
/// The end of a round changes its condition.
pub(crate) const AWAITS_ROUND_END: i16 = 1 << 1;
/// Has been the target of an aim that resumes.
pub(crate) const TRIED: i16 = 1 << 2;
// Its aim.
pub(crate) const AT_ENEMIES: i16 = 1 << 3;
pub(crate) const AT_ALLIES: i16 = 1 << 4;
pub(crate) const AT_FALLEN: i16 = 1 << 5;
pub(crate) const AT_SAME: i16 = 1 << 6;
pub(crate) const RESUMES: i16 = 1 << 7;
pub(crate) const ANY_RANGE: i16 = 1 << 8;
pub(crate) const TARGETING_SHIFT: u32 = 9;
pub(crate) const TARGETING: i16 = 3 << TARGETING_SHIFT;
pub(crate) const PLACE_SHIFT: u32 = 11;
pub(crate) const PLACE: i16 = 3 << PLACE_SHIFT;
/// Above any sheet's number, so that the two can share a word.
pub(crate) const OUT: i16 = 1 << 14;

/// The most conditions that one sheet can be in.
pub(crate) const MAX_CONDITIONS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Status<V = i16> {
    pub(crate) flags: V,
    /// Its state's number among those of its sheet.
    pub(crate) number: V,
}

impl Status {
    #[inline(always)]
    pub(crate) fn splat<V: Lanes>(self, like: V) -> Status<V> {
        Status { flags: like.splat(self.flags), number: like.splat(self.number) }
    }
}

impl<V: Lanes> Status<V> {
    #[inline(always)]
    pub(crate) fn standing(self) -> V::Mask {
        (self.flags & OUT).is(0)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, mask: V::Mask, value: Self) {
        self.flags.set(mask, value.flags);
        self.number.set(mask, value.number);
    }

    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Status {
        Status { flags: self.flags.lane(lane), number: self.number.lane(lane) }
    }
}

impl Aim {
    pub(in crate::engine) fn flags(self) -> i16 {
        let whom = match self.whom {
            Whom::Nobody => 0,
            Whom::Enemies => AT_ENEMIES,
            Whom::Allies => AT_ALLIES,
            Whom::Everyone => AT_ENEMIES | AT_ALLIES,
            Whom::FallenAllies => AT_ALLIES | AT_FALLEN,
            Whom::Same => AT_SAME,
        };
        whom | (self.targeting as i16) << TARGETING_SHIFT
            | (i16::from(self.any_range) * ANY_RANGE)
            | (i16::from(self.resumes) * RESUMES)
    }
}
