//! Colours that stay apart under the common kinds of colour blindness.

use plotters::style::RGBColor;
use plotters::style::colors::colormaps::{ColorMap, DerivedColorMap};

pub(super) const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
pub(super) const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
pub(super) const MUTED: RGBColor = RGBColor(0x59, 0x63, 0x6e);
pub(super) const GRID: RGBColor = RGBColor(0xe3, 0xe6, 0xea);
pub(super) const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
pub(super) const ORANGE: RGBColor = RGBColor(0xe6, 0x9f, 0x00);
pub(super) const SKY: RGBColor = RGBColor(0x56, 0xb4, 0xe9);
pub(super) const VERMILION: RGBColor = RGBColor(0xd5, 0x5e, 0x00);

/// Okabe and Ito's palette, less the yellow, which is lost on white.
pub(super) const SERIES: [RGBColor; 7] =
    [BLUE, ORANGE, RGBColor(0x00, 0x9e, 0x73), RGBColor(0xcc, 0x79, 0xa7), SKY, VERMILION, INK];

/// From light at 0 to dark at 1, so that the order survives in grey.
pub(super) fn sequential(share: f64) -> RGBColor {
    const STOPS: [RGBColor; 5] = [
        RGBColor(0xf5, 0xee, 0xc0),
        RGBColor(0xa5, 0xd8, 0xb8),
        RGBColor(0x45, 0xae, 0xc4),
        RGBColor(0x1f, 0x6c, 0xb0),
        RGBColor(0x17, 0x2c, 0x5e),
    ];
    DerivedColorMap::new(&STOPS).get_color(share)
}

/// From red at 0 through a neutral middle to blue at 1.
pub(super) fn diverging(share: f64) -> RGBColor {
    DerivedColorMap::new(&[VERMILION, RGBColor(0xf7, 0xf7, 0xf7), BLUE]).get_color(share)
}

/// The colour for text on this background.
pub(super) fn ink_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let light = |channel: u8| libm::pow(f64::from(channel) / 255.0, 2.0);
    if 0.21 * light(red) + 0.72 * light(green) + 0.07 * light(blue) > 0.25 { INK } else { PAPER }
}
