//! The usage die, which shrinks as a resource runs out.

use serde::{Deserialize, Serialize};
use std::fmt;

/// A rank on the chain d20 > d12 > d10 > d8 > d6 > d4 > depleted. Larger dice compare as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum UsageDie {
    #[default]
    #[serde(rename = "none")]
    Depleted,
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
}

impl UsageDie {
    /// Every rank, from depleted upwards.
    pub(crate) const CHAIN: [Self; 7] =
        [Self::Depleted, Self::D4, Self::D6, Self::D8, Self::D10, Self::D12, Self::D20];

    /// The number of sides, unless the die is depleted.
    pub(crate) fn sides(self) -> Option<u32> {
        [None, Some(4), Some(6), Some(8), Some(10), Some(12), Some(20)][self as usize]
    }

    /// Whether nothing is left to roll.
    pub(crate) fn is_depleted(self) -> bool {
        self == Self::Depleted
    }

    /// The next smaller rank.
    pub(crate) fn stepped_down(self) -> Self {
        Self::CHAIN[(self as usize).saturating_sub(1)]
    }

    /// The die that is `ranks` larger, or the d20 if the chain ends first.
    pub(crate) fn raised(self, ranks: usize) -> Self {
        Self::CHAIN.get((self as usize).saturating_add(ranks)).copied().unwrap_or(Self::D20)
    }
}

impl fmt::Display for UsageDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sides() {
            Some(sides) => write!(f, "d{sides}"),
            None => f.write_str("depleted"),
        }
    }
}
