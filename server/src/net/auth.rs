//! Who a client is: the password, names claimed by token, guests and bans.

use std::net::IpAddr;
use std::sync::Arc;

use deepwarren_protocol::{
    ErrorCode, ErrorReply, Hello, PROTOCOL_VERSION, Welcome, limits, name_key,
};

use super::Quotas;
use super::ban::{address_target, name_target};
use super::parse::bad_message;
use super::peer::Peer;
use super::text::clean_name;
use crate::config::Settings;
use crate::primitives::names::{is_guest_name, new_guest_name};
use crate::primitives::secret::{hash_token, new_token};
use crate::storage::{self, Player, Store};

/// Those that every server has.
const FEATURES: &[&str] = &[
    "boards",
    "catalog",
    "chat",
    "choices",
    "claim",
    "daily",
    "give",
    "heartbeat",
    "keys",
    "lead",
    "list",
    "ping",
    "preview",
    "replay",
    "resume",
    "watch",
];

pub(crate) struct Authenticator {
    pub settings: Arc<Settings>,
    pub store: Store,
    pub quotas: Arc<Quotas>,
    pub in_cluster: bool,
}

impl Authenticator {
    pub(super) async fn authenticate(
        &self,
        peer: Peer,
        hello: Hello,
    ) -> Result<(Player, Welcome), ErrorReply> {
        if hello.protocol != PROTOCOL_VERSION {
            let why =
                format!("this server speaks protocol {PROTOCOL_VERSION}, not {}", hello.protocol);
            return Err(ErrorReply::new(ErrorCode::UnsupportedProtocol, why));
        }
        self.refuse_if_banned(address_target(peer.address)).await?;
        if let Some(password) = self.settings.password_hash() {
            let guess = hello.password.as_deref();
            if !self.quotas.guess(peer, guess, &[password]).await? {
                let why = if guess.is_some() {
                    "the password is wrong"
                } else {
                    "this server needs a password"
                };
                return Err(ErrorReply::new(ErrorCode::BadPassword, why));
            }
        }
        let name = hello.name.as_deref().map(|name| clean_name(name, "hero")).transpose()?;
        let is_returning = hello.token.is_some();
        let (player, token) = self.identify(peer, name, hello).await?;
        self.refuse_if_banned(name_target(&player.name)).await?;
        if player.guest && is_returning {
            // Or another node, which does not know that it is here, could expire it in mid-game.
            let names = [player.name.clone()];
            self.store
                .call_or_refuse(move |storage| storage.mark_seen(&names, storage::now()))
                .await?;
        }

        let mut features = FEATURES.to_vec();
        features.extend(
            self.settings.practice.then_some(["practice", "lockstep"]).into_iter().flatten(),
        );
        features.extend(self.in_cluster.then_some("cluster"));
        features.extend(self.is_public(peer).then_some("public"));
        let features = features.into_iter().map(str::to_owned).collect();
        let welcome = Welcome::new(player.name.clone(), token, features, deepwarren_sim::legend());
        Ok((player, welcome))
    }

    /// Whether strangers can reach it and need no password.
    fn is_public(&self, peer: Peer) -> bool {
        let Settings { listen, trusted_proxies, .. } = &*self.settings;
        let is_local =
            listen.ip().is_loopback() && trusted_proxies.is_empty() && peer.counted_as().is_none();
        !is_local && self.settings.password_hash().is_none()
    }

    async fn identify(
        &self,
        peer: Peer,
        name: Option<String>,
        hello: Hello,
    ) -> Result<(Player, String), ErrorReply> {
        let Some(token) = hello.token else {
            return self.claim(peer, name, new_token(), hello.bot).await;
        };
        let bad_token = |why: &str| Err(ErrorReply::new(ErrorCode::BadToken, why));
        let hash = hash_token(&token);
        match self.store.call_or_refuse(move |storage| storage.player_with_token(&hash)).await? {
            Some(player)
                if name.as_ref().is_some_and(|name| name_key(name) != name_key(&player.name)) =>
            {
                bad_token("that token belongs to another name")
            }
            Some(player) if hello.bot && !player.bot => {
                let name = player.name.clone();
                self.store.call_or_refuse(move |storage| storage.mark_bot(&name)).await?;
                Ok((Player { bot: true, ..player }, token))
            }
            Some(player) => Ok((player, token)),
            None if !hello.claim => bad_token("this server does not know that token"),
            None if limits::TOKEN_BYTES.contains(&token.len()) => {
                self.claim(peer, name, token, hello.bot).await
            }
            None => Err(bad_message(&format!(
                "a token to claim with needs {} to {} bytes",
                limits::TOKEN_BYTES.start(),
                limits::TOKEN_BYTES.end()
            ))),
        }
    }

    /// The name is stored before its token is shown.
    async fn claim(
        &self,
        peer: Peer,
        name: Option<String>,
        token: String,
        bot: bool,
    ) -> Result<(Player, String), ErrorReply> {
        let guest = name.is_none();
        let player = Player { name: name.unwrap_or_else(new_guest_name), guest, bot };
        let taken = || {
            let why =
                format!("the name {} is taken; it needs its token, or choose another", player.name);
            Err(ErrorReply::new(ErrorCode::NameTaken, why))
        };
        let wanted = player.name.clone();
        if !guest {
            refuse_if_reserved(&wanted)?;
            self.refuse_if_banned(name_target(&wanted)).await?;
            match self.store.call_or_refuse(move |storage| storage.name_like(&wanted)).await? {
                Some(other) if name_key(&other) == name_key(&player.name) => return taken(),
                Some(other) => {
                    let why =
                        format!("that name looks too like {other}, which is taken; choose another");
                    return Err(ErrorReply::new(ErrorCode::NameTaken, why));
                }
                None => {}
            }
        }
        self.quotas.new_name(peer)?;
        let (new, hash) = (player.clone(), hash_token(&token));
        if self
            .store
            .call_or_refuse(move |storage| storage.claim(&new, &hash, storage::now()))
            .await?
        {
            Ok((player, token))
        } else {
            taken()
        }
    }

    async fn refuse_if_banned(&self, target: String) -> Result<(), ErrorReply> {
        if self.store.call_or_refuse(move |storage| storage.is_banned(&target)).await? {
            return Err(ErrorReply::new(
                ErrorCode::Banned,
                "the host has banned you from this server",
            ));
        }
        Ok(())
    }
}

fn refuse_if_reserved(name: &str) -> Result<(), ErrorReply> {
    let why = if is_guest_name(name) {
        // Whoever took an expired guest's name would have its heroes, and need no key for them.
        "a name of that form is kept for guests"
    } else if name_key(name).parse::<IpAddr>().is_ok() {
        // A ban on that player would fall on the address.
        "a hero's name cannot be an IP address"
    } else {
        return Ok(());
    };
    Err(ErrorReply::new(ErrorCode::BadName, why))
}
