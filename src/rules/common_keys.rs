//! The keys and words that the systems share.

use super::keys::{Category, Fallback, Key, Kind, Word, word};

/// The most combatants in one fight, both sides together.
pub(crate) const MAX_COMBATANTS: i64 = 200;
/// The most hit points that anyone has.
pub(crate) const MAX_HP: i64 = 10_000;
/// The largest bonus or armour, either way.
pub(crate) const MAX_MODIFIER: i64 = 1_000;
/// The largest `max_rounds`.
pub(crate) const MAX_ROUNDS: i64 = 10_000;
/// The most trials in one run.
pub const MAX_TRIALS: i64 = 1_000_000_000_000;

pub(crate) const TACTICS: &str = "tactics";
pub(crate) const RULES: &str = "rules";

pub(crate) const NONE: Word = word("none", &["ninguno", "ninguna", "no", "false"]);
pub(crate) const NEVER: Word = word("never", &["nunca", "none", "no", "false"]);
pub(crate) const ALWAYS: Word = word("always", &["siempre"]);
pub(crate) const FIRST_ROUND: Word = word("first-round", &["primera ronda"]);
pub(crate) const MELEE: Word = word("melee", &["cuerpo a cuerpo"]);
pub(crate) const RANGED: Word = word("ranged", &["a distancia", "distancia"]);
pub(crate) const UNARMED: Word = word("unarmed", &["sin armas", "desarmado"]);
pub(crate) const DODGE: Word = word("dodge", &["esquivar", "esquiva"]);
pub(crate) const PARRY: Word = word("parry", &["parar", "parada"]);
pub(crate) const HEROES: Word = word("heroes", &["personajes"]);
pub(crate) const FOES: Word = word("foes", &["enemies", "enemigos", "rivales"]);
pub(crate) const STR: Word = word("str", &["strength", "fuerza", "fue"]);
pub(crate) const DEX: Word = word("dex", &["dexterity", "destreza", "des"]);
pub(crate) const CON: Word = word("con", &["constitution", "constitución"]);

pub(crate) const RANGES: &[Word] = &[
    word("close", &["contacto"]),
    word("nearby", &["near", "cercano"]),
    word("far", &["lejano", "lejos"]),
    word("distant", &["distante"]),
];

pub(crate) const TITLE: Key = Key::new("title", Kind::Text, Fallback::Absent)
    .means("the heading of every result; the file's name if left out")
    .also(&["título"])
    .category(Category::Run);
pub(crate) const TRIALS: Key = Key::whole("trials", 1, MAX_TRIALS, 1_000_000)
    .means("how many times to play it")
    .also(&["ensayos"])
    .usually(1_000, 10_000_000)
    .category(Category::Run);
pub(crate) const SEED: Key = Key::whole("seed", 0, i64::MAX, 1)
    .means("the same seed gives the same results")
    .also(&["semilla"])
    .usually(0, 100)
    .category(Category::Run);
pub(crate) const ROUND_LIMIT: Key =
    Key::new("max_rounds", Kind::Whole(1, MAX_ROUNDS), Fallback::Text("none"))
        .or(NONE)
        .means("a fight still open after this round is a draw; with `none`, only a stalemate is")
        .also(&["max_rondas"])
        .usually(1, 100);
pub(crate) const SURPRISE: Key = Key::choice("surprise", &[NONE, HEROES, FOES], "none")
    .means("the side that takes the other by surprise")
    .also(&["sorpresa"])
    .told(&[("{}", "with surprise for the {}")]);

pub(crate) const WEAPONS: Key = Key::new("weapons", Kind::Names(&[]), Fallback::Absent)
    .sparse()
    .means("the traits that `doomdie weapons` gives each hero in turn")
    .also(&["armas"])
    .category(Category::Run);

const fn difficulty(name: &'static str, chance: f64) -> Key {
    Key::new(name, Kind::PositiveShare, Fallback::Share(chance)).sparse().category(Category::Run)
}

pub(crate) const DIFFICULTIES: &[Key] = &[
    difficulty("easy", 0.95).means("an easy encounter is won at least this often").also(&["fácil"]),
    difficulty("hard", 0.75).means("a hard one is won at least this often").also(&["difícil"]),
    difficulty("deadly", 0.5).means("a deadly one is won less often than this").also(&["mortal", "letal"]),
];
pub(crate) const ENCOUNTERS: Key = Key::table("encounters", DIFFICULTIES)
    .sparse()
    .means("the columns of an encounter table")
    .also(&["encuentros"])
    .category(Category::Run);

pub(crate) const LIKE: Key = Key::new("like", Kind::Text, Fallback::Absent)
    .or(word("none", &[]))
    .means("start from another combatant, a roster row or a built-in creature")
    .also(&["como"]);
pub(crate) const COUNT: Key = Key::whole("count", 0, MAX_COMBATANTS, 1)
    .means("how many of them there are")
    .also(&["cantidad"])
    .usually(0, 12);
pub(crate) const HP: Key = Key::whole("hp", 1, MAX_HP, 1)
    .means("hit points")
    .also(&["hit_points", "pg", "puntos_de_golpe", "pv", "puntos_de_vida", "salud"])
    .usually(1, 60)
    .weighed();
pub(crate) const BONUS: Key = Key::whole("bonus", -MAX_MODIFIER, MAX_MODIFIER, 0)
    .means("added to the weapon's damage")
    .also(&["bonificador", "bono"])
    .usually(-3, 10)
    .of_weapon()
    .weighed();
pub(crate) const ARMOR: Key = Key::whole("armor", 0, MAX_MODIFIER, 0)
    .means("comes off each hit")
    .also(&["armour", "armadura"])
    .usually(0, 6)
    .weighed();
pub(crate) const DAMAGE: Key = Key::new("damage", Kind::Dice, Fallback::Required).also(&["daño", "dmg"]);
pub(crate) const FLEE_AT: Key = Key::new("flee_at", Kind::PositiveShare, Fallback::Text("never"))
    .or(NEVER)
    .means("it leaves once this share of its side is out, and counts as beaten")
    .also(&["huye_con"]);

pub(crate) const DEFEAT: Key =
    Key::choice("defeat", &[word("death", &["muerte"]), word("spared", &["perdonados"])], "death")
        .means("what becomes of fallen heroes when the fight is lost")
        .also(&["derrota"])
        .house_rule();
pub(crate) const ONGOING_STEP_ON: Key = Key::whole("ongoing_step_on", 0, 20, 2)
    .means("ongoing damage steps down on a roll up to this")
    .also(&["continuo_baja_con"])
    .usually(0, 4)
    .house_rule();
pub(crate) const GROUP_PASSES_AT: Key = Key::share("group_passes_at", 0.5)
    .means("a group test passes when at least this share of the heroes do")
    .also(&["grupo_supera_con"])
    .house_rule();

pub(crate) const FIGHT: Key = Key::new("fight", Kind::Whole(0, MAX_COMBATANTS), Fallback::Required)
    .means("fresh foes in these numbers, as in `{ bandit = 2 }`")
    .also(&["combate"])
    .usually(0, 12);
pub(crate) const STEP_NAME: Key = Key::new("name", Kind::Text, Fallback::Absent)
    .sparse()
    .means("what paths, metrics and conditions call the step, in place of its number")
    .also(&["nombre"]);
pub(crate) const STEP_SURPRISE: Key =
    SURPRISE.derived("the scenario's `surprise`", &[], |known| known.get("surprise").clone());

pub(crate) const fn attribute(name: Word, min: i64, max: i64) -> Key {
    Key::whole(name.name, min, max, 10).also(name.spellings).attribute().weighed()
}

pub(crate) const fn weapon(kinds: &'static [Word]) -> Key {
    Key::choice("weapon", kinds, kinds[0].name)
        .means("the kind of weapon")
        .also(&["arma"])
        .displacing(UNARMED, &[DAMAGE.name, BONUS.name])
}

pub(crate) const TARGET: Word = word("target", &["objetivo"]);
pub(crate) const DEFENCE_CHOICE: Word = word("defence", &["defense", "defensa"]);

pub(crate) const fn target(default: &'static str) -> Key {
    const TARGETS: &[Word] = &[
        word("weakest", &["más débil"]),
        word("strongest", &["más fuerte"]),
        word("first", &["primero"]),
        word("random", &["al azar", "aleatorio"]),
    ];
    Key::choice(TARGET.name, TARGETS, default)
        .means("whom to attack; weak and strong go by hit points now")
        .also(TARGET.spellings)
        .told(&[("random", "target at random"), ("{}", "target the {}")])
}

pub(crate) const fn defence(ways: &'static [Word]) -> Key {
    Key::choice(DEFENCE_CHOICE.name, ways, ways[0].name)
        .means("how to meet an attack")
        .also(DEFENCE_CHOICE.spellings)
        .told(&[("best", "take the better defence"), ("none", "never defend"), ("{}", "{}")])
}

pub(crate) const fn tactics(keys: &'static [Key]) -> Key {
    Key::table(TACTICS, keys).means("the choices made in a fight").also(&["tácticas"])
}

pub(crate) const fn rules(keys: &'static [Key]) -> Key {
    Key::table(RULES, keys).means("readings and house rules").also(&["reglas"])
}

/// The keys of a step that tests one of these attributes.
pub(crate) const fn hazard(attributes: &'static [Word]) -> [Key; 4] {
    [
        Key::new("test", Kind::Word(attributes), Fallback::Required)
            .means("a hazard: each hero tests this attribute")
            .also(&["prueba", "tirada"]),
        Key::flag("group", false).means("nobody is hurt if enough of them pass").also(&["grupo"]),
        DAMAGE.means("what a hero who fails takes, with no armour"),
        STEP_NAME,
    ]
}

pub(crate) const fn rest(kind: Kind) -> Key {
    Key::new("rest", kind, Fallback::Required).also(&["descanso", "reposo"])
}
