//! The HTML. `maud` escapes all that is put into it, and every link is relative, so that the pages
//! work under any path of a reverse proxy.

mod front;
mod game;
mod summary;
mod words;

use axum::http::{StatusCode, Uri};
use axum::response::{Html, IntoResponse, Response};
use deepwarren_protocol::ErrorReply;
use maud::{DOCTYPE, Markup, html};

pub(super) use front::front;
pub(super) use game::game;
pub(super) use summary::summary;

use super::visitor::{Locked, Secret, Visitor};

struct Page<'a> {
    title: &'a str,
    /// The way from this page to the front page.
    root: &'a str,
    /// Whether what it shows may change, so that it should be fetched again.
    changes: bool,
}

impl Page<'_> {
    fn around(&self, main: Markup) -> Response {
        let root = self.root;
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    link rel="icon" href={ (root) "assets/art/items/crown.png" };
                    link rel="stylesheet" href={ (root) "assets/theme.css" };
                    link rel="stylesheet" href={ (root) "assets/lists.css" };
                    script type="module" src={ (root) "assets/refresh.js" } {}
                    @if self.changes { noscript { meta http-equiv="refresh" content="30"; } }
                }
                body {
                    header.top { a.brand href=(root) { "Deepwarren" } }
                    main data-changes[self.changes] { (main) }
                    footer {
                        span { "Deepwarren " (env!("CARGO_PKG_VERSION")) }
                        a href={ (root) "api/status" } { "Status as JSON" }
                        a href={ (root) "schema.json" } { "Protocol schema" }
                    }
                }
            }
        };
        Html(page.into_string()).into_response()
    }
}

pub(super) fn no_page(uri: &Uri) -> Response {
    let why = html! { p { "This server has no page at that address." } };
    dead_end(uri, StatusCode::NOT_FOUND, "No such page", why)
}

pub(super) fn no_run(uri: &Uri, days_kept: usize) -> Response {
    let why = html! {
        p { "No finished run has that id. A run gets its page when it ends, and keeps it for "
            (words::count(days_kept as u64, "day")) "." }
    };
    dead_end(uri, StatusCode::NOT_FOUND, "No such run", why)
}

pub(super) fn unavailable(uri: &Uri, error: &ErrorReply) -> Response {
    let why = html! { p.sentence { (error.message) "." } };
    dead_end(uri, StatusCode::SERVICE_UNAVAILABLE, "Not just now", why)
}

pub(super) fn locked(uri: &Uri, visitor: &Visitor, locked: &Locked) -> Response {
    dead_end(uri, StatusCode::FORBIDDEN, "Locked", gate(visitor, locked))
}

fn dead_end(uri: &Uri, status: StatusCode, title: &str, why: Markup) -> Response {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let root = &if depth == 0 { "./".to_owned() } else { "../".repeat(depth) };
    let main = html! {
        section.card.dead-end {
            img.sprite.large src={ (root) "assets/art/creatures/unknown.png" } alt="";
            h1 { (title) }
            (why)
            p { a href=(root) { "Back to the front page" } }
        }
    };
    let title = &format!("{title} · Deepwarren");
    (status, Page { title, root, changes: false }.around(main)).into_response()
}

/// The desktop game's command for a page of this server. A script corrects the address.
fn command(visitor: &Visitor, page: &str) -> Markup {
    html! {
        div.command {
            pre { code { "deepwarren \"" span.address { (visitor.address) } "/" span.page { (page) } "\"" } }
            button.copy type="button" { "Copy" }
        }
    }
}

/// Asks for a secret, and posts it back to the same page.
fn gate(visitor: &Visitor, Locked { secret, refusal }: &Locked) -> Markup {
    let label = match secret {
        Secret::Password => "This server needs its password",
        Secret::Key => "This run needs its dungeon's key",
    };
    let password = visitor.given(Secret::Password).filter(|_| *secret == Secret::Key);
    html! {
        form.gate method="post" data-refused=[refusal.as_ref().map(|_| secret.name())] {
            label for="secret" { (label) }
            @if let Some(password) = password { input type="hidden" name="password" value=(password); }
            input #secret type="password" name=(secret.name()) required;
            button { "Open" }
            @if let Some(why) = refusal { p.bad.sentence role="alert" { (why) "." } }
        }
    }
}
