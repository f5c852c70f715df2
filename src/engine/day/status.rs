//! A combatant's condition and flags, packed into two words that vector code can move about.

use super::lanes::Lanes;

pub(crate) const OUT: i16 = 1;
pub(crate) const BUSY: i16 = 1 << 1;
pub(crate) const EXPOSED: i16 = 1 << 2;
pub(crate) const HAS_FALLEN: i16 = 1 << 3;
pub(crate) const ALONE: i16 = 1 << 4;
pub(crate) const ANY_RANGE: i16 = 1 << 5;
pub(crate) const TENDS: i16 = 1 << 6;
pub(crate) const CHECKS_MORALE: i16 = 1 << 7;
pub(crate) const PLACE_SHIFT: u32 = 8;
pub(crate) const PLACE: i16 = 3 << PLACE_SHIFT;
/// The flags' remaining bits extend the condition's number.
const NUMBER_SHIFT: u32 = 10;
pub(crate) const MOST_CONDITIONS: usize = 1 << (32 - NUMBER_SHIFT);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Status<V = i16> {
    pub(crate) flags: V,
    pub(crate) number: V,
}

impl Status {
    /// Stands in for the target of an action that concerns the actor alone.
    pub(crate) const ONESELF: Self = Self { flags: 0, number: 0 };
    /// Stands in for the target of an actor whose nerve breaks.
    pub(crate) const ROUT: Self = Self { flags: 0, number: 1 };
    /// The number of the first real condition.
    const FIRST: usize = 2;

    pub(crate) fn new(condition: usize, flags: i16) -> Self {
        let number = condition + Self::FIRST;
        Self { flags: flags | ((number >> 16) << NUMBER_SHIFT) as i16, number: number as i16 }
    }

    /// None for a stand-in.
    pub(crate) fn condition(self) -> Option<usize> {
        let number = usize::from(self.flags as u16 >> NUMBER_SHIFT) << 16 | usize::from(self.number as u16);
        number.checked_sub(Self::FIRST)
    }

    #[inline(always)]
    pub(crate) fn spread<V: Lanes>(self, like: V) -> Status<V> {
        Status { flags: like.all(self.flags), number: like.all(self.number) }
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_condition_number_leaves_the_flags_alone() {
        for condition in [0, 65_533, 65_534, 1 << 21, MOST_CONDITIONS - 3] {
            let status = Status::new(condition, BUSY | PLACE);
            assert_eq!(status.condition(), Some(condition));
            assert_eq!(status.flags & ((1 << NUMBER_SHIFT) - 1), BUSY | PLACE);
        }
    }
}
