//! Every mark of every chart is measured in its SVG and held to the CSV beside it.

use super::{run::contents, *};
use roxmltree::{Document, Node};

/// A chart has this many units for each pixel, and rounds each end of a mark to one.
const SLACK: f64 = 2.5;
const SERIES: [&str; 7] = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#1F2328"];

fn number(node: &Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// Whether there is a length for each value, and one straight line leads from the values to the lengths.
fn are_to_scale(values: &[f64], lengths: &[f64]) -> bool {
    let pairs = || values.iter().copied().zip(lengths.iter().copied());
    let by_value = |a: &(f64, f64), b: &(f64, f64)| a.0.total_cmp(&b.0);
    let Some((low, high)) = pairs().min_by(by_value).zip(pairs().max_by(by_value)) else { return false };
    let slope = if high.0 > low.0 { (high.1 - low.1) / (high.0 - low.0) } else { 0.0 };
    values.len() == lengths.len()
        && pairs().all(|(value, length)| (low.1 + (value - low.0) * slope - length).abs() <= SLACK)
}

fn plots(svg: &str, table: &[u8]) -> bool {
    let rows: Vec<HashMap<String, String>> =
        csv::Reader::from_reader(table).deserialize().map(Result::unwrap).collect();
    let values: Vec<f64> = rows.iter().filter_map(|row| row["value"].parse().ok()).collect();
    let document = Document::parse(svg).unwrap();
    let shapes = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
    // The keys of a legend come after the ticks of the last axis.
    let last_tick = shapes("polyline").next_back().unwrap().range().start;
    let is_key = |node: &Node| node.range().start > last_tick;
    let rectangles = || {
        shapes("rect").filter(|node| {
            node.attribute("fill") != Some("#FFFFFF")
                && !is_key(node)
                && node.attribute("opacity") == Some("1")
        })
    };
    let sides = |side| Vec::from_iter(rectangles().map(|node| number(&node, side)));
    let heights = |node: Node| {
        Vec::from_iter(
            node.attribute("points")
                .unwrap()
                .split_whitespace()
                .map(|point| point.split_once(',').unwrap().1.parse::<f64>().unwrap()),
        )
    };
    let is_line = |node: &Node| {
        node.attribute("stroke-width") == Some("6") && SERIES.contains(&node.attribute("stroke").unwrap())
    };
    let lines: Vec<_> = shapes("polyline").filter(is_line).map(heights).collect();
    let has = |heading: &str| rows[0].contains_key(heading);
    if has("name") {
        are_to_scale(&Vec::from_iter(values.iter().map(|value| value.abs())), &sides("width"))
    } else if has("up to") {
        are_to_scale(&values, &sides("height"))
    } else if has("text") {
        // A heat map's cells come before the 48 steps of its key, and darken as their values grow.
        let green = |node: Node| u8::from_str_radix(&node.attribute("fill").unwrap()[3..5], 16).unwrap();
        let cells: Vec<_> = values.iter().zip(rectangles().map(green)).collect();
        rectangles().count() == rows.len() + 48
            && cells.iter().all(|a| cells.iter().all(|b| a.0 <= b.0 || a.1 <= b.1))
    } else if rectangles().count() > 0 && lines.is_empty() {
        // On a chart of lines, rectangles are the frame round an answer.
        are_to_scale(&Vec::from_iter(values.into_iter().filter(|&value| value > 0.0)), &sides("height"))
    } else {
        let names: indexmap::IndexSet<_> = rows.iter().map(|row| &row["series"]).collect();
        if !lines.is_empty() {
            return are_to_scale(&values, &lines[..names.len()].concat());
        }
        // Each layer of an area is its roof and then, backwards, its floor.
        let places = values.len() / names.len();
        let depths = shapes("polygon")
            .map(heights)
            .flat_map(|edge| Vec::from_iter((0..places).map(|at| edge[edge.len() - 1 - at] - edge[at])));
        are_to_scale(&values, &Vec::from_iter(depths))
    }
}

#[test]
fn every_plotted_point_of_every_command_is_in_a_saved_table_and_on_the_page() {
    for line in [
        "run scenarios/doom-duel.toml scenarios/doom-day.toml scenarios/usage-d20.toml --detail --trials 200",
        "sweep scenarios/doom-duel.toml --vary foes.bandit.level=1..4",
        "sweep scenarios/doom-duel.toml --vary foes.bandit.level=1..3 --vary heroes.*.damage=d4,d6,d8",
        "tune scenarios/doom-duel.toml --vary foes.bandit.hp=1..30 --target win=0.7",
        "weights scenarios/doom-duel.toml",
        "readings scenarios/doom-duel.toml",
        "matrix scenarios/doom-weapons.toml --trials 200",
        "compare scenarios/doom-duel.toml scenarios/pool-duel.toml --trials 200",
        "dice d100 d20",
    ] {
        let out = folder_with(&[]);
        doomdie(&format!("{line} --out {}", out.path().display())).done();
        let files = contents(out.path());
        let text = |name: &str| String::from_utf8_lossy(&files[name]);
        let (page, stems) =
            (text("report.html"), Vec::from_iter(files.keys().filter_map(|name| name.strip_suffix(".svg"))));
        assert!(!stems.is_empty() && page.matches("<svg").count() == stems.len(), "{line}");
        for stem in stems {
            let table = format!("{stem}.csv");
            assert!(plots(&text(&format!("{stem}.svg")), &files[&table]), "{line}: {stem}");
            let shown =
                page.split(&format!("href=\"{table}\"")).nth(1).unwrap().split("</details>").next().unwrap();
            assert!(
                shown.matches("<tr>").count() == text(&table).lines().count()
                    || shown.contains(&*text(&table)),
                "{stem}"
            );
        }
    }
}
