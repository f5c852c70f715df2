//! Standings as sentences and as tables.

use super::{
    figures::{COLUMNS, columns},
    varied::{MAX_ROWS, note_rows_left_out, subject},
    words::listed,
};
use crate::{
    analysis::Standing,
    report::{Cell, Figure, Section, Table, Tone},
};

/// Standings, of which there is at least one, with the names of their options.
pub(crate) struct Ranking<'a> {
    pub(crate) standings: &'a [Standing],
    pub(crate) names: &'a [String],
    /// Whether the options met in more than one situation.
    pub(crate) is_average: bool,
}

impl Ranking<'_> {
    pub(crate) fn name(&self, standing: &Standing) -> &str {
        &self.names[standing.option]
    }

    /// The names of those that pass a test, as a list in a sentence, and the verb "to be" for them.
    pub(crate) fn those(&self, test: impl Fn(&Standing) -> bool) -> Option<(String, &'static str)> {
        const MAX_NAMED: usize = 6;
        let mut names: Vec<_> =
            self.standings.iter().filter(|own| test(own)).map(|own| in_a_sentence(self.name(own))).collect();
        let verb = if names.len() == 1 { "is" } else { "are" };
        if names.len() > MAX_NAMED + 1 {
            let more = names.split_off(MAX_NAMED).len();
            names.push(format!("{more} more"));
        }
        (!names.is_empty()).then(|| (listed(names), verb))
    }

    /// Who leads among `what`, as a sentence.
    pub(crate) fn lead(&self, what: &str) -> String {
        let best = &self.standings[0];
        let on_average = if self.is_average { " on average" } else { "" };
        let figure =
            format!("{} is {}{on_average}", subject(&best.average), Figure::from(&best.average).in_full());
        let clear = if self.standings.iter().all(|own| own.average.is_exact()) { "" } else { "clear " };
        let level = self.those(|own| !own.is_behind).map(|(names, _)| names).unwrap_or_default();
        match self.standings.iter().filter(|own| !own.is_behind).count() {
            1 if best.is_always_best && self.is_average => {
                format!("Of {what}, {level} is always best: {figure}.")
            }
            1 => format!("Of {what}, {level} is best: {figure}."),
            all if all == self.standings.len() => {
                format!("There is no {clear}difference among {what}: {figure}.")
            }
            _ => format!("Of {what}, {level} are best, with no {clear}difference between them: {figure}."),
        }
    }

    pub(crate) fn show(&self, section: &mut Section, heading: &str) {
        let metric = &self.standings[0].average.metric;
        let average = if self.is_average { format!("Average {metric}") } else { metric.clone() };
        let mut table = Table::new([heading, &average, "Against the best", "Verdict"]);
        for (place, own) in self.standings.iter().enumerate().take(MAX_ROWS) {
            let gap = (place > 0).then(|| Figure::from(own.gap));
            table.row([self.name(own).into(), (&own.average).into(), gap.into(), self.verdict(own)]);
        }
        section.table(table);
        note_rows_left_out(section, self.standings.len());
    }

    fn verdict(&self, own: &Standing) -> Cell {
        let level = self.standings.iter().filter(|other| !other.is_behind).count();
        let (tone, words) = match own.dominated_by {
            _ if own.is_always_best && self.is_average => (Tone::Good, "always best".into()),
            Some(better) if self.is_average => {
                (Tone::Bad, format!("dominated by {}", in_a_sentence(&self.names[better])))
            }
            _ if own.is_never_best && self.is_average => (Tone::Bad, "never the best".into()),
            _ if own.is_behind => return if self.is_average { "worse on average" } else { "worse" }.into(),
            _ if level == 1 => (Tone::Good, if self.is_average { "best on average" } else { "best" }.into()),
            _ if own.gap.error == 0.0 => (Tone::Good, "equal best".into()),
            _ => (Tone::Unsure, "no clear difference".into()),
        };
        Cell::Verdict(tone, words)
    }

    /// A table for programs, whose first column says what is ranked.
    pub(crate) fn data<'r>(rankings: impl IntoIterator<Item = (&'r str, Ranking<'r>)>) -> Table {
        let last = ["rank", "clearly_behind", "dominated_by", "always_best", "never_best"];
        let mut table = Table::new(["ranking", "name"].into_iter().chain(COLUMNS).chain(last));
        for (what, ranking) in rankings {
            for (rank, own) in (1_u32..).zip(ranking.standings) {
                let flag = |flag: bool| flag.to_string().into();
                let better = own.dominated_by.map(|better| &ranking.names[better]).into();
                let last = [
                    rank.into(),
                    flag(own.is_behind),
                    better,
                    flag(own.is_always_best),
                    flag(own.is_never_best),
                ];
                let named = [what.into(), ranking.name(own).into()].into_iter();
                table.row(named.chain(columns(&own.average)).chain(last));
            }
        }
        table
    }
}

/// Quotes an option that would otherwise read as part of the sentence, as in "none is best".
fn in_a_sentence(name: &str) -> String {
    if ["none", "never", "always", "best", "first"].contains(&name) {
        format!("\"{name}\"")
    } else {
        name.to_owned()
    }
}
