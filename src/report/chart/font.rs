//! Measuring, fitting and rasterising text with the embedded font, so that no system font is needed.

use std::sync::LazyLock;

use ab_glyph::{Font as _, FontRef, GlyphId, point};

use crate::report::printable;
use crate::report::text::wrap;

/// What an SVG asks for. None of the stand-ins is noticeably wider than the font that was measured.
pub(super) const FAMILIES: &str = "DejaVu Sans,Verdana,Arial,sans-serif";

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is sound"))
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

    fn face(self) -> &'static FontRef<'static> {
        &FACES[usize::from(self.is_bold)]
    }

    /// Pixels for each of the font's own units.
    fn pixels_per_unit(self) -> f64 {
        self.face().units_per_em().map_or(0.0, |units| self.size / f64::from(units))
    }

    pub fn line_height(self) -> f64 {
        self.size * 1.25
    }

    fn advance(self, character: char) -> f64 {
        match self.face().glyph_id(character) {
            // A browser finds it in some other font, most likely a square one.
            GlyphId(0) => self.size,
            glyph => f64::from(self.face().h_advance_unscaled(glyph)) * self.pixels_per_unit(),
        }
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.width(&printable(text.as_ref()))).fold(0.0, f64::max)
    }

    /// The text in at most `most_lines` lines of width `room`. If it is too long it loses its middle, since
    /// long names tend to differ at their ends.
    pub fn fit(self, text: &str, room: f64, most_lines: usize) -> Vec<String> {
        let text = printable(text);
        let room = room + 1e-6;
        let lines = wrap(&text, room, |character| self.advance(character));
        let mut kept: Vec<_> = lines.iter().take(most_lines.max(1)).map(|&line| line.to_owned()).collect();
        if lines.len() > kept.len() {
            let half = (room - self.advance('…')) / 2.0;
            let head = self.as_much_as_fits(lines[kept.len() - 1].chars(), half);
            let tail: String = self.as_much_as_fits(text.chars().rev(), half).chars().rev().collect();
            kept.pop();
            kept.push(format!("{}…{}", head.trim_end(), tail.trim_start()));
        }
        kept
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
        let height = face.height_unscaled() * self.pixels_per_unit() as f32;
        let mut pen = 0.0;
        for character in text.chars() {
            let glyph = face.glyph_id(character).with_scale_and_position(height, point(pen as f32, 0.0));
            if let Some(outline) = face.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline
                    .draw(|x, y, share| cover(corner.x as i32 + x as i32, corner.y as i32 + y as i32, share));
            }
            pen += self.advance(character);
        }
    }
}
