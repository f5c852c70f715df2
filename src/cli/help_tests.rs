//! The examples under `--help` stay in step with the options.

use super::Cli;
use clap::{CommandFactory, Parser};

/// The words of each command line under a command's help, up to any redirection.
fn examples(command: &clap::Command) -> Vec<Vec<String>> {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let help = help.replace("\\\n", "");
    let lines = help.lines().filter(|line| line.starts_with("  doomdie "));
    let words = |line| shlex::split(line).unwrap_or_else(|| panic!("a shell cannot read `{line}`"));
    lines
        .map(|line| words(line).into_iter().take_while(|word| word != ">" && word != "|").collect())
        .collect()
}

#[test]
fn every_command_has_an_example_of_itself() {
    for command in Cli::command().get_subcommands() {
        let name = command.get_name();
        assert!(examples(command).iter().any(|words| words[1] == name), "`{name} --help` has no example");
    }
}

#[test]
fn every_example_parses() {
    let program = Cli::command();
    for words in program.get_subcommands().chain([&program]).flat_map(examples) {
        if let Err(error) = Cli::try_parse_from(&words) {
            panic!("`{}`: {error}", words.join(" "));
        }
    }
}
