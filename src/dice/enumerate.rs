//! The exact distribution of any procedure, found by running it once for every way its rolls can fall.

use super::{Chance, Dice, Distribution, Edge, Event, Halt, Notes, Role, ScoredPool, SortedFaces};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::{
    any::Any,
    hash::Hash,
    sync::{Arc, OnceLock},
};

/// A rule that spends steps is cut off on a path less likely than this. A million such paths together are as likely
/// as the cut-off of one exploding die.
const NEGLIGIBLE: f64 = 1e-18;

/// So many steps of a rule count as one more path.
const STEPS_IN_A_PATH: usize = 128;

/// After so many paths the rest are estimated, and given up if they seem to be so many times more than are left.
const SURVEY: usize = 4096;
const HOPELESS: f64 = 30.0;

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
    let mut walk =
        Enumerator { forks: Vec::new(), depth: 0, chance: 1.0, notes, paths_left: *paths_left, steps: 0 };
    let mut followed = 0;
    loop {
        let result = procedure(&mut walk);
        let notes = walk.notes.as_mut().map(|notes| Box::new(std::mem::take(&mut **notes)));
        *results.entry((result, notes)).or_insert(0.0) += walk.chance;
        walk.paths_left = walk.paths_left.saturating_sub(1);
        followed += 1;
        if followed == SURVEY && SURVEY as f64 > HOPELESS * *paths_left as f64 * walk.share_followed() {
            walk.paths_left = 0;
        }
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

/// What the same rolls gave before, without notes and with them, and how many paths that took.
pub(crate) struct Known<T>([OnceLock<(Results<Option<T>>, usize)>; 2]);

impl<T> Default for Known<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T: Clone + Eq + Hash> Known<T> {
    /// The paths count as if they were followed again, so that no verdict depends on what happens to be known.
    fn follow_paths(
        &self,
        noting: bool,
        paths_left: &mut usize,
        rolls: impl FnMut(&mut Enumerator) -> Option<T>,
    ) -> Results<Option<T>> {
        /// Bounds what is kept.
        const MAX_RESULTS: usize = 64;
        let (known, before) = (&self.0[usize::from(noting)], *paths_left);
        if let Some((results, paths)) = known.get().filter(|(_, paths)| *paths < before) {
            *paths_left -= paths;
            return results.clone();
        }
        let results = follow_paths(noting, paths_left, rolls);
        if *paths_left > 0 && before - *paths_left < SURVEY && results.len() <= MAX_RESULTS {
            _ = known.set((results.clone(), before - *paths_left));
        }
        results
    }
}

/// A [`Chance`] that follows one path through a procedure's rolls.
pub(crate) struct Enumerator {
    forks: Vec<Fork>,
    depth: usize,
    chance: f64,
    notes: Option<Box<Notes>>,
    paths_left: usize,
    /// Those that have yet to add up to a path.
    steps: usize,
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

    /// How much of the tree has been followed, if the branches of each fork were all of one size.
    fn share_followed(&self) -> f64 {
        self.forks.iter().rev().fold(1.0, |below, fork| (fork.taken as f64 + below) / fork.count as f64)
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

/// Each set of faces that a handful can show, with its chance. None if there are more than `limit`.
fn sorted_faces(dice: u32, sides: u32, limit: usize) -> Option<Vec<(SortedFaces, f64)>> {
    let sets = (1..=dice).fold(1.0, |sets, die| sets * f64::from(sides - 1 + die) / f64::from(die));
    if sets > limit as f64 {
        return None;
    }
    let (mut all, mut faces) = (Vec::new(), SortedFaces::from_elem(1, dice as usize));
    loop {
        // The nth die multiplies the orders by n, and divides them by how many of its face there now are.
        let repeats = faces.chunk_by(u16::eq).flat_map(|alike| 1..=alike.len() as u32);
        let chance =
            (1..).zip(repeats).map(|(nth, repeat)| f64::from(nth) / f64::from(repeat * sides)).product();
        all.push((faces.clone(), chance));
        let may_rise =
            |&die: &usize| faces[die] < die.checked_sub(1).map_or(sides as u16, |higher| faces[higher]);
        let Some(die) = (0..faces.len()).rfind(may_rise) else { return Some(all) };
        faces[die] += 1;
        faces[die + 1..].fill(1);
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

    fn score(&mut self, dice: u32, pool: &ScoredPool) -> i32 {
        self.roll(dice, || pool.distribution(dice).iter().collect())
    }

    fn total(&mut self, dice: &Dice, edge: Edge) -> i32 {
        self.roll(dice.count() * edge.times_rolled(), || kept(dice.distribution(), edge))
    }

    fn faces(&mut self, dice: u32, sides: u32) -> SortedFaces {
        let (faces, notes) = self.fork(|paths_left| {
            sorted_faces(dice, sides, *paths_left).unwrap_or_else(|| {
                *paths_left = 0;
                vec![(SortedFaces::from_elem(1, dice as usize), 1.0)]
            })
        });
        notes.into_iter().for_each(|notes| notes.dice_rolled += dice);
        faces.clone()
    }

    fn merged<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T {
        let noting = self.notes.is_some();
        let ((result, added), notes) = self.fork(|paths_left| follow_paths(noting, paths_left, rolls));
        if let Some(notes) = notes {
            notes.absorb(added);
        }
        *result
    }

    fn until<T: Clone + Eq + Hash + 'static>(
        &mut self,
        known: impl FnOnce() -> Option<Arc<Known<T>>>,
        rolls: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let noting = self.notes.is_some();
        let ((result, added), notes) = self.fork(|paths_left| {
            let mut results = match known() {
                Some(known) => known.follow_paths(noting, paths_left, rolls),
                None => follow_paths(noting, paths_left, rolls),
            };
            let gives = |((result, _), _): &((Option<T>, Notes), f64)| result.is_some();
            if results.iter().any(gives) && !results.iter().all(gives) {
                results.retain(gives);
                let total: f64 = results.iter().map(|(_, chance)| chance).sum();
                results.iter_mut().for_each(|(_, chance)| *chance /= total);
            }
            results
        });
        notes.into_iter().for_each(|notes| notes.absorb(added));
        result.clone()
    }

    fn spend(&mut self, steps: u32) -> Result<(), Halt> {
        self.steps = self.steps.saturating_add(steps as usize);
        self.paths_left = self.paths_left.saturating_sub(self.steps / STEPS_IN_A_PATH);
        self.steps %= STEPS_IN_A_PATH;
        if self.chance < NEGLIGIBLE {
            self.chance = 0.0;
        }
        if self.chance == 0.0 || self.paths_left == 0 { Err(Halt::Discarded) } else { Ok(()) }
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
