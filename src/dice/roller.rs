//! Chance that really rolls each die, and can take notes for a replay.

use super::{Chance, Dice, Edge, Event, Halt, Known, Notes, Role, ScoredPool, SortedFaces};
use std::{hash::Hash, sync::Arc};

/// The most steps that one procedure may spend.
const MAX_STEPS: u32 = 200_000;

/// One sentence of a replay, and the dice behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// What happened.
    pub words: String,
    /// The dice rolled since the sentence before, as (sides, face).
    pub dice: Vec<(u32, u32)>,
}

/// A [`Chance`] that asks for one face at a time, from a random stream or a script.
pub(crate) struct Roller<'a> {
    face: &'a mut dyn FnMut(u32) -> u32,
    narrator: Option<Narrator<'a>>,
    has_rolled: bool,
    steps: u32,
    pub(crate) notes: Notes,
    /// The lines, by their place, that are worth telling only if a participant still stands afterwards.
    pub(crate) provisional: Vec<(usize, Role)>,
}

struct Narrator<'a> {
    /// By [`Role`].
    names: [&'a str; 2],
    untold: Vec<(u32, u32)>,
    lines: &'a mut Vec<Line>,
}

impl<'a> Roller<'a> {
    /// `face(sides)` gives a number from 1 to `sides`.
    pub(crate) fn new(face: &'a mut dyn FnMut(u32) -> u32) -> Self {
        Self {
            face,
            narrator: None,
            has_rolled: false,
            steps: 0,
            notes: Notes::default(),
            provisional: Vec::new(),
        }
    }

    pub(crate) fn narrate(&mut self, actor: &'a str, target: &'a str, lines: &'a mut Vec<Line>) {
        self.narrator = Some(Narrator { names: [actor, target], untold: Vec::new(), lines });
    }

    fn face(&mut self, sides: u32) -> u32 {
        let face = (self.face)(sides);
        if let Some(narrator) = &mut self.narrator {
            narrator.untold.push((sides, face));
        }
        face
    }

    fn keep(&mut self, dice: u32, edge: Edge, roll: impl Fn(&mut Self) -> i32) -> i32 {
        self.notes.dice_rolled += dice * edge.times_rolled();
        self.has_rolled = true;
        let first = roll(self);
        match edge {
            Edge::Plain => first,
            Edge::KeepHigher => first.max(roll(self)),
            Edge::KeepLower => first.min(roll(self)),
        }
    }
}

impl Chance for Roller<'_> {
    fn die(&mut self, sides: u32, edge: Edge) -> i32 {
        self.keep(1, edge, |roller| roller.face(sides) as i32)
    }

    fn successes(&mut self, dice: u32, sides: u32, target: u32) -> i32 {
        self.notes.dice_rolled += dice;
        self.has_rolled = true;
        (0..dice).filter(|_| self.face(sides) >= target).count() as i32
    }

    fn score(&mut self, dice: u32, pool: &ScoredPool) -> i32 {
        self.keep(dice, Edge::Plain, |roller| pool.roll(dice, &mut |sides| roller.face(sides)))
    }

    fn total(&mut self, dice: &Dice, edge: Edge) -> i32 {
        self.keep(dice.count(), edge, |roller| dice.roll(&mut |sides| roller.face(sides)))
    }

    fn faces(&mut self, dice: u32, sides: u32) -> SortedFaces {
        self.notes.dice_rolled += dice;
        self.has_rolled = true;
        let mut faces: SortedFaces = (0..dice).map(|_| self.face(sides) as u16).collect();
        faces.sort_unstable_by(|a, b| b.cmp(a));
        faces
    }

    fn merged<T: Copy + Eq + Hash + 'static>(&mut self, rolls: impl Fn(&mut Self) -> T) -> T {
        self.has_rolled = true;
        rolls(self)
    }

    fn until<T: Clone + Eq + Hash + 'static>(
        &mut self,
        _: impl FnOnce() -> Option<Arc<Known<T>>>,
        rolls: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.has_rolled = true;
        // Rerolls are not counted among the dice that are picked up.
        let dice_rolled = self.notes.dice_rolled;
        while self.steps <= MAX_STEPS {
            (self.notes.dice_rolled, self.steps) = (dice_rolled, self.steps + 1);
            if let Some(result) = rolls(self) {
                return Some(result);
            }
        }
        None
    }

    fn spend(&mut self, steps: u32) -> Result<(), Halt> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS { Err(Halt::Endless) } else { Ok(()) }
    }

    fn tell(&mut self, who: Role, event: impl Event) {
        if let Some(counter) = event.counter() {
            self.notes.count(who, counter);
        }
        if let Some(Narrator { names, untold, lines }) = &mut self.narrator {
            let words = event.words(names[who as usize], names[who.other() as usize]);
            lines.push(Line { words, dice: std::mem::take(untold) });
        }
    }

    fn tell_if_standing(&mut self, participant: Role, who: Role, event: impl Event) {
        self.provisional.extend(self.narrator.as_ref().map(|narrator| (narrator.lines.len(), participant)));
        self.tell(who, event);
    }

    fn is_told(&self) -> bool {
        self.narrator.is_some()
    }

    fn has_rolled(&self) -> bool {
        self.has_rolled
    }

    fn notes(&mut self) -> Option<&mut Notes> {
        Some(&mut self.notes)
    }
}
