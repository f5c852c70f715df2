//! The speed targets, measured. `cargo bench` prints them all, and `cargo bench -- ratios` one section.

mod simulation;
mod timing;

mod baseline;
mod calibration;
mod checks;
mod cliffs;
mod generator;
mod memory;
mod ratios;
mod rules;
mod runs;
mod serve;
mod sweeps;
mod worth;

const SECTIONS: &[(&str, fn())] = &[
    // Sampling, beside hand-written loops.
    ("ratios", ratios::measure),
    ("runs", runs::measure),
    ("sweeps", sweeps::measure),
    ("serve", serve::measure),
    ("worth", worth::measure),
    ("checks", checks::measure),
    // Not speed: how often `check` is wrong or undecided.
    ("calibration", calibration::measure),
    ("rules", rules::measure),
    ("memory", memory::measure),
    ("cliffs", cliffs::measure),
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
