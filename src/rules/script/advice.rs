//! The interpreter's errors in a designer's words, each with a likely fix.

use super::{
    built_in::{USAGE, usage},
    language::{DISABLED, MAX_ITEMS, MAX_LETTERS},
    mistake::ScriptMistake,
    source::Source,
};
use rhai::{EvalAltResult as Failure, LexError, ParseError, ParseErrorType as Syntax};

pub(super) fn of_syntax(ParseError(error, position): ParseError, source: &Source<'_>) -> ScriptMistake {
    let line = source.line(position).split("//").next().unwrap_or_default();
    let has_fraction = line.as_bytes().windows(3).any(|run| matches!(run, [b'0'..=b'9', b'.', b'0'..=b'9']));
    let fix = match &*error {
        _ if has_fraction => {
            let fix = "multiply and then divide, as in `damage * 3 / 2` for one and a half times";
            return ScriptMistake::new("a script counts in whole numbers only", fix).at(position);
        }
        Syntax::VariableUndefined(name) => {
            let cause = format!("nothing is called `{name}` here");
            let fix = match name.strip_prefix('d').filter(|sides| sides.parse::<u32>().is_ok()) {
                Some(sides) => format!("roll it with `d({sides})`"),
                None if matches!(name.as_str(), "TRUE" | "FALSE" | "True" | "False") => {
                    "write it in lower case".into()
                }
                None => format!(
                    "check the spelling; a value of a sheet is `me.{name}`, and a new name needs `let {name} = …;`"
                ),
            };
            return ScriptMistake::new(cause, fix).at(position);
        }
        _ if line.contains(['“', '”', '‘', '’', '«', '»']) => {
            "use straight double quotes (\"), and a plain text editor"
        }
        _ if line.contains(['−', '–', '×', '÷', '≥', '≤', '≠']) => "use the signs - * / >= <= !=",
        _ if line.contains("<>") => "write `!=` for \"is not\"",
        _ if line.trim_start().starts_with('#') && !line.contains("#{") => "start a comment with //",
        _ if [" and ", " or ", " not "].iter().any(|word| line.contains(word)) => {
            "write `&&` for and, `||` for or, and `!` for not"
        }
        Syntax::BadInput(LexError::MalformedChar(_)) => "put text in double quotes",
        Syntax::BadInput(LexError::UnterminatedString) => "close the text with a double quote",
        Syntax::BadInput(LexError::MalformedNumber(_)) => "put dice in quotes, as in `roll(\"2d6\")`",
        Syntax::BadInput(LexError::ImproperSymbol(symbol, _)) if symbol == "=" => "compare with `==`",
        Syntax::MissingToken(token, _) if token == ";" => "end each instruction with a `;`",
        Syntax::MissingToken(token, _) if token == "{" => "write it as `if condition { … } else { … }`",
        Syntax::BadInput(LexError::ImproperSymbol(symbol, _)) | Syntax::Reserved(symbol)
            if DISABLED.contains(&symbol.as_str()) =>
        {
            "do without it: a script cannot reach files, the clock or the screen, and `me.say(…)` writes in replays"
        }
        Syntax::Reserved(_) => "use another name",
        Syntax::AssignmentToConstant(_) => "keep what changes in `STATE`, or in a name made with `let`",
        Syntax::ExprTooDeep => "move a part of it into a function of its own",
        Syntax::TooManyFunctions | Syntax::LiteralTooLarge(..) => "make the script shorter",
        _ => "check the brackets, commas and semicolons here and on the line before",
    };
    let mut cause = error.to_string();
    cause.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
    ScriptMistake::new(cause, fix).at(position)
}

pub(super) fn endless() -> ScriptMistake {
    ScriptMistake::new(
        "this goes on without end, or for too long",
        "make sure that each loop has a way out, whatever the dice show",
    )
}

pub(super) fn too_deep() -> ScriptMistake {
    ScriptMistake::new(
        "functions call each other too many times over",
        "make sure that the calls come to an end; `start_over()` rolls again, and `roll(\"d6!\")` explodes",
    )
}

/// `functions` are the script's own, with the number of values that each takes.
pub(super) fn of_failure<'a>(
    failure: &Failure,
    functions: impl Iterator<Item = (&'a str, usize)> + Clone,
) -> ScriptMistake {
    let inner = failure.unwrap_inner();
    let mistake = match inner {
        Failure::ErrorTerminated(reason, _) => reason.clone().try_cast().unwrap_or_else(endless),
        Failure::ErrorStackOverflow(_) => too_deep(),
        Failure::ErrorFunctionNotFound(signature, _) => no_such_function(signature, functions),
        Failure::ErrorArithmetic(cause, _) if cause.contains("by zero") => ScriptMistake::new(
            "this divides by zero",
            "use `max(1, …)` on the divisor, or test it first with `if`",
        ),
        Failure::ErrorArithmetic(cause, _) => {
            ScriptMistake::new(format!("a number is out of range ({cause})"), "hold it down with `min(…)`")
        }
        Failure::ErrorDataTooLarge(..) | Failure::ErrorTooManyVariables(_) => ScriptMistake::new(
            format!(
                "this holds too much: the limits are {MAX_ITEMS} items in a list or table, and {MAX_LETTERS} letters"
            ),
            "keep a total in place of a list, and check that any loop ends",
        ),
        Failure::ErrorArrayBounds(len, index, _) => ScriptMistake::new(
            format!("there is no item {index} in a list of {len}"),
            "the first item is number 0; check `.len()` before reading one",
        ),
        Failure::ErrorMismatchDataType(wanted, given, _)
        | Failure::ErrorMismatchOutputType(wanted, given, _) => {
            let fix = match wanted.as_str() {
                "bool" => "compare it with something, as in `x > 0`",
                _ => "check which value is used here",
            };
            ScriptMistake::new(format!("this needs {}, and is given {}", kind(wanted), kind(given)), fix)
        }
        Failure::ErrorPropertyNotFound(name, _) => {
            ScriptMistake::new(format!("the table has no `{name}`"), "check the spelling")
        }
        Failure::ErrorDotExpr(..) | Failure::ErrorIndexingType(..) => ScriptMistake::new(
            "this value has no such part, or it cannot be changed",
            "put a combatant before the dot, as in `me.hp`; keep what changes in `STATE`",
        ),
        Failure::ErrorFor(_) => {
            ScriptMistake::new("`for` needs a range or a list", "write `for each in 0..count { … }`")
        }
        Failure::ErrorRuntime(message, _) => ScriptMistake::new(
            message.to_string(),
            "change the scenario so that the script need not `throw` this",
        ),
        other => ScriptMistake::new(other.to_string(), "check what this line is given"),
    };
    mistake.at(inner.position()).at(failure.position())
}

/// A signature is such as `hurt (combatant, string)`.
fn no_such_function<'a>(
    signature: &str,
    functions: impl Iterator<Item = (&'a str, usize)> + Clone,
) -> ScriptMistake {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ""));
    let given: Vec<_> = types
        .strip_suffix(')')
        .unwrap_or(types)
        .split(", ")
        .filter(|name| !name.is_empty())
        .map(kind)
        .collect();
    let cause = format!(
        "`{name}` cannot take {}",
        if given.is_empty() { "no values".into() } else { given.join(" and ") }
    );
    if let Some((_, takes)) = functions.clone().find(|&(own, _)| own == name) {
        return ScriptMistake::new(
            cause,
            format!(
                "call it as `{name}(…)`, with no dot before it and as many values as its `fn` line has: {takes}"
            ),
        );
    }
    let hint = if given.contains(&"text") {
        "; dice give a number through `roll(…)`"
    } else if given.contains(&"nothing") {
        "; a function gives its last line only if that has no `;`, and an `if` needs an `else`"
    } else if given.contains(&"a list") {
        "; a list gives a number through `sum(list)`, `list.len()` or `list[0]`"
    } else {
        ""
    };
    match usage(name) {
        Some(usage) => ScriptMistake::new(cause, format!("write it as `{usage}`{hint}")),
        None if !name.contains(char::is_alphabetic) => {
            ScriptMistake::new(cause, format!("give it two values of one kind{hint}"))
        }
        None => {
            let known = functions.map(|(own, _)| own).chain(USAGE.iter().map(|&(own, _)| own));
            let fix = format!("write `fn {name}(…) {{ … }}`, or see the manual's list of functions");
            ScriptMistake::unknown(
                format!("there is no function `{name}` that takes these values"),
                name,
                known,
                fix,
            )
        }
    }
}

/// The interpreter's name for a type, in plain words.
fn kind(name: &str) -> &'static str {
    match name {
        "i64" => "a number",
        "bool" => "true or false",
        "array" => "a list",
        "map" => "a table",
        "()" => "nothing",
        "combatant" => "a combatant",
        _ if name.to_lowercase().contains("str") => "text",
        _ => "another kind of value",
    }
}
