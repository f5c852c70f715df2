//! The constants in which a script declares its keys, its state and its counters.

use super::{
    details::Section,
    field::{Field, Form},
    mistake::{Location, ScriptMistake, listed},
    request::Property,
    source::Source,
    value::Value,
};
use crate::rules::common_keys::HP;
use rhai::Scope;

pub(super) const SHEET: &str = "SHEET";
pub(super) const STATE: &str = "STATE";
pub(super) const RULES: &str = "RULES";
pub(super) const TACTICS: &str = "TACTICS";
pub(super) const COUNTERS: &str = "COUNTERS";
pub(super) const SECTIONS: [&str; 5] = [SHEET, STATE, RULES, TACTICS, COUNTERS];

/// The most values in `STATE`, and in any other section.
pub(super) const MAX_STATE: usize = 16;
const MAX_FIELDS: usize = 64;

#[derive(Debug)]
pub(super) struct Declarations {
    pub(super) sheet: Vec<Field>,
    pub(super) tactics: Vec<Field>,
    pub(super) state: Vec<Field>,
    pub(super) rules: Vec<Field>,
    /// Each one's value is its label.
    pub(super) counters: Vec<Field>,
}

impl Declarations {
    pub(super) fn read(constants: &Scope<'_>, source: &Source<'_>) -> Result<Self, ScriptMistake> {
        let section = |name, section, limit, sheet: &[Field]| {
            read_section(constants, source, (name, section, limit), sheet)
                .map_err(|mistake| mistake.at(source.find("const", name, None)))
        };
        let sheet = section(SHEET, Section::Sheet, MAX_FIELDS, &[])?;
        let declarations = Self {
            tactics: section(TACTICS, Section::Tactics, MAX_FIELDS, &[])?,
            state: section(STATE, Section::State, MAX_STATE, &sheet)?,
            rules: section(RULES, Section::Rules, MAX_FIELDS, &[])?,
            counters: section(COUNTERS, Section::Counters, MAX_FIELDS, &[])?,
            sheet,
        };
        declarations.check(source).map(|()| declarations)
    }

    fn check(&self, source: &Source<'_>) -> Result<(), ScriptMistake> {
        if !self.sheet.iter().any(|field| field.name == HP.name && matches!(field.form, Form::Whole(1.., _)))
        {
            let fix = "start it with `const SHEET = #{ hp: 10 };`, where `hp` is at least 1";
            return Err(ScriptMistake::new("the script gives no hit points", fix).at(source.find(
                "const",
                SHEET,
                Some(HP.name),
            )));
        }
        let mut taken: Vec<_> = Property::BUILT_IN.iter().map(|&(name, _)| name).collect();
        for (section, fields) in [(SHEET, &self.sheet), (TACTICS, &self.tactics), (STATE, &self.state)] {
            for Field { name, .. } in
                fields.iter().filter(|field| (section, field.name.as_str()) != (SHEET, HP.name))
            {
                if taken.contains(&name.as_str()) {
                    return Err(name_is_taken(name, section, source));
                }
                taken.push(name);
            }
        }
        let fields = [&self.sheet, &self.tactics, &self.state, &self.rules];
        fields.into_iter().flatten().try_for_each(|field| check_comparisons(field, source))
    }

    pub(super) fn properties(&self) -> impl Iterator<Item = (&str, Property)> {
        let sections = [
            (&self.sheet, Property::Sheet as fn(usize) -> Property),
            (&self.tactics, Property::Tactic),
            (&self.state, Property::State),
        ];
        let declared = sections.into_iter().flat_map(|(fields, property)| {
            fields.iter().enumerate().map(move |(place, field)| (field.name.as_str(), property(place)))
        });
        // The sheet's `hp` is what a script reads as `max_hp`.
        Property::BUILT_IN.into_iter().chain(declared.filter(|&(name, _)| name != HP.name))
    }

    pub(super) fn property(&self, name: &str) -> Result<Property, ScriptMistake> {
        self.properties().find(|&(own, _)| own == name).map(|(_, property)| property).ok_or_else(|| {
            let fix = "add it to `SHEET`, or to `STATE` if it changes in a fight";
            ScriptMistake::unknown(
                format!("a combatant has no `{name}`"),
                name,
                self.properties().map(|(own, _)| own),
                fix,
            )
        })
    }

    pub(super) fn rule(&self, name: &str) -> Result<usize, ScriptMistake> {
        place_in(&self.rules, RULES, name)
    }

    pub(super) fn counter(&self, name: &str) -> Result<usize, ScriptMistake> {
        place_in(&self.counters, COUNTERS, name)
    }
}

/// A misspelt option would just never be equal.
fn check_comparisons(Field { name, form, .. }: &Field, source: &Source<'_>) -> Result<(), ScriptMistake> {
    let Form::Options(options) = form else { return Ok(()) };
    let stray = source.stray_option(name).filter(|(_, text)| !options.iter().any(|option| option == text));
    let Some((location, text)) = stray else { return Ok(()) };
    let options = || options.iter().map(String::as_str);
    let (cause, fix) = (format!("`{name}` is never \"{text}\""), format!("use one of {}", listed(options())));
    Err(ScriptMistake::unknown(cause, text, options(), fix).at(location))
}

pub(super) fn name_is_taken(name: &str, section: &str, source: &Source<'_>) -> ScriptMistake {
    ScriptMistake::new(format!("the name `{name}` is already in use"), "give it another").at(source.find(
        "const",
        section,
        Some(name),
    ))
}

pub(super) fn place_in(fields: &[Field], section: &str, name: &str) -> Result<usize, ScriptMistake> {
    let names = || fields.iter().map(|field| field.name.as_str());
    names().position(|own| own == name).ok_or_else(|| {
        let fix = if fields.is_empty() {
            format!("add it to `const {section}`")
        } else {
            format!("add it, or use one of {}", listed(names()))
        };
        ScriptMistake::unknown(format!("`{section}` has no `{name}`"), name, names(), fix)
    })
}

fn read_section(
    constants: &Scope<'_>,
    source: &Source<'_>,
    (name, section, limit): (&str, Section, usize),
    sheet: &[Field],
) -> Result<Vec<Field>, ScriptMistake> {
    let entries = match constants.get(name).cloned().map(Value::of_script).transpose()? {
        None => return Ok(Vec::new()),
        Some(Value::Table(entries)) if entries.len() <= limit => entries,
        Some(_) => {
            let cause = format!("`{name}` must be a table of at most {limit} values");
            return Err(ScriptMistake::new(cause, format!("write `const {name} = #{{ name: value, … }};`")));
        }
    };
    // Rhai sorts a table by name, and the designer's order reads better.
    let mut entries: Vec<_> =
        entries.iter().map(|(key, value)| (source.find("const", name, Some(key)), key, value)).collect();
    entries.sort_by_key(|&(location, ..)| source.offset(location));
    let field = |(location, key, value): (Location, &String, _)| {
        Field::read(key, value, section, sheet).map_err(|mistake| mistake.at(location))
    };
    entries.into_iter().map(field).collect()
}
