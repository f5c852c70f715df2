//! Walker's alias method: a draw from any distribution for one multiplication and one comparison.

use std::hint::select_unpredictable;

/// One distribution among those of an [`AliasTables`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    start: u32,
    len: u32,
}

#[derive(Clone, Copy, Debug)]
struct Column<T> {
    threshold: u32,
    own: T,
    alias: T,
}

/// Many distributions, end to end in memory.
#[derive(Debug, Default)]
pub(crate) struct AliasTables<T> {
    columns: Vec<Column<T>>,
}

impl<T: Copy> AliasTables<T> {
    /// Adds a distribution of at least one value. What a draw gives depends on the order of the values and
    /// on their chances, never on the values themselves.
    pub(crate) fn push(&mut self, values: impl Iterator<Item = (T, f64)>) -> Row {
        let start = self.columns.len();
        let mut heights = Vec::with_capacity(values.size_hint().0);
        for (value, chance) in values {
            self.columns.push(Column { threshold: u32::MAX, own: value, alias: value });
            heights.push(chance);
        }
        let columns = &mut self.columns[start..];
        let scale = columns.len() as f64 / heights.iter().sum::<f64>();
        heights.iter_mut().for_each(|height| *height *= scale);
        let (mut short, mut tall): (Vec<_>, Vec<_>) =
            (0..columns.len()).partition(|&column| heights[column] < 1.0);
        while let (Some(filled), Some(&donor)) = (short.pop(), tall.last()) {
            columns[filled].threshold = (heights[filled] * 4_294_967_296.0) as u32;
            columns[filled].alias = columns[donor].own;
            heights[donor] -= 1.0 - heights[filled];
            if heights[donor] < 1.0 {
                short.extend(tall.pop());
            }
        }
        Row { start: start as u32, len: columns.len() as u32 }
    }

    /// Each column's share is right to one part in 2³² of the whole.
    #[inline(always)]
    pub(crate) fn draw(&self, row: Row, noise: u32) -> T {
        let scaled = u64::from(noise) * u64::from(row.len);
        let column = self.columns[row.start as usize + (scaled >> 32) as usize];
        select_unpredictable((scaled as u32) < column.threshold, column.own, column.alias)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_noise_gives_each_value_its_share() {
        let chances = [0.5, 0.001, 0.249, 0.2, 0.05];
        let mut tables = AliasTables::default();
        tables.push([(9, 1.0)].into_iter());
        let row = tables.push((0_usize..).zip(chances));
        let mut counts = [0.0; 5];
        (0..1 << 20).for_each(|step: u32| counts[tables.draw(row, step << 12)] += 1.0);
        for (count, chance) in counts.into_iter().zip(chances) {
            assert!((count / f64::from(1 << 20) - chance).abs() < 1e-5);
        }
    }
}
