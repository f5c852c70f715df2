//! The traits that the search may try: which tactics they can change, and under which conditions.

use super::players::{Players, SuggestedTrait};
use crate::{
    rules::{
        Key, Kind,
        abilities::{choices, keys::ACTIONS},
        common_keys::TACTICS,
    },
    scenario::Side,
};
use indexmap::IndexSet;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// More would not be easy to follow at the table.
const MAX_CLAUSES: usize = 3;
const MAX_CHANGES: usize = 3;

/// Numbers of hit points that are worth telling apart.
const POINTS: [i64; 22] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 26, 30, 36, 44, 52, 64, 80, 100, 150];

/// A trait, in numbers that the [`Space`] gives meaning to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Candidate {
    changes: BTreeSet<usize>,
    /// For some of the scales, a place on it.
    clauses: BTreeMap<usize, usize>,
    /// The players who could have it, and don't.
    left_out: BTreeSet<usize>,
}

impl Candidate {
    pub(super) fn changes_the_same(&self, other: &Self) -> bool {
        self.changes == other.changes
    }

    /// What it has that a neighbour lacks, or failing that the other way round.
    pub(super) fn difference(&self, other: &Self) -> Option<Part> {
        let new = |own: &Self, other: &Self| {
            let clause = own.clauses.iter().find(|&(scale, at)| other.clauses.get(scale) != Some(at));
            (clause.map(|(&scale, _)| Part::Clause(scale)))
                .or_else(|| own.changes.difference(&other.changes).next().copied().map(Part::Change))
                .or_else(|| own.left_out.difference(&other.left_out).next().copied().map(Part::Exception))
        };
        new(self, other).or_else(|| new(other, self))
    }

    /// How many clauses, changes and exceptions a reader has to take in.
    pub(super) fn size(&self) -> usize {
        self.changes.len() + self.clauses.len() + self.left_out.len()
    }
}

/// One part of a candidate, by the number of its scale, its change or its player.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Clause(usize),
    Change(usize),
    Exception(usize),
}

/// A key's new value.
struct Change {
    path: Vec<String>,
    value: Value,
    /// The players who have the choice that it stands for.
    players: BTreeSet<usize>,
    /// Whether it can make any of them play differently.
    is_new: bool,
    /// It lets a die be used to the last.
    spends_all: bool,
}

pub(super) struct Space<'a> {
    names: &'a [String],
    changes: Vec<Change>,
    /// Each is a run of clauses about one quantity, in order of their bounds.
    scales: Vec<Vec<String>>,
}

/// The first scales say that the end is near, and as many after them say the opposite.
const ENDING_SCALES: usize = 3;
const TARGET_IS_HURT: usize = 0;
const IS_HURT: usize = 1;
const TARGET_IS_FRESH: usize = TARGET_IS_HURT + ENDING_SCALES;
const IS_FRESH: usize = IS_HURT + ENDING_SCALES;

impl<'a> Space<'a> {
    pub(super) fn new(players: &'a Players<'_>) -> Self {
        let changes = tactics(players).into_iter().chain(unused_actions(players));
        let changes = changes.filter(|change| !change.players.is_empty()).collect();
        Self { names: &players.names, changes, scales: scales(players) }
    }

    pub(super) fn to_trait(&self, candidate: &Candidate) -> SuggestedTrait {
        let changes = || candidate.changes.iter().map(|&change| &self.changes[change]);
        let clauses: Vec<_> =
            candidate.clauses.iter().map(|(&scale, &at)| self.scales[scale][at].as_str()).collect();
        SuggestedTrait {
            name: String::new(),
            when: clauses.join(" and "),
            changes: changes().map(|change| (change.path.clone(), change.value.clone())).collect(),
            holders: self.holders(candidate).map(|player| self.names[player].clone()).collect(),
        }
    }

    fn holders(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(|player| {
            !candidate.left_out.contains(player)
                && candidate.changes.iter().all(|&change| self.changes[change].players.contains(player))
        })
    }

    /// Each change at all times, with nothing held back. The last has no change of its own.
    pub(super) fn probes(&self) -> Vec<Candidate> {
        let spending = || (0..self.changes.len()).filter(|&change| self.changes[change].spends_all);
        let own = (0..self.changes.len()).map(Some).chain([None]);
        own.map(|own| Candidate { changes: spending().chain(own).collect(), ..Candidate::default() })
            .collect()
    }

    /// Stops trying the changes whose probes came out just as the last did.
    pub(super) fn drop_idle(&mut self, is_idle: impl Fn(usize) -> bool) {
        for (number, change) in self.changes.iter_mut().enumerate() {
            change.is_new &= change.spends_all || !is_idle(number);
        }
    }

    /// Stops trying the changes that none of the first few of these candidates has.
    pub(super) fn keep_changes_of(&mut self, ranked: &[Candidate]) {
        const KEPT: usize = 6;
        let changes: IndexSet<_> = ranked.iter().flat_map(|candidate| &candidate.changes).collect();
        for (number, change) in self.changes.iter_mut().enumerate() {
            change.is_new &=
                change.spends_all || changes.get_index_of(&number).is_some_and(|rank| rank < KEPT);
        }
    }

    /// Enough to tell which changes have any promise: each always, in danger, near a kill, and at full health.
    pub(super) fn first_openings(&self) -> Vec<Candidate> {
        let places = |scale: usize, len: usize| match scale {
            TARGET_IS_HURT => vec![3 * len / 4],
            IS_HURT => vec![len / 3],
            IS_FRESH => vec![len.saturating_sub(1)],
            _ => Vec::new(),
        };
        let always = self.new_changes().map(|change| self.with(&Candidate::default(), change));
        always.chain(self.with_one_clause(places)).filter(|opening| self.is_sound(opening)).collect()
    }

    /// Each change from two places on each scale.
    pub(super) fn openings(&self) -> Vec<Candidate> {
        const MAX: usize = 48;
        let places = |scale: usize, len: usize| match scale {
            TARGET_IS_FRESH | IS_FRESH => vec![2 * len / 3, len.saturating_sub(1)],
            _ => vec![len / 3, 3 * len / 4],
        };
        self.with_one_clause(places).into_iter().filter(|opening| self.is_sound(opening)).take(MAX).collect()
    }

    /// Each change by itself, at these places on each scale. When the end is near, nothing is held back.
    fn with_one_clause(&self, places: impl Fn(usize, usize) -> Vec<usize>) -> IndexSet<Candidate> {
        let mut found = IndexSet::new();
        for (number, scale) in self.scales.iter().enumerate().filter(|(_, scale)| !scale.is_empty()) {
            let spending =
                self.new_changes().filter(|&other| number < ENDING_SCALES && self.changes[other].spends_all);
            let changes: BTreeSet<_> = spending.collect();
            for at in places(number, scale.len()) {
                let bare = Candidate {
                    changes: changes.clone(),
                    clauses: [(number, at)].into(),
                    ..Candidate::default()
                };
                found.extend(self.new_changes().map(|change| self.with(&bare, change)));
            }
        }
        found
    }

    fn new_changes(&self) -> impl Iterator<Item = usize> {
        (0..self.changes.len()).filter(|&change| self.changes[change].is_new)
    }

    /// Openings beside a trait that has been found: each other change where one of its clauses just fails, and
    /// where the end is nearer still.
    pub(super) fn offshoots(&self, from: &Candidate) -> Vec<Candidate> {
        let mut found = IndexSet::new();
        for (&number, &at) in from.clauses.range(..2 * ENDING_SCALES) {
            let opposite = ((number + ENDING_SCALES) % (2 * ENDING_SCALES), at);
            for (scale, at) in
                [opposite].into_iter().chain((number <= IS_HURT && at > 0).then_some((number, at / 4)))
            {
                let mut beside = from.clone();
                beside.clauses.remove(&number);
                beside.clauses.insert(scale, at);
                // Going back to the habit is a change too, where the trait departs from it.
                let is_open = |&change: &usize| {
                    let Change { path, is_new, .. } = &self.changes[change];
                    *is_new
                        || (scale == number
                            && from.changes.iter().any(|&own| self.changes[own].path == *path))
                };
                found
                    .extend((0..self.changes.len()).filter(is_open).map(|change| self.with(&beside, change)));
            }
        }
        found.into_iter().filter(|offshoot| self.is_sound(offshoot)).collect()
    }

    /// The same with this change, in place of any other to its key.
    fn with(&self, candidate: &Candidate, change: usize) -> Candidate {
        let mut changed = candidate.clone();
        changed.changes.retain(|&own| self.changes[own].path != self.changes[change].path);
        changed.changes.insert(change);
        changed
    }

    fn is_sound(&self, candidate: &Candidate) -> bool {
        (1..=MAX_CHANGES).contains(&candidate.changes.len()) && self.holders(candidate).next().is_some()
    }

    /// The candidates that differ from this one in one clause, one change or one holder.
    pub(super) fn neighbours(&self, from: &Candidate) -> Vec<Candidate> {
        let mut found = Vec::new();
        let mut vary = |change: &dyn Fn(&mut Candidate)| change(found.push_mut(from.clone()));
        for (number, scale) in self.scales.iter().enumerate().filter(|(_, scale)| !scale.is_empty()) {
            let places: BTreeSet<_> = match from.clauses.get(&number) {
                Some(&at) => {
                    vary(&|next| _ = next.clauses.remove(&number));
                    [-3, -1, 1, 3].map(|step| at.saturating_add_signed(step).min(scale.len() - 1)).into()
                }
                None if from.clauses.len() < MAX_CLAUSES => [scale.len() / 4, 3 * scale.len() / 4].into(),
                None => BTreeSet::new(),
            };
            places.into_iter().for_each(|at| vary(&|next| _ = next.clauses.insert(number, at)));
        }
        for (number, change) in self.changes.iter().enumerate() {
            if from.changes.contains(&number) {
                vary(&|next| _ = next.changes.remove(&number));
            } else if change.is_new {
                vary(&|next| *next = self.with(from, number));
            }
        }
        for player in self.holders(from).chain(from.left_out.iter().copied()) {
            vary(&|next| _ = next.left_out.insert(player) || next.left_out.remove(&player));
        }
        found.retain(|next| next != from && self.is_sound(next));
        found
    }
}

/// Each value of each tactic that some choice would let a player take.
fn tactics(players: &Players<'_>) -> Vec<Change> {
    let Some(combat) = &players.scenario.system().combat else { return Vec::new() };
    let keys = if players.side == Side::Heroes { combat.hero } else { combat.foe };
    let (choices, keys) =
        (choices::of_keys(keys), keys.iter().filter(|key| key.name == TACTICS).flat_map(Key::children));
    let known = |name: &str| choices.iter().map(|word| word.name).find(|&own| own == name);
    let mut changes = Vec::new();
    for key in keys {
        let alias = combat.advice.good_play.choice_of.iter().find(|(own, _)| *own == key.name);
        // A die that is held back for later is better said by a condition, so only the smallest is tried.
        let spends_all = matches!(key.kind, Kind::UsageDie);
        let tried = if spends_all { 1 } else { usize::MAX };
        for word in key.choices().unwrap_or_default().into_iter().take(tried) {
            let value =
                if matches!(key.kind, Kind::Flag) { (word == "true").into() } else { Value::from(word) };
            let habits: Vec<_> =
                players.names.iter().filter_map(|name| players.tactic(name, key.name)).collect();
            let given_up = habits.iter().find_map(|habit| known(habit.as_str()?));
            let choice = alias.map(|&(_, choice)| choice).or(known(key.name)).or(known(word)).or(given_up);
            let Some(choice) = choice else { continue };
            let is_new = habits.iter().any(|&habit| *habit != value);
            let (path, players) = (vec![TACTICS.into(), key.name.into()], able(players, choice, |_| true));
            changes.push(Change { path, value, players, is_new, spends_all });
        }
    }
    changes
}

/// Leaving each action unused.
fn unused_actions(players: &Players<'_>) -> Vec<Change> {
    let actions = |name: &str| {
        let all =
            players.holders(name).into_iter().filter_map(|holder| holder[ACTIONS].as_object()).flatten();
        all.filter(|(_, action)| action.get("on").is_none()).map(|(name, _)| name).collect::<BTreeSet<_>>()
    };
    let all: BTreeSet<_> = players.names.iter().flat_map(|name| actions(name)).collect();
    let unused = |action: &String| {
        let players = able(players, action, |name| actions(name).contains(action));
        let path = vec![ACTIONS.into(), action.clone(), "chance".into()];
        Change { path, value: 0.into(), players, is_new: true, spends_all: false }
    };
    all.into_iter().map(unused).collect()
}

fn able(players: &Players<'_>, choice: &str, has_it: impl Fn(&str) -> bool) -> BTreeSet<usize> {
    let is_able = |&player: &usize| {
        players.may_choose(&players.names[player], choice) && has_it(&players.names[player])
    };
    (0..players.names.len()).filter(is_able).collect()
}

fn scales(players: &Players<'_>) -> Vec<Vec<String>> {
    let (scenario, resolved) = (players.scenario, players.scenario.resolved());
    let enemies = if players.side == Side::Heroes { Side::Foes } else { Side::Heroes };
    let hp = |sheet: &Value| sheet["hp"].as_i64().unwrap_or_default();
    let in_play = scenario.in_play();
    let sheets = in_play.iter().filter(|(table, _)| *table == enemies.name());
    let most_hp = sheets.clone().map(|&(table, name)| hp(&resolved[table][name])).max().unwrap_or_default();
    let own_hp = players.names.iter().map(|name| hp(players.sheet(name))).max().unwrap_or_default();
    let steps = resolved["steps"].as_array().map_or(&[][..], Vec::as_slice);
    let fights: Vec<_> = (1..).zip(steps).filter(|(_, step)| step.get("fight").is_some()).collect();
    let most_enemies = match enemies {
        Side::Foes if !fights.is_empty() => {
            let size = |step: &Value| {
                step["fight"].as_object().into_iter().flatten().filter_map(|(_, n)| n.as_i64()).sum()
            };
            fights.iter().map(|(_, step)| size(step)).max().unwrap_or_default()
        }
        _ => sheets.map(|&(table, name)| resolved[table][name]["count"].as_i64().unwrap_or(1)).sum(),
    };
    let scale =
        |clause: &str, bounds: &[i64]| bounds.iter().map(|bound| format!("{clause} {bound}")).collect();
    let below = |most: i64| POINTS.into_iter().filter(|&points| points < most).collect::<Vec<_>>();
    let (own, other, enemies) = (below(own_hp), below(most_hp), below(most_enemies));
    let later_fights: Vec<_> = fights.iter().skip(1).map(|&(number, _)| number).collect();
    let mut scales: Vec<Vec<_>> = vec![
        scale("target.hp <=", &other),
        scale("hp <=", &own),
        scale("step >=", &later_fights),
        scale("target.hp >", &other),
        scale("hp >", &own),
        scale("step <", &later_fights),
        scale("enemies <=", &enemies),
        scale("enemies >", &enemies),
    ];
    let conditions = scenario.system().combat.iter().flat_map(|combat| combat.advice.good_play.conditions);
    scales.extend(conditions.map(|scale| scale.iter().map(|&clause| clause.to_owned()).collect()));
    scales
}
