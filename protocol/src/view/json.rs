//! Writes a view as JSON without checking its keys and tiles for escapes, letter by letter. That is
//! most of what serde spends on one, and nearly every message is a view.

use serde::Serialize;

use super::{Actor, View};
use crate::{ServerMessage, Tiles, is_default};

impl ServerMessage {
    /// Appends the same bytes as `serde_json::to_writer`, sooner.
    pub fn write_json(&self, json: &mut Vec<u8>) {
        match self {
            Self::View(view) => Json(json).view(view),
            other => Json(json).value("", other),
        }
    }
}

struct Json<'a>(&'a mut Vec<u8>);

impl Json<'_> {
    fn view(&mut self, view: &View) {
        #[rustfmt::skip]
        let View {
            ack, round, you, tiles, actors, events, loot, hazards, grounds, dark, echoes,
            wares, traps, room,
        } = view;
        self.value(r#"{"type":"view","ack":"#, ack);
        self.value(r#","round":"#, round);
        self.text(r#","you":"#);
        self.actor(you);
        self.tiles(r#","tiles":"#, tiles);
        self.text(r#","actors":["#);
        for (nth, actor) in actors.iter().enumerate() {
            self.0.extend((nth > 0).then_some(b','));
            self.actor(actor);
        }
        self.value(r#"],"events":"#, events);
        self.unless_default(r#","loot":"#, loot);
        self.unless_default(r#","hazards":"#, hazards);
        self.unless_default(r#","grounds":"#, grounds);
        dark.iter().for_each(|dark| self.tiles(r#","dark":"#, dark));
        self.unless_default(r#","echoes":"#, echoes);
        self.unless_default(r#","wares":"#, wares);
        self.unless_default(r#","traps":"#, traps);
        self.unless_default(r#","room":"#, room);
        self.text("}");
    }

    fn actor(&mut self, actor: &Actor) {
        #[rustfmt::skip]
        let Actor {
            id, kind, x, y, health, max_health,
            name, status, revivable, state, stats, leader, shield, burning, statuses, class, hooded,
            facing,
        } = actor;
        self.value(r#"{"id":"#, id);
        self.value(r#","kind":"#, kind);
        self.value(r#","x":"#, x);
        self.value(r#","y":"#, y);
        self.value(r#","health":"#, health);
        self.value(r#","max_health":"#, max_health);
        self.unless_default(r#","name":"#, name);
        self.unless_default(r#","status":"#, status);
        self.unless_default(r#","revivable":"#, revivable);
        self.unless_default(r#","state":"#, state);
        self.unless_default(r#","stats":"#, stats);
        self.unless_default(r#","leader":"#, leader);
        self.unless_default(r#","shield":"#, shield);
        self.unless_default(r#","burning":"#, burning);
        self.unless_default(r#","statuses":"#, statuses);
        self.unless_default(r#","class":"#, class);
        self.unless_default(r#","hooded":"#, hooded);
        self.unless_default(r#","facing":"#, facing);
        self.text("}");
    }

    fn tiles(&mut self, before: &str, tiles: &Tiles) {
        let Some(rows) = tiles.plain_rows() else { return self.value(before, tiles) };
        self.text(before);
        self.value(r#"{"x":"#, &tiles.corner().x);
        self.value(r#","y":"#, &tiles.corner().y);
        self.text(r#","rows":["#);
        for row in rows {
            self.0.push(b'"');
            self.0.extend_from_slice(row);
            self.text(r#"","#);
        }
        self.0.pop_if(|last| *last == b',');
        self.text("]}");
    }

    #[inline(always)]
    fn unless_default<T: Serialize + Default + PartialEq>(&mut self, before: &str, value: &T) {
        if !is_default(value) {
            self.value(before, value);
        }
    }

    // Inlined, so that each key is copied as a constant.
    #[inline(always)]
    fn value(&mut self, before: &str, value: &impl Serialize) {
        self.text(before);
        serde_json::to_writer(&mut *self.0, value).expect("it is plain data");
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_view_is_written_just_as_serde_writes_it() {
        let full = json!({
            "id": 2, "kind": "a\"b", "x": -1, "y": 2, "health": 0, "max_health": 9, "name": "Zoë\\",
            "status": "downed", "revivable": 0, "state": "asleep", "leader": true, "shield": 3,
            "stats": {"attack": 1, "defense": 0, "dodge": 0, "crit": 0}, "burning": true,
            "statuses": ["poisoned"], "class": "bard", "hooded": true, "facing": "ne",
        });
        let tiles: [&[&str]; 9] = [
            &[],
            &[""],
            &["#. ", " .#"],
            &["#", "###"],
            &["##", "", "#"],
            &["#\"", "##"],
            &["\\"],
            &["\t"],
            &["é#", "###"],
        ];
        for rows in tiles {
            let message: ServerMessage = serde_json::from_value(json!({
                "type": "view", "ack": u64::MAX, "round": 0, "you": Actor::default(),
                "tiles": {"x": -3, "y": 4, "rows": rows}, "actors": [full, Actor::default()],
                "events": [{"kind": "fizzled"}], "hazards": [{"kind": "fire", "x": 1, "y": 1}],
                "loot": [{"kind": "axe", "x": 1, "y": 1, "count": 1}],
                "grounds": [{"kind": "oil", "x": 1, "y": 1}], "dark": {"x": 0, "y": 0, "rows": rows},
                "echoes": [{"kind": "sound", "x": 1, "y": 1}], "room": "vault",
                "wares": [{"kind": "axe", "x": 1, "y": 1, "count": 1, "price": 0}],
                "traps": [{"kind": "noose", "x": 1, "y": 1}],
            }))
            .unwrap();
            let mut json = Vec::new();
            message.write_json(&mut json);
            assert_eq!(String::from_utf8(json).unwrap(), serde_json::to_string(&message).unwrap());
        }
    }
}
