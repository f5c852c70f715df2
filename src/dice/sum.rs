//! The tree of an expression. Every die in it is rolled once, so its branches are independent.

use super::Distribution;
use super::error::Cause;
use super::handful::Handful;
use super::limits;
use super::operator::{Bounds, Operator};

/// Terms and a constant. Brackets that change nothing are gone, and arithmetic on numbers is done.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: Vec<Term>,
    pub constant: i32,
}

#[derive(Clone)]
pub(super) struct Term {
    pub subtracted: bool,
    pub roll: Roll,
}

#[derive(Clone)]
pub(super) enum Roll {
    Handful(Box<Handful>),
    Operation(Operator, Sum, Sum),
}

impl Sum {
    pub fn number(constant: i32) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn of(roll: Roll) -> Result<Self, Cause> {
        Self::default().plus(Self { terms: vec![Term { subtracted: false, roll }], constant: 0 })
    }

    pub fn negated(mut self) -> Self {
        self.terms.iter_mut().for_each(|term| term.subtracted ^= true);
        Self { constant: -self.constant, ..self }
    }

    pub fn combined(self, operator: Operator, right: Self) -> Result<Self, Cause> {
        let (min, max) = right.bounds();
        if matches!(operator, Operator::Divide(_)) && (min..=max).contains(&0) {
            return Err(Cause::DividesByZero);
        }
        let is_constant = self.terms.is_empty() && right.terms.is_empty();
        let result = Self::of(Roll::Operation(operator, self, right))?;
        Ok(if is_constant { Self::number(result.bounds().0 as i32) } else { result })
    }

    pub fn as_constant(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// The one roll of a sum that has nothing else.
    pub fn as_roll(&self) -> Option<&Roll> {
        match &self.terms[..] {
            [Term { subtracted: false, roll }] if self.constant == 0 => Some(roll),
            _ => None,
        }
    }

    /// From left to right.
    pub fn handfuls(&self) -> Vec<&Handful> {
        let each = self.terms.iter().flat_map(|term| match &term.roll {
            Roll::Handful(handful) => vec![&**handful],
            Roll::Operation(_, left, right) => [left.handfuls(), right.handfuls()].concat(),
        });
        each.collect()
    }

    pub fn first_handful_mut(&mut self) -> Option<&mut Handful> {
        match &mut self.terms.first_mut()?.roll {
            Roll::Handful(handful) => Some(handful),
            Roll::Operation(_, left, right) => left.first_handful_mut().or(right.first_handful_mut()),
        }
    }

    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        self.terms.iter().fold(self.constant, |total, term| {
            let value = match &term.roll {
                Roll::Handful(handful) => handful.roll(face),
                Roll::Operation(operator, left, right) => {
                    operator.apply(left.roll(face).into(), right.roll(face).into()) as i32
                }
            };
            if term.subtracted { total - value } else { total + value }
        })
    }

    pub fn distribution(&self) -> Distribution {
        self.terms.iter().fold(Distribution::constant(self.constant), |total, term| {
            let (addend, times) = match &term.roll {
                Roll::Handful(handful) => handful.addends(),
                Roll::Operation(operator, left, right) => {
                    (operator.distribution(&left.distribution(), &right.distribution()), 1)
                }
            };
            let addend = if term.subtracted { addend.negated() } else { addend };
            (0..times).fold(total, |total, _| total.plus(&addend))
        })
    }

    pub fn bounds(&self) -> Bounds {
        self.add_bounds(self.constant, Roll::bounds)
    }

    /// The bounds when nothing explodes and no number is added to dice. A divisor and a comparison stay whole.
    pub fn bounds_of_dice(&self) -> Bounds {
        self.add_bounds(0, |roll| {
            let of_dice = |sum: &Self| if sum.terms.is_empty() { sum.bounds() } else { sum.bounds_of_dice() };
            match roll {
                Roll::Handful(handful) => times(handful.kept(), handful.die.scores()),
                Roll::Operation(Operator::Compare(_), ..) => roll.bounds(),
                Roll::Operation(divide @ Operator::Divide(_), left, right) => {
                    divide.bounds(of_dice(left), right.bounds())
                }
                Roll::Operation(operator, left, right) => {
                    // Without its constants a factor can be larger than any that the limits were checked for.
                    let (min, max) = operator.bounds(of_dice(left), of_dice(right));
                    let limit = i64::from(limits::MAX_TOTAL);
                    (min.clamp(-limit, limit), max.clamp(-limit, limit))
                }
            }
        })
    }

    fn add_bounds(&self, constant: i32, of: impl Fn(&Roll) -> Bounds) -> Bounds {
        self.terms.iter().fold((constant.into(), constant.into()), |total, term| {
            let (min, max) = of(&term.roll);
            if term.subtracted { (total.0 - max, total.1 - min) } else { (total.0 + min, total.1 + max) }
        })
    }
}

impl Roll {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Handful(handful) => {
                times(handful.kept(), (handful.die.distribution.min(), handful.die.distribution.max()))
            }
            Self::Operation(operator, left, right) => operator.bounds(left.bounds(), right.bounds()),
        }
    }
}

fn times(count: u32, (min, max): (i32, i32)) -> Bounds {
    (i64::from(count) * i64::from(min), i64::from(count) * i64::from(max))
}
