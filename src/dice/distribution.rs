//! Exact distributions of whole numbers.
//!
//! Chances are only added, multiplied and divided, in a fixed order. Nothing cancels, so the tails
//! are as accurate as the middle, and every platform gives the same bits.

use std::ops::RangeInclusive;

/// The chance of each whole number in a range.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    min: i32,
    /// Never empty. The first and last values can occur, though their chances may underflow to zero.
    chances: Vec<f64>,
}

/// How one roll falls against another, independent one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The chance that the first roll is higher.
    pub over: f64,
    /// The chance of a tie.
    pub equal: f64,
    /// The chance that the first roll is lower.
    pub under: f64,
}

impl Distribution {
    /// A value that is certain.
    pub fn constant(value: i32) -> Self {
        Self { min: value, chances: vec![1.0] }
    }

    /// One fair die, numbered from 1. A die with no sides is a constant 0.
    pub fn die(sides: u32) -> Self {
        match sides {
            0 => Self::constant(0),
            _ => Self { min: 1, chances: vec![1.0 / f64::from(sides); sides as usize] },
        }
    }

    /// The number of successes among `dice` dice that each succeed with chance `p`.
    pub fn binomial(dice: u32, p: f64) -> Self {
        if p >= 1.0 {
            Self::constant(dice.try_into().unwrap_or(i32::MAX))
        } else if p > 0.0 {
            Self { min: 0, chances: binomial_chances(dice as usize, p, 1.0 - p) }
        } else {
            Self::constant(0)
        }
    }

    /// The distribution in which `min + i` has chance `chances[i]`, less any impossible values at its ends.
    pub(crate) fn trimmed(min: i32, chances: &[f64]) -> Self {
        let possible = |chance: &f64| *chance > 0.0;
        match (chances.iter().position(possible), chances.iter().rposition(possible)) {
            (Some(first), Some(last)) => {
                Self { min: min + first as i32, chances: chances[first..=last].to_vec() }
            }
            _ => Self::constant(min),
        }
    }

    /// Adds up the chances of equal values, all of which must be in `range`.
    pub(super) fn gathered(range: RangeInclusive<i32>, values: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let (min, max) = range.into_inner();
        let mut chances = vec![0.0; (max - min + 1) as usize];
        values.into_iter().for_each(|(value, chance)| chances[(value - min) as usize] += chance);
        Self { min, chances }
    }

    pub(super) fn without_impossible_ends(&self) -> Self {
        Self::trimmed(self.min, &self.chances)
    }

    /// Each value with its chance, in ascending order. Values whose chance is zero, or too small
    /// for an `f64`, are left out.
    pub fn iter(&self) -> impl Iterator<Item = (i32, f64)> + '_ {
        (self.min..=self.max()).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    /// The lowest value that can occur.
    pub fn min(&self) -> i32 {
        self.min
    }

    /// The highest value that can occur.
    pub fn max(&self) -> i32 {
        self.min + (self.chances.len() - 1) as i32
    }

    /// The average value.
    pub fn mean(&self) -> f64 {
        f64::from(self.min) + self.mean_above_min()
    }

    /// The standard deviation.
    pub fn std_dev(&self) -> f64 {
        let mean = self.mean_above_min();
        let square = |(i, chance): (usize, &f64)| (i as f64 - mean) * (i as f64 - mean) * chance;
        self.chances.iter().enumerate().map(square).sum::<f64>().sqrt()
    }

    /// Measured from the minimum, so that a large constant does not magnify rounding.
    fn mean_above_min(&self) -> f64 {
        self.chances.iter().enumerate().map(|(i, chance)| i as f64 * chance).sum()
    }

    /// The chance of exactly `value`.
    pub fn chance_of(&self, value: i32) -> f64 {
        self.index_of(value).map_or(0.0, |i| self.chances[i])
    }

    /// The chance of `value` or more.
    pub fn at_least(&self, value: i32) -> f64 {
        if value <= self.min {
            return 1.0;
        }
        self.index_of(value).map_or(0.0, |i| self.chances[i..].iter().rev().sum::<f64>().min(1.0))
    }

    fn index_of(&self, value: i32) -> Option<usize> {
        (self.min..=self.max()).contains(&value).then(|| value.abs_diff(self.min) as usize)
    }

    /// The lowest value that a share `p` (from 0 to 1) of rolls does not exceed: 0.5 gives the median.
    pub fn percentile(&self, p: f64) -> i32 {
        // Rounding must not move an exact tie, such as the median of a d20, up to the next value.
        const SLACK: f64 = 1e-12;
        if p <= 0.0 {
            return self.min;
        }
        let mut so_far = 0.0;
        let reached = self.iter().find(|&(_, chance)| {
            so_far += chance;
            p < 1.0 && so_far >= p * (1.0 - SLACK)
        });
        reached.map_or(self.max(), |(value, _)| value)
    }

    /// The higher of two rolls.
    #[must_use]
    pub fn higher_of_two(&self) -> Self {
        let mut kept = self.clone();
        keep_later_of_two(kept.chances.iter_mut());
        kept
    }

    /// The lower of two rolls.
    #[must_use]
    pub fn lower_of_two(&self) -> Self {
        let mut kept = self.clone();
        keep_later_of_two(kept.chances.iter_mut().rev());
        kept
    }

    /// The chances that this roll is over, equal to and under `other`.
    pub fn against(&self, other: &Self) -> Comparison {
        let equal = self.iter().fold(0.0, |sum, (value, chance)| sum + chance * other.chance_of(value));
        Comparison { over: self.chance_over(other), equal, under: other.chance_over(self) }
    }

    fn chance_over(&self, other: &Self) -> f64 {
        let mut theirs = other.iter().peekable();
        let (mut beaten, mut over) = (0.0, 0.0_f64);
        for (value, chance) in self.iter() {
            while let Some((_, lower)) = theirs.next_if(|&(their_value, _)| their_value < value) {
                beaten += lower;
            }
            over += chance * beaten;
        }
        over.min(1.0)
    }

    /// The number of values from the lowest to the highest.
    pub(super) fn width(&self) -> usize {
        self.chances.len()
    }

    /// Whether all values are equally likely.
    pub(super) fn is_flat(&self) -> bool {
        self.chances.iter().all(|&chance| chance == self.chances[0])
    }

    pub(super) fn negated(&self) -> Self {
        Self { min: -self.max(), chances: reversed(&self.chances) }
    }

    /// The sum of this roll and an independent one.
    pub(super) fn plus(&self, other: &Self) -> Self {
        let mut chances = vec![0.0; self.width() + other.width() - 1];
        if other.is_flat() {
            add_windows(&mut chances, &self.chances, other.width(), other.chances[0]);
        } else {
            let (short, long) = if self.width() < other.width() { (self, other) } else { (other, self) };
            for (i, &chance) in short.chances.iter().enumerate() {
                add_scaled(&mut chances[i..], &long.chances, chance);
            }
        }
        Self { min: self.min + other.min, chances }
    }

    /// The sum of the highest `kept` of `dice` rolls.
    pub(super) fn highest(&self, dice: u32, kept: u32) -> Self {
        let from_the_top = sum_of_lowest(&reversed(&self.chances), dice as usize, kept as usize);
        Self { min: self.min * kept as i32, chances: reversed(&from_the_top) }
    }

    /// The sum of the lowest `kept` of `dice` rolls.
    pub(super) fn lowest(&self, dice: u32, kept: u32) -> Self {
        let chances = sum_of_lowest(&self.chances, dice as usize, kept as usize);
        Self { min: self.min * kept as i32, chances }
    }
}

fn reversed(chances: &[f64]) -> Vec<f64> {
    chances.iter().rev().copied().collect()
}

fn add_scaled(target: &mut [f64], source: &[f64], factor: f64) {
    if factor > 0.0 {
        for (sum, chance) in target.iter_mut().zip(source) {
            *sum += chance * factor;
        }
    }
}

/// Convolves `source` with `width` equal chances in linear time. Each window of `source` is the end
/// of one block plus the start of the next, which avoids the subtraction of a sliding sum.
fn add_windows(target: &mut [f64], source: &[f64], width: usize, chance: f64) {
    for (block, start) in source.chunks(width).zip((0..).step_by(width)) {
        let mut head = 0.0;
        for (i, sum) in target[start..start + width].iter_mut().enumerate() {
            head += block.get(i).unwrap_or(&0.0);
            *sum += head * chance;
        }
        let mut tail = 0.0;
        for (sum, part) in target[start + width..].iter_mut().zip(&block[1..]).rev() {
            tail += part;
            *sum += tail * chance;
        }
    }
}

/// The chances of 0 to `dice` hits, where `hit` and `miss` are in proportion to their chances.
/// Works outwards from the likeliest count, so that only negligible chances underflow.
fn binomial_chances(dice: usize, hit: f64, miss: f64) -> Vec<f64> {
    let likeliest = (((dice + 1) as f64 * hit / (hit + miss)) as usize).min(dice);
    let mut weights = vec![0.0; dice + 1];
    weights[likeliest] = 1.0;
    for hits in likeliest..dice {
        weights[hits + 1] = weights[hits] * ((dice - hits) as f64 * hit / ((hits + 1) as f64 * miss));
    }
    for hits in (0..likeliest).rev() {
        weights[hits] = weights[hits + 1] * ((hits + 1) as f64 * miss / ((dice - hits) as f64 * hit));
    }
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// A value is kept if both rolls give it, or one does and the other comes earlier in this order.
fn keep_later_of_two<'a>(chances: impl Iterator<Item = &'a mut f64>) {
    let mut earlier = 0.0;
    for chance in chances {
        (*chance, earlier) = (*chance * (*chance + 2.0 * earlier), earlier + *chance);
    }
}

/// The chance of each sum of the lowest `kept` of `dice` dice, whose faces are numbered from 0.
/// Goes through the faces upwards, asking how many of the dice not yet placed show each.
fn sum_of_lowest(faces: &[f64], dice: usize, kept: usize) -> Vec<f64> {
    let top = faces.len() - 1;
    let mut above = vec![0.0; faces.len()];
    for face in (0..top).rev() {
        above[face] = above[face + 1] + faces[face + 1];
    }
    // `sums[n][s]` is the chance that n dice are placed and add up to s. The last row is the answer.
    let mut sums: Vec<Vec<f64>> = (0..=kept).map(|placed| vec![0.0; placed * top + 1]).collect();
    sums[0][0] = 1.0;
    for (face, &chance) in faces.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
        for placed in (0..kept).rev() {
            let showing = binomial_chances(dice - placed, chance, above[face]);
            let (earlier, later) = sums.split_at_mut(placed + 1);
            let row = &mut earlier[placed][..=placed * face];
            let needed = kept - placed;
            for (taken, target) in (1..).zip(later) {
                let factor = if taken < needed { showing[taken] } else { showing[taken..].iter().sum() };
                add_scaled(&mut target[taken * face..], row, factor);
            }
            row.iter_mut().for_each(|sum| *sum *= showing[0]);
        }
    }
    sums.swap_remove(kept)
}
