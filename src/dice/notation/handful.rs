//! A handful of dice: its faces, and whether its modifiers go together.

use super::{Parsed, Parser};
use crate::dice::die::{Die, Modifiers};
use crate::dice::error::Cause;
use crate::dice::faces::Faces;
use crate::dice::handful::{Handful, Keep};
use crate::dice::limits::MAX_SIDES;
use crate::dice::sum::{Roll, Sum};
use std::ops::Range;

/// A handful as far as it has been read, with the places of the modifiers that advice may need to move.
pub(super) struct PartialHandful {
    pub start: usize,
    pub count: u32,
    pub faces: Faces,
    pub modifiers: Modifiers,
    pub keep: Option<Keep>,
    pub keep_at: Option<Range<usize>>,
    pub explosion_at: Option<Range<usize>>,
    /// The explosion's symbol, without the faces after it.
    pub explosion_symbol: &'static str,
    pub success_at: Option<Range<usize>>,
}

impl Parser<'_> {
    /// Reads from the `d` of a handful that began at `start`.
    pub(super) fn handful(&mut self, start: usize, count: u32) -> Parsed<Sum> {
        if count == 0 {
            return self.input.fail(start, Cause::NoDice);
        }
        self.input.eat("d");
        let mut draft = PartialHandful {
            start,
            count,
            faces: self.faces()?,
            modifiers: Modifiers::default(),
            keep: None,
            keep_at: None,
            explosion_at: None,
            explosion_symbol: "",
            success_at: None,
        };
        while self.modifier(&mut draft)? {}
        self.check_combination(&draft)?;
        self.check_count_is_plain(&draft)?;
        let PartialHandful { faces, modifiers, keep, .. } = draft;
        let die = self.input.locate(start, Die::new(faces, modifiers))?;
        self.input.locate(start, Sum::of(Roll::Handful(Box::new(Handful { count, die, keep }))))
    }

    fn faces(&mut self) -> Parsed<Faces> {
        let start = self.input.next_place();
        match self.input.number()? {
            Some(0) => self.input.fail(start, Cause::NoSides),
            Some(sides @ ..=MAX_SIDES) => Ok(Faces::named(sides)),
            Some(sides) => self.input.fail(start, Cause::TooManySides(sides as usize)),
            None if self.input.eat("%") => Ok(Faces::named(100)),
            None if self.input.eat("f") => Ok(Faces::listed(-1..=1)),
            None if self.input.eat("{") => self.listed_faces(start),
            None => self.input.fail(start, Cause::MissingSides),
        }
    }

    /// Reads the rest of `{0,1..3,4:2}`.
    fn listed_faces(&mut self, start: usize) -> Parsed<Faces> {
        let mut values = Vec::new();
        loop {
            let place = self.input.next_place();
            let first = self.input.signed_number()?;
            let last = if self.input.eat("..") { self.input.signed_number()? } else { first };
            let times = if self.input.eat(":") { self.input.number()? } else { Some(1) };
            let (Some(first), Some(last), Some(times @ 1..)) = (first, last, times) else {
                return self.input.fail(place, Cause::ListOfFaces);
            };
            let sides = (first.abs_diff(last) as usize + 1)
                .saturating_mul(times as usize)
                .saturating_add(values.len());
            if sides > MAX_SIDES as usize {
                return self.input.fail(start, Cause::TooManySides(sides));
            }
            values.extend((0..times).flat_map(|_| first.min(last)..=first.max(last)));
            match self.input.eat_any([",", ";", "}"]) {
                Some("}") => return Ok(Faces::listed(values)),
                Some(_) => {}
                None => return self.input.fail(self.input.next_place(), Cause::ListOfFaces),
            }
        }
    }

    fn check_combination(&self, draft: &PartialHandful) -> Parsed<()> {
        let Modifiers { success, min, max, .. } = draft.modifiers;
        let (counts, keeps, symbol) = (success.is_some(), draft.keep.is_some(), draft.explosion_symbol);
        let clashes = [
            (keeps && counts, "kept", "counted as successes"),
            (keeps && matches!(symbol, "!p" | "xo"), "kept", "exploded in that way"),
            (counts && matches!(symbol, "!p" | "!!"), "counted as successes", "exploded in that way"),
            (min.or(max).is_some() && counts, "given a min or max", "counted as successes"),
            (min.or(max).is_some() && !symbol.is_empty(), "given a min or max", "exploded"),
            (min.zip(max).is_some_and(|(min, max)| min > max), "raised to that min", "held to that max"),
        ];
        if let Some((_, first, second)) = clashes.into_iter().find(|clash| clash.0) {
            return self.input.fail(draft.start, Cause::NotBoth(first, second));
        }
        let (Some(keep), Some(explosion)) = (draft.keep_at.clone(), draft.explosion_at.clone()) else {
            return Ok(());
        };
        if symbol == "!!" && explosion.start < keep.start {
            return Ok(());
        }
        let compounding = format!("!!{}", self.input.written(explosion.start + symbol.len()..explosion.end));
        let edits = [(explosion.clone(), ""), (keep.start..keep.start, &*compounding)];
        self.ambiguous(
            explosion.start,
            "extra rolls could be kept as separate dice, which cannot be calculated, or added to the die that exploded",
            [(self.edited(edits), "only if they add to their die")],
        )
    }
}
