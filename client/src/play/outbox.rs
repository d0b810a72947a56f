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
        if self.unanswered.len() < UNANSWERED {
            self.seq += 1;
            let mut act = Act::new(self.seq, action);
            act.round = round;
            self.unanswered.push(act.clone());
            self.send(ClientMessage::Act(act));
        }
    }

    pub fn applied(&mut self, ack: u64) {
        self.unanswered.retain(|act| act.seq > ack);
    }

    pub fn refused(&mut self, seq: u64) {
        self.unanswered.retain(|act| act.seq != seq);
    }

    pub fn forget(&mut self) {
        self.unanswered.clear();
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub fn pending(&self) -> Option<&Action> {
        self.unanswered.iter().map(|act| &act.action).rfind(|action| !action.is_free())
    }
}
