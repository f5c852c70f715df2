//! A script's functions: those that doomdie calls, and those that they call.

use super::{
    built_in::{CALL, usage},
    mistake::{Location, ScriptMistake, listed},
    request::Toward,
    source::Source,
    tree::Branches,
};
use rhai::{AST, Engine};
use std::ops::Index;

/// A function that doomdie calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hook {
    Initiative,
    StartTurn,
    Act,
    Suffer,
    Test,
    Rest,
    Survives,
}

/// By [`Hook`], its name and what it takes.
const HOOKS: [(&str, &[&str]); 7] = [
    ("initiative", &["me"]),
    ("start_turn", &["me"]),
    ("act", &["me", "foe"]),
    ("suffer", &["me", "damage"]),
    ("test", &["me", "score"]),
    ("rest", &["me", "length"]),
    ("survives", &["me"]),
];

/// How Rhai names a function that is written in place, such as `|face| face > 4`.
const ANONYMOUS: &str = "anon$";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FunctionId(u8);

impl FunctionId {
    pub(super) fn checked(number: i64, functions: &Functions) -> Result<Self, ScriptMistake> {
        let known = (0..functions.all.len() as i64).contains(&number).then_some(Self(number as u8));
        known.ok_or_else(|| {
            ScriptMistake::new(format!("`{CALL}` is not for scripts"), "call the function by its name")
        })
    }
}

pub(super) struct Function {
    pub(super) name: String,
    pub(super) takes: usize,
    pub(super) location: Location,
    /// The function, beside stand-ins for the others that call them through doomdie. So each has a tree of its own.
    pub(super) code: AST,
    pub(super) tree: Branches,
}

pub(super) struct Functions {
    all: Vec<Function>,
    hooks: [Option<FunctionId>; HOOKS.len()],
    pub(super) act: FunctionId,
}

impl Index<FunctionId> for Functions {
    type Output = Function;

    fn index(&self, FunctionId(number): FunctionId) -> &Function {
        &self.all[usize::from(number)]
    }
}

impl Functions {
    pub(super) fn read(engine: &Engine, code: &AST, source: &Source<'_>) -> Result<Self, ScriptMistake> {
        let named = code.iter_functions().filter(|function| !function.name.starts_with(ANONYMOUS));
        let mut named: Vec<_> = named.map(|function| (function.name, function.params)).collect();
        named.sort_unstable();
        let stand_in = |(number, (name, takes)): (usize, &(&str, Vec<&str>))| {
            format!("fn {name}({0}) {{ {CALL}({number}, [{0}]) }}", takes.join(","))
        };
        let stand_ins = engine.compile(named.iter().enumerate().map(stand_in).collect::<String>());
        let stand_ins = stand_ins
            .map_err(|error| ScriptMistake::new(error.to_string(), "give the functions other names"))?;
        let function = |&(name, ref takes): &(&str, Vec<&str>)| {
            let location = source.find("fn", name, None);
            check(name, takes.len(), source).map_err(|mistake| mistake.at(location))?;
            let mut own = code.clone_functions_only_filtered(|_, _, _, other, count| {
                (other, count) == (name, takes.len()) || other.starts_with(ANONYMOUS)
            });
            own = stand_ins.merge(&own);
            Ok(Function {
                name: name.to_owned(),
                takes: takes.len(),
                location,
                code: own,
                tree: Branches::default(),
            })
        };
        let all: Vec<_> = named.iter().map(function).collect::<Result<_, _>>()?;
        let find = |name| all.iter().position(|own| own.name == name).map(|number| FunctionId(number as u8));
        let hooks = HOOKS.map(|(name, _)| find(name));
        let act = hooks[Hook::Act as usize].ok_or_else(|| {
            ScriptMistake::new(
                "the script does not say what a turn is",
                "add `fn act(me, foe) { foe.hurt(d(6)); }`",
            )
        })?;
        Ok(Self { all, hooks, act })
    }

    pub(super) fn hook(&self, hook: Hook) -> Option<FunctionId> {
        self.hooks[hook as usize]
    }

    /// Each name, with the number of values that it takes.
    pub(super) fn signatures(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.all.iter().map(|function| (function.name.as_str(), function.takes))
    }

    /// The function that `then` names.
    pub(super) fn for_part(&self, name: &str, toward: Toward) -> Result<FunctionId, ScriptMistake> {
        let (takes, written) = if toward == Toward::Oneself { (1, "me") } else { (2, "me, other") };
        let number = self.signatures().position(|own| own == (name, takes));
        number.map(|number| FunctionId(number as u8)).ok_or_else(|| {
            let others = self.signatures().map(|(own, _)| own).filter(|&own| own != name);
            let cause = format!("there is no `fn {name}({written})`");
            ScriptMistake::unknown(cause, name, others, "write it, with just those values")
        })
    }
}

/// A function that nothing calls is most likely meant to be one that doomdie does.
fn check(name: &str, takes: usize, source: &Source<'_>) -> Result<(), ScriptMistake> {
    let hooks = HOOKS.map(|(hook, _)| hook);
    match HOOKS.iter().find(|&&(hook, _)| hook == name) {
        Some((_, values)) if values.len() != takes => Err(ScriptMistake::new(
            format!("`{name}` is not given the values that this line asks for"),
            format!("write `fn {name}({})`", values.join(", ")),
        )),
        None if usage(name).is_some() || name == CALL => Err(ScriptMistake::new(
            format!("`{name}` is already a function of doomdie's"),
            "give yours another name",
        )),
        None if source.mentions(name) < 2 => {
            let fix = format!("call it or remove it; doomdie itself calls only {}", listed(hooks));
            Err(ScriptMistake::unknown(format!("nothing calls `{name}`"), name, hooks.into_iter(), fix))
        }
        _ => Ok(()),
    }
}
