//! The functions that doomdie gives a script. Each checks its values, and puts a request to the call in progress.

use super::{
    compiled::Script,
    declarations::Declarations,
    functions::FunctionId,
    mistake::{ScriptMistake, listed},
    request::{Change, Part, Property, Request, Roll, Toward},
    value::{HouseRules, Party, Value},
};
use crate::rules::abilities::Landing;
use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Module, NativeCallContext as Context, Position};

/// How each function is written.
pub(super) const USAGE: &[(&str, &str)] = &[
    ("d", "d(20)"),
    ("roll", "roll(\"2d6+1\")"),
    ("faces", "faces(count, sides)"),
    ("successes", "successes(count, sides, target)"),
    ("start_over", "start_over()"),
    ("round", "round()"),
    ("hurt", "foe.hurt(amount)"),
    ("heal", "me.heal(amount)"),
    ("knock_out", "foe.knock_out()"),
    ("lose_turn", "me.lose_turn()"),
    ("then", "me.then(\"function\", \"enemy\")"),
    ("critical", "me.critical()"),
    ("fumble", "me.fumble()"),
    ("count", "me.count(\"counter\")"),
    ("say", "me.say(\"words\")"),
    ("min", "min(a, b)"),
    ("max", "max(a, b)"),
    ("abs", "abs(a)"),
    ("sum", "sum(list)"),
    ("count_of", "count_of(list, face)"),
    ("divide_down", "divide_down(a, b)"),
    ("divide_up", "divide_up(a, b)"),
];

/// The name under which a script's functions call each other. No name of its own can clash with it by accident.
pub(super) const CALL: &str = "doomdie_call";

const MAX_DICE: i64 = 100;
const MAX_SIDES: i64 = 10_000;
const MAX_AMOUNT: i64 = 1_000_000;

pub(super) fn usage(name: &str) -> Option<&'static str> {
    USAGE.iter().find(|&&(own, _)| own == name).map(|&(_, usage)| usage)
}

/// A call of a script's function that is being interpreted.
pub(super) trait Listener {
    fn script(&self) -> &Script;

    /// None if the call has to stop.
    fn ask(&mut self, request: Request, position: Position) -> Option<Value>;

    /// The call stops, and is made again.
    fn start_over(&mut self, position: Position);
}

// The interpreter takes only functions that borrow nothing, and a listener borrows the source of chance.
scoped_tls_hkt::scoped_thread_local!(static mut LISTENER: for<'a> &'a mut (dyn Listener + 'a));

pub(super) fn with_listener<T>(listener: &mut dyn Listener, run: impl FnOnce() -> T) -> T {
    LISTENER.set(listener, run)
}

type Answer<T = Dynamic> = Result<T, Box<EvalAltResult>>;
type Checked<T> = Result<T, ScriptMistake>;

/// The interpreter drops the position of such an error, so a mistake has to carry its own.
fn stop(reason: Dynamic) -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(reason, Position::NONE).into()
}

fn listen(context: &Context<'_>, talk: &dyn Fn(&mut dyn Listener) -> Checked<Option<Value>>) -> Answer {
    let answer = if LISTENER.is_set() {
        LISTENER.with(|listener| talk(listener))
    } else {
        Err(ScriptMistake::new(
            "only a function can do this",
            "move it into a `fn`; as a default, write dice as text, such as \"d6\"",
        ))
    };
    let answer = answer.map_err(|mistake| stop(Dynamic::from(mistake.at(context.call_position()))))?;
    answer.map(|answer| answer.to_script()).ok_or_else(|| stop(Dynamic::UNIT))
}

fn ask(context: &Context<'_>, request: impl Fn(&Script) -> Checked<Request>) -> Answer {
    listen(context, &|listener| Ok(listener.ask(request(listener.script())?, context.call_position())))
}

fn change(context: &Context<'_>, party: Party, change: impl Fn(&Script) -> Checked<Change>) -> Answer {
    ask(context, |script| Ok(Request::Change(party, change(script)?)))
}

fn sides(sides: i64) -> Checked<u32> {
    let cause = || format!("a die cannot have {sides} sides");
    let fix = || format!("keep it from 1 to {MAX_SIDES}, with `max(1, …)` or a `min` in `SHEET`");
    (1..=MAX_SIDES).contains(&sides).then_some(sides as u32).ok_or_else(|| ScriptMistake::new(cause(), fix()))
}

/// A count of what is `what`, where a negative one is none.
fn at_most(number: i64, limit: i64, what: &str) -> Checked<u32> {
    let mistake = || {
        ScriptMistake::new(
            format!("{number} is more {what} than the limit of {limit}"),
            "hold it down with `min(…)`",
        )
    };
    (number <= limit).then_some(number.max(0) as u32).ok_or_else(mistake)
}

fn part(script: &Script, function: &str, toward: &str) -> Checked<Change> {
    let names = Toward::NAMES.map(|(name, _)| name);
    let &(_, toward) = Toward::NAMES.iter().find(|&&(name, _)| name == toward).ok_or_else(|| {
        ScriptMistake::unknown(
            format!("`{toward}` is not a target"),
            toward,
            names.into_iter(),
            format!("use one of {}", listed(names)),
        )
    })?;
    Ok(Change::Then(Part { function: script.functions.for_part(function, toward)?, toward }))
}

fn assignment(script: &Script, name: &str, value: &Dynamic) -> Checked<Change> {
    let fix = match script.declarations.property(name)? {
        Property::State(place) => {
            let code = script.declarations.state[place].encode(&Value::of_script(value.clone())?)?;
            return Ok(Change::Remember(place, code));
        }
        Property::Hp => "use `hurt(amount)` or `heal(amount)`",
        _ => "keep what changes in `STATE`, under a name of its own",
    };
    Err(ScriptMistake::new(format!("`{name}` cannot be assigned"), fix))
}

/// The names that one script can put after a dot. Any other is tried as an index, which explains the mistake.
pub(super) fn register_declared(module: &mut Module, declarations: &Declarations) {
    for (name, property) in declarations.properties() {
        module.set_getter_fn(name, move |context: Context, party: &mut Party| {
            ask(&context, |_| Ok(Request::Read(*party, property)))
        });
    }
    for (place, rule) in declarations.rules.iter().enumerate() {
        module.set_getter_fn(&rule.name, move |context: Context, _: &mut HouseRules| {
            ask(&context, |_| Ok(Request::Rule(place)))
        });
    }
}

pub(super) fn register(module: &mut Module) {
    register_dice(module);
    register_combatant(module);
    module.set_native_fn("round", |context: Context| ask(&context, |_| Ok(Request::Round)));
    module.set_indexer_get_fn(|context: Context, _: &mut HouseRules, name: ImmutableString| {
        ask(&context, |script| script.declarations.rule(&name).map(Request::Rule))
    });
    module.set_native_fn(CALL, |context: Context, function: i64, arguments: Array| {
        ask(&context, |script| {
            let function = FunctionId::checked(function, &script.functions)?;
            let arguments = arguments.iter().cloned().map(Value::of_script).collect::<Checked<_>>();
            Ok(Request::Call(
                function,
                arguments.map_err(|mistake| mistake.at(script.functions[function].location))?,
            ))
        })
    });
}

fn register_dice(module: &mut Module) {
    let dice = |count| at_most(count, MAX_DICE, "dice");
    module.set_native_fn("d", |context: Context, count: i64| {
        ask(&context, |_| Ok(Request::Roll(Roll::Die { sides: sides(count)? })))
    });
    module.set_native_fn("roll", |context: Context, text: ImmutableString| {
        ask(&context, |script| Ok(Request::Roll(Roll::Total(script.dice(&text)?))))
    });
    module.set_native_fn("roll", |number: i64| Ok(number));
    module.set_native_fn("faces", move |context: Context, count: i64, size: i64| {
        ask(&context, |_| Ok(Request::Roll(Roll::Faces { dice: dice(count)?, sides: sides(size)? })))
    });
    module.set_native_fn("successes", move |context: Context, count: i64, size: i64, target: i64| {
        ask(&context, |_| {
            let (dice, sides) = (dice(count)?, sides(size)?);
            Ok(Request::Roll(Roll::Successes { dice, sides, target: target.clamp(1, size + 1) as u32 }))
        })
    });
    module.set_native_fn("start_over", |context: Context| {
        listen(&context, &|listener| {
            listener.start_over(context.call_position());
            Ok(None)
        })
    });
}

fn register_combatant(module: &mut Module) {
    let amount = |points| at_most(points, MAX_AMOUNT, "hit points").map(|points| points as i32);
    module.set_indexer_get_fn(|context: Context, party: &mut Party, name: ImmutableString| {
        ask(&context, |script| Ok(Request::Read(*party, script.declarations.property(&name)?)))
    });
    module.set_indexer_set_fn(
        |context: Context, party: &mut Party, name: ImmutableString, value: Dynamic| {
            change(&context, *party, |script| assignment(script, &name, &value)).map(drop)
        },
    );
    for (name, of_amount) in [("hurt", Change::Hurt as fn(i32) -> Change), ("heal", Change::Heal)] {
        module.set_native_fn(name, move |context: Context, party: Party, points: i64| {
            change(&context, party, |_| amount(points).map(of_amount))
        });
    }
    for (name, plain) in [
        ("knock_out", Change::KnockOut),
        ("lose_turn", Change::LoseTurn),
        ("critical", Change::Land(Landing::Critical)),
        ("fumble", Change::Land(Landing::Fumble)),
    ] {
        module.set_native_fn(name, move |context: Context, party: Party| {
            change(&context, party, |_| Ok(plain.clone()))
        });
    }
    module.set_native_fn("say", |context: Context, party: Party, words: ImmutableString| {
        change(&context, party, |_| Ok(Change::Say(words.clone())))
    });
    module.set_native_fn("count", |context: Context, party: Party, name: ImmutableString| {
        change(&context, party, |script| script.declarations.counter(&name).map(Change::Count))
    });
    module.set_native_fn("then", |context: Context, party: Party, function: ImmutableString| {
        change(&context, party, |script| part(script, &function, "enemy"))
    });
    module.set_native_fn(
        "then",
        |context: Context, party: Party, function: ImmutableString, toward: ImmutableString| {
            change(&context, party, |script| part(script, &function, &toward))
        },
    );
}
