//! Which system a scenario uses: a built-in one, or a script.

use super::assemble::all_fields;
use crate::rules::script::{self, Refusal, SCRIPT};
use crate::rules::{SYSTEMS, System};
use crate::scenario::error::{Mistake, Place, Source, quote, series};
use crate::scenario::spelling::{Spelt, did_you_mean, nearest, same, suggest_name};
use crate::scenario::text::files::{Document, Files, names_a_script};
use crate::scenario::text::node::{Field, Node, Shape};
use crate::scenario::text::sections::SYSTEM;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// A system, with its text if it is a script.
pub(crate) type Chosen = (&'static System, Option<Arc<str>>);

pub(crate) fn system_of(documents: &[Document], file: &Place, files: &mut Files) -> Result<Chosen, Mistake> {
    let written_script = all_fields(documents).rfind(|field| SCRIPT.is(&field.name));
    let mut chosen: Option<Chosen> = None;
    for document in documents {
        for field in document.fields.iter().filter(|field| SYSTEM.is(&field.name)) {
            let (name, place) = (field.node.text("`system`")?, &field.node.place);
            let (system, script) = match written_script {
                _ if names_a_script(name) => read_script(name, place, written_script, document, files)?,
                Some(script) => {
                    let cause = format!("the system {} has no `script`", quote(name));
                    return Err(script
                        .place
                        .mistake(cause, "remove it, or give `system` a name that ends in .rhai"));
                }
                None => (built_in(name, place)?, None),
            };
            let differs = |(earlier, text): &Chosen| earlier.name != system.name || *text != script;
            if let Some((earlier, _)) = chosen.take().filter(differs) {
                let other = if earlier.name == system.name { "another " } else { "" };
                let cause = format!(
                    "the system is `{}` here, but was already {other}`{}`",
                    system.name, earlier.name
                );
                return Err(place.mistake(cause, "a scenario and all that it includes must use one system"));
            }
            chosen = Some((system, script));
        }
    }
    chosen.ok_or_else(|| {
        let cause = "the file does not say which `system` it uses";
        match all_fields(documents).find(|field| nearest([SYSTEM.name], &field.name).is_some()) {
            Some(slip) => slip.place.mistake(cause, did_you_mean(SYSTEM.name)),
            None => {
                let lines =
                    series(SYSTEMS.iter().map(|system| format!("`system = \"{}\"`", system.name)), "or");
                file.mistake(cause, format!("add {lines} at the top, above the first [table]"))
            }
        }
    })
}

fn built_in(name: &str, place: &Place) -> Result<&'static System, Mistake> {
    SYSTEMS.iter().copied().find(|system| same(system.name, name)).ok_or_else(|| {
        let names = SYSTEMS.iter().map(|system| system.name);
        let script =
            if nearest(names.clone(), name).is_some() { "" } else { "; a script's name ends in .rhai" };
        place
            .mistake(format!("there is no system called {}", quote(name)), suggest_name(names, name) + script)
    })
}

/// The text is that of `script` if the scenario has one, as a `run.json` does, and else that of the file.
fn read_script(
    name: &str,
    place: &Place,
    written: Option<&Field>,
    document: &Document,
    files: &mut Files,
) -> Result<Chosen, Mistake> {
    let source = match (written, &document.folder) {
        (Some(Field { node: Node { shape: Shape::Text(text), .. }, .. }), _) => {
            Arc::new(Source { name: name.to_owned(), text: text.clone() })
        }
        (Some(written), _) => {
            return Err(written
                .place
                .mistake("`script` takes the text of a script", "put it between ''' and '''"));
        }
        (None, Some(folder)) => files.read(&folder.join(name), place)?,
        (None, None) => {
            let cause = "a script's file needs a scenario that is saved in a file";
            return Err(place.mistake(cause, "save it, or give the script's text as `script`"));
        }
    };
    // The same script is the same text, whichever machine saved it.
    let text: String =
        source.text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").nfc().collect();
    let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    match script::system(file_name, &text) {
        Ok(system) => Ok((system, Some(text.into()))),
        Err(Refusal { offset, cause, fix }) => {
            let whole = Place::whole(&Arc::new(Source { name: source.name.clone(), text }));
            Err(offset.map_or(whole.clone(), |offset| whole.at(offset)).mistake(cause, fix))
        }
    }
}
