//! Ranges of values, their round numbers, and where they fall on the canvas.

use crate::report::figure::DisplayUnit;

/// Larger values are taken for infinite, so that no width overflows.
const LARGEST: f64 = 1e30;

/// A value and its label.
pub(super) type Tick = (f64, String);

#[derive(Debug, Clone, Copy)]
pub(super) struct Span {
    pub low: f64,
    pub high: f64,
    pub unit: DisplayUnit,
}

impl Span {
    /// The least span that holds every finite value, if there is one. It always has some width.
    pub fn over(values: impl IntoIterator<Item = f64>, unit: DisplayUnit) -> Option<Self> {
        let values = values.into_iter().filter(|value| value.abs() < LARGEST);
        let (low, high) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let size = low.abs().max(high.abs()).max(1.0);
        if high - low > size * 1e-7 {
            return Some(Self { low, high, unit });
        }
        let reach = (size * 1e-3).max(1.0);
        Some(match unit {
            DisplayUnit::Chance => Self { low: 0.0, high: 1.0, unit },
            DisplayUnit::Number if low == 0.0 => Self { low, high: reach, unit },
            _ => Self { low: low - reach / unit.scale(), high: high + reach / unit.scale(), unit },
        })
    }

    /// The span widened to a fifth of its values' size, so that a change that is small beside them looks small.
    /// Changes of a chance get a point either way.
    pub fn in_proportion(self) -> Self {
        let width =
            if self.unit == DisplayUnit::Points { 0.02 } else { self.low.abs().max(self.high.abs()) / 5.0 };
        if self.high - self.low >= width {
            return self;
        }
        let high = (self.low + self.high + width) / 2.0;
        let high = if self.unit == DisplayUnit::Chance { high.min(self.high.max(1.0)) } else { high };
        Self { low: high - width, high, ..self }
    }

    /// The span widened to begin and end on a tick, and those ticks.
    pub fn with_round_ends(self, max_ticks: usize) -> (Self, Vec<Tick>) {
        let step = self.step(max_ticks);
        let low = (self.low / step + 1e-6).floor() * step;
        let widened = Self { low, high: (self.high / step - 1e-6).ceil() * step, ..self };
        (widened, widened.ticks_every(step))
    }

    fn step(self, max_ticks: usize) -> f64 {
        round_step((self.high - self.low) / (max_ticks - 1) as f64)
    }

    /// The round numbers in the span, with their labels.
    pub fn ticks(self, max: usize) -> Vec<Tick> {
        self.ticks_every(self.step(max))
    }

    fn ticks_every(self, step: f64) -> Vec<Tick> {
        let decimals = (-libm::log10(step * self.unit.scale()) - 1e-3).ceil() as usize;
        let multiples = (self.low / step - 1e-4).ceil() as i64..=(self.high / step + 1e-4).floor() as i64;
        let tick = |multiple| {
            let value = multiple as f64 * step;
            (value, self.unit.digits(value * self.unit.scale(), decimals) + self.unit.symbol())
        };
        multiples.map(tick).collect()
    }

    /// How far along the span a value lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        (value.max(self.low).min(self.high) - self.low) / (self.high - self.low)
    }

    pub fn onto(self, from: f64, to: f64) -> Scale {
        Scale { span: self, from, to }
    }
}

/// A span laid between two coordinates.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    pub span: Span,
    pub from: f64,
    pub to: f64,
}

impl Scale {
    pub fn at(self, value: f64) -> f64 {
        self.from + (self.to - self.from) * self.span.share(value)
    }

    /// The length of one unit.
    pub fn pitch(self) -> f64 {
        (self.to - self.from).abs() / (self.span.high - self.span.low)
    }
}

/// The least number that reaches `min` and is 1, 2 or 5 times a power of ten.
pub(super) fn round_step(min: f64) -> f64 {
    let power = libm::exp10(libm::log10(min).floor());
    let reaches = |step: &f64| *step >= min * (1.0 - 1e-9);
    [power, 2.0 * power, 5.0 * power].into_iter().find(reaches).unwrap_or(10.0 * power)
}
