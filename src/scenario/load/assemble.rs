//! Merging a scenario's files, and checking the whole.

use super::system::system_of;
use crate::rules::abilities::keys::TRAITS;
use crate::scenario::checked::scenario::{Origin, Recorded, Scenario};
use crate::scenario::draft::written::Draft;
use crate::scenario::draft::{
    expect::read_expect,
    variants::{Checks, Variant},
};
use crate::scenario::error::{Mistake, Place, ScenarioError, Source, quote};
use crate::scenario::keys::entries::spelt_twice;
use crate::scenario::keys::table::{Side, Table, sections};
use crate::scenario::roster::Roster;
use crate::scenario::roster::column::Columns;
use crate::scenario::spelling::{Spelt, find};
use crate::scenario::text::files::{Document, Files};
use crate::scenario::text::node::{Field, Node};
use crate::scenario::text::number::parse_whole;
use crate::scenario::text::sections::{COLUMNS, EXPECT, FORMAT, FORMAT_VERSION, ROSTER, STEPS, VARIANTS};
use std::sync::Arc;

pub(crate) fn all_fields(documents: &[Document]) -> impl DoubleEndedIterator<Item = &Field> {
    documents.iter().flat_map(|document| &document.fields)
}

pub(crate) fn check_format(node: &Node) -> Result<(), Mistake> {
    match node.text("`format`")? {
        version if parse_whole(version) == Some(FORMAT_VERSION) => Ok(()),
        version => Err(node.place.mistake(
            format!(
                "the file's `format` is {}, and this version of doomdie reads {FORMAT_VERSION}",
                quote(version)
            ),
            format!("update doomdie, or write `format = {FORMAT_VERSION}`"),
        )),
    }
}

/// Where a scenario's foes may come from.
#[derive(Clone, Copy)]
pub(crate) enum Foes {
    Written,
    OrRoster,
    OrAnyone,
}

/// What a scenario's main file is.
pub(crate) enum Basis {
    Text(Arc<Source>, Foes),
    /// A `run.json`, with any warning about it.
    Record(Recorded, Option<Mistake>),
}

/// Merges the documents in order, and checks all but the expectations of a sound scenario, which need its game.
pub(crate) fn assemble(
    name: &str,
    documents: &[Document],
    place: Place,
    basis: Basis,
    mut files: Files,
) -> Result<Scenario, ScenarioError> {
    all_fields(documents)
        .filter(|field| FORMAT.is(&field.name))
        .try_for_each(|field| check_format(&field.node))?;
    let (system, script) = system_of(documents, &place, &mut files)?;
    let mut draft = Draft::new(system, script, place);
    let (mut roster, mut checks, mut mistakes) =
        (Roster::default(), Checks::default(), ScenarioError::default());
    let (mut steps, mut columns, mut rosters) = (None, Columns::new(system), Vec::new());
    for document in documents {
        for (section, node) in read_top(&mut draft, &document.fields, &mut mistakes) {
            if let Some(side) = Side::named(section) {
                draft.read_side(side, node, &mut mistakes);
            } else if section == TRAITS.name {
                draft.read_traits(node, &mut mistakes);
            } else if section == STEPS.name {
                steps = Some(node);
            } else if section == EXPECT.name {
                read_expect(&mut checks.expectations, node, &mut mistakes);
            } else if section == VARIANTS.name {
                checks.read_variants(node, &mut mistakes);
            } else if section == COLUMNS.name {
                columns.read(node, &mut mistakes);
            } else if section == ROSTER.name {
                rosters.extend(document.paths(ROSTER.name, node, &mut mistakes));
            }
        }
    }
    columns.has_traits = !draft.traits.is_empty();
    for (path, place) in rosters {
        let read =
            files.read_sheets(&path, &place).and_then(|sheets| roster.read(&sheets, &columns, &mut mistakes));
        roster.is_partial |= mistakes.keep(read).is_none();
        if files.are_past_a_limit() {
            break;
        }
    }
    if !roster.is_partial {
        columns.check_used(&roster.headings, &mut mistakes);
    }
    let mut warnings = std::mem::take(&mut roster.warnings);
    draft.roster = Arc::new(roster);
    if matches!(basis, Basis::Text(_, Foes::OrRoster)) {
        draft.face_roster(steps.is_none() && draft.side(Side::Foes).is_empty(), &mut mistakes);
    }
    if matches!(basis, Basis::Text(_, Foes::OrAnyone)) && steps.is_none() && draft.side(Side::Foes).is_empty()
    {
        draft.face_anyone();
    }
    if let Some(node) = steps {
        draft.read_steps(node, &mut mistakes);
    }
    // A record says what was played, so nothing in it is ambiguous.
    if matches!(basis, Basis::Text(..)) {
        draft.namesakes_in_a_file().for_each(|mistake| mistakes.push(mistake));
        draft.check_counts(&mut mistakes);
    }
    draft.drop_counts();
    let resolved = draft.resolve(name, &mut mistakes);
    let game = draft.build(&resolved, &mut mistakes);
    checks.spread(&draft, &mut mistakes);
    checks.check(&draft, &mut mistakes);
    warnings.extend(draft.unfought(checks.variants.iter().flat_map(Variant::paths)));
    warnings.extend(draft.pinned_by_like());
    let (text, recorded) = match basis {
        Basis::Text(source, _) => (Some(source), None),
        Basis::Record(recorded, warning) => {
            warnings.extend(warning);
            (None, Some(recorded))
        }
    };
    let origin = Arc::new(Origin { text, recorded, files: files.paths, warnings });
    let scenario =
        Scenario { name: name.to_owned(), draft, resolved, game, origin, checks: Arc::new(checks) };
    if !mistakes.mistakes().is_empty() {
        scenario.check_expectations_of_unsound(&mut mistakes);
    }
    if mistakes.is_empty() {
        let unread =
            scenario.check_reach_of_promises(scenario.variants().iter().flat_map(Variant::paths)).err();
        for Mistake { cause, fix, .. } in unread.iter().flat_map(ScenarioError::mistakes) {
            mistakes.add(&scenario.draft.place, format!("in a variant, {cause}"), fix);
        }
    }
    mistakes.or(scenario)
}

/// Reads one file's top-level values, and gives back its sections under their canonical names.
fn read_top<'a>(
    draft: &mut Draft,
    fields: &'a [Field],
    mistakes: &mut ScenarioError,
) -> Vec<(&'static str, &'a Node)> {
    let mut found: Vec<(&str, &Field)> = Vec::new();
    let mut values = Vec::new();
    for field in fields {
        match find(sections(draft.system), &field.name) {
            None => values.push(field),
            Some(section) => match found.iter().find(|(name, _)| *name == section.name) {
                Some((_, first)) => mistakes.push(spelt_twice(&first.name, field)),
                None => found.push((section.name, field)),
            },
        }
    }
    draft.top.read(Table::top(draft.system), "", values, mistakes);
    found.into_iter().map(|(name, field)| (name, &field.node)).collect()
}
