//! Why a call got no answer, in parts that the page can put where they belong.

use crate::{
    analysis::AnalysisError,
    engine::EngineError,
    scenario::{Mistake, Place, ScenarioError},
};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Refusal(Vec<Reason>);

#[derive(Debug, Serialize)]
struct Reason {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    fix: String,
}

impl Refusal {
    pub(super) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(vec![(&Place::default().mistake(cause, fix)).into()])
    }

    /// The same for a text that the designer never saw, whose lines would mean nothing.
    pub(super) fn without_places(self) -> Self {
        Self(self.0.into_iter().map(|reason| Reason { file: None, line: None, ..reason }).collect())
    }
}

impl Reason {
    /// A mistake that shows only in play reaches the engine as text: `FILE:LINE:COLUMN: CAUSE`, and then lines that
    /// quote the script, tell the rolls and give the fix.
    fn in_script(message: &str) -> Option<Self> {
        let (place, rest) = message.split_once(": ")?;
        let [_, line, file] = place.rsplitn(3, ':').collect::<Vec<_>>()[..] else { return None };
        let (cause, fix) = rest.split_once("\n    fix: ")?;
        let cause: Vec<_> = cause.lines().map(str::trim).filter(|line| !line.starts_with('|')).collect();
        Some(Self {
            file: Some(file.into()),
            line: Some(line.parse().ok()?),
            cause: cause.join(", "),
            fix: fix.into(),
        })
    }
}

impl From<&Mistake> for Reason {
    fn from(Mistake { place, cause, fix }: &Mistake) -> Self {
        let line = place.line_and_column().map(|(line, _)| line);
        Self { file: place.file().map(str::to_owned), line, cause: cause.clone(), fix: fix.clone() }
    }
}

impl From<ScenarioError> for Refusal {
    fn from(error: ScenarioError) -> Self {
        Self(error.mistakes().iter().map(Reason::from).collect())
    }
}

impl From<AnalysisError> for Refusal {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Scenario(error) => error.into(),
            AnalysisError::Request { cause, fix } => Self::new(cause, fix),
            AnalysisError::Engine(EngineError::Rule(message))
                if let Some(reason) = Reason::in_script(&message) =>
            {
                Self(vec![reason])
            }
            error => Self::new(error.to_string(), ""),
        }
    }
}

impl From<EngineError> for Refusal {
    fn from(error: EngineError) -> Self {
        AnalysisError::from(error).into()
    }
}
