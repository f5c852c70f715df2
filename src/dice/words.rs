//! An expression in words, so that its writer can see how it was read.

use super::die::{Explosion, ExplosionKind};
use super::faces::{FaceRange, Faces, Relation};
use super::handful::{Handful, Keep};
use super::operator::{Operator, Rounding};
use super::sum::{Roll, Sum};

pub(super) fn describe(sum: &Sum) -> String {
    if let Some(roll) = sum.as_roll() {
        return describe_roll(roll);
    }
    let signed = |subtracted, what| format!("{} {what}", if subtracted { "minus" } else { "plus" });
    let mut parts = Vec::from_iter(sum.constant_leads().then(|| sum.constant.to_string()));
    for term in &sum.terms {
        let what = nested(&term.roll);
        parts.push(if parts.is_empty() && !term.subtracted { what } else { signed(term.subtracted, what) });
    }
    if !sum.constant_leads() && sum.constant != 0 {
        parts.push(signed(sum.constant < 0, sum.constant.abs().to_string()));
    }
    parts.join(", ")
}

/// Square brackets show how far an operation reaches.
fn nested(roll: &Roll) -> String {
    match roll {
        Roll::Handful(handful) if !handful.counts_successes() => describe_roll(roll),
        _ => format!("[{}]", describe_roll(roll)),
    }
}

fn operand(sum: &Sum) -> String {
    match sum.as_roll() {
        Some(roll) => nested(roll),
        None if sum.terms.is_empty() => describe(sum),
        None => format!("[{}]", describe(sum)),
    }
}

fn describe_roll(roll: &Roll) -> String {
    let (operator, left, right) = match roll {
        Roll::Handful(handful) => return describe_handful(handful),
        Roll::Operation(operator, left, right) => (operator, operand(left), operand(right)),
    };
    match operator {
        Operator::Multiply => format!("{left} times {right}"),
        Operator::Divide(rounding) => {
            let rounded = match rounding {
                Rounding::Down => "down",
                Rounding::Up => "up",
                Rounding::Nearest => "to the nearest, with halves up",
            };
            format!("{left} divided by {right}, rounded {rounded}")
        }
        Operator::Max => format!("the higher of {left} and {right}"),
        Operator::Min => format!("the lower of {left} and {right}"),
        Operator::Distance => format!("{left} with any minus sign dropped"),
        Operator::Compare(relation) => {
            format!("1 if {left} comes to {}, and 0 if not", related(*relation, &right))
        }
    }
}

fn related(relation: Relation, value: &str) -> String {
    match relation {
        Relation::Equal => value.to_owned(),
        Relation::AtLeast => format!("{value} or more"),
        Relation::AtMost => format!("{value} or less"),
        Relation::Over => format!("more than {value}"),
        Relation::Under => format!("less than {value}"),
    }
}

fn shown(condition: FaceRange) -> String {
    related(condition.relation, &condition.value.to_string())
}

fn describe_handful(handful: &Handful) -> String {
    let (dice, modifiers) = (describe_dice(handful.count, &handful.die.faces), &handful.die.modifiers);
    let total = match (modifiers.success, handful.keep) {
        (Some(success), _) => {
            let less = modifiers.failure.map(|failure| format!(", less those of {}", shown(failure)));
            format!(
                "the number of rolls of {}{} on {dice}",
                shown(success),
                less.map_or_else(String::new, |less| less + ",")
            )
        }
        (_, Some(Keep::Highest(1))) => format!("the highest of {dice}"),
        (_, Some(Keep::Lowest(1))) => format!("the lowest of {dice}"),
        (_, Some(Keep::Highest(kept))) => format!("the sum of the highest {kept} of {dice}"),
        (_, Some(Keep::Lowest(kept))) => format!("the sum of the lowest {kept} of {dice}"),
        _ if handful.count > 1 => format!("the sum of {dice}"),
        _ => dice,
    };
    let rules = describe_rules(handful);
    if rules.is_empty() { total } else { format!("{total} ({})", rules.join("; ")) }
}

fn describe_dice(count: u32, faces: &Faces) -> String {
    const SMALL: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let dice = if count == 1 { "die" } else { "dice" };
    let count = SMALL.get(count as usize - 1).map_or_else(|| count.to_string(), |&word| word.to_owned());
    match (faces.sides(), faces.dice) {
        (Some(sides), _) => format!("{count} {sides}-sided {dice}"),
        (_, 2) => format!("{count} {dice} of tens and units (two 6-sided dice, 11 to 66)"),
        (_, 3) => format!("{count} {dice} of hundreds, tens and units (three 6-sided dice, 111 to 666)"),
        _ if faces.is_fudge() => format!("{count} Fudge {dice} (-1, 0 or 1)"),
        _ => {
            let list = faces.list(|face, times| format!("{face} on {times} sides"), " to ");
            format!("{count} {dice} with the faces ({})", list.join(", "))
        }
    }
}

/// What happens to each die, in the order in which it happens.
fn describe_rules(handful: &Handful) -> Vec<String> {
    let (modifiers, mut rules) = (&handful.die.modifiers, Vec::new());
    if !modifiers.reroll.is_empty() {
        let faces: Vec<_> = modifiers.reroll.iter().copied().map(shown).collect();
        let extra = if modifiers.explosion.is_some() { ", extra rolls included," } else { "" };
        let until = if modifiers.reroll_once { "once" } else { "until it is something else" };
        rules.push(format!("a roll of {}{extra} is rerolled {until}", faces.join(" or ")));
    }
    rules.extend(modifiers.min.map(|min| format!("a roll under {min} counts as {min}")));
    rules.extend(modifiers.max.map(|max| format!("a roll over {max} counts as {max}")));
    rules.extend(modifiers.explosion.map(|Explosion { kind, on }| {
        let adds = match kind {
            ExplosionKind::Once => "one more roll, which does not explode",
            ExplosionKind::Penetrating => "another roll less 1, which can explode too",
            ExplosionKind::Repeating if handful.keep.is_some() => {
                "another roll to the same die, which can explode too"
            }
            ExplosionKind::Repeating => "another roll, which can explode too",
        };
        let on = on.unwrap_or(FaceRange::exactly(handful.die.faces.max()));
        format!("a roll of {} explodes, adding {adds}", shown(on))
    }));
    rules
}
