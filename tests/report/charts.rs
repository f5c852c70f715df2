use doomdie::report::{
    Axis, Bars, Chart, Figure, HeatCell, HeatMap, Histogram, Lines, Plot, Stacked, Tornado,
};
use proptest::prelude::*;
use roxmltree::{Document, Node};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
};

use crate::samples::{each_kind, long_name, special};

fn number(node: Node, attribute: &str) -> f32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// Left, top, right and bottom of a `<text>`, worked out from the SVG and the font alone.
fn bounds(node: Node) -> [f32; 4] {
    let is_bold = node.has_attribute("font-weight");
    let font = FontRef::new(if is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() }).unwrap();
    let [x, y, size] = ["x", "y", "font-size"].map(|name| number(node, name));
    let (glyphs, metrics) = (font.charmap(), font.glyph_metrics(Size::new(size), LocationRef::default()));
    let advance = |c| metrics.advance_width(glyphs.map(c).unwrap_or_default()).unwrap();
    let length: f32 = node.text().unwrap().trim().chars().map(advance).sum();
    let before = match node.attribute("text-anchor").unwrap() {
        "start" => 0.0,
        "middle" => length / 2.0,
        _ => length,
    };
    if node.has_attribute("transform") {
        [x - size / 2.0, y, x + size / 2.0, y + length]
    } else {
        [x - before, y - size / 2.0, x - before + length, y + size / 2.0]
    }
}

/// Asserts that the SVG is well formed and that no text touches another or an edge. Gives the texts.
fn legible_texts(chart: &Chart) -> Vec<String> {
    let svg = chart.to_svg();
    let document = Document::parse(&svg).unwrap();
    let view: Vec<f32> =
        document.root_element().attribute("viewBox").unwrap().split(' ').flat_map(str::parse).collect();
    let nodes = document.descendants().filter(|node| node.has_tag_name("text"));
    let texts: Vec<_> = nodes
        .map(|node| (node.text().unwrap().trim(), bounds(node)))
        .filter(|(text, _)| !text.is_empty())
        .collect();
    for (index, (text, a)) in texts.iter().enumerate() {
        assert!(
            a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= view[2] && a[3] <= view[3],
            "{text:?} runs off the edge"
        );
        for (other, b) in &texts[..index] {
            assert!(
                a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1],
                "{text:?} overlaps {other:?}"
            );
        }
    }
    texts.into_iter().map(|(text, _)| text.into()).collect()
}

fn chart(plot: impl Into<Plot>) -> Chart {
    Chart::new("chart", "Title", plot)
}

/// One side of each rectangle of this colour.
fn sizes(chart: &Chart, fill: &str, side: &str) -> Vec<f32> {
    let svg = chart.to_svg();
    let document = Document::parse(&svg).unwrap();
    let filled = document
        .descendants()
        .filter(|node| node.has_tag_name("rect") && node.attribute("fill") == Some(fill));
    filled.map(|node| number(node, side)).collect()
}

#[test]
fn no_text_overlaps_or_runs_off_however_many_and_long_the_names() {
    let names: [fn(usize) -> String; 4] =
        [long_name, |i| format!("d{i}"), |i| format!("giant wolf {i}"), |i| "W".repeat(i * 7 % 300)];
    for count in [1, 2, 3, 4, 5, 7, 9, 12, 17, 30, 41, 70] {
        for name in names {
            for chart in each_kind(&long_name(0).repeat(4), count, name) {
                assert!(legible_texts(&chart).len() > 5);
            }
        }
    }
}

#[test]
fn huge_data_still_gives_a_small_legible_chart() {
    for chart in special() {
        assert!(legible_texts(&chart).len() > 5);
        assert!(chart.to_svg().len() < 1_000_000);
    }
}

#[test]
fn the_last_label_of_a_long_axis_keeps_clear_of_its_neighbour() {
    for (first, count) in
        [1, 991, 9901].into_iter().flat_map(|first| (10..=1000).step_by(10).map(move |count| (first, count)))
    {
        let columns = Axis::numbers("", first..first + count);
        let map = HeatMap::new(columns, Axis::numbers("", [1]), "", [Figure::chance(0.5)]);
        assert!(legible_texts(&chart(map)).len() > 5);
    }
}

#[test]
fn markup_and_characters_that_xml_forbids_stay_text() {
    for chart in each_kind("</text><a&\"\0\u{ffff}", 2, |_| "<b>\u{1}".into()) {
        let texts = legible_texts(&chart);
        assert_eq!(texts[0], "</text><a&\"��");
        assert!(texts.contains(&"<b>�".into()));
    }
}

#[test]
fn bars_are_as_long_as_their_values() {
    let bars = chart(Bars::new("", [("a", Figure::chance(0.6)), ("b", Figure::chance(0.2))]));
    let widths = sizes(&bars, "#56B4E9", "width");
    assert!((widths[0] / widths[1] - 3.0).abs() < 0.02, "{widths:?}");
}

#[test]
fn a_wide_distribution_is_gathered_into_even_columns_and_says_so() {
    let flat = chart(Histogram::new("").series("", (0..1000).map(|value| (value, 0.001))));
    assert!(legible_texts(&flat).contains(&"Each column gathers 10 values.".into()));
    let heights = sizes(&flat, "#0072B2", "height");
    assert_eq!(heights, [heights[0]; 100]);
}

#[test]
fn a_chart_owns_up_to_what_it_leaves_out() {
    let tailed = chart(Histogram::new("").series("", [(1, 0.5), (2, 0.4999), (5000, 0.0001)]));
    assert!(legible_texts(&tailed).contains(&"Tails of under 0.05% are not shown.".into()));
    let many = chart(Bars::new("", (0..1500).map(|_| ("a", Figure::chance(0.5)))));
    assert!(legible_texts(&many).contains(&"Only the first 60 of 1,500 are shown.".into()));
}

#[test]
fn an_axis_of_whole_numbers_has_no_fractions() {
    let texts = legible_texts(&chart(Histogram::new("Rounds").series("", [(3, 1.0)])));
    assert_eq!(texts[texts.len() - 4..], ["2", "3", "4", "Rounds"]);
}

#[test]
fn a_heat_map_with_no_figures_still_shows_its_texts() {
    let cell = HeatCell { figure: None, text: Some("none".into()) };
    let map = HeatMap::new(Axis::numbers("", [1]), Axis::numbers("", [1]), "", [cell]);
    assert!(legible_texts(&chart(map)).contains(&"none".into()));
}

#[test]
fn a_png_draws_accents_without_system_fonts() {
    let ink = |title: &str| {
        let file = Chart::new("", title, Histogram::new("")).to_png();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.iter().filter(|&&channel| channel < 128).count()
    };
    // A missing glyph would be the same box for both letters.
    assert!(ink("") < ink("n") && ink("n") < ink("ñ") && ink("ñ") != ink("ó"));
}

fn every_kind_from(values: &[f64], figure: fn(f64) -> Figure) -> [Chart; 6] {
    let figures = || values.iter().map(|&value| figure(value).within(value * 0.9, value * 1.1));
    let axis = || Axis::numbers("x", values.iter().copied());
    [
        chart(Bars::new("", figures().map(|figure| ("a", figure)))),
        chart(Tornado::new("", figures().map(|figure| ("a", Some(figure), Some(figure))))),
        chart(
            Histogram::new("").series("", values.iter().map(|&value| (value as i64, value.abs().min(1.0)))),
        ),
        chart(Lines::new(axis(), "").series("a", figures()).series("b", []).target(0.5, f64::INFINITY)),
        chart(Stacked::new(axis(), "").layer("a", values.iter().copied())),
        chart(HeatMap::new(axis(), axis(), "", figures())),
    ]
}

#[test]
fn a_chart_of_nothing_says_so() {
    for chart in every_kind_from(&[], Figure::chance) {
        assert_eq!(legible_texts(&chart), ["Title", "There is nothing to show."]);
    }
}

#[test]
fn a_lone_or_unchanging_point_can_be_painted() {
    for values in [&[0.0][..], &[1.0, 1.0], &[f64::NAN, 0.0, 1e-300]] {
        for chart in every_kind_from(values, Figure::chance) {
            assert!(chart.to_png().starts_with(b"\x89PNG"));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_numbers_at_all_give_a_well_formed_chart(
        values in prop::collection::vec(prop_oneof![prop::num::f64::ANY, -1e19..1e19, -2.0..2.0, Just(0.0)], 0..5),
        figure in prop::sample::select(&[Figure::chance, Figure::number, Figure::points][..]),
    ) {
        for chart in every_kind_from(&values, figure) {
            prop_assert!(Document::parse(&chart.to_svg()).is_ok());
        }
    }

    #[test]
    fn numbers_of_any_likely_size_are_legible(
        shares in prop::collection::vec(-1.0..1.0f64, 1..20),
        power in -6..7,
        figure in prop::sample::select(&[Figure::number, Figure::points][..]),
    ) {
        let values: Vec<_> = shares.iter().map(|share| (share * 100.0).round() * 10f64.powi(power - 2)).collect();
        for chart in every_kind_from(&values, figure) {
            prop_assert!(legible_texts(&chart).len() > 1);
        }
    }
}

#[test]
fn the_parts_of_a_whole_are_drawn_against_the_whole() {
    let reaches_100 = |chances: [f64; 2]| {
        let bars = Bars::new("Chance", chances.map(|chance| ("part", Figure::chance(chance))));
        legible_texts(&Chart::new("parts", "Parts", bars)).contains(&"100%".to_owned())
    };
    assert!(reaches_100([0.55, 0.45]) && !reaches_100([0.05, 0.04]));
}

#[test]
fn fair_dice_are_flat_however_their_values_are_gathered() {
    let die = |sides: i32| (1..=sides).map(move |value| (value, 1.0 / f64::from(sides)));
    let dice = chart(Histogram::new("").series("d100", die(100)).series("d20", die(20)));
    let [d100, d20] = ["#0072B2", "#E69F00"].map(|colour| sizes(&dice, colour, "height"));
    // The last of each colour is its key in the legend.
    for heights in [&d100, &d20] {
        assert!(heights[..heights.len() - 1].iter().all(|&height| height == heights[0]), "{heights:?}");
    }
    assert!((d20[0] / d100[0] - 5.0).abs() < 0.1);
}

#[test]
fn a_small_change_looks_small() {
    let (axis, wins) = (|| Axis::numbers("", [1, 2]), [0.762, 0.773].map(Figure::chance));
    let line = chart(Lines::new(axis(), "").series("", wins));
    assert!(legible_texts(&line).contains(&"The vertical axis starts at 65%, not at 0.".into()));
    for chart in [line, chart(HeatMap::new(axis(), Axis::numbers("", [1]), "", wins))] {
        let texts = legible_texts(&chart);
        let ticks: Vec<f64> = texts.iter().filter_map(|text| text.strip_suffix('%')?.parse().ok()).collect();
        assert!(
            ticks.iter().any(|&tick| tick <= 70.0) && ticks.iter().any(|&tick| tick >= 82.0),
            "{texts:?}"
        );
    }
}

#[test]
fn every_name_is_shown_and_no_two_look_alike() {
    let names: [fn(usize) -> String; 3] = [
        |i| format!("{} rank{i}x {}", "captain of the guard ".repeat(9), "with a long halberd ".repeat(9)),
        |i| format!("{}{i}{}", "a".repeat(200), "z".repeat(200)),
        |i| format!("d{i}"),
    ];
    for (count, name) in [3, 30, 45, 120].into_iter().flat_map(|count| names.map(|name| (count, name))) {
        let axis = |count| Axis::names("", (0..count).map(name));
        let (one, cells) = (|| Axis::numbers("", [1]), || vec![Figure::chance(0.5); count]);
        let mut charts = vec![
            chart(HeatMap::new(axis(count), one(), "", cells())),
            chart(HeatMap::new(one(), axis(count), "", cells())),
            chart(Lines::new(axis(count), "").series("", cells())),
        ];
        charts.extend((count <= 45).then(|| chart(Bars::new("", (0..count).map(name).zip(cells())))));
        for chart in charts {
            let texts = legible_texts(&chart);
            for i in 0..count {
                let is_own = |text: &String| {
                    text.contains(&format!("rank{i}x"))
                        || text.starts_with(&format!("{}.", i + 1))
                        || *text == format!("d{i}")
                };
                assert!(texts.iter().any(is_own), "{i} of {count}: {texts:?}");
            }
        }
    }
}
