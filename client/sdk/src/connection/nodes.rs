//! The addresses at which a server has been met, in the order in which to try them.

use crate::Address;

/// The most that are remembered, the given one included.
const KNOWN_NODES: usize = 8;

pub(super) struct Nodes {
    given: Address,
    /// Where the socket is, or is being opened.
    current: Address,
    /// The next to try comes first.
    known: Vec<Address>,
}

impl Nodes {
    pub fn new(given: &Address) -> Self {
        Self { given: given.clone(), current: given.clone(), known: vec![given.clone()] }
    }

    pub fn given(&self) -> &Address {
        &self.given
    }

    pub fn current(&self) -> &Address {
        &self.current
    }

    /// The given address comes first in every new outage.
    pub fn start_over(&mut self) {
        self.known.sort_by_key(|node| *node != self.given);
    }

    /// Takes a redirect, or says why not.
    pub fn follow(&mut self, url: &str) -> Result<(), String> {
        self.current = self.current.redirect_to(url)?;
        if !self.known.contains(&self.current) {
            if self.known.len() == KNOWN_NODES {
                // Those that failed last are at the end.
                let spare = self.known.iter().rposition(|node| *node != self.given);
                self.known.remove(spare.expect("only one is the given address"));
            }
            self.known.push(self.current.clone());
        }
        Ok(())
    }

    /// The current node goes to the end of the line.
    pub fn demote(&mut self) {
        self.known.sort_by_key(|node| *node == self.current);
    }

    pub fn turn_to_next(&mut self) {
        self.current = self.known[0].clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn however_many_nodes_are_met_few_are_kept_and_the_given_one_is_among_them() {
        let given = "ws://given.test/ws".parse().unwrap();
        let mut nodes = Nodes::new(&given);
        nodes.demote();
        (0..100).for_each(|nth| nodes.follow(&format!("ws://node{nth}.test/ws")).unwrap());
        nodes.start_over();
        nodes.turn_to_next();
        assert_eq!((nodes.current(), nodes.known.len()), (&given, KNOWN_NODES));
    }
}
