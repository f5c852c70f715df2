//! The rulebooks, played with scripted dice and solved against arithmetic.

mod abilities;
mod day;
mod doom;
mod figures;
mod golden;
mod pool;
mod script;
mod sources;
mod usage;

use doomdie::{
    engine::{Effort, Game, Progress, Solving, Tally},
    scenario::Scenario,
};

/// A scenario to play by script or to solve.
struct Table(Scenario);

impl Table {
    /// `changes` are `path=value`, parted by spaces. The heroes are ana and bea and the foes orc and imp, and a
    /// path may start with one of those names.
    fn new(text: &str, changes: &str) -> Self {
        let changes = changes.split_whitespace().map(|change| change.split_once('=').unwrap());
        let scenario = Scenario::parse(text, "test").unwrap();
        Self(scenario.set_all(changes.map(|(path, value)| (in_full(path), value))).unwrap())
    }

    /// Plays a trial that must roll these faces and no more.
    #[track_caller]
    fn play(&self, faces: &[u32]) -> Outcome {
        let game = self.0.game().unwrap();
        let told = |faces: &[u32]| {
            let story = game.replay_with(faces)?;
            let lines = story.scenes.iter().flat_map(|scene| &scene.lines);
            Ok::<_, doomdie::engine::EngineError>((
                lines.map(|line| format!("{}\n", line.words)).collect(),
                story,
            ))
        };
        let (words, story): (String, _) = told(faces).unwrap();
        assert!(told(&[faces, &[1]].concat()).is_err(), "the faces ran out after:\n{words}");
        Outcome { game, tally: story.tally, words }
    }

    fn solve(&self) -> Outcome {
        let game = self.0.game().unwrap();
        let solving = Solving { effort: Effort::Full, detail: true, distributions: true };
        let tally = game.solve(solving, &Progress::default()).unwrap();
        Outcome { game, tally, words: String::new() }
    }
}

fn in_full(path: &str) -> String {
    match path.split('.').next() {
        Some("ana" | "bea") => format!("heroes.{path}"),
        Some("orc" | "imp") => format!("foes.{path}"),
        _ => path.to_owned(),
    }
}

struct Outcome {
    game: Game,
    tally: Tally,
    words: String,
}

impl Outcome {
    #[track_caller]
    fn value(&self, metric: &str) -> f64 {
        self.game.metric(&in_full(metric)).unwrap().estimate(&self.tally).unwrap().value
    }

    #[track_caller]
    fn gives(&self, metric: &str, expected: impl Into<f64>) -> &Self {
        let (value, expected) = (self.value(metric), expected.into());
        assert!((value - expected).abs() < 1e-12, "{metric} is {value}, not {expected}\n{}", self.words);
        self
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.words.contains(words), "no {words:?} in:\n{}", self.words);
        self
    }

    #[track_caller]
    fn never_says(&self, words: &str) -> &Self {
        assert!(!self.words.contains(words), "{words:?} is in:\n{}", self.words);
        self
    }
}
