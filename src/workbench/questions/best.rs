//! Best play, and taking over the traits that come near it.

use super::{
    form::{Field, Form, METHOD, TRIALS},
    question::{Answer, Offer, Question, has_fights},
};
use crate::{
    analysis::{self, SuggestedTrait},
    report::views,
    rules::abilities::keys::{TRAITS, WHEN},
    scenario::{Side, text_of},
    workbench::{
        Refusal,
        edit::{Edit, edited},
    },
};

const WHO: Field = Field::menu(
    "--who",
    "Who chooses",
    &[("", "The heroes"), ("foes", "The foes, under a cruel game master")],
);

pub(super) const BEST: Question = Question {
    name: "best",
    title: "Best play",
    asks: "What does choosing well gain, and how should one play?",
    fields: &[WHO, METHOD, TRIALS],
    suits: has_fights,
    answer,
};

fn answer(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let side = if form.flag(&WHO).is_empty() { Side::Heroes } else { Side::Foes };
    let found = analysis::best(&form.scenario()?, side, &form.options()?)?;
    let edits: Vec<_> = found.traits.iter().flat_map(|(suggested, _)| to_give(suggested, side)).collect();
    let text = (!edits.is_empty()).then(|| edited(form.project().clone(), edits)).transpose()?;
    Ok(Answer {
        report: views::best(&found),
        offer: text.map(|text| Offer::new("Give them these traits", text)),
    })
}

fn to_give(SuggestedTrait { name, when, changes, holders }: &SuggestedTrait, side: Side) -> Vec<Edit> {
    let set = |key: &str, value| Edit::Set { path: format!("{}.{name}.{key}", TRAITS.name), value };
    let mut edits = vec![Edit::AddTrait { name: name.clone() }];
    edits.extend((!when.is_empty()).then(|| set(WHEN.name, when.clone())));
    edits.extend(changes.iter().map(|(path, value)| set(&path.join("."), text_of(value))));
    edits.extend(
        holders
            .iter()
            .map(|holder| Edit::Give { name: name.clone(), to: format!("{}.{holder}", side.name()) }),
    );
    edits
}
