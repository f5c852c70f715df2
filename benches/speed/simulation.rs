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
    count(&promises(past * slack, past * 5.0 * slack), past, &criteria, seeds)
}

/// The same at the default slack, for a hero who dies so many times in 10,000: a test of four dice fails one time
/// in 16, and a d625 must then match the hit points. A lesser fall never knocks the hero out, so the promises all
/// see the same event: as a chance near 0, one near 1, and a mean.
pub fn simulate_rare(deaths: u32, past: f64, seeds: u64) -> Rates {
    // The slack is a tenth of a bound of 1% or less.
    let bound = f64::from(deaths) / 1e4 / (1.0 + past / 10.0);
    let text = format!(
        "system = 'pool'\nheroes.k = {{ hp = {}, dex = 4, self_control = 100 }}\nfoes.b = {{}}\nsteps = [{{ test = 'dex', damage = 'd625' }}]\n\
         expect = {{ killed.max = {bound}, down.max = {bound}, win.min = {} }}",
        626 - deaths,
        1.0 - bound
    );
    let scenario = Scenario::parse(&text, "fall").unwrap();
    let solved = run(&scenario, false, &Options::with(Method::Exact)).unwrap();
    assert!((solved.measure("killed").unwrap().estimate.value - f64::from(deaths) / 1e4).abs() < 1e-12);
    count(&scenario, past, &Criteria::default(), seeds)
}

fn count(scenario: &Scenario, past: f64, criteria: &Criteria, seeds: u64) -> Rates {
    let results = |seed: u64| {
        let suite = [scenario.set("seed", &seed.to_string()).unwrap()].into_iter().collect();
        check(&suite, None, criteria, &Options::with(Method::Sample)).unwrap().files.remove(0).results
    };
    let mut rates = Rates::default();
    for results in (0..seeds).into_par_iter().map(results).collect::<Vec<_>>() {
        let with = |verdict| results.iter().filter(|result| result.verdict == verdict).count();
        let (passed, failed) = (with(Verdict::Pass), with(Verdict::Fail));
        rates.passed += passed;
        rates.failed += failed;
        rates.undecided += with(Verdict::Undecided);
        rates.wrong_checks += usize::from(past <= 0.0 && failed > 0 || past > 1.0 && passed > 0);
        rates.most_trials =
            results.iter().filter_map(|result| result.trials).fold(rates.most_trials, u64::max);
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
