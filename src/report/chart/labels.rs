//! Telling long, similar names apart.

use indexmap::IndexMap;

/// The indices of each set of different names that were shortened to the same lines.
pub(super) fn alike(names: &[&str], shortened: &[Vec<String>]) -> Vec<Vec<usize>> {
    let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, lines) in shortened.iter().enumerate() {
        groups.entry(lines).or_default().push(index);
    }
    groups.into_values().filter(|group| group.iter().any(|&index| names[index] != names[group[0]])).collect()
}

/// Each name with `…` for the words that all of them begin or end with. Each keeps a word at least.
pub(super) fn without_shared_words(names: &[&str]) -> Vec<String> {
    let words: Vec<Vec<_>> =
        names.iter().map(|name| name.split_inclusive([' ', '.', '_', '-']).collect()).collect();
    let spare = words.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let head = (0..spare).take_while(|&at| words.iter().all(|name| name[at] == words[0][at])).count();
    let is_shared_tail =
        |&at: &usize| words.iter().all(|name| name.iter().nth_back(at) == words[0].iter().nth_back(at));
    let tail = (0..spare - head).take_while(is_shared_tail).count();
    let mark = |dropped| if dropped > 0 { "…" } else { "" };
    let own = |name: &Vec<&str>| {
        [mark(head), name[head..name.len() - tail].concat().trim_end(), mark(tail)].concat()
    };
    words.iter().map(own).collect()
}
