//! The front page: how to join, who is playing, and who has played best.

use axum::response::Response;
use deepwarren_protocol::{Finish, Listing, Outcome};
use maud::{Markup, html};

use super::{Page, gate, words};
use crate::web::status::{Catalogs, Status};
use crate::web::visitor::{Locked, Visitor};

pub(in crate::web) fn front(
    status: &Status,
    visitor: &Visitor,
    locked: Option<&Locked>,
) -> Response {
    let server = html! { " --server " span.address { (visitor.address) } };
    let main = html! {
        section.banner {
            div.scene {}
            h1 { "Deepwarren" }
            p { "A co-op roguelike that stays turn-based. Go down together, and take the crown." }
        }
        section #join .card {
            h2 { "Join" }
            pre { code { "deepwarren" (server) } }
            p.dim {
                "Add " code { "--dungeon NAME" } " to play with friends who give the same name."
                @if status.password { " You will need the server's password." }
            }
        }
        @if let Some(locked) = locked { section.card { (gate(visitor, locked)) } }
        @if let Some(lists) = status.lists {
            section #live .card {
                h2 {
                    "Live now"
                    small { (words::count(status.counts.connections.max(0) as u64, "connection")) }
                }
                @if lists.dungeons.is_empty() {
                    p { "Nobody is playing in the open. Start a bot, and watch it here:" }
                    pre { code {
                        "deepwarren-bot play" (server) " --dungeon demo"
                        @if status.password { " --password PASSWORD" }
                    } }
                } @else {
                    ul.dungeons { @for listing in &lists.dungeons { (dungeon(listing)) } }
                }
            }
            (board("people", "Best people", &lists.runs.people, &lists.catalogs))
            (board("bots", "Best bots", &lists.runs.bots, &lists.catalogs))
            (recent(&lists.runs.recent, &lists.catalogs))
        }
    };
    Page { title: "Deepwarren", root: "./", changes: locked.is_none() }.around(main)
}

fn dungeon(listing: &Listing) -> Markup {
    html! {
        li {
            h3 {
                bdi { (listing.dungeon) } (words::pack_tag(&listing.pack))
                @if listing.practice { " " span.tag { "practice" } }
            }
            p.dim {
                "Floor " (listing.depth) " · "
                @if listing.room == 0 { "full" } @else { "room for " (listing.room) " more" }
            }
            p.heroes {
                @for hero in &listing.heroes {
                    a.button href=(words::link("watch", [("dungeon", &listing.dungeon), ("hero", hero)])) {
                        "Watch " bdi { (hero) }
                    }
                }
            }
        }
    }
}

fn board(id: &str, title: &str, places: &[Finish], catalogs: &Catalogs) -> Markup {
    html! {
        section.card.half id=(id) {
            h2 { (title) }
            @if places.is_empty() { p.dim { "No ranked run yet. The first place is free." } } @else {
                table {
                    thead { tr { th.place { "#" } th { "Hero" } th.number { "Floor" } th.number { "Score" } } }
                    tbody { @for (finish, place) in places.iter().zip(1..) {
                        tr {
                            td.place { (place) }
                            td { (hero(finish, catalogs)) }
                            td.number { (finish.ending.depth) }
                            td.number.score { (finish.ending.score) }
                        }
                    } }
                }
            }
        }
    }
}

fn recent(runs: &[Finish], catalogs: &Catalogs) -> Markup {
    html! {
        section #recent .card {
            h2 { "Recent runs" }
            @if runs.is_empty() { p.dim { "Finished runs come here, each with its replay." } } @else {
                table {
                    thead { tr {
                        th { "Hero" } th { "Fate" } th.number.wide { "Floor" } th.number.wide { "Rounds" }
                        th.number { "Score" } th.when.wide { "Ended" }
                    } }
                    tbody { @for finish in runs {
                        tr {
                            td { (hero(finish, catalogs)) @if finish.bot { " " span.tag { "bot" } } }
                            td { (words::fate(&finish.ending, &catalogs[&finish.pack_hash])) }
                            td.number.wide { (finish.ending.depth) }
                            td.number.wide { (finish.ending.rounds) }
                            td.number.score { (finish.ending.score) }
                            td.when.wide.dim { (words::ago(finish.ended_at)) }
                        }
                    } }
                }
            }
        }
    }
}

fn hero(finish: &Finish, catalogs: &Catalogs) -> Markup {
    html! {
        a.hero href={ "runs/" (finish.run) } {
            img.sprite src=(words::portrait(finish)) alt="";
            bdi { (finish.name) }
            @if finish.ending.outcome == Outcome::Won {
                img.sprite src="assets/art/items/crown.png" alt="(won)";
            }
        }
        (words::pack_tag(&catalogs[&finish.pack_hash].pack))
    }
}
