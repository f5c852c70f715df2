//! The one spelling of each expression, which reads back to the same roll.

use super::die::{Explosion, ExplosionKind};
use super::faces::{FaceRange, Faces, Relation};
use super::handful::{Handful, Keep};
use super::operator::{Operator, Rounding};
use super::sum::{Roll, Sum};
use std::fmt::{Display, Formatter, Result};

impl Display for Sum {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.as_roll() {
            Some(roll) => write!(f, "{roll}"),
            None => f.write_str(&self.addition()),
        }
    }
}

impl Sum {
    /// Whether the constant is written first: `10-d6` reads better than `-d6+10`.
    pub(super) fn constant_leads(&self) -> bool {
        self.terms.first().is_none_or(|first| first.subtracted && self.constant > 0)
    }

    /// The sum with every comparison in brackets, so that none can be taken to cover more than it does.
    fn addition(&self) -> String {
        let mut text = if self.constant_leads() { self.constant.to_string() } else { String::new() };
        for term in &self.terms {
            let sign = match term.subtracted {
                true => "-",
                false if text.is_empty() => "",
                false => "+",
            };
            text += &format!("{sign}{}", bracketed(&term.roll, term.roll.compares()));
        }
        if !self.constant_leads() && self.constant != 0 {
            text += &format!("{:+}", self.constant);
        }
        text
    }

    /// The sum as one side of `*` or `/`.
    fn factor(&self, is_left: bool) -> String {
        let is_bare = match self.as_roll() {
            Some(Roll::Operation(Operator::Multiply | Operator::Divide(Rounding::Down), ..)) => is_left,
            Some(roll) => !roll.compares(),
            None => self.as_constant().is_some_and(|number| number >= 0),
        };
        bracketed(self, !is_bare)
    }
}

fn bracketed(inner: impl Display, is_needed: bool) -> String {
    if is_needed { format!("({inner})") } else { inner.to_string() }
}

impl Roll {
    fn compares(&self) -> bool {
        match self {
            Self::Handful(handful) => handful.counts_successes(),
            Self::Operation(operator, ..) => matches!(operator, Operator::Compare(_)),
        }
    }
}

impl Display for Roll {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (operator, left, right) = match self {
            Self::Handful(handful) => return write!(f, "{handful}"),
            Self::Operation(operator, left, right) => (operator, left, right),
        };
        let product = |sign| format!("{}{sign}{}", left.factor(true), right.factor(false));
        match operator {
            Operator::Multiply => f.write_str(&product('*')),
            Operator::Divide(Rounding::Down) => f.write_str(&product('/')),
            Operator::Divide(Rounding::Up) => write!(f, "ceil({})", product('/')),
            Operator::Divide(Rounding::Nearest) => write!(f, "round({})", product('/')),
            Operator::Max => write!(f, "max({left},{right})"),
            Operator::Min => write!(f, "min({left},{right})"),
            Operator::Distance => write!(f, "abs({left})"),
            Operator::Compare(relation) => {
                let ends_in_number = left.terms.is_empty() || (left.constant != 0 && !left.constant_leads());
                write!(f, "{}{relation}{}", bracketed(left, !ends_in_number), right.addition())
            }
        }
    }
}

impl Display for Handful {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let modifiers = &self.die.modifiers;
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        write!(f, "d{}", self.die.faces)?;
        let short = |condition: FaceRange| match condition {
            FaceRange { relation: Relation::Equal, value: face @ 0.. } => face.to_string(),
            _ => condition.to_string(),
        };
        for &condition in &modifiers.reroll {
            write!(f, "{}{}", if modifiers.reroll_once { "ro" } else { "r" }, short(condition))?;
        }
        modifiers.min.map_or(Ok(()), |min| write!(f, "min{min}"))?;
        modifiers.max.map_or(Ok(()), |max| write!(f, "max{max}"))?;
        modifiers.success.map_or(Ok(()), |success| write!(f, "{success}"))?;
        modifiers.failure.map_or(Ok(()), |failure| write!(f, "f{}", short(failure)))?;
        if let Some(Explosion { kind, on }) = modifiers.explosion {
            f.write_str(match kind {
                ExplosionKind::Once => "xo",
                ExplosionKind::Penetrating => "!p",
                ExplosionKind::Repeating if self.keep.is_some() => "!!",
                ExplosionKind::Repeating if on.is_some() => "x",
                ExplosionKind::Repeating => "!",
            })?;
            on.map_or(Ok(()), |on| write!(f, "{on}"))?;
        }
        match self.keep {
            Some(Keep::Highest(kept)) => write!(f, "kh{kept}"),
            Some(Keep::Lowest(kept)) => write!(f, "kl{kept}"),
            None => Ok(()),
        }
    }
}

/// Writes what follows the `d`.
impl Display for Faces {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.sides() {
            Some(sides) if Self::digits(sides).is_none() => write!(f, "{sides}"),
            _ if self.dice > 1 => write!(f, "{}", self.max()),
            _ if self.is_fudge() => f.write_str("F"),
            _ => {
                let list = self.list(|face, times| format!("{face}:{times}"), "..");
                write!(f, "{{{}}}", list.join(","))
            }
        }
    }
}

impl Faces {
    /// The faces one by one, with long runs of equal or consecutive faces shortened.
    pub(super) fn list(&self, repeated: impl Fn(i32, usize) -> String, to: &str) -> Vec<String> {
        const LONG: usize = 5;
        let (mut items, mut rest) = (Vec::new(), &self.values[..]);
        while let Some(&first) = rest.first() {
            let run = |step| rest.iter().zip(0..).take_while(|&(&face, i)| face == first + i * step).count();
            let (item, length) = match (run(0), run(1)) {
                (equal @ LONG.., _) => (repeated(first, equal), equal),
                (_, rising @ LONG..) => (format!("{first}{to}{}", rest[rising - 1]), rising),
                _ => (first.to_string(), 1),
            };
            items.push(item);
            rest = &rest[length..];
        }
        items
    }
}

impl Display for FaceRange {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}{}", self.relation, self.value)
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
            Self::Over => ">",
            Self::Under => "<",
        })
    }
}
