//! The kinds of chart, as data. An axis of [`Figure`]s takes its unit from them.

use crate::report::Figure;

macro_rules! plot_kinds {
    ($($kind:ident),*) => {
        /// Any kind of chart. Each converts into this by itself.
        #[derive(Debug, Clone)]
        pub enum Plot {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $kind($kind),)*
        }

        $(impl From<$kind> for Plot {
            fn from(plot: $kind) -> Self {
                Self::$kind(plot)
            }
        })*
    };
}
plot_kinds!(Bars, Tornado, Histogram, Lines, Stacked, HeatMap);

/// The labelled positions along one side of a chart.
#[derive(Debug, Clone)]
pub struct Axis {
    pub(super) label: String,
    /// Where each position lies. Names lie at 0, 1, 2 and so on.
    pub(super) places: Vec<f64>,
    pub(super) names: Option<Vec<String>>,
}

impl Axis {
    /// Positions on a number line.
    pub fn numbers(label: impl Into<String>, numbers: impl IntoIterator<Item = impl Into<f64>>) -> Self {
        Self { label: label.into(), places: numbers.into_iter().map(Into::into).collect(), names: None }
    }

    /// Evenly spaced positions with names.
    pub fn names(label: impl Into<String>, names: impl IntoIterator<Item = impl ToString>) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
        Self {
            label: label.into(),
            places: (0..names.len()).map(|index| index as f64).collect(),
            names: Some(names),
        }
    }
}

/// Horizontal bars with their intervals, for outcomes and rankings.
#[derive(Debug, Clone)]
pub struct Bars {
    pub(super) label: String,
    pub(super) bars: Vec<(String, Figure)>,
    pub(super) reference: Option<(String, f64)>,
    pub(super) target: Option<(f64, f64)>,
}

impl Bars {
    /// Named bars from top to bottom, along an axis with this label.
    pub fn new(
        label: impl Into<String>,
        bars: impl IntoIterator<Item = (impl Into<String>, Figure)>,
    ) -> Self {
        let bars = bars.into_iter().map(|(name, figure)| (name.into(), figure)).collect();
        Self { label: label.into(), bars, reference: None, target: None }
    }

    /// Shades a target. One bound may be infinite.
    #[must_use]
    pub fn target(self, low: f64, high: f64) -> Self {
        Self { target: Some((low, high)), ..self }
    }

    /// Draws a named line across the bars.
    #[must_use]
    pub fn reference(self, name: impl Into<String>, value: f64) -> Self {
        Self { reference: Some((name.into(), value)), ..self }
    }
}

/// What one step down and one step up of each thing does.
#[derive(Debug, Clone)]
pub struct Tornado {
    pub(super) label: String,
    pub(super) rows: Vec<(String, [Option<Figure>; 2])>,
}

impl Tornado {
    /// Rows of (name, change on a step down, change on a step up) from top to bottom. `None` is a step that
    /// cannot be taken.
    pub fn new(
        label: impl Into<String>,
        rows: impl IntoIterator<Item = (impl Into<String>, Option<Figure>, Option<Figure>)>,
    ) -> Self {
        Self {
            label: label.into(),
            rows: rows.into_iter().map(|(name, down, up)| (name.into(), [down, up])).collect(),
        }
    }
}

/// Distributions of a whole number. Wide ones are binned and faint tails trimmed, and the chart says so.
#[derive(Debug, Clone)]
pub struct Histogram {
    pub(super) label: String,
    pub(super) series: Vec<(String, Vec<(i64, f64)>)>,
}

impl Histogram {
    /// Starts a histogram of the thing that `label` names.
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), series: Vec::new() }
    }

    /// Adds a distribution as (value, chance). The name of a lone series is not shown.
    #[must_use]
    pub fn series(
        mut self,
        name: impl Into<String>,
        chances: impl IntoIterator<Item = (impl Into<i64>, f64)>,
    ) -> Self {
        self.series
            .push((name.into(), chances.into_iter().map(|(value, chance)| (value.into(), chance)).collect()));
        self
    }
}

/// Lines, with their intervals as bands.
#[derive(Debug, Clone)]
pub struct Lines {
    pub(super) x: Axis,
    pub(super) label: String,
    pub(super) series: Vec<(String, Vec<Figure>)>,
    pub(super) target: Option<(f64, f64)>,
    pub(super) mark: Option<(String, usize)>,
}

impl Lines {
    /// Starts a chart over `x` of the thing that `label` names.
    pub fn new(x: Axis, label: impl Into<String>) -> Self {
        Self { x, label: label.into(), series: Vec::new(), target: None, mark: None }
    }

    /// Adds a line with a figure for each position; it may stop early. The name of a lone series is not shown.
    #[must_use]
    pub fn series(mut self, name: impl Into<String>, figures: impl IntoIterator<Item = Figure>) -> Self {
        self.series.push((name.into(), figures.into_iter().collect()));
        self
    }

    /// Singles out the first line's figure at the position with this index.
    #[must_use]
    pub fn mark(self, name: impl Into<String>, position: usize) -> Self {
        Self { mark: Some((name.into(), position)), ..self }
    }

    /// Marks a target as a band, or as a line if the bounds are equal. One bound may be infinite.
    #[must_use]
    pub fn target(self, low: f64, high: f64) -> Self {
        Self { target: Some((low, high)), ..self }
    }
}

/// Shares of a whole, stacked at each position.
#[derive(Debug, Clone)]
pub struct Stacked {
    pub(super) x: Axis,
    pub(super) label: String,
    pub(super) layers: Vec<(String, Vec<f64>)>,
}

impl Stacked {
    /// Starts a chart over `x` of the shares that `label` names.
    pub fn new(x: Axis, label: impl Into<String>) -> Self {
        Self { x, label: label.into(), layers: Vec::new() }
    }

    /// Adds a layer above the others, with a fraction for each position. Layers shade from dark to light.
    #[must_use]
    pub fn layer(mut self, name: impl Into<String>, shares: impl IntoIterator<Item = f64>) -> Self {
        self.layers.push((name.into(), shares.into_iter().collect()));
        self
    }
}

/// A grid of coloured cells, which show their values while there is room.
#[derive(Debug, Clone)]
pub struct HeatMap {
    pub(super) columns: Axis,
    pub(super) rows: Axis,
    pub(super) label: String,
    pub(super) cells: Vec<HeatCell>,
    pub(super) target: Option<(f64, f64)>,
    pub(super) mark: Option<(String, usize)>,
}

impl HeatMap {
    /// `cells` run along each row in turn, from the top. `label` says what the colour means.
    pub fn new(
        columns: Axis,
        rows: Axis,
        label: impl Into<String>,
        cells: impl IntoIterator<Item = impl Into<HeatCell>>,
    ) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        Self { columns, rows, label: label.into(), cells, target: None, mark: None }
    }

    /// Outlines the cells that meet a target, and its band on the key. One bound may be infinite.
    #[must_use]
    pub fn target(self, low: f64, high: f64) -> Self {
        Self { target: Some((low, high)), ..self }
    }

    /// Singles out the cell with this index.
    #[must_use]
    pub fn mark(self, name: impl Into<String>, cell: usize) -> Self {
        Self { mark: Some((name.into(), cell)), ..self }
    }
}

/// One cell of a [`HeatMap`]. A [`Figure`] converts into one.
#[derive(Debug, Clone, Default)]
pub struct HeatCell {
    /// Sets the colour. A cell without one is grey.
    pub figure: Option<Figure>,
    /// Shown in place of the figure.
    pub text: Option<String>,
}

impl From<Figure> for HeatCell {
    fn from(figure: Figure) -> Self {
        Self { figure: Some(figure), text: None }
    }
}
