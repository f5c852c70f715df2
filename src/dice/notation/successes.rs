//! A comparison after dice, which may count successes, name the faces that explode, or test a total.

use super::handful::PartialHandful;
use super::{Parsed, Parser};
use crate::dice::error::Cause;
use crate::dice::faces::FaceRange;
use crate::dice::handful::Keep;

const TOTAL: &str = "to compare the total";
const COUNT: &str = "to count the dice that succeed";

impl Parser<'_> {
    /// Reads a count of successes or of failures, and says whether there was one.
    pub(super) fn successes(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        let start = self.input.next_place();
        if draft.modifiers.success.is_some() && self.input.eat_word(["f"]).is_some() {
            let Some(failure) = self.condition(&draft.faces, false)? else {
                return self.input.fail(self.input.next_place(), Cause::MissingFace);
            };
            return self.set(&mut draft.modifiers.failure, failure, start, "failures");
        }
        if self.input.eat_word(["cs"]).is_some() {
            let faces = self.condition(&draft.faces, true)?.unwrap_or(FaceRange::exactly(draft.faces.max()));
            let end = self.input.at;
            return self.ambiguous(
                start,
                "cs counts successes in some dice rollers, and only marks criticals in others",
                [
                    (self.edited([(start..end, &*faces.to_string())]), COUNT),
                    (self.edited([(start..end, "")]), "to add the dice up"),
                ],
            );
        }
        let Some((target, end)) = self.peek_target()? else { return Ok(false) };
        let total = self.with_total_bracketed(start);
        if let Some(mark) = draft.explosion_at.clone().filter(|at| at.len() == 1 && at.end == self.input.at) {
            if draft.faces.has(target) {
                self.condition(&draft.faces, false)?;
            }
            return self.ambiguous(
                mark.start,
                "dice rollers disagree on a comparison straight after !",
                [
                    (self.edited([(mark.clone(), "x")]), "to explode on those faces"),
                    (
                        self.edited([(mark, ""), (end..end, "!")]),
                        "to count successes, exploding on the highest face",
                    ),
                    (total, TOTAL),
                ]
                .into_iter()
                .skip(if draft.faces.has(target) { 0 } else { 2 }),
            );
        }
        let is_one_die = draft.keep.map_or(draft.count, Keep::count) == 1;
        let is_counted = draft.modifiers.success.is_some();
        if !draft.faces.has(target) && !is_counted && (is_one_die || draft.start != self.count_start)
            || is_one_die && draft.keep.is_some()
        {
            return Ok(false);
        }
        if !draft.faces.has(target) || is_counted || draft.keep.is_some() {
            let cause = match draft.keep {
                _ if is_counted => "these dice are already counted as successes",
                Some(_) => {
                    "a comparison straight after dice counts each die, and kept dice cannot be counted"
                }
                None => "a comparison straight after dice counts each die, and they have no such face",
            };
            return self.ambiguous(start, cause, [(total, TOTAL)]);
        }
        draft.modifiers.success = self.condition(&draft.faces, false)?;
        draft.success_at = Some(start..end);
        Ok(true)
    }

    /// The comparison with a plain number that comes next, and where it ends.
    pub(super) fn peek_target(&mut self) -> Parsed<Option<(FaceRange, usize)>> {
        let before = self.input.at;
        let target = match self.input.relation() {
            Some(relation) => self.input.signed_number()?.map(|value| FaceRange { relation, value }),
            None => None,
        };
        let target = target.filter(|_| !self.input.is_at_die()).map(|target| (target, self.input.at));
        self.input.at = before;
        Ok(target)
    }

    fn with_total_bracketed(&self, end: usize) -> String {
        self.edited([(self.expression_start..self.expression_start, "("), (end..end, ")")])
    }

    /// Refuses a count that could as well be a test of the total, as in `5+d20>=15` and `d20>=10+5`.
    pub(super) fn check_count_is_plain(&mut self, draft: &PartialHandful) -> Parsed<()> {
        let Some(success) = &draft.success_at else { return Ok(()) };
        let (end, is_first) = (self.input.at, draft.start == self.count_start);
        let operator = self.input.eat_any(["+", "-", "*", "/"]);
        let next = self.input.next_place();
        // Several counts in a row, as in `d6>=5+d8>=5`, are a mixed pool.
        let more_comparisons = self.input.rest().iter().any(|c| "=≥≤".contains(*c));
        self.input.at = end;
        let continues_target =
            draft.count == 1 && operator.is_some() && success.end == end && !more_comparisons;
        if is_first && !continues_target {
            self.count_start = if matches!(operator, Some("+" | "-")) { next } else { draft.start };
            return Ok(());
        }
        let count = self.edited([(draft.start..draft.start, "("), (end..end, ")")]);
        self.ambiguous(
            success.start,
            "the comparison could be of the total or of each die",
            [(self.with_total_bracketed(success.start), TOTAL), (count, COUNT)],
        )
    }
}
