use super::*;

#[test]
fn it_opens_with_the_rule_to_settle_and_each_row_can_be_run_again() {
    let rows = doomdie("readings scenarios/pool-ambush.toml --exact --format csv").done().rows();
    let out = doomdie("readings scenarios/pool-ambush.toml").done().out;
    assert!(out.contains(&format!("The rule to settle first is {} (", rows[1]["path"])), "{out}");
    let dice = rows.iter().find(|row| row["to"] == "d10 on 8+").unwrap();
    let set: String = dice["set"].split(' ').map(|change| format!(" --set {change}")).collect();
    let again = doomdie(&format!("run scenarios/pool-ambush.toml --exact --format csv{set}")).done();
    assert!((again.number("win", "value") - dice["value"].parse::<f64>().unwrap()).abs() < 1e-9);
}

#[test]
fn a_system_with_no_unclear_rule_says_so() {
    assert!(doomdie("readings scenarios/usage-d20.toml").done().out.contains("has no unclear rules"));
}
