//! The headings that people give their columns.

use crate::rules::System;
use crate::rules::common_keys::LIKE;
use crate::scenario::keys::slot::Slot;
use crate::scenario::keys::table::{Side, Table};
use crate::scenario::spelling::{Spelt, fold};

/// The heading of the names, in the best spellings and then in those that count only where these are missing.
pub(super) const NAMES: [&str; 2] = [
    "name, nombre",
    "creature, monster, enemy, foe, npc, character, hero, combatant, criatura, monstruo, enemigo, rival, pnj, \
     personaje, heroe, creatures, monsters, enemies, criaturas, monstruos, enemigos",
];

/// Columns that hold no part of a fight, even where they hold numbers.
pub(super) const NOTES: &str = "notes, note, notas, nota, comments, comment, comentarios, description, descripcion, \
    source, fuente, page, pagina, pag, id, xp, exp, px, experience, experiencia, treasure, tesoro, gold, oro, cost, \
    coste, price, precio";

/// Headings that are keys, but under which a bestiary often has only a description.
pub(super) const PROSE: &str = "traits, rasgos, tags, etiquetas, aura, moves, movimientos";

/// Ratings of other games, which are notes only beside a `level`.
pub(super) const RATINGS: &str = "cr, challenge, challenge rating, vd, desafio";

/// Headings for a key, besides its own spellings.
const USUAL: &[(&str, &str)] = &[
    ("level", "hd, hit dice, lv, dg, dados golpe, niv, nv"),
    ("hp", "health, life, hitpoints, hits, vida, vidas, puntos vida, puntos golpe, hit points, pdv, pgs"),
    (
        "damage",
        "dam, damage die, damage dice, damage roll, weapon damage, attack damage, damage attack, dmg attack, \
         dano ataque, dado dano, dados dano",
    ),
    ("attacks", "atks, atts"),
    ("armor", "dr, damage reduction, rd, reduccion dano, protection, proteccion"),
    ("bonus", "damage bonus, dmg bonus, bono dano, bonificador dano"),
    ("weapon", "weapon type, tipo arma"),
    ("count", "qty, quantity, appearing"),
];

/// Words that leave a heading's meaning as it is, as in `Nº de ataques` and `Damage (melee)`.
const PADDING: &str = "no, nº, n, º, num, numero, number, of, de, del, al, a, per, por, round, rnd, ronda, asalto, turn, \
    turno, base, score, value, valor, melee, cuerpo";

/// The most hit points are the hit points, but the most damage is not the damage.
const PADDING_OF_HP: &str =
    "max, maximum, maximo, maximos, maxima, total, totales, starting, iniciales, avg, average, medios";

fn words(heading: &str, padding: &[&str]) -> String {
    let folded = fold(heading);
    let kept = |word: &&str| !word.is_empty() && !padding.iter().any(|list| lists(list, word));
    folded.split(|c: char| !c.is_alphanumeric()).filter(kept).collect::<Vec<_>>().join(" ")
}

fn lists(list: &str, words: &str) -> bool {
    list.split(", ").any(|item| item == words)
}

/// Whether a heading is in one of the lists above, whatever its case and punctuation.
pub(super) fn is_among(list: &str, heading: &str) -> bool {
    lists(list, &words(heading, &[]))
}

/// How surely a heading is that of the names: 0 is the surest.
pub(super) fn name_rank(heading: &str) -> Option<usize> {
    let plain = words(heading, &[PADDING]);
    let qualified =
        || !plain.is_empty() && plain.split(' ').all(|word| NAMES.iter().any(|list| lists(list, word)));
    if lists(NAMES[0], &plain) { Some(0) } else { qualified().then_some(1) }
}

/// Whether a heading only numbers the rows, as `#` and `Nº` do.
pub(super) fn is_row_number(heading: &str) -> bool {
    words(heading, &["no, nº, n, º, num"]).is_empty()
}

/// The keys that a row may have, on either side.
pub(super) fn slots(system: &'static System) -> impl Iterator<Item = Slot> {
    let sides = [Side::Foes, Side::Heroes].into_iter();
    sides.flat_map(move |side| Slot::all(side.keys(system))).filter(|slot| !slot.is(&[&LIKE]))
}

/// The key that a heading spells. `tactics.target` may also be headed `tactics target`, or just `target`.
pub(super) fn spelt_key(system: &'static System, heading: &str) -> Option<Slot> {
    let dotted = fold(heading).replacen('_', ".", 1);
    [Side::Foes, Side::Heroes].into_iter().find_map(|side| {
        let table = Table::sheet(system, side);
        table.search(heading).or_else(|| Slot::find(table.keys, &dotted))
    })
}

/// The key that a heading such as `Max HP` usually stands for.
pub(super) fn usual_key(system: &'static System, heading: &str) -> Option<Slot> {
    let (plain, as_hp) = (words(heading, &[PADDING]), words(heading, &[PADDING, PADDING_OF_HP]));
    slots(system).filter(|slot| slot.keys().len() == 1).find(|slot| {
        let key = slot.key();
        let heading = if key.name == "hp" { &as_hp } else { &plain };
        key.is(heading) || USUAL.iter().any(|(name, list)| *name == key.name && lists(list, heading))
    })
}
