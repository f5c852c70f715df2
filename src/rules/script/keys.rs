//! The keys of a scenario under a script: those that it declares, among those that every script has.

use super::{
    compiled::Script,
    declarations::{self, Declarations, name_is_taken},
    field::{Field, Form},
    game::WOUNDS,
    mistake::ScriptMistake,
    system::{missing_functions, read},
    value::Value,
};
use crate::{
    engine::{Common, Direction, Game, MetricKind, Term, Vocabulary},
    rules::{
        Combat, System,
        abilities::keys::{
            ADD, ALSO, CHOICES, PICK, PLAY, WEAPON, WHEN, choices, of_action, of_sheet, optional,
        },
        advice::{Advice, GoodPlay},
        common_keys::*,
        keys::{Category, Fallback, Key, Kind, Word, word},
        spelling::same,
    },
};
use std::sync::OnceLock;

pub(super) struct Description {
    pub(super) system: System,
    /// Of a hero and of a foe.
    pub(super) sheets: [&'static [Key]; 2],
    /// What a `when` can read.
    pub(super) quantities: &'static [Word],
    pub(super) vocabulary: Vocabulary,
}

const TACTICS_OF_ALL: &[Key] = &[target("weakest"), PICK, PLAY];
const RULES_OF_ALL: &[Key] = &[ONGOING_STEP_ON, GROUP_PASSES_AT, DEFEAT];
const MODIFIER: Key = Key::whole("modifier", -MAX_MODIFIER, MAX_MODIFIER, 0)
    .sparse()
    .means("added to the score that is tested")
    .also(&["modificador"])
    .usually(-5, 5);
const REST: &[Key] = &[
    rest(Kind::Word(&[word("short", &["corto"]), word("long", &["largo"])])).means("a rest of this length"),
    STEP_NAME,
];
const UNCONSCIOUS: Term = Term { name: "unconscious", label: "knocked out", direction: Direction::Lower };

pub(super) fn describe(name: &str, script: &Script) -> Result<Description, ScriptMistake> {
    check_names(script)?;
    let declared = &script.declarations;
    let keys =
        |fields: &[Field], category| fields.iter().map(|field| key(field, category)).collect::<Vec<_>>();
    let mut own = keys(&declared.sheet, Category::Weighed);
    for key in &mut own {
        key.is_attribute = matches!(key.kind, Kind::Whole(..));
        if key.name == HP.name {
            let unclaimed =
                HP.spellings.iter().filter(|hp| declared.sheet.iter().all(|field| !same(&field.name, hp)));
            key.spellings = kept(key.spellings.iter().chain(unclaimed).copied());
            key.meaning = if key.meaning.is_empty() { HP.meaning } else { key.meaning };
        }
    }
    let numbers = || own.iter().filter(|key| key.is_attribute).map(|key| word(key.name, key.spellings));
    let tested = kept(numbers().chain([NONE]));
    let test = optional("test", Kind::Word(tested))
        .means("its victim avoids it by passing a test of this")
        .also(&["prueba", "tirada"]);
    let action =
        kept(of_action(kept([WEAPON].into_iter().chain(numbers()))).into_iter().chain([test, MODIFIER]));
    let habits = keys(&declared.tactics, Category::Plain);
    let choices =
        choices(kept([TARGET].into_iter().chain(habits.iter().map(|key| word(key.name, key.spellings)))));
    let tactics = tactics(kept(TACTICS_OF_ALL.iter().copied().chain(habits).chain([choices])));
    let foe = kept(
        [LIKE, COUNT]
            .into_iter()
            .chain(own.clone())
            .chain([tactics])
            .chain(of_sheet(action))
            .chain([FLEE_AT]),
    );
    let hero = &foe[..foe.len() - 1];
    let house_rules =
        keys(&declared.rules, Category::HouseRule).into_iter().chain(RULES_OF_ALL.iter().copied());
    let mut hazard = hazard(tested);
    hazard[2].meaning = "what a hero who fails suffers";
    let combat = Combat {
        hero,
        foe,
        steps: kept([&[FIGHT, STEP_SURPRISE, STEP_NAME], kept(hazard.into_iter().chain([MODIFIER])), REST]),
        action,
        library: &[],
        library_note: "",
        trait_keys: OnceLock::new(),
        advice: Advice {
            weapon_bonus: BONUS.name,
            surprise_is_order: &[],
            open_question: |_| None,
            idle_tactics: |_| None,
            conflicts: &[],
            good_play: GoodPlay { conditions: conditions(declared), ..GoodPlay::USUAL },
            levels: None,
        },
    };
    let system = System {
        name: text(name),
        summary: "a designer's own system, written as a script",
        starter: "",
        keys: kept([
            TITLE,
            TRIALS,
            WEAPONS,
            ENCOUNTERS,
            SEED,
            ROUND_LIMIT,
            SURPRISE,
            rules(kept(house_rules)),
        ]),
        combat: Some(combat),
        conflicts: missing_functions,
        assumption: |_, _| None,
        build: |resolved| read(resolved).map(|(day, rules)| Ok(Game::of_day(day, rules))),
    };
    Ok(Description {
        system,
        sheets: [hero, foe],
        quantities: quantities(declared),
        vocabulary: vocabulary(declared),
    })
}

fn kept<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    Box::leak(items.into_iter().collect())
}

fn text(text: &str) -> &'static str {
    Box::leak(text.into())
}

fn key(field: &Field, category: Category) -> Key {
    let kind = match &field.form {
        &Form::Whole(min, max) => Kind::Whole(min, max),
        Form::Flag => Kind::Flag,
        Form::Dice => Kind::Dice,
        Form::Text => Kind::Text,
        Form::Options(options) => Kind::Word(kept(options.iter().map(|option| word(text(option), &[])))),
    };
    let default = match (&field.value, kind) {
        (&Value::Whole(number), _) => Fallback::Whole(number),
        (&Value::Flag(flag), _) => Fallback::Flag(flag),
        (Value::Text(dice), Kind::Dice) => Fallback::Text(text(
            &dice.parse::<crate::dice::Dice>().map_or(String::new(), |dice| dice.to_string()),
        )),
        (Value::Text(own), _) => Fallback::Text(text(own)),
        _ => Fallback::Required,
    };
    let category = match (kind, category) {
        _ if field.is_unclear => Category::Reading,
        (Kind::Text | Kind::Word(_), Category::Weighed) => Category::Plain,
        _ => category,
    };
    let key = Key::new(text(&field.name), kind, default)
        .means(text(&field.meaning))
        .also(kept(field.spellings.iter().map(|spelling| text(spelling))))
        .category(category);
    match (kind, default, field.bounds) {
        (Kind::Whole(min, max), Fallback::Whole(usual), [low, high]) => key.usually(
            low.unwrap_or(min.max(0.min(2 * usual))),
            high.unwrap_or(max.min(10.max(3 * usual).max(min + 10))),
        ),
        _ => key,
    }
}

fn quantities(declared: &Declarations) -> &'static [Word] {
    let fields = declared.sheet.iter().chain(&declared.state);
    let readable =
        fields.filter(|field| field.name != HP.name && matches!(field.form, Form::Whole(..) | Form::Flag));
    kept(
        readable.map(|field| {
            word(text(&field.name), kept(field.spellings.iter().map(|spelling| text(spelling))))
        }),
    )
}

/// The clauses about its state that the search for traits tries.
fn conditions(declared: &Declarations) -> &'static [&'static [&'static str]] {
    const BOUNDS: [i64; 6] = [0, 1, 2, 3, 5, 8];
    const MAX_FIELDS: usize = 6;
    let mut scales = Vec::new();
    for (field, whose) in
        declared.state.iter().take(MAX_FIELDS).flat_map(|field| [(field, ""), (field, "target.")])
    {
        let name = format!("{whose}{}", field.name);
        match field.form {
            Form::Flag => scales.push(kept([text(&name), text(&format!("not {name}"))])),
            Form::Whole(min, max) => scales.extend(["<=", ">"].map(|sign| {
                let bounds = BOUNDS.into_iter().filter(|bound| (min..max).contains(bound));
                kept(bounds.map(|bound| text(&format!("{name} {sign} {bound}"))))
            })),
            Form::Dice | Form::Text | Form::Options(_) => {}
        }
    }
    kept(scales.into_iter().chain(GoodPlay::USUAL.conditions.iter().copied()))
}

fn vocabulary(declared: &Declarations) -> Vocabulary {
    let counter = |field: &Field| {
        let label = if let Value::Text(label) = &field.value { label.as_str() } else { &field.name };
        Term { name: text(&field.name), label: text(label), direction: Direction::Neither }
    };
    Vocabulary {
        affliction: &UNCONSCIOUS,
        scale: &Term { name: "wounds", label: "wounds", direction: Direction::Neither },
        grades: &WOUNDS,
        counters: kept(declared.counters.iter().map(counter)),
    }
}

/// Refuses a declared name that every scenario already has in the same place.
fn check_names(script: &Script) -> Result<(), ScriptMistake> {
    use MetricKind::*;
    let names = |keys: &[Key]| keys.iter().map(|key| key.name.into()).collect::<Vec<String>>();
    let of_sheets = [&[LIKE, COUNT, FLEE_AT, WHEN, ALSO][..], &of_sheet(&[])].concat();
    // An amount such as `d6 + level` would take a number called `d` for its die.
    let of_sheets = [names(&of_sheets), [TACTICS, ADD, "until", "d"].map(String::from).to_vec()].concat();
    let metrics = [Fell, Killed, Fled, DamageDealt, DamageTaken, HpLeft, Standing, Afflicted(&UNCONSCIOUS)];
    let metrics = metrics.into_iter().chain(Common::KINDS).map(|kind| kind.name().into_owned()).collect();
    let declared = &script.declarations;
    for (section, fields, taken) in [
        (declarations::SHEET, &declared.sheet, of_sheets),
        (declarations::TACTICS, &declared.tactics, names(&[TACTICS_OF_ALL, &[CHOICES]].concat())),
        (declarations::RULES, &declared.rules, names(RULES_OF_ALL)),
        (declarations::COUNTERS, &declared.counters, metrics),
    ] {
        if let Some(field) = fields.iter().find(|field| taken.iter().any(|name| same(name, &field.name))) {
            return Err(name_is_taken(&field.name, section, &script.source()));
        }
    }
    Ok(())
}
