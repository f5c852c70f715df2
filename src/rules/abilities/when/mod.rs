//! The conditions under which a trait holds or an action is taken.

mod parse;

pub(super) use parse::Names;
pub(crate) use parse::{names_in, nearest, with_steps_numbered};

use std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum When {
    Not(Box<When>),
    All(Vec<When>),
    Any(Vec<When>),
    Clause(Whose, Clause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Whose {
    Own,
    /// The other participant's.
    Target,
    /// Any ally's who stands.
    Ally,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Clause {
    /// A trait, by number.
    Has(usize),
    Compare(Quantity, Comparison, Bound),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Hp,
    Round,
    /// From 1.
    Step,
    /// Those who stand, itself aside.
    Allies,
    Enemies,
    /// In range bands, to the other participant.
    Distance,
    /// 1 if its side took the other by surprise.
    Surprise,
    /// The sides of its die of ongoing damage.
    Ongoing,
    /// One of the system's own.
    System(&'static str),
}

/// The orderings that satisfy it: less, equal, greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Comparison(pub(super) [bool; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bound {
    Number(i32),
    /// Of the most hit points.
    Share(f64),
}

impl Comparison {
    /// Whether a value satisfies it, with no more questions about the value than that takes.
    pub(super) fn holds(self, bound: Bound, whole: i32, at_most: impl Fn(i32) -> bool) -> bool {
        // The largest whole numbers that are below the bound, and not above it. The nudges undo rounding.
        let (below, up_to) = match bound {
            Bound::Number(number) => (number - 1, number),
            Bound::Share(share) => {
                let exact = share * f64::from(whole);
                ((exact - 1e-9).ceil() as i32 - 1, (exact + 1e-9) as i32)
            }
        };
        let Self([less, equal, greater]) = self;
        if equal != greater && !at_most(up_to) {
            greater
        } else if less != equal && at_most(below) {
            less
        } else {
            equal
        }
    }

    pub(super) fn of(orderings: &[Ordering]) -> Self {
        Self(
            [Ordering::Less, Ordering::Equal, Ordering::Greater]
                .map(|ordering| orderings.contains(&ordering)),
        )
    }
}

impl When {
    /// Whether it holds, or none if that turns on a clause for which `judge` has no answer.
    pub(super) fn holds(&self, judge: &impl Fn(Whose, Clause) -> Option<bool>) -> Option<bool> {
        let unless_any_is = |parts: &[Self], decisive: bool| {
            let mut answer = Some(!decisive);
            for part in parts {
                match part.holds(judge) {
                    Some(holds) if holds == decisive => return Some(decisive),
                    Some(_) => {}
                    None => answer = None,
                }
            }
            answer
        };
        match self {
            Self::Not(part) => part.holds(judge).map(|holds| !holds),
            Self::All(parts) => unless_any_is(parts, false),
            Self::Any(parts) => unless_any_is(parts, true),
            Self::Clause(whose, clause) => judge(*whose, *clause),
        }
    }

    fn clauses(&self) -> Vec<(Whose, Clause)> {
        match self {
            Self::Not(part) => part.clauses(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::clauses).collect(),
            Self::Clause(whose, clause) => vec![(*whose, *clause)],
        }
    }

    /// The traits that it names.
    pub(super) fn traits(&self) -> impl Iterator<Item = usize> {
        self.clauses()
            .into_iter()
            .filter_map(|(_, clause)| if let Clause::Has(number) = clause { Some(number) } else { None })
    }

    /// False only if no values can satisfy it. Each quantity is tried at and beside each of its bounds.
    fn can_hold(&self) -> bool {
        const MAX_TRIES: usize = 10_000;
        /// Shares of hit points are tried as parts of this.
        const WHOLE: i32 = 1_000_000;
        // What a clause is about, and the values to try.
        let subject = |whose, clause| match clause {
            Clause::Has(number) => (whose, Err(number), false),
            Clause::Compare(quantity, _, bound) => (whose, Ok(quantity), matches!(bound, Bound::Share(_))),
        };
        let mut values: Vec<(_, Vec<i32>)> = Vec::new();
        for (whose, clause) in self.clauses() {
            let (near, min, max) = match clause {
                Clause::Has(_) => (0, 0, 1),
                Clause::Compare(_, _, Bound::Share(share)) => {
                    ((share * f64::from(WHOLE)).round() as i32, 0, WHOLE)
                }
                Clause::Compare(Quantity::Round | Quantity::Step, _, Bound::Number(number)) => {
                    (number, 1, i32::MAX)
                }
                Clause::Compare(_, _, Bound::Number(number)) => (number, 0, i32::MAX),
            };
            let tried = [-1, 0, 1].map(|offset| near.saturating_add(offset).clamp(min, max));
            match values.iter_mut().find(|(known, _)| *known == subject(whose, clause)) {
                Some((_, known)) => known.extend(tried),
                None => values.push((subject(whose, clause), tried.into())),
            }
        }
        let tries = values.iter().fold(1, |tries: usize, (_, tried)| tries.saturating_mul(tried.len()));
        let satisfies = |number: usize| {
            self.holds(&|whose, clause| {
                let place = values.iter().position(|(known, _)| *known == subject(whose, clause))?;
                let before: usize = values[..place].iter().map(|(_, tried)| tried.len()).product();
                let value = values[place].1[number / before % values[place].1.len()];
                Some(match clause {
                    Clause::Has(_) => value == 1,
                    Clause::Compare(_, comparison, bound) => {
                        comparison.holds(bound, WHOLE, |limit| value <= limit)
                    }
                })
            })
        };
        tries > MAX_TRIES || (0..tries).any(|number| satisfies(number) == Some(true))
    }
}
