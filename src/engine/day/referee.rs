//! Puts the engine's questions, which are numbers, to the rules, which are plain Rust.

use super::{
    plan::{Combatant, Day, MOST_COUNTED, Side},
    program::Prompt,
    rules::{Ending, Fighter, Rules, Target, Tests},
    status::*,
};
use crate::dice::{Chance, Notes, Role, Roller, enumerate};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// All that a procedure may depend on, besides its prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Question<V = i16> {
    pub(crate) subject: Status<V>,
    /// The target's status in an action, and otherwise two numbers that the prompt gives a meaning.
    pub(crate) about: Status<V>,
}

/// What a procedure did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Change<V = i16> {
    pub(crate) subject: Status<V>,
    pub(crate) target: Status<V>,
    pub(crate) subject_lost: V,
    pub(crate) target_lost: V,
    /// A procedure's own result. In an action, one more than its splash damage if it has any.
    pub(crate) score: V,
}

pub(crate) struct Outcome {
    pub(crate) change: Change,
    pub(crate) notes: Notes,
    pub(crate) chance: f64,
}

/// In a hazard, the score of a hero who failed and of one who passed.
pub(crate) const FAILED: i16 = 1;
pub(crate) const PASSED: i16 = 2;
/// Added to the number who passed a hazard's test if the subject is one of them.
pub(crate) const OWN_PASS: i16 = 1 << 8;

/// A system's rules with their types hidden.
pub(crate) trait Rulebook: Send + Sync {
    fn referee<'a>(&'a self, day: &'a Day) -> Box<dyn Referee + 'a>;

    /// The damage of one fresh combatant's attack on another, overkill included, as (damage, chance).
    fn attack_damage(&self, attacker: &Combatant, target: &Combatant) -> Vec<(u32, f64)>;
}

/// Numbers conditions as it meets them, so a status means something only to the referee that gave it.
pub(crate) trait Referee: Send {
    fn fresh(&mut self, combatant: usize, place: u8) -> Status;

    /// Everything that can come of a question.
    fn outcomes(&mut self, prompt: Prompt, question: Question, noting: bool) -> Vec<Outcome>;

    /// Rolls it, given the real hit points of the subject and the target.
    fn roll(&mut self, prompt: Prompt, question: Question, hp: [i32; 2], roller: &mut Roller<'_>) -> Change;

    /// The nominal nanoseconds that [`Referee::outcomes`] has taken so far.
    fn effort(&self) -> f64;

    /// Whether it ran out of numbers, which voids all that it has said.
    fn is_overwhelmed(&self) -> bool;
}

impl<R: Rules> Rulebook for R {
    fn referee<'a>(&'a self, day: &'a Day) -> Box<dyn Referee + 'a> {
        let mut full_hp = [Vec::new(), Vec::new()];
        for combatant in &day.combatants {
            let side = &mut full_hp[combatant.side as usize];
            side.resize(side.len().max(combatant.sheet + 1), 0);
            side[combatant.sheet] = combatant.profile.hp;
        }
        Box::new(Numbering {
            rules: self,
            day,
            full_hp,
            conditions: IndexSet::default(),
            latest: [0; 2],
            effort: 0.0,
            overwhelmed: false,
        })
    }

    fn attack_damage(&self, attacker: &Combatant, target: &Combatant) -> Vec<(u32, f64)> {
        let outcomes = enumerate(false, |chance| {
            let mut victim = fresh_fighter(self, target, Role::Target);
            let mut attacker = fresh_fighter(self, attacker, Role::Actor);
            self.attack(&mut attacker, &mut victim, chance);
            victim.lost + attacker.splash.map_or(0, |damage| target.profile.armor.reduce(damage))
        });
        outcomes.into_iter().map(|((damage, _), chance)| (damage as u32, chance)).collect()
    }
}

fn fresh_fighter<R: Rules>(rules: &R, combatant: &Combatant, role: Role) -> Fighter<R::Condition> {
    let Combatant { side, sheet, profile, .. } = *combatant;
    unpack((side, sheet, rules.fresh(side, sheet)), 0, role, profile.hp)
}

fn unpack<C>((side, sheet, condition): (Side, usize, C), flags: i16, role: Role, hp: i32) -> Fighter<C> {
    Fighter {
        role,
        side,
        sheet,
        condition,
        place: ((flags & PLACE) >> PLACE_SHIFT) as u8,
        out: flags & OUT != 0,
        busy: flags & BUSY != 0,
        exposed: flags & EXPOSED != 0,
        has_fallen: flags & HAS_FALLEN != 0,
        hp,
        lost: 0,
        splash: None,
    }
}

struct Numbering<'a, R: Rules> {
    rules: &'a R,
    day: &'a Day,
    /// By side and sheet.
    full_hp: [Vec<i32>; 2],
    conditions: IndexSet<(Side, usize, R::Condition), FxBuildHasher>,
    /// By role, the number that was given last. The paths of a procedure mostly differ in damage alone.
    latest: [usize; 2],
    effort: f64,
    overwhelmed: bool,
}

impl<R: Rules> Numbering<'_, R> {
    fn status(&mut self, fighter: &Fighter<R::Condition>) -> Status {
        let (entry, latest) =
            ((fighter.side, fighter.sheet, fighter.condition), &mut self.latest[fighter.role as usize]);
        if self.conditions.get_index(*latest) != Some(&entry) {
            (*latest, _) = self.conditions.insert_full(entry);
        }
        let mut number = *latest;
        let mut out = fighter.out;
        if number + 2 >= MOST_CONDITIONS {
            (self.overwhelmed, number, out) = (true, 0, true);
        }
        let aim = self.rules.aim(fighter);
        let flags = [
            (out, OUT),
            (fighter.busy, BUSY),
            (fighter.exposed, EXPOSED),
            (fighter.has_fallen, HAS_FALLEN),
            (aim.alone, ALONE),
            (aim.any_range, ANY_RANGE),
            (aim.tends, TENDS),
            (aim.checks_morale, CHECKS_MORALE),
        ];
        let place = i16::from(fighter.place) << PLACE_SHIFT;
        Status::new(number, flags.iter().fold(place, |all, &(on, flag)| if on { all | flag } else { all }))
    }

    fn fighter(&self, status: Status, role: Role, hp: Option<i32>) -> Option<Fighter<R::Condition>> {
        let entry @ (side, sheet, _) = *self.conditions.get_index(status.condition()?)?;
        Some(unpack(entry, status.flags, role, hp.unwrap_or(self.full_hp[side as usize][sheet])))
    }

    fn lost(&self, fighter: &Fighter<R::Condition>) -> i16 {
        let full = self.full_hp[fighter.side as usize][fighter.sheet];
        fighter.lost.clamp(-full, full) as i16
    }

    fn answer(
        &mut self,
        prompt: Prompt,
        Question { subject, about }: Question,
        hp: Option<[i32; 2]>,
        chance: &mut impl Chance,
    ) -> Change {
        let Some(mut fighter) = self.fighter(subject, Role::Actor, hp.map(|hp| hp[0])) else {
            return Change::default();
        };
        let (rules, first, second) = (self.rules, about.flags, about.number);
        let mut change = Change::default();
        match prompt {
            Prompt::Act => {
                match self.fighter(about, Role::Target, hp.map(|hp| hp[1])) {
                    Some(mut target) => {
                        rules.act(&mut fighter, Target::Other(&mut target), chance);
                        (change.target, change.target_lost) = (self.status(&target), self.lost(&target));
                    }
                    None if about == Status::ROUT => rules.act(&mut fighter, Target::Rout, chance),
                    None => rules.act(&mut fighter, Target::Oneself, chance),
                }
                change.score =
                    fighter.splash.map_or(0, |damage| damage.clamp(0, 2 * MOST_COUNTED) as i16 + 1);
            }
            Prompt::Initiative { step } => change.score = rules.initiative(step, &mut fighter, chance),
            Prompt::SizeUp => rules.size_up(&mut fighter, first, second, chance),
            Prompt::Test { step } => {
                change.score = if rules.test(step, &mut fighter, chance) { PASSED } else { FAILED };
            }
            Prompt::Suffer { step } => {
                let (passed, rolled) = ((first % OWN_PASS) as usize, second as usize);
                rules.suffer(
                    step,
                    &mut fighter,
                    Tests { own_passed: first >= OWN_PASS, passed, rolled },
                    chance,
                );
            }
            Prompt::Rest { step } => {
                fighter.hp = first.into();
                change.score = rules.rest(step, &mut fighter, chance).into();
            }
            Prompt::Fate => {
                (fighter.hp, fighter.place, fighter.busy, fighter.exposed) = (first.into(), 0, false, false);
                change.score = rules.fate(&mut fighter, Ending::from_code(second), chance).code();
            }
            Prompt::Rise => {
                (fighter.hp, fighter.has_fallen) = (first.into(), true);
                rules.rise(&mut fighter, chance);
            }
        }
        (change.subject, change.subject_lost) = (self.status(&fighter), self.lost(&fighter));
        change
    }
}

impl<R: Rules> Referee for Numbering<'_, R> {
    fn fresh(&mut self, combatant: usize, place: u8) -> Status {
        let fighter = fresh_fighter(self.rules, &self.day.combatants[combatant], Role::Actor);
        self.status(&Fighter { place, ..fighter })
    }

    fn outcomes(&mut self, prompt: Prompt, question: Question, noting: bool) -> Vec<Outcome> {
        const QUESTION: f64 = 2000.0;
        const PATH: f64 = 80.0;
        self.effort += QUESTION;
        let outcomes = enumerate(noting, |chance| {
            self.effort += PATH;
            self.answer(prompt, question, None, chance)
        });
        outcomes.into_iter().map(|((change, notes), chance)| Outcome { change, notes, chance }).collect()
    }

    fn roll(&mut self, prompt: Prompt, question: Question, hp: [i32; 2], roller: &mut Roller<'_>) -> Change {
        self.answer(prompt, question, Some(hp), roller)
    }

    fn effort(&self) -> f64 {
        self.effort
    }

    fn is_overwhelmed(&self) -> bool {
        self.overwhelmed
    }
}
