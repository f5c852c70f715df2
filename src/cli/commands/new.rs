//! `doomdie new`

use crate::cli::{
    ExitStatus, Failure,
    output::{print, tell},
    save::{FileKind, Saving},
    shell,
};
use doomdie::scenario::Example;
use std::path::{Path, PathBuf, is_separator};

/// Write a scenario to start from, or list the built-in ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  doomdie new
  doomdie new doom duel.toml
  doomdie new pool-day")]
pub(in crate::cli) struct New {
    /// A system, for a commented starter, or a built-in example; leave it out to list both
    name: Option<String>,
    /// The file or folder to write to, or - to print the scenario; nothing is overwritten [default: NAME.toml]
    file: Option<PathBuf>,
}

impl New {
    pub(super) fn execute(self) -> Result<ExitStatus, Failure> {
        match self.name.as_deref().map(Example::named).transpose()? {
            None => print(&listing())?,
            Some(example) if self.file.as_deref() == Some(Path::new("-")) => show(&example)?,
            Some(example) => write(&example, &self.destination(&example))?,
        }
        Ok(ExitStatus::Done)
    }

    fn destination(&self, example: &Example) -> PathBuf {
        let usual = format!("{}.toml", example.name);
        match &self.file {
            Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with(is_separator) => {
                folder.join(usual)
            }
            Some(file) => file.clone(),
            None => usual.into(),
        }
    }
}

fn listing() -> String {
    let (starters, examples): (Vec<_>, Vec<_>) =
        (Example::starters().collect(), Example::built_in().collect());
    let width = starters.iter().chain(&examples).map(|example| example.name.len()).max().unwrap_or(0);
    let lines = |examples: &[Example]| -> String {
        examples.iter().map(|Example { name, summary, .. }| format!("  {name:width$}  {summary}\n")).collect()
    };
    format!(
        "Systems, each with a commented starter:\n{}\nExamples:\n{}\nTo write one: doomdie new doom duel.toml\nFor a game of your own, start from an example that is a script.\n",
        lines(&starters),
        lines(&examples)
    )
}

fn show(example: &Example) -> Result<(), Failure> {
    for name in example.companions.keys() {
        tell("note", format!("it also needs {name}, which `doomdie new {}` writes", example.name));
    }
    print(example.text)
}

fn write(example: &Example, file: &Path) -> Result<(), Failure> {
    let companions = example.companions.iter().map(|(name, text)| (file.with_file_name(name), &**text));
    // Several examples may share a roster, so one that is already there unchanged is no obstacle.
    let mut files: Vec<_> = companions
        .filter(|(path, text)| std::fs::read(path).ok().as_deref() != Some(text.as_bytes()))
        .collect();
    files.insert(0, (file.to_owned(), example.text));
    let add =
        |saving: Saving, (path, text): &(PathBuf, &str)| saving.file(path, FileKind::New, (*text).into());
    files.iter().fold(Saving::default(), add).commit()?;
    files.iter().for_each(|(path, _)| tell("saved", path.display()));
    tell("next", shell::join(["doomdie", "run", &file.to_string_lossy()]));
    Ok(())
}
