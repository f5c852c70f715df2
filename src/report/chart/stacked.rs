//! Shares of a whole: columns for a few positions, areas for many.

use super::Stacked;
use super::axes::PLOT_HEIGHT;
use super::canvas::Canvas;
use super::legend::{MAX_SERIES, Swatch};
use super::palette::{PAPER, sequential};
use super::scale::Span;
use crate::report::figure::DisplayUnit;

const MAX_COLUMNS: usize = 16;
const WIDEST_COLUMN: f64 = 70.0;

impl Stacked {
    pub(super) fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        let layers = canvas.at_most(MAX_SERIES, &self.layers);
        let last_layer = layers.len().checked_sub(1)?;
        let colour = |layer: usize| sequential(1.0 - layer as f64 / last_layer.max(1) as f64);
        let in_columns = self.x.places.len() <= MAX_COLUMNS;
        let across = self.x.span().map(|span| if in_columns { self.x.slots() } else { span })?;
        let (y, left) = canvas.vertical_axis(
            &self.label,
            Span { low: 0.0, high: 1.0, unit: DisplayUnit::Chance },
            PLOT_HEIGHT,
        );
        let x = across.onto(left, canvas.right());

        let visible = self.x.visible();
        let place = |index: usize| x.at(if in_columns { index as f64 } else { self.x.places[index] });
        let mut totals = vec![0.0; self.x.places.len()];
        let mut floor: Vec<_> = visible.iter().map(|&index| (place(index), y.from)).collect();
        for (layer, (_, shares)) in layers.iter().enumerate() {
            totals.iter_mut().zip(shares).for_each(|(total, share)| *total += share.max(0.0));
            let roof: Vec<_> = visible.iter().map(|&index| (place(index), y.at(totals[index]))).collect();
            if in_columns {
                let half = (x.pitch() * 0.78).min(WIDEST_COLUMN) / 2.0;
                for (&(x, top), &(_, bottom)) in roof.iter().zip(&floor).filter(|(top, bottom)| top != bottom)
                {
                    canvas.rectangle((x - half, top), (x + half, bottom), colour(layer));
                    if layer > 0 && bottom < y.from {
                        canvas.line([(x - half, bottom), (x + half, bottom)], PAPER, 0.6);
                    }
                }
            } else {
                canvas.polygon(roof.iter().chain(floor.iter().rev()).copied(), colour(layer));
            }
            floor = roof;
        }

        if in_columns {
            canvas.name_axis(&self.x.label, &self.x.labels(), x);
        } else {
            canvas.horizontal_axis(&self.x, x);
        }
        let entries =
            layers.iter().enumerate().map(|(layer, (name, _))| (Swatch::Fill(colour(layer)), name.as_str()));
        canvas.legend(&entries.collect::<Vec<_>>());
        Some(())
    }
}
