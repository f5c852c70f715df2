//! The keys of a `doom` scenario.

use crate::rules::abilities::keys::{
    PICK, PLAY, WEAPON, choices, of_action, of_sheet, optional, switch, tags,
};
use crate::rules::common_keys::{
    ARMOR, BONUS, CON, COUNT, DAMAGE, DEFEAT, DEFENCE_CHOICE, DEX, DODGE, ENCOUNTERS, FIGHT, FLEE_AT,
    GROUP_PASSES_AT, HP, LIKE, MAX_MODIFIER, MELEE, NEVER, NONE, PARRY, RANGED, RANGES, ROUND_LIMIT, SEED,
    STEP_NAME, STEP_SURPRISE, STR, SURPRISE, TARGET, TITLE, TRIALS, UNARMED, WEAPONS, attribute, defence,
    hazard, rest, rules, tactics, target, weapon,
};
use crate::rules::keys::{Fallback, Key, Kind, Word, joined, word};
use crate::rules::levels::{ATTACK, LEARNS, raises};

const INT: Word = word("int", &["intelligence", "inteligencia"]);
const WIS: Word = word("wis", &["wisdom", "sabiduría", "sab"]);
const CHA: Word = word("cha", &["charisma", "carisma", "car"]);
const DEFENCE: Word = word("defence", &["defense", "defensa"]);
const INITIATIVE: Word = word("initiative", &["iniciativa"]);
const DAMAGE_ROLL: Word = word("damage", &["daño"]);
const DOOM: Word = word("doom", &["condena"]);
const SPELL: Word = word("spell", &["hechizo", "conjuro"]);
const HAZARD: Word = word("hazard", &["peligro"]);
const HERO_ROLLS: &[Word] =
    &[INITIATIVE, ATTACK, DEFENCE, DAMAGE_ROLL, DOOM, HAZARD, SPELL, word("helpless", &["indefenso"])];
const FOE_ROLLS: &[Word] = &[ATTACK, DEFENCE, DAMAGE_ROLL];

/// What an amount can name.
const NAMES: &[Word] =
    &[WEAPON, word("level", &["nivel"]), STR, DEX, CON, INT, WIS, CHA, word(HP.name, HP.spellings)];
const NUMBER: Kind = Kind::Amount(NAMES.split_at(1).1);

const RANGE: Key = Key::choice("range", RANGES, "close")
    .means("how far apart the sides start")
    .also(&["distancia"])
    .told(&[("{}", "at {} range")]);

pub(super) const TOP: &[Key] =
    &[TITLE, TRIALS, SEED, ROUND_LIMIT, SURPRISE, RANGE, WEAPONS, ENCOUNTERS, rules(RULES)];

const fn usage_die(name: &'static str, default: &'static str) -> Key {
    Key::new(name, Kind::UsageDie, Fallback::Text(default))
}

const fn level(max: i64) -> Key {
    Key::whole("level", 1, max, 1).also(&["nivel", "lvl"]).usually(1, 10).weighed()
}

const FISTS: Key = Key::dice("unarmed", "d4").means("damage with no weapon").also(&["sin_armas"]);

const MOVES: Key = Key::whole("moves", 0, 3, 1)
    .sparse()
    .means("how many range bands it can cross in a move; a foe with one to spare also attacks")
    .also(&["movimientos"]);

const CANNOT_DEFEND: Key =
    switch("cannot_defend").means("every action against it lands, with no test").also(&["no_se_defiende"]);

const fn edges(rolls: &'static [Word]) -> [Key; 2] {
    [
        Key::new("advantage", Kind::Words(rolls), Fallback::List(&[]))
            .means("rolls that always have advantage")
            .also(&["ventaja"]),
        Key::new("disadvantage", Kind::Words(rolls), Fallback::List(&[]))
            .means("rolls that always have disadvantage")
            .also(&["desventaja"]),
    ]
}

pub(super) const HERO: &[Key] = joined![HERO_BASICS, HERO_TALENTS, &of_sheet(ACTION)];

const HERO_BASICS: &[Key] = &[
    LIKE,
    COUNT,
    level(10)
        .means("lessens the threat of higher foes, and adds hit points")
        .caveat("A hero's level does not raise attributes here; advancing the party to a level does."),
    attribute(STR, 1, 20).means("strength: melee attacks and parries"),
    attribute(DEX, 1, 20).means("dexterity: ranged attacks and dodges"),
    attribute(CON, 1, 20).means("constitution: hit points and short rests"),
    attribute(INT, 1, 20).means("intelligence: spells"),
    attribute(WIS, 1, 20).means("wisdom: initiative"),
    attribute(CHA, 1, 20).means("charisma: only hazards and actions that name it"),
    HP.derived("`con` + `level` − 1, with no gain at level 10", &["con", "level"], |known| {
        (known.whole("con") + known.whole("level").min(9) - 1).into()
    }),
    usage_die("doom", "d6").means("the Doom die").also(&["condena"]).weighed().derived(
        "d6, or d8 at level 10",
        &[],
        |known| if known.whole("level") == 10 { "d8" } else { "d6" }.into(),
    ),
    weapon(&[
        word("one-handed", &["una mano", "a una mano"]),
        word("two-handed", &["dos manos", "a dos manos"]),
        RANGED,
        UNARMED,
    ]),
    FISTS,
    DAMAGE.means("the damage of the weapon, or of an unarmed hero's blows").weighed().derived(
        "d6, or `unarmed` with no weapon",
        &[],
        |known| if known.get("weapon") == UNARMED.name { known.get("unarmed").clone() } else { "d6".into() },
    ),
    BONUS,
    ARMOR.means("comes off each hit: light 1, medium 2, heavy 3"),
    Key::flag("shield", false)
        .means("advantage on parries, and parries missiles")
        .also(&["escudo"])
        .weighed(),
    Key::whole("crit_on", 0, 19, 1)
        .means("an attack with a natural roll up to this is a critical hit")
        .also(&["crítico"])
        .usually(0, 5)
        .weighed(),
    edges(HERO_ROLLS)[0],
    edges(HERO_ROLLS)[1],
    Key::table("gift", GIFT).means("a power that costs a Doom roll").also(&["obsequio"]),
    tactics(HERO_TACTICS),
];

const HERO_TALENTS: &[Key] = &[
    raises(&[STR, DEX, CON, INT, WIS, CHA, ATTACK]),
    LEARNS,
    MOVES,
    CANNOT_DEFEND,
    Key::choice("attack_with", &[STR, DEX, CON, INT, WIS, CHA], STR.name)
        .sparse()
        .means("the attribute of its melee attacks")
        .also(&["ataca_con"]),
    optional("critical_damage", NUMBER)
        .or(NONE)
        .means("what a critical hit with its weapon deals, in place of the usual")
        .also(&["daño_crítico"]),
    tags("advantage_against").means("it defends with advantage against these tags").also(&["ventaja_contra"]),
    switch("reroll")
        .means("it rolls a failed attack or defence again; an inflicted trait that gives this then ends")
        .also(&["repite_tirada"]),
    optional("helpless_bonus", NUMBER)
        .or(NONE)
        .means("added to the hit points with which it gets up from Helpless")
        .also(&["bono_indefenso"]),
    switch("meditates").means("a short rest gives back all its Doom").also(&["medita"]),
    switch("rests_anywhere").means("a long rest works even where it is unsafe").also(&["descansa_donde_sea"]),
];

pub(super) const ACTION: &[Key] = joined![
    &of_action(NAMES),
    &[
        optional("defence", Kind::Words(&[PARRY, DODGE, STR, DEX, CON, INT, WIS, CHA, NONE]))
            .means("how a hero may avoid it; if left out, as a plain attack")
            .also(&["defense", "defensa"]),
        optional("test", Kind::Word(&[ATTACK, STR, DEX, CON, INT, WIS, CHA, NONE]))
            .means("what a hero rolls for it; if left out, an attack on an enemy and nothing for a power")
            .also(&["prueba", "tirada"]),
        optional(
            "cost",
            Kind::Word(&[DOOM, SPELL, word("demon", &["demonio"]), word("spirit", &["espíritu"])])
        )
        .or(NONE)
        .means("a hero pays for it as for a gift, a spell, a demon or a spirit")
        .also(&["coste"]),
        switch("doom_roll").means("the hero whom it affects rolls Doom").also(&["tira_condena"]),
        switch("deadly").means("a hero whom it brings to 0 dies at once").also(&["mortal"]),
    ],
];

const GIFT: &[Key] = &[
    Key::new("damage", Kind::Dice, Fallback::Absent)
        .or(NONE)
        .means("a gift that hurts a foe at any range, with no test")
        .also(DAMAGE.spellings),
    Key::new("heal", Kind::Dice, Fallback::Absent)
        .or(NONE)
        .means("a gift that heals the weakest hero")
        .also(&["curar", "curación"]),
];

pub(super) const EFFECTS: &[Word] = &[
    NONE,
    word("break", &["destrozar"]),
    word("brutal", &[]),
    word("disarm", &["desarmar"]),
    word("entangle", &["enredar"]),
    word("flurry", &["ráfaga"]),
    word("pin", &["inmovilizar"]),
    word("sacrifice", &["sacrificio"]),
    word("shove", &["empujón"]),
    word("sweep", &["barrido"]),
    word("vicious", &["vicioso"]),
];

/// Four of its tactics, and then each effect.
const HERO_CHOICES: &[Word] = &{
    let mut words = [word("repeat", &["repetir"]); 3 + EFFECTS.len()];
    words.split_at_mut(3).1.copy_from_slice(EFFECTS);
    (words[1], words[2], words[3]) =
        (word("call", &["call_doom", "tentar", "tentar_condena"]), TARGET, DEFENCE_CHOICE);
    words
};

const HERO_TACTICS: &[Key] = &[
    target("weakest"),
    Key::flag("repeat", true)
        .means("spend further actions on attacking again")
        .also(&["repetir"])
        .told(&[("true", "attack again"), ("false", "attack only once")]),
    Key::choice("effect", EFFECTS, "none")
        .means("the attack effect to declare")
        .also(&["efecto"])
        .told(&[("{}", "declare the {} effect")]),
    Key::choice("call_doom", &[NEVER, ATTACK, DEFENCE, INITIATIVE, HAZARD], "never")
        .means("call on Doom before each such test")
        .also(&["tentar_condena"])
        .told(&[("{}", "call on Doom for each {} test")]),
    Key::flag("douse", false)
        .means("spend an action on ending one's ongoing damage")
        .also(&["sofocar"])
        .told(&[("true", "douse ongoing damage")]),
    usage_die("min_doom", "d6")
        .means("risk Doom only while the die is at least this")
        .also(&["condena_mínima"])
        .derived("d6, or d4 for a hero whose `doom` is a d4", &[], |known| {
            if known.get("doom") == "d4" { "d4" } else { "d6" }.into()
        })
        .told(&[("{}", "risk Doom at {} or more")]),
    defence(&[word("best", &["mejor"]), PARRY, DODGE]),
    PICK,
    PLAY,
    choices(HERO_CHOICES),
];

pub(super) const FOE: &[Key] = joined![FOE_BASICS, &of_sheet(ACTION)];

const FOE_BASICS: &[Key] = &[
    LIKE,
    COUNT,
    level(100).means("sets its threat, and its usual hit points and damage"),
    HP.derived("5 × `level`", &["level"], |known| (5 * known.whole("level")).into()),
    DAMAGE.means("what a hero who fails to defend takes").weighed().derived(
        "`level` + 3",
        &["level"],
        |known| (known.whole("level") + 3).to_string().into(),
    ),
    Key::whole("attacks", 0, 20, 1).means("attacks in each turn").also(&["ataques"]).usually(1, 4).weighed(),
    ARMOR,
    weapon(&[MELEE, RANGED, word("natural", &["garras"])]),
    FISTS.means("its damage once its weapon is broken"),
    usage_die("ongoing", "none")
        .or(NONE)
        .means("ongoing damage for a hero who fails to defend")
        .also(&["continuo", "daño_continuo"]),
    FLEE_AT,
    tactics(&[target("random"), PICK, PLAY, choices(&[TARGET])]),
    MOVES,
    CANNOT_DEFEND,
    edges(FOE_ROLLS)[0]
        .sparse()
        .means("it never rolls, so on `attack` and `defence` the hero has disadvantage"),
    edges(FOE_ROLLS)[1].sparse().means("and here the hero has advantage"),
];

const fn srd_reading(name: &'static str) -> Key {
    Key::flag(name, false)
        .reading()
        .derived("true in the `srd` edition", &["edition"], |known| (known.get("edition") == "srd").into())
}

const fn house(name: &'static str, min: i64, max: i64, default: i64) -> Key {
    Key::whole(name, min, max, default).house_rule()
}

const RULES: &[Key] = &[
    Key::choice("edition", &[word("source", &["fuente"]), word("srd", &[])], "source")
        .means("follow the Spanish text or the English SRD where they differ")
        .also(&["edición"])
        .reading(),
    srd_reading("doom_before_test")
        .means("an attack's Doom roll comes before its test")
        .also(&["condena_antes_de_prueba"]),
    srd_reading("doomed_damage")
        .means("a Doomed hero has disadvantage on damage too")
        .also(&["daño_condenado"]),
    srd_reading("shields_break")
        .means("a critical failure on a parry destroys the shield")
        .also(&["escudos_se_rompen"]),
    srd_reading("move_is_action")
        .means("moving takes an action, not the whole turn")
        .also(&["mover_es_acción"]),
    Key::flag("break_deals_damage", false)
        .means("the break effect deals damage too")
        .also(&["destrozar_hace_daño"])
        .reading(),
    DEFEAT,
    house("doom_step_on", 0, 20, 2)
        .means("the Doom die steps down on a roll up to this")
        .also(&["condena_baja_con"])
        .usually(0, 4),
    house("ongoing_step_on", 0, 20, 2)
        .means("ongoing damage steps down on a roll up to this")
        .also(&["continuo_baja_con"])
        .usually(0, 4),
    house("difficulty", -20, 20, 0).means("added to every test's roll").also(&["dificultad"]).usually(-5, 5),
    house("actions", 1, 10, 2).means("actions in a hero's turn").also(&["acciones"]).usually(1, 4),
    house("critical_actions", 0, 11, 3)
        .means("actions in round one after a critical success on initiative")
        .also(&["acciones_con_crítico"])
        .usually(1, 5)
        .derived("`actions` + 1", &["actions"], |known| (known.whole("actions") + 1).into()),
    house("fumble_actions", 0, 10, 1)
        .means("actions in round one after a critical failure on initiative")
        .also(&["acciones_con_pifia"])
        .usually(0, 4)
        .derived("`actions` − 1, at least 1", &["actions"], |known| {
            (known.whole("actions") - 1).max(1).into()
        }),
    house("threat_per_level", 0, 20, 1)
        .means("added to a roll for each level that the foe is higher")
        .also(&["amenaza_por_nivel"])
        .usually(0, 3),
    house("min_damage", 0, MAX_MODIFIER, 0)
        .means("the least damage of a hit")
        .also(&["daño_mínimo"])
        .usually(0, 3),
    house("helpless_dies_on", 1, 7, 6)
        .means("a Helpless hero dies on this or more on a d6; 7 is never")
        .also(&["indefenso_muere_con"]),
    Key::dice("helpless_hp", "d4")
        .means("the hit points of a Helpless hero who survives")
        .also(&["pg_indefenso"])
        .house_rule(),
    usage_die("vicious_die", "d4")
        .means("the ongoing damage of a vicious attack")
        .also(&["dado_vicioso"])
        .house_rule(),
    house("sacrifice_times", 1, 10, 2)
        .means("a sacrifice multiplies damage by this")
        .also(&["sacrificio_por"])
        .usually(1, 5),
    house("sacrifice_critical_times", 1, 10, 3)
        .means("and by this on a critical hit")
        .also(&["sacrificio_crítico_por"])
        .usually(1, 5),
    Key::share("heal_at", 0.5)
        .means("a gift heals those at or under this share of their hit points")
        .also(&["curar_con"])
        .house_rule(),
    GROUP_PASSES_AT,
    house("short_rests", 0, 50, 1)
        .means("how many short rests a day do any good")
        .also(&["descansos_cortos"])
        .usually(0, 4),
    Key::share("short_rest_hp", 0.5)
        .means("the share of `con` that a short rest restores")
        .also(&["pg_descanso_corto"])
        .house_rule(),
    house("short_rest_doom", 0, 6, 0)
        .means("the ranks of Doom that a short rest restores")
        .also(&["condena_descanso_corto"]),
    Key::share("long_rest_hp", 1.0)
        .means("the share of all hit points that a long rest restores")
        .also(&["pg_descanso_largo"])
        .house_rule(),
    house("long_rest_doom", 0, 6, 6)
        .means("the ranks of Doom that a long rest restores")
        .also(&["condena_descanso_largo"]),
];

pub(super) const STEPS: &[&[Key]] = &[
    &[
        FIGHT,
        STEP_SURPRISE,
        RANGE.derived("the scenario's `range`", &[], |known| known.get("range").clone()),
        STEP_NAME,
    ],
    &hazard(&[STR, DEX, CON, INT, WIS, CHA]),
    &[
        rest(Kind::Word(&[word("short", &["corto"]), word("long", &["largo"])])).means("a rest"),
        Key::flag("safe", true).means("a long rest anywhere unsafe counts as a short one").also(&["seguro"]),
        STEP_NAME,
    ],
];
