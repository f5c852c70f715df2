//! How often the policy takes each option, and at which hit points.

use super::{graph::Case, policy::Policy};
use crate::engine::{EngineError, Progress, interface::day::Side};
use indexmap::IndexMap;
use std::collections::BTreeMap;

/// A state that is less likely than this is not followed.
const NEGLIGIBLE: f64 = 1e-13;

/// A stalemate would go round for ever.
const MAX_SWEEPS: usize = 1000;

/// One option, over a whole day of best play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    /// The choices of which any one opens it.
    pub(crate) opened_by: Vec<String>,
    /// The mean number of times that it is taken against the habit.
    pub(crate) departures: f64,
    /// By the chooser's hit points and the other party's: the mean numbers of times that it is offered, that it is
    /// taken, and that it is taken against the habit.
    pub(crate) by_hp: BTreeMap<[u16; 2], [f64; 3]>,
}

impl Policy {
    /// Every option that a side can be offered, by its words.
    pub(crate) fn usage(
        &self,
        side: Side,
        progress: &Progress,
    ) -> Result<IndexMap<&str, Usage>, EngineError> {
        let (graph, mut usage) = (&self.graph, IndexMap::<&str, Usage>::new());
        let mut places = Vec::new();
        for offer in &graph.offers {
            let options = offer.options.iter().filter(|_| offer.side == side).map(|option| {
                let entry = usage.entry(&option.words);
                let place = entry.index();
                let known = &mut entry.or_default().opened_by;
                known.extend(
                    option.opened_by.iter().filter(|name| !known.contains(name)).cloned().collect::<Vec<_>>(),
                );
                place
            });
            places.push(options.collect::<Vec<_>>());
        }
        let visits = self.visits(progress)?;
        let rows = (0..graph.len() as u32).map(|state| (state, &visits[graph.row(state)]));
        let cells = rows.flat_map(|(state, row)| row.iter().enumerate().map(move |cell| (state, cell)));
        for (state, (hp, &visits)) in cells.filter(|&(_, (_, &visits))| visits > 0.0) {
            for case in cases_at(graph.cases(state), hp) {
                let times = visits / f64::from(case.one_in);
                for made in self.choices(case, hp, 0).filter(|made| made.choice.by == side) {
                    let (offer, (_, day)) = (made.choice.offer as usize, graph.get(state));
                    let hp_of = |role: usize| match case.slots[role] {
                        0 => Some(hp as u16),
                        slot => day.slots.get(slot as usize).map(|slot| slot.hp as u16),
                    };
                    let by = graph.offers[offer].by;
                    usage[places[offer][made.option]].departures += if made.option > 0 { times } else { 0.0 };
                    let Some((own, other)) = hp_of(by as usize).zip(hp_of(by.other() as usize)) else {
                        continue;
                    };
                    for (option, &place) in places[offer].iter().enumerate() {
                        let is_taken = option == made.option;
                        let counts = usage[place].by_hp.entry([own, other]).or_default();
                        for (count, is_one) in counts.iter_mut().zip([true, is_taken, is_taken && option > 0])
                        {
                            *count += if is_one { times } else { 0.0 };
                        }
                    }
                }
            }
        }
        Ok(usage)
    }

    /// A row for each state: the mean number of times that it is met.
    fn visits(&self, progress: &Progress) -> Result<Vec<f64>, EngineError> {
        let graph = &self.graph;
        let (mut waiting, mut visits) = (vec![0.0; graph.cells()], vec![0.0; graph.cells()]);
        waiting[graph.row(graph.start).end - 1] = 1.0;
        for component in self.components.iter().rev() {
            progress.check()?;
            for _ in 0..MAX_SWEEPS {
                let mut has_moved = false;
                for &state in component.iter().rev() {
                    for (hp, place) in graph.row(state).enumerate() {
                        if waiting[place] < NEGLIGIBLE {
                            continue;
                        }
                        let mass = std::mem::take(&mut waiting[place]);
                        (visits[place], has_moved) = (visits[place] + mass, true);
                        for case in cases_at(graph.cases(state), hp) {
                            for (next, hp, chance) in self.moves(case, hp, 0) {
                                waiting[graph.row(next).start + hp] += mass * chance / f64::from(case.one_in);
                            }
                        }
                    }
                }
                if !has_moved {
                    break;
                }
            }
        }
        Ok(visits)
    }
}

fn cases_at(cases: &[Case], hp: usize) -> impl Iterator<Item = &Case> {
    cases.iter().filter(move |case| case.hp().contains(&hp))
}
