//! Plays a closed segment of journal again, to check it and to get what each hero was sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::ServerMessage;
use deepwarren_sim::{Delivery, Dungeon, Pack, SIM_VERSION};

use crate::game::journal::{Unplayable, replay};
use crate::game::outgoing::to_json;
use crate::game::recording::Recording;
use crate::storage::{ClosedSegment, Rendering};

pub(crate) fn render(closed: &ClosedSegment, pack: &Arc<Pack>) -> Result<Rendering, Unplayable> {
    let (mut recording, mut heroes) = (Recording::default(), BTreeMap::new());
    let dungeon = replay(&closed.segment, &closed.inputs, pack, |dungeon, input| {
        // A hero may be gone by the time that its ending comes.
        for (id, name) in dungeon.heroes() {
            heroes.entry(id).or_insert_with(|| (name.to_owned(), dungeon.class_of(id)));
        }
        let joiner = input.joiner().map(str::to_owned);
        for Delivery { to, message, .. } in dungeon.apply(input)? {
            if let ServerMessage::Ended(mut ending) = message {
                let (name, class) = &heroes[&to];
                (ending.run, ending.class) = (Some(closed.run.to_string()), class.clone());
                recording.add_ending(to, name, &ending);
            } else {
                recording.add(to, &to_json(&message));
            }
        }
        joiner.iter().for_each(|name| recording.add_briefing(dungeon, name));
        Ok(())
    })?;
    if !reaches_closing_hash(&dungeon, closed) {
        return Err(Unplayable::strayed(&closed.segment, &closed.inputs));
    }
    Ok(recording.finish())
}

fn reaches_closing_hash(dungeon: &Dungeon, closed: &ClosedSegment) -> bool {
    let is_closed_by = |state: Vec<u8>| blake3::hash(&state) == closed.closing_hash;
    match closed.segment.sim_version {
        SIM_VERSION => is_closed_by(dungeon.save()),
        // The first release closed it in its own format, or this one did on taking it up.
        1 => is_closed_by(dungeon.checkpoint()) || is_closed_by(dungeon.save()),
        // Another sim writes the same state in other bytes, so its fingerprints have to do.
        _ => true,
    }
}
