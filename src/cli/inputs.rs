//! Loads the scenarios that a command names, with the changes that its options make.

use super::{Failure, output::tell};
use doomdie::{
    analysis::{Opposition, Vary},
    report::printable,
    rules::SYSTEMS,
    scenario::{Scenario, parse_whole},
};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    str::FromStr,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Changes")]
pub(super) struct Inputs {
    /// Change a value, such as foes.bandit.level=3; with several files, duel:PATH=VALUE changes only duel.toml
    #[arg(long = "set", value_name = "PATH=VALUE")]
    changes: Vec<Assignment>,
    /// The seed of the random trials [default: the scenario's, or 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
    /// Advance every hero to this level, with the attributes and gifts that it brings
    #[arg(long, value_name = "N")]
    pub(super) level: Option<u32>,
}

/// `PATH=VALUE` or `PATH=VALUES`.
#[derive(Clone, Debug)]
pub(super) struct Assignment {
    pub(super) path: String,
    pub(super) value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, value) =
            text.split_once('=').ok_or("write a path, `=` and a value, such as foes.bandit.level=3")?;
        Ok(Self { path: path.trim().to_owned(), value: value.trim().to_owned() })
    }
}

impl Assignment {
    /// The path as it applies to one of `scenarios`: none if it opens with the name of another, as `duel:` does.
    pub(super) fn path_for(&self, scenario: &Scenario, scenarios: &[Scenario]) -> Option<&str> {
        let own = |scenario: &Scenario| self.path.strip_prefix(scenario.name())?.strip_prefix(':');
        own(scenario).or_else(|| scenarios.iter().all(|other| own(other).is_none()).then_some(&self.path))
    }

    /// Refuses a misspelt stem, which would otherwise be taken for the start of a path.
    pub(super) fn check_stem(&self, scenarios: &[Scenario]) -> Result<(), Failure> {
        let is_known = |scenario: &Scenario| {
            self.path_for(scenario, scenarios)
                .is_some_and(|path| path != self.path || scenario.find(path).is_ok())
        };
        match self.path.split_once(':') {
            Some((stem, _)) if !scenarios.iter().any(is_known) => {
                let names = scenarios.iter().map(Scenario::name).collect::<Vec<_>>().join(" or ");
                Err(printable(&format!("no file is called `{stem}`; before the colon, write {names}")).into())
            }
            _ => Ok(()),
        }
    }
}

impl Inputs {
    pub(super) fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.seed.is_none()
    }

    pub(super) fn load(&self, file: &Path) -> Result<Scenario, Failure> {
        let scenario = self.load_against(file, Opposition::Foes)?;
        self.check_reach(&scenario, &[], &[])?;
        Ok(scenario)
    }

    /// Refuses a path that is both set and in one of these lists, or that is either and reaches nobody who plays.
    pub(super) fn check_reach(
        &self,
        scenario: &Scenario,
        all: &[Scenario],
        lists: &[&[Vary]],
    ) -> Result<(), Failure> {
        scenario.unheld_traits(paths_of(lists)).iter().for_each(|warning| tell("warning", warning));
        let varied = paths_of(lists).filter(|path| scenario.find(path).is_ok());
        scenario.check_reach(self.values_set(scenario, all).into_iter().chain(varied))?;
        self.refuse_overridden(scenario, all, lists)
    }

    /// The same for a check, which also plays the tables that the scenario expects something of.
    pub(super) fn check_reach_of_promises(
        &self,
        scenario: &Scenario,
        all: &[Scenario],
    ) -> Result<(), Failure> {
        scenario.unheld_traits([]).iter().for_each(|warning| tell("warning", warning));
        Ok(scenario.check_reach_of_promises(self.values_set(scenario, all))?)
    }

    /// Refuses a `--set` that no duel depends on, or that these lists would overwrite.
    pub(super) fn check_duels(
        &self,
        scenario: &Scenario,
        opposition: Opposition,
        lists: &[&[Vary]],
    ) -> Result<(), Failure> {
        self.refuse_overridden(scenario, &[], lists)?;
        for path in self.values_set(scenario, &[]) {
            opposition.check_path(scenario, path)?;
            scenario.check_reach_in_duels(path, false)?;
        }
        Ok(())
    }

    /// Refuses a `--set` or `--seed` that these lists would overwrite.
    pub(super) fn refuse_overridden(
        &self,
        scenario: &Scenario,
        all: &[Scenario],
        lists: &[&[Vary]],
    ) -> Result<(), Failure> {
        let named = |path: &str| scenario.find(path).into_iter().flatten().map(|setting| setting.path);
        let varied: HashSet<_> = paths_of(lists).flat_map(named).collect();
        let is_overridden =
            |path: &&str| named(path).next().is_some() && named(path).all(|own| varied.contains(&own));
        self.values_set(scenario, all).into_iter().find(is_overridden).map_or(Ok(()), |path| {
            Err(format!("`{}` is both set and varied; leave out one or the other", path.escape_debug())
                .into())
        })
    }

    /// The paths that are set and name values. Any other is for whoever reads it to judge.
    pub(super) fn values_set(&self, scenario: &Scenario, all: &[Scenario]) -> Vec<&str> {
        let paths = self.changes_to(scenario, all).into_iter().map(|(path, _)| path);
        paths.filter(|path| scenario.find(path).is_ok()).collect()
    }

    /// Loads a scenario before it is known who plays. A scenario whose heroes meet its roster needs no foes.
    pub(super) fn load_against(&self, file: &Path, opposition: Opposition) -> Result<Scenario, Failure> {
        match opposition {
            Opposition::Foes => self.prepare(&Scenario::load(file)?, &[]),
            Opposition::Roster => self.prepare(&Scenario::load_for_roster(file)?, &[]),
        }
    }

    /// Reports the mistakes of all the files at once, and gives no two scenarios one name.
    pub(super) fn load_all(&self, files: &[PathBuf]) -> Result<Vec<Scenario>, Failure> {
        let loaded = all_or_every_error(files.iter().map(|file| Ok(Scenario::load_all(file)?)))?;
        let loaded = with_unique_names(loaded.concat());
        self.check_stems(&loaded)?;
        all_or_every_error(loaded.iter().map(|scenario| {
            let named = |error| {
                if loaded.len() > 1 {
                    format!("{}: {error}", printable(scenario.name())).into()
                } else {
                    error
                }
            };
            self.prepare(scenario, &loaded).map_err(named)
        }))
    }

    /// Refuses a change to a file that is none of these.
    pub(super) fn check_stems(&self, scenarios: &[Scenario]) -> Result<(), Failure> {
        self.changes.iter().try_for_each(|change| change.check_stem(scenarios))
    }

    /// Makes the changes to one of the scenarios, and passes on its warnings.
    pub(super) fn prepare(&self, scenario: &Scenario, all: &[Scenario]) -> Result<Scenario, Failure> {
        let changes = self.changes_to(scenario, all);
        let changed =
            if changes.is_empty() { scenario.clone() } else { scenario.set_all(changes.clone())? };
        let cautions = changes.iter().flat_map(|(path, _)| changed.cautions(path));
        let mut told = HashSet::new();
        for warning in scenario.warnings().into_iter().chain(cautions) {
            if told.insert(warning.clone()) {
                tell("warning", warning);
            }
        }
        Ok(self.level.map_or(Ok(changed.clone()), |level| changed.at_level(level))?)
    }

    /// The paths and values that the options set in a scenario. `all` is empty unless the command has several.
    pub(super) fn changes_to(&self, scenario: &Scenario, all: &[Scenario]) -> Vec<(&str, &str)> {
        let changes = self
            .changes
            .iter()
            .filter_map(|change| Some((change.path_for(scenario, all)?, change.value.as_str())));
        changes.chain(self.seed.as_deref().map(|seed| ("seed", seed))).collect()
    }

    /// Refuses a seed or a number of trials that the options of effort would leave unused.
    pub(super) fn refuse_overruled(&self, has_trials: bool, is_exact: bool) -> Result<(), Failure> {
        let is_set = |key: &str| {
            self.changes
                .iter()
                .any(|change| change.path.rsplit(':').next().is_some_and(|path| spells(path, key)))
        };
        if is_set("trials") && (has_trials || is_exact) {
            Err("`trials` is set, but --trials, --precision or --exact overrules it; give only one".into())
        } else if is_exact && (self.seed.is_some() || is_set("seed")) {
            Err("an exact answer rolls no dice, so a seed changes nothing; leave out the seed or --exact"
                .into())
        } else {
            Ok(())
        }
    }

    /// `--set trials=N` means what `--trials N` does, even where the file's own number is not used.
    pub(super) fn trials(&self) -> Option<u64> {
        let change = self.changes.iter().rfind(|change| spells(&change.path, "trials"))?;
        parse_whole(&change.value)?.try_into().ok()
    }
}

fn paths_of<'a>(lists: &[&'a [Vary]]) -> impl Iterator<Item = &'a str> {
    lists.iter().copied().flatten().map(|vary| vary.path.as_str())
}

/// Whether a path is this key of a whole scenario, in any spelling.
fn spells(path: &str, name: &str) -> bool {
    let mut keys = SYSTEMS.iter().flat_map(|system| system.keys).filter(|key| key.name == name);
    keys.any(|key| key.spellings.iter().chain([&key.name]).any(|word| word.eq_ignore_ascii_case(path)))
}

fn all_or_every_error<T>(results: impl Iterator<Item = Result<T, Failure>>) -> Result<Vec<T>, Failure> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(errors.join("\n").into()) }
}

/// A second `duel` becomes `duel-2`, or the next such name that no file has.
fn with_unique_names(scenarios: Vec<Scenario>) -> Vec<Scenario> {
    let mut taken: HashSet<_> = scenarios.iter().map(|scenario| scenario.name().to_owned()).collect();
    let mut seen = HashSet::new();
    let rename = |scenario: Scenario| {
        if seen.insert(scenario.name().to_owned()) {
            return scenario;
        }
        let name = (2..)
            .map(|copy| format!("{}-{copy}", scenario.name()))
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default();
        let file = scenario.files().first().map(|file| file.to_string_lossy()).unwrap_or_default();
        tell(
            "note",
            printable(&format!("two scenarios are called {}, so {file} is shown as {name}", scenario.name())),
        );
        scenario.renamed(name)
    };
    scenarios.into_iter().map(rename).collect()
}
