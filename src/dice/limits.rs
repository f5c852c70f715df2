//! How large a dice expression may be. All of it is checked while parsing, before any long sum starts.

use super::error::Mistake;
use super::sum::{Roll, Sum};

/// The most characters in a dice expression.
pub(super) const MAX_LENGTH: usize = 200;
/// The most dice in an expression, before rerolls and explosions.
pub(super) const MAX_DICE: u32 = 1_000;
/// The most sides on a die.
pub(super) const MAX_SIDES: i32 = 10_000;
/// The most rolls that an exploding die may need before its chance of going on is negligible.
pub(super) const MAX_EXPLODING_ROLLS: u32 = 1_000;
/// The most that the parts of any sum may come to, whatever their signs.
pub(super) const MAX_TOTAL: i32 = 1_000_000;
/// The most steps of arithmetic that an expression's distribution may need: about a second's worth.
pub(super) const MAX_WORK: u64 = 1_000_000_000;

/// The most steps for the explosions of one die, which are worked out while parsing.
const MAX_DIE_WORK: u64 = 10_000_000;
/// Steps for each total when a fair die is added. The running sums cannot use vector instructions.
const FLAT_STEPS: u64 = 8;
/// Steps for each chance of a binomial distribution, which needs divisions.
const BINOMIAL_STEPS: u64 = 20;
/// Steps for each pair of values that an operator combines.
const PAIR_STEPS: u64 = 10;

/// Checks a die whose rolls score up to `size` either side of 0, and whose exploding faces span `spread`.
pub(super) fn check_die(rolls: u32, faces: usize, size: i32, spread: i32) -> Result<(), Mistake> {
    let rolls = u64::from(rolls);
    if rolls > MAX_EXPLODING_ROLLS.into()
        || rolls * (1 + rolls * spread as u64 / 2) * faces as u64 > MAX_DIE_WORK
    {
        return Err(Mistake::ExplodesTooOften);
    }
    check_total(rolls * size as u64)
}

/// Checks a sum whose inner sums have been checked.
pub(super) fn check(sum: &Sum) -> Result<(), Mistake> {
    let dice = dice(sum);
    if dice > MAX_DICE {
        return Err(Mistake::TooManyDice(dice));
    }
    let sizes = sum.terms.iter().map(|term| term.roll.bounds()).map(|(min, max)| max.max(-min) as u64);
    check_total(sizes.sum::<u64>() + u64::from(sum.constant.unsigned_abs()))?;
    match work(sum) {
        ..=MAX_WORK => Ok(()),
        work => Err(Mistake::TooMuchWork(work)),
    }
}

pub(super) fn dice(sum: &Sum) -> u32 {
    sum.handfuls().iter().map(|handful| handful.count * handful.die.faces.dice).sum()
}

fn check_total(total: u64) -> Result<(), Mistake> {
    if total > MAX_TOTAL as u64 { Err(Mistake::TotalTooLarge(total)) } else { Ok(()) }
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
