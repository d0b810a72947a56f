//! The page that an invitation link opens in a browser.

use axum::response::Response;
use maud::html;

use super::{Page, words};
use crate::web::visitor::Visitor;

/// It says nothing that the link does not, so it needs no password.
pub(in crate::web) fn invitation(dungeon: Option<&str>, visitor: &Visitor) -> Response {
    let name = dungeon.unwrap_or_default();
    let link = words::link(&format!("{}/play", visitor.address), [("dungeon", name)]);
    let main = html! {
        section #invitation .card.outcome {
            img.sprite.large src="assets/art/heroes/0.png" alt="";
            @if name.is_empty() { h1 { "Play Deepwarren" } } @else {
                h1 { "You are invited" }
                p { "to the dungeon " bdi.score { (name) } }
            }
        }
        section #join .card {
            h2 { "Join" }
            @if name.is_empty() {
                pre { code { "deepwarren --server " span.address { (visitor.address) } } }
            } @else {
                p { "Copy this page's address, start the game, and press Ctrl+V. Or run:" }
                pre { code { "deepwarren \"" span #link { (link) } "\"" } }
                noscript { p.dim { "Add the end of this page's address, from the # on." } }
                p { a.button href=(words::link("watch", [("dungeon", name)])) { "Watch instead" } }
                script type="module" src="assets/invitation.js" {}
            }
        }
    };
    Page { title: "An invitation · Deepwarren", root: "./", changes: false }.around(main)
}
