//! Tries every candidate, spends further trials on those that could still be best, and confirms on fresh seeds.

use super::{
    fit::{Fits, Ranker},
    outcome::{Candidate, CaseAnswer},
};
use crate::analysis::{
    AnalysisError, Judged,
    shared::{best_over::Measurer, evidence::Plan},
};
use std::collections::BTreeMap;

/// The fewest trials whose intervals are trusted to rule a candidate out.
const FIRST_LOOK: u64 = 500;
/// Each look has this many times the trials of the one before.
const GROWTH: u64 = 8;
/// The answer and its runners-up.
const SHOWN: usize = 5;
/// The most further candidates that are confirmed because they could still be best.
const MAX_RIVALS: usize = 10;
/// The multiples of the usual trials that a close call gets in turn, unless the options fix the trials.
const CONFIRMATIONS: [u64; 6] = [1, 4, 16, 64, 256, 1024];
/// Beyond this multiple, only an answer that is undecided gets more, as one for a rare event is.
const ENOUGH_FOR_A_CLOSE_CALL: u64 = 16;

/// Measures the candidates with these numbers.
pub(super) type MeasureCandidates<'a> =
    &'a dyn Fn(&Measurer<'_>, &[usize]) -> Result<Vec<Judged>, AnalysisError>;

/// The figures of some of one case's candidates, by combination.
type Tried = BTreeMap<usize, Judged>;

/// Candidates are numbered through the first case, then the second, and so on.
pub(super) struct Search<'a> {
    pub(super) measurer: Measurer<'a>,
    pub(super) ranker: Ranker<'a>,
    pub(super) measure: MeasureCandidates<'a>,
    /// The numbers of those to try, in ascending order. Each case has some.
    pub(super) entered: &'a [usize],
    pub(super) combinations: usize,
}

impl Search<'_> {
    pub(super) fn run(&self) -> Result<Vec<CaseAnswer>, AnalysisError> {
        let trials = self.measurer.options.trials_for_each_point()?;
        let looks =
            std::iter::successors(Some(trials), |more| Some(more / GROWTH).filter(|&n| n >= FIRST_LOOK));
        let mut looks: Vec<_> = looks.collect();
        let widening = self.ranker.widening(self.combinations * looks.len());
        let found = (self.measure)(&self.measurer.with(looks.pop().unwrap_or(trials), 0), self.entered)?;
        if !found.iter().all(|judged| judged.point.is_exact()) {
            self.refuse_a_long_confirmation(trials)?;
        }
        let mut tried = vec![Tried::new(); self.cases()];
        self.record(&mut tried, self.entered, found);
        while let Some(look) = looks.pop() {
            let mut open = Vec::new();
            for (case, own) in tried.iter().enumerate() {
                let rivals = contenders(&self.ranked(own, widening));
                let sampled = rivals.iter().filter(|&at| rivals.len() > 1 && !own[at].point.is_exact());
                open.extend(sampled.map(|at| case * self.combinations + at));
            }
            let found = (self.measure)(&self.measurer.with(look, 0), &open)?;
            self.record(&mut tried, &open, found);
        }
        let mut answers: Vec<_> = tried.into_iter().map(|own| self.shortlist(own, widening)).collect();
        self.confirm(&mut answers, trials)?;
        Ok(answers)
    }

    fn cases(&self) -> usize {
        self.entered.last().map_or(0, |last| last / self.combinations + 1)
    }

    fn record(&self, tried: &mut [Tried], numbers: &[usize], found: Vec<Judged>) {
        for (number, judged) in numbers.iter().zip(found) {
            tried[number / self.combinations].insert(number % self.combinations, judged);
        }
    }

    /// Each look checks only its own length, so the last would be refused only after the others had run.
    fn refuse_a_long_confirmation(&self, trials: u64) -> Result<(), AnalysisError> {
        const SURELY_SHORT: u64 = 1_000_000;
        if trials > SURELY_SHORT {
            let Measurer { scenario, tactics, options, .. } = &self.measurer;
            let times = self.cases() * SHOWN.min(self.combinations) * tactics.count();
            Plan::new(scenario.seed(), trials, &[], 1).sampler(&scenario.game()?, times, options)?;
        }
        Ok(())
    }

    /// Best first, and in the order given among equals.
    fn ranked(&self, tried: &Tried, widening: f64) -> Vec<(usize, Fits)> {
        let mut ranked: Vec<_> =
            tried.iter().map(|(&at, judged)| (at, self.ranker.fits(at, &judged.point, widening))).collect();
        ranked.sort_by_key(|&(at, fits)| (fits.likely, at));
        ranked
    }

    fn shortlist(&self, tried: Tried, widening: f64) -> CaseAnswer {
        let ranked = self.ranked(&tried, widening);
        let mut listed: Vec<_> = ranked.iter().take(SHOWN).map(|&(at, _)| at).collect();
        listed.extend(
            contenders(&ranked).into_iter().filter(|at| !tried[at].point.is_exact()).take(MAX_RIVALS),
        );
        // Whoever asks for the largest wants to see why the next one won't do.
        listed.extend(self.ranker.places.as_ref().and_then(|places| {
            let beyond = tried.keys().filter(|&&at| places[at] < places[ranked[0].0]);
            beyond.max_by_key(|&&at| places[at])
        }));
        let candidates = self.candidates(&listed.into_iter().map(|at| (at, tried[&at].clone())).collect());
        CaseAnswer { candidates, confirmed_on: None, tried: tried.into_values().collect() }
    }

    fn candidates(&self, listed: &Tried) -> Vec<Candidate> {
        let ranked = self.ranked(listed, self.ranker.widening(listed.len()));
        let candidate = |&(combination, fits): &(usize, Fits)| Candidate {
            combination,
            judged: listed[&combination].clone(),
            is_met: fits.likely.is_met(),
            is_close_call: fits.best.is_met() != fits.worst.is_met(),
            is_undecided: fits.best.is_met() != fits.worst.is_met()
                && self.ranker.is_too_rough(&listed[&combination].point),
            is_rival: combination != ranked[0].0 && fits.best <= ranked[0].1.worst,
        };
        ranked.iter().map(candidate).collect()
    }

    /// The search picked whatever its own trials flattered, so the figures that are shown come from others.
    fn confirm(&self, answers: &mut [CaseAnswer], trials: u64) -> Result<(), AnalysisError> {
        let is_fixed = self.measurer.options.trials.is_some() || self.measurer.options.precision.is_some();
        let mut open: Vec<_> = answers.iter_mut().enumerate().collect();
        for (round, times) in (1..).zip(&CONFIRMATIONS[..if is_fixed { 1 } else { CONFIRMATIONS.len() }]) {
            open.retain(|(_, answer)| is_sampled(answer));
            if open.is_empty() {
                break;
            }
            let wanted = open.iter().flat_map(|(case, answer)| {
                answer.candidates.iter().map(move |own| case * self.combinations + own.combination)
            });
            let measurer = self.measurer.with(trials * times, round * Measurer::SEEDS_USED);
            let mut found = (self.measure)(&measurer, &wanted.collect::<Vec<_>>())?.into_iter();
            open.retain_mut(|(_, answer)| {
                let expected = answer.best().combination;
                let listed = answer.candidates.iter().map(|own| own.combination).zip(found.by_ref());
                answer.candidates = self.candidates(&listed.collect());
                answer.confirmed_on = is_sampled(answer).then(|| measurer.seed());
                let best = answer.best();
                let is_close =
                    best.combination != expected || best.is_close_call || answer.rivals().next().is_some();
                let is_undecided = best.is_undecided || answer.rivals().any(|rival| rival.is_undecided);
                is_undecided || is_close && *times < ENOUGH_FOR_A_CLOSE_CALL
            });
        }
        Ok(())
    }
}

/// Those that could be the best, the most hopeful first.
fn contenders(ranked: &[(usize, Fits)]) -> Vec<usize> {
    let to_beat = ranked.iter().map(|(_, fits)| fits.worst).min();
    let mut contenders: Vec<_> = ranked.iter().filter(|(_, fits)| Some(fits.best) <= to_beat).collect();
    contenders.sort_by_key(|(_, fits)| fits.best);
    contenders.into_iter().map(|&(at, _)| at).collect()
}

fn is_sampled(answer: &CaseAnswer) -> bool {
    !answer.candidates.iter().all(|own| own.judged.point.is_exact())
}
