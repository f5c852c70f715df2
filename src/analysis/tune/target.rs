//! What a designer wants of a metric: as written, and once its unit is known.

use crate::{
    analysis::{AnalysisError, Difference, SPREAD},
    engine::Unit,
    scenario::parse_number,
};
use std::{fmt, str::FromStr};

/// How near a chance must come to a point target, unless told otherwise. For a number it is this share of the
/// target, or of 1 if that is more.
const USUAL_TOLERANCE: f64 = 0.05;
/// The largest share that the usual tolerance takes of the way from the target to 0, or for a chance to 1.
const RELATIVE_TOLERANCE: f64 = 0.25;
/// The step of a target that is 0 or certainty, and so has no tolerance.
const EDGE_STEP: f64 = 1e-4;

/// What is wanted of a metric, read from `win=0.75`, `rounds=3..5`, `win>=85%` or `killed<0.1`.
#[derive(Clone, Debug, PartialEq)]
pub struct TuneTarget {
    metric: String,
    goal: Goal,
    text: String,
}

/// Where a figure should lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// Within a tolerance of this.
    Near(f64),
    /// From the first to the second, inclusive.
    Between(f64, f64),
    /// This or more.
    AtLeast(f64),
    /// This or less.
    AtMost(f64),
    /// More than this.
    Above(f64),
    /// Less than this.
    Below(f64),
}

impl FromStr for TuneTarget {
    type Err = AnalysisError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let refuse = |fault: &str, fix: &str| {
            AnalysisError::request(format!("the target `{}` {fault}", text.escape_debug()), fix)
        };
        let examples = "write it like win=0.75, rounds=3..5 or, in quotes, \"win>=0.85\"";
        let plain = text.replace('≥', ">=").replace('≤', "<=");
        let signs = ['=', '<', '>'];
        let (metric, rest) = plain.split_at(plain.find(signs).unwrap_or(plain.len()));
        let value = rest.trim_start_matches(signs);
        let number = |text| parse_number(text).ok_or_else(|| refuse("needs a number", examples));
        let goal = match (&rest[..rest.len() - value.len()], value.split_once("..")) {
            _ if metric.trim().is_empty() => return Err(refuse("names no metric", examples)),
            ("=", Some((low, high))) => {
                // In `70..80%` the sign is meant for both.
                let shared = high.trim().ends_with('%') && !low.contains('%') && number(low)? > 1.0;
                Goal::Between(number(low)? / if shared { 100.0 } else { 1.0 }, number(high)?)
            }
            ("=", None) => Goal::Near(number(value)?),
            (">=", _) => Goal::AtLeast(number(value)?),
            ("<=", _) => Goal::AtMost(number(value)?),
            (">", _) => Goal::Above(number(value)?),
            ("<", _) => Goal::Below(number(value)?),
            _ => return Err(refuse("needs `=`, `>=` or `<=` and a number", examples)),
        };
        match goal {
            Goal::Between(low, high) if low > high => {
                Err(refuse("runs backwards", "put the smaller end first"))
            }
            _ => Ok(Self { metric: metric.trim().to_owned(), goal, text: text.trim().to_owned() }),
        }
    }
}

impl fmt::Display for TuneTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl TuneTarget {
    /// The metric, as written.
    pub fn metric(&self) -> &str {
        &self.metric
    }

    /// Nobody wants more spread than they can get, so `spread=0.05` is a ceiling.
    pub(super) fn goal(&self) -> Goal {
        match self.goal {
            Goal::Near(max) if self.is_spread() => Goal::AtMost(max),
            goal => goal,
        }
    }

    pub(super) fn is_spread(&self) -> bool {
        self.metric.eq_ignore_ascii_case(SPREAD)
    }

    fn check(&self, unit: Unit) -> Result<(), AnalysisError> {
        let (min, max) = self.goal.ends();
        let (fault, fix) = match unit {
            _ if min < 0.0 => ("is below 0, which no figure is", "use 0 or more".to_owned()),
            Unit::Chance if max > 1.0 && max <= 100.0 && !self.text.contains('%') => (
                "is above 1, and a chance runs from 0 to 1",
                format!("did you mean {max}%, or {}?", max / 100.0),
            ),
            Unit::Chance if max > 1.0 => ("is above 100%", "use a chance such as 0.75 or 75%".to_owned()),
            Unit::Number if self.text.ends_with('%') => {
                ("is a percentage of something that is not a chance", "use a plain number".to_owned())
            }
            _ => return Ok(()),
        };
        Err(AnalysisError::request(format!("the target `{}` {fault}", self.text.escape_debug()), fix))
    }
}

impl Goal {
    /// The least and the most of the numbers that it names.
    fn ends(self) -> (f64, f64) {
        match self {
            Self::Between(low, high) => (low, high),
            Self::Near(at) | Self::AtLeast(at) | Self::AtMost(at) | Self::Above(at) | Self::Below(at) => {
                (at, at)
            }
        }
    }
}

/// A target with the figures that meet it worked out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TargetRange {
    /// Which of a candidate's measurements it judges.
    pub(crate) column: usize,
    /// What kind of number that is.
    pub(crate) unit: Unit,
    /// What was asked for.
    pub(crate) goal: Goal,
    /// The least that meets it, which may be minus infinity.
    pub(crate) low: f64,
    /// The most that meets it, which may be infinite.
    pub(crate) high: f64,
    /// The figure that would meet it best.
    pub(super) ideal: f64,
    /// Misses of different metrics are compared in these steps.
    pub(super) step: f64,
    /// Only the most definite ranges choose among the candidates that meet them all.
    pub(super) definiteness: u8,
}

impl TargetRange {
    pub(super) fn new(
        target: &TuneTarget,
        column: usize,
        unit: Unit,
        tolerance: Option<f64>,
    ) -> Result<Self, AnalysisError> {
        const CLEAR_OF: f64 = 2.0 * Difference::ROUNDING;
        target.check(unit)?;
        let goal = target.goal();
        let middle = f64::midpoint(goal.ends().0, goal.ends().1);
        let (size, room) =
            if unit == Unit::Chance { (1.0, middle.min(1.0 - middle)) } else { (middle.max(1.0), middle) };
        let usual = (USUAL_TOLERANCE * size).min(RELATIVE_TOLERANCE * room);
        let step = if usual > 0.0 { usual } else { EDGE_STEP };
        let (low, high, definiteness) = match goal {
            Goal::Near(value) => {
                let tolerance = checked(tolerance.unwrap_or(usual), unit)?;
                (value - tolerance, value + tolerance, 2)
            }
            Goal::Between(low, high) => (low, high, 1),
            Goal::AtLeast(low) => (low, f64::INFINITY, 0),
            Goal::Above(low) => (low + CLEAR_OF, f64::INFINITY, 0),
            Goal::AtMost(high) => (f64::NEG_INFINITY, high, 0),
            Goal::Below(high) => (f64::NEG_INFINITY, high - CLEAR_OF, 0),
        };
        let (ideal, definiteness) = if target.is_spread() { (0.0, 2) } else { (middle, definiteness) };
        Ok(Self { column, unit, goal, low, high, ideal, step, definiteness })
    }

    pub(crate) fn is_met_by(&self, value: f64) -> bool {
        self.miss(value) == 0.0
    }

    /// How far outside it a figure is.
    pub(super) fn miss(&self, value: f64) -> f64 {
        let miss = (self.low - value).max(value - self.high);
        if miss > Difference::ROUNDING { miss } else { 0.0 }
    }
}

fn checked(tolerance: f64, unit: Unit) -> Result<f64, AnalysisError> {
    let (fault, fix) = match unit {
        _ if tolerance < 0.0 || !tolerance.is_finite() => {
            ("must be 0 or more", "write it like 0.02".to_owned())
        }
        Unit::Chance if tolerance >= 1.0 => {
            ("would let any chance pass", format!("did you mean {tolerance}%?"))
        }
        _ => return Ok(tolerance),
    };
    Err(AnalysisError::request(format!("the tolerance is {tolerance}, and {fault}"), fix))
}
