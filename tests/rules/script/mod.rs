//! Systems that are written as scripts.

mod answers;
mod core;
mod days;
mod mistakes;
mod turns;

use super::Table;

/// ana and orc under a script, with `more` at the top of the file.
fn text(script: &str, more: &str) -> String {
    format!("system = 'test.rhai'\nscript = '''\n{script}'''\n{more}\n[heroes.ana]\n[foes.orc]\n")
}

fn duel(script: &str, changes: &str) -> Table {
    Table::new(&text(script, ""), changes)
}

/// A script in which only heroes act, and have this turn. Everyone has 10 hit points.
fn acting(turn: &str) -> String {
    format!("const SHEET = #{{ hp: 10 }};\nfn act(me, foe) {{ if !me.is_hero {{ return; }}\n{turn}\n}}\n")
}
