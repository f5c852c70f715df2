//! Mistakes in a scenario: where each is, its cause and a likely fix.

use crate::text::printable;
use std::fmt;
use std::sync::Arc;

/// Past this many mistakes, the file is probably not a scenario at all.
const MAX_MISTAKES: usize = 50;
const MAX_EXCERPT: usize = 100;

/// The text of a file, under the name by which messages call it.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// Where something was written. The default is nowhere: a value that was given by its path.
#[derive(Clone, Default)]
pub struct Place {
    source: Option<Arc<Source>>,
    offset: Option<usize>,
}

impl Place {
    pub(crate) fn whole(source: &Arc<Source>) -> Self {
        Self { source: Some(Arc::clone(source)), offset: None }
    }

    /// The given byte of the same file.
    pub(crate) fn at(&self, offset: usize) -> Self {
        Self { source: self.source.clone(), offset: Some(offset) }
    }

    pub(crate) fn same_file(&self, other: &Self) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == other.source.as_ref().map(Arc::as_ptr)
    }

    /// The file's name, as the user gave it.
    pub fn file(&self) -> Option<&str> {
        Some(&self.source.as_ref()?.name)
    }

    /// The line and the column, both from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        let (before, _) = self.split()?;
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Some((breaks + 1, last_line(before).chars().count() + 1))
    }

    /// A mistake at this place, for layers that judge what the scenario only carries.
    #[doc(hidden)]
    pub fn mistake(&self, cause: impl Into<String>, fix: impl Into<String>) -> Mistake {
        Mistake { place: self.clone(), cause: cause.into(), fix: fix.into() }
    }

    fn split(&self) -> Option<(&str, &str)> {
        let text = &self.source.as_ref()?.text;
        Some(text.split_at(text.floor_char_boundary(self.offset?)))
    }

    /// The line that it is on, and those that follow up to an empty one.
    pub(crate) fn paragraph(&self) -> impl Iterator<Item = &str> {
        let from_line = self
            .split()
            .zip(self.source.as_ref())
            .map(|((before, _), source)| &source.text[before.len() - last_line(before).len()..]);
        from_line.unwrap_or_default().lines().take_while(|line| !line.is_empty())
    }

    /// The start of the line that it is on.
    pub(crate) fn excerpt(&self) -> Option<String> {
        let (before, after) = self.split()?;
        let line = last_line(before).chars().chain(after.chars().take_while(|&c| c != '\n' && c != '\r'));
        let line: String = line.take(MAX_EXCERPT + 1).map(|c| if c == '\t' { ' ' } else { c }).collect();
        Some(shorten(line.trim(), MAX_EXCERPT)).filter(|line| !line.is_empty())
    }
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or(text)
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(self.file().unwrap_or_default()))?;
        self.line_and_column().map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Place({self})")
    }
}

/// One thing that is wrong, or worth a warning.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Where it is.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
    /// What would probably mend it.
    pub fix: String,
}

impl Mistake {
    /// The same on one line, as a warning.
    pub(crate) fn in_brief(&self) -> String {
        let separator = if self.place.source.is_some() { ": " } else { "" };
        format!("{}{separator}{}; {}", self.place, printable(&self.cause), printable(&self.fix))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place.source.is_some() {
            write!(f, "{}: ", self.place)?;
        }
        write!(f, "{}", printable(&self.cause))?;
        if let Some(excerpt) = self.place.excerpt() {
            write!(f, "\n    | {}", printable(&excerpt))?;
        }
        write!(f, "\n    fix: {}", printable(&self.fix))
    }
}

/// Everything that is wrong with a scenario, or with a change to one.
#[derive(Clone, Debug, Default)]
pub struct ScenarioError {
    mistakes: Vec<Mistake>,
}

impl ScenarioError {
    /// The mistakes: the first 50, if there are more.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    pub(crate) fn push(&mut self, mistake: Mistake) {
        // A sheet that several others are like would otherwise repeat its mistakes for each.
        let repeats = |other: &Mistake| {
            other.cause == mistake.cause
                && other.place.offset == mistake.place.offset
                && other.place.file() == mistake.place.file()
        };
        if !self.is_full() && !self.mistakes.iter().any(repeats) {
            self.mistakes.push(mistake);
        }
    }

    pub(crate) fn add(&mut self, place: &Place, cause: impl Into<String>, fix: impl Into<String>) {
        self.push(place.mistake(cause, fix));
    }

    /// The value, or nothing once its mistake is noted.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.push(mistake)).ok()
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.mistakes.into_iter().for_each(|mistake| self.push(mistake));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.mistakes.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.mistakes.len() >= MAX_MISTAKES
    }

    /// `value` if nothing was wrong; otherwise the mistakes, in the order of each file.
    pub(crate) fn or<T>(mut self, value: T) -> Result<T, Self> {
        if self.is_empty() {
            return Ok(value);
        }
        self.mistakes.sort_by(|a, b| (a.place.file(), a.place.offset).cmp(&(b.place.file(), b.place.offset)));
        Err(self)
    }
}

impl From<Mistake> for ScenarioError {
    fn from(mistake: Mistake) -> Self {
        Self { mistakes: vec![mistake] }
    }
}

impl FromIterator<Mistake> for ScenarioError {
    fn from_iter<I: IntoIterator<Item = Mistake>>(mistakes: I) -> Self {
        let mut error = Self::default();
        mistakes.into_iter().for_each(|mistake| error.push(mistake));
        error
    }
}

impl fmt::Display for ScenarioError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, mistake) in self.mistakes.iter().enumerate() {
            write!(f, "{}{mistake}", if index == 0 { "" } else { "\n" })?;
        }
        if self.is_full() {
            write!(f, "\nStopped after {MAX_MISTAKES} mistakes; there may be more.")?;
        }
        Ok(())
    }
}

impl std::error::Error for ScenarioError {}

fn shorten(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text as a message quotes it.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, MAX_EXCERPT))
}

/// "a, b or c", with the given last word, and cut short if it is long.
pub(crate) fn series<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const SHOWN: usize = 30;
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    if items.len() > SHOWN + 1 {
        let more = items.split_off(SHOWN).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
