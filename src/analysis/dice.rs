//! What are the odds of this roll?

use crate::dice::{Cause, Comparison, CutOff, Dice, Distribution, NotationError, UsageDie};
use crate::engine::{Effort, EngineError, Progress, Solving};
use crate::rules::usage;
use rayon::prelude::*;
use std::fmt;
use thiserror::Error;

/// The most expressions that [`dice`] sets side by side.
pub const MAX_ROLLS: usize = 24;

/// The odds of some rolls, alone and against each other.
#[derive(Clone, Debug, PartialEq)]
pub struct DiceOdds {
    /// One for each expression, in the order given.
    pub rolls: Vec<RollOdds>,
    /// One for each pair of expressions, in the order given.
    pub pairs: Vec<PairOdds>,
}

/// The odds of one expression.
#[derive(Clone, Debug, PartialEq)]
pub struct RollOdds {
    /// The expression in its canonical form, such as `2d6+1` or `Ud8`.
    pub name: String,
    /// How the expression was read, such as "the sum of two 6-sided dice, plus 1".
    pub in_words: String,
    /// What the values are.
    pub kind: RollKind,
    /// The chance of each value. It also gives the mean, the spread and the percentiles.
    pub distribution: Distribution,
    /// Where values that could go on for ever are stopped. Each displays as a sentence.
    pub cuts: Vec<Cut>,
}

/// What the values of a roll are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollKind {
    /// Totals, or counts of successes.
    Total,
    /// 1 for a comparison that holds, and 0 for one that does not.
    Test,
    /// The uses of a usage die.
    Uses,
}

/// How two of the rolls fall against each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairOdds {
    /// The earlier roll's place in [`DiceOdds::rolls`].
    pub first: usize,
    /// The later roll's place.
    pub second: usize,
    /// The chances that the first is over, equal to and under the second.
    pub chances: Comparison,
}

/// A place where an endless tail is stopped. Its chance is counted at the cut, so chances still add up to 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    /// Exploding dice stop exploding.
    Explosion(CutOff),
    /// A usage die is taken to be depleted.
    Uses {
        /// The most uses that are counted.
        uses: i32,
        /// The chance that the die would have lasted longer.
        chance: f64,
    },
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Explosion(CutOff { term, rolls, highest, chance }) => write!(
                f,
                "In {term}, a die stops exploding after {rolls} rolls, at {highest}. \
                 The chance that one would have gone on is {chance:.1e}."
            ),
            Self::Uses { uses, chance } => {
                write!(f, "Uses are counted up to {uses}. The chance of more is {chance:.1e}.")
            }
        }
    }
}

/// Why [`dice`] has no answer.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum DiceError {
    /// An expression cannot be read, or is past a limit.
    #[error(transparent)]
    Notation(#[from] NotationError),
    /// There are more than [`MAX_ROLLS`] expressions.
    #[error("there are {0} dice expressions and the limit is {MAX_ROLLS}; compare fewer at a time")]
    TooMany(usize),
    /// A usage die could not be solved.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// The exact distribution of each expression, and the chance that each beats each other one.
/// A usage die such as `Ud8` stands for the number of uses until it is depleted.
///
/// ```
/// let odds = doomdie::analysis::dice(&["2d6", "3d6", "Ud8"])?;
/// assert!((odds.pairs[0].chances.over - 197.0 / 1296.0).abs() < 1e-12);
/// assert!((odds.rolls[2].distribution.mean() - 9.0).abs() < 1e-9);
/// # Ok::<(), doomdie::analysis::DiceError>(())
/// ```
pub fn dice(expressions: &[impl AsRef<str>]) -> Result<DiceOdds, DiceError> {
    if expressions.len() > MAX_ROLLS {
        return Err(DiceError::TooMany(expressions.len()));
    }
    let rolls: Vec<Roll> =
        expressions.iter().map(|text| Roll::parse(text.as_ref())).collect::<Result<_, _>>()?;
    let rolls: Vec<RollOdds> = rolls.par_iter().map(Roll::odds).collect::<Result<_, _>>()?;
    let pairs = (0..rolls.len())
        .flat_map(|first| (first + 1..rolls.len()).map(move |second| (first, second)))
        .map(|(first, second)| {
            let chances = rolls[first].distribution.against(&rolls[second].distribution);
            PairOdds { first, second, chances }
        })
        .collect();
    Ok(DiceOdds { rolls, pairs })
}

enum Roll {
    Total(Dice),
    Uses(UsageDie),
}

impl Roll {
    fn parse(text: &str) -> Result<Self, NotationError> {
        let Some(name) = text.trim_start().strip_prefix(['U', 'u']) else {
            return text.parse().map(Self::Total);
        };
        let is_named =
            |die: &UsageDie| !die.is_depleted() && name.trim().eq_ignore_ascii_case(&die.to_string());
        let start = text.chars().take_while(|c| c.is_whitespace()).count();
        let die = UsageDie::CHAIN.into_iter().find(is_named);
        die.map(Self::Uses).ok_or_else(|| NotationError::new(text, start, Cause::NoSuchUsageDie))
    }

    fn odds(&self) -> Result<RollOdds, EngineError> {
        Ok(match self {
            Self::Total(dice) => RollOdds {
                name: dice.to_string(),
                in_words: dice.in_words(),
                kind: if dice.is_test() { RollKind::Test } else { RollKind::Total },
                distribution: dice.distribution().clone(),
                cuts: dice.cut_offs().into_iter().map(Cut::Explosion).collect(),
            },
            Self::Uses(die) => {
                let (distribution, chance) = uses_until_depleted(*die)?;
                let cuts = vec![Cut::Uses { uses: distribution.max(), chance }];
                let in_words = format!(
                    "the uses of a usage die that starts at {die}, steps down on a 1 or 2, and is depleted below d4"
                );
                RollOdds { name: format!("U{die}"), in_words, kind: RollKind::Uses, distribution, cuts }
            }
        })
    }
}

/// The distribution of a usage die's uses, and the chance of outlasting its highest value, which includes it.
fn uses_until_depleted(die: UsageDie) -> Result<(Distribution, f64), EngineError> {
    const TAIL: f64 = 1e-15;
    let game = usage::game::plain(die)?;
    let solving = Solving { effort: Effort::Full, detail: false, distributions: true };
    let solved = game.metric("uses")?.distribution(&game.solve(solving, &Progress::default())?);
    let mut solved = solved.unwrap_or_default();
    let mut beyond = 0.0;
    while let Some((_, chance)) = solved.pop_if(|(_, chance)| beyond + *chance <= TAIL) {
        beyond += chance;
    }
    let mut chances: Vec<_> = solved.iter().map(|&(_, chance)| chance).collect();
    chances.last_mut().into_iter().for_each(|last| *last += beyond);
    Ok((Distribution::trimmed(solved.first().map_or(0, |&(uses, _)| uses as i32), &chances), beyond))
}
