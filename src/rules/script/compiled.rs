//! A script that is ready to run.

use super::{
    advice, built_in,
    declarations::{Declarations, RULES, SECTIONS},
    functions::Functions,
    language,
    mistake::ScriptMistake,
    source::Source,
    tree::Memory,
    value::HouseRules,
};
use crate::dice::Dice;
use rhai::{Engine, Module, Scope};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

const MAX_BYTES: usize = 60_000;
/// The widest span of totals in one roll.
const MAX_TOTALS: usize = 20_000;
/// How many scripts are kept, with their trees, for the next scenario that has the same text.
const RECENT: usize = 4;

pub(super) struct Script {
    pub(super) text: String,
    pub(super) engine: Engine,
    pub(super) declarations: Declarations,
    pub(super) functions: Functions,
    pub(super) memory: Memory,
    /// Whether it writes its own replays.
    pub(super) narrates: bool,
    pub(super) heals: bool,
    pub(super) reads_round: bool,
    dice: Mutex<FxHashMap<String, Dice>>,
}

impl Script {
    /// The script of this text. The points of a sweep share one, and so share what it has been seen to do.
    pub(super) fn of(text: &str) -> Result<Arc<Self>, ScriptMistake> {
        static KEPT: Mutex<Vec<Arc<Script>>> = Mutex::new(Vec::new());
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|script| !script.memory.is_full());
        let script = match kept.iter().position(|script| script.text == text) {
            Some(place) => kept.remove(place),
            None => Arc::new(language::metered(|| Self::compile(text))?),
        };
        kept.truncate(RECENT - 1);
        kept.insert(0, script.clone());
        Ok(script)
    }

    fn compile(text: &str) -> Result<Self, ScriptMistake> {
        if text.len() > MAX_BYTES {
            let cause = format!("the script has {} bytes, and the limit is {MAX_BYTES}", text.len());
            return Err(ScriptMistake::new(cause, "check that it is the right file"));
        }
        let (source, mut engine, mut constants) = (Source(text), language::engine(), Scope::new());
        let code = engine.compile(text).map_err(|error| advice::of_syntax(error, &source))?;
        let outcome = engine.run_ast_with_scope(&mut constants, &code);
        outcome.map_err(|failure| advice::of_failure(&failure, std::iter::empty()))?;
        let declarations = Declarations::read(&constants, &source)?;
        let mut visible = Module::new();
        built_in::register_declared(&mut visible, &declarations);
        for (name, is_constant, value) in constants.iter() {
            check_constant(name, is_constant, &source)?;
            if name == RULES {
                visible.set_var(name, HouseRules)
            } else {
                visible.set_var(name, value)
            };
        }
        // Now that the constants are known, any other name is a mistake even in a line that seldom runs.
        engine.register_global_module(visible.into()).set_strict_variables(true);
        engine.compile_with_scope(&constants, text).map_err(|error| advice::of_syntax(error, &source))?;
        let functions = Functions::read(&engine, &code, &source)?;
        let [narrates, heals, reads_round] =
            ["say", "heal", "round"].map(|function| source.may_call(function));
        let (memory, dice) = Default::default();
        Ok(Self {
            text: text.to_owned(),
            engine,
            declarations,
            functions,
            memory,
            narrates,
            heals,
            reads_round,
            dice,
        })
    }

    pub(super) fn source(&self) -> Source<'_> {
        Source(&self.text)
    }

    /// Dice that keep their distribution from one use to the next.
    pub(super) fn dice(&self, text: &str) -> Result<Dice, ScriptMistake> {
        let known = || self.dice.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(dice) = known().get(text) {
            return Ok(dice.clone());
        }
        let dice = text.parse::<Dice>().map_err(|error| {
            ScriptMistake::new(
                format!("`{text}` cannot be rolled: {error}"),
                "write dice such as \"2d6+1\"; `doomdie dice` tries them out",
            )
        })?;
        let totals = dice.totals().count();
        if totals > MAX_TOTALS {
            let cause = format!("`{text}` has {totals} possible totals, and the limit is {MAX_TOTALS}");
            return Err(ScriptMistake::new(cause, "roll fewer or smaller dice, and multiply the result"));
        }
        if self.memory.take(1024 + 3 * size_of::<f64>() * totals) {
            known().insert(text.to_owned(), dice.clone());
        }
        Ok(dice)
    }
}

fn check_constant(name: &str, is_constant: bool, source: &Source<'_>) -> Result<(), ScriptMistake> {
    if !is_constant {
        let fix = "write `const` for a fixed value, and keep what changes in `STATE`";
        return Err(ScriptMistake::new(
            format!("`{name}` is outside any function, so it cannot change"),
            fix,
        )
        .at(source.find("let", name, None)));
    }
    let is_section = SECTIONS.contains(&name);
    let mistake = match source.mentions(name) {
        ..2 if !is_section => ScriptMistake::unknown(
            format!("nothing uses `{name}`"),
            name,
            SECTIONS.into_iter(),
            "use it or remove it",
        ),
        _ => return Ok(()),
    };
    Err(mistake.at(source.find("const", name, None)))
}
