//! Measuring, fitting and rasterising text with the embedded font, so that no system font is needed.

use std::sync::{LazyLock, OnceLock};

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, OutlineGlyphCollection};

use super::labels::{alike, without_shared_words};
use crate::report::wrap::wrap;
use crate::text::printable;

/// What an SVG asks for. None of the stand-ins is noticeably wider than the font that was measured.
pub(super) const FAMILIES: &str = "DejaVu Sans,Verdana,Arial,sans-serif";

/// One weight of the font. Its metrics are in its own units.
struct Face {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
    units_per_em: f64,
    /// Those of Latin-1 that have been asked for.
    advances: [OnceLock<Option<f32>>; 256],
}

static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| {
        let font = FontRef::new(bytes).expect("the embedded font is sound");
        Face {
            glyphs: font.charmap(),
            metrics: font.glyph_metrics(Size::unscaled(), LocationRef::default()),
            outlines: font.outline_glyphs(),
            units_per_em: font.metrics(Size::unscaled(), LocationRef::default()).units_per_em.into(),
            advances: [const { OnceLock::new() }; 256],
        }
    })
});

#[derive(Debug, Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub is_bold: bool,
}

impl Font {
    pub const TITLE: Self = Self { size: 15.0, is_bold: true };
    pub const LABEL: Self = Self { size: 13.0, is_bold: false };
    pub const SMALL: Self = Self { size: 11.5, is_bold: false };

    fn face(self) -> &'static Face {
        &FACES[usize::from(self.is_bold)]
    }

    /// Pixels for each of the font's own units.
    fn pixels_per_unit(self) -> f64 {
        self.size / self.face().units_per_em
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.25
    }

    fn advance(self, character: char) -> f64 {
        let face = self.face();
        let read = || face.glyphs.map(character).and_then(|glyph| face.metrics.advance_width(glyph));
        let units = face.advances.get(character as usize).map_or_else(read, |known| *known.get_or_init(read));
        // A browser finds a missing character in some other font, most likely a square one.
        units.map_or(self.size, |units| f64::from(units) * self.pixels_per_unit())
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(&printable(text.as_ref()))).fold(0.0, f64::max)
    }

    /// The text in at most `max_lines` lines of width `room`. If it is too long it loses its middle, since
    /// long names tend to differ at their ends.
    pub fn fit(self, text: &str, room: f64, max_lines: usize) -> Vec<String> {
        let text = printable(text);
        let room = room + 1e-6;
        let lines = wrap(&text, room, |character| self.advance(character));
        let mut kept: Vec<_> = lines.iter().take(max_lines.max(1)).map(|&line| line.to_owned()).collect();
        if lines.len() > kept.len() {
            let half = (room - self.advance('…')) / 2.0;
            let head = self.as_much_as_fits(lines[kept.len() - 1].chars(), half);
            let tail: String = self.as_much_as_fits(text.chars().rev(), half).chars().rev().collect();
            kept.pop();
            kept.push(format!("{}…{}", head.trim_end(), tail.trim_start()));
        }
        kept
    }

    /// Fits each name, so that different names still differ. Those that would look alike lose the words that they
    /// share instead of their middles or, failing that, are numbered.
    pub fn fit_apart(self, names: &[impl AsRef<str>], room: f64, max_lines: usize) -> Vec<Vec<String>> {
        let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
        let fit = |name: &str| self.fit(name, room, max_lines);
        let mut fitted: Vec<_> = names.iter().map(|name| fit(name)).collect();
        for group in alike(&names, &fitted) {
            let own = without_shared_words(&group.iter().map(|&index| names[index]).collect::<Vec<_>>());
            group.into_iter().zip(own).for_each(|(index, own)| fitted[index] = fit(&own));
        }
        for index in alike(&names, &fitted).concat() {
            fitted[index] = fit(&format!("{}. {}", index + 1, names[index]));
        }
        fitted
    }

    fn as_much_as_fits(self, characters: impl Iterator<Item = char>, mut room: f64) -> String {
        let fits = |&character: &char| {
            room -= self.advance(character);
            room >= 0.0
        };
        characters.take_while(fits).collect()
    }

    /// Gives the coverage of each pixel of the text, from the left end of its baseline.
    pub fn rasterise(self, text: &str, mut cover: impl FnMut(i32, i32, f32)) {
        let face = self.face();
        let mut start = 0.0;
        for character in text.chars() {
            let glyph = face.glyphs.map(character).unwrap_or(GlyphId::NOTDEF);
            if let Some((outline, bounds)) = face.outlines.get(glyph).zip(face.metrics.bounds(glyph)) {
                let scale = self.pixels_per_unit() as f32;
                // A spare pixel on each side holds any rounding of the outline.
                let (left, top) =
                    ((start + bounds.x_min * scale).floor() - 1.0, (-bounds.y_max * scale).floor() - 1.0);
                let pixels = |units: f32| (units * scale) as usize + 4;
                let mut pen = GlyphPen {
                    rasterizer: Rasterizer::new(
                        pixels(bounds.x_max - bounds.x_min),
                        pixels(bounds.y_max - bounds.y_min),
                    ),
                    origin: point(start - left, -top),
                    first: Point::default(),
                    last: Point::default(),
                };
                let settings = DrawSettings::unhinted(Size::new(self.size as f32), LocationRef::default());
                outline.draw(settings, &mut pen).expect("the embedded font is sound");
                pen.rasterizer.for_each_pixel_2d(|x, y, share| {
                    cover(left as i32 + x as i32, top as i32 + y as i32, share)
                });
            }
            start += self.advance(character) as f32;
        }
    }
}

/// Passes a glyph's outline, in which y runs upwards, to the rasteriser.
struct GlyphPen {
    rasterizer: Rasterizer,
    origin: Point,
    first: Point,
    last: Point,
}

impl GlyphPen {
    fn at(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x, self.origin.y - y)
    }

    /// Moves on, and gives the two ends of the segment.
    fn segment(&mut self, x: f32, y: f32) -> (Point, Point) {
        let to = self.at(x, y);
        (std::mem::replace(&mut self.last, to), to)
    }
}

impl OutlinePen for GlyphPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.first = self.segment(x, y).1;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.segment(x, y);
        self.rasterizer.draw_line(from, to);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        let (from, to) = self.segment(x, y);
        self.rasterizer.draw_quad(from, self.at(cx, cy), to);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let (from, to) = self.segment(x, y);
        self.rasterizer.draw_cubic(from, self.at(cx0, cy0), self.at(cx1, cy1), to);
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.last, self.first);
    }
}
