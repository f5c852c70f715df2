//! What a metric measures, and the path, label and direction that follow from that.

use std::{borrow::Cow, sync::Arc};

/// Which way of a figure is good for the heroes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// More is better.
    Higher,
    /// Less is better.
    Lower,
    /// Neither, as with the length of a fight.
    Neither,
}

/// Something that only its system has a word for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    /// As it is written in a metric's path.
    pub name: &'static str,
    /// As it is written for people.
    pub label: &'static str,
    /// Which way is good for whoever has it.
    pub direction: Direction,
}

/// What a metric measures. `docs/metrics.md` defines each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MetricKind {
    Win,
    Loss,
    Draw,
    Rounds,
    DamageDealt,
    DamageTaken,
    HpLeft,
    Down,
    Killed,
    /// The system's own misfortune.
    Afflicted(&'static Term),
    /// The same of at least half the party.
    HalfAfflicted(&'static Term),
    /// One grade of the system's scale of harm.
    Grade {
        scale: &'static Term,
        grade: &'static str,
    },
    Reached,
    Periods,
    Standing,
    Fell,
    Fled,
    DiceRolled,
    OneBlowFalls,
    Attacks,
    IdleAttacks,
    TurnsLost,
    /// One of the system's own counts.
    Counter(&'static Term),
    /// How often a combatant takes this action.
    ActionTimes(Arc<str>),
    /// The hit points that this action takes off.
    ActionDamage(Arc<str>),
    Uses,
    /// The uses until this rank of a usage die has gone.
    UsesThrough(Arc<str>),
}

/// The combatant that a metric is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CombatantId {
    /// Whether it is against the heroes.
    pub is_foe: bool,
    /// The name of its sheet.
    pub sheet: Arc<str>,
    /// Which of several copies, from 1; none for the only one, or for an average one.
    pub copy: Option<usize>,
}

impl CombatantId {
    /// Such as `knight` or `knight.2`.
    pub fn name(&self) -> String {
        self.copy.map_or_else(|| self.sheet.to_string(), |copy| format!("{}.{copy}", self.sheet))
    }

    /// Such as `heroes.knight.2`.
    pub fn path(&self) -> String {
        format!("{}.{}", if self.is_foe { "foes" } else { "heroes" }, self.name())
    }
}

impl MetricKind {
    /// The last parts of a path.
    pub fn name(&self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Rounds => "rounds",
            Self::DamageDealt => "damage_dealt",
            Self::DamageTaken => "damage_taken",
            Self::HpLeft => "hp_left",
            Self::Down => "down",
            Self::Killed => "killed",
            Self::Afflicted(term) | Self::Counter(term) => term.name,
            Self::HalfAfflicted(term) => return format!("half_{}", term.name).into(),
            Self::Grade { scale, grade } => return format!("{}.{grade}", scale.name).into(),
            Self::Reached => "reached",
            Self::Periods => "periods",
            Self::Standing => "standing",
            Self::Fell => "fell",
            Self::Fled => "fled",
            Self::DiceRolled => "dice_rolled",
            Self::OneBlowFalls => "one_blow_falls",
            Self::Attacks => "attacks",
            Self::IdleAttacks => "idle_attacks",
            Self::TurnsLost => "turns_lost",
            Self::ActionTimes(action) => return format!("actions.{action}.times").into(),
            Self::ActionDamage(action) => return format!("actions.{action}.damage_dealt").into(),
            Self::Uses => "uses",
            Self::UsesThrough(rank) => return format!("uses_through.{rank}").into(),
        })
    }

    /// In plain words, of the whole fight or day.
    pub fn label(&self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Win => "Chance that the heroes win",
            Self::Loss => "Chance that the heroes lose",
            Self::Draw => "Chance of a draw",
            Self::Rounds => "Rounds fought",
            Self::DamageDealt => "Hit points that the foes lose",
            Self::DamageTaken => "Hit points that the heroes lose",
            Self::HpLeft => "Hit points that the heroes have left",
            Self::Down => "Heroes who are out at the end",
            Self::Killed => "Chance that a hero dies",
            Self::HalfAfflicted(term) => {
                return format!("Chance that half the party is {}", term.label).into();
            }
            Self::Grade { .. } => return self.label_of("the worst-off hero").into(),
            Self::Afflicted(_) | Self::Standing | Self::Fell | Self::Fled => {
                return self.label_of("a hero").into();
            }
            Self::Reached => "Chance that the day goes on",
            Self::Periods => "Periods of rest",
            Self::DiceRolled => "Dice rolled",
            Self::OneBlowFalls => "Combatants felled by one blow",
            Self::Attacks => "Attacks made",
            Self::IdleAttacks => "Attacks that do nothing",
            Self::TurnsLost => "Turns lost",
            Self::Counter(term) => term.label,
            Self::ActionTimes(action) => return format!("Uses of {action}").into(),
            Self::ActionDamage(action) => return format!("Damage of {action}").into(),
            Self::Uses => "Uses until the die is depleted",
            Self::UsesThrough(rank) => return format!("Uses until the {rank} has gone").into(),
        })
    }

    /// In plain words, of one combatant.
    pub(super) fn label_of(&self, who: &str) -> String {
        match self {
            Self::DamageDealt => format!("Hit points that {who} takes from enemies"),
            Self::DamageTaken => format!("Hit points that {who} loses"),
            Self::HpLeft => format!("Hit points that {who} has left"),
            Self::Killed => format!("Chance that {who} dies"),
            Self::Afflicted(term) => format!("Chance that {who} is {}", term.label),
            Self::Grade { scale, grade } => format!("Chance of {} at {grade} for {who}", scale.label),
            Self::Standing => format!("Chance that {who} is standing"),
            Self::Fell => format!("Chance that {who} falls"),
            Self::Fled => format!("Chance that {who} flees"),
            _ => format!("{} for {who}", self.label()),
        }
    }

    /// The words that lead to a step's number: a state is read after the step, and the rest add up to it.
    pub(super) fn step_words(&self) -> &'static str {
        match self {
            Self::HpLeft | Self::Down | Self::Grade { .. } | Self::Standing => "after step",
            Self::Periods => "at step",
            _ => "up to step",
        }
    }

    /// Which way is good for the side that it is about.
    pub(super) fn direction(&self) -> Direction {
        use MetricKind::*;
        match self {
            Win | DamageDealt | ActionDamage(_) | HpLeft | Reached | Standing | Uses | UsesThrough(_) => {
                Direction::Higher
            }
            Loss | DamageTaken | Down | Killed | Fell | Fled => Direction::Lower,
            Afflicted(term) | HalfAfflicted(term) | Counter(term) => term.direction,
            _ => Direction::Neither,
        }
    }
}
