//! Commands as they are shown, to be pasted into a shell.

/// One line that cmd, PowerShell and POSIX shells all read as these words.
///
/// A word that double quotes cannot protect in all of them, such as one with a `$`, is quoted for this system's
/// usual shell.
pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref(), cfg!(windows))).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str, is_windows: bool) -> String {
    // Windows takes either slash in a path, and only this one is plain text in every shell.
    let word = if is_windows { &word.replace('\\', "/") } else { word };
    let is_plain = |c: char| c.is_alphanumeric() || "_-./=:+".contains(c);
    // PowerShell splits a word that looks like one of its own options at a dot or a colon.
    let is_split = word.starts_with('-') && word.contains(['.', ':']);
    // Bash looks up its history after a `!` that does not end the word.
    let is_history = !is_windows && word.strip_suffix('!').unwrap_or(word).contains('!');
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        word.into()
    } else if is_history || word.contains(['"', '$', '`', '\\', '“', '”']) {
        format!("'{}'", word.replace('\'', if is_windows { "''" } else { r"'\''" }))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn words_get_the_double_quotes_that_every_shell_reads() {
        for is_windows in [false, true] {
            for word in
                ["heroes.*.hp=3", "win>=0.8", "my duel.toml", "d4,d6", "d6!", "Ada's", "75%", "(d6)", ""]
            {
                assert_eq!(quoted(word, is_windows), format!("\"{word}\""));
            }
            for word in ["--set", "foes.araña.hp=1..6", "a/b.toml"] {
                assert_eq!(quoted(word, is_windows), word);
            }
        }
        assert_eq!(quoted(r".\my games\", true), r#""./my games/""#);
        assert_eq!(quoted("Ada's $5", true), "'Ada''s $5'");
    }

    #[test]
    fn a_posix_shell_reads_back_any_word() {
        for word in ["a\"b", "$HOME", "`x`", r"a\b\", "it's $5", "3d6!5", "2d6!!", "#x", "~"] {
            assert_eq!(shlex::split(&quoted(word, false)).unwrap(), [word]);
        }
        assert_eq!(quoted("3d6!5", false), "'3d6!5'");
    }
}
