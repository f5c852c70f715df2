//! What can follow a die's faces: keeping, rerolling, exploding and limits on a face.

use super::handful::PartialHandful;
use super::{Parsed, Parser};
use crate::dice::die::{Explosion, ExplosionKind};
use crate::dice::error::Cause;
use crate::dice::faces::{FaceRange, Faces, Relation};
use crate::dice::handful::Keep;

impl Parser<'_> {
    /// Reads one modifier, and says whether there was one.
    pub(super) fn modifier(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        self.labels()?;
        Ok(self.keep(draft)?
            || self.reroll(draft)?
            || self.explosion(draft)?
            || self.limit(draft)?
            || self.successes(draft)?)
    }

    /// Fills a modifier's place, which must be empty.
    pub(super) fn set<T>(
        &self,
        slot: &mut Option<T>,
        value: T,
        start: usize,
        rule: &'static str,
    ) -> Parsed<bool> {
        match slot.replace(value) {
            Some(_) => self.input.fail(start, Cause::Repeated(rule)),
            None => Ok(true),
        }
    }

    fn keep(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        let (start, count) = (self.input.next_place(), draft.count);
        // Otherwise `d6d4` and `2d6 d4` are two handfuls that lack a sign.
        let may_drop = count > 1 && !self.input.follows_space();
        let word = match self.input.rest() {
            ['d', '0'..='9', ..] if may_drop => self.input.eat_any(["d"]),
            ['-', 'l' | 'h', rest @ ..] if !rest.first().is_some_and(|c| c.is_alphanumeric()) => {
                self.input.eat_any(["-l", "-h"])
            }
            _ => self.input.eat_word(["kh", "kl", "k", "dh", "dl", "ph", "pl"]),
        };
        let Some(word) = word else { return Ok(false) };
        let named = self.input.number()?.unwrap_or(1) as u32;
        let keep = match if word.starts_with('k') { named } else { count.saturating_sub(named) } {
            0 => return self.input.fail(start, Cause::KeepsNone),
            kept if kept > count => return self.input.fail(start, Cause::KeepsTooMany { kept, count }),
            kept if matches!(word, "kl" | "dh" | "ph" | "-h") => Keep::Lowest(kept),
            kept => Keep::Highest(kept),
        };
        draft.keep_at = Some(start..self.input.at);
        self.set(&mut draft.keep, keep, start, "keeping")
    }

    fn reroll(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        let start = self.input.next_place();
        let Some(word) = self.input.eat_word(["ro", "rr", "r"]) else { return Ok(false) };
        let faces = self.condition(&draft.faces, word == "rr")?;
        let modifiers = &mut draft.modifiers;
        if !modifiers.reroll.is_empty() && (modifiers.reroll_once || word == "ro") {
            return self.input.fail(start, Cause::Repeated("rerolling"));
        }
        if modifiers.min.or(modifiers.max).is_some() {
            return self.input.fail(start, Cause::NotBoth("given a min or max", "then rerolled"));
        }
        if let Some(earlier) =
            [&draft.keep_at, &draft.explosion_at].into_iter().flatten().map(|at| at.start).min()
        {
            let reroll = self.input.written(start..self.input.at);
            return self.ambiguous(
                start,
                "dice rollers disagree on a reroll that is written after keeping or exploding",
                [(
                    self.edited([(earlier..earlier, &*reroll), (start..self.input.at, "")]),
                    "to reroll first",
                )],
            );
        }
        modifiers.reroll.push(faces.unwrap_or(FaceRange::exactly(draft.faces.min())));
        modifiers.reroll_once = word == "ro";
        if draft.faces.values.iter().all(|&face| modifiers.rerolls(face)) {
            return self.input.fail(start, Cause::RerollsEverything);
        }
        Ok(true)
    }

    fn explosion(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        let (before, start) = (self.input.at, self.input.next_place());
        let symbol = match self.input.rest() {
            ['!', 'p', 'l' | 'h', ..] => self.input.eat_any(["!"]),
            _ => self.input.eat_any(["!!", "!p", "!"]).or_else(|| self.input.eat_word(["xo", "x", "e"])),
        };
        let Some(symbol) = symbol else { return Ok(false) };
        if symbol == "x" && self.x_multiplies(&draft.faces, start, start > before)? {
            self.input.at = before;
            return Ok(false);
        }
        // A comparison straight after `!` is left for `successes`, unless the dice are already counted.
        let is_face = self.peek_target()?.is_some_and(|(target, _)| draft.faces.has(target));
        let names_faces = match self.input.rest() {
            ['0'..='9', ..] => !self.input.follows_space(),
            _ if symbol == "!!" => is_face,
            _ => symbol != "!" || draft.modifiers.success.is_some(),
        };
        let on = if names_faces { self.condition(&draft.faces, !symbol.starts_with('!'))? } else { None };
        let is_highest = |on: &FaceRange| {
            draft.faces.values.iter().all(|&face| on.holds(face) == (face == draft.faces.max()))
        };
        let kind = match symbol {
            "xo" => ExplosionKind::Once,
            "!p" => ExplosionKind::Penetrating,
            _ => ExplosionKind::Repeating,
        };
        let explosion = Explosion { kind, on: on.filter(|on| !is_highest(on)) };
        (draft.explosion_at, draft.explosion_symbol) = (Some(start..self.input.at), symbol);
        self.set(&mut draft.modifiers.explosion, explosion, start, "exploding")
    }

    /// Whether the `x` just read is the rulebooks' `3d6 x 10`, rather than an explosion.
    fn x_multiplies(&mut self, faces: &Faces, place: usize, follows_space: bool) -> Parsed<bool> {
        let (after, stands_apart) = (self.input.at, follows_space && self.input.follows_space());
        let number = self.input.number()?;
        self.input.at = after;
        match number {
            Some(face) if faces.values.contains(&face) && !stands_apart => self.ambiguous(
                place,
                "an x before a face could multiply or explode",
                [
                    (self.edited([(place..after, "*")]), "to multiply"),
                    (self.edited([(after..after, "=")]), "to explode on that face"),
                ],
            ),
            Some(_) => Ok(true),
            None => Ok(matches!(self.input.rest(), ['(', ..]) || self.input.is_at_die()),
        }
    }

    fn limit(&mut self, draft: &mut PartialHandful) -> Parsed<bool> {
        let start = self.input.next_place();
        let Some(word) = self.input.eat_word(["min", "mi", "max", "ma"]) else { return Ok(false) };
        let Some(face) = self.input.number()? else {
            return self.input.fail(self.input.next_place(), Cause::MissingFace);
        };
        let slot = if word.starts_with("mi") { &mut draft.modifiers.min } else { &mut draft.modifiers.max };
        self.set(slot, face, start, "that limit")
    }

    /// Reads the faces that a modifier applies to, if any are named. Some modifiers exist only in rollers
    /// whose `>` and `<` leave the number out, and `is_strict` says that this is one.
    pub(super) fn condition(&mut self, faces: &Faces, is_strict: bool) -> Parsed<Option<FaceRange>> {
        let start = self.input.next_place();
        let relation = self.input.relation();
        let place = self.input.next_place();
        let condition = match relation {
            Some(relation) => match self.input.signed_number()? {
                Some(value) => FaceRange { relation, value },
                None => return self.input.fail(place, Cause::MissingFace),
            },
            None => match self.input.number()? {
                Some(face) => FaceRange::exactly(face),
                None => return Ok(None),
            },
        };
        let leaving_out = condition.inclusive();
        if matches!(condition.relation, Relation::Over | Relation::Under) && !is_strict {
            let including = FaceRange { value: condition.value, ..leaving_out };
            let with = |condition: FaceRange| self.edited([(start..self.input.at, &*condition.to_string())]);
            return self.ambiguous(
                start,
                "dice rollers disagree on whether > and < include the number",
                [(with(including), "to include it"), (with(leaving_out), "to leave it out")],
            );
        }
        if !faces.has(leaving_out) {
            return self
                .input
                .fail(place, Cause::NoSuchFace { face: leaving_out.value, die: faces.to_string() });
        }
        Ok(Some(leaving_out))
    }
}
