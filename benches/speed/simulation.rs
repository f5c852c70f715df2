//! Sampled checks of bounds that lie at a known distance from the exact truth. The tests use this too.

use doomdie::{
    analysis::{
        Method, Options,
        check::{Criteria, Verdict, check},
        run,
    },
    scenario::Scenario,
};
use rayon::prelude::*;

/// It has draws, and a knock-out in fewer than one fight in a thousand.
const FIGHT: &str = "system = 'pool'\nmax_rounds = 12\nfoes.brawler.str = 10
heroes.duelist = { agi = 10, bonus = 2, tactics.guard = 'always' }
variants.keen.set = { 'heroes.duelist.bonus' = 3 }\n";

/// What came of many checks.
#[derive(Debug, Default)]
pub struct Rates {
    pub passed: usize,
    pub failed: usize,
    pub undecided: usize,
    /// Checks that failed a kept promise, or passed one that was broken by more than the slack.
    pub wrong_checks: usize,
    pub most_trials: u64,
}

/// Checks, on so many seeds, six promises that are each broken by `past` slacks, or kept if that is not above 0:
/// two chances, a rare event, a mean, a percentile and a difference.
pub fn simulate(past: f64, slack: f64, seeds: u64) -> Rates {
    let criteria = Criteria { slack, ..Criteria::default() };
    let scenario = promises(past * slack, past * criteria.mean_slack());
    let findings = |seed: u64| {
        let suite = [scenario.set("seed", &seed.to_string()).unwrap()].into_iter().collect();
        check(&suite, None, &criteria, &Options::with(Method::Sample)).unwrap().files.remove(0).findings
    };
    let mut rates = Rates::default();
    for findings in (0..seeds).into_par_iter().map(findings).collect::<Vec<_>>() {
        let with = |verdict| findings.iter().filter(|finding| finding.verdict == verdict).count();
        let (passed, failed) = (with(Verdict::Pass), with(Verdict::Fail));
        rates.passed += passed;
        rates.failed += failed;
        rates.undecided += with(Verdict::Undecided);
        rates.wrong_checks += usize::from(past <= 0.0 && failed > 0 || past > 1.0 && passed > 0);
        rates.most_trials =
            findings.iter().filter_map(|finding| finding.trials).fold(rates.most_trials, u64::max);
    }
    rates
}

fn promises(gap: f64, share_of_mean: f64) -> Scenario {
    let fight = Scenario::parse(FIGHT, "guard").unwrap();
    let solve = |scenario: &Scenario| run(scenario, false, &Options::with(Method::Exact)).unwrap();
    let (plain, keen) = (solve(&fight), solve(&fight.variant("keen").unwrap()));
    let truth = |metric| plain.measure(metric).unwrap().estimate.value;
    let rounds = plain.distribution("rounds").unwrap();
    let within_seven: f64 = rounds.iter().filter(|(rounds, _)| *rounds <= 7).map(|(_, chance)| chance).sum();
    let change = keen.measure("win").unwrap().estimate.value - truth("win");
    let promises = [
        format!("expect.win.min = {}", truth("win") + gap),
        format!("expect.draw.max = {}", truth("draw") - gap),
        format!(
            "expect.unconscious.{} = {}",
            if gap > 0.0 { "min" } else { "max" },
            truth("unconscious") + gap.abs()
        ),
        format!("expect.damage_taken.max = {}", truth("damage_taken") / (1.0 + share_of_mean)),
        format!("expect.'rounds.p{}'.max = 7", 100.0 * (within_seven + gap)),
        format!("variants.keen.expect.win_change.min = {}", change + gap),
    ];
    Scenario::parse(&(FIGHT.to_owned() + &promises.join("\n")), "guard").unwrap()
}
