//! A control for each value of a scenario, from the description of its key.

use doomdie::{
    rules::{Category, Kind},
    scenario::{Owner, Scenario, ScenarioError, Setting},
};
use indexmap::IndexMap;
use serde::Serialize;
use std::{collections::HashMap, iter};

/// A combatant shows these and what its file writes down, and folds the rest away.
const ALWAYS_SHOWN: [&str; 5] = ["count", "level", "hp", "damage", "armor"];
const MOST_STOPS: usize = 200;
/// How far a slider of dice reaches from the file's, either way.
const DICE_STEPS: usize = 8;
const SHARE_STEPS: u8 = 20;

/// The controls of one combatant, one step or one kind of rule.
#[derive(Serialize)]
pub(super) struct Group {
    #[serde(flatten)]
    heading: Heading,
    controls: Vec<Control>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Heading {
    title: String,
    /// `heroes`, `foes`, `step`, `scenario` or `rules`.
    kind: &'static str,
}

#[derive(Serialize)]
struct Control {
    path: String,
    label: String,
    meaning: &'static str,
    value: String,
    /// The value in the file.
    saved: String,
    folded: bool,
    widget: Widget,
    /// The slider's stops, or the words to choose from.
    options: Vec<String>,
    /// Whether it is a part of the game, and so worth sweeping.
    varies: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Widget {
    Slider,
    Switch,
    Menu,
    Ticks,
    Text,
}

/// The controls of `changed`. Their layout follows `saved`, so that nothing moves while a slider does.
pub(super) fn groups(saved: &Scenario, changed: &Scenario) -> Vec<Group> {
    let saved: HashMap<_, _> =
        saved.settings().into_iter().map(|setting| (setting.path.clone(), setting)).collect();
    let mut settings = changed.settings();
    settings.sort_by_key(|setting| place(setting).0);
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for setting in &settings {
        let control = control(saved.get(&setting.path).unwrap_or(setting), setting);
        groups.entry(place(setting).1).or_default().push(control);
    }
    groups.into_iter().map(|(heading, controls)| Group { heading, controls }).collect()
}

/// How far down the page a setting goes, and under which heading.
fn place(setting: &Setting) -> (u8, Heading) {
    let (order, title, kind) = match (&setting.owner, setting.key.category) {
        (Owner::Combatant(side, name), _) => (0, name.clone(), side.name()),
        (Owner::Trait(name), _) => (1, name.clone(), "trait"),
        (Owner::Step(number), _) => (1, format!("Step {number}"), "step"),
        (_, Category::Plain | Category::Weighed) if !setting.label.starts_with("rules.") => {
            (2, "The scenario".into(), "scenario")
        }
        (_, Category::Reading) => (3, "Unclear rules".into(), "rules"),
        (_, Category::Run) => (5, "Title and trials".into(), "rules"),
        _ => (4, "House rules".into(), "rules"),
    };
    (order, Heading { title, kind })
}

fn control(saved: &Setting, now: &Setting) -> Control {
    let (widget, options) = widget(saved, now);
    let is_combatant = matches!(now.owner, Owner::Combatant(..));
    Control {
        path: now.path.clone(),
        label: now.label.trim_start_matches("rules.").trim_start_matches("usage.").to_owned(),
        meaning: now.key.meaning,
        value: now.text(),
        saved: saved.text(),
        folded: is_combatant && !saved.written && !ALWAYS_SHOWN.contains(&now.label.as_str()),
        varies: now.key.category != Category::Run,
        widget,
        options,
    }
}

fn widget(saved: &Setting, now: &Setting) -> (Widget, Vec<String>) {
    let key = now.key;
    let choices = || key.choices().into_iter().flatten().map(str::to_owned).collect();
    let slider = |stops: Vec<String>| {
        (Widget::Slider, key.or_word.iter().map(|word| word.name.to_owned()).chain(stops).collect())
    };
    match key.kind {
        _ if key.category == Category::Run => (Widget::Text, Vec::new()),
        Kind::Whole(min, max) => slider(whole_stops(saved, now, min, max)),
        Kind::Share => slider(share_stops(0)),
        Kind::PositiveShare => slider(share_stops(1)),
        Kind::Dice | Kind::PlainDie => {
            let stops = dice_stops(saved);
            slider(if stops.contains(&now.text()) { stops } else { dice_stops(now) })
        }
        Kind::UsageDie => (Widget::Slider, choices()),
        Kind::Flag => (Widget::Switch, choices()),
        Kind::Word(_) => (Widget::Menu, choices()),
        Kind::Words(words) => (Widget::Ticks, words.iter().map(|word| word.name.to_owned()).collect()),
        _ => (Widget::Text, Vec::new()),
    }
}

/// The key's usual range, widened to hold the value now and to leave room beyond the file's.
fn whole_stops(saved: &Setting, now: &Setting, min: i64, max: i64) -> Vec<String> {
    let (mut low, mut high) = now.key.slider().unwrap_or((min, max));
    let (saved, now) = (saved.value.as_i64(), now.value.as_i64());
    let beyond = saved.filter(|saved| !(low..high).contains(saved)).map(|saved| saved + saved / 2);
    for value in [saved, now, beyond].into_iter().flatten() {
        (low, high) = (low.min(value).max(min), high.max(value).min(max));
    }
    let step = (high.abs_diff(low) as usize).div_ceil(MOST_STOPS).max(1);
    let mut stops: Vec<_> = (low..high).step_by(step).chain([high]).chain(saved).chain(now).collect();
    stops.sort_unstable();
    stops.dedup();
    stops.iter().map(i64::to_string).collect()
}

fn share_stops(first: u8) -> Vec<String> {
    let share = |step| serde_json::Value::from(f64::from(step) / f64::from(SHARE_STEPS)).to_string();
    (first..=SHARE_STEPS).map(share).collect()
}

/// Smaller and larger dice, or constants from 0. A gift that is `none` starts from the plain dice.
fn dice_stops(setting: &Setting) -> Vec<String> {
    let with = |text: String| Setting { value: text.into(), ..setting.clone() };
    let is_word = setting.key.or_word.is_some_and(|word| word.name == setting.text());
    let middle = if is_word { with("d6".into()) } else { setting.clone() };
    let walk = |up| {
        let steps = iter::successors(Some(middle.clone()), |setting| setting.stepped(up).map(with));
        steps.skip(1).map(|setting| setting.text()).take(DICE_STEPS).collect::<Vec<_>>()
    };
    let smaller = walk(false).into_iter().filter(|stop| !stop.starts_with('-')).rev();
    smaller.chain([middle.text()]).chain(walk(true)).collect()
}

/// Every legal value that the control of `path` offers, in the notation of `--vary`.
pub(super) fn offered(saved: &Scenario, changed: &Scenario, path: &str) -> Result<String, ScenarioError> {
    let Some(now) = changed.find(path)?.pop() else { return Ok(String::new()) };
    let mut values = match widget(&saved.find(path)?.pop().unwrap_or_else(|| now.clone()), &now) {
        (Widget::Text, _) => vec![now.text()],
        (Widget::Ticks, words) => iter::once("none".into()).chain(words).collect(),
        (_, options) => options,
    };
    values.retain(|value| changed.set(path, value).is_ok_and(|varied| varied.game().is_ok()));
    let follows = |a: &String, b: &String| a.parse::<i64>().is_ok_and(|a| b.parse() == Ok(a + 1));
    let ranges = values.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{first}..{last}"),
        _ => run.join(","),
    });
    Ok(ranges.collect::<Vec<_>>().join(","))
}
