//! Plays a closed segment of journal again, to check it and to get what each hero was sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use deepwarren_protocol::{ActorId, ServerMessage};
use deepwarren_sim::{Dungeon, Pack, SIM_VERSION};

use crate::game::journal::{Unplayable, replay};
use crate::storage::{ClosedSegment, Rendering, ReplayChunk};

const COMPRESSION_LEVEL: i32 = 3;

pub(crate) fn render(closed: &ClosedSegment, pack: &Arc<Pack>) -> Result<Rendering, Unplayable> {
    let mut streams: BTreeMap<ActorId, (usize, Vec<u8>)> = BTreeMap::new();
    let (mut endings, mut names) = (Vec::new(), BTreeMap::new());
    let dungeon = replay(&closed.segment, &closed.inputs, pack, |dungeon, input| {
        // A hero may be gone by the time that its ending comes.
        for (id, name) in dungeon.heroes() {
            names.entry(id).or_insert_with(|| name.to_owned());
        }
        let joiner = input.joiner().map(str::to_owned);
        let deliveries = dungeon.apply(input)?.into_iter().map(|it| (it.to, it.message));
        let joiner = joiner.and_then(|name| dungeon.hero_named(&name));
        let briefing = joiner
            .into_iter()
            .flat_map(|id| dungeon.briefing(id).into_iter().map(move |it| (id, it)));
        for (hero, mut message) in deliveries.chain(briefing) {
            if let ServerMessage::Ended(ending) = &mut message {
                ending.run = Some(closed.run.to_string());
            }
            let (count, lines) = streams.entry(hero).or_default();
            message.write_json(lines);
            lines.push(b'\n');
            *count += 1;
            if let ServerMessage::Ended(ending) = message {
                endings.push((hero, names[&hero].clone(), ending));
            }
        }
        Ok(())
    })?;
    if !reaches_closing_hash(&dungeon, closed) {
        return Err(Unplayable::strayed(&closed.segment, &closed.inputs));
    }
    let chunk = |(hero, (messages, lines)): (ActorId, (usize, Vec<u8>))| {
        let lines = zstd::bulk::compress(&lines, COMPRESSION_LEVEL).expect("it is all in memory");
        (hero, ReplayChunk { messages, lines })
    };
    Ok(Rendering { chunks: streams.into_iter().map(chunk).collect(), endings })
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
