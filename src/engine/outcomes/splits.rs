//! Trees that lead from a procedure's inputs, by one fact after another, to the table that holds for those facts.

use super::index::Row;
use crate::engine::interface::facts::{Asked, Fact};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// In the low half of a split's row, beside the number of its fact.
const SPLIT: usize = 1 << 31;

/// Splits end to end. Each has its lowest and its highest value, and then a branch for each from one to the other.
/// The two at the ends take all the values beyond them too.
#[derive(Clone, Default)]
pub(crate) struct Splits {
    rows: Vec<Row>,
    pub(crate) facts: IndexSet<Fact, FxBuildHasher>,
}

impl Row {
    /// For a split the number of its fact, if that has 15 bits. It is -1 if the row is unknown, and -2 for a table.
    #[inline(always)]
    pub(crate) fn fact_number(self) -> i16 {
        if self.is_table() { -2 } else { self.0 as i16 }
    }
}

impl Splits {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// None unless the row is a split.
    #[inline(always)]
    pub(crate) fn fact(&self, row: Row) -> Option<Fact> {
        self.facts.get_index(row.len() ^ SPLIT).copied()
    }

    #[inline(always)]
    pub(crate) fn branch(&self, split: Row, value: i16) -> Row {
        self.rows[self.place(split, value)]
    }

    #[inline(always)]
    fn bounds(&self, split: Row) -> (i16, i16) {
        let bounds = self.rows[split.start()];
        (bounds.start() as i16, bounds.len() as i16)
    }

    #[inline(always)]
    fn place(&self, split: Row, value: i16) -> usize {
        let (lowest, highest) = self.bounds(split);
        split.start() + 1 + (value.min(highest) - lowest).max(0) as usize
    }

    fn push(&mut self, fact: Fact, (lowest, highest): (i16, i16)) -> Row {
        let split = Row::new(self.rows.len(), SPLIT | self.facts.insert_full(fact).0);
        self.rows.push(Row::new(lowest as usize, highest as usize));
        self.rows.extend((lowest..=highest).map(|_| Row::UNKNOWN));
        split
    }
}

/// A row of one tree, with what the way to it says about the facts.
pub(super) struct Link<'a> {
    splits: &'a mut Splits,
    root: &'a mut Row,
    /// None for the root.
    place: Option<usize>,
    known: SmallVec<[(Fact, (i16, i16)); 8]>,
}

impl<'a> Link<'a> {
    pub(super) fn new(splits: &'a mut Splits, root: &'a mut Row) -> Self {
        Self { splits, root, place: None, known: SmallVec::new() }
    }

    /// Follows the facts as far as the tree goes, and adds the splits that lead on to a table which holds for `asked`.
    pub(super) fn extend(mut self, read: &dyn Fn(Fact) -> i16, asked: &[Asked], table: Row) {
        self.descend(read);
        for &Asked { fact, min, max, .. } in asked {
            loop {
                let (lowest, highest) = self.range(fact);
                let bounds = if min <= lowest && highest <= max {
                    break;
                } else if min == max && min > 0 {
                    // A rule that reads the very value will want those near it too.
                    (lowest, min.saturating_add(if lowest > 1 { min } else { 4 }).min(highest))
                } else if min > lowest {
                    (min - 1, min)
                } else {
                    (max, max + 1)
                };
                *self.row() = self.splits.push(fact, bounds);
                self.descend(read);
            }
        }
        *self.row() = table;
    }

    fn row(&mut self) -> &mut Row {
        self.place.map_or(self.root, |place| &mut self.splits.rows[place])
    }

    fn range(&self, fact: Fact) -> (i16, i16) {
        let widest = (0, if matches!(fact, Fact::Any(_)) { 1 } else { i16::MAX });
        self.known.iter().rfind(|(known, _)| *known == fact).map_or(widest, |&(_, range)| range)
    }

    fn descend(&mut self, read: &dyn Fn(Fact) -> i16) {
        loop {
            let split = *self.row();
            let Some(fact) = self.splits.fact(split) else { return };
            let (value, (lowest, highest), (min, max)) =
                (read(fact), self.splits.bounds(split), self.range(fact));
            let branch = value.clamp(lowest, highest);
            let range =
                (if branch == lowest { min } else { branch }, if branch == highest { max } else { branch });
            self.known.push((fact, range));
            self.place = Some(self.splits.place(split, value));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Role;

    /// A rule that asks about thresholds, then about the round, and then at times about the very hit points.
    fn rule(hp: i16, round: i16) -> [Asked; 2] {
        let asked = |fact, (min, max)| Asked { fact, min, max, value: 0 };
        let of_hp = match hp {
            0 => (0, 0),
            1..=9 if round == 3 => (hp, hp),
            1..=9 => (1, 9),
            _ => (10, i16::MAX),
        };
        [asked(Fact::Hp(Role::Actor), of_hp), asked(Fact::Round, (round, round))]
    }

    #[test]
    fn every_state_comes_to_the_table_that_holds_for_it_in_any_order() {
        for stride in [1, 7, 131, 599] {
            let (mut splits, mut root) = (Splits::default(), Row::UNKNOWN);
            for state in (0..1200).map(|nth| (nth * stride + 5) % 600) {
                let (hp, round) = ((state % 15) as i16, (state / 15) as i16);
                let (read, asked) = (|fact| if fact == Fact::Round { round } else { hp }, rule(hp, round));
                let table =
                    Row::new(round as usize, (100 * asked[0].min + asked[0].max.min(99) + 1) as usize);
                let mut row = root;
                while let Some(fact) = splits.fact(row) {
                    row = splits.branch(row, read(fact));
                }
                if row == Row::UNKNOWN {
                    Link::new(&mut splits, &mut root).extend(&read, &asked, table);
                } else {
                    assert_eq!(row, table, "{hp} hit points in round {round}");
                }
            }
        }
    }
}
