//! The messages on their way out, and the actions that the server has yet to answer.

use deepwarren_sdk::protocol::{Act, Action, ClientMessage};

/// A server that leaves this many actions unanswered is sent no more.
const UNANSWERED: usize = 16;

#[derive(Default)]
pub struct Outbox {
    outgoing: Vec<ClientMessage>,
    /// Several, since an action that is refused leaves the one before it pending.
    unanswered: Vec<Act>,
    seq: u64,
}

impl Outbox {
    pub fn send(&mut self, message: ClientMessage) {
        self.outgoing.push(message);
    }

    pub fn take_outgoing(&mut self) -> Vec<ClientMessage> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn act(&mut self, action: Action, round: Option<u64>) {
        self.send_act(action, round, false);
    }

    /// For a step that the client has chosen, which starts no deadline for the others.
    pub fn act_automatically(&mut self, action: Action, round: u64) {
        self.send_act(action, Some(round), true);
    }

    fn send_act(&mut self, action: Action, round: Option<u64>, auto: bool) {
        if self.unanswered.len() < UNANSWERED {
            self.seq += 1;
            let mut act = Act::new(self.seq, action);
            (act.round, act.auto) = (round, auto);
            self.unanswered.push(act.clone());
            self.send(ClientMessage::Act(act));
        }
    }

    /// A free action is applied at once, ahead of an earlier one that waits for this `round`.
    pub fn applied(&mut self, ack: u64, round: u64) {
        let waits = |act: &Act| act.seq != ack && !act.action.is_free() && act.round == Some(round);
        self.unanswered.retain(|act| act.seq > ack || waits(act));
    }

    pub fn is_choosing(&self) -> bool {
        self.unanswered.iter().any(|act| matches!(act.action, Action::Choose { .. }))
    }

    /// Returns whether it was automatic.
    pub fn refused(&mut self, seq: u64) -> bool {
        let was_automatic = self.unanswered.iter().any(|act| act.seq == seq && act.auto);
        self.unanswered.retain(|act| act.seq != seq);
        was_automatic
    }

    pub fn forget(&mut self) {
        self.unanswered.clear();
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub fn pending(&self) -> Option<&Action> {
        self.pending_act().map(|act| &act.action)
    }

    pub fn is_pending_automatic(&self) -> bool {
        self.pending_act().is_some_and(|act| act.auto)
    }

    fn pending_act(&self) -> Option<&Act> {
        self.unanswered.iter().rfind(|act| !act.action.is_free())
    }
}
