//! Axes, with as many labels as fit.

use super::Axis;
use super::canvas::{Anchor, Canvas, GAP, MARGIN, TextStyle, USUAL_WIDTH};
use super::font::Font;
use super::palette::{GRID, MUTED};
use super::scale::{Scale, Span, Tick, round_step};
use crate::report::figure::DisplayUnit;

pub(super) const PLOT_HEIGHT: f64 = 190.0;
const VERTICAL_TICKS: usize = 7;
const TICK_LENGTH: f64 = 4.0;
/// A chart grows to show this many names along one side.
const MAX_NAMES: usize = 300;
/// Room for the labels of a vertical axis, and the margins.
const BESIDE_PLOT: f64 = 100.0;
/// Numbers up to this wide are thinned out rather than turned on end.
const SHORT_NAME: f64 = 42.0;
const LONGEST_TURNED_NAME: f64 = 130.0;

/// An axis label that names its unit where the ticks do not.
pub(super) fn with_unit(label: &str, unit: DisplayUnit) -> String {
    if unit == DisplayUnit::Points && !label.contains("point") {
        format!("{label} (percentage points)")
    } else {
        label.into()
    }
}

/// The round numbers of a horizontal scale, as many as can be read.
pub(super) fn horizontal_ticks(scale: Scale, only_whole: bool) -> Vec<Tick> {
    let mut ticks = Vec::new();
    for max in [21, 13, 9, 6, 4, 3, 2] {
        ticks = scale.span.ticks(max);
        if only_whole && ticks.iter().any(|(value, _)| (value - value.round()).abs() > 1e-3) {
            let wholes = scale.span.low.ceil() as i64..=scale.span.high.floor() as i64;
            ticks = wholes.map(|whole| (whole as f64, whole.to_string())).collect();
        }
        // A label at an edge is pushed inwards by up to half its width.
        let room = Font::LABEL.widest(ticks.iter().map(|(_, label)| label)) * 1.5 + GAP;
        if ticks.windows(2).all(|pair| (pair[1].0 - pair[0].0) * scale.pitch() >= room) {
            break;
        }
    }
    ticks
}

impl Axis {
    /// A span in which each position has an equal slot.
    pub(super) fn slots(&self) -> Span {
        Span { low: -0.5, high: self.places.len() as f64 - 0.5, unit: DisplayUnit::Number }
    }

    pub(super) fn span(&self) -> Option<Span> {
        let numbers = Span::over(self.places.iter().copied(), DisplayUnit::Number)?;
        Some(if self.names.is_some() { self.slots() } else { numbers })
    }

    /// Whether every position has to be labelled, since a reader cannot work out a name from its neighbours.
    pub(super) fn needs_every_label(&self) -> bool {
        self.names.as_ref().is_some_and(|names| names.len() <= MAX_NAMES && !are_numbers(names))
    }

    /// The width of a chart that has this axis along its foot.
    pub(super) fn chart_width(&self) -> f64 {
        let labels = if self.needs_every_label() { self.places.len() } else { 0 };
        (BESIDE_PLOT + labels as f64 * Font::LABEL.line_height()).ceil().max(USUAL_WIDTH)
    }

    pub(super) fn labels(&self) -> Vec<String> {
        self.names.clone().unwrap_or_else(|| self.places.iter().map(f64::to_string).collect())
    }

    /// The indices of the positions from left to right, thinned evenly when there are more than can be seen.
    pub(super) fn visible(&self) -> Vec<usize> {
        const MAX_VISIBLE: usize = 1000;
        let mut all: Vec<_> =
            (0..self.places.len()).filter(|&index| self.places[index].is_finite()).collect();
        all.sort_by(|&a, &b| self.places[a].total_cmp(&self.places[b]));
        if all.len() <= MAX_VISIBLE {
            all
        } else {
            (0..MAX_VISIBLE).map(|nth| all[nth * (all.len() - 1) / (MAX_VISIBLE - 1)]).collect()
        }
    }
}

impl Canvas {
    /// Draws a labelled vertical axis with its grid. Gives its scale and the left edge of the plot.
    pub(super) fn vertical_axis(&mut self, label: &str, span: Span, height: f64) -> (Scale, f64) {
        self.paragraph(&with_unit(label, span.unit), TextStyle::muted(Anchor::Start));
        let top = self.bottom + Font::LABEL.line_height() * 0.8;
        self.bottom = top + height;
        let (span, ticks) = span.with_round_ends(VERTICAL_TICKS);
        let scale = span.onto(self.bottom, top);
        if span.low > 0.0 {
            self.footnote(format!("The vertical axis starts at {}, not at 0.", ticks[0].1));
        }
        let left = MARGIN + Font::LABEL.widest(ticks.iter().map(|(_, label)| label)) + GAP;
        for (value, label) in ticks {
            let y = scale.at(value);
            self.line([(left, y), (self.right(), y)], if value == 0.0 { MUTED } else { GRID }, 1.0);
            self.text(label, (left - GAP, y), TextStyle::muted(Anchor::End));
        }
        (scale, left)
    }

    /// Labels `axis` below everything so far.
    pub(super) fn horizontal_axis(&mut self, axis: &Axis, scale: Scale) {
        match &axis.names {
            Some(names) => self.name_axis(&axis.label, names, scale),
            None => {
                let only_whole = axis.places.iter().all(|place| place.fract() == 0.0);
                self.number_axis(&axis.label, horizontal_ticks(scale, only_whole), scale);
            }
        }
    }

    pub(super) fn number_axis(&mut self, label: &str, ticks: Vec<Tick>, scale: Scale) {
        let labels = ticks.into_iter().map(|(value, label)| (scale.at(value), vec![label]));
        self.level_labels(labels.collect());
        self.axis_title(&with_unit(label, scale.span.unit), scale);
    }

    /// Labels positions 0, 1, 2 and so on: level if the names fit, else thinned out or turned on end.
    pub(super) fn name_axis(&mut self, label: &str, names: &[String], scale: Scale) {
        let font = Font::LABEL;
        let pitch = scale.pitch();
        let every = |room, width, lines| {
            let fitted = font.fit_apart(names, width, lines);
            thinned(names, room, pitch).map(move |index| (scale.at(index as f64), fitted[index].clone()))
        };
        let widest = font.widest(names);
        let words_fit = || {
            font.widest(names.iter().flat_map(|name| name.split_inclusive([' ', '.', '-']))) <= pitch - 2.0
        };
        // The last label may be pushed in from the edge, towards its neighbour.
        let room = widest + GAP + (widest / 2.0 - pitch / 2.0 - MARGIN + TICK_LENGTH).max(0.0);
        if widest <= SHORT_NAME && (room <= pitch || are_numbers(names)) {
            self.level_labels(every(room, widest, 1).collect());
        } else if pitch > LONGEST_TURNED_NAME
            || (widest > SHORT_NAME && widest <= 3.0 * (pitch - GAP) && words_fit())
        {
            self.level_labels(every(0.0, pitch - GAP, 4).collect());
        } else {
            let length = widest.min(LONGEST_TURNED_NAME);
            let lines = ((pitch - 2.0) / font.line_height()) as usize;
            let labels: Vec<_> = every(font.size + 1.0, length, lines).collect();
            let top = self.bottom + GAP;
            self.bottom = top + font.widest(labels.iter().flat_map(|(_, lines)| lines));
            for (x, lines) in labels {
                self.text_block(lines, (x, top), TextStyle::muted(Anchor::Hanging));
            }
        }
        self.axis_title(label, scale);
    }

    fn level_labels(&mut self, labels: Vec<(f64, Vec<String>)>) {
        let top = self.bottom;
        for (x, lines) in labels {
            self.line([(x, top), (x, top + TICK_LENGTH)], MUTED, 1.0);
            let half_width = Font::LABEL.widest(&lines) / 2.0;
            let height = lines.len() as f64 * Font::LABEL.line_height();
            let x = x.max(half_width + TICK_LENGTH).min(self.width - half_width - TICK_LENGTH);
            self.text_block(
                lines,
                (x, top + TICK_LENGTH + 1.0 + height / 2.0),
                TextStyle::muted(Anchor::Middle),
            );
            self.bottom = self.bottom.max(top + TICK_LENGTH + 1.0 + height);
        }
    }

    /// Centres the title under the scale, or as nearly as its length allows.
    fn axis_title(&mut self, label: &str, scale: Scale) {
        self.bottom += GAP / 2.0;
        let width = Font::LABEL.widest([label]).min(self.right() - MARGIN);
        let left = (scale.from.midpoint(scale.to) - width / 2.0).min(self.right() - width).max(MARGIN);
        self.paragraph_between(label, (left, left + width), TextStyle::muted(Anchor::Middle));
    }
}

fn are_numbers(names: &[String]) -> bool {
    names.iter().all(|name| name.parse::<f64>().is_ok())
}

/// The indices of every so many of the names, which lie `pitch` apart, so that each has `room`. Of numbers, round ones stay.
pub(super) fn thinned(names: &[String], room: f64, pitch: f64) -> impl Iterator<Item = usize> + use<> {
    let stride = round_step((room / pitch).max(1.0)) as usize;
    let is_round = |name: &String| name.parse().is_ok_and(|number: usize| number.is_multiple_of(stride));
    let first = names.iter().take(stride).position(is_round).unwrap_or(0);
    (first..names.len()).step_by(stride)
}
