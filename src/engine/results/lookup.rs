//! Finds a metric by its path.

use super::metric::{Metric, Scope};
use crate::engine::EngineError;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The Spanish for parts of a path.
const SPANISH: &[(&str, &[&str])] = &[
    ("win", &["victoria"]),
    ("loss", &["derrota"]),
    ("draw", &["empate"]),
    ("rounds", &["rondas", "asaltos"]),
    ("damage_dealt", &["daño_infligido"]),
    ("damage_taken", &["daño_recibido"]),
    ("hp_left", &["pg_restantes"]),
    ("down", &["caídos"]),
    ("killed", &["muerte"]),
    ("doomed", &["condenado"]),
    ("unconscious", &["inconsciente"]),
    ("uses", &["usos"]),
    ("steps", &["pasos"]),
    ("heroes", &["personajes"]),
    ("foes", &["enemigos"]),
    ("actions", &["acciones"]),
    ("times", &["veces"]),
];

/// Whether each part of a path is that of the metric, in English or in Spanish.
fn is_spelt(name: &str, metric: &Metric) -> bool {
    let is_same = |(written, own): (&str, &str)| {
        let spanish = SPANISH.iter().filter(|(english, _)| *english == own).flat_map(|(_, words)| *words);
        spanish.chain([&own]).any(|word| plain(word).eq(plain(written)))
    };
    let (written, own) = (name.split('.'), metric.name.split('.'));
    written.clone().count() == own.clone().count() && written.zip(own).all(is_same)
}

fn plain(text: &str) -> impl Iterator<Item = char> {
    text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase)
}

/// `rounds.p90` as `("rounds", 90.0)`.
fn as_percentile(name: &str) -> Option<(&str, f64)> {
    let (base, percent) = name.rsplit_once(".p")?;
    Some((base, percent.parse().ok()?))
}

/// A step that has a name answers to its number too.
fn by_step_number<'a>(name: &str, metrics: &'a [Metric]) -> Option<&'a Metric> {
    let (number, rest) = name.strip_prefix("steps.")?.split_once('.')?;
    let step = number.parse().ok()?;
    metrics.iter().find(|metric| metric.step == Some(step) && metric.name.splitn(3, '.').nth(2) == Some(rest))
}

/// Letter case and accents matter only where two names differ in nothing else.
pub(crate) fn find(name: &str, metrics: &[Metric]) -> Option<Metric> {
    let named = |name: &str| {
        metrics
            .iter()
            .find(|metric| metric.name == name)
            .or_else(|| metrics.iter().find(|metric| is_spelt(name, metric)))
            .or_else(|| by_step_number(name, metrics))
    };
    named(name)
        .cloned()
        .or_else(|| as_percentile(name).and_then(|(base, percent)| named(base)?.percentile(percent)))
}

pub(crate) fn find_or_advise(name: &str, all: &[Metric]) -> Result<Metric, EngineError> {
    find(name, all).ok_or_else(|| EngineError::UnknownMetric {
        name: name.escape_debug().to_string(),
        advice: advice(name, all),
    })
}

fn advice(name: &str, all: &[Metric]) -> String {
    if as_percentile(name).is_some_and(|(base, _)| find(base, all).is_some()) {
        return "percentiles run from p1 to p99, and only numbers such as `rounds` have them".to_owned();
    }
    let likeness = |metric: &&Metric| strsim::jaro_winkler(name, &metric.name);
    match all
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|metric| likeness(metric) > 0.8)
    {
        Some(metric) => format!("did you mean `{}`?", metric.name.escape_debug()),
        None => {
            let headline = all.iter().filter(|metric| metric.scope == Scope::Headline);
            format!("try {}", headline.map(|metric| metric.name.as_str()).collect::<Vec<_>>().join(", "))
        }
    }
}
