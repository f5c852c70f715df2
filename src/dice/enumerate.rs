//! The exact distribution of any procedure, found by running it once for every way its rolls can fall.

use super::{Chance, Dice, Distribution, Edge, Event, Notes, Role};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::{any::Any, hash::Hash};

/// Each distinct result of `procedure` with its chance, in an order that depends on the procedure alone.
///
/// Unless `noting`, the notes stay empty and so keep no equal results apart.
pub(crate) fn enumerate<T: Eq + Hash>(
    noting: bool,
    mut procedure: impl FnMut(&mut Enumerator) -> T,
) -> Vec<((T, Notes), f64)> {
    let mut results = IndexMap::with_capacity_and_hasher(28, FxBuildHasher);
    let mut walk =
        Enumerator { forks: Vec::new(), depth: 0, chance: 1.0, notes: noting.then(Notes::default) };
    loop {
        let result = procedure(&mut walk);
        *results.entry((result, walk.notes)).or_insert(0.0) += walk.chance;
        if !walk.start_next_path() {
            let possible = results.into_iter().filter(|&(_, chance)| chance > 0.0);
            return possible
                .map(|((result, notes), chance)| ((result, notes.unwrap_or_default()), chance))
                .collect();
        }
    }
}

/// A [`Chance`] that follows one path through a procedure's rolls.
pub(crate) struct Enumerator {
    forks: Vec<Fork>,
    depth: usize,
    chance: f64,
    notes: Option<Notes>,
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
        self.notes = self.notes.map(|_| Notes::default());
        while let Some(fork) = self.forks.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.count {
                return true;
            }
            self.forks.pop();
        }
        false
    }

    fn fork<T: Copy + 'static>(&mut self, branches: impl FnOnce() -> Vec<(T, f64)>) -> T {
        if self.depth == self.forks.len() {
            let branches = branches();
            self.forks.push(Fork { count: branches.len(), branches: Box::new(branches), taken: 0 });
        }
        let fork = &self.forks[self.depth];
        let branches: &Vec<(T, f64)> =
            fork.branches.downcast_ref().expect("the same earlier results lead a rule to the same roll");
        let (value, chance) = branches[fork.taken];
        self.depth += 1;
        self.chance *= chance;
        value
    }

    fn pick_up(&mut self, dice: u32) {
        if let Some(notes) = &mut self.notes {
            notes.dice_rolled += dice;
        }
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
        self.pick_up(edge.times_rolled());
        self.fork(|| kept(&Distribution::die(sides), edge))
    }

    fn successes(&mut self, dice: u32, sides: u32, target: u32) -> i32 {
        self.pick_up(dice);
        let good_faces = (sides + 1).saturating_sub(target).min(sides);
        self.fork(|| Distribution::binomial(dice, f64::from(good_faces) / f64::from(sides)).iter().collect())
    }

    fn total(&mut self, dice: &Dice, edge: Edge) -> i32 {
        self.pick_up(dice.count() * edge.times_rolled());
        self.fork(|| kept(dice.distribution(), edge))
    }

    fn stage<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T {
        let noting = self.notes.is_some();
        let (result, added) = self.fork(|| enumerate(noting, rolls));
        if let Some(notes) = &mut self.notes {
            notes.absorb(&added);
        }
        result
    }

    fn tell(&mut self, who: Role, event: impl Event) {
        if let Some(notes) = &mut self.notes {
            notes.count(who, &event);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_roll_may_depend_on_an_earlier_one() {
        let results = enumerate(false, |chance| {
            let hit = chance.stage(|chance| chance.die(20, Edge::KeepLower) <= 10);
            if hit { chance.die(2, Edge::Plain) } else { 0 }
        });
        let expected = [(1, 0.375), (2, 0.375), (0, 0.25)];
        assert_eq!(results.len(), expected.len());
        for (((value, _), chance), (expected_value, expected_chance)) in results.into_iter().zip(expected) {
            assert_eq!(value, expected_value);
            assert!((chance - expected_chance).abs() < 1e-15);
        }
    }
}
