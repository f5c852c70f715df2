//! Follows the states of each sheet through a day, and notes what can happen on the way.

use super::{
    effects::{Effect, Effects},
    states::{State, States},
};
use crate::dice::Counter;
use crate::engine::{
    interface::{
        day::Side,
        rules::{Ending, Fate},
    },
    state::{
        call::{Arguments, Participant},
        program::{Op, Procedure, Profile, Program, Solo},
        status::*,
    },
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::rc::Rc;

/// Something that can happen in a day. The numbers are those of sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Reached { step: usize },
    Won { step: usize },
    Lost,
    Hurt(i16),
    HurtsEnemy(i16),
    Out(i16),
    Flees(i16),
    Killed(i16),
    Afflicted(i16),
    Grade(i16, i16),
    Counts(i16, Counter),
}

/// Its methods return none once the work is too much, or a rule has failed.
pub(super) struct Search<'a> {
    effects: Effects<'a>,
    /// How many times a loop is gone round, and how many arguments of a procedure are tried.
    depth: usize,
    /// The depth has kept something from being followed.
    pub(super) is_cut_short: bool,
    events: FxHashSet<Event>,
}

impl<'a> Search<'a> {
    pub(super) fn new(effects: Effects<'a>) -> Self {
        Self { effects, depth: 0, is_cut_short: false, events: FxHashSet::default() }
    }

    pub(super) fn has_found(&self, event: Event) -> bool {
        match (event, &self.effects.counted) {
            (Event::Counts(sheet, counter), Some(counted)) => counted.contains(&(sheet, counter)),
            _ => self.events.contains(&event),
        }
    }

    /// Begins the day again, to look further than before.
    pub(super) fn deepen(&mut self, first: &Program) -> States {
        (self.depth, self.is_cut_short) = (2 * self.depth + 1, false);
        self.events.clear();
        let mut party = States::default();
        self.add_fresh(&mut party, &first.profiles[..first.heroes], 0);
        party
    }

    fn add_fresh(&mut self, states: &mut States, profiles: &[Profile], place: u8) {
        for profile in profiles {
            let status = self.effects.evaluator.fresh(profile, place);
            states.add(State { sheet: profile.sheet, status, lowest_hp: profile.max_hp });
        }
    }

    /// From the states in which the heroes can begin a step to those in which they can go on.
    pub(super) fn step(&mut self, program: &Program, mut states: States) -> Option<States> {
        if states.0.is_empty() {
            return Some(states);
        }
        self.events.insert(Event::Reached { step: program.step });
        let (heroes, foes) = program.profiles.split_at(program.heroes);
        let (mut results, mut can_win) = (IndexSet::new(), true);
        for op in &program.ops {
            match *op {
                Op::AddFoes { distance } => self.add_fresh(&mut states, foes, distance),
                Op::Fight => {
                    states = self.fight(program, states)?;
                    can_win = states.each_has(foes, State::is_out);
                }
                Op::RemoveFoes => {
                    states.0.retain(|&(sheet, _), _| Side::of_sheet_number(sheet).0 == Side::Heroes)
                }
                Op::Solo(Solo { procedure: Procedure::Fate, slot: 0 }) => {
                    let can_lose = states.each_has(heroes, |hero| {
                        if program.is_fight() { hero.is_out() } else { hero.lowest_hp == 0 }
                    });
                    states = self.close(program, &states, [can_win, can_lose, program.is_fight()])?;
                }
                Op::Solo(Solo { procedure: Procedure::RestAPeriod, slot: 0 }) => {
                    states = self.rest(program, states)?;
                }
                Op::Solo(Solo { procedure, slot: 0 }) => {
                    (states, results) = self.solo(program, procedure, &states, &results)?;
                }
                _ => {}
            }
        }
        self.effects.evaluator.check().ok().map(|()| states)
    }

    /// Plays a procedure for all whom it concerns. Its results, by sheet, are the arguments of the next.
    fn solo(
        &mut self,
        program: &Program,
        procedure: Procedure,
        states: &States,
        earlier: &IndexSet<(i16, i16)>,
    ) -> Option<(States, IndexSet<(i16, i16)>)> {
        let (mut after, mut results) = (States::default(), IndexSet::new());
        for state in states.iter() {
            if state.is_out() != (procedure == Procedure::Rise) {
                after.add(state);
                // A foe who is out may be one who has yet to join the fight.
                if state.side() == Side::Heroes {
                    continue;
                }
            }
            let mut all = arguments(program, procedure, state, earlier);
            self.is_cut_short |= all.len() > self.depth;
            all.truncate(self.depth);
            for arguments in all {
                for effect in self.play(program, procedure, arguments, state, None)?.iter() {
                    after.add(effect.subject);
                    results.insert((state.sheet, effect.result));
                }
            }
        }
        Some((after, results))
    }

    fn rest(&mut self, program: &Program, mut states: States) -> Option<States> {
        for _ in 0..self.depth {
            let before = states.clone();
            for hero in before.iter().filter(|hero| hero.status.flags & (BUSY | OUT) == BUSY) {
                for effect in self.play(program, Procedure::RestAPeriod, Arguments::None, hero, None)?.iter()
                {
                    states.add(effect.subject);
                }
            }
            if states == before {
                return Some(states);
            }
        }
        self.is_cut_short = true;
        Some(states)
    }

    /// Settles each hero's fate, given which endings can come about.
    fn close(&mut self, program: &Program, states: &States, can_end: [bool; 3]) -> Option<States> {
        let mut going = States::default();
        for code in (0..3).filter(|&code| can_end[code as usize]) {
            let ending = Ending::from_code(code);
            self.events.extend((ending == Ending::Win).then_some(Event::Won { step: program.step }));
            self.events.extend((ending == Ending::Loss).then_some(Event::Lost));
            for hero in states.iter().filter(|hero| ending != Ending::Loss || hero.is_out()) {
                let effects = self.play(program, Procedure::Fate, Arguments::Ending(code), hero, None)?;
                for &Effect { subject, result: fate, .. } in effects.iter() {
                    self.events.insert(Event::Grade(hero.sheet, fate & Fate::GRADE));
                    self.events.extend((fate & Fate::KILLED != 0).then_some(Event::Killed(hero.sheet)));
                    self.events.extend((fate & Fate::AFFLICTED != 0).then_some(Event::Afflicted(hero.sheet)));
                    if ending == Ending::Win {
                        going.add(subject);
                    }
                }
            }
        }
        Some(going)
    }

    /// From the states in which a fight can begin to all that can come up in it.
    fn fight(&mut self, program: &Program, mut waiting: States) -> Option<States> {
        // Those in the middle of their turns, each with the target that it holds on to. Nobody else acts meanwhile.
        let mut acting = IndexSet::<(State, Option<State>), FxBuildHasher>::default();
        let mut is_closed = false;
        for _ in 0..self.depth {
            let before = waiting.clone();
            for state in before.iter() {
                if state.status.flags & AWAITS_ROUND_END != 0 {
                    let profile = program.profiles.iter().find(|profile| profile.sheet == state.sheet)?;
                    waiting.add(State {
                        status: self.effects.evaluator.after_round(profile, state.status),
                        ..state
                    });
                }
            }
            let starting = before.iter().filter(|state| !state.is_out()).map(|state| (state, None));
            let (actors, known): (Vec<_>, _) =
                (starting.chain(acting.iter().copied()).collect(), acting.len());
            for (actor, held) in actors {
                self.effects.charge(before.0.len());
                for (participant, target) in targets(program, actor, held, &before) {
                    let arguments = Arguments::Target(participant);
                    for effect in self.play(program, Procedure::Act, arguments, actor, target)?.iter() {
                        let flags = effect.subject.status.flags;
                        if flags & (BUSY | OUT) == BUSY {
                            acting.insert((effect.subject, effect.target.filter(|_| flags & AT_SAME != 0)));
                        } else {
                            waiting.add(effect.subject);
                        }
                        effect.target.into_iter().for_each(|target| waiting.add(target));
                    }
                }
            }
            is_closed = acting.len() == known && waiting == before;
            if is_closed {
                break;
            }
        }
        self.is_cut_short |= !is_closed;
        acting.into_iter().for_each(|(state, _)| waiting.add(state));
        Some(waiting)
    }

    /// The effects of a procedure, whose events are noted.
    fn play(
        &mut self,
        program: &Program,
        procedure: Procedure,
        arguments: Arguments,
        subject: State,
        target: Option<State>,
    ) -> Option<Rc<[Effect]>> {
        let effects = self.effects.of(program, procedure, arguments, subject, target)?;
        for effect in effects.iter() {
            self.note([subject, effect.subject], effect.is_hurt[0], target);
            if let Some((before, after)) = target.zip(effect.target) {
                self.note([before, after], effect.is_hurt[1], Some(subject));
            }
        }
        Some(effects)
    }

    /// Notes what became of one participant, who faced the `other`.
    fn note(&mut self, [before, after]: [State; 2], is_hurt: bool, other: Option<State>) {
        if is_hurt {
            let enemy = other.filter(|other| other.side() != before.side());
            self.events.insert(Event::Hurt(before.sheet));
            self.events.extend(enemy.map(|enemy| Event::HurtsEnemy(enemy.sheet)));
        }
        if after.is_out() {
            self.events.insert(Event::Out(before.sheet));
            self.events.extend((!before.is_out() && !is_hurt).then_some(Event::Flees(before.sheet)));
        }
    }
}

/// Whomever an actor's aim can come to.
fn targets(
    program: &Program,
    actor: State,
    held: Option<State>,
    waiting: &States,
) -> Vec<(Participant, Option<State>)> {
    let has = |flag: i16| actor.status.flags & flag != 0;
    let has_copies = program.profiles.iter().filter(|profile| profile.sheet == actor.sheet).count() > 1;
    let others = waiting.iter().filter(|other| {
        has(if other.side() == actor.side() { AT_ALLIES } else { AT_ENEMIES })
            && other.is_out() == has(AT_FALLEN)
            && (other.sheet != actor.sheet || has_copies)
    });
    let oneself = (has(AT_ALLIES) && !has(AT_ENEMIES | AT_FALLEN)).then_some((Participant::ONESELF, None));
    let others = others.chain(held).map(|other| (other.participant(), Some(other)));
    others.chain(oneself).chain([(Participant::NOBODY, None)]).collect()
}

/// All that a procedure can be given, after one that had these results for each sheet.
fn arguments(
    program: &Program,
    procedure: Procedure,
    subject: State,
    earlier: &IndexSet<(i16, i16)>,
) -> Vec<Arguments> {
    let own = earlier.iter().filter(|(sheet, _)| *sheet == subject.sheet).map(|&(_, result)| result);
    match procedure {
        Procedure::SizeUp => {
            let enemies =
                earlier.iter().filter(|(sheet, _)| Side::of_sheet_number(*sheet).0 != subject.side());
            let best: IndexSet<_> = enemies.map(|&(_, result)| result).chain([0]).collect();
            own.flat_map(|own| best.iter().map(move |&best_enemy| Arguments::Initiative { own, best_enemy }))
                .collect()
        }
        Procedure::Suffer { .. } => {
            let of_party = |own_passed| {
                (1..=program.heroes as i16).flat_map(move |rolled| {
                    (own_passed..rolled + own_passed).map(move |passed| Arguments::HazardTests {
                        own_passed,
                        passed,
                        rolled,
                    })
                })
            };
            own.flat_map(of_party).collect()
        }
        _ => vec![Arguments::None],
    }
}
