//! Painting a canvas through plotters, to memory.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Anchor, Canvas, Mark, Position, TextStyle};
use super::font::{FAMILIES, Font};
use super::palette::PAPER;
use crate::text::printable;

/// Plotters takes whole coordinates, so it is given this many for each pixel of the layout.
const ZOOM: f64 = 3.0;
/// Plotters divides a font's size by this when it writes SVG.
const SVG_SIZE_DIVISOR: f64 = 1.24;
/// Heights above the baseline, as shares of the font's size.
const MIDDLE_OF_CAPITALS: f64 = 0.36;
const MIDDLE_OF_SMALL_LETTERS: f64 = 0.27;
const IN_MEMORY: &str = "drawing to memory cannot fail";

type Area<Backend> = DrawingArea<Backend, Shift>;
type Painted<Backend> = DrawResult<(), Backend>;

fn zoomed((x, y): Position) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

impl Canvas {
    fn pixels(&self) -> (u32, u32) {
        ((self.width * ZOOM) as u32, (self.bottom * ZOOM) as u32)
    }

    pub(in crate::report) fn to_svg(&self, title: &str) -> String {
        let (columns, rows) = self.pixels();
        let mut svg = String::new();
        self.paint(SVGBackend::with_string(&mut svg, (columns, rows)), svg_text).expect(IN_MEMORY);
        // Plotters' opening line is swapped for one with the size before zooming, and a name for screen readers.
        let opening = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {columns} {rows}" role="img" aria-label="{}" stroke-linejoin="round">"#,
            self.width,
            self.bottom,
            maud::html! { (printable(title)) }.into_string(),
        );
        svg.replace_range(..svg.find('\n').unwrap_or(0), &opening);
        svg
    }

    pub(super) fn to_png(&self) -> Vec<u8> {
        let (columns, rows) = self.pixels();
        let mut pixels = vec![0; columns as usize * rows as usize * 3];
        self.paint(BitMapBackend::with_buffer(&mut pixels, (columns, rows)), bitmap_text).expect(IN_MEMORY);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, columns, rows);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect(IN_MEMORY);
        file
    }

    fn paint<Backend: DrawingBackend>(
        &self,
        backend: Backend,
        write: fn(&Area<Backend>, &str, Position, TextStyle) -> Painted<Backend>,
    ) -> Painted<Backend> {
        let area = backend.into_drawing_area();
        let path = |points: &[Position]| {
            let mut path: Vec<_> = points.iter().copied().map(zoomed).collect();
            path.dedup();
            path
        };
        area.fill(&PAPER)?;
        for mark in &self.marks {
            match mark {
                Mark::Rectangle(from, to, colour) => {
                    area.draw(&Rectangle::new([zoomed(*from), zoomed(*to)], colour.filled()))
                }
                Mark::Polygon(corners, colour) => area.draw(&Polygon::new(path(corners), colour)),
                Mark::Line { points, colour, width } => area.draw(&PathElement::new(
                    path(points),
                    colour.stroke_width((width * ZOOM).round() as u32),
                )),
                Mark::Disc { centre, radius, colour } => {
                    area.draw(&Circle::new(zoomed(*centre), radius * ZOOM, colour.filled()))
                }
                Mark::Text(text, at, style) => write(&area, text, *at, *style),
            }?;
        }
        area.present()
    }
}

fn svg_text<'a>(
    area: &Area<SVGBackend<'a>>,
    text: &str,
    (x, y): Position,
    style: TextStyle,
) -> Painted<SVGBackend<'a>> {
    let weight = if style.font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
    let font = FontDesc::new(FontFamily::Name(FAMILIES), style.font.size * ZOOM * SVG_SIZE_DIVISOR, weight);
    // Plotters centres a text on its small letters.
    let drop = style.font.size * (MIDDLE_OF_CAPITALS - MIDDLE_OF_SMALL_LETTERS);
    let (side, turn, at) = match style.anchor {
        Anchor::Start => (HPos::Left, FontTransform::None, (x, y + drop)),
        Anchor::Middle => (HPos::Center, FontTransform::None, (x, y + drop)),
        Anchor::End => (HPos::Right, FontTransform::None, (x, y + drop)),
        Anchor::Hanging => (HPos::Right, FontTransform::Rotate270, (x + drop, y)),
    };
    area.draw_text(
        text,
        &font.transform(turn).color(&style.colour).pos(Pos::new(side, VPos::Center)),
        zoomed(at),
    )
}

/// Plotters' own bitmap text drops each glyph's side bearing, which spaces letters unevenly.
fn bitmap_text<'a>(
    area: &Area<BitMapBackend<'a>>,
    text: &str,
    at: Position,
    style: TextStyle,
) -> Painted<BitMapBackend<'a>> {
    let font = Font { size: style.font.size * ZOOM, ..style.font };
    let start = match style.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => -font.width(text) / 2.0,
        Anchor::End | Anchor::Hanging => -font.width(text),
    };
    let (x, y) = zoomed(at);
    let mut painted = Ok(());
    font.rasterise(text, |along, down, coverage| {
        let (along, down) = (along + start as i32, down + (font.size * MIDDLE_OF_CAPITALS) as i32);
        let pixel =
            if style.anchor == Anchor::Hanging { (x + down, y - along) } else { (x + along, y + down) };
        if painted.is_ok() {
            painted = area.draw_pixel(pixel, &style.colour.mix(coverage.min(1.0).into()));
        }
    });
    painted
}
