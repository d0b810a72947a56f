//! The front page: how to join, who is playing, and who has played best.

use axum::response::Response;
use deepwarren_protocol::{Board, DEFAULT_PACK, Finish, Listing, Outcome, limits};
use maud::{Markup, html};

use super::{Page, command, gate, words};
use crate::web::status::{Catalogs, Lists, Status};
use crate::web::visitor::{Locked, Visitor};

pub(in crate::web) fn front(
    status: &Status,
    visitor: &Visitor,
    locked: Option<&Locked>,
) -> Response {
    let server = html! { " --server \"" span.address { (visitor.address) } "\"" };
    let main = html! {
        section.banner {
            div.scene {}
            h1 { "Deepwarren" }
            p { "A co-op roguelike that stays turn-based. Go down together, and take the crown." }
            a #play .button.lead href="play" { "Play" }
            p { "Here in your browser, with nothing to install." }
        }
        @if let Some(locked) = locked { section.card { (gate(visitor, locked)) } }
        @if let Some(lists) = status.lists {
            section #live .card {
                h2 {
                    "Live now"
                    small { (words::count(status.counts.connections.max(0) as u64, "connection")) }
                }
                @if lists.dungeons.is_empty() {
                    p { "Nobody is playing in the open. Be the first, or start a bot and watch it here:" }
                    pre { code {
                        "deepwarren-bot play" (server) " --dungeon demo"
                        @if let Some(pack) = lists.packs.first().filter(|it| *it != DEFAULT_PACK) { " --pack " (pack) }
                        @if status.password { " --password PASSWORD" }
                    } }
                } @else {
                    ul.dungeons { @for listing in &lists.dungeons { (dungeon(listing)) } }
                }
            }
        }
        (ways_in(status, visitor))
        @if let Some(lists) = status.lists {
            (boards(lists))
            (recent(&lists.runs.recent, &lists.catalogs))
        }
    };
    Page { title: "Deepwarren", root: "./", changes: locked.is_none() }.around(main)
}

fn ways_in(status: &Status, visitor: &Visitor) -> Markup {
    html! {
        section #named .card.half {
            h2 { "A dungeon by name" }
            form.gate action="play" {
                label.dim for="dungeon" { "For one that is not listed, or a new one. If it has a key, you are asked for it." }
                input #dungeon type="text" name="dungeon" required maxlength=(limits::NAME_CHARS)
                    autocomplete="off" autocapitalize="off";
                button { "Join" }
                button formaction="watch" { "Watch" }
            }
        }
        section #join .card.half {
            h2 { "On the desktop" }
            p.dim {
                "If you have the game installed, this brings back your run here, or starts one."
                @if status.password { " It asks for the password." }
            }
            (command(visitor, "play"))
        }
    }
}

fn dungeon(listing: &Listing) -> Markup {
    html! {
        li {
            h3 {
                @if listing.daily { "Daily dungeon" } @else { bdi { (listing.dungeon) } }
                (words::pack_tag(&listing.pack))
                @if listing.practice { " " span.tag { "practice" } }
                @if listing.locked { " " span.tag { "locked" } }
            }
            p.dim {
                "Floor " (listing.depth) " · "
                @if listing.daily { "shown only to those who have played it" }
                @else if listing.room == 0 { "full" }
                @else if listing.locked { "by invitation" }
                @else { "room for " (listing.room) " more" }
            }
            p.heroes {
                @if !listing.daily && !listing.locked && listing.room > 0 {
                    a.button.lead href=(words::link("play", [("dungeon", &listing.dungeon)])) { "Join" }
                }
                @for hero in &listing.heroes {
                    @if listing.daily { bdi { (hero) } } @else {
                        a.button href=(words::link("watch", [("dungeon", &listing.dungeon), ("hero", hero)])) {
                            "Watch " bdi { (hero) }
                        }
                    }
                }
            }
        }
    }
}

/// The pack's four, today's for people, and any other daily one that has a run.
fn boards(Lists { boards, packs, .. }: &Lists) -> Markup {
    let today = boards.boards.iter().find_map(|board| board.daily.as_ref());
    let (of_pack, daily): (Vec<_>, Vec<_>) =
        boards.boards.iter().partition(|it| it.daily.is_none());
    let is_shown = |it: &&&Board| !it.places.is_empty() || !it.bots && it.daily.as_ref() == today;
    let daily: Vec<_> = daily.iter().filter(is_shown).collect();
    html! {
        @for (it, nth) in daily.iter().zip(1..) {
            @let day = if it.daily.as_ref() == today { "Today" } else { "Yesterday" };
            @let id = format!("{}{}", day.to_lowercase(), if it.bots { "-bots" } else { "" });
            @let title = format!("{day}'s dungeon{}", if it.bots { ": bots" } else { "" });
            @let can_be_played = !it.bots && it.daily.as_ref() == today;
            @let play = html! { @if can_be_played { p { a.button href="play?daily=1" { "Play today's" } } } };
            (board(&id, &title, it, nth % 2 == 0 || nth < daily.len(), play))
        }
        @if packs.len() > 1 {
            nav #packs aria-label="Leaderboards by pack" {
                @for pack in packs {
                    a.button href={ (words::link("./", [("pack", pack)])) "#packs" }
                        aria-current=[(*pack == boards.pack).then_some("true")] { (pack) }
                }
            }
        }
        @for it in of_pack {
            @let who = if it.bots { "bots" } else { "people" };
            @let id = format!("{who}{}", if it.party { "-party" } else { "" });
            (board(&id, &format!("Best {who}, {}", if it.party { "together" } else { "alone" }), it, true, html! {}))
        }
    }
}

fn board(id: &str, title: &str, board: &Board, is_half: bool, footer: Markup) -> Markup {
    let Board { places, daily, .. } = board;
    html! {
        section.card.half[is_half] id=(id) {
            h2 { (title) @if let Some(day) = daily { small { (day) } } }
            @if places.is_empty() { p.dim { "No ranked run yet. The first place is free." } } @else {
                table {
                    thead { tr { th.place { "#" } th { "Hero" } th.number { "Floor" } th.number { "Score" } } }
                    tbody { @for (finish, place) in places.iter().zip(1..) {
                        tr {
                            td.place { (place) }
                            td { (hero(finish)) }
                            td.number { (finish.ending.depth) }
                            td.number.score { (finish.ending.score) }
                        }
                    } }
                }
            }
            (footer)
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
                            td { (hero(finish)) (words::pack_tag(&catalogs[&finish.pack_hash].pack)) @if finish.bot { " " span.tag { "bot" } } }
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

fn hero(finish: &Finish) -> Markup {
    html! {
        a.hero href={ "runs/" (finish.run) } {
            img.sprite src=(words::portrait(finish)) alt="";
            span {
                bdi { (finish.name) }
                @for name in &finish.ending.party { ", " bdi { (name) } }
            }
            @if finish.ending.outcome == Outcome::Won {
                img.sprite src="assets/art/items/crown.png" alt="(won)";
            }
        }
    }
}
