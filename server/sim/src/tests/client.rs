//! What one player knows: its messages, folded as a client would fold them.

use deepwarren_protocol::{Ended, Event, FloorInfo, Grid, HeroSheet, Party, ServerMessage, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    /// Without its `remembered`, which goes into `map`.
    pub floor: FloorInfo,
    pub map: Grid<char>,
    pub sheet: HeroSheet,
    pub party: Party,
    /// Without its events, which go into `events`.
    pub view: View,
    /// Those of the latest input.
    pub events: Vec<Event>,
    pub ended: Option<Ended>,
}

impl Client {
    pub fn briefed(briefing: Vec<ServerMessage>) -> Self {
        let mut client = Self::default();
        briefing.into_iter().for_each(|message| client.fold(message));
        client
    }

    pub fn fold(&mut self, message: ServerMessage) {
        assert_eq!(self.ended, None, "{message:?} came after the end");
        match message {
            ServerMessage::Floor(mut floor) => {
                self.map = Grid::new(floor.width, floor.height, ' ');
                let remembered = std::mem::take(&mut floor.remembered);
                remembered.cells().for_each(|(pos, glyph)| self.map[pos] = glyph);
                self.floor = floor;
            }
            ServerMessage::View(mut view) => {
                view.tiles.cells().for_each(|(pos, glyph)| self.map[pos] = glyph);
                self.events.append(&mut view.events);
                self.view = view;
            }
            ServerMessage::Hero(sheet) => self.sheet = sheet,
            ServerMessage::Party(party) => self.party = party,
            ServerMessage::Ended(ended) => self.ended = Some(ended),
            ServerMessage::Mapped(mapped) => {
                mapped.tiles.cells().for_each(|(pos, glyph)| self.map[pos] = glyph);
            }
            other => panic!("only the server sends {other:?}"),
        }
    }
}
