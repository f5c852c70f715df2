//! The tables that a designer prints: weapons, and encounters.

use super::{
    fields::{METRIC, OPPONENTS, opponents},
    form::{Field, FieldKind, Form, METHOD, TRIALS},
    notation,
    question::{Answer, Offer, Question, has_fights},
};
use crate::{
    analysis::{self, Creatures, EncountersRequest, WeaponTuning, WeaponsRequest},
    report::views,
    rules::common_keys,
    scenario::items,
    workbench::Refusal,
};

const LIST: Field =
    Field::new("--weapons", FieldKind::Text, "Traits to compare").hint("the scenario's weapons");
const TUNING: Field = Field::menu(
    "--tuning",
    "And",
    &[("", "Only compare them"), ("tune", "Tune them until none is dominated")],
);
const VARY: Field = Field::new("--vary", FieldKind::Vary, "Tune this, and not their bonuses").folded();
const LEAD: Field =
    Field::new("--lead", FieldKind::Text, "Each leads somewhere by").hint("such as 1%").folded();
const SPREAD: Field =
    Field::new("--spread", FieldKind::Text, "On average they are within").hint("such as 10%").folded();

pub(super) const WEAPONS: Question = Question {
    name: "weapons",
    title: "Weapons",
    asks: "Which weapons are never the best choice, and which values mend that?",
    fields: &[
        LIST,
        TUNING,
        OPPONENTS.folded(),
        METRIC.hint("Winning").folded(),
        VARY,
        LEAD,
        SPREAD,
        METHOD,
        TRIALS,
    ],
    suits: has_fights,
    answer: weapons,
};

fn weapons(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let (mut scenario, opposition) = opponents(form)?;
    if let Some(list) = form.peek(&LIST, "") {
        form.add_arguments(&["--set", &format!("{}={list}", common_keys::WEAPONS.name)]);
        scenario = scenario.set(common_keys::WEAPONS.name, list)?;
    } else if scenario.weapons().is_empty() {
        return Err(Refusal::new(
            "the scenario lists no weapons",
            "add a trait for each, and name them above, as in sword, axe",
        ));
    }
    let (vary, min_lead, max_spread) =
        (form.varied(&[VARY], &scenario)?, form.number(&LEAD)?, form.number(&SPREAD)?);
    let is_tuning = !form.flag(&TUNING).is_empty() || !vary.is_empty() || min_lead.or(max_spread).is_some();
    let tuning = is_tuning.then_some(WeaponTuning { vary, min_lead, max_spread });
    let request = WeaponsRequest { opposition, metric: form.text(&METRIC), tuning };
    let found = analysis::weapons(&scenario, &request, &form.options()?)?;
    let values = found.tuned.iter().flat_map(|tuned| &tuned.values);
    let wanted: Vec<_> =
        values.flat_map(|value| found.scenario.find(&value.tried.path).unwrap_or_default()).collect();
    Ok(Answer {
        report: views::weapons(&found),
        offer: Offer::of_values(&scenario, &wanted, found.verdict())?,
    })
}

const WHOM: Field = Field::menu(
    "--whom",
    "Against",
    &[
        ("", "The scenario's foes"),
        ("roster", "Every creature of the roster"),
        ("built-in", "Every built-in creature"),
    ],
);
const LEVELS: Field =
    Field::new("--levels", FieldKind::Text, "At the levels").hint("from theirs to the highest");
const NAMED: Field =
    Field::new("--named", FieldKind::Text, "Only these creatures").hint("such as wolf, ogre").folded();
const MAX_COUNT: Field = Field::new("--max-count", FieldKind::Text, "The most of each to try").folded();

pub(super) const ENCOUNTERS: Question = Question {
    name: "encounters",
    title: "Encounters",
    asks: "How many foes are easy, hard or deadly at each level?",
    fields: &[WHOM, LEVELS, NAMED, MAX_COUNT, METHOD, TRIALS],
    suits: has_fights,
    answer: encounters,
};

fn encounters(form: &mut Form<'_>) -> Result<Answer, Refusal> {
    let creatures = match form.peek(&NAMED, "") {
        Some(list) => {
            let names: Vec<_> = items(list).filter(|name| !name.is_empty()).collect();
            form.add_arguments(&names);
            Creatures::Named(names.into_iter().map(str::to_owned).collect())
        }
        None => match form.flag(&WHOM) {
            "" => Creatures::Foes,
            "roster" => Creatures::Roster,
            _ => Creatures::BuiltIn,
        },
    };
    let scenario = if creatures == Creatures::Foes { form.scenario()? } else { form.project().party()? };
    let levels = form
        .peek(&LEVELS, "")
        .map(notation::list)
        .inspect(|levels| form.add_arguments(&["--levels", levels]));
    let usual = EncountersRequest::default().max_count;
    let max_count =
        form.whole(&MAX_COUNT)?.inspect(|count| form.add_arguments(&[&format!("--max-count={count}")]));
    let max_count = max_count.map_or(usual, |count| count.try_into().unwrap_or(u32::MAX));
    let request = EncountersRequest { creatures, levels, max_count };
    Ok(views::encounters(&analysis::encounters(&scenario, &request, &form.options()?)?).into())
}
