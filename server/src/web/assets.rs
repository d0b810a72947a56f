//! The files under `/assets/`: those that are compiled in, and those painted from the game's art.

use std::collections::HashMap;

use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use tokio::sync::OnceCell;

macro_rules! compiled_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = compiled_in![
    "font/jersey-15.woff2",
    "font/OFL.txt",
    "invitation.js",
    "lists.css",
    "refresh.js",
    "secrets.js",
    "theme.css",
    "viewer.css",
    "viewer.html",
    "viewer/actors.js",
    "viewer/art.js",
    "viewer/controls.js",
    "viewer/curtain.js",
    "viewer/dom.js",
    "viewer/floor.js",
    "viewer/game.js",
    "viewer/main.js",
    "viewer/narrate.js",
    "viewer/panel.js",
    "viewer/replay.js",
    "viewer/senses.js",
    "viewer/socket.js",
    "viewer/stage.js",
    "viewer/terrain.js",
];

struct Asset {
    bytes: Bytes,
    tag: String,
}

/// None if there is no such file.
pub(super) async fn serve(name: &str, headers: &HeaderMap) -> Option<Response> {
    // Painted for the first visitor, so that a server that only hosts games never pays for it.
    static ASSETS: OnceCell<HashMap<String, Asset>> = OnceCell::const_new();
    let paint = async || tokio::task::spawn_blocking(gather).await.expect("the art is sound");
    let painting = tokio::spawn(ASSETS.get_or_init(paint));
    let Asset { bytes, tag } = painting.await.ok()?.get(name)?;

    // A browser asks each time, so that it never mixes the files of two releases.
    let caching = [(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache")];
    let known = headers.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    Some(if known.is_some_and(|tags| tags.contains(tag)) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (caching, [(CONTENT_TYPE, media_type(name))], bytes.clone()).into_response()
    })
}

fn gather() -> HashMap<String, Asset> {
    let files = FILES.iter().map(|&(name, bytes)| (name.to_owned(), Bytes::from_static(bytes)));
    let art = super::art::files().into_iter();
    let art = art.map(|(name, bytes)| (format!("art/{name}"), Bytes::from(bytes)));
    let tagged = |(name, bytes): (String, Bytes)| {
        (name, Asset { tag: format!("\"{:.16}\"", blake3::hash(&bytes).to_hex().as_str()), bytes })
    };
    files.chain(art).map(tagged).collect()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}
