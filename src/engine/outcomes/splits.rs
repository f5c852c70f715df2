//! Trees that lead from a procedure's inputs, by one fact after another, to the table that holds for those facts.

use super::index::Row;
use crate::engine::interface::facts::{Asked, Fact};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// Splits end to end, each a run of branches for consecutive values. The two at its ends take all beyond them too.
///
/// A split's own row has the place of that run in its high half. Its low half has the top bit set, then the value of
/// the first branch, and then the number of its question.
#[derive(Clone, Default)]
pub(crate) struct Splits {
    rows: Vec<Row>,
    pub(crate) questions: IndexSet<Question, FxBuildHasher>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Question {
    pub(crate) fact: Fact,
    pub(crate) last_branch: i16,
}

/// The most questions that have numbers. Where more are needed, a table is found the slow way.
const MAX_QUESTIONS: usize = i16::MAX as usize;

impl Row {
    /// For a split, the number of its question. It is -1 if the row is unknown, and -2 for a table.
    #[inline(always)]
    pub(crate) fn question(self) -> i16 {
        if self.is_table() { -2 } else { self.0 as i16 }
    }

    /// For a split, the value of its first branch.
    #[inline(always)]
    pub(crate) fn first_value(self) -> i16 {
        (self.0 >> 16) as i16 & i16::MAX
    }
}

impl Splits {
    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// None unless the row is a split.
    #[inline(always)]
    pub(crate) fn question(&self, row: Row) -> Option<Question> {
        self.questions.get_index(usize::try_from(row.question()).ok()?).copied()
    }

    /// Given the value of its fact less that of its first branch, brought within its branches.
    #[inline(always)]
    pub(crate) fn branch(&self, split: Row, branch: i16) -> Row {
        self.rows[split.start() + usize::from(branch as u16)]
    }

    /// The table that a row leads to, if that is known.
    #[inline(always)]
    pub(crate) fn follow(&self, mut row: Row, read: impl Fn(Fact) -> i16) -> Row {
        while let Some(Question { fact, last_branch }) = self.question(row) {
            row = self.branch(row, (read(fact) - row.first_value()).clamp(0, last_branch));
        }
        row
    }

    fn push(&mut self, fact: Fact, (first, last): (i16, i16)) -> Option<Row> {
        let question = self.questions.insert_full(Question { fact, last_branch: last - first }).0;
        (question < MAX_QUESTIONS).then(|| {
            let split = Row::new(self.rows.len(), 1 << 31 | (first as usize) << 16 | question);
            self.rows.extend((first..=last).map(|_| Row::UNKNOWN));
            split
        })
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
                    let width =
                        (min as u16 + 1 - lowest as u16).next_power_of_two().max(8).max(lowest as u16);
                    (lowest, lowest.saturating_add_unsigned(width).min(highest))
                } else if min > lowest {
                    (min - 1, min)
                } else {
                    (max, max + 1)
                };
                let Some(split) = self.splits.push(fact, bounds) else { return };
                *self.row() = split;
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
            let Some(Question { fact, last_branch }) = self.splits.question(split) else { return };
            let (branch, (min, max)) =
                ((read(fact) - split.first_value()).clamp(0, last_branch), self.range(fact));
            let value = split.first_value() + branch;
            let range =
                (if branch == 0 { min } else { value }, if branch == last_branch { max } else { value });
            self.known.push((fact, range));
            self.place = Some(split.start() + branch as usize);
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
                let row = splits.follow(root, read);
                if row == Row::UNKNOWN {
                    Link::new(&mut splits, &mut root).extend(&read, &asked, table);
                } else {
                    assert_eq!(row, table, "{hp} hit points in round {round}");
                }
            }
        }
    }
}
