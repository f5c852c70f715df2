//! Adds what the engine knows to what the rules tell, and parts it into scenes.

use super::story::Scene;
use crate::{
    dice::{Line, Role},
    engine::{
        best::policy::Departure,
        interface::day::{Combatant, Day},
        state::{
            day_state::{DayState, Slot},
            lane_facts::{LaneFacts, Request},
            observation::{HpChange, Observation},
            program::Procedure,
        },
    },
};

/// Far more than anyone reads. A stalemate of hundreds would otherwise fill the memory.
const MAX_LINES: usize = 20_000;

pub(crate) struct Narrator<'a> {
    day: &'a Day,
    /// By combatant.
    pub(crate) names: Vec<String>,
    /// What the rules have said of the procedure in hand.
    pub(crate) untold: Vec<Line>,
    /// Which of those lines are told only if a participant still stands.
    pub(crate) provisional: Vec<(usize, Role)>,
    pub(crate) scenes: Vec<Scene>,
    /// The round of the last action, if it left both sides standing.
    open_round: Option<i16>,
    lines_told: usize,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(day: &'a Day) -> Self {
        let name = |combatant: &Combatant| {
            let has_namesake = day
                .combatants
                .iter()
                .any(|other| other.side != combatant.side && other.sheet_name == combatant.sheet_name);
            if has_namesake { combatant.id().path() } else { combatant.name() }
        };
        let names = day.combatants.iter().map(name).collect();
        Self {
            day,
            names,
            untold: Vec::new(),
            provisional: Vec::new(),
            scenes: Vec::new(),
            open_round: None,
            lines_told: 0,
        }
    }

    /// Whether the rest of the trial goes untold.
    pub(crate) fn is_done(&self) -> bool {
        self.lines_told > MAX_LINES
    }

    fn say(&mut self, words: String) {
        self.untold.push(Line { words, dice: Vec::new() });
    }

    /// Says where the participants, in these slots, are about to depart from their habits, and what that is worth.
    pub(crate) fn tell_choices(&mut self, request: &Request<'_, i16>, slots: [usize; 2]) {
        let Some(policy) = &request.program.policy else { return };
        for Departure { by, options: [(taken, win), (habit, usual)] } in
            policy.departures(&LaneFacts { request, lane: 0 })
        {
            let name = &self.names[request.program.profiles[slots[by as usize]].combatant];
            let in_percent = |decimals| [win, usual].map(|chance| format!("{:.decimals$}%", 100.0 * chance));
            let [win, usual] =
                (1..9).map(in_percent).find(|[win, usual]| win != usual).unwrap_or_else(|| in_percent(1));
            self.say(format!(
                "{name} chooses to {taken} rather than {habit}, which takes the heroes' chance to win from {usual} to {win}."
            ));
        }
    }

    /// `state` is as the procedure left it, but for the count of rounds.
    pub(crate) fn observe(&mut self, observation: &Observation<'_>, state: &DayState<i16>) {
        let (program, participants) = (observation.program, observation.participants());
        for (line, participant) in std::mem::take(&mut self.provisional).into_iter().rev() {
            if participants[participant as usize].is_some_and(|participant| participant.after.out) {
                self.untold.remove(line);
            }
        }
        if observation.actor.before.out
            && matches!(observation.procedure, Procedure::Initiative { .. } | Procedure::SizeUp)
        {
            // It has yet to join the fight.
            self.untold.clear();
        }
        let mut changes: Vec<_> = participants.into_iter().flatten().collect();
        changes.sort_by_key(|change| change.slot);
        for &HpChange { slot, before, lost, after } in changes {
            let levels = [before.hp, before.hp - lost, after.hp];
            for pair in levels.windows(2).filter(|pair| pair[0] != pair[1]) {
                self.say(hit_points(&self.names[program.profiles[slot].combatant], pair[0], pair[1]));
            }
        }
        self.tell_ending(observation, state);
        if self.untold.is_empty() {
            return;
        }
        self.lines_told += self.untold.len();
        if self.is_done() {
            self.say("The story stops here, being too long to tell, though the play goes on.".to_owned());
        }
        let part = match observation.procedure {
            Procedure::Rise => "Getting up".to_owned(),
            Procedure::Initiative { .. } | Procedure::SizeUp => "Initiative".to_owned(),
            Procedure::Act => format!("Round {}", state.round),
            Procedure::Test { .. } | Procedure::Suffer { .. } => "The hazard".to_owned(),
            Procedure::Rest { .. } | Procedure::RestAPeriod => "The rest".to_owned(),
            Procedure::Fate => "Afterwards".to_owned(),
        };
        let (step, label) = (program.step + 1, &self.day.steps[program.step].label);
        let heading = if self.day.itemised { format!("Step {step} ({label}): {part}") } else { part };
        match self.scenes.last_mut() {
            Some(scene) if scene.heading == heading => scene.lines.append(&mut self.untold),
            _ => self.scenes.push(Scene { heading, lines: std::mem::take(&mut self.untold) }),
        }
    }

    fn tell_ending(&mut self, observation: &Observation<'_>, state: &DayState<i16>) {
        let heroes = &state.slots[..observation.program.heroes];
        match observation.procedure {
            Procedure::Act => {
                self.open_round = state.fighting().then_some(state.round);
                if !state.fighting() && heroes.iter().all(|hero| hero.is_out(0)) {
                    self.say("No hero is left standing: the fight is lost.".to_owned());
                } else if !state.fighting() {
                    self.say("No foe is left standing: the fight is won.".to_owned());
                }
            }
            Procedure::Fate => {
                let words = self.open_round.take().map(|round| match self.day.max_rounds {
                    Some(_) => format!("The fight is still open after round {round}: a draw."),
                    None => format!("After round {round} no dice can end the fight: a draw."),
                });
                self.untold.splice(..0, words.map(|words| Line { words, dice: Vec::new() }));
            }
            Procedure::Suffer { .. } | Procedure::Rest { .. } | Procedure::RestAPeriod
                if heroes.iter().all(|Slot { hp, .. }| *hp == 0) =>
            {
                self.say("No hero is left standing: the day is lost.".to_owned());
            }
            _ => {}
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
