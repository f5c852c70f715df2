//! The keys of a `pool` scenario.

use super::faces::{self, EXPLODES, FACES, MAX_DICE};
use crate::rules::abilities::keys::{PICK, PLAY, WEAPON, choices, of_action, of_sheet, optional};
use crate::rules::common_keys::{
    ALWAYS, ARMOR, BONUS, CON, COUNT, DEFEAT, DEFENCE_CHOICE, DEX, DODGE, ENCOUNTERS, FIGHT, FIRST_ROUND,
    FLEE_AT, GROUP_PASSES_AT, HP, LIKE, MAX_HP, MAX_MODIFIER, MELEE, NEVER, NONE, ONGOING_STEP_ON, PARRY,
    RANGED, ROUND_LIMIT, SEED, STEP_NAME, STEP_SURPRISE, STR, SURPRISE, TARGET, TITLE, TRIALS, UNARMED,
    WEAPONS, attribute, defence, hazard, rest, rules, tactics, target, weapon,
};
use crate::rules::keys::{Key, Kind, Known, Word, joined, word};
use crate::rules::registry::{Conflict, IsWritten};
use serde_json::Value;

/// The most periods that a rest can name.
const MAX_PERIODS: i64 = 100;

const AGI: Word = word("agi", &["agility", "agilidad"]);
const SPD: Word = word("spd", &["speed", "velocidad", "vel"]);

pub(super) const TOP: &[Key] =
    &[TITLE, TRIALS, SEED, ROUND_LIMIT, SURPRISE, WEAPONS, ENCOUNTERS, rules(RULES)];

const fn characteristic(name: Word) -> Key {
    attribute(name, 0, MAX_DICE as i64).usually(1, 20)
}

/// Dice that a weapon adds to one kind of roll, or takes from it.
const fn weapon_dice(name: &'static str) -> Key {
    Key::whole(name, -(MAX_DICE as i64), MAX_DICE as i64, 0).sparse().of_weapon().usually(-4, 4)
}

pub(super) const HERO: &[Key] = joined![SHEET, &of_sheet(ACTION)];
pub(super) const FOE: &[Key] = joined![SHEET, &[FLEE_AT], &of_sheet(ACTION)];

const SHEET: &[Key] = &[
    LIKE,
    COUNT,
    characteristic(STR).means("strength: dice for blows and blocks"),
    characteristic(DEX).means("dexterity: dice for strikes and parries"),
    characteristic(AGI).means("agility: dice for dodges and charges"),
    characteristic(SPD).means("speed: dice for initiative"),
    characteristic(CON).means("constitution: hit points, staying conscious and recovery"),
    Key::whole("aim", 0, 100, 50)
        .means("a shot hits on this or less on a d100")
        .also(&["puntería"])
        .weighed(),
    Key::whole("self_control", 0, 100, 50)
        .means("stays conscious after a heavy blow on this or less on a d100")
        .also(&["autodominio"])
        .weighed(),
    Key::whole("aim_penalty", -100, 100, 0).means("comes off `aim`").also(&["penalización"]).usually(0, 50),
    HP.derived("`rules.base_hp` + `con`", &["con", "base_hp"], |known| {
        (known.whole("base_hp") + known.whole("con")).into()
    }),
    weapon(&[MELEE, RANGED, UNARMED])
        .displacing(UNARMED, &["bonus", "pierce", "attack_dice", "parry_dice", "damage_dice", "block_dice"]),
    BONUS.or_dice(),
    Key::whole("pierce", 0, MAX_MODIFIER, 0)
        .sparse()
        .of_weapon()
        .or(word("all", &["todo", "toda", "true", "yes", "sí"]))
        .means("the points of armour that the weapon ignores")
        .also(&["perfora", "perforación"])
        .usually(0, 6),
    weapon_dice("attack_dice").means("dice that the weapon adds to its attacks").also(&["dados_de_ataque"]),
    weapon_dice("parry_dice").means("dice that it adds to a parry").also(&["dados_de_parada"]),
    weapon_dice("damage_dice").means("dice that it adds to its blows").also(&["dados_de_daño"]),
    weapon_dice("block_dice").means("dice that it adds to what a parry blocks").also(&["dados_de_bloqueo"]),
    ARMOR.or_dice(),
    tactics(&[
        target("weakest"),
        Key::choice(
            "attack",
            &[word("strike", &["golpe"]), word("charge", &["carga", "embestida"])],
            "strike",
        )
        .means("a strike rolls `dex` and a charge `agi`")
        .also(&["ataque"])
        .told(&[("{}", "{}")]),
        defence(&[DODGE, PARRY, NONE]),
        Key::choice("guard", &[NEVER, FIRST_ROUND, ALWAYS], "never")
            .means("wait for the enemy instead of attacking")
            .also(&["guardia"])
            .told(&[("first-round", "guard in the first round"), ("always", "always guard")]),
        PICK,
        PLAY,
        choices(&[TARGET, word("attack", &["ataque"]), DEFENCE_CHOICE, word("guard", &["guardia"])]),
    ]),
];

pub(super) const ACTION: &[Key] = joined![
    &of_action(&[WEAPON, STR, DEX, AGI, SPD, CON, word(HP.name, HP.spellings)]),
    &[
        optional("defence", Kind::Words(&[DODGE, PARRY, STR, DEX, AGI, SPD, CON, NONE]))
            .means("how it may be met: a characteristic opposes it with its dice")
            .also(&["defense", "defensa"]),
        optional(
            "test",
            Kind::Word(&[
                word("attack", &["ataque"]),
                word("aim", &["puntería"]),
                STR,
                DEX,
                AGI,
                SPD,
                CON,
                NONE
            ])
        )
        .means("what its user rolls; if left out, as for a plain attack")
        .also(&["prueba", "tirada"]),
    ],
];

const RUNGS: &[Word] = &[
    word("ridiculous", &["ridícula", "ridículo"]),
    word("easy", &["fácil"]),
    word("normal", &[]),
    word("hard", &["difícil"]),
    word("extreme", &["extrema", "extremo"]),
];

/// The target on the scenario's die whose odds are nearest to those of `ON_D10` on a d10.
fn scaled<const ON_D10: i64>(known: &Known<'_>) -> Value {
    let die = known.whole("die");
    (1 + ((ON_D10 - 1) * die + 5) / 10).max(2).min(die).into()
}

const fn rung(index: usize, formula: &'static str, value: fn(&Known<'_>) -> Value) -> Key {
    Key::whole(RUNGS[index].name, 1, 100, 1)
        .means("a die succeeds on this or more")
        .also(RUNGS[index].spellings)
        .usually(2, 10)
        .reading()
        .derived(formula, &["die"], value)
}

const LADDER: &[Key] = &[
    rung(0, "2 on a d10, in proportion on others", scaled::<2>),
    rung(1, "4 on a d10, in proportion on others", scaled::<4>),
    rung(2, "6 on a d10, in proportion on others", scaled::<6>),
    rung(3, "8 on a d10, in proportion on others", scaled::<8>),
    rung(4, "10 on a d10, in proportion on others", scaled::<10>),
];

const fn wound(name: &'static str, default: i64) -> Key {
    Key::whole(name, 0, MAX_HP, default).usually(0, 20).house_rule()
}

const WOUNDS: &[Key] = &[
    wound("minor", 10).means("a wound is minor at this many hit points or fewer").also(&["menor", "menores"]),
    wound("open", 6).means("open at this many or fewer").also(&["abierta", "abiertas"]),
    wound("grave", 3).means("grave at this many or fewer").also(&["graves"]),
];

const RULES: &[Key] = &[
    Key::whole("die", 2, 100, 10)
        .means("the sides of each die in a pool")
        .also(&["dado"])
        .or_die()
        .usually(4, 20)
        .reading(),
    FACES,
    EXPLODES,
    Key::table("ladder", LADDER).means("the target of each difficulty").also(&["dificultades"]),
    Key::choice("difficulty", RUNGS, "normal")
        .means("the rung of ordinary rolls")
        .also(&["dificultad"])
        .house_rule(),
    Key::choice("double", &[word("at-least", &["al menos"]), word("more-than", &["más de"])], "at-least")
        .means("whether exactly twice as many successes is a double")
        .also(&["doble"])
        .reading(),
    Key::whole("double_at", 1, 100, 2)
        .means("the multiple that counts as a double")
        .also(&["doble_con"])
        .usually(1, 4)
        .house_rule(),
    Key::choice("surprise", &[word("first", &["primero"]), word("easier", &["más fácil"])], "first")
        .means("who surprises acts first, or only has an easier `spd` roll")
        .also(SURPRISE.spellings)
        .reading(),
    Key::choice("two_actions", &[ALWAYS, FIRST_ROUND, NEVER], "always")
        .means("when doubling every enemy's initiative gives two actions")
        .also(&["dos_acciones"])
        .reading(),
    Key::flag("dodge_ranged", false)
        .means("a ranged hit can be dodged")
        .also(&["esquivar_a_distancia"])
        .reading(),
    Key::flag("counter_staggers", false)
        .means("a counter costs the attacker a turn")
        .also(&["contraataque_aturde"])
        .reading(),
    Key::flag("lose_turn", true)
        .means("a defender who is hurt loses a turn")
        .also(&["perder_turno"])
        .house_rule(),
    Key::flag("lose_turn_undefended", false)
        .means("one who is hurt without defending loses a turn too")
        .also(&["perder_turno_sin_defensa"])
        .house_rule(),
    Key::choice("ties", &[word("attacker", &["atacante"]), word("defender", &["defensor"])], "attacker")
        .means("who wins a tied dodge or parry")
        .also(&["empates"])
        .house_rule(),
    Key::whole("base_hp", 0, 1_000, 10)
        .means("hit points before `con` is added")
        .also(&["pv_base", "pg_base"])
        .usually(0, 30)
        .house_rule(),
    Key::choice("block_difficulty", RUNGS, "ridiculous")
        .means("the rung of a parry's `str` roll")
        .also(&["dificultad_bloqueo"])
        .house_rule(),
    Key::choice("escape_difficulty", RUNGS, "extreme")
        .means("the rung of a roll to be rid of a trait, which needs one success")
        .also(&["dificultad_de_escape"])
        .house_rule(),
    ONGOING_STEP_ON,
    Key::table("wounds", WOUNDS).means("where each kind of wound begins").also(&["heridas"]),
    Key::whole("bleed", 0, 100, 1)
        .means("what an untreated open wound loses each period")
        .also(&["sangrado", "hemorragia"])
        .usually(0, 5)
        .house_rule(),
    GROUP_PASSES_AT,
    DEFEAT,
];

const HAZARD: [Key; 5] = {
    let [test, group, damage, name] = hazard(&[STR, DEX, AGI, SPD, CON]);
    let difficulty = Key::choice("difficulty", RUNGS, "normal")
        .means("the rung of the roll, which needs one success")
        .also(&["dificultad"])
        .derived("`rules.difficulty`", &[], |known| known.get("rules")["difficulty"].clone());
    [test, difficulty, group, damage, name]
};

pub(super) const STEPS: &[&[Key]] = &[
    &[FIGHT, STEP_SURPRISE, STEP_NAME],
    &HAZARD,
    &[
        rest(Kind::Whole(1, MAX_PERIODS))
            .or(word("full", &["completo"]))
            .means("a rest of this many periods, or until healed")
            .usually(1, 10),
        Key::flag("first_aid", true).means("open and grave wounds are treated").also(&["primeros_auxilios"]),
        STEP_NAME,
    ],
];

/// Rungs and faces that the die cannot reach, and rungs or wounds out of order.
pub(super) fn conflicts(scenario: &Value) -> Vec<Conflict> {
    let number = |path: &str| path.split('.').fold(scenario, |table, name| &table[name]).as_i64();
    let exceeds = |lesser: &str, greater: &str, fix: &str| {
        let (low, high) = (number(lesser)?, number(greater)?);
        (low > high).then(|| Conflict {
            paths: vec![lesser.into(), greater.into()],
            cause: format!("`{lesser}` is {low}, which is above `{greater}` at {high}"),
            fix: fix.into(),
        })
    };
    let rungs: Vec<_> = LADDER.iter().map(|key| format!("rules.ladder.{}", key.name)).collect();
    let wounds: Vec<_> = WOUNDS.iter().map(|key| format!("rules.wounds.{}", key.name)).collect();
    let mut found: Vec<_> = rungs
        .iter()
        .filter_map(|rung| exceeds(rung, "rules.die", "use a target that the die can show"))
        .collect();
    if found.is_empty() {
        let fix = "set the other rungs too, so that none is above the next";
        found.extend(rungs.windows(2).filter_map(|pair| exceeds(&pair[0], &pair[1], fix)));
    }
    let fix = "a worse wound must begin at fewer hit points";
    found.extend(wounds.windows(2).filter_map(|pair| exceeds(&pair[1], &pair[0], fix)));
    found.extend(faces::conflicts(&scenario["rules"]));
    found
}

/// Names the dice, unless the scenario chose both the die and its target.
pub(super) fn assumed_dice(scenario: &Value, is_written: IsWritten<'_>) -> Option<String> {
    let rules = &scenario["rules"];
    let rung = rules["difficulty"].as_str()?;
    let chose_target = is_written("rules.difficulty") || is_written(&format!("rules.ladder.{rung}"));
    let except = if faces::are_named(rules) { ", except as rules.faces and rules.explodes say" } else { "" };
    (!(is_written("rules.die") && chose_target)).then(|| {
        format!(
            "Assumed dice: a d{} for each point, succeeding on {}+{except} (the rulebook names none; see rules.die and \
             rules.ladder).",
            rules["die"], rules["ladder"][rung]
        )
    })
}
