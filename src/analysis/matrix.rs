//! Every hero against every foe.

use super::{
    AnalysisError, Changes, Grid, Judged, Measurement, Options, Standing, Vary,
    shared::{
        best_over::{Measurer, read_tactics},
        grid::changed,
        metric_list::{RankingMetric, asked_or_usual},
        standings::{pairs, standings},
    },
};
use crate::{
    engine::Estimate,
    scenario::{Opponent, Owner, Scenario, ScenarioError, Setting, Side},
};

/// The name of the figure that `Matrix::spread` holds.
pub const SPREAD: &str = "spread";

/// Whom the heroes meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opposition {
    /// The scenario's foes.
    #[default]
    Foes,
    /// Every row of its roster.
    Roster,
}

impl Opposition {
    /// Refuses a path that is set or varied, and that no duel against these depends on.
    #[doc(hidden)]
    pub fn check_path(self, scenario: &Scenario, path: &str) -> Result<(), AnalysisError> {
        let is_of_foe = |setting: &Setting| matches!(setting.owner, Owner::Combatant(Side::Foes, _));
        if self == Self::Roster && scenario.find(path)?.iter().any(is_of_foe) {
            return Err(AnalysisError::request(
                format!(
                    "`{}` changes nothing, since the roster takes the place of the foes",
                    path.escape_debug()
                ),
                "change the roster, or give each creature a table in [foes] and meet those",
            ));
        }
        Ok(())
    }
}

/// Which duels to fight.
#[derive(Clone, Debug, Default)]
pub struct MatrixRequest {
    /// Whom the heroes meet.
    pub opposition: Opposition,
    /// Tactics, of which each duel gets the best, as in [`best_tactics`](super::best_tactics).
    pub best_over: Vec<Vary>,
    /// What to measure; if none, the headline figures.
    pub metrics: Vec<String>,
}

/// The figures of a duel between each hero and each foe.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// Where they come from.
    pub scenario: Scenario,
    /// The heroes, in file order.
    pub heroes: Vec<String>,
    /// Their opponents, in file order.
    pub foes: Vec<String>,
    /// Where those come from.
    pub opposition: Opposition,
    /// The tactics that each duel chose from.
    pub tactics: Grid,
    /// What each duel's measurements are of.
    pub metrics: Vec<String>,
    /// Whether the request named the metrics.
    pub(crate) metrics_were_asked: bool,
    /// The first hero's duels, then the second's, and so on.
    pub duels: Vec<Judged>,
    /// The heroes, from the strongest.
    pub hero_standings: Vec<Standing>,
    /// The foes, from the most dangerous.
    pub foe_standings: Vec<Standing>,
    /// The gap between the highest and the lowest of the heroes' averages of the first metric.
    pub spread: Measurement,
}

/// Sets each hero against each foe, as many of each as its `count`, and finds who is dominated.
///
/// ```
/// use doomdie::{analysis::{MatrixRequest, Options, matrix}, scenario::Scenario};
///
/// let text = "system = 'doom'\nheroes.club.damage = 'd4'\nheroes.axe.damage = 'd8'\nfoes.bandit.level = 2";
/// let duels = matrix(&Scenario::parse(text, "arms")?, &MatrixRequest::default(), &Options::default())?;
/// let last = &duels.hero_standings[1];
/// assert_eq!((&*duels.heroes[last.option], last.dominated_by), ("club", Some(1)));
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn matrix(
    scenario: &Scenario,
    request: &MatrixRequest,
    options: &Options,
) -> Result<Matrix, AnalysisError> {
    let lists = Lists::of(scenario, request.opposition)?;
    let tactics = read_tactics(scenario, &request.best_over)?;
    tactics.check()?;
    lists.check_paths(&tactics)?;
    request.metrics.iter().try_for_each(|metric| lists.check_metric(metric))?;
    let (heroes, foes) = (lists.heroes.len(), lists.foes.len());
    let game = lists.duel(0, 0, Vec::new())?.game()?;
    let mut metrics = asked_or_usual(&game, &request.metrics, heroes * foes * tactics.count())?;
    let merit = RankingMetric::among(&mut metrics, &game);
    let duels = Measurer::new(scenario, &tactics, &metrics, options)?
        .variants(heroes * foes, |at, tactics| lists.duel(at / foes, at % foes, tactics))?;

    let found = |hero: usize, foe: usize| &duels[hero * foes + foe].point.measurements[merit.column];
    let rows: Vec<Vec<_>> = (0..heroes).map(|hero| (0..foes).map(|foe| found(hero, foe)).collect()).collect();
    let columns: Vec<_> = (0..foes).map(|foe| rows.iter().map(|row| row[foe]).collect()).collect();
    let hero_standings = standings(&rows, merit.heroes_want_more);
    let firsts: Vec<_> = duels.iter().map(|duel| &duel.point.measurements[0]).collect();
    let averages: Vec<_> = firsts.chunks(foes).map(Measurement::mean).collect();
    Ok(Matrix {
        scenario: scenario.clone(),
        heroes: lists.heroes.iter().map(|&name| name.to_owned()).collect(),
        foes: lists.foes.iter().map(|&name| name.to_owned()).collect(),
        opposition: request.opposition,
        spread: spread(&averages.iter().collect::<Vec<_>>()),
        foe_standings: standings(&columns, !merit.heroes_want_more),
        metrics_were_asked: !request.metrics.is_empty(),
        hero_standings,
        tactics,
        metrics,
        duels,
    })
}

/// The widest gap between any two of some figures, of which there is at least one. Noise only ever widens the
/// gap that is seen, so the interval is one that holds for every pair at once.
pub(super) fn spread(averages: &[&Measurement]) -> Measurement {
    let mut widest = Estimate::exact(0.0);
    for (at, own) in averages.iter().enumerate() {
        for other in &averages[..at] {
            let gap = own.minus(other).among(pairs(averages.len()));
            widest.value = widest.value.max(gap.value.abs());
            widest.low = widest.low.max(gap.value.abs() - gap.margin());
            widest.high = widest.high.max(gap.value.abs() + gap.margin());
        }
    }
    Measurement::derived(SPREAD, widest, averages)
}

/// Who takes part: at least one on each side.
pub(super) struct Lists<'a> {
    scenario: &'a Scenario,
    pub(super) opposition: Opposition,
    pub(super) heroes: Vec<&'a str>,
    pub(super) foes: Vec<&'a str>,
}

impl<'a> Lists<'a> {
    pub(super) fn of(scenario: &'a Scenario, opposition: Opposition) -> Result<Self, AnalysisError> {
        let heroes = scenario.combatants(Side::Heroes);
        let foes = match opposition {
            Opposition::Foes => scenario.combatants(Side::Foes),
            Opposition::Roster => scenario.roster(),
        };
        let (cause, fix) = match opposition {
            _ if heroes.is_empty() => {
                ("this scenario has nobody to fight duels", "use `sweep` for a usage die")
            }
            _ if !scenario.game()?.steps().is_empty() => (
                "this scenario is a day, and a matrix is of single fights",
                "take out its steps, or judge whole days with `sweep` or `compare`",
            ),
            _ if !foes.is_empty() => return Ok(Self { scenario, opposition, heroes, foes }),
            Opposition::Foes => ("this scenario has no foes", "add some, or meet its roster"),
            Opposition::Roster => {
                ("this scenario has no roster", "add a line such as roster = \"bestiary.csv\"")
            }
        };
        Err(AnalysisError::request(cause, fix))
    }

    /// Refuses a path that no duel depends on.
    pub(super) fn check_paths(&self, grid: &Grid) -> Result<(), AnalysisError> {
        grid.dimensions.iter().try_for_each(|own| self.opposition.check_path(self.scenario, &own.path))
    }

    /// Refuses the figure of one combatant, who is not in every duel.
    pub(super) fn check_metric(&self, metric: &str) -> Result<(), AnalysisError> {
        let mut games =
            (0..self.heroes.len()).map(|hero| (hero, 0)).chain((1..self.foes.len()).map(|foe| (0, foe)));
        let found = games
            .find_map(|(hero, foe)| self.duel(hero, foe, Vec::new()).ok()?.game().ok()?.metric(metric).ok());
        let whom = found.and_then(|metric| metric.combatant);
        if whom.is_some_and(|who| if who.is_foe { &self.foes } else { &self.heroes }.len() > 1) {
            let cause =
                format!("`{}` is about one combatant, who is not in every duel", metric.escape_debug());
            return Err(AnalysisError::request(cause, "use a figure of the whole duel, such as `killed`"));
        }
        Ok(())
    }

    /// One duel, after these changes to the whole scenario.
    pub(super) fn duel(
        &self,
        hero: usize,
        foe: usize,
        changes: Changes<'_>,
    ) -> Result<Scenario, ScenarioError> {
        let opponent = match self.opposition {
            Opposition::Foes => Opponent::Foe(self.foes[foe]),
            Opposition::Roster => Opponent::Row(self.foes[foe]),
        };
        if changes.is_empty() {
            return self.scenario.duel(self.heroes[hero], opponent);
        }
        changed(self.scenario, changes)?.duel(self.heroes[hero], opponent)
    }
}
