//! The exact distribution of any procedure, found by running it once for every way its rolls can fall.

use super::{Chance, Dice, Distribution, Edge, Event, Notes, Role};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::{any::Any, hash::Hash};

/// Each distinct result of a procedure, with its notes and its chance.
type Results<T> = Vec<((T, Notes), f64)>;

/// The results of `procedure`, in an order that depends on it alone. None if it has more than `max_paths`.
///
/// Unless `noting`, the notes stay empty and so keep no equal results apart.
pub(crate) fn enumerate<T: Eq + Hash>(
    noting: bool,
    mut max_paths: usize,
    procedure: impl FnMut(&mut Enumerator) -> T,
) -> Option<Results<T>> {
    let results = follow_paths(noting, &mut max_paths, procedure);
    (max_paths > 0).then_some(results)
}

/// Follows at least one path, and stops early if none are left.
fn follow_paths<T: Eq + Hash>(
    noting: bool,
    paths_left: &mut usize,
    mut procedure: impl FnMut(&mut Enumerator) -> T,
) -> Results<T> {
    let mut results = IndexMap::with_capacity_and_hasher(28, FxBuildHasher);
    let notes = noting.then(Box::default);
    let mut walk = Enumerator { forks: Vec::new(), depth: 0, chance: 1.0, notes, paths_left: *paths_left };
    loop {
        let result = procedure(&mut walk);
        let notes = walk.notes.as_mut().map(|notes| Box::new(std::mem::take(&mut **notes)));
        *results.entry((result, notes)).or_insert(0.0) += walk.chance;
        walk.paths_left = walk.paths_left.saturating_sub(1);
        if walk.paths_left == 0 || !walk.start_next_path() {
            *paths_left = walk.paths_left;
            let possible = results.into_iter().filter(|&(_, chance)| chance > 0.0 || walk.paths_left == 0);
            return possible
                .map(|((result, notes), chance)| {
                    ((result, notes.map_or_else(Notes::default, |notes| *notes)), chance)
                })
                .collect();
        }
    }
}

/// A [`Chance`] that follows one path through a procedure's rolls.
pub(crate) struct Enumerator {
    forks: Vec<Fork>,
    depth: usize,
    chance: f64,
    notes: Option<Box<Notes>>,
    paths_left: usize,
}

/// A roll on the current path.
struct Fork {
    /// A `Vec<(T, f64)>` for whichever `T` the roll gives.
    branches: Box<dyn Any>,
    count: usize,
    taken: usize,
}

impl Enumerator {
    fn start_next_path(&mut self) -> bool {
        (self.depth, self.chance) = (0, 1.0);
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.count {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    /// The branch of the next roll that this path takes, and the notes to add to.
    fn fork<T: 'static>(
        &mut self,
        branches: impl FnOnce(&mut usize) -> Vec<(T, f64)>,
    ) -> (&T, Option<&mut Notes>) {
        if self.depth == self.forks.len() {
            let branches = branches(&mut self.paths_left);
            self.forks.push(Fork { count: branches.len(), branches: Box::new(branches), taken: 0 });
        }
        let fork = &self.forks[self.depth];
        let branches: &Vec<(T, f64)> =
            fork.branches.downcast_ref().expect("the same earlier results lead a rule to the same roll");
        let (value, chance) = &branches[fork.taken];
        self.depth += 1;
        self.chance *= chance;
        (value, self.notes.as_deref_mut())
    }

    /// A roll of so many dice.
    fn roll(&mut self, dice: u32, branches: impl FnOnce() -> Vec<(i32, f64)>) -> i32 {
        let (&value, notes) = self.fork(|_| branches());
        if let Some(notes) = notes {
            notes.dice_rolled += dice;
        }
        value
    }
}

fn kept(once: &Distribution, edge: Edge) -> Vec<(i32, f64)> {
    match edge {
        Edge::Plain => once.iter().collect(),
        Edge::KeepHigher => once.higher_of_two().iter().collect(),
        Edge::KeepLower => once.lower_of_two().iter().collect(),
    }
}

impl Chance for Enumerator {
    fn die(&mut self, sides: u32, edge: Edge) -> i32 {
        self.roll(edge.times_rolled(), || kept(&Distribution::die(sides), edge))
    }

    fn successes(&mut self, dice: u32, sides: u32, target: u32) -> i32 {
        let good_faces = (sides + 1).saturating_sub(target).min(sides);
        self.roll(dice, || {
            Distribution::binomial(dice, f64::from(good_faces) / f64::from(sides)).iter().collect()
        })
    }

    fn total(&mut self, dice: &Dice, edge: Edge) -> i32 {
        self.roll(dice.count() * edge.times_rolled(), || kept(dice.distribution(), edge))
    }

    fn merged<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T {
        let noting = self.notes.is_some();
        let ((result, added), notes) = self.fork(|paths_left| follow_paths(noting, paths_left, rolls));
        if let Some(notes) = notes {
            notes.absorb(added);
        }
        *result
    }

    fn tell(&mut self, who: Role, event: impl Event) {
        if let Some((notes, counter)) = self.notes.as_mut().and_then(|notes| Some((notes, event.counter()?)))
        {
            notes.count(who, counter);
        }
    }

    fn has_rolled(&self) -> bool {
        self.depth > 0
    }

    fn notes(&mut self) -> Option<&mut Notes> {
        self.notes.as_deref_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_roll_may_depend_on_an_earlier_one() {
        let results = enumerate(false, 100, |chance| {
            let hit = chance.merged(|chance| chance.die(20, Edge::KeepLower) <= 10);
            if hit { chance.die(2, Edge::Plain) } else { 0 }
        });
        let results = results.unwrap();
        let expected = [(1, 0.375), (2, 0.375), (0, 0.25)];
        assert_eq!(results.len(), expected.len());
        for (((value, _), chance), (expected_value, expected_chance)) in results.into_iter().zip(expected) {
            assert_eq!(value, expected_value);
            assert!((chance - expected_chance).abs() < 1e-15);
        }
    }

    #[test]
    fn paths_are_bounded_inside_merged_rolls_too() {
        let two_dice = |chance: &mut Enumerator| {
            chance.merged(|chance| chance.die(10, Edge::Plain) > chance.die(10, Edge::Plain))
        };
        assert!(enumerate(false, 100, two_dice).is_none());
        assert_eq!(enumerate(false, 103, two_dice).map(|results| results.len()), Some(2));
    }
}
