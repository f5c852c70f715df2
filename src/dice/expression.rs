//! A whole dice expression, such as `2d6+1`.

use super::faces::Faces;
use super::handful::Handful;
use super::operator::Operator;
use super::sum::{Roll, Sum};
use super::{Distribution, NotationError, UsageDie, notation, size, words};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

/// A roll in dice notation. Clones are cheap, and share one distribution.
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
    canonical: String,
    count: u32,
    highest_of_dice: i32,
    distribution: OnceLock<Distribution>,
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
        self.0.distribution.get_or_init(|| self.0.sum.distribution())
    }

    /// Rolls die by die, from left to right. `face(sides)` must give a number from 1 to `sides`.
    ///
    /// A die that is rerolled until it avoids some faces is rolled once among the rest: `d6r1` asks for `face(5)`.
    /// Faces with other numbers are in ascending order: for `dF`, `face(3)` giving 1 stands for -1.
    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        self.0.sum.roll(face)
    }

    /// The number of dice picked up, before rerolls and explosions.
    pub fn count(&self) -> u32 {
        self.0.count
    }

    /// The highest total that the dice can show, without explosions or the numbers added to them:
    /// 12 for `2d6+1` and for `2*(d6+1)`.
    pub fn highest_of_dice(&self) -> i32 {
        self.0.highest_of_dice
    }

    /// The value of an expression that has no dice.
    pub fn as_constant(&self) -> Option<i32> {
        self.0.sum.as_constant()
    }

    /// How the expression was read, such as "the sum of two 6-sided dice, plus 1".
    pub fn in_words(&self) -> String {
        words::describe(&self.0.sum)
    }

    /// Whether the whole roll is a comparison, which gives 1 for a success and 0 for a failure.
    pub(crate) fn is_test(&self) -> bool {
        match self.0.sum.as_roll() {
            Some(Roll::Operation(operator, ..)) => matches!(operator, Operator::Compare(_)),
            Some(Roll::Handful(dice)) => dice.counts_successes() && self.totals() == (0..=1),
            None => false,
        }
    }

    /// The expression with its first die one size larger or smaller along d4, d6, d8, d10, d12, d20,
    /// or, if it has no dice, with 1 added or taken away.
    ///
    /// A size such as d3 or d7 moves to its neighbour on the chain. There is no step off either end,
    /// from a die larger than d20 or with other faces, or to an expression that is not valid.
    pub fn stepped(&self, up: bool) -> Option<Self> {
        let mut sum = self.0.sum.clone();
        match sum.first_handful_mut() {
            Some(Handful { die, .. }) => {
                die.faces = Faces::named(next_size(die.faces.sides()? as u32, up)? as i32);
            }
            None => sum.constant += if up { 1 } else { -1 },
        }
        sum.to_string().parse().ok()
    }

    /// Where each exploding term is cut off, both in [`Self::roll`] and in [`Self::distribution`].
    pub(crate) fn cut_offs(&self) -> Vec<CutOff> {
        let describe = |handful: &Handful| {
            let die = &handful.die;
            let chance = (0..handful.count).fold(0.0, |any, _| any + (1.0 - any) * die.chance_cut_off);
            CutOff {
                term: handful.to_string(),
                rolls: die.max_rolls,
                highest: die.distribution.max(),
                chance,
            }
        };
        self.0.sum.handfuls().into_iter().map(describe).filter(|cut| cut.chance > 0.0).collect()
    }

    /// The lowest and highest totals, found without the work of the whole distribution.
    /// With `abs`, or a total compared by `=`, an end may be one that cannot be rolled.
    pub fn totals(&self) -> RangeInclusive<i32> {
        let (min, max) = self.0.sum.bounds();
        min as i32..=max as i32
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
        let sum = notation::parse(text)?;
        let canonical = sum.to_string();
        // The canonical form can be the longer one (`d%` is `d100`), and it too must parse.
        notation::check_length(&canonical)?;
        let (count, highest_of_dice) = (size::dice(&sum), sum.bounds_of_dice().1 as i32);
        Ok(Self(Arc::new(Shared { sum, canonical, count, highest_of_dice, distribution: OnceLock::new() })))
    }
}

/// Writes the canonical form, which parses back to an equal expression.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.canonical)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dice({self})")
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.0.canonical == other.0.canonical
    }
}

impl Eq for Dice {}

impl Hash for Dice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.canonical.hash(state);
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
