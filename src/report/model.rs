//! What a report holds, whatever form it is shown in.

use super::{Chart, Table, Tone};

/// The result of one command: an answer, the evidence for it, and how to repeat it.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub(super) title: String,
    pub(super) setting: Vec<String>,
    pub(super) answer: String,
    pub(super) verdict: Option<Tone>,
    pub(super) warnings: Vec<String>,
    pub(super) sections: Vec<Section>,
    /// Each combatant's name, and its values in words.
    pub(super) combatants: Vec<(String, String)>,
    pub(super) assumptions: Vec<String>,
    pub(super) command: Option<String>,
    pub(super) data: Vec<(String, Table)>,
}

impl Report {
    /// Starts a report with its answer, in a sentence or two. Each line of `answer` is a paragraph.
    pub(super) fn new(title: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { title: title.into(), answer: answer.into(), ..Self::default() }
    }

    /// Makes the answer look passed, failed or undecided.
    pub(super) fn verdict(&mut self, tone: Tone) -> &mut Self {
        self.verdict = Some(tone);
        self
    }

    /// Adds a line between the title and the answer, such as who fought whom.
    pub(super) fn setting(&mut self, line: impl Into<String>) -> &mut Self {
        self.setting.push(line.into());
        self
    }

    /// Adds a warning, once. Terminal and CSV output leave warnings to the caller: see [`Self::warnings`].
    #[doc(hidden)]
    pub fn warn(&mut self, warning: impl Into<String>) -> &mut Self {
        push_new(&mut self.warnings, warning.into());
        self
    }

    /// Opens a section, to be filled through the result. An empty heading is not shown.
    pub(super) fn section(&mut self, heading: impl Into<String>) -> &mut Section {
        self.sections.push_mut(Section { heading: heading.into(), blocks: Vec::new() })
    }

    /// Records an assumption in force, once. Documents list these; the terminal does not.
    pub(super) fn assume(&mut self, assumption: impl Into<String>) -> &mut Self {
        push_new(&mut self.assumptions, assumption.into());
        self
    }

    /// Records the command that repeats this result.
    #[doc(hidden)]
    pub fn command(&mut self, command: impl Into<String>) -> &mut Self {
        self.command = Some(command.into());
        self
    }

    /// Adds a table for programs, saved as `name.csv`. The first is the one that [`Self::to_csv`] gives.
    pub(super) fn data(&mut self, name: impl Into<String>, table: Table) -> &mut Self {
        self.data.push((name.into(), table));
        self
    }

    /// The warnings, as given: pass them through [`printable`](super::printable) on the way to a terminal.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn warn_all(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Every chart, in order.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.sections.iter().flat_map(|section| &section.blocks).filter_map(|block| match block {
            Block::Chart(chart) => Some(&**chart),
            _ => None,
        })
    }
}

fn push_new(list: &mut Vec<String>, item: String) {
    if !list.contains(&item) {
        list.push(item);
    }
}

/// Notes, tables and charts under one heading, shown in the order in which they were added.
#[derive(Debug, Clone)]
pub(super) struct Section {
    pub(super) heading: String,
    pub(super) blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub(super) enum Block {
    Note(String),
    Listing(Vec<String>),
    Table(Table),
    Chart(Box<Chart>),
}

impl Section {
    /// Adds a paragraph.
    pub(super) fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.add(Block::Note(text.into()))
    }

    /// Adds lines that keep their breaks and indents, such as a replay or a command.
    pub(super) fn listing(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.add(Block::Listing(lines.into_iter().map(Into::into).collect()))
    }

    /// Adds a table for people.
    pub(super) fn table(&mut self, table: Table) -> &mut Self {
        self.add(Block::Table(table))
    }

    /// Adds a chart. The terminal leaves charts out, and with them a section that has nothing else.
    pub(super) fn chart(&mut self, chart: Chart) -> &mut Self {
        self.add(Block::Chart(Box::new(chart)))
    }

    fn add(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub(super) fn has_text(&self) -> bool {
        self.blocks.iter().any(|block| !matches!(block, Block::Chart(_)))
    }
}
