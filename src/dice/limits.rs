//! How large a dice expression may be. All of it is checked while parsing, before any long sum starts.

use super::error::Mistake;
use super::term::Term;

/// The most characters in a dice expression.
pub const MAX_LENGTH: usize = 200;
/// The most dice in an expression, before rerolls and explosions.
pub const MAX_DICE: u32 = 1_000;
/// The most sides on a die.
pub const MAX_SIDES: u32 = 10_000;
/// The most that an expression's constants and dice may come to, whatever their signs.
pub const MAX_TOTAL: u32 = 1_000_000;
/// The most steps of arithmetic that an expression's distribution may need: about a second's worth.
pub const MAX_WORK: u64 = 1_000_000_000;

/// Steps for each total when a fair die is added. The running sums cannot use vector instructions.
const FLAT_STEPS: u64 = 8;
/// Steps for each chance of a binomial distribution, which needs divisions.
const BINOMIAL_STEPS: u64 = 20;

/// What an expression has used of each limit so far.
#[derive(Default)]
pub(super) struct Budget {
    dice: u32,
    total: u64,
    /// The highest total less the lowest.
    spread: u64,
    work: u64,
}

impl Budget {
    pub fn add_constant(&mut self, size: u32) -> Result<(), Mistake> {
        self.add_to_total(size.into())
    }

    pub fn add_term(&mut self, term: &Term) -> Result<(), Mistake> {
        self.dice += term.count;
        if self.dice > MAX_DICE {
            return Err(Mistake::TooManyDice(self.dice));
        }
        let die = term.die.distribution();
        let (count, kept, width) = (u64::from(term.count), u64::from(term.kept()), die.width() as u64);
        self.add_to_total(kept * u64::from(die.max().unsigned_abs()))?;

        let spread = kept * (width - 1);
        self.work += if term.keep.is_some() {
            let sums = width * width * (kept - 1) * kept * (kept + 4) / 12;
            let binomials = BINOMIAL_STEPS * width * kept * count;
            sums + binomials + (self.spread + 1) * (spread + 1)
        } else {
            let steps = if die.is_flat() { FLAT_STEPS } else { width };
            count * steps * (self.spread + 1 + spread / 2)
        };
        self.spread += spread;
        if self.work > MAX_WORK { Err(Mistake::TooMuchWork(self.work)) } else { Ok(()) }
    }

    fn add_to_total(&mut self, size: u64) -> Result<(), Mistake> {
        self.total += size;
        if self.total > MAX_TOTAL.into() { Err(Mistake::TotalTooLarge(self.total)) } else { Ok(()) }
    }
}
