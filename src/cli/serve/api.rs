//! The calls that the page makes: JSON in, JSON out.

use super::{
    controls,
    http::Refusal,
    questions::{self, Answer, Haste, Tool},
    scores::Scored,
    source::{Source, revision},
    visits::{Lane, Visit, Visits},
};
use doomdie::{
    analysis::{AnalysisError, Options},
    engine::{Scope, Unit},
    report::{CsvDialect, Report},
    scenario::{Scenario, limits::MAX_ENTRIES},
};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

pub(super) struct Api {
    source: Source,
    options: Options,
    visits: Visits,
}

/// What comes with every call.
#[derive(Deserialize)]
struct Caller {
    /// A number that each open page picks for itself.
    page: u32,
    /// It rises with each call.
    turn: u64,
    /// Paths and their values.
    #[serde(default)]
    changes: IndexMap<String, String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
enum Call {
    /// Whether the file differs from the revision that the page knows, and how the work is going.
    Status {
        revision: String,
    },
    Run {
        haste: Haste,
    },
    Tool(Tool),
    Stop {
        lanes: Vec<Lane>,
    },
    Pin {
        pinned: bool,
    },
    Download {
        lane: Lane,
        format: Format,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Toml,
    Csv,
    SpanishCsv,
    Html,
}

impl Api {
    pub(super) fn new(source: Source, options: Options) -> Self {
        Self { source, options, visits: Visits::default() }
    }

    /// The body is a [`Caller`] with the call's own fields under `ask`.
    pub(super) fn call(&self, name: &str, body: &[u8]) -> Result<Value, Refusal> {
        let malformed = |error| Refusal::new(Refusal::BAD_REQUEST, error);
        let body: Value = serde_json::from_slice(body).map_err(malformed)?;
        let caller = Caller::deserialize(&body).map_err(malformed)?;
        if caller.changes.len() > MAX_ENTRIES {
            let cause = format!("there are more changes than the limit of {MAX_ENTRIES}");
            return Err(Refusal::new(Refusal::BAD_REQUEST, cause));
        }
        match Call::deserialize(json!({ name: body["ask"] })).map_err(malformed)? {
            Call::Status { revision } => Ok(self.status(&caller, &revision)),
            Call::Run { haste } => self.run(&caller, haste),
            Call::Tool(tool) => self.tool(&caller, &tool),
            Call::Stop { lanes } => self.visits.with(caller.page, |visit| {
                lanes.into_iter().for_each(|lane| visit.stop(lane, caller.turn));
                Ok(json!({}))
            }),
            Call::Pin { pinned } => self.visits.with(caller.page, |visit| {
                visit.pinned = visit.latest.clone().filter(|_| pinned);
                Ok(scoreboard(visit))
            }),
            Call::Download { lane, format } => self.download(&caller, lane, format),
        }
    }

    fn status(&self, caller: &Caller, known: &str) -> Value {
        let error = self.source.reload().err().map(|error| error.to_string());
        let scenario = self.source.scenario();
        let file = Some(revision(&scenario)).filter(|revision| revision != known).map(|revision| {
            let controls = controls::groups(&scenario, &scenario);
            json!({ "revision": revision, "name": self.source.name(), "groups": controls })
        });
        let progress = |lane| self.visits.with(caller.page, |visit| visit.progress(lane));
        json!({ "error": error, "file": file, "progress": progress(Lane::Tool).or(progress(Lane::Results)) })
    }

    fn run(&self, caller: &Caller, haste: Haste) -> Result<Value, Refusal> {
        let saved = self.source.scenario();
        if haste != Haste::None {
            // A value has moved, so the tool's question is stale too.
            self.visits.with(caller.page, |visit| visit.stop(Lane::Tool, caller.turn));
        }
        let (run, is_final) = self.work(caller, Lane::Results, &saved, |scenario, options| {
            questions::run(scenario, haste, options)
        })?;
        let mut report = self.repeatable(questions::results(&run), caller, &saved);
        let cautions = caller.changes.keys().flat_map(|path| run.scenario.cautions(path));
        saved.warnings().into_iter().chain(cautions).for_each(|warning| _ = report.warn(warning));
        let mut metrics = run.game.metrics(false);
        metrics.retain(|metric| metric.scope == Scope::Headline);
        let metrics: Vec<_> = metrics
            .iter()
            .map(|metric| json!({ "name": metric.name, "isChance": metric.unit == Unit::Chance }))
            .collect();
        let (html, scored) = (report.to_html_fragment(), Scored::of(&run));
        let scoreboard = self.visits.with(caller.page, |visit| {
            visit.keep(Lane::Results, caller.turn, report)?;
            visit.score(scored, is_final);
            Ok::<_, Refusal>(scoreboard(visit))
        })?;
        Ok(json!({
            "title": run.scenario.title(),
            "html": html,
            "isFinal": is_final,
            "trials": run.tally.trials(),
            "scoreboard": scoreboard,
            "groups": controls::groups(&saved, &run.scenario),
            "metrics": metrics,
            "changes": tidied(&saved, &run.scenario, &caller.changes),
        }))
    }

    fn tool(&self, caller: &Caller, tool: &Tool) -> Result<Value, Refusal> {
        let saved = self.source.scenario();
        let mut answer = self
            .work(caller, Lane::Tool, &saved, |scenario, options| tool.answer(&saved, scenario, options))?;
        let offers = std::mem::take(&mut answer.offers);
        let report = self.repeatable(answer, caller, &saved);
        let html = report.to_html_fragment();
        self.visits.with(caller.page, |visit| visit.keep(Lane::Tool, caller.turn, report))?;
        Ok(json!({ "html": html, "offers": offers }))
    }

    /// Does a job on the changed scenario, in place of the lane's earlier one.
    fn work<T: Send>(
        &self,
        caller: &Caller,
        lane: Lane,
        saved: &Scenario,
        job: impl FnOnce(&Scenario, &Options) -> Result<T, AnalysisError> + Send,
    ) -> Result<T, Refusal> {
        // With threads of its own, a short job does not queue behind a long one.
        let threads = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        let threads = threads.map_err(|error| Refusal::new(Refusal::BUSY, error))?;
        let progress = self.visits.with(caller.page, |visit| visit.begin(lane, caller.turn))?;
        let result = threads.install(|| {
            let scenario = saved.set_all(&caller.changes)?;
            let trials = caller.changes.contains_key("trials").then(|| scenario.trials());
            job(
                &scenario,
                &Options { trials: trials.or(self.options.trials), progress, ..self.options.clone() },
            )
        });
        self.visits.with(caller.page, |visit| visit.end(lane, caller.turn))?;
        Ok(result?)
    }

    /// The report, with the command line that gives it.
    fn repeatable(
        &self,
        Answer { mut report, command, .. }: Answer,
        caller: &Caller,
        saved: &Scenario,
    ) -> Report {
        let own = caller.changes.iter().map(|(path, value)| (path.as_str(), value.as_str()));
        let mut changes: IndexMap<_, _> = self.source.changes(saved).into_iter().chain(own).collect();
        let is_exact = command.iter().any(|word| word == "--exact");
        let has_trials = command.iter().any(|word| word.starts_with("--trials") || word == "replay");
        changes
            .retain(|&path, _| !(path == "seed" && is_exact || path == "trials" && (is_exact || has_trials)));
        let mut command = command.into_iter();
        let mut words: Vec<_> =
            ["doomdie".into()].into_iter().chain(command.next()).chain([self.source.name()]).collect();
        words.extend(changes.iter().flat_map(|(path, value)| ["--set".into(), format!("{path}={value}")]));
        words.extend(command);
        report.command(crate::cli::shell::join(words));
        report
    }

    fn download(&self, caller: &Caller, lane: Lane, format: Format) -> Result<Value, Refusal> {
        let saved = self.source.scenario();
        let report = || {
            let report = self.visits.with(caller.page, |visit| visit.report(lane));
            report.ok_or_else(|| Refusal::new(Refusal::NOT_FOUND, "there is no result to download yet"))
        };
        let (extension, text) = match format {
            Format::Toml => ("toml", saved.set_all(&caller.changes)?.to_toml(None)?),
            Format::Csv => ("csv", report()?.to_csv(CsvDialect::Comma)),
            // Excel takes a file for UTF-8 only if it opens with a byte-order mark.
            Format::SpanishCsv => ("csv", format!("\u{feff}{}", report()?.to_csv(CsvDialect::Semicolon))),
            Format::Html => ("html", report()?.to_html()),
        };
        Ok(json!({ "stem": saved.name(), "extension": extension, "text": text }))
    }
}

fn scoreboard(visit: &Visit) -> Value {
    let (latest, pinned) = (visit.latest.as_deref(), visit.pinned.as_deref());
    json!({
        "scores": latest.map(|latest| latest.scores(pinned)).unwrap_or_default(),
        "sincePinned": latest.zip(pinned).map(|(latest, pinned)| latest.differences(pinned)),
    })
}

/// The changes in canonical words, less those that have come back to what the file would give anyway.
fn tidied(
    saved: &Scenario,
    changed: &Scenario,
    changes: &IndexMap<String, String>,
) -> IndexMap<String, String> {
    let value = |scenario: &Scenario, path: &str| Some(scenario.find(path).ok()?.pop()?.text());
    let mut kept = changes.clone();
    for path in changes.keys() {
        let Some(now) = value(changed, path) else { continue };
        let without = || saved.set_all(kept.iter().filter(|(other, _)| *other != path));
        if value(saved, path).as_ref() == Some(&now)
            && without().is_ok_and(|without| without.resolved() == changed.resolved())
        {
            kept.shift_remove(path);
        } else {
            kept[path] = now;
        }
    }
    kept
}
