//! What is one more point of each thing worth?

use super::{
    AnalysisError, Difference, Finding, Measurement, Options, Shift,
    shared::shift::{Shifts, changing, leaders, settable},
};
use crate::{
    engine::Estimate,
    rules::Category,
    scenario::{Owner, Scenario, Setting, Side},
};

/// What [`weights`] is asked.
#[derive(Clone, Debug, Default)]
pub struct WeightsRequest {
    /// The metric's path. The default is `win`, or `uses` for a usage die.
    pub metric: Option<String>,
    /// The path whose step up is the unit of the exchange rates. The default is the first hero's weapon bonus.
    pub per: Option<String>,
}

/// What one step of each thing does to a metric.
#[derive(Clone, Debug)]
pub struct Weights {
    /// What was weighed.
    pub scenario: Scenario,
    /// The metric with nothing changed.
    pub base: Measurement,
    /// The chance of a draw with nothing changed.
    pub draws: f64,
    /// The clear first, by their larger step; then the unclear; then what changed nothing.
    pub weights: Vec<Weight>,
    /// The places of the weight that matters most and of any that it doesn't clearly outweigh.
    pub leaders: Vec<usize>,
    /// The place of the weight that is the unit of the rates. There are rates only if its step is clear.
    pub(crate) yardstick: Option<usize>,
    /// How many comparisons the findings allow for.
    pub(crate) comparisons: usize,
}

/// One value of the scenario, a step either way.
#[derive(Clone, Debug)]
pub struct Weight {
    /// The value as it stands.
    pub setting: Setting,
    /// One step down, if that is legal and can be carried.
    pub down: Option<WeightStep>,
    /// One step up, if that is legal and can be carried.
    pub up: Option<WeightStep>,
}

/// One step of one value.
#[derive(Clone, Debug)]
pub struct WeightStep {
    /// The value after the step.
    pub value: String,
    /// What that does.
    pub shift: Shift,
    /// The same in steps of the yardstick, with a 95% interval. None unless both differences are beyond doubt.
    pub rate: Option<Estimate>,
}

impl Weights {
    /// Whether the yardstick's own step is clear enough to divide by.
    pub fn has_rates(&self) -> bool {
        self.weights.iter().flat_map(Weight::steps).any(|step| step.rate.is_some())
    }
}

impl Weight {
    /// The steps that can be taken, down first.
    pub fn steps(&self) -> impl Iterator<Item = &WeightStep> {
        self.down.iter().chain(&self.up)
    }

    /// Whether neither step changed anything.
    pub fn is_unchanged(&self) -> bool {
        self.steps().all(|step| step.shift.is_unchanged())
    }

    /// The step that does more.
    pub fn larger(&self) -> Option<&WeightStep> {
        self.up.iter().chain(&self.down).min_by_key(|step| step.shift.rank())
    }
}

/// Steps each attribute, die size, bonus, armour and level of each combatant up and down, one at a time.
///
/// ```
/// use doomdie::{analysis::{Options, WeightsRequest, weights}, scenario::Scenario};
///
/// let duel = Scenario::parse("system = 'doom'\nheroes.knight.str = 13\nfoes.bandit.level = 2", "duel")?;
/// let found = weights(&duel, &WeightsRequest::default(), &Options::default())?;
/// let of = |path| found.weights.iter().find(|weight| weight.setting.path == path).unwrap();
/// assert!(of("heroes.knight.shield").up.as_ref().unwrap().rate.unwrap().value > 1.0);
/// assert!(of("heroes.knight.cha").is_unchanged());
/// # Ok::<(), doomdie::analysis::AnalysisError>(())
/// ```
pub fn weights(
    scenario: &Scenario,
    weighing: &WeightsRequest,
    options: &Options,
) -> Result<Weights, AnalysisError> {
    let settings = settable(scenario, |setting| {
        setting.key.category == Category::Weighed && takes_part(scenario, &setting.owner)
    });
    let per = weighing.per.as_deref().map(|path| chosen_yardstick(scenario, &settings, path)).transpose()?;
    let steps: Vec<_> = (settings.iter().enumerate())
        .flat_map(|(place, setting)| [false, true].map(|up| Some((place, up, setting.stepped(up)?))))
        .flatten()
        .filter(|(place, _, value)| can_be_carried(scenario, &settings[*place], value))
        .collect();
    let changes = |step: usize| {
        let (setting, value) = (&settings[steps[step].0], &steps[step].2);
        changing(&settings, &setting.label, |other| (other.path == setting.path).then(|| value.clone()))
    };
    let Shifts { base, draws, each, comparisons } =
        Shifts::measure(scenario, steps.len(), changes, weighing.metric.as_deref(), options)?;

    let mut weights: Vec<_> =
        settings.into_iter().map(|setting| Weight { setting, down: None, up: None }).collect();
    for ((place, up, value), shift) in steps.into_iter().zip(each) {
        let Weight { down: lower, up: higher, .. } = &mut weights[place];
        *(if up { higher } else { lower }) = shift.map(|shift| WeightStep { value, shift, rate: None });
    }
    weights.retain(|weight| weight.steps().next().is_some());
    let per = per.or_else(|| usual_yardstick(scenario, &weights));
    weights.sort_by_key(|weight| weight.larger().map(|step| step.shift.rank()));
    let yardstick = weights.iter().position(|weight| Some(&weight.setting.path) == per.as_ref());
    yardstick.into_iter().for_each(|yardstick| add_rates(&mut weights, yardstick));
    let larger = weights.iter().filter_map(Weight::larger).map(|step| &step.shift);
    let leaders = leaders(larger.enumerate(), comparisons);
    Ok(Weights { scenario: scenario.clone(), base, draws, weights, leaders, yardstick, comparisons })
}

fn takes_part(scenario: &Scenario, owner: &Owner) -> bool {
    match owner {
        Owner::Combatant(side, name) => scenario.in_play().contains(&(side.name(), name.as_str())),
        Owner::Trait(name) => scenario.in_play().contains(&("traits", name.as_str())),
        Owner::Scenario | Owner::Step(_) => true,
    }
}

/// Whether the value goes with the rest of its owner's kit.
fn can_be_carried(scenario: &Scenario, setting: &Setting, value: &str) -> bool {
    let (Owner::Combatant(side, name), Some(combat)) = (&setting.owner, &scenario.system().combat) else {
        return true;
    };
    let has = |(key, value): (&str, &str)| {
        let found = scenario.find(&format!("{}.{name}.{key}", side.name()));
        found.is_ok_and(|found| found.iter().any(|other| other.text() == value))
    };
    let new = (setting.label.as_str(), value);
    !combat
        .advice
        .conflicts
        .iter()
        .any(|&[one, other]| (new == one && has(other)) || (new == other && has(one)))
}

fn chosen_yardstick(scenario: &Scenario, weighed: &[Setting], path: &str) -> Result<String, AnalysisError> {
    match &scenario.find(path)?[..] {
        [only] if weighed.iter().any(|setting| setting.path == only.path) => Ok(only.path.clone()),
        _ => Err(AnalysisError::request(
            format!(
                "`{}` is not one of the values that are weighed, so it cannot be the unit",
                path.escape_debug()
            ),
            "name one attribute, die, bonus, armour or level of someone who takes part",
        )),
    }
}

/// The weapon bonus of the first hero who has a use for it.
fn usual_yardstick(scenario: &Scenario, weights: &[Weight]) -> Option<String> {
    let bonus = scenario.system().combat.as_ref()?.advice.weapon_bonus;
    let bonuses = weights.iter().filter(|Weight { setting, .. }| {
        matches!(setting.owner, Owner::Combatant(Side::Heroes, _)) && setting.label == bonus
    });
    bonuses.min_by_key(|weight| weight.is_unchanged()).map(|weight| weight.setting.path.clone())
}

/// A yardstick that cannot go up, such as a shield that is already there, is measured by its step down.
fn add_rates(weights: &mut [Weight], yardstick: usize) {
    let Weight { down, up, .. } = &weights[yardstick];
    let is_up = up.is_some();
    let Some(unit) = up.as_ref().or(down.as_ref()).filter(|step| step.shift.is_clear()) else { return };
    let (unit, sign) = (unit.shift.difference, if is_up { 1.0 } else { -1.0 });
    for (place, weight) in weights.iter_mut().enumerate() {
        for (step, up) in [(&mut weight.down, false), (&mut weight.up, true)] {
            let Some(step) =
                step.as_mut().filter(|step| matches!(step.shift.finding, Finding::Clear | Finding::Nothing))
            else {
                continue;
            };
            let is_the_unit = place == yardstick && up == is_up;
            step.rate = if is_the_unit {
                Some(Estimate::exact(sign))
            } else {
                rate(step.shift.difference, unit, sign)
            };
        }
    }
}

/// The widest quotient of two intervals that hold together 95% of the time, however their errors are related.
fn rate(change: Difference, unit: Difference, sign: f64) -> Option<Estimate> {
    let (top, bottom) = (change.among(2), unit.among(2));
    let corners =
        [top.low / bottom.low, top.low / bottom.high, top.high / bottom.low, top.high / bottom.high];
    let corners = corners.map(|corner| sign * corner);
    (bottom.low * bottom.high > 0.0).then(|| Estimate {
        value: sign * top.value / bottom.value,
        low: corners.into_iter().fold(f64::INFINITY, f64::min),
        high: corners.into_iter().fold(f64::NEG_INFINITY, f64::max),
    })
}
