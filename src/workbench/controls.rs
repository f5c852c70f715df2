//! The control that suits a value, from the description of its key.

use crate::{
    rules::{Category, Kind, common_keys::FIGHT},
    scenario::{Scenario, ScenarioError, Setting},
};
use serde::Serialize;
use std::iter;

const MAX_STOPS: usize = 200;
/// How far a slider of dice reaches from the file's, either way.
const DICE_STEPS: usize = 8;
const SHARE_STEPS: u8 = 20;

/// What a key offers.
#[derive(Serialize)]
pub(super) struct Choices {
    meaning: &'static str,
    /// Its other names, for searching.
    spellings: &'static [&'static str],
    widget: Widget,
    /// The slider's stops, or the words to choose from.
    options: Vec<String>,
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

pub(super) fn choices(saved: &Setting, now: &Setting) -> Choices {
    let (widget, options) = widget(saved, now);
    let meaning = if now.key.name == FIGHT.name { "how many are in this fight" } else { now.key.meaning };
    Choices { meaning, spellings: now.key.spellings, widget, options }
}

fn widget(saved: &Setting, now: &Setting) -> (Widget, Vec<String>) {
    let key = now.key;
    let words = || key.choices().into_iter().flatten().map(str::to_owned).collect();
    let slider = |stops: Vec<String>| {
        (Widget::Slider, key.or_word.iter().map(|word| word.name.to_owned()).chain(stops).collect())
    };
    match key.kind {
        _ if key.category == Category::Run => (Widget::Text, Vec::new()),
        Kind::Whole(..) if key.takes_dice && now.value.is_string() => (Widget::Text, Vec::new()),
        Kind::Whole(min, max) => slider(whole_stops(saved, now, min, max)),
        Kind::Share => slider(share_stops(0, now)),
        Kind::PositiveShare => slider(share_stops(1, now)),
        Kind::Dice | Kind::Amount(_) | Kind::PlainDie => {
            let stops = dice_stops(saved);
            slider(if stops.contains(&now.text()) { stops } else { dice_stops(now) })
        }
        Kind::UsageDie => (Widget::Slider, words()),
        Kind::Flag => (Widget::Switch, words()),
        Kind::Word(_) => (Widget::Menu, words()),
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
    let step = (high.abs_diff(low) as usize).div_ceil(MAX_STOPS).max(1);
    let mut stops: Vec<_> = (low..high).step_by(step).chain([high]).chain(saved).chain(now).collect();
    stops.sort_unstable();
    stops.dedup();
    stops.iter().map(i64::to_string).collect()
}

fn share_stops(first: u8, now: &Setting) -> Vec<String> {
    let even = (first..=SHARE_STEPS).map(|step| f64::from(step) / f64::from(SHARE_STEPS));
    let mut shares: Vec<_> = even.chain(now.value.as_f64()).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup();
    shares.into_iter().map(|share| serde_json::Value::from(share).to_string()).collect()
}

/// Smaller and larger dice, or constants from 0. A word, such as `none` or `weapon`, leads on to the plain dice.
fn dice_stops(setting: &Setting) -> Vec<String> {
    let with = |text: String| Setting { value: text.into(), ..setting.clone() };
    let is_word = setting.key.or_word.is_some_and(|word| word.name == setting.text());
    let is_formula = !is_word && setting.stepped(true).or(setting.stepped(false)).is_none();
    let middle = if is_word || is_formula { with("d6".into()) } else { setting.clone() };
    let walk = |up| {
        let steps = iter::successors(Some(middle.clone()), |setting| setting.stepped(up).map(with));
        steps.skip(1).map(|setting| setting.text()).take(DICE_STEPS).collect::<Vec<_>>()
    };
    let smaller = walk(false).into_iter().filter(|stop| !stop.starts_with('-')).rev();
    let formula = is_formula.then(|| setting.text()).into_iter();
    formula.chain(smaller).chain([middle.text()]).chain(walk(true)).collect()
}

/// Every legal value that the control of `path` offers, as a list to vary over.
pub(super) fn offered(scenario: &Scenario, path: &str) -> Result<String, ScenarioError> {
    let Some(now) = scenario.find(path)?.pop() else { return Ok(String::new()) };
    let mut values = match widget(&now, &now) {
        (Widget::Text, _) => vec![now.text()],
        (Widget::Ticks, words) => iter::once("none".into()).chain(words).collect(),
        (_, options) => options,
    };
    values.retain(|value| scenario.set(path, value).is_ok_and(|varied| varied.game().is_ok()));
    let follows = |a: &String, b: &String| a.parse::<i64>().is_ok_and(|a| b.parse() == Ok(a + 1));
    let ranges = values.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{first}..{last}"),
        _ => run.join(","),
    });
    Ok(ranges.collect::<Vec<_>>().join(","))
}
