//! The words for what the `doom` rules report.

use super::{
    condition::{Hindrance, Occasion},
    events::{Cause, Damage, Degree, Event, Mishap, Modifier},
    sheets::{Defence, Effect, Roll},
};
use crate::{
    dice::{self, Counter, Edge, UsageDie},
    engine::{Common, Vocabulary},
    rules::wording::{counted, lower_case, signed, terms},
};

impl dice::Event for Event {
    fn counter(&self) -> Option<Counter> {
        match *self {
            Self::Attacks { .. } | Self::IsMet { .. } => Some(Common::Attacks.counter()),
            Self::Misses | Self::IsFoiled(_) | Self::ShovesInVain | Self::Hits { is_idle: true, .. } => {
                Some(Common::IdleAttacks.counter())
            }
            Self::HasNoActions | Self::Rearms | Self::IsHeld { .. } => Some(Common::TurnsLost.counter()),
            Self::LosesDoom { cause, .. } => Some(Vocabulary::own_counter(cause.counter())),
            _ => None,
        }
    }

    fn words(&self, who: &str, other: &str) -> String {
        sentence(*self, who, other)
    }
}

fn sentence(event: Event, who: &str, other: &str) -> String {
    match event {
        Event::Tests { test, score, edge, natural, modifier, degree } => format!(
            "{who} tests {}{}{}: {}.",
            lower_case(test.attribute),
            if test.kind == Roll::Initiative { " for initiative" } else { "" },
            with(edge, Edge::KeepLower),
            test_result(score, natural, modifier, degree),
        ),
        Event::Calls { face } => format!("{who} calls on Doom, and takes {face} off the test."),
        Event::RollsDoom { cause, die, edge, face, steps_down } => format!(
            "{who} rolls the Doom {die}{} for {}: {face}{}.",
            with(edge, Edge::KeepHigher),
            reason(cause),
            if steps_down { "" } else { ", and it holds" },
        ),
        Event::LosesDoom { left: UsageDie::Depleted, .. } => {
            format!("{who}'s Doom die is depleted: {who} is Doomed.")
        }
        Event::LosesDoom { left, .. } => format!("{who}'s Doom die steps down to a {left}."),
        Event::TakesPlace { early, surprise, actions } => format!(
            "{who} acts {} the foes{}, with {} in round one.",
            if early { "before" } else { "after" },
            if surprise { " because of the surprise" } else { "" },
            counted(actions, "action", "actions"),
        ),
        Event::Attacks { occasion, effect } => {
            let attacks = match occasion {
                Occasion::First => "attacks",
                Occasion::Repeated => "makes another attack, on",
                Occasion::Free => "makes the flurry's free attack, on",
            };
            match effect {
                Effect::None => format!("{who} {attacks} {other}."),
                _ => format!("{who} {attacks} {other}, declaring the {} effect.", lower_case(effect)),
            }
        }
        Event::Rerolls => format!("{who} gets to roll again."),
        Event::Fails { is_spell: true } => format!("{who}'s spell fails, and is lost until a long rest."),
        Event::Fails { is_spell: false } => format!("{who} fails."),
        Event::Misses => format!("{who} misses."),
        Event::IsMet { defence, is_plain: true } => format!("{who} attacks {other}, who tries to {defence}."),
        Event::IsMet { defence, is_plain: false } => format!("{other} tries to {defence}."),
        Event::IsFoiled(Defence::Parry) => format!("{other} parries."),
        Event::IsFoiled(Defence::Dodge) => format!("{other} dodges."),
        Event::IsFoiled(_) => format!("{other} resists."),
        Event::Hits { damage, armor, dealt, .. } => {
            let raised = dealt > (damage.total() - armor).max(0);
            let least = if raised { ", the least that a hit does" } else { "" };
            format!("{who} hits {other} for {dealt}{least}{}.", working(damage, armor, dealt))
        }
        Event::PiercesArmor => format!("{other}'s armour is no help after a critical failure."),
        Event::Sweeps(damage) => {
            let total = damage.total().max(0);
            format!("{who} hits everyone close for {total}, less their armour{}.", working(damage, 0, total))
        }
        Event::TakesEffect(effect) => effect_words(effect, who, other),
        Event::ShovesInVain => format!("{who} shoves {other}, who can go no farther."),
        Event::ShieldBreaks => format!("{who}'s shield breaks."),
        Event::Douses => format!("{who} spends an action ending the ongoing damage."),
        Event::Moves { gap: 0 } => format!("{who} closes with {other}."),
        Event::Moves { gap: 1 } => format!("{who} moves towards {other}, and is now nearby."),
        Event::Moves { .. } => format!("{who} moves towards {other}, and is still far off."),
        Event::HasNoActions => format!("{who} has no actions this turn."),
        Event::HoldsBack { min_doom: None } => {
            format!("{who} leaves an action unused, since a repeat risks Doom.")
        }
        Event::HoldsBack { min_doom: Some(die) } => {
            format!("{who} leaves an action unused, since a repeat risks Doom, which is below {die}.")
        }
        Event::Rearms => format!("{who} spends the turn rearming."),
        Event::IsHeld { pinned: true } => format!("{who} is pinned, and cannot move."),
        Event::IsHeld { pinned: false } => format!("{who} cannot move."),
        Event::IsSlain => format!("{who} is killed outright."),
        Event::IsHelpless { roll, mishap } => {
            format!("{who} is Helpless, rolls a {roll} and {}.", mishap_words(mishap))
        }
        Event::IsAbandoned => format!("{who} dies, with nobody left to help."),
        Event::GetsUp => format!("{who} gets up."),
        Event::Rests { long, doom } => {
            let length = if long { "long" } else { "short" };
            match doom {
                UsageDie::Depleted => format!("{who} takes a {length} rest, and is still Doomed."),
                _ => format!("{who} takes a {length} rest, and has a {doom} of Doom."),
            }
        }
        Event::RestsInVain => format!("{who} can gain no more from short rests today."),
    }
}

fn with(edge: Edge, better: Edge) -> &'static str {
    match edge {
        Edge::Plain => "",
        _ if edge == better => " with advantage",
        _ => " with disadvantage",
    }
}

fn test_result(score: i32, natural: i32, modifier: Modifier, degree: Degree) -> String {
    let Modifier { threat, difficulty, called } = modifier;
    let added = terms(&[(threat, "for threat"), (difficulty, "for difficulty"), (-called, "for the call")]);
    let total = natural + modifier.total();
    let sum = if added.is_empty() { signed(total) } else { format!("{natural}{added} = {}", signed(total)) };
    match degree {
        Degree::CriticalSuccess => format!("a natural {natural}, a critical success"),
        Degree::Success if total >= score => "a natural 1, a success".to_owned(),
        Degree::Success => format!("{sum} is under {}, a success", signed(score)),
        Degree::Failure => format!("{sum} is not under {}, a failure", signed(score)),
        Degree::CriticalFailure => "a natural 20, a critical failure".to_owned(),
    }
}

/// How the damage was reached, unless it is simply what was rolled.
fn working(damage: Damage, armor: i32, result: i32) -> String {
    let Damage { rolled, edge, critical, bonus, brutal, times } = damage;
    let added =
        terms(&[(critical, "for the critical"), (bonus, "for the weapon"), (brutal, "from the Doom die")]);
    let sum = signed(rolled) + &added;
    let product = match times {
        1 => sum,
        _ if added.is_empty() => format!("{sum} × {times} for the sacrifice"),
        _ => format!("({sum}) × {times} for the sacrifice"),
    };
    let whole = product + &terms(&[(-armor, "for armour")]);
    let shown = if whole == result.to_string() { String::new() } else { format!(": {whole}") };
    if edge == Edge::Plain { shown } else { format!("{shown} (rolled{})", with(edge, Edge::KeepHigher)) }
}

fn reason(cause: Cause) -> &'static str {
    match cause {
        Cause::Repeat => "repeating an action",
        Cause::Effect | Cause::Brutal => "the effect",
        Cause::CriticalFailure => "the critical failure",
        Cause::Call => "the call",
        Cause::Gift => "the power",
        Cause::Forced => "the shock",
    }
}

fn effect_words(effect: Effect, who: &str, other: &str) -> String {
    match effect {
        Effect::Break => format!("{who} breaks {other}'s weapon."),
        Effect::Disarm => format!("{who} disarms {other}."),
        Effect::Entangle => format!("{who} entangles {other} until the round ends."),
        Effect::Flurry => format!("{who} earns a free attack."),
        Effect::Pin => format!("{who} pins {other}."),
        Effect::Sacrifice => format!("{who}'s weapon breaks."),
        Effect::Shove => format!("{who} shoves {other} away."),
        Effect::Vicious => format!("{other} now suffers ongoing damage."),
        Effect::None | Effect::Brutal | Effect::Sweep => format!("{who} hits {other}."),
    }
}

fn mishap_words(mishap: Mishap) -> &'static str {
    match mishap {
        Mishap::Scarred => "is left with a scar",
        Mishap::LosesItem => "loses an item",
        Mishap::Hindered(Hindrance::DexTests) => "has disadvantage on dex tests until a long rest",
        Mishap::Hindered(_) => "has disadvantage on all tests until a long rest",
        Mishap::LosesStr => "loses a point of str for good",
        Mishap::LosesDex => "loses a point of dex for good",
        Mishap::Killed => "dies",
    }
}
