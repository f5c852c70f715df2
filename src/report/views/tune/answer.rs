//! The targets and the answer, in words.

use crate::{
    analysis::{Candidate, CaseAnswer, Goal, Prefer, SPREAD, TargetRange, Tuned},
    engine::Unit,
    report::{
        Figure,
        views::{
            matrix::dominance,
            shared::{
                varied::{self, paths, subject},
                words::listed,
            },
        },
    },
};

/// The targets as they were understood, tolerance included.
pub(super) fn targets(tuned: &Tuned) -> String {
    let target = |range: &TargetRange| {
        let (scale, symbol) = if range.unit == Unit::Chance { (100.0, "%") } else { (1.0, "") };
        let shown = |number: f64| format!("{}{symbol}", (number * scale * 1e9).round() / 1e9 + 0.0);
        let wanted = match range.goal {
            Goal::Near(value) => format!("{} ± {}", shown(value), shown(range.high - value)),
            Goal::Between(low, high) => format!("from {} to {}", shown(low), shown(high)),
            Goal::AtLeast(low) => format!("at least {}", shown(low)),
            Goal::AtMost(high) => format!("at most {}", shown(high)),
            Goal::Above(low) => format!("above {}", shown(low)),
            Goal::Below(high) => format!("below {}", shown(high)),
        };
        format!("{} {wanted}", tuned.metrics[range.column])
    };
    let (varied, targets) = (listed(paths(&tuned.grid)), listed(tuned.ranges.iter().map(target)));
    let cases =
        if tuned.by.is_empty() { String::new() } else { format!(", at each {}", listed(paths(&tuned.by))) };
    format!("Tuning {varied} for {targets}{cases}.")
}

fn the_target(tuned: &Tuned) -> &'static str {
    if tuned.ranges.len() == 1 { "the target" } else { "all the targets" }
}

fn extreme(prefer: Prefer) -> Option<&'static str> {
    match prefer {
        Prefer::Nearest => None,
        Prefer::Largest => Some("largest"),
        Prefer::Smallest => Some("smallest"),
    }
}

pub(super) fn of_one_case(tuned: &Tuned) -> String {
    let (answer, target) = (&tuned.answers[0], the_target(tuned));
    let best = answer.best();
    let (values, figures) = (tuned.grid.describe(best.combination), figures(tuned, best));
    let probably = if best.is_close_call { "probably " } else { "" };
    let lead = match extreme(tuned.prefer) {
        _ if best.is_undecided => {
            format!(
                "There were too few trials to tell what meets {target}. The likeliest is {values}: {figures}."
            )
        }
        _ if !best.is_met => {
            let clearly = if answer.candidates.iter().any(|own| own.is_close_call) { "clearly " } else { "" };
            format!("Nothing that was tried {clearly}meets {target}. The nearest is {values}: {figures}.")
        }
        Some(extreme) => format!("The {extreme} that {probably}meets {target} is {values}: {figures}."),
        None => format!("The best is {values}, which {probably}meets {target}: {figures}."),
    };
    let tactics = (!tuned.tactics.is_empty() && tuned.matrix.is_none()).then(|| {
        let tie = if best.judged.is_tied { ", or others as good" } else { "" };
        format!("That is with {}{tie}.", tuned.tactics.describe(best.judged.tactics))
    });
    let duels = tuned.matrix.as_ref().filter(|matrix| matrix.heroes.len() > 1).map(|matrix| {
        let has_leads = best.is_met && matrix.hero_standings.iter().any(|own| own.dominated_by.is_some());
        dominance(matrix)
            + if has_leads { " No such lead is, on average, larger than the spread." } else { "" }
    });
    let more = [tactics, doubt(tuned, answer), advice(tuned, best), duels];
    [lead].into_iter().chain(more.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

fn figures(tuned: &Tuned, candidate: &Candidate) -> String {
    let columns: indexmap::IndexSet<_> = tuned.ranges.iter().map(|range| range.column).collect();
    let phrase = |&column: &usize| {
        let found = &candidate.judged.point.measurements[column];
        let figure = figure(tuned, candidate, column).in_full();
        match tuned.matrix {
            Some(_) if found.metric == SPREAD => format!("the spread between the heroes is {figure}"),
            Some(_) => format!("{} is {figure} over all the duels", subject(found)),
            None => format!("{} is {figure}", subject(found)),
        }
    };
    columns.iter().map(phrase).collect::<Vec<_>>().join(", and ")
}

fn doubt(tuned: &Tuned, answer: &CaseAnswer) -> Option<String> {
    let rivals: Vec<_> = answer.rivals().collect();
    let named = match rivals[..] {
        [] => {
            return answer
                .best()
                .is_close_call
                .then(|| "It is a close call, which more trials would settle.".into());
        }
        [only] => tuned.grid.describe(only.combination),
        _ => "the runners-up that are marked".to_owned(),
    };
    Some(match answer.confirmed_on {
        None => format!("It ties with {named}."),
        Some(_) if tuned.prefer != Prefer::Nearest && answer.best().is_met => {
            format!("It is a close call with {named}, which more trials would settle.")
        }
        Some(_) => format!("There is no clear difference from {named}."),
    })
}

/// The paths at the end of whose values an answer lies, so that a better one may lie beyond.
fn open_ends<'a>(tuned: &'a Tuned, best: &Candidate) -> Vec<&'a str> {
    let at_an_end = |at: &usize| {
        let dimension = &tuned.grid.dimensions[*at];
        let [is_min, is_max] =
            dimension.open_ends().map(|end| end == Some(tuned.grid.position(best.combination, *at)));
        match tuned.prefer {
            _ if !best.is_met => is_min || is_max,
            Prefer::Largest => is_max,
            Prefer::Smallest => is_min,
            Prefer::Nearest => false,
        }
    };
    (0..tuned.grid.dimensions.len()).filter(at_an_end).map(|at| &*tuned.grid.dimensions[at].path).collect()
}

/// Whether the largest or the smallest that meets the targets is only the last that was tried.
pub(super) fn is_open_ended(tuned: &Tuned, best: &Candidate) -> bool {
    best.is_met && !open_ends(tuned, best).is_empty()
}

/// A case's answer alone: `3`, or `8 or more` if nothing larger was tried.
pub(super) fn in_brief(tuned: &Tuned, best: &Candidate) -> String {
    let beyond = if tuned.prefer == Prefer::Largest { " or more" } else { " or less" };
    varied::values(&tuned.grid, best.combination) + if is_open_ended(tuned, best) { beyond } else { "" }
}

/// What to try next, if the answer may lie beyond the values or between them.
fn advice(tuned: &Tuned, best: &Candidate) -> Option<String> {
    let ends = open_ends(tuned, best);
    match ends[..] {
        [] if best.is_met => None,
        [] => Some("Vary something else as well, or widen the target.".to_owned()),
        _ => Some(format!(
            "That is the end of the values given for {}, so a wider range may do better.",
            listed(ends)
        )),
    }
}

/// What the cells of a grid of answers hold.
pub(super) fn what_is_found(tuned: &Tuned) -> String {
    let paths = listed(paths(&tuned.grid));
    format!("The {} {paths}", extreme(tuned.prefer).unwrap_or("best"))
}

pub(super) fn of_many_cases(tuned: &Tuned) -> String {
    let (cases, target) = (tuned.answers.len(), the_target(tuned));
    let met: Vec<_> = (0..cases).filter(|&case| tuned.answers[case].best().is_met).collect();
    let values = |case: usize| in_brief(tuned, tuned.answers[case].best());
    let (Some(&first), Some(&last)) = (met.first(), met.last()) else {
        return format!("Nothing that was tried meets {target} in any case; the nearest are shown.");
    };
    let lead = format!("{} that meets {target}", what_is_found(tuned));
    let example = |case: usize| format!("{} with {}", values(case), tuned.by.describe(case));
    let lead = match met.iter().rfind(|&&case| values(case) != values(first)) {
        Some(&other) => format!("{lead} is {}, and {}.", example(first), example(other)),
        None if first == last => format!("{lead} is {}.", example(first)),
        None => format!("{lead} is {} each time.", values(first)),
    };
    match cases - met.len() {
        0 if tuned.answers.iter().any(|answer| answer.best().is_undecided) => {
            format!("{lead} In some cases there were too few trials to tell.")
        }
        0 => format!("{lead} Every case has an answer."),
        unmet => format!("{lead} In {unmet} of the {cases} cases nothing that was tried meets it."),
    }
}

pub(super) fn is_unsure(answer: &CaseAnswer) -> bool {
    if !answer.best().is_met {
        return answer.candidates.iter().any(|own| own.is_close_call);
    }
    answer.best().is_close_call || (answer.confirmed_on.is_some() && answer.rivals().next().is_some())
}

/// The figure of the first target.
pub(super) fn first_figure(tuned: &Tuned, candidate: &Candidate) -> Figure {
    figure(tuned, candidate, tuned.ranges[0].column)
}

/// A figure, to enough digits to be on the right side of its targets.
fn figure(tuned: &Tuned, candidate: &Candidate, column: usize) -> Figure {
    let own = tuned.ranges.iter().filter(|range| range.column == column);
    Figure::from(&candidate.judged.point.measurements[column])
        .precise_enough(|shown| own.clone().all(|range| range.is_met_by(shown)))
}
