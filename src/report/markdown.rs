//! A report as Markdown, in GitHub's dialect.

use super::model::Block;
use super::table::{FormattedCell, block_bar};
use super::{Report, Table, printable};

const BAR_WIDTH: usize = 20;

const CUT: &str = "\n\n**The rest is cut to fit.** The saved report has it all.\n";

impl Report {
    /// The report without its charts.
    pub fn to_markdown(&self) -> String {
        self.markdown_parts().join("\n\n") + "\n"
    }

    /// The same in at most `max_bytes`. A longer report loses its end, between paragraphs or rows, and says so.
    pub fn to_markdown_within(&self, max_bytes: usize) -> String {
        let mut text = self.to_markdown();
        if text.len() <= max_bytes {
            return text;
        }
        text.clear();
        for part in self.markdown_parts() {
            let room = max_bytes.saturating_sub(text.len() + CUT.len());
            if part.len() > room {
                // Only a table is still whole after it loses lines, and it needs its first two.
                let rows = part[..part.floor_char_boundary(room)].rsplit_once('\n').map(|(rows, _)| rows);
                text += rows.filter(|rows| rows.starts_with('|') && rows.contains('\n')).unwrap_or_default();
                break;
            }
            text += &(part + "\n\n");
        }
        text.trim_end().to_owned() + CUT
    }

    fn markdown_parts(&self) -> Vec<String> {
        let mut parts = vec![format!("# {}", inline(&self.title))];
        parts.extend(self.setting.iter().map(|line| paragraph(line)));
        let answer = self.answer.lines().map(str::trim).filter(|line| !line.is_empty());
        parts.extend(answer.map(|line| format!("**{}**", inline(line))));
        parts.extend(self.warnings.iter().map(|warning| format!("> **Warning:** {}", inline(warning))));

        for section in self.sections.iter().filter(|section| section.has_text()) {
            if !section.heading.is_empty() {
                parts.push(format!("## {}", inline(&section.heading)));
            }
            parts.extend(section.blocks.iter().filter_map(|block| match block {
                Block::Note(text) => Some(paragraph(text)),
                Block::Listing(lines) => Some(fenced(lines)),
                Block::Table(table) => Some(pipe_table(table)),
                Block::Chart(_) => None,
            }));
        }

        if !self.combatants.is_empty() {
            let item =
                |(name, values): &(String, String)| format!("- {}: {}", paragraph(name), inline(values));
            let items: Vec<_> = self.combatants.iter().map(item).collect();
            parts.extend(["## The combatants' starting values".into(), items.join("\n")]);
        }
        if !self.assumptions.is_empty() {
            let items: Vec<_> =
                self.assumptions.iter().map(|text| format!("- {}", paragraph(text))).collect();
            parts.extend(["## Assumptions".into(), items.join("\n")]);
        }
        if self.command.is_some() {
            parts.extend(["## To repeat this".into(), fenced(self.command.as_slice())]);
        }
        parts
    }
}

/// Escapes whatever is markup in the middle of a line.
fn inline(text: &str) -> String {
    let characters: Vec<char> = printable(text).trim().chars().collect();
    let is_letter = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        // An underscore inside a word, as in `hp_left`, is never emphasis.
        let is_emphasis = character == '_' && !(index > 0 && is_letter(index - 1) && is_letter(index + 1));
        if is_emphasis || "\\`*[]<>|&~#$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Also escapes what is markup only at the start of a line: list markers and rules.
fn paragraph(text: &str) -> String {
    let mut text = inline(text);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text.len() - rest.len();
    let is_marker = match digits {
        0 => rest.starts_with(['-', '+']),
        _ => matches!(rest.split(' ').next(), Some("." | ")")),
    };
    if is_marker {
        text.insert(digits, '\\');
    }
    text
}

fn fenced(lines: &[String]) -> String {
    let body = lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n");
    let longest_run = body.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{body}\n{fence}")
}

fn pipe_table(table: &Table) -> String {
    let columns = table.columns();
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut lines = vec![
        line(columns.iter().map(|column| inline(&column.heading)).collect()),
        line(columns.iter().map(|column| if column.is_numeric { "---:" } else { "---" }.into()).collect()),
    ];
    let row = |index: usize| line(columns.iter().map(|column| cell(&column.cells[index])).collect());
    lines.extend((0..table.rows.len()).map(row));
    lines.join("\n")
}

fn cell(shown: &FormattedCell) -> String {
    match shown.bar {
        Some(share) => block_bar(share, BAR_WIDTH),
        None => inline(&format!("{} {}", shown.text, shown.interval)),
    }
}
