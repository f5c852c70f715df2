//! A whole dice expression, such as `2d6+1`.

use super::term::Term;
use super::{Distribution, NotationError, UsageDie, notation};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

/// A sum of dice and constants. Clones are cheap, and share one distribution.
///
/// ```
/// use doomdie::dice::Dice;
///
/// let damage: Dice = "2D6 + 1".parse()?;
/// assert_eq!(damage.to_string(), "2d6+1");
/// assert_eq!(damage.roll(&mut |sides| sides), 13);
/// assert!((damage.distribution().at_least(12) - 3.0 / 36.0).abs() < 1e-15);
/// # Ok::<(), doomdie::dice::NotationError>(())
/// ```
#[derive(Clone)]
pub struct Dice(Arc<Shared>);

struct Shared {
    sum: Sum,
    highest_of_dice: i32,
    distribution: OnceLock<Distribution>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Sum {
    terms: Vec<Term>,
    constant: i32,
}

/// Where the exploding dice of one term are stopped.
#[derive(Clone, Debug, PartialEq)]
pub struct CutOff {
    /// The term, such as `2d6!`.
    pub term: String,
    /// The most rolls that one die makes, the first included. The last counts in full but does not explode.
    pub rolls: u32,
    /// The most that one die can therefore score.
    pub highest: i32,
    /// The chance that any die of the term is stopped when it should have exploded again.
    pub chance: f64,
}

impl Dice {
    /// The chance of each total, worked out when first asked for.
    pub fn distribution(&self) -> &Distribution {
        let Sum { terms, constant } = &self.0.sum;
        let add_up = || terms.iter().fold(Distribution::constant(*constant), |sum, term| term.added_to(sum));
        self.0.distribution.get_or_init(add_up)
    }

    /// Rolls die by die, from left to right. `face(sides)` must give a number from 1 to `sides`.
    ///
    /// A die that is rerolled until it avoids some faces is rolled once among the rest: `d6r1` asks for `face(5)`.
    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        self.0.sum.constant + self.terms().map(|term| term.roll(face)).sum::<i32>()
    }

    /// The number of dice picked up, before rerolls and explosions.
    pub fn count(&self) -> u32 {
        self.terms().map(|term| term.count).sum()
    }

    /// The highest total that the dice can show, without the constants and without explosions.
    pub fn highest_of_dice(&self) -> i32 {
        self.0.highest_of_dice
    }

    /// The value of an expression that has no dice.
    pub fn as_constant(&self) -> Option<i32> {
        self.0.sum.terms.is_empty().then_some(self.0.sum.constant)
    }

    /// The expression with its first die one size larger or smaller along d4, d6, d8, d10, d12, d20,
    /// or, if it has no dice, with 1 added or taken away.
    ///
    /// A size such as d3 or d7 moves to its neighbour on the chain. There is no step off either end,
    /// from a die larger than d20, or to an expression that is not valid.
    pub fn stepped(&self, up: bool) -> Option<Self> {
        let mut sum = self.0.sum.clone();
        match sum.terms.first_mut() {
            Some(term) => term.die.sides = next_size(term.die.sides, up)?,
            None => sum.constant += if up { 1 } else { -1 },
        }
        sum.to_string().parse().ok()
    }

    /// Where each exploding term is cut off, both in [`Self::roll`] and in [`Self::distribution`].
    pub fn cut_offs(&self) -> Vec<CutOff> {
        let describe = |term: &Term| {
            let (rolls, each) = term.die.cut_off();
            let chance = (0..term.count).fold(0.0, |any, _| any + (1.0 - any) * each);
            CutOff { term: term.to_string(), rolls, highest: term.die.distribution().max(), chance }
        };
        self.terms().filter(|term| term.die.explodes).map(describe).collect()
    }

    /// The lowest and highest totals, found without the work of the whole distribution.
    pub fn totals(&self) -> RangeInclusive<i32> {
        let constant = self.0.sum.constant;
        let add = |sum: RangeInclusive<i32>, term: RangeInclusive<i32>| {
            sum.start() + term.start()..=sum.end() + term.end()
        };
        self.terms().map(Term::totals).fold(constant..=constant, add)
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.sum.terms.iter()
    }
}

fn next_size(sides: u32, up: bool) -> Option<u32> {
    let sizes = || UsageDie::CHAIN.into_iter().filter_map(UsageDie::sides);
    if up {
        sizes().find(|&size| size > sides)
    } else {
        sizes().rfind(|&size| size < sides).filter(|_| sizes().any(|size| size >= sides))
    }
}

impl FromStr for Dice {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (terms, constant) = notation::parse(text)?;
        let highest_of_dice = terms.iter().map(Term::highest_unexploded).sum();
        let sum = Sum { terms, constant };
        // The canonical form can be the longer one (`d%` is `d100`), and it too must parse.
        notation::check_length(&sum.to_string())?;
        Ok(Self(Arc::new(Shared { sum, highest_of_dice, distribution: OnceLock::new() })))
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `10-d6` reads better than `-d6+10`.
        let constant_leads = self.terms.first().is_none_or(|first| first.subtracted && self.constant > 0);
        if constant_leads {
            write!(f, "{}", self.constant)?;
        }
        for (i, term) in self.terms.iter().enumerate() {
            match (i, term.subtracted) {
                (_, true) => write!(f, "-{term}")?,
                (0, false) => write!(f, "{term}")?,
                (_, false) => write!(f, "+{term}")?,
            }
        }
        if !constant_leads && self.constant != 0 {
            write!(f, "{:+}", self.constant)?;
        }
        Ok(())
    }
}

/// Writes the canonical form, which parses back to an equal expression.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.sum.to_string())
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.0.sum == other.0.sum
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.sum.hash(state);
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Dice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TextOrInteger)
    }
}

struct TextOrInteger;

impl de::Visitor<'_> for TextOrInteger {
    type Value = Dice;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("dice such as \"2d6+1\", or a whole number")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Dice, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Dice, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Dice, E> {
        self.visit_str(&number.to_string())
    }
}
