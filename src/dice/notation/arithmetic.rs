//! Comparisons, sums, products, brackets and functions, from the loosest binding to the tightest.

use super::{Parsed, Parser};
use crate::dice::error::Cause;
use crate::dice::handful::{Handful, Keep};
use crate::dice::operator::{Operator, Rounding};
use crate::dice::sum::{Roll, Sum};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Sum> {
        self.count_start = self.input.next_place();
        let outer = std::mem::replace(&mut self.expression_start, self.count_start);
        let mut sum = self.sum()?;
        let place = self.input.next_place();
        if let Some(relation) = self.input.relation() {
            let right = self.sum()?;
            sum = self.input.locate(place, sum.combined(Operator::Compare(relation), right))?;
        }
        self.expression_start = outer;
        Ok(sum)
    }

    fn sum(&mut self) -> Parsed<Sum> {
        let mut sum = Sum::default();
        loop {
            let subtracted = self.signs();
            let start = self.input.next_place();
            let (term, _) = self.product(Rounding::Down)?;
            sum = self.input.locate(start, sum.plus(if subtracted { term.negated() } else { term }))?;
            if !matches!(self.input.rest(), ['+' | '-', ..]) {
                return Ok(sum);
            }
        }
    }

    /// Reads any signs, and says whether they come to a minus.
    fn signs(&mut self) -> bool {
        std::iter::from_fn(|| self.input.eat_any(["+", "-"])).fold(false, |minus, sign| minus ^ (sign == "-"))
    }

    /// Also says whether the last thing done is a division.
    fn product(&mut self, rounding: Rounding) -> Parsed<(Sum, bool)> {
        let (mut product, mut is_quotient) = (self.factor()?, false);
        loop {
            let place = self.input.next_place();
            // After a number an x is as likely to repeat a roll, or to be a slip for d.
            let is_x = product.as_constant().is_none() && self.input.eat_word(["x"]).is_some();
            let operator = match is_x.then_some("*").or_else(|| self.input.eat_any(["*", "//", "/"])) {
                Some("*") => Operator::Multiply,
                Some(_) => Operator::Divide(rounding),
                None => return Ok((product, is_quotient)),
            };
            is_quotient = operator != Operator::Multiply;
            self.divisions += usize::from(is_quotient);
            let right = self.factor()?;
            product = self.input.locate(place, product.combined(operator, right))?;
        }
    }

    fn factor(&mut self) -> Parsed<Sum> {
        let is_negative = self.signs();
        let start = self.input.next_place();
        let factor = if let Some(bracket) = self.input.eat_any(["(", "["]) {
            let inside = match self.input.eat_word(["highest", "lowest"]) {
                Some(end) => self.kept_of(end, start)?,
                None => self.expression()?,
            };
            self.close(if bracket == "(" { ")" } else { "]" })?;
            inside
        } else if self.input.eat("{") {
            self.group(start)?
        } else if let Some(name) = self.input.eat_word(["max", "min", "abs", "floor", "ceil", "round"]) {
            self.function(name, start)?
        } else {
            match self.input.number()? {
                count if self.input.is_at_die() => self.handful(start, count.unwrap_or(1) as u32)?,
                Some(number) => Sum::number(number),
                None => return self.unexpected(),
            }
        };
        self.labels()?;
        Ok(if is_negative { factor.negated() } else { factor })
    }

    fn function(&mut self, name: &'static str, start: usize) -> Parsed<Sum> {
        if !self.input.eat("(") {
            return self.input.fail(start, Cause::NoBrackets(name));
        }
        let result = match name {
            "max" => best(Operator::Max, self.list()?),
            "min" => best(Operator::Min, self.list()?),
            "abs" => self.expression()?.combined(Operator::Distance, Sum::default()),
            "floor" => self.rounded(Rounding::Down)?,
            "ceil" => self.rounded(Rounding::Up)?,
            _ => self.rounded(Rounding::Nearest)?,
        };
        let result = self.input.locate(start, result)?;
        self.close(")").map(|()| result)
    }

    /// No fraction is ever carried, so only the result of a single division can be rounded another way.
    fn rounded(&mut self, rounding: Rounding) -> Parsed<Result<Sum, Cause>> {
        let before = self.divisions;
        let (quotient, is_quotient) = self.product(rounding)?;
        let is_alone = self.divisions == before + 1 && !matches!(self.input.rest(), ['+' | '-', ..]);
        Ok(if is_quotient && is_alone { Ok(quotient) } else { Err(Cause::RoundsMore) })
    }

    /// Reads the rest of `[highest 3 of 4d6]`, up to its bracket.
    fn kept_of(&mut self, end: &str, start: usize) -> Parsed<Sum> {
        let (Some(kept @ 1..), true) = (self.input.number()?, self.input.eat("of")) else {
            return self.input.fail(start, Cause::KeptOf);
        };
        let kept = kept as u32;
        let keep = Some(if end == "highest" { Keep::Highest(kept) } else { Keep::Lowest(kept) });
        let is_plain =
            |dice: &Handful| dice.keep.is_none() && !dice.counts_successes() && dice.die.max_rolls == 1;
        let result = match self.factor()?.as_roll() {
            Some(Roll::Handful(dice)) if kept > dice.count => {
                Err(Cause::KeepsTooMany { kept, count: dice.count })
            }
            Some(Roll::Handful(dice)) if is_plain(dice) => {
                Sum::of(Roll::Handful(Box::new(Handful { keep, ..*dice.clone() })))
            }
            _ => Err(Cause::KeptOf),
        };
        self.input.locate(start, result)
    }

    /// Reads the rest of `{d8,d6}kh1`.
    fn group(&mut self, start: usize) -> Parsed<Sum> {
        let rolls = self.list()?;
        self.close("}")?;
        let result = match (self.input.eat_word(["kh", "kl", "k"]), self.input.number()?) {
            (Some(word), None | Some(1)) if rolls.len() > 1 => {
                best(if word == "kl" { Operator::Min } else { Operator::Max }, rolls)
            }
            _ => Err(Cause::Group),
        };
        self.input.locate(start, result)
    }

    fn list(&mut self) -> Parsed<Vec<Sum>> {
        let mut rolls = vec![self.expression()?];
        while self.input.eat_any([",", ";"]).is_some() {
            rolls.push(self.expression()?);
        }
        Ok(rolls)
    }
}

fn best(operator: Operator, mut rolls: Vec<Sum>) -> Result<Sum, Cause> {
    if rolls.len() < 2 {
        return Err(Cause::OneOperand);
    }
    let first = rolls.remove(0);
    rolls.into_iter().try_fold(first, |best, roll| best.combined(operator, roll))
}
