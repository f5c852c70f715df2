//! One trial, told roll by roll.

use super::{
    day::{
        field::{Field, Slot},
        happening::{Happening, Shift},
        plan::Day,
        program::Prompt,
    },
    results::tally::Tally,
    sampling::stream::Stream,
};
use crate::dice::Line;

/// A fight, a day or the life of a usage die, as it happened.
#[derive(Clone, Debug)]
pub struct Story {
    /// In order of play.
    pub scenes: Vec<Scene>,
    /// The figures of this one trial. They mean nothing if a script ran out.
    pub tally: Tally,
}

/// A round of a fight, or what happens between rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// Such as "Round 2".
    pub heading: String,
    /// What happened.
    pub lines: Vec<Line>,
}

/// Far more than anyone reads. A stalemate of hundreds would otherwise fill the memory.
const MOST_LINES: usize = 20_000;

pub(crate) struct Storyteller<'a> {
    day: &'a Day,
    /// By combatant.
    pub(crate) names: Vec<String>,
    /// What the rules have said of the procedure in hand.
    pub(crate) untold: Vec<Line>,
    pub(crate) scenes: Vec<Scene>,
    /// The last action left both sides standing.
    fight_is_open: bool,
    lines_told: usize,
}

impl<'a> Storyteller<'a> {
    pub(crate) fn new(day: &'a Day) -> Self {
        let name = |combatant: &super::Combatant| {
            let has_namesake = day
                .combatants
                .iter()
                .any(|other| other.side != combatant.side && other.sheet_name == combatant.sheet_name);
            if has_namesake { combatant.id().path() } else { combatant.name() }
        };
        let names = day.combatants.iter().map(name).collect();
        Self { day, names, untold: Vec::new(), scenes: Vec::new(), fight_is_open: false, lines_told: 0 }
    }

    /// Whether the rest of the trial goes untold.
    pub(crate) fn is_done(&self) -> bool {
        self.lines_told > MOST_LINES
    }

    fn say(&mut self, words: String) {
        self.untold.push(Line { words, dice: Vec::new() });
    }

    pub(crate) fn observe(&mut self, step: usize, round: i16, happening: &Happening<'_>, field: &Field<i16>) {
        let &Happening { program, prompt, shifts, .. } = happening;
        for Shift { slot, before, after } in shifts.iter().filter(|shift| shift.before.hp != shift.after.hp) {
            self.say(hit_points(&self.names[program.seats[*slot].combatant], before.hp, after.hp));
        }
        let (heroes, foes) = field.slots.split_at(program.heroes);
        let beaten = |side: &[Slot<i16>]| side.iter().all(|one| one.is_out(0));
        match prompt {
            Prompt::Act => {
                self.fight_is_open = !beaten(heroes) && !beaten(foes);
                if beaten(heroes) {
                    self.say("No hero is left standing: the fight is lost.".to_owned());
                } else if beaten(foes) {
                    self.say("No foe is left standing: the fight is won.".to_owned());
                }
            }
            Prompt::Fate if std::mem::take(&mut self.fight_is_open) => {
                let words = format!("The fight is still open after round {}: a draw.", self.day.max_rounds);
                self.untold.insert(0, Line { words, dice: Vec::new() });
            }
            Prompt::Suffer { .. } | Prompt::Rest { .. } if beaten(heroes) => {
                self.say("No hero is left standing: the day is lost.".to_owned());
            }
            _ => {}
        }
        if self.untold.is_empty() {
            return;
        }
        self.lines_told += self.untold.len();
        if self.is_done() {
            self.say("The story stops here, being too long to tell, though the play goes on.".to_owned());
        }
        let part = match prompt {
            Prompt::Rise => "Getting up".to_owned(),
            Prompt::Initiative { .. } | Prompt::SizeUp => "Initiative".to_owned(),
            Prompt::Act => format!("Round {round}"),
            Prompt::Test { .. } | Prompt::Suffer { .. } => "The hazard".to_owned(),
            Prompt::Rest { .. } => "The rest".to_owned(),
            Prompt::Fate => "Afterwards".to_owned(),
        };
        let label = &self.day.steps[step].label;
        let heading = if self.day.itemised { format!("Step {} ({label}): {part}", step + 1) } else { part };
        match self.scenes.last_mut() {
            Some(scene) if scene.heading == heading => scene.lines.append(&mut self.untold),
            _ => self.scenes.push(Scene { heading, lines: std::mem::take(&mut self.untold) }),
        }
    }
}

fn hit_points(name: &str, before: i16, after: i16) -> String {
    let way = if after > before { "up" } else { "down" };
    let ending = match after {
        0 => "hit points, and falls",
        1 => "hit point",
        _ => "hit points",
    };
    format!("{name} is {way} from {before} to {after} {ending}.")
}

/// Faces given in advance.
pub(crate) struct Script<'a> {
    faces: &'a [u32],
    asked: usize,
    /// Rolls on once the faces have run out.
    spare: Stream,
    /// The first face that its die does not have, as (place, sides).
    misfit: Option<(usize, u32)>,
}

impl<'a> Script<'a> {
    pub(crate) fn new(faces: &'a [u32]) -> Self {
        Self { faces, asked: 0, spare: Stream::new(0, 0, 0), misfit: None }
    }

    pub(crate) fn face(&mut self, sides: u32) -> u32 {
        let face = self.faces.get(self.asked).copied().unwrap_or_else(|| self.spare.face(sides));
        if !(1..=sides).contains(&face) {
            self.misfit.get_or_insert((self.asked, sides));
        }
        self.asked += 1;
        face.clamp(1, sides)
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.asked > self.faces.len()
    }

    /// Fails unless each face was rolled, on a die that has it.
    pub(crate) fn finish(self) -> Result<(), super::EngineError> {
        let fault = match self.misfit {
            Some((place, sides)) => {
                format!("roll {} is of a d{sides}, which cannot show {}", place + 1, self.faces[place])
            }
            None if self.asked < self.faces.len() => {
                format!("only {} of the {} were rolled", self.asked, self.faces.len())
            }
            None => return Ok(()),
        };
        Err(super::EngineError::Script(fault))
    }
}
