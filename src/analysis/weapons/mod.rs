//! Every build with every weapon against every foe: which weapons are dominated, and the values that mend it.

mod armoury;
mod candidates;
mod search;
mod standings;
mod tuning;

use armoury::Armoury;
pub use standings::{BuildStandings, WeaponStanding};
pub use tuning::{TunedValue, TunedWeapons, WeaponTuning};

use super::{AnalysisError, Dominance, Opposition, Options, Point, check::Verdict};
use crate::{
    rules::abilities::keys::TRAITS,
    scenario::{Owner, Scenario, Setting, Side},
};

/// What [`weapons`] is asked.
#[derive(Clone, Debug, Default)]
pub struct WeaponsRequest {
    /// Whom the builds meet.
    pub opposition: Opposition,
    /// The figure by which weapons are judged. The default is `win`.
    pub metric: Option<String>,
    /// How to tune the weapons first, if at all.
    pub tuning: Option<WeaponTuning>,
}

/// The figure of a duel between each build, with each weapon, and each foe.
#[derive(Clone, Debug)]
pub struct Weapons {
    /// The scenario that was judged, with any tuned values set.
    pub scenario: Scenario,
    /// The heroes, in file order.
    pub builds: Vec<String>,
    /// The scenario's `weapons`.
    pub weapons: Vec<String>,
    /// The opponents, in file order.
    pub foes: Vec<String>,
    /// Where those come from.
    pub opposition: Opposition,
    /// By build, then weapon, then foe. Each has the one metric.
    pub duels: Vec<Point>,
    /// For each build, how the weapons compare.
    pub standings: Vec<BuildStandings>,
    /// What the duels rest on that the scenario did not choose, such as parts of a creature that are left out.
    pub notes: Vec<String>,
    /// What tuning did, if it was asked for.
    pub tuned: Option<TunedWeapons>,
}

/// Gives each hero each of the scenario's `weapons` in turn, for a duel with each foe. A weapon is dominated for a
/// build if another does as well against every foe, and better against some.
///
/// ```
/// use doomdie::{analysis::{Options, WeaponsRequest, weapons}, scenario::Scenario};
///
/// let text = "system = 'doom'\nweapons = ['club', 'axe']\ntraits.club.damage = 'd4'\ntraits.axe.damage = 'd8'
///             heroes.knight.str = 13\nfoes.bandit.level = 2";
/// let found = weapons(&Scenario::parse(text, "arms")?, &WeaponsRequest::default(), &Options::default())?;
/// let club = &found.standings[0].weapons[0];
/// assert_eq!(found.weapons[club.rival], "axe");
/// assert!(club.is_dominated());
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn weapons(
    scenario: &Scenario,
    request: &WeaponsRequest,
    options: &Options,
) -> Result<Weapons, AnalysisError> {
    let armoury = Armoury::new(scenario, request.opposition, request.metric.as_deref())?;
    match &request.tuning {
        Some(tuning) => tuning.tune(&armoury, options),
        None => armoury.judge(&[], scenario.seed(), options),
    }
}

impl WeaponsRequest {
    /// Refuses a path that is set, and that no duel would see.
    pub fn check_path(&self, scenario: &Scenario, path: &str) -> Result<(), AnalysisError> {
        self.opposition.check_path(scenario, path)?;
        scenario.check_reach_in_duels(path, true)?;
        let weapons = scenario.weapons();
        let is_replaced = |setting: &Setting| {
            let sets_it = |weapon: &&str| {
                let own = scenario.find(&format!("{}.{weapon}.{}", TRAITS.name, setting.label));
                own.is_ok_and(|own| own.iter().any(|own| own.written && !own.value.is_array()))
            };
            matches!(setting.owner, Owner::Combatant(Side::Heroes, _)) && weapons.iter().all(sets_it)
        };
        if !weapons.is_empty() && scenario.find(path)?.iter().all(is_replaced) {
            let cause = format!("`{}` changes nothing, since every weapon replaces it", path.escape_debug());
            return Err(AnalysisError::request(cause, "change the weapons' own values"));
        }
        Ok(())
    }
}

impl Weapons {
    /// One build's duels with one weapon, by foe.
    pub fn row(&self, build: usize, weapon: usize) -> &[Point] {
        &self.duels[(build * self.weapons.len() + weapon) * self.foes.len()..][..self.foes.len()]
    }

    /// How many pairs of a build and a weapon stand so.
    pub fn count(&self, dominance: Dominance) -> usize {
        self.standings
            .iter()
            .flat_map(|build| &build.weapons)
            .filter(|own| own.dominance == dominance)
            .count()
    }

    /// Whether no weapon is dominated for any build, and the further aims of any tuning are met.
    pub fn verdict(&self) -> Verdict {
        let of_weapon = |own: &WeaponStanding| match own.dominance {
            Dominance::Refuted => Verdict::Pass,
            Dominance::Undecided => Verdict::Undecided,
            Dominance::Shown => Verdict::Fail,
        };
        let aims =
            self.tuned.iter().flat_map(|tuned| self.standings.iter().map(|own| tuned.request.verdict(own)));
        self.standings
            .iter()
            .flat_map(|build| &build.weapons)
            .map(of_weapon)
            .chain(aims)
            .fold(Verdict::Pass, Verdict::max)
    }
}
