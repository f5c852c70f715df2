//! Groups the states that can lead back to one another, by Tarjan's algorithm.

use super::graph::Graph;

/// The strongly connected components of a graph, each after all that it leads to.
pub(super) struct Components {
    /// Within a component too, a state comes after those that it leads to, as far as the cycles allow.
    states: Vec<u32>,
    ends: Vec<usize>,
    /// By state, the number of its component.
    pub(super) numbers: Vec<u32>,
}

const NONE: u32 = u32::MAX;

impl Components {
    pub(super) fn of(graph: &Graph) -> Self {
        let mut found = Self { states: Vec::new(), ends: Vec::new(), numbers: vec![NONE; graph.len()] };
        // By state, the earliest visit that it is known to lead back to.
        let mut earliest = vec![NONE; graph.len()];
        // Each state on the way has its successors to come, its own visit, and how many were finished before it.
        let mut way = vec![(graph.start, graph.successors(graph.start).iter(), 0, 0)];
        let (mut finished, mut visits) = (Vec::new(), 1);
        earliest[graph.start as usize] = 0;
        while let Some((state, successors, visit, first)) = way.last_mut() {
            let state = *state as usize;
            match successors.as_slice().first().map(|&next| next as usize) {
                Some(next) if earliest[next] == NONE => {
                    earliest[next] = visits;
                    way.push((next as u32, graph.successors(next as u32).iter(), visits, finished.len()));
                    visits += 1;
                }
                Some(next) => {
                    if found.numbers[next] == NONE {
                        earliest[state] = earliest[state].min(earliest[next]);
                    }
                    successors.next();
                }
                None => {
                    finished.push(state as u32);
                    if earliest[state] == *visit {
                        let number = found.ends.len() as u32;
                        finished[*first..].iter().for_each(|&state| found.numbers[state as usize] = number);
                        found.states.extend(finished.drain(*first..));
                        found.ends.push(found.states.len());
                    }
                    way.pop();
                }
            }
        }
        found
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        (0..self.ends.len()).map(|number| {
            &self.states[number.checked_sub(1).map_or(0, |earlier| self.ends[earlier])..self.ends[number]]
        })
    }
}
