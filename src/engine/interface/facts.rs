//! What a rule asks about the state of the day.
//!
//! A rule is given no such value unless it asks, and each question is recorded with the range of values that give
//! the same answer. So the table of a procedure is known to hold for just those values, and a rule that asks
//! nothing has one table for all.

use super::{aim::Search, choice::Offer, day::Side};
use crate::dice::Role;
use std::{
    any::Any,
    cell::{Cell, RefCell},
};

/// A number that the engine keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    /// As the procedure begins.
    Hp(Role),
    /// From 1 in each fight, and 0 outside its rounds.
    Round,
    /// From 0.
    Step,
    Standing(Side),
    /// 1 if the search finds anyone.
    Any(Search),
    /// Which of so many options a participant takes in the procedure's `nth` choice. Option 0 is its habit.
    Choice {
        by: Role,
        nth: u8,
        options: u8,
    },
}

/// A fact that was asked about, and the values at which every answer would have been the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Asked {
    pub(crate) fact: Fact,
    /// In the state in which it was asked.
    pub(crate) value: i16,
    pub(crate) min: i16,
    pub(crate) max: i16,
}

/// What a procedure's paths have asked, in order, and the first failure of any.
#[derive(Debug, Default)]
pub(crate) struct Questions {
    pub(in crate::engine) asked: RefCell<Vec<Asked>>,
    pub(in crate::engine) failure: RefCell<Option<String>>,
    /// In nominal nanoseconds, beyond what any path takes.
    pub(in crate::engine) effort: Cell<f64>,
    /// The choices in words, if they are wanted.
    pub(in crate::engine) offers: Option<RefCell<Vec<Offer>>>,
    /// See [`Facts::with_memo`].
    pub(in crate::engine) memo: RefCell<Option<Box<dyn Any + Send>>>,
}

/// The state of the day, for one path through a procedure.
pub(crate) struct Facts<'a> {
    read: &'a dyn Fn(Fact) -> i16,
    questions: &'a Questions,
    /// The dice are really rolled, so the path serves this one state and no other.
    is_rolled: bool,
    choices_made: Cell<u8>,
}

impl<'a> Facts<'a> {
    pub(in crate::engine) fn new(
        read: &'a dyn Fn(Fact) -> i16,
        questions: &'a Questions,
        is_rolled: bool,
    ) -> Self {
        Self { read, questions, is_rolled, choices_made: Cell::new(0) }
    }

    /// Prefer [`Self::at_most`], which splits a table in two and not once for each value.
    pub(crate) fn value(&self, fact: Fact) -> i32 {
        self.ask(fact, |value| (value, value)).into()
    }

    pub(crate) fn at_most(&self, fact: Fact, limit: i32) -> bool {
        if !(0..i16::MAX.into()).contains(&limit) {
            return limit >= 0;
        }
        let limit = limit as i16;
        self.ask(fact, |value| if value <= limit { (0, limit) } else { (limit + 1, i16::MAX) }) <= limit
    }

    pub(crate) fn any(&self, search: Search) -> bool {
        self.value(Fact::Any(search)) == 1
    }

    /// Stops the whole run with this message.
    pub(crate) fn fail(&self, message: impl Into<String>) {
        self.questions.failure.borrow_mut().get_or_insert_with(|| message.into());
    }

    /// Counts nominal nanoseconds towards the limits on building tables, for a rule that is slower than most.
    pub(crate) fn charge(&self, nanoseconds: f64) {
        self.questions.effort.update(|effort| effort + nanoseconds);
    }

    /// Lets the rules keep something from one table to the next, which may save them work but changes no outcome.
    pub(crate) fn with_memo<M: Any + Default + Send, T>(&self, read: impl FnOnce(&mut M) -> T) -> Option<T> {
        self.questions
            .memo
            .borrow_mut()
            .get_or_insert_with(|| Box::new(M::default()))
            .downcast_mut()
            .map(read)
    }

    pub(super) fn next_choice(&self, by: Role, options: usize, describe: impl FnOnce() -> Offer) -> usize {
        if let Some(offers) = &self.questions.offers {
            offers.borrow_mut().push(describe());
        }
        let nth = self.choices_made.replace(self.choices_made.get().saturating_add(1));
        self.value(Fact::Choice { by, nth, options: options as u8 }) as usize
    }

    /// The value, only where no table is being made.
    pub(super) fn if_rolled(&self, fact: Fact) -> Option<i32> {
        self.is_rolled.then(|| (self.read)(fact).into())
    }

    /// Reads a fact, and notes the range of values that would have served as well.
    fn ask(&self, fact: Fact, range: impl FnOnce(i16) -> (i16, i16)) -> i16 {
        if self.is_rolled {
            return (self.read)(fact);
        }
        let mut all = self.questions.asked.borrow_mut();
        let place = all.iter().position(|asked| asked.fact == fact).unwrap_or_else(|| {
            all.push(Asked { fact, value: (self.read)(fact), min: 0, max: i16::MAX });
            all.len() - 1
        });
        let asked = &mut all[place];
        let (min, max) = range(asked.value);
        (asked.min, asked.max) = (asked.min.max(min), asked.max.min(max));
        asked.value
    }
}
