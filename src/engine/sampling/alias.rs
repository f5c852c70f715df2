//! Walker's alias method: a draw from any distribution for one multiplication and one comparison.

use crate::engine::outcomes::index::Row;

/// Far below what 32 random bits can tell from nothing. Long tails would otherwise crowd the cache.
const UNDRAWABLE: f64 = 1e-13;

impl Row {
    /// The column in which a draw falls, and the height in it. Each column's share is right to one part in 2³² of the whole.
    #[inline(always)]
    pub(crate) fn point(self, bits: u32) -> (u32, u32) {
        let point = (self.0 >> 32 << 32) + u64::from(bits) * u64::from(self.0 as u32);
        ((point >> 32) as u32, point as u32)
    }
}

/// A threshold in the high half. Below that are its own value and its alias, which lies from the threshold up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column(u64);

impl Column {
    #[inline(always)]
    pub(crate) fn value_at(self, height: u32) -> u16 {
        if height < (self.0 >> 32) as u32 { (self.0 >> 16) as u16 } else { self.0 as u16 }
    }
}

/// How a column is shared between its own value and another's, which lies from the threshold up.
#[derive(Clone, Copy, Debug)]
struct Division {
    threshold: u32,
    alias: u32,
}

/// The values that can be drawn, and a column for each. Those depend on the order of the values and on their chances,
/// never on the values themselves.
fn divide<T>(values: impl Iterator<Item = (T, f64)>) -> (Vec<T>, Vec<Division>) {
    let (values, mut heights): (Vec<_>, Vec<_>) = values.filter(|&(_, chance)| chance >= UNDRAWABLE).unzip();
    let mut columns: Vec<_> =
        (0..values.len() as u32).map(|alias| Division { threshold: u32::MAX, alias }).collect();
    let scale = columns.len() as f64 / heights.iter().sum::<f64>();
    heights.iter_mut().for_each(|height| *height *= scale);
    let (mut short, mut tall): (Vec<_>, Vec<_>) =
        (0..columns.len()).partition(|&column| heights[column] < 1.0);
    while let (Some(filled), Some(&donor)) = (short.pop(), tall.last()) {
        columns[filled] =
            Division { threshold: (heights[filled] * 4_294_967_296.0) as u32, alias: donor as u32 };
        heights[donor] -= 1.0 - heights[filled];
        if heights[donor] < 1.0 {
            short.extend(tall.pop());
        }
    }
    (values, columns)
}

/// The most lanes that draw from [`NumberedTables`] together.
pub(crate) const LANES: usize = 256;

/// As [`AliasTables`], for values that are too large to keep twice: a draw gives the value's number.
#[derive(Default)]
pub(crate) struct NumberedTables {
    columns: Vec<Division>,
}

impl NumberedTables {
    /// Adds a distribution of at least one value, and returns those that have been given the next numbers.
    pub(crate) fn push<T>(&mut self, values: impl Iterator<Item = (T, f64)>) -> (Row, Vec<T>) {
        let (start, (values, columns)) = (self.columns.len(), divide(values));
        self.columns
            .extend(columns.iter().map(|&column| Division { alias: start as u32 + column.alias, ..column }));
        (Row::new(start, columns.len()), values)
    }

    /// Draws from each row with its bits, which give way to the number that is drawn.
    #[inline(always)]
    pub(crate) fn draw(&self, rows: &[Row], bits: &mut [u32]) {
        // Each loop does one thing, so that all but the loads become vector code.
        let (mut own, mut found, columns) = ([0; LANES], [0; LANES], self.columns.as_slice());
        let own = &mut own[..rows.len()];
        for ((own, bits), row) in own.iter_mut().zip(&mut *bits).zip(rows) {
            (*own, *bits) = row.point(*bits);
        }
        for (found, own) in found.as_chunks_mut::<8>().0.iter_mut().zip(own.as_chunks::<8>().0) {
            for (found, &own) in found.iter_mut().zip(own) {
                let Division { threshold, alias } = columns[own as usize];
                *found = u64::from(alias) << 32 | u64::from(threshold);
            }
        }
        for ((bits, &own), &found) in bits.iter_mut().zip(&*own).zip(&found) {
            *bits = if *bits < found as u32 { own } else { (found >> 32) as u32 };
        }
    }
}

/// Many distributions, end to end in memory.
#[derive(Debug, Default)]
pub(crate) struct AliasTables {
    pub(crate) columns: Vec<Column>,
}

impl AliasTables {
    /// Adds a distribution of at least one value.
    pub(crate) fn push(&mut self, values: impl Iterator<Item = (u16, f64)>) -> Row {
        let (start, (values, columns)) = (self.columns.len(), divide(values));
        let column = |(&own, &Division { threshold, alias })| {
            Column(u64::from(threshold) << 32 | u64::from(own) << 16 | u64::from(values[alias as usize]))
        };
        self.columns.extend(values.iter().zip(&columns).map(column));
        Row::new(start, columns.len())
    }

    #[inline(always)]
    pub(crate) fn draw(&self, row: Row, bits: u32) -> u16 {
        let (column, height) = row.point(bits);
        self.columns[column as usize].value_at(height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evenly_spread_bits_give_each_value_its_share() {
        let chances = [0.5, 0.001, 0.249, 0.2, 0.05];
        let mut tables = AliasTables::default();
        tables.push([(9, 1.0)].into_iter());
        let row = tables.push((0..).zip(chances));
        let mut counts = [0.0; 5];
        (0..1 << 20).for_each(|step: u32| counts[usize::from(tables.draw(row, step << 12))] += 1.0);
        for (count, chance) in counts.into_iter().zip(chances) {
            assert!((count / f64::from(1 << 20) - chance).abs() < 1e-5);
        }
    }
}
