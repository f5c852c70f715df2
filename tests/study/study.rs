//! The study's page, charts and data, gathered a question at a time.

use crate::results::Results;
use doomdie::report::{Chart, Plot};
use std::collections::BTreeMap;

const LINE_WIDTH: usize = 120;

#[derive(Default)]
pub struct Study {
    summary: Vec<String>,
    blocks: Vec<String>,
    files: BTreeMap<String, String>,
}

impl Study {
    /// Opens a section with its finding, which the summary at the top repeats.
    pub fn question(&mut self, question: &str, finding: &str) -> &mut Self {
        let words = question.to_lowercase().replace(' ', "-");
        let anchor = words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "");
        self.summary.push(format!("| [{question}](#{anchor}) | {finding} |"));
        self.blocks.push(format!("## {question}"));
        self.say(&format!("**{finding}**"))
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: &str) -> &mut Self {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_WIDTH => *line += &format!(" {word}"),
                _ => lines.push(word.to_owned()),
            }
        }
        self.blocks.push(lines.join("\n"));
        self
    }

    pub fn chart(&mut self, name: &str, title: &str, plot: impl Into<Plot>) -> &mut Self {
        let path = format!("charts/{name}.svg");
        self.blocks.push(format!("![{title}]({path})"));
        self.files.insert(path, Chart::new(name, title, plot).to_svg());
        self
    }

    /// Adds a table of a label and some figures in each row.
    pub fn table(&mut self, headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> &mut Self {
        let rule = format!("|---|{}", "--:|".repeat(headings.len() - 1));
        let mut lines = vec![format!("| {} |", headings.join(" | ")), rule];
        lines.extend(rows.into_iter().map(|row| format!("| {} |", row.join(" | "))));
        self.blocks.push(lines.join("\n"));
        self
    }

    /// Closes a section with its commands and their data. Sampled figures are not kept, since they would change
    /// with the random streams.
    pub fn sources<'a>(&mut self, runs: impl IntoIterator<Item = &'a Results>) {
        let (mut commands, mut links) = (Vec::new(), Vec::new());
        for run in runs {
            commands.push(run.command.as_str());
            if !run.is_sampled() {
                let path = format!("data/{}.csv", run.name);
                links.push(format!("[{}]({path})", run.name));
                assert!(self.files.insert(path, run.to_csv()).is_none(), "two runs are called {}", run.name);
            }
        }
        self.blocks.push(format!("```sh\n{}\n```", commands.join("\n")));
        self.say(&format!("Data: {}.", links.join(", ")));
    }

    /// Each file's text, by its path from the study's folder.
    pub fn files(mut self, opening: &str, method: &str) -> BTreeMap<String, String> {
        let (summary, body) = (self.summary.join("\n"), self.blocks.join("\n\n"));
        let page =
            format!("{opening}\n\n| Question | Finding |\n|---|---|\n{summary}\n\n{method}\n\n{body}\n");
        self.files.insert("README.md".to_owned(), page);
        self.files
    }
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// The size of a change in a chance, for a sentence that gives its direction.
pub fn points(change: f64) -> String {
    format!("{:.1} points", 100.0 * change.abs())
}

/// Such as "a, b and c".
pub fn listed(names: &[&str]) -> String {
    match names.split_last().expect("the prose needs at least one") {
        (only, []) => (*only).to_owned(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    }
}
