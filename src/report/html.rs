//! A report as one HTML page that needs no script and no other file.

use super::model::Block;
use super::table::{Column, Shown};
use super::{Report, Section, Table, Tone, escape_html};

/// The styles for [`Report::to_html_fragment`]. They touch nothing outside it.
pub const STYLESHEET: &str = include_str!("report.css");

/// Longer text in a cell is prose, which must not be squeezed to a word on each line.
const LONGEST_LABEL: usize = 32;

impl Report {
    /// The whole page.
    pub fn to_html(&self) -> String {
        format!(
            include_str!("page.html"),
            title = escape_html(&self.title),
            stylesheet = STYLESHEET,
            report = self.to_html_fragment(),
            version = env!("CARGO_PKG_VERSION"),
        )
    }

    /// The report as one `<article class="report">`, to go in another page along with [`STYLESHEET`].
    pub fn to_html_fragment(&self) -> String {
        let mut html = format!("<article class=\"report\">\n<header>\n{}", element("h1", "", &self.title));
        html.extend(self.setting.iter().map(|line| element("p", "setting", line)));
        if !self.answer.is_empty() {
            let paragraphs: String = self.answer.lines().map(|line| element("p", "", line)).collect();
            html += &format!("<div class=\"answer\">\n{paragraphs}</div>\n");
        }
        html.extend(self.warnings.iter().map(|warning| element("p", "warning", warning)));
        html += "</header>\n";
        html.extend(self.sections.iter().map(section));
        if !self.assumptions.is_empty() {
            let items: String = self.assumptions.iter().map(|text| element("li", "", text)).collect();
            html += &format!(
                "<section class=\"assumptions\">\n<h2>Assumptions</h2>\n<ul>\n{items}</ul>\n</section>\n"
            );
        }
        if let Some(command) = &self.command {
            let command = element("pre", "command", command);
            html += &format!("<section>\n<h2>To repeat this</h2>\n{command}</section>\n");
        }
        html + "</article>\n"
    }
}

fn element(tag: &str, class: &str, text: &str) -> String {
    let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
    format!("<{tag}{class}>{}</{tag}>\n", escape_html(text))
}

fn section(section: &Section) -> String {
    let mut html = String::from("<section>\n");
    if !section.heading.is_empty() {
        html += &element("h2", "", &section.heading);
    }
    // After any opening words the charts come together, ahead of tables that may run for pages.
    let is_words = |block: &&Block| matches!(block, Block::Note(_) | Block::Listing(_));
    let (opening, rest) = section.blocks.split_at(section.blocks.iter().take_while(is_words).count());
    let (charts, others): (Vec<_>, Vec<_>) = rest.iter().partition(|block| matches!(block, Block::Chart(_)));
    html.extend(opening.iter().map(block));
    if !charts.is_empty() {
        html +=
            &format!("<div class=\"charts\">\n{}</div>\n", charts.into_iter().map(block).collect::<String>());
    }
    html.extend(others.into_iter().map(block));
    html + "</section>\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Note(text) => element("p", "", text),
        Block::Listing(lines) => {
            format!(
                "<pre>\n{}</pre>\n",
                lines.iter().map(|line| escape_html(line) + "\n").collect::<String>()
            )
        }
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => {
            let canvas = chart.lay_out();
            format!(
                "<figure style=\"--width:{}px\">\n{}</figure>\n",
                canvas.width,
                canvas.to_svg(&chart.title)
            )
        }
    }
}

fn table(table: &Table) -> String {
    let columns = table.columns();
    let mut html = String::from("<div class=\"table\" tabindex=\"0\">\n<table>\n<thead>\n<tr>\n");
    html.extend(columns.iter().map(heading));
    html += "</tr>\n</thead>\n<tbody>\n";
    let interval_widths: Vec<_> = columns.iter().map(widest_interval).collect();
    for row in 0..table.rows.len() {
        html += "<tr>\n";
        html.extend(
            columns
                .iter()
                .zip(&interval_widths)
                .map(|(column, &width)| cell(&column.cells[row], column.is_numeric, width)),
        );
        html += "</tr>\n";
    }
    html + "</tbody>\n</table>\n</div>\n"
}

fn heading(column: &Column) -> String {
    let classes =
        [column.is_numeric.then_some("number"), has_long_word(&column.heading).then_some("unbroken")];
    element("th", &classes.into_iter().flatten().collect::<Vec<_>>().join(" "), &column.heading)
}

/// Whether it has a word that would push the table off the page unless it were broken.
fn has_long_word(text: &str) -> bool {
    text.split(' ').any(|word| word.chars().count() > LONGEST_LABEL)
}

fn widest_interval(column: &Column) -> usize {
    column.cells.iter().map(|cell| cell.interval.chars().count()).max().unwrap_or(0)
}

fn cell(cell: &Shown, is_numeric: bool, interval_width: usize) -> String {
    if let Some(share) = cell.bar {
        return format!("<td class=\"bar\"><span style=\"width:{:.1}%\"></span></td>\n", share * 100.0);
    }
    if interval_width > 0 {
        // Intervals of one width keep the values before them in line.
        let (value, interval) = (escape_html(&cell.text), &cell.interval);
        return format!(
            "<td class=\"number\">{value} <small style=\"--width:{interval_width}ch\">{interval}</small></td>\n"
        );
    }
    let class = match cell.tone {
        Some(Tone::Good) => "good",
        Some(Tone::Bad) => "bad",
        Some(Tone::Unsure) => "unsure",
        None if is_numeric => "number",
        None if has_long_word(&cell.text) => "unbroken",
        None if cell.text.len() > LONGEST_LABEL => "prose",
        None => "",
    };
    element("td", class, &cell.text)
}
