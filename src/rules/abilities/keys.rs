//! The keys of traits and actions that every combat system has. A scenario that doesn't write one doesn't show it.

use super::action::MAX_USES;
use crate::rules::{
    common_keys::{ALWAYS, COUNT, DAMAGE, LIKE, NONE, RANGES},
    keys::{Fallback, Key, Kind, Word, word},
};

pub(crate) const TRAITS: Word = word("traits", &["rasgos"]);
pub(crate) const WEAPON: Word = word("weapon", &["arma"]);
const ONGOING: Word = word("ongoing", &["continuo", "daño_continuo"]);

/// The tags that built-in creatures and traits use. Any other word is a tag too.
const KNOWN_TAGS: &[Word] = &[
    word("mundane", &["mundano", "mundana"]),
    word("blade", &["filo", "hoja"]),
    word("arrow", &["flecha"]),
    word("blunt", &["contundente"]),
    word("fire", &["fuego"]),
    word("cold", &["frío"]),
    word("acid", &["ácido"]),
    word("lightning", &["rayo"]),
    word("poison", &["veneno"]),
    word("silver", &["plata"]),
    word("iron", &["hierro"]),
    word("magic", &["magia", "mágico"]),
    word("mind", &["mente"]),
    word("sound", &["sonido"]),
];

pub(crate) const fn optional(name: &'static str, kind: Kind) -> Key {
    Key::new(name, kind, Fallback::Absent).sparse()
}

pub(crate) const fn switch(name: &'static str) -> Key {
    Key::flag(name, false).sparse()
}

pub(crate) const fn tags(name: &'static str) -> Key {
    optional(name, Kind::Names(KNOWN_TAGS))
}

const fn choice(name: &'static str, words: &'static [Word]) -> Key {
    Key::choice(name, words, words[0].name).sparse()
}

pub(crate) const WITH: Key =
    optional("with", Kind::Names(&[])).means("its traits, applied in order").also(TRAITS_SPELLINGS);
const TRAITS_SPELLINGS: &[&str] = &["traits", "rasgos", "tiene"];

pub(crate) const ACTIONS: &str = "actions";
pub(crate) const AURA: Key =
    optional("aura", Kind::Names(&[])).means("traits that its allies have while it stands");
pub(crate) const LEFT_OUT: Key = optional("left_out", Kind::Text)
    .means("what of it is not played; every result says so")
    .also(&["omitido"]);
pub(crate) const NOTE: Key = optional("note", Kind::Text).means("a remark for readers").also(&["nota"]);

pub(crate) const PICK: Key =
    choice("pick", &[word("first", &["primera"]), word("random", &["al azar", "aleatoria"])])
        .means("take the first action that is allowed, or any of them evenly")
        .also(&["elige"])
        .told(&[("first", "take actions in order"), ("random", "pick an action at random")]);

pub(crate) const PLAY: Key =
    choice("play", &[word("fixed", &["fijo", "fija"]), word("best", &["mejor", "óptimo"])])
        .means("follow these tactics, or choose whatever makes its side likeliest to win")
        .also(&["juego"])
        .told(&[("fixed", "keep to these tactics"), ("best", "play best")]);

pub(crate) const CHOICES: Key = optional("choices", Kind::Names(&[]))
    .means("what it may choose when it plays best; everything if left out")
    .also(&["opciones", "elecciones"])
    .told(&[("{}", "have {} to choose from")]);

/// The key that lists a player's choices, given those that there are besides its actions.
pub(crate) const fn choices(words: &'static [Word]) -> Key {
    let mut key = CHOICES;
    key.kind = Kind::Names(words);
    key
}

/// The keys of a sheet, given those of an action.
pub(crate) const fn of_sheet(action: &'static [Key]) -> [Key; 11] {
    [
        WITH,
        optional(ACTIONS, Kind::Named(action))
            .means("what it does, in order of priority")
            .also(&["acciones"]),
        switch("cannot_act").means("it takes no action on its turn").also(&["no_actúa", "no_puede_actuar"]),
        switch("halves_damage").means("it takes half of each hit, rounded down").also(&["mitad_de_daño"]),
        tags("tags")
            .means("the tags of its weapon; if left out, `mundane`, and `blade` or `arrow`")
            .also(&["etiquetas"]),
        tags("resists").means("damage with these tags is less against it").also(&["resiste"]),
        tags("vulnerable").means("damage with these tags is more against it").also(&["vulnerable_a"]),
        tags("immune").means("actions with these tags do nothing to it").also(&["inmune"]),
        AURA,
        NOTE,
        LEFT_OUT,
    ]
}

pub(crate) const WHEN: Key = optional("when", Kind::Text).or(ALWAYS).also(&["cuando"]);
pub(crate) const INFLICTS: Key =
    optional("inflicts", Kind::Text).or(NONE).means("a trait that the victim then has").also(&["inflige"]);
pub(crate) const CURES: Key =
    optional("cures", Kind::Text).means("a trait that it ends, or `ongoing`").also(&["quita"]);
pub(crate) const SUMMONS: Key = optional("summons", Kind::Text)
    .means("a foe, roster row or built-in creature that joins")
    .also(&["invoca"]);

const TRIGGERS: &[Word] = &[
    word("turn", &["turno"]),
    word("fall", &["caer", "caída"]),
    word("hurt", &["herido"]),
    word("hit", &["impacto", "acierto"]),
    word("critical", &["crítico"]),
    word("miss", &["fallo"]),
    word("fumble", &["pifia"]),
];

const AFFECTED: &[Word] = &[
    word("target", &["objetivo"]),
    word("enemies", &["enemigos"]),
    word("everyone", &["todos"]),
    word("self", &["uno mismo", "sí mismo", "yo"]),
    word("ally", &["aliado"]),
    word("allies", &["aliados"]),
    word("fallen", &["caído"]),
];

const ONGOING_DICE: &[Word] = &[
    NONE,
    word("d4", &["1d4", "ud4"]),
    word("d6", &["1d6", "ud6"]),
    word("d8", &["1d8", "ud8"]),
    word("d10", &["1d10", "ud10"]),
    word("d12", &["1d12", "ud12"]),
    word("d20", &["1d20", "ud20"]),
    WEAPON,
];

const RECOVERIES: &[Word] =
    &[word("fight", &["combate"]), word("rest", &["descanso"]), word("day", &["día"])];
const ANY_ATTACK: &[Word] = &[word("attack", &["ataque"])];
const BLOCKS: &[Word] = &[word("half", &["mitad"]), word("all", &["todo"])];
const GEAR: &[Word] = &[WEAPON, word("shield", &["escudo"]), word("armor", &["armour", "armadura"])];

/// The keys of an action. `names` has [`WEAPON`], and then the numbers of a sheet that an amount can name.
pub(crate) const fn of_action(names: &'static [Word]) -> [Key; 21] {
    let number = Kind::Amount(names.split_at(1).1);
    [
        WHEN.means("it is taken only while this is true"),
        optional("on", Kind::Word(TRIGGERS))
            .means("what sets it off; it then takes no action")
            .also(&["al", "en"]),
        optional("of", Kind::Names(ANY_ATTACK))
            .means("the actions whose hit or miss sets it off; if left out, those with the weapon")
            .also(&["de"]),
        Key::share("chance", 1.0)
            .sparse()
            .means("how often it is taken when it can be")
            .also(&["probabilidad"]),
        optional("uses", Kind::Whole(0, MAX_USES))
            .or(word("unlimited", &["sin límite", "ilimitados"]))
            .means("how often it can be taken, hit or miss")
            .also(&["usos"])
            .usually(0, 6)
            .weighed(),
        choice("per", RECOVERIES).means("what gives its uses back").also(&["por"]),
        choice("affects", AFFECTED).means("whom it is for; `self`, if it only helps").also(&["afecta"]),
        optional("reach", Kind::Word(RANGES))
            .means("how far it reaches; if left out, as far as the weapon")
            .also(&["alcance"]),
        optional(DAMAGE.name, Kind::Amount(names))
            .or(NONE)
            .means("what a victim takes, less armour")
            .also(DAMAGE.spellings)
            .weighed(),
        switch("pierce").means("its damage ignores armour").also(&["perfora"]),
        tags("tags").means("its kinds, for `resists`, `vulnerable` and `immune`").also(&["etiquetas"]),
        choice(ONGOING.name, ONGOING_DICE).means("a usage die of ongoing damage").also(ONGOING.spellings),
        INFLICTS,
        optional("lasts", number)
            .or(word("fight", &["combate"]))
            .means("for how many of the victim's turns it has that trait")
            .also(&["dura"])
            .weighed(),
        CURES,
        optional("heal", number)
            .or(NONE)
            .means("hit points for its user, or for the ally whom it affects")
            .also(&["cura", "curar", "curación"])
            .weighed(),
        optional("blocks", Kind::Word(BLOCKS)).means("how much of a hit it stops").also(&["bloquea"]),
        optional("takes", Kind::Word(GEAR))
            .means("the victim loses its weapon, its shield or a point of armour")
            .also(&["arrebata"]),
        SUMMONS,
        optional("number", number).means("how many it summons; if left out, one").also(&["número"]).weighed(),
        switch("flees").means("its user then leaves, and counts as beaten").also(&["huye"]),
    ]
}

pub(crate) const ADD: &str = "add";
pub(crate) const ALSO: Key =
    optional("also", Kind::Names(&[])).means("other names for it").also(&["también"]);

/// The keys of a trait: its own, and those of either side's sheet. They are made once for each system.
pub(crate) fn of_trait(hero: &'static [Key], foe: &'static [Key]) -> &'static [Key] {
    let mut keys = union(hero, foe);
    keys.retain(|key| ![LIKE.name, COUNT.name, WITH.name].contains(&key.name));
    let relative = |key: &Key| {
        let range = match key.kind {
            Kind::Whole(min, max) => max - min,
            Kind::Dice | Kind::UsageDie => super::traits::MAX_ADDED,
            _ => return None,
        };
        let amount = Key::whole(key.name, -range, range, 0).also(key.spellings).means(key.meaning);
        Some(amount.sparse().usually(-range.min(5), range.min(5)).category(key.category))
    };
    let attributes = keys.iter().filter(|key| key.is_attribute).map(|key| word(key.name, key.spellings));
    let own = [
        WHEN.means("it holds only while this is true"),
        optional("until", Kind::Word(attributes.collect::<Vec<_>>().leak()))
            .means("its victim tests this at the start of each turn, to be rid of it")
            .also(&["hasta"]),
        Key::table(ADD, keys.iter().filter_map(relative).collect::<Vec<_>>().leak())
            .means("what it adds to the sheet's numbers; a die goes up or down by so many sizes")
            .also(&["suma", "añade"]),
        ALSO,
    ];
    own.into_iter().chain(keys).collect::<Vec<_>>().leak()
}

/// A key that both lists have takes the values of either.
fn union(first: &'static [Key], second: &'static [Key]) -> Vec<Key> {
    let mut keys = first.to_vec();
    for other in second {
        let Some(key) = keys.iter_mut().find(|key| key.name == other.name) else {
            keys.push(*other);
            continue;
        };
        let words = |own: &'static [Word], more: &'static [Word]| {
            let new = more.iter().filter(|word| own.iter().all(|known| known.name != word.name));
            &*own.iter().chain(new).copied().collect::<Vec<_>>().leak()
        };
        key.kind = match (key.kind, other.kind) {
            (Kind::Whole(min, max), Kind::Whole(low, high)) => Kind::Whole(min.min(low), max.max(high)),
            (Kind::Word(own), Kind::Word(more)) => Kind::Word(words(own, more)),
            (Kind::Words(own), Kind::Words(more)) => Kind::Words(words(own, more)),
            (Kind::Table(own), Kind::Table(more)) => Kind::Table(union(own, more).leak()),
            (own, _) => own,
        };
    }
    keys
}
