//! What the heading of a roster's column means.

use super::spreadsheet::NAME;
use crate::rules::common_keys::{COUNT, LIKE};
use crate::rules::{SYSTEMS, System};
use crate::scenario::error::{Mistake, Place, quote};
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table, unknown_key};
use crate::scenario::spelling::{Spelt, did_you_mean, fold, nearest};

/// What a column holds.
pub(crate) enum Column {
    Name,
    /// The canonical path of a key of heroes, foes or both.
    Key(String),
    /// It has a heading that means nothing to us.
    Unknown,
    /// How many there are, which only a scenario can say.
    Count,
    Blank,
}

pub(crate) fn column(system: &'static System, heading: &str, place: &Place) -> Result<Column, Mistake> {
    let tables = |system| [Side::Foes, Side::Heroes].map(|side| Table::sheet(system, side));
    let is_copied = |slot: &Slot| !slot.is(&[&LIKE]) && !slot.is(&[&COUNT]);
    // `tactics.target` may also be headed `tactics target`, or just `target`.
    let dotted = fold(heading).replacen('_', ".", 1);
    let search = |system| {
        let found = tables(system)
            .into_iter()
            .find_map(|table| table.search(heading).or_else(|| Slot::find(table.keys, &dotted)));
        found.filter(is_copied)
    };
    if heading.is_empty() {
        Ok(Column::Blank)
    } else if NAME.is(heading) {
        Ok(Column::Name)
    } else if COUNT.is(heading) {
        Ok(Column::Count)
    } else if LIKE.is(heading) {
        let cause = format!("a roster cannot have the column {}", quote(heading));
        Err(place.mistake(cause, "give each row its own values, and use `like` in the scenario"))
    } else if let Some(slot) = search(system) {
        match slot.key().children().first() {
            None => Ok(Column::Key(slot.path())),
            Some(child) => Err(place.mistake(
                format!("the column {} would hold a whole table", quote(heading)),
                format!("give each of its keys a column, such as `{}.{}`", slot.path(), child.name),
            )),
        }
    } else if SYSTEMS.iter().any(|other| search(other).is_some()) {
        Err(unknown_key(Table::sheet(system, Side::Foes), &[], heading, place))
    } else {
        let slots: Vec<Slot> =
            tables(system).iter().flat_map(|table| Slot::all(table.keys)).filter(is_copied).collect();
        let paths: Vec<String> = slots.iter().map(Slot::path).collect();
        // Abbreviations lie close together: `XP` is no slip for `hp`, nor `CR` for `car`.
        let others = slots.iter().flat_map(|slot| slot.key().spellings()).filter(|other| other.len() > 3);
        let known = paths.iter().map(String::as_str).filter(|path| path.len().max(heading.len()) > 2);
        let known = known.chain(others.map(|other| other as &str));
        match nearest(known, heading) {
            Some(key) => Err(place.mistake(
                format!("the column {} is nearly the name of a key", quote(heading)),
                format!("{} If not, give it a heading less like it", did_you_mean(key)),
            )),
            None => Ok(Column::Unknown),
        }
    }
}
