//! What a procedure did.

use super::status::Status;

/// What became of one participant. The hit points are lost first, and healed afterwards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ParticipantChange<V = i16> {
    pub(crate) status: Status<V>,
    pub(crate) lost: V,
    pub(crate) healed: V,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActionChange<V = i16> {
    pub(crate) actor: ParticipantChange<V>,
    pub(crate) target: ParticipantChange<V>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SoloChange<V = i16> {
    pub(crate) subject: ParticipantChange<V>,
    /// What the procedure returned, if anything.
    pub(crate) result: V,
}

/// Either kind of change as tables hold it, in a size that one instruction copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Packed<V = i16>(pub(crate) [V; 8]);

impl Packed {
    pub(crate) fn of_action(ActionChange { actor, target }: ActionChange) -> Self {
        let (Status { flags, number }, other) = (actor.status, target.status);
        Self([flags, number, actor.lost, actor.healed, other.flags, other.number, target.lost, target.healed])
    }

    pub(crate) fn of_solo(SoloChange { subject, result }: SoloChange) -> Self {
        Self([subject.status.flags, subject.status.number, subject.lost, subject.healed, result, 0, 0, 0])
    }
}

impl<V: Copy> Packed<V> {
    #[inline(always)]
    pub(crate) fn to_action(self) -> ActionChange<V> {
        ActionChange { actor: self.participant(0), target: self.participant(4) }
    }

    #[inline(always)]
    pub(crate) fn to_solo(self) -> SoloChange<V> {
        SoloChange { subject: self.participant(0), result: self.0[4] }
    }

    #[inline(always)]
    fn participant(&self, at: usize) -> ParticipantChange<V> {
        let status = Status { flags: self.0[at], number: self.0[at + 1] };
        ParticipantChange { status, lost: self.0[at + 2], healed: self.0[at + 3] }
    }
}
