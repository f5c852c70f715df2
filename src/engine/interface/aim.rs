//! How the rules say whom an action is for, and ask who else is there.

use super::day::{Side, Targeting};
use crate::dice::Role;

/// The last range band.
pub(crate) const FARTHEST: u8 = 3;

/// The candidates for an action's target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Whom {
    #[default]
    Nobody,
    Enemies,
    /// The actor is one of them.
    Allies,
    /// All but the actor.
    Everyone,
    /// Allies who are out of this fight, or have yet to join it.
    FallenAllies,
    /// The target of the procedure before.
    Same,
}

/// How the engine finds the target of a combatant's next procedure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Aim {
    pub(crate) whom: Whom,
    pub(crate) targeting: Targeting,
    /// Otherwise the nearest come first.
    pub(crate) any_range: bool,
    /// Leaves out those who have been its target since its aim last did not resume. That is how the rules go through
    /// several victims one by one, or turn a target down. The fight does not end meanwhile.
    pub(crate) resumes: bool,
}

/// A test of one combatant, which the rules number and answer in [`Rules::passes`](super::rules::Rules::passes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Filter {
    pub(crate) kind: u8,
    pub(crate) number: u16,
}

/// Who is left out of a [`Search`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Except {
    Nobody,
    Participant(Role),
    /// Those whom an aim that resumes would leave out after this procedure.
    Tried,
}

/// Describes some of the combatants in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Search {
    /// With none, both sides but for the actor.
    pub(crate) side: Option<Side>,
    /// Those who are out, rather than those who stand.
    pub(crate) fallen: bool,
    /// The most range bands from the actor.
    pub(crate) within: u8,
    pub(crate) filter: Option<Filter>,
    pub(crate) except: Except,
}

impl Search {
    /// All of a side who stand.
    pub(crate) fn of(side: Side) -> Self {
        Self { side: Some(side), fallen: false, within: FARTHEST, filter: None, except: Except::Nobody }
    }
}
