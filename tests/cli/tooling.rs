//! `completions` and `schema`.

use super::*;

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = doomdie(&format!("completions {shell}")).done().out;
        assert!(["doomdie", "replay", "decimal-comma"].iter().all(|word| script.contains(word)), "{shell}");
    }
    doomdie("completions cmd").refused("bash");
}

#[test]
fn the_schema_is_printed_as_json() {
    let printed: serde_json::Value = serde_json::from_str(&doomdie("schema").done().out).unwrap();
    assert_eq!(printed, doomdie::scenario::schema());
}
