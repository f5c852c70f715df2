//! Files that a release wrote or took go on opening. Those in `stored/` are never rewritten.

use crate::doomdie;

#[test]
fn a_scenario_its_roster_its_baseline_and_its_record_of_format_1_still_open() {
    let folder = "tests/cli/stored/format-1";
    let checked = doomdie(&format!("check {folder}/day.toml --baseline {folder}/baseline.txt")).done();
    assert_eq!(checked.err, "");
    let recorded = doomdie(&format!("run {folder}/run.json --format csv")).done();
    assert_eq!(recorded.out, doomdie(&format!("run {folder}/day.toml --exact --format csv")).done().out);
}
