//! The question that a command asked, saved with a copy of its files so that it can be asked again.

use super::{Failure, save::absolute_path};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs,
    path::{Component, Path},
};

/// Its name in a results folder.
pub(super) const FILE: &str = "question.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Question {
    format: u32,
    arguments: Vec<String>,
    /// By their paths from the nearest folder that holds them all.
    files: BTreeMap<String, StoredFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredFile {
    Text(String),
    Bytes(Vec<u8>),
}

/// This command's arguments, less those that write a file or change no result.
pub(super) fn arguments() -> Vec<String> {
    read_only(wild::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()))
}

fn read_only(mut arguments: impl Iterator<Item = String>) -> Vec<String> {
    const OPTIONS: [&str; 6] = ["--threads", "--out", "--format", "--write", "--junit", "--markdown"];
    const FLAGS: [&str; 2] = ["--png", "--update"];
    let mut kept = Vec::new();
    while let Some(argument) = arguments.next() {
        match argument.split_once('=') {
            None if OPTIONS.contains(&&*argument) => _ = arguments.next(),
            None if FLAGS.contains(&&*argument) => {}
            Some((option, _)) if OPTIONS.contains(&option) => {}
            _ => kept.push(argument),
        }
    }
    kept
}

impl Question {
    /// This command, given the path and the contents of each file that it read. None if it read none.
    pub(super) fn new<'a>(inputs: impl Iterator<Item = (&'a Path, Vec<u8>)>) -> Option<Self> {
        let (written, contents): (Vec<_>, Vec<_>) = inputs.unzip();
        let inputs: Vec<_> = written.iter().map(|path| absolute_path(path)).collect();
        let arguments = arguments();
        let named = |argument: &str| {
            let path = (!argument.is_empty()).then(|| absolute_path(argument.as_ref()))?;
            inputs.iter().any(|input| input.starts_with(&path)).then_some(path)
        };
        // The copy also needs the folders that the arguments name, and those that a path climbs to on its way.
        let climbs = written.iter().flat_map(|path| path.ancestors()).filter(|path| path.ends_with(".."));
        let mut needed: Vec<_> = climbs.map(absolute_path).chain(inputs.clone()).collect();
        needed.extend(arguments.iter().skip(1).filter_map(|argument| named(argument)));
        let root = inputs
            .first()?
            .ancestors()
            .skip(1)
            .find(|root| needed.iter().all(|path| path.starts_with(root)))?;
        let relative = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
            [".".into()]
                .into_iter()
                .chain(parts)
                .collect::<Vec<_>>()
                .join("/")
                .trim_start_matches("./")
                .to_owned()
        };
        let moved = |(index, argument): (usize, &String)| {
            let (option, value) =
                argument.strip_prefix("--baseline=").map_or(("", &**argument), |file| ("--baseline=", file));
            named(value)
                .filter(|_| index > 0)
                .map_or_else(|| argument.clone(), |path| option.to_owned() + &relative(&path))
        };
        let stored = |bytes| {
            String::from_utf8(bytes)
                .map_or_else(|error| StoredFile::Bytes(error.into_bytes()), StoredFile::Text)
        };
        Some(Self {
            format: FORMAT,
            arguments: arguments.iter().enumerate().map(moved).collect(),
            files: inputs.iter().map(|path| relative(path)).zip(contents.into_iter().map(stored)).collect(),
        })
    }

    /// Puts the files in an empty folder, and gives the arguments to use there.
    pub(super) fn unpack(self, folder: &Path) -> Result<Vec<String>, Failure> {
        if self.format != FORMAT {
            return Err(
                format!("its format is {}, and this version of doomdie reads {FORMAT}", self.format).into()
            );
        }
        for (name, contents) in self.files {
            if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(format!("the file `{name}` lies outside its folder").into());
            }
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            match contents {
                StoredFile::Text(text) => fs::write(path, text)?,
                StoredFile::Bytes(bytes) => fs::write(path, bytes)?,
            }
        }
        Ok(read_only(self.arguments.into_iter()))
    }
}
