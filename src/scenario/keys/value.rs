//! From what was written for a key to its canonical value.

use crate::dice::{Dice, NotationError};
use crate::rules::abilities::{keys::WEAPON, with_names};
use crate::rules::common_keys::NONE;
use crate::rules::keys::word;
use crate::rules::{Fallback, Key, Kind, Word};
use crate::scenario::error::{Mistake, Place, quote, series};
use crate::scenario::limits::{MAX_CHAIN, MAX_DAMAGE, MAX_PATTERN, MAX_SIDES};
use crate::scenario::spelling::{Spelt, did_you_mean, find, fold, nearest};
use crate::scenario::text::node::{Node, Shape, check_name};
use crate::scenario::text::number::{NotWhole, parse_number, whole};
use serde_json::Value;

pub(crate) const YES: Word = word("true", &["yes", "y", "sí", "s", "verdadero", "on", "x", "1"]);
pub(crate) const NO: Word = word("false", &["no", "n", "falso", "off", "0"]);

/// The canonical value of `node` for `key`. Messages call it `path`.
pub(crate) fn read(key: &Key, path: &str, node: &Node) -> Result<Value, Mistake> {
    let reader = Reader { key, path: quote(path), place: &node.place };
    match key.kind {
        Kind::Words(words) => {
            let chosen = reader.list(node, 0, MAX_PATTERN, |text| reader.word(words, text))?;
            let is_chosen =
                |name: &&str| chosen.iter().any(|x| x == name) || chosen.is_empty() && *name == NONE.name;
            Ok(words.iter().map(|word| word.name).filter(is_chosen).collect())
        }
        Kind::Names(words) => {
            let spelt = |text: &str| {
                check_name(text, reader.place)
                    .map(|()| find(words, text).map_or(text, |word| word.name).into())
            };
            reader.list(node, 0, MAX_PATTERN, spelt).map(Value::from)
        }
        Kind::Pattern(words) => {
            reader.list(node, 1, MAX_PATTERN, |text| reader.word(words, text)).map(Value::from)
        }
        Kind::Chain => reader.list(node, 1, MAX_CHAIN, |text| reader.plain_die(text)).map(Value::from),
        _ => reader.single(node.text(&reader.path)?),
    }
}

/// A canonical value as text that reads back to it.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => NONE.name.to_owned(),
        Value::Array(items) if items.is_empty() => NONE.name.to_owned(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("+"),
        other => other.to_string(),
    }
}

/// What a key takes, in words.
pub(crate) fn describe(key: &Key) -> String {
    let names = |words: &[Word], last| series(words.iter().map(|word| quote(word.name)), last);
    let own = match key.kind {
        Kind::Whole(min, max) if key.takes_die => {
            format!("a die from d{min} to d{max}, or its number of sides")
        }
        Kind::Whole(min, max) if key.takes_dice => format!("a whole number from {min} to {max}, or dice"),
        Kind::Whole(min, i64::MAX) => format!("a whole number from {min} to 2⁶³ − 1"),
        Kind::Whole(min, max) => format!("a whole number from {min} to {max}"),
        Kind::Share => "a share from 0 to 1".into(),
        Kind::PositiveShare => "a share above 0, up to 1".into(),
        Kind::Flag => "`true` or `false`".into(),
        Kind::Word(words) => names(words, "or"),
        Kind::Words([first, .., last]) if first.name.parse::<u32>().is_ok() => {
            format!("any of the numbers from {} to {}", first.name, last.name)
        }
        Kind::Words(words) => format!("any of {}", names(words, "and")),
        Kind::Pattern(words) => format!("a list of {}", names(words, "and")),
        Kind::Dice => "dice or a number".into(),
        Kind::Amount(words) => format!("dice or a number, which can name {}", names(words, "and")),
        Kind::Names(_) => "a list of names".into(),
        Kind::Named(_) => "tables, by name".into(),
        Kind::UsageDie => "d4, d6, d8, d10, d12 or d20".into(),
        Kind::PlainDie => format!("a die from d2 to d{MAX_SIDES}"),
        Kind::Chain => format!("a list of dice from d2 to d{MAX_SIDES}"),
        Kind::Text => "text".into(),
        Kind::Table(_) => "a table".into(),
    };
    key.or_word.map_or_else(|| own.clone(), |word| format!("{own}, or `{}`", word.name))
}

/// The sides of `d6`, `D6`, `1d6` or `Ud6`.
pub(crate) fn sides(text: &str) -> Option<i64> {
    let text = fold(text);
    let (count, sides) = text.split_once('d')?;
    matches!(count, "" | "1" | "u").then(|| sides.parse().ok()).flatten()
}

/// Whether `text` has a plus that the key's values never need, and so may mean "this much more".
pub(crate) fn has_idle_plus(key: &Key, text: &str) -> bool {
    text.trim_start().starts_with('+')
        && matches!(key.kind, Kind::Whole(0.., _) | Kind::Dice | Kind::Amount(_))
}

pub(crate) fn ambiguous_plus(path: &str, text: &str, place: &Place) -> Mistake {
    let cause = format!("{path} is {}, which could be the value or an increase", quote(text));
    place.mistake(cause, "write the value that it should come to, with no plus")
}

/// A plus before a digit is part of a name, as in `sword +1`.
pub(crate) fn split_names(text: &str) -> Vec<&str> {
    let separates = |&(at, sign): &(usize, &str)| {
        sign != "+" || !text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let ends = text.match_indices([',', ';', '+']).filter(separates).map(|(at, _)| at).chain([text.len()]);
    let names = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
    names.map(|name| name.trim().trim_matches(['[', ']'])).filter(|name| !name.is_empty()).collect()
}

struct Reader<'a> {
    key: &'a Key,
    path: String,
    place: &'a Place,
}

impl Reader<'_> {
    fn refuse(&self, text: &str, fix: Option<String>) -> Mistake {
        let shown = if text.is_empty() { "empty".to_owned() } else { quote(text) };
        let fix = fix.unwrap_or_else(|| format!("use {}", describe(self.key)));
        self.place.mistake(format!("{} cannot be {shown}", self.path), fix)
    }

    fn single(&self, text: &str) -> Result<Value, Mistake> {
        if let Some(word) = self.key.or_word.filter(|word| word.is(text)) {
            return Ok(word.name.into());
        }
        if has_idle_plus(self.key, text) && !matches!(self.key.default, Fallback::Whole(0)) {
            return Err(ambiguous_plus(&self.path, text, self.place));
        }
        match self.key.kind {
            Kind::Whole(..)
                if self.key.takes_dice
                    && text.parse::<Dice>().map_or(text.contains(['d', 'D']), |dice| dice.count() > 0) =>
            {
                self.dice(text)
            }
            Kind::Whole(min, max) => self.whole(text, min, max),
            Kind::Share => self.share(text, 0.0),
            Kind::PositiveShare => self.share(text, f64::MIN_POSITIVE),
            Kind::Flag if YES.is(text) => Ok(true.into()),
            Kind::Flag if NO.is(text) => Ok(false.into()),
            Kind::Word(words) => self.word(words, text),
            Kind::Dice => self.dice(text),
            Kind::Amount(words) => self.amount(words, text),
            Kind::UsageDie => self.plain_die(text).and_then(|die| {
                let on_chain = self.key.choices().unwrap_or_default().iter().any(|choice| die == *choice);
                if on_chain { Ok(die) } else { Err(self.refuse(text, None)) }
            }),
            Kind::PlainDie => self.plain_die(text),
            Kind::Text if text.is_empty() => Err(self.refuse(text, Some("fill it in, or remove it".into()))),
            Kind::Text => Ok(text.into()),
            _ => Err(self.refuse(text, None)),
        }
    }

    fn whole(&self, text: &str, min: i64, max: i64) -> Result<Value, Mistake> {
        // A skill out of 100 is naturally written as a percentage.
        let digits = if max == 100 { text.strip_suffix('%').unwrap_or(text) } else { text };
        match sides(text).filter(|_| self.key.takes_die).map_or_else(|| whole(digits), Ok) {
            Ok(number) if (min..=max).contains(&number) => Ok(number.into()),
            Err(NotWhole::Ambiguous) => Err(self.place.mistake(
                format!("{} is {}, which could be decimals or thousands", self.path, quote(text)),
                "write the number with no point or comma",
            )),
            _ => Err(self.refuse(text, None)),
        }
    }

    fn share(&self, text: &str, least: f64) -> Result<Value, Mistake> {
        match parse_number(text) {
            Some(share) if (least..=1.0).contains(&share) => Ok(share.into()),
            Some(percent) if percent > 1.0 && percent <= 100.0 && !text.contains(['%', '/']) => {
                Err(self.refuse(text, Some(format!("it is a share of 1; did you mean \"{percent}%\"?"))))
            }
            _ => Err(self.refuse(text, None)),
        }
    }

    fn word(&self, words: &[Word], text: &str) -> Result<Value, Mistake> {
        find(words, text).map(|word| word.name.into()).ok_or_else(|| {
            self.refuse(text, nearest(words.iter().flat_map(Spelt::spellings), text).map(did_you_mean))
        })
    }

    fn dice(&self, text: &str) -> Result<Value, Mistake> {
        if let Some((Ok(low), Ok(high))) =
            text.split_once(['-', '–']).map(|(low, high)| (whole(low), whole(high)))
            && low < high
        {
            let cause = format!("{} is {}, which could be a range or a subtraction", self.path, quote(text));
            return Err(self.place.mistake(cause, "write the dice, as in `d6` for 1 to 6, or one number"));
        }
        // Spreadsheets write a constant as `5.0`.
        let notation = whole(text).map_or_else(|_| text.to_owned(), |constant| constant.to_string());
        let dice: Dice =
            notation.parse().map_err(|error: NotationError| self.refuse(text, Some(error.to_string())))?;
        let totals = dice.totals();
        match [*totals.end(), *totals.start()]
            .map(i64::from)
            .into_iter()
            .find(|total| total.abs() > MAX_DAMAGE)
        {
            Some(total) => Err(self.place.mistake(
                format!("{} can come to {total}, and the limit is ±{MAX_DAMAGE}", self.path),
                "use fewer or smaller dice",
            )),
            None => Ok(dice.to_string().into()),
        }
    }

    /// The numbers that it names are known only in play, so any will do to check its form.
    fn amount(&self, words: &[Word], text: &str) -> Result<Value, Mistake> {
        let spelt = with_names(text, |name| find(words, name).map(|word| word.name.to_owned()));
        let form = with_names(&spelt, |name| find(words, name).map(|_| "1".to_owned()));
        if form == spelt {
            let near = || {
                text.split(|c: char| !c.is_alphabetic())
                    .filter(|name| name.len() > 3)
                    .find_map(|name| nearest(words.iter().flat_map(Spelt::spellings), name))
            };
            return self.dice(text).map_err(|mistake| {
                near().map_or(mistake, |near| self.refuse(text, Some(did_you_mean(near))))
            });
        }
        let rest = spelt.strip_prefix(WEAPON.name).map(str::trim);
        if rest.unwrap_or(&spelt).contains(WEAPON.name)
            || rest.is_some_and(|rest| !rest.is_empty() && !rest.starts_with(['+', '-']))
        {
            return Err(
                self.refuse(text, Some("put `weapon` first and only add to it, as in `weapon + d4`".into()))
            );
        }
        form.parse::<Dice>().map_err(|error| self.refuse(text, Some(error.to_string())))?;
        Ok(spelt.into())
    }

    fn plain_die(&self, text: &str) -> Result<Value, Mistake> {
        let sides = sides(text).filter(|sides| (2..=MAX_SIDES).contains(sides));
        sides.map(|sides| format!("d{sides}").into()).ok_or_else(|| self.refuse(text, None))
    }

    /// A TOML list, or text such as `attack, damage` or `attack+damage`.
    fn list(
        &self,
        node: &Node,
        least: usize,
        most: usize,
        item: impl Fn(&str) -> Result<Value, Mistake>,
    ) -> Result<Vec<Value>, Mistake> {
        let texts: Vec<&str> = match &node.shape {
            Shape::Text(text) if NONE.is(text) => Vec::new(),
            Shape::Text(_) if matches!(self.key.kind, Kind::Names(_)) => split_names(node.text(&self.path)?),
            Shape::Text(_) => {
                let separator = |c: char| c.is_whitespace() || ",;+/>[]".contains(c);
                node.text(&self.path)?.split(separator).filter(|part| !part.is_empty()).collect()
            }
            Shape::List(items) => {
                let what = format!("each entry of {}", self.path);
                items.iter().map(|item| item.text(&what)).collect::<Result<_, _>>()?
            }
            Shape::Table(_) => return Err(self.refuse("{…}", None)),
        };
        if !(least..=most).contains(&texts.len()) {
            let cause = format!("{} has {} entries", self.path, texts.len());
            return Err(self.place.mistake(cause, format!("give it from {least} to {most}")));
        }
        texts.into_iter().map(item).collect()
    }
}
