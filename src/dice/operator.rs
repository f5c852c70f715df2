//! What can be done with two independent rolls, other than adding them.

use super::Distribution;
use super::faces::Relation;

/// The lowest and highest values of a roll. They are wide enough to hold a product past the limits.
pub(super) type Bounds = (i64, i64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Multiply,
    Divide(Rounding),
    Max,
    Min,
    /// The absolute difference. `abs(x)` is the distance from `x` to 0.
    Distance,
    /// 1 if the relation holds, and 0 if not.
    Compare(Relation),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rounding {
    Down,
    Up,
    /// Halves go up.
    Nearest,
}

impl Operator {
    /// A divisor must not be 0.
    pub fn apply(self, left: i64, right: i64) -> i64 {
        let floor = |left: i64, right: i64| (left * right.signum()).div_euclid(right.abs());
        match self {
            Self::Multiply => left * right,
            Self::Divide(Rounding::Down) => floor(left, right),
            Self::Divide(Rounding::Up) => -floor(-left, right),
            Self::Divide(Rounding::Nearest) => floor(2 * left + right, 2 * right),
            Self::Max => left.max(right),
            Self::Min => left.min(right),
            Self::Distance => (left - right).abs(),
            Self::Compare(relation) => relation.holds(left, right).into(),
        }
    }

    /// Whether the result can turn on the operands being equal, which their bounds alone do not settle.
    fn depends_on_ties(self) -> bool {
        matches!(self, Self::Distance | Self::Compare(Relation::Equal))
    }

    pub fn bounds(self, left: Bounds, right: Bounds) -> Bounds {
        let corners = [left.0, left.1].into_iter().flat_map(|a| [right.0, right.1].map(|b| self.apply(a, b)));
        let may_tie = self.depends_on_ties() && left.0 <= right.1 && right.0 <= left.1;
        let values = corners.chain(may_tie.then(|| [self.apply(0, 0), 0]).into_iter().flatten());
        values.fold((i64::MAX, i64::MIN), |(min, max), value| (min.min(value), max.max(value)))
    }

    pub fn distribution(self, left: &Distribution, right: &Distribution) -> Distribution {
        let bounds = |of: &Distribution| (of.min().into(), of.max().into());
        let (min, max) = self.bounds(bounds(left), bounds(right));
        let rights: Vec<_> = right.iter().collect();
        let pairs = left.iter().flat_map(|(a, p)| {
            rights.iter().map(move |&(b, q)| (self.apply(a.into(), b.into()) as i32, p * q))
        });
        let all = Distribution::gathered(min as i32..=max as i32, pairs);
        if self.depends_on_ties() { all.without_impossible_ends() } else { all }
    }
}
