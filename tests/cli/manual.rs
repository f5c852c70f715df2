//! The manual's commands run, print what it shows, and its links lead somewhere.
//!
//! Each page is followed from top to bottom, in a temporary folder with a copy of `scenarios/`:
//!
//! | Block | Is |
//! |---|---|
//! | `sh` | commands; those of other programs are passed over |
//! | `console` | commands after `$ `, each followed by some of the lines that it prints |
//! | either, with `exit=1` | commands that end with that status |
//! | any, with `file=NAME` or `append=NAME` | text for the reader to save in that file, or add to it |

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Command,
};
use walkdir::WalkDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What matters here of a Markdown page.
#[derive(Default)]
struct Page {
    /// Each fenced block's opening words and its text.
    blocks: Vec<(String, String)>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let markdown = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (mut page, mut text, mut fence) = (Self::default(), String::new(), String::new());
        for event in TextMergeStream::new(Parser::new_ext(&markdown, Options::ENABLE_TABLES)) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(words))) => {
                    (fence, text) = (words.into_string(), String::new());
                }
                Event::Text(words) | Event::Code(words) => text += &words,
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => page.blocks.push((std::mem::take(&mut fence), text.clone())),
                _ => {}
            }
        }
        page
    }
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let words = heading.to_lowercase().replace(' ', "-");
    words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

fn pages_in(places: &[&str]) -> Vec<PathBuf> {
    let entries =
        places.iter().flat_map(|place| WalkDir::new(Path::new(ROOT).join(place)).sort_by_file_name());
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// A block's commands, each with the output that is shown for it.
fn commands(language: &str, text: &str) -> Vec<(String, Vec<String>)> {
    let mut commands: Vec<(String, Vec<String>)> = Vec::new();
    for line in text.replace("\\\n", " ").lines() {
        match (language, line.strip_prefix("$ ")) {
            ("sh", _) => commands.push((line.to_owned(), Vec::new())),
            ("console", Some(command)) => commands.push((command.to_owned(), Vec::new())),
            ("console", None) => {
                commands.last_mut().expect("output follows a command").1.push(line.to_owned())
            }
            _ => {}
        }
    }
    commands
}

/// The arguments that a command gives to doomdie, unless it runs some other program.
fn arguments(command: &str) -> Option<Vec<String>> {
    let starts = ["doomdie ", "cargo run --release -- "];
    starts.iter().find_map(|start| command.strip_prefix(start)).map(|rest| shlex::split(rest).unwrap())
}

/// Runs the program, and gives its exit status and both its streams as a terminal would show them. A server is
/// stopped once it is up, which counts as success.
fn run(folder: &Path, mut arguments: Vec<String>) -> (Option<i32>, String) {
    let redirection = arguments.iter().position(|word| word == ">").map(|place| arguments.split_off(place));
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = Command::new(env!("CARGO_BIN_EXE_doomdie"))
        .current_dir(folder)
        .args(arguments)
        .stdout(match redirection {
            Some(words) => fs::File::create(folder.join(&words[1])).unwrap().into(),
            None => std::process::Stdio::from(writer.try_clone().unwrap()),
        })
        .stderr(writer)
        .spawn()
        .unwrap();
    let (mut printed, mut is_serving) = (String::new(), false);
    for line in BufReader::new(reader).lines().map(Result::unwrap) {
        // A server takes another port if its usual one is busy.
        printed += if line.starts_with("http://127.0.0.1:") { "http://127.0.0.1:7420/" } else { &line };
        printed.push('\n');
        if line.starts_with("serving:") {
            is_serving = true;
            child.kill().unwrap();
        }
    }
    let status = child.wait().unwrap().code();
    (if is_serving { Some(0) } else { status }, printed)
}

/// The first line shown that was not printed in its turn. A page may leave lines out, change the spacing, and crop
/// the bar that ends a row.
fn first_untrue<'a>(shown: &'a [String], printed: &str) -> Option<&'a String> {
    fn words(line: &str) -> Vec<&str> {
        line.split_whitespace().filter(|word| !word.chars().all(|mark| "…─█▉▊▋▌▍▎▏".contains(mark))).collect()
    }
    let mut printed = printed.lines().map(words);
    shown.iter().filter(|line| !words(line).is_empty()).find(|line| !printed.any(|real| real == words(line)))
}

/// Does what a page tells its reader to do. Gives how many commands ran, and what went wrong.
fn follow(page: &Path) -> (usize, Vec<String>) {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    fs::create_dir(folder.join("scenarios")).unwrap();
    for example in fs::read_dir(Path::new(ROOT).join("scenarios")).unwrap().map(Result::unwrap) {
        fs::copy(example.path(), folder.join("scenarios").join(example.file_name())).unwrap();
    }
    let (mut ran, mut faults) = (0, Vec::new());
    for (fence, text) in Page::read(page).blocks {
        let (language, option) = fence.split_once(' ').unwrap_or((&fence, ""));
        let mut expected = 0;
        match option.split_once('=') {
            Some(("file", name)) => fs::write(folder.join(name), &text).unwrap(),
            Some(("append", name)) => {
                fs::write(folder.join(name), fs::read_to_string(folder.join(name)).unwrap() + &text).unwrap();
            }
            Some(("exit", status)) => expected = status.parse().unwrap(),
            _ => assert_eq!(option, "", "an unknown option in {}", page.display()),
        }
        for (command, shown) in commands(language, &text) {
            let Some(arguments) = arguments(&command) else { continue };
            let (status, printed) = run(folder, arguments);
            ran += 1;
            let place = format!("{}: `{command}`", page.display());
            if status != Some(expected) {
                faults.push(format!("{place} ended with {status:?}:\n{printed}"));
            } else if let Some(line) = first_untrue(&shown, &printed) {
                faults.push(format!("{place} does not print\n{line}\nIt prints:\n{printed}"));
            }
        }
    }
    (ran, faults)
}

#[track_caller]
fn assert_true_to_life(pages: &[PathBuf]) {
    let (ran, faults): (Vec<_>, Vec<_>) = pages.iter().map(|page| follow(page)).unzip();
    assert!(faults.concat().is_empty(), "{}", faults.concat().join("\n"));
    assert!(ran.iter().sum::<usize>() > 0, "no command was found");
}

#[test]
fn the_readmes_commands_work() {
    assert_true_to_life(&pages_in(&["README.md"]));
}

#[test]
fn the_tutorial_goes_as_it_says() {
    assert_true_to_life(&pages_in(&["docs/tutorial.md"]));
}

#[test]
fn the_reference_pages_examples_go_as_they_say() {
    let mut pages = pages_in(&["docs"]);
    pages.retain(|page| !page.ends_with("tutorial.md"));
    assert_true_to_life(&pages);
}

#[test]
fn output_may_be_shortened_but_not_changed_or_reordered() {
    let is_true = |shown: &str| {
        let shown: Vec<_> = shown.lines().map(str::to_owned).collect();
        first_untrue(&shown, "A duel\nwin   76.57%  ██▌\nloss  23.43%  ▊\n").is_none()
    };
    assert!(is_true("…\nwin 76.57%\n\nloss 23.43%"));
    assert!(!is_true("win 76.5%") && !is_true("win") && !is_true("loss 23.43%\nwin 76.57%"));
}

#[test]
fn every_link_within_the_project_leads_somewhere() {
    let (mut followed, mut broken) = (0, Vec::new());
    for page in pages_in(&["README.md", "CHANGELOG.md", "docs", "reports"]) {
        for link in Page::read(&page).links.iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_anchor = || Page::read(&target).anchors.iter().any(|known| known == anchor);
            followed += 1;
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(followed > 0 && broken.is_empty(), "{broken:#?}");
}
