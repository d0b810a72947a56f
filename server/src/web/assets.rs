//! The files under `/assets/`: those that are compiled in, and those painted from the game's art.

use std::collections::HashMap;
use std::io::Read;

use axum::body::Bytes;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use tokio::sync::OnceCell;

macro_rules! compiled_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = compiled_in![
    "built/deepwarren.js",
    "built/deepwarren_bg.wasm.gz",
    "commands.js",
    "font/jersey-15.woff2",
    "font/OFL.txt",
    "game/address.js",
    "game/controls.js",
    "game/events.js",
    "game/game.css",
    "game/gamepad.js",
    "game/inks.js",
    "game/main.js",
    "game/page.js",
    "game/painter.js",
    "game/shaders.js",
    "game/speaker.js",
    "lists.css",
    "refresh.js",
    "secrets.js",
    "theme.css",
];
/// The game itself, which `client/web/build` makes.
const MODULE: &str = "built/deepwarren_bg.wasm";
const PACKED: &str = "built/deepwarren_bg.wasm.gz";

struct Asset {
    bytes: Bytes,
    tag: String,
}

/// The modules that `game/main.js` needs, so that its page can fetch them all at once.
pub(super) fn game_modules() -> impl Iterator<Item = &'static str> {
    let scripts = FILES.iter().map(|&(name, _)| name).filter(|name| name.ends_with(".js"));
    scripts.filter(|name| !["game/main.js", "refresh.js"].contains(name))
}

/// None if there is no such file.
pub(super) async fn serve(name: &str, headers: &HeaderMap) -> Option<Response> {
    // Painted for the first visitor, so that a server that only hosts games never pays for it.
    static ASSETS: OnceCell<HashMap<String, Asset>> = OnceCell::const_new();
    let paint = async || tokio::task::spawn_blocking(gather).await.expect("the art is sound");
    let painting = tokio::spawn(ASSETS.get_or_init(paint));
    let accepted = headers.get(ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    let assets = painting.await.ok()?;
    let takes_gzip = accepted.is_some_and(|it| it.contains("gzip"));
    let packed = assets.get(&format!("{name}.gz")).filter(|_| takes_gzip);
    let Asset { bytes, tag } = packed.or_else(|| assets.get(name))?;

    // A browser asks each time, so that it never mixes the files of two releases.
    let caching = [(ETAG, tag.as_str()), (CACHE_CONTROL, "no-cache"), (VARY, "accept-encoding")];
    let known = headers.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
    Some(if known.is_some_and(|tags| tags.contains(tag)) {
        (StatusCode::NOT_MODIFIED, caching).into_response()
    } else {
        (
            caching,
            [(CONTENT_TYPE, media_type(name))],
            packed.map(|_| [(CONTENT_ENCODING, "gzip")]),
            bytes.clone(),
        )
            .into_response()
    })
}

fn gather() -> HashMap<String, Asset> {
    let files = FILES.iter().map(|&(name, bytes)| (name.to_owned(), Bytes::from_static(bytes)));
    let art = super::art::files().into_iter();
    let art = art.map(|(name, bytes)| (format!("art/{name}"), Bytes::from(bytes)));
    let tagged = |(name, bytes): (String, Bytes)| {
        (name, Asset { tag: format!("\"{:.16}\"", blake3::hash(&bytes).to_hex().as_str()), bytes })
    };
    let packed = FILES.iter().find(|(name, _)| *name == PACKED).expect("it is listed").1;
    // For a proxy that asks for no compression.
    let mut module = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut module).expect("a test reads it");
    let texts = FILES.iter().filter(|(name, _)| media_type(name).starts_with("text/"));
    let packed_texts = texts.map(|(name, bytes)| (format!("{name}.gz"), gzip(bytes)));
    let module = [(MODULE.to_owned(), module.into())];
    files.chain(art).chain(packed_texts).chain(module).map(tagged).collect()
}

fn gzip(bytes: &[u8]) -> Bytes {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).expect("it reads memory");
    packed.into()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("gz") => "application/gzip",
        Some("wasm") => "application/wasm",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}
