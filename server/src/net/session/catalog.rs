//! Answers `catalog`.

use std::sync::Arc;

use deepwarren_protocol::{CatalogRequest, ErrorCode, ErrorReply, ServerMessage};
use deepwarren_sim::Pack;

use super::Session;
use crate::game::outgoing::to_json;

impl Session<'_> {
    pub(super) async fn send_catalog(&self, request: CatalogRequest) -> Result<(), ErrorReply> {
        let pack = match request.pack {
            Some(wanted) => self.find_pack(&wanted).await?,
            None => self.pack.clone().ok_or_else(|| {
                let why = "you are in no dungeon, so `catalog` needs the name of a `pack`";
                ErrorReply::new(ErrorCode::NotInDungeon, why)
            })?,
        };
        let mut json = to_json(&ServerMessage::Catalog(Arc::clone(pack.catalog())));
        // The outbox counts the room that it takes, and the largest only just fits the smallest.
        json.shrink_to_fit();
        self.outbox.send_json(json);
        Ok(())
    }

    /// By its name or its hash.
    async fn find_pack(&self, wanted: &str) -> Result<Arc<Pack>, ErrorReply> {
        let (packs, own) =
            (&self.context.packs, self.pack.clone().filter(|it| it.hash() == wanted));
        if let Some(pack) =
            own.or_else(|| packs.in_memory(wanted)).or(packs.offered(Some(wanted)).ok())
        {
            return Ok(pack);
        }
        self.spend_chat()?;
        let is_hash = wanted.bytes().all(|byte| byte.is_ascii_hexdigit());
        let stored = if is_hash { packs.with_hash(wanted).await } else { Ok(None) };
        self.context.store.or_refuse(stored)?.ok_or_else(|| {
            let why =
                format!("there is no such pack; this server offers {}", packs.names().join(", "));
            ErrorReply::new(ErrorCode::NotFound, why)
        })
    }
}
