//! A day as a list of small operations, which every way of playing it follows.

use super::plan::{Activity, Combatant, Day, Order};

/// Which procedure of the rules an operation consults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Prompt {
    Rise,
    Initiative { step: usize },
    SizeUp,
    Act,
    Test { step: usize },
    Suffer { step: usize },
    Rest { step: usize },
    Fate,
}

impl Prompt {
    /// A small number that no other prompt of the day has.
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Act => 0,
            Self::Rise => 1,
            Self::SizeUp => 2,
            Self::Fate => 3,
            Self::Initiative { step } | Self::Test { step } | Self::Rest { step } => 4 + 2 * step,
            Self::Suffer { step } => 5 + 2 * step,
        }
    }
}

/// A procedure for one combatant, outside the rounds of a fight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ask {
    pub(crate) prompt: Prompt,
    pub(crate) slot: usize,
    /// Of a rest, from 1.
    pub(crate) period: i16,
}

/// Bookkeeping that rolls nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Chore {
    /// Forgets the last step's verdicts.
    Reset,
    /// Puts everyone in order where ties go by file order.
    LineUp,
    /// Gives the first turn.
    Begin,
    /// Declares a loss if no hero stands.
    Judge,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Chore(Chore),
    Ask(Ask),
    /// Brings on the foes.
    Muster {
        distance: u8,
    },
    /// Plays actions until the fight ends.
    Fight,
    /// Takes the foes away.
    Dismiss,
}

/// A slot's unchanging figures, in the width of the field's numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    /// Its place in the field.
    pub(crate) slot: i16,
    /// Its place among the day's combatants.
    pub(crate) combatant: usize,
    pub(crate) hp: i16,
    pub(crate) armor: i16,
    pub(crate) least_damage: i16,
    pub(crate) targeting: i16,
    /// It flees once fewer of its side are standing.
    pub(crate) holds_with: i16,
    pub(crate) tended_at: i16,
}

/// One step of the day, ready to play.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// The heroes, then this step's foes.
    pub(crate) seats: Vec<Seat>,
    pub(crate) heroes: usize,
    pub(crate) ops: Vec<Op>,
}

impl Program {
    pub(crate) fn for_each_step(day: &Day) -> Vec<Self> {
        (0..day.steps.len()).map(|step| Self::new(day, step)).collect()
    }

    fn new(day: &Day, step: usize) -> Self {
        let asks = |prompt, slots, period| (0..slots).map(move |slot| Op::Ask(Ask { prompt, slot, period }));
        let seat = |slot, index: usize, side_size| Seat::new(slot, index, &day.combatants[index], side_size);
        let heroes = day.heroes;
        let mut seats: Vec<_> = (0..heroes).map(|hero| seat(hero, hero, heroes)).collect();
        let mut ops = Vec::new();
        if step > 0 {
            ops.push(Op::Chore(Chore::Reset));
            ops.extend(asks(Prompt::Rise, heroes, 0));
        }
        match &day.steps[step].activity {
            Activity::Fight { foes, distance } => {
                seats.extend((heroes..).zip(foes.clone()).map(|(slot, foe)| seat(slot, foe, foes.len())));
                ops.push(Op::Muster { distance: *distance });
                ops.extend(asks(Prompt::Initiative { step }, seats.len(), 0));
                match day.order {
                    Order::Listed => ops.push(Op::Chore(Chore::LineUp)),
                    Order::Contested => ops.extend(asks(Prompt::SizeUp, seats.len(), 0)),
                }
                ops.extend([Op::Chore(Chore::Begin), Op::Fight, Op::Dismiss]);
            }
            Activity::Hazard => {
                ops.extend(asks(Prompt::Test { step }, heroes, 0));
                ops.extend(asks(Prompt::Suffer { step }, heroes, 0));
                ops.push(Op::Chore(Chore::Judge));
            }
            Activity::Rest { periods } => {
                ops.extend(
                    (1..=*periods as i16).flat_map(|period| asks(Prompt::Rest { step }, heroes, period)),
                );
                ops.push(Op::Chore(Chore::Judge));
            }
        }
        ops.extend(asks(Prompt::Fate, heroes, 0));
        Self { seats, heroes, ops }
    }

    pub(crate) fn is_fight(&self) -> bool {
        self.seats.len() > self.heroes
    }
}

impl Seat {
    fn new(slot: usize, index: usize, combatant: &Combatant, side_size: usize) -> Self {
        let profile = combatant.profile;
        // The nudge keeps a share such as 0.1 × 30 from rounding up to one more.
        let losses = |share: f64| ((share * side_size as f64 - 1e-9).ceil() as i16).max(1);
        let holds_with = profile.flees_at.map_or(0, |share| side_size as i16 + 1 - losses(share));
        Self {
            slot: slot as i16,
            combatant: index,
            hp: profile.hp as i16,
            armor: profile.armor.points as i16,
            least_damage: profile.armor.least_damage as i16,
            targeting: profile.targeting as i16,
            holds_with,
            tended_at: profile.tended_at as i16,
        }
    }
}
