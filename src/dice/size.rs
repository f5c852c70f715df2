//! Holds an expression to the limits on its size.

use super::{
    error::{Cause, check_total},
    limits::{MAX_DICE, MAX_WORK},
    sum::{Roll, Sum},
};

/// Steps for each total when a fair die is added. The running sums cannot use vector instructions.
const FLAT_STEPS: u64 = 8;
/// Steps for each chance of a binomial distribution, which needs divisions.
const BINOMIAL_STEPS: u64 = 20;
/// Steps for each pair of values that an operator combines.
const PAIR_STEPS: u64 = 10;

impl Sum {
    pub fn plus(mut self, other: Self) -> Result<Self, Cause> {
        self.terms.extend(other.terms);
        self.constant += other.constant;
        check(&self).map(|()| self)
    }
}

/// Checks a sum whose inner sums have been checked.
fn check(sum: &Sum) -> Result<(), Cause> {
    let dice = dice(sum);
    if dice > MAX_DICE {
        return Err(Cause::TooManyDice(dice));
    }
    let sizes = sum.terms.iter().map(|term| term.roll.bounds()).map(|(min, max)| max.max(-min) as u64);
    check_total(sizes.sum::<u64>() + u64::from(sum.constant.unsigned_abs()))?;
    match work(sum) {
        ..=MAX_WORK => Ok(()),
        work => Err(Cause::TooMuchWork(work)),
    }
}

pub(super) fn dice(sum: &Sum) -> u32 {
    sum.handfuls().iter().map(|handful| handful.count * handful.die.faces.dice).sum()
}

fn work(sum: &Sum) -> u64 {
    let width = |(min, max): (i64, i64)| (max - min + 1) as u64;
    let (mut steps, mut totals) = (0, 1);
    for term in &sum.terms {
        let own = width(term.roll.bounds());
        steps += match &term.roll {
            Roll::Operation(_, left, right) => {
                let pairs = width(left.bounds()) * width(right.bounds());
                work(left) + work(right) + PAIR_STEPS * pairs + totals * own
            }
            Roll::Handful(handful) => {
                let die = &handful.die.distribution;
                let (count, kept, faces) =
                    (u64::from(handful.count), u64::from(handful.kept()), die.width() as u64);
                if handful.keep.is_some() {
                    let sums = faces * faces * (kept - 1) * kept * (kept + 4) / 12;
                    sums + BINOMIAL_STEPS * faces * kept * count + totals * own
                } else {
                    count * if die.is_flat() { FLAT_STEPS } else { faces } * (totals + (own - faces) / 2)
                }
            }
        };
        totals += own - 1;
    }
    steps
}
