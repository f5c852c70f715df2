//! Numbers as people read them: no more digits than the interval supports.

use std::fmt;

const EXACT_DECIMALS: usize = 2;
/// A very small exact figure gets more decimals, up to this many, rather than reading as nothing.
const RARE_DECIMALS: usize = 4;
const MAX_DECIMALS: usize = 6;
/// Sums of exact chances carry about this much rounding error, which is no finding.
const ROUNDING_ERROR: f64 = 1e-12;

/// What a figure measures.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum DisplayUnit {
    #[default]
    Number,
    Change,
    Chance,
    Points,
}

impl DisplayUnit {
    /// Shown units for each stored one.
    pub(super) fn scale(self) -> f64 {
        if matches!(self, Self::Chance | Self::Points) { 100.0 } else { 1.0 }
    }

    pub(super) fn is_signed(self) -> bool {
        matches!(self, Self::Change | Self::Points)
    }

    /// Writes a number that is already in shown units, with its sign but no symbol.
    pub(super) fn digits(self, shown: f64, decimals: usize) -> String {
        let digits = format!("{:.decimals$}", shown.abs());
        if is_zero(&digits) {
            return "0".into();
        }
        if self == Self::Chance && digits.starts_with("100") {
            return "100".into();
        }
        let plus = if self.is_signed() { "+" } else { "" };
        format!("{}{digits}", if shown < 0.0 { "-" } else { plus })
    }

    pub(super) fn symbol(self) -> &'static str {
        if self == Self::Chance { "%" } else { "" }
    }
}

fn is_zero(digits: &str) -> bool {
    digits.bytes().all(|digit| matches!(digit, b'0' | b'.'))
}

/// A result, exact or with its interval. It displays as it should read in a sentence.
///
/// ```
/// use doomdie::report::Figure;
///
/// let win = Figure::chance(0.7324).within(0.7226, 0.7419);
/// assert_eq!(win.to_string(), "73%");
/// assert_eq!(win.in_full(), "73% (72–75%)");
/// assert_eq!(Figure::points(-0.052).to_string(), "-5.20 points");
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figure {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) unit: DisplayUnit,
    min_decimals: usize,
}

impl Figure {
    /// A chance, given as a fraction and shown as a percentage.
    pub fn chance(value: f64) -> Self {
        Self::exact(value, DisplayUnit::Chance)
    }

    /// A mean or any other plain number.
    pub fn number(value: f64) -> Self {
        Self::exact(value, DisplayUnit::Number)
    }

    /// A difference of two chances, given as a fraction and shown in signed percentage points.
    pub fn points(value: f64) -> Self {
        Self::exact(value, DisplayUnit::Points)
    }

    /// A difference of two plain numbers, shown with its sign.
    pub fn change(value: f64) -> Self {
        Self::exact(value, DisplayUnit::Change)
    }

    fn exact(value: f64, unit: DisplayUnit) -> Self {
        Self { value, low: value, high: value, unit, min_decimals: 0 }
    }

    /// Gives the figure its interval. Equal bounds leave it exact.
    #[must_use]
    pub fn within(self, low: f64, high: f64) -> Self {
        Self { low, high, ..self }
    }

    /// Adds decimals until `agrees` says of the rounded figure what it says of the true one, so that rounding
    /// cannot carry it across a bound.
    pub(super) fn precise_enough(self, agrees: impl Fn(f64) -> bool) -> Self {
        let is_enough = |&decimals: &usize| {
            let steps = libm::exp10(decimals as f64) * self.unit.scale();
            agrees((self.value * steps).round() / steps) == agrees(self.value)
        };
        Self { min_decimals: (self.decimals()..12).find(is_enough).unwrap_or(12), ..self }
    }

    /// The interval, rounded outwards, unless the figure is exact.
    pub fn interval(&self) -> Option<String> {
        if !self.has_interval() {
            return None;
        }
        let decimals = self.decimals().max(self.min_decimals);
        let steps = libm::exp10(decimals as f64);
        let in_steps = |bound: f64| bound * self.unit.scale() * steps;
        // The nudge keeps a bound that is already round, such as 0.29, from moving a whole step.
        let low = self.unit.digits((in_steps(self.low) + 1e-6).floor() / steps, decimals);
        let high = self.unit.digits((in_steps(self.high) - 1e-6).ceil() / steps, decimals);
        let to = if self.unit.is_signed() || self.low < 0.0 { " to " } else { "–" };
        Some(format!("{low}{to}{high}{}", self.unit.symbol()))
    }

    /// The figure followed by its interval, if it has one.
    pub fn in_full(&self) -> String {
        self.interval().map_or_else(|| self.to_string(), |interval| format!("{self} ({interval})"))
    }

    /// The figure without its sign, for a sentence that gives the direction in words: "costs 5.2 points".
    pub fn magnitude(&self) -> String {
        self.to_string().trim_start_matches(['+', '-']).to_owned()
    }

    pub(super) fn has_interval(&self) -> bool {
        self.high > self.low && (self.high - self.low).is_finite()
    }

    /// The figure with at most this many decimals and no word for its unit, for tight places.
    pub(super) fn brief(&self, max_decimals: usize) -> String {
        if !self.value.is_finite() {
            return "n/a".into();
        }
        let decimals = self.decimals().min(max_decimals).max(self.min_decimals);
        let digits = self.unit.digits(self.value * self.unit.scale(), decimals);
        if self.unit != DisplayUnit::Chance {
            return digits;
        }
        let step = 1.0 / libm::exp10(decimals as f64);
        if digits == "0" && self.value > 0.0 {
            format!("<{step:.decimals$}%")
        } else if digits == "100" && self.value < 1.0 - ROUNDING_ERROR {
            format!(">{:.decimals$}%", 100.0 - step)
        } else {
            digits + "%"
        }
    }

    fn decimals(&self) -> usize {
        let to_reach = |size: f64| (-libm::log10(size * self.unit.scale()) - 1e-9).ceil() as usize;
        if self.has_interval() {
            return to_reach(self.high - self.low).min(MAX_DECIMALS);
        }
        let from_edge =
            if self.unit == DisplayUnit::Chance { self.value.min(1.0 - self.value) } else { self.value };
        to_reach(from_edge.abs()).clamp(EXACT_DECIMALS, RARE_DECIMALS)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = self.brief(MAX_DECIMALS);
        let word = match (self.unit, brief.as_str()) {
            (DisplayUnit::Points, "+1" | "-1") => " point",
            (DisplayUnit::Points, _) if self.value.is_finite() => " points",
            _ => "",
        };
        write!(f, "{brief}{word}")
    }
}

/// A whole number with commas between its thousands: `1,000,000`.
pub fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}
