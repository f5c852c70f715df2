//! The faces of a die, and the conditions that pick some of them.

/// The numbers on a die, each as likely as the others.
#[derive(Clone)]
pub(super) struct Faces {
    /// Ascending, and never empty.
    pub values: Vec<i32>,
    /// The dice picked up: 1, or one d6 for each digit of a `d66` or `d666`.
    pub dice: u32,
}

impl Faces {
    pub fn listed(values: impl IntoIterator<Item = i32>) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        Self { values, dice: 1 }
    }

    /// What `d` and this number stand for.
    pub fn named(number: i32) -> Self {
        let add_digit = |values: Vec<i32>, _| {
            values.into_iter().flat_map(|value| (1..=6).map(move |digit| 10 * value + digit)).collect()
        };
        match Self::digits(number) {
            Some(dice) => Self { values: (0..dice).fold(vec![0], add_digit), dice },
            None => Self::listed(1..=number),
        }
    }

    /// How many d6 make up a die such as `d66`, which is read digit by digit.
    pub fn digits(number: i32) -> Option<u32> {
        matches!(number, 66 | 666).then(|| number.ilog10() + 1)
    }

    /// The number of sides of an ordinary die, numbered from 1.
    pub fn sides(&self) -> Option<i32> {
        self.values.iter().zip(1..).all(|(&value, side)| value == side).then(|| self.max())
    }

    pub fn is_fudge(&self) -> bool {
        self.values == [-1, 0, 1]
    }

    pub fn min(&self) -> i32 {
        self.values[0]
    }

    pub fn max(&self) -> i32 {
        self.values[self.values.len() - 1]
    }

    /// Whether the condition names a face, or for an inequality a number between two faces.
    pub fn has(&self, FaceRange { relation, value }: FaceRange) -> bool {
        match relation {
            Relation::Equal => self.values.contains(&value),
            _ => (self.min()..=self.max()).contains(&value),
        }
    }

    pub fn roll(&self, face: &mut impl FnMut(u32) -> u32) -> i32 {
        match self.dice {
            1 => pick(&self.values, face),
            dice => (0..dice).fold(0, |digits, _| 10 * digits + face(6) as i32),
        }
    }
}

/// What one face of a die does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    /// The successes that it adds, or takes away if negative.
    pub(crate) worth: i32,
    /// Whether the die is then rolled again, and that roll counts too.
    pub(crate) explodes: bool,
}

/// One of `values`, chosen by a die with a side for each.
pub(super) fn pick(values: &[i32], face: &mut impl FnMut(u32) -> u32) -> i32 {
    values[(face(values.len() as u32) as usize).clamp(1, values.len()) - 1]
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    AtLeast,
    AtMost,
    Over,
    Under,
}

impl Relation {
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::Over => left > right,
            Self::Under => left < right,
        }
    }
}

/// The faces that a rule applies to, such as `>=5`.
#[derive(Clone, Copy)]
pub(super) struct FaceRange {
    pub relation: Relation,
    pub value: i32,
}

impl FaceRange {
    pub fn exactly(value: i32) -> Self {
        Self { relation: Relation::Equal, value }
    }

    pub fn holds(self, face: i32) -> bool {
        self.relation.holds(face.into(), self.value.into())
    }

    /// The same faces, without `>` or `<`.
    pub fn inclusive(self) -> Self {
        match self.relation {
            Relation::Over => Self { relation: Relation::AtLeast, value: self.value + 1 },
            Relation::Under => Self { relation: Relation::AtMost, value: self.value - 1 },
            _ => self,
        }
    }
}
