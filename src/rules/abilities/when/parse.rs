//! From the text of a `when` to its meaning.

use super::{Bound, Clause, Comparison, Quantity, When, Whose};
use crate::rules::{keys::Word, spelling::fold};
use std::cmp::Ordering::{Equal, Greater, Less};

/// What a `when` can name.
pub(in crate::rules::abilities) struct Names<'a> {
    /// Each name of each trait, with its number.
    pub(in crate::rules::abilities) traits: Vec<(&'a str, usize)>,
    /// Empty for a step that has no name.
    pub(in crate::rules::abilities) steps: Vec<&'a str>,
    pub(in crate::rules::abilities) quantities: &'static [Word],
}

/// A cause, and a fix.
type Mistake = (String, String);

const MAX_DEPTH: usize = 20;

const QUANTITIES: [(Quantity, &[&str]); 8] = [
    (Quantity::Hp, &["hp", "pg", "pv"]),
    (Quantity::Round, &["round", "ronda", "asalto"]),
    (Quantity::Step, &["step", "paso"]),
    (Quantity::Allies, &["allies", "aliados"]),
    (Quantity::Enemies, &["enemies", "enemigos"]),
    (Quantity::Distance, &["distance", "distancia"]),
    (Quantity::Surprise, &["surprise", "sorpresa"]),
    (Quantity::Ongoing, &["ongoing", "continuo"]),
];
const OWNERS: [(Whose, &[&str]); 3] = [
    (Whose::Target, &["target", "objetivo"]),
    (Whose::Ally, &["ally", "aliado"]),
    (Whose::Own, &["self", "me", "my", "yo"]),
];
const OR: [&str; 3] = ["or", "o", "u"];
const AND: [&str; 3] = ["and", "y", "e"];
const NOT: [&str; 2] = ["not", "no"];

/// "did you mean …?", if any of the names is close to what was written.
pub(crate) fn nearest<'a>(written: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let scored = names.map(|name| (strsim::jaro_winkler(&fold(written), &fold(name)), name));
    scored
        .filter(|&(score, _)| score > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| format!("did you mean `{name}`?"))
}

impl When {
    pub(in crate::rules::abilities) fn parse(text: &str, names: &Names<'_>) -> Result<Self, Mistake> {
        let mut parser = Parser { tokens: tokens(text), next: 0, names };
        let when = parser.any(0)?;
        match parser.peek() {
            Some(token) => Err(unexpected(Some(token), "`and` or `or`")),
            None if when.can_hold() => Ok(when),
            None => Err((
                format!("`{text}` can never be true"),
                "check its numbers, and whether `and` should be `or`".into(),
            )),
        }
    }
}

/// All in a condition that could be the name of a trait.
pub(crate) fn names_in(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let ends_name = |token: &&str| !is_part_of_name(token) || NOT.contains(&token.to_lowercase().as_str());
    let name =
        |words: &[&str]| words.join(" ").rsplit('.').next().unwrap_or_default().replace(['"', '\''], "");
    tokens.split(ends_name).filter(|words| !words.is_empty()).map(name).collect()
}

/// A condition with a number in place of the name of each step that `number_of` knows.
pub(crate) fn with_steps_numbered(text: &str, number_of: impl Fn(&str) -> Option<usize>) -> String {
    let tokens = tokens(text);
    let runs = tokens.chunk_by(|a, b| is_part_of_name(a) && is_part_of_name(b));
    let mut parts: Vec<_> = runs.map(|words| words.join(" ")).collect();
    let mut has_changed = false;
    for at in 2..parts.len() {
        let subject = fold(parts[at - 2].rsplit([' ', '.']).next().unwrap_or_default());
        if QUANTITIES.iter().any(|(own, words)| *own == Quantity::Step && words.contains(&subject.as_str()))
            && let Some(number) = number_of(&parts[at].replace(['"', '\''], ""))
        {
            (parts[at], has_changed) = (number.to_string(), true);
        }
    }
    if has_changed { parts.join(" ") } else { text.to_owned() }
}

fn is_part_of_name(token: &str) -> bool {
    !token.starts_with(|first| is_sign(first) || "()%".contains(first))
        && ![OR, AND].concat().contains(&token.to_lowercase().as_str())
}

fn is_sign(letter: char) -> bool {
    "<>=!≤≥≠&|".contains(letter)
}

/// Words and numbers, runs of signs, brackets, and quoted names with their quotes.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let len = match first {
            '(' | ')' | '%' => Some(1),
            '"' | '\'' => rest[1..].find(first).map(|end| end + 2),
            _ if is_sign(first) => rest.find(|letter| !is_sign(letter)),
            _ => rest
                .find(|letter: char| letter.is_whitespace() || is_sign(letter) || "()%\"".contains(letter)),
        };
        let (token, after) = rest.split_at(len.unwrap_or(rest.len()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

fn unexpected(found: Option<&str>, wanted: &str) -> Mistake {
    let fix = match found {
        Some("&&" | "&") => "write `and`".to_owned(),
        Some("||" | "|") => "write `or`".to_owned(),
        Some("!") => "write `not`".to_owned(),
        Some("=<" | "=>") => "write `<=` or `>=`".to_owned(),
        _ => "write something like `hp <= 50% and not target.webbed`".to_owned(),
    };
    let found = found.map_or("the end".to_owned(), |token| format!("`{token}`"));
    (format!("the condition has {found} where {wanted} should be"), fix)
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    next: usize,
    names: &'a Names<'a>,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.next).copied()
    }

    fn takes(&mut self, words: &[&str]) -> bool {
        let is_there = self.peek().is_some_and(|token| words.contains(&token.to_lowercase().as_str()));
        self.next += usize::from(is_there);
        is_there
    }

    fn any(&mut self, depth: usize) -> Result<When, Mistake> {
        let mut parts = vec![self.all(depth)?];
        while self.takes(&OR) {
            parts.push(self.all(depth)?);
        }
        Ok(When::Any(parts))
    }

    fn all(&mut self, depth: usize) -> Result<When, Mistake> {
        let mut parts = vec![self.part(depth)?];
        while self.takes(&AND) {
            parts.push(self.part(depth)?);
        }
        Ok(When::All(parts))
    }

    fn part(&mut self, depth: usize) -> Result<When, Mistake> {
        if depth > MAX_DEPTH {
            return Err((
                format!("the condition is nested more than {MAX_DEPTH} deep"),
                "use fewer brackets".into(),
            ));
        }
        if self.takes(&NOT) {
            return Ok(When::Not(Box::new(self.part(depth + 1)?)));
        }
        if !self.takes(&["("]) {
            return self.clause();
        }
        let inner = self.any(depth + 1)?;
        if self.takes(&[")"]) { Ok(inner) } else { Err(unexpected(self.peek(), "`)`")) }
    }

    /// One word or several, up to whatever cannot be part of a name.
    fn name(&mut self, wanted: &str) -> Result<String, Mistake> {
        let words: Vec<_> = self.tokens[self.next..]
            .iter()
            .copied()
            .take_while(|token| is_part_of_name(token))
            .map(|word| word.trim_matches(['"', '\'']))
            .collect();
        self.next += words.len();
        if words.is_empty() { Err(unexpected(self.peek(), wanted)) } else { Ok(words.join(" ")) }
    }

    fn clause(&mut self) -> Result<When, Mistake> {
        let written = self.name("a name")?;
        let (whose, name) = match written.split_once('.') {
            None => (Whose::Own, written.as_str()),
            Some((owner, name)) => {
                let known = OWNERS.iter().find(|(_, words)| words.contains(&fold(owner).as_str()));
                let fix = || {
                    nearest(owner, ["target", "ally"].into_iter())
                        .unwrap_or("write `target.` or `ally.`".into())
                };
                (
                    known.ok_or_else(|| (format!("`{owner}` is nobody that a condition knows"), fix()))?.0,
                    name.trim(),
                )
            }
        };
        let comparison = match self.peek() {
            Some("<") => Some(&[Less][..]),
            Some("<=" | "≤") => Some(&[Less, Equal][..]),
            Some("=" | "==") => Some(&[Equal][..]),
            Some("!=" | "<>" | "≠") => Some(&[Less, Greater][..]),
            Some(">=" | "≥") => Some(&[Equal, Greater][..]),
            Some(">") => Some(&[Greater][..]),
            _ => None,
        };
        self.next += usize::from(comparison.is_some());
        let known_trait =
            self.names.traits.iter().find(|(known, _)| fold(known) == fold(name)).map(|known| known.1);
        let clause = match (known_trait, self.quantity(name), comparison) {
            (Some(number), _, None) => Clause::Has(number),
            (_, Some(quantity), Some(orderings)) => {
                Clause::Compare(quantity, Comparison::of(orderings), self.bound(quantity)?)
            }
            (_, Some(Quantity::Hp | Quantity::Round | Quantity::Step), None) => {
                return Err(unexpected(self.peek(), "a comparison"));
            }
            (_, Some(quantity), None) => {
                Clause::Compare(quantity, Comparison::of(&[Greater]), Bound::Number(0))
            }
            (Some(_), None, Some(_)) => {
                return Err((
                    format!("`{name}` is a trait, not a number"),
                    format!("write `{written}` or `not {written}` alone"),
                ));
            }
            (None, None, _) => return Err(self.unknown(name)),
        };
        match (whose, clause) {
            (Whose::Ally, Clause::Compare(..)) => Err((
                format!("`{written}`: only a trait can be asked of an ally"),
                "use `affects = \"ally\"` and `target.`".into(),
            )),
            (
                Whose::Target,
                Clause::Compare(
                    Quantity::Round
                    | Quantity::Step
                    | Quantity::Distance
                    | Quantity::Allies
                    | Quantity::Enemies
                    | Quantity::Surprise,
                    ..,
                ),
            ) => Err((format!("`{name}` does not belong to the target"), format!("write `{name}` alone"))),
            _ => Ok(When::Clause(whose, clause)),
        }
    }

    fn quantity(&self, name: &str) -> Option<Quantity> {
        let is_it = |known: &&str| fold(known) == fold(name);
        let own =
            self.names.quantities.iter().find(|word| is_it(&word.name) || word.spellings.iter().any(is_it));
        let common = QUANTITIES.iter().find(|(_, words)| words.iter().any(is_it));
        common.map(|&(quantity, _)| quantity).or(own.map(|word| Quantity::System(word.name)))
    }

    fn unknown(&self, name: &str) -> Mistake {
        let quantities = QUANTITIES
            .iter()
            .map(|(_, words)| words[0])
            .chain(self.names.quantities.iter().map(|word| word.name));
        let all = || format!("name a trait, or one of {}", quantities.clone().collect::<Vec<_>>().join(", "));
        let fix = nearest(name, quantities.clone().chain(self.names.traits.iter().map(|known| known.0)))
            .unwrap_or_else(all);
        (format!("`{name}` is neither a trait nor a number that a condition can read"), fix)
    }

    fn bound(&mut self, quantity: Quantity) -> Result<Bound, Mistake> {
        let written = self.name("a number")?;
        if self.takes(&["%"]) {
            let percent = written
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|percent| (0.0..=100.0).contains(percent));
            return match percent {
                Some(percent) if quantity == Quantity::Hp => Ok(Bound::Share(percent / 100.0)),
                _ => Err((
                    format!("`{written}%` is not a share of hit points"),
                    "compare `hp` with 0% to 100%".into(),
                )),
            };
        }
        let steps = &self.names.steps;
        let step = steps.iter().position(|step| quantity == Quantity::Step && fold(step) == fold(&written));
        let is_die = matches!(quantity, Quantity::System(_) | Quantity::Ongoing);
        let number =
            written.strip_prefix(['d', 'D']).filter(|_| is_die).unwrap_or(&written).parse::<i16>().ok();
        match (step, number) {
            (Some(step), _) => Ok(Bound::Number(step as i32 + 1)),
            (None, Some(number)) => Ok(Bound::Number(number.into())),
            (None, None) if quantity == Quantity::Step => {
                let fix =
                    nearest(&written, steps.iter().copied()).unwrap_or("give that step a `name`".into());
                Err((format!("there is no step called `{written}`"), fix))
            }
            (None, None) => Err((
                format!("`{written}` is not a whole number"),
                "write points, as in `hp <= 5`, or a share, as in `hp <= 50%`".into(),
            )),
        }
    }
}
