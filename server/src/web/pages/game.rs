//! The page around the game: `/play`, `/watch` and `/replay`. Its scripts fill it in.

use axum::response::{Html, IntoResponse, Response};
use maud::{DOCTYPE, html};

use super::{command, words};
use crate::web::assets::game_modules;
use crate::web::visitor::Visitor;

const VIEWPORT: &str =
    "width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content";

/// It says nothing that the link does not, so it needs no password. `dungeon` is an invitation's.
pub(in crate::web) fn game(dungeon: Option<&str>, visitor: &Visitor) -> Response {
    let link = dungeon.map_or("play".to_owned(), |it| words::link("play", [("dungeon", it)]));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content=(VIEWPORT);
                meta name="theme-color" content="#100e18";
                meta name="description" content="A co-op roguelike that stays turn-based. It plays in your browser.";
                title { @if let Some(name) = dungeon { "Join " (name) " in " } "Deepwarren" }
                link rel="icon" href="assets/art/items/crown.png";
                link rel="stylesheet" href="assets/theme.css";
                link rel="stylesheet" href="assets/game/game.css";
                link rel="preload" href="assets/built/deepwarren_bg.wasm" as="fetch" crossorigin;
                @for module in game_modules() { link rel="modulepreload" href={ "assets/" (module) }; }
                script type="module" src="assets/game/main.js" {}
            }
            body {
                section #waiting .card {
                    img.sprite.large src="assets/art/heroes/0.png" alt="";
                    h1 { "Deepwarren" }
                    @if let Some(name) = dungeon { p { "You are invited to " bdi.gold { (name) } "." } }
                    noscript { p.bad { "The game needs JavaScript, which is turned off." } }
                    p #trouble .bad role="alert" {}
                    div #instead {
                        p.dim { "To play in the desktop game instead:" }
                        (command(visitor, &link))
                        noscript { p.dim { "Add the end of this page's address, from any # on." } }
                        p { a href="./" { "Back to the front page" } }
                    }
                }
                header #top .top hidden {
                    a.brand href="./" { "Deepwarren" }
                    ol #said aria-hidden="true" {}
                    nav #links aria-label="This game" {}
                }
                main #game hidden {
                    div #left {
                        section #hero aria-label="The hero" {}
                        section #party aria-label="The party" {}
                        section #pad aria-label="Steps" {}
                    }
                    div #middle {
                        div #stage { canvas role="img" aria-label="What the hero sees" {} }
                        div #text {
                            div #alerts {}
                            div #notices role="status" {}
                            ol #log role="log" aria-label="Events and chat" {}
                        }
                    }
                    div #right {
                        section #actions aria-label="Actions" {}
                        section #tools aria-label="Abilities and belt" {}
                        section #watching aria-label="Watching" hidden {
                            output #state {}
                            input #seek type="range" min="0" max="100" aria-label="Place in the game";
                            div #others {}
                        }
                    }
                    section #sheet role="dialog" aria-labelledby="heading" hidden {
                        h2 #heading {}
                        div #alert role="alert" {}
                        div #tabs {}
                        div #body { div #intro {} div #rows {} div #onward {} }
                        div #buttons {}
                    }
                }
            }
        }
    };
    Html(page.into_string()).into_response()
}
