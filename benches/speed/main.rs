//! The speed targets, measured. `cargo bench` prints them all, and `cargo bench -- ratios` one section.

mod baseline;
mod generator;
mod simulation;
mod timing;

mod best;
mod calibration;
mod checks;
mod cliffs;
mod library;
mod memory;
mod ratios;
mod rules;
mod runs;
mod scripts;
mod serve;
mod sweeps;
mod tables;
mod waits;
mod worth;

const SECTIONS: &[(&str, fn())] = &[
    ("ratios", ratios::measure),
    ("runs", runs::measure),
    ("rules", rules::measure),
    ("scripts", scripts::measure),
    ("library", library::measure),
    ("memory", memory::measure),
    ("sweeps", sweeps::measure),
    ("tables", tables::measure),
    ("worth", worth::measure),
    ("best", best::measure),
    ("checks", checks::measure),
    ("serve", serve::measure),
    ("cliffs", cliffs::measure),
    ("waits", waits::measure),
    // Not speed: how often `check` is wrong or undecided.
    ("calibration", calibration::measure),
    // Nor this: how near the search for traits comes to best play.
    ("search", best::search),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without `--bench` and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let wanted: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, measure) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}, on {} threads", rayon::current_num_threads());
        measure();
    }
}
