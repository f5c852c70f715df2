//! Editing a file so that each comment stays with the table that it was written in.

use super::syntax::with_accented_keys_quoted;
use crate::scenario::error::Source;
use std::sync::Arc;
use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TomlError};

/// A scenario's text, ready to edit.
pub(crate) fn editable(text: &str) -> Result<DocumentMut, TomlError> {
    let source = Arc::new(Source { name: String::new(), text: text.to_owned() });
    let mut document = with_accented_keys_quoted(source).text.parse()?;
    anchor_comments(&mut document);
    Ok(document)
}

/// The edited text. The editor by itself ends every line with a bare line feed.
pub(crate) fn with_line_endings_of(original: &str, document: &DocumentMut) -> String {
    let text = document.to_string();
    if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

/// Ties the comments that end each table to that table.
///
/// The editor counts them as a part of the next heading, or of the file's end, so a new table would go in above them.
fn anchor_comments(document: &mut DocumentMut) {
    // The first of them needs a line to hang from, and every scenario opens with one.
    if document.get_values().is_empty() {
        return;
    }
    let mut loose = Vec::new();
    each_heading(document.as_table_mut(), &mut |table| {
        let prefix = text(table.decor().prefix()).replace('\r', "");
        let (comment, rest) = prefix.split_at(prefix.rfind("\n\n").map_or(0, |gap| gap + 1));
        let is_loose = comment.starts_with('#');
        loose.push((table.position(), if is_loose { comment.to_owned() } else { String::new() }));
        if is_loose {
            table.decor_mut().set_prefix(rest);
        }
    });
    loose.sort();
    let trailing = text(Some(document.trailing())).replace('\r', "");
    if trailing.contains('#') {
        document.set_trailing("");
    }
    let after =
        |position| loose.iter().find(|(next, _)| *next > position).map_or(&trailing, |(_, comment)| comment);
    let first = loose.first().map_or(&trailing, |(_, comment)| comment);
    append_comment(document.as_table_mut(), first);
    each_heading(document.as_table_mut(), &mut |table| append_comment(table, after(table.position())));
}

/// Puts these lines, if they hold a comment, below the last line of a table.
pub(crate) fn append_comment(table: &mut Table, lines: &str) {
    if lines.contains('#') {
        let decor = last_decor(table);
        let lines = lines.strip_suffix('\n').unwrap_or(lines);
        decor.set_suffix(format!("{}\n{lines}", text(decor.suffix())));
    }
}

fn last_decor(table: &mut Table) -> &mut Decor {
    let is_line = |item: &Item| item.is_value() || item.as_table().is_some_and(Table::is_dotted);
    let Some(last) = table.iter().filter(|(_, item)| is_line(item)).last().map(|(name, _)| name.to_owned())
    else {
        return table.decor_mut();
    };
    match &mut table[&last] {
        Item::Table(dotted) => last_decor(dotted),
        item => item.as_value_mut().expect("any other line is a value").decor_mut(),
    }
}

/// Visits every table below this one that has a heading.
pub(crate) fn each_heading(table: &mut Table, visit: &mut impl FnMut(&mut Table)) {
    for (_, item) in table.iter_mut() {
        let inner: Vec<_> = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => continue,
        };
        for table in inner {
            if !table.is_implicit() && !table.is_dotted() {
                visit(table);
            }
            each_heading(table, visit);
        }
    }
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
