//! Dice that show the faces of a worked example.

use crate::engine::{EngineError, sampling::random::Stream};

/// Faces given in advance.
pub(crate) struct GivenFaces<'a> {
    faces: &'a [u32],
    asked: usize,
    /// Rolls on once the faces have run out.
    spare: Stream,
    /// The first face that its die does not have, as (place, sides).
    misfit: Option<(usize, u32)>,
}

impl<'a> GivenFaces<'a> {
    pub(crate) fn new(faces: &'a [u32]) -> Self {
        Self { faces, asked: 0, spare: Stream::new(0, 0, 0), misfit: None }
    }

    pub(crate) fn face(&mut self, sides: u32) -> u32 {
        let face = self.faces.get(self.asked).copied().unwrap_or_else(|| self.spare.face(sides));
        if !(1..=sides).contains(&face) {
            self.misfit.get_or_insert((self.asked, sides));
        }
        self.asked += 1;
        face.clamp(1, sides)
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.asked > self.faces.len()
    }

    /// Fails unless each face was rolled, on a die that has it.
    pub(crate) fn finish(self) -> Result<(), EngineError> {
        let fault = match self.misfit {
            Some((place, sides)) => {
                format!("roll {} is of a d{sides}, which cannot show {}", place + 1, self.faces[place])
            }
            None if self.asked < self.faces.len() => {
                format!("only {} of the {} were rolled", self.asked, self.faces.len())
            }
            None => return Ok(()),
        };
        Err(EngineError::GivenFaces(fault))
    }
}
