//! The page of one finished run.

use axum::response::Response;
use deepwarren_protocol::{Catalog, DEFAULT_PACK, Finish, Outcome};
use maud::{Markup, html};

use super::{Page, words};
use crate::storage::FinishedRun;
use crate::storage::boards::NotRanked;
use crate::web::status::Catalogs;

pub(in crate::web) fn summary(run: &FinishedRun, catalogs: &Catalogs) -> Response {
    let any = |outcome| run.heroes.iter().any(|it| it.ending.outcome == outcome);
    let (headline, picture) = match () {
        () if any(Outcome::Won) => ("Victory", "items/crown"),
        () if any(Outcome::Died) => ("Defeat", "downed/0"),
        () if run.verified => ("Given up", "icons/fleeing"),
        () => ("Not checked", "creatures/unknown"),
    };
    // The server makes up the name of a dungeon that is neither listed nor locked.
    let is_named = run.access.listed || run.access.lock.is_some();
    let daily = run.access.day.map(|day| format!("The daily dungeon of {day}"));
    let dungeon =
        daily.as_deref().unwrap_or(if is_named { &run.dungeon } else { "An unlisted dungeon" });
    let seed = run.heroes.iter().find_map(|it| it.ending.seed.as_ref()).filter(|_| !is_secret(run));
    let pack = catalogs.values().next().map_or(DEFAULT_PACK, |catalog| &catalog.pack);
    let listed = run.listed_heroes(None);
    let main = html! {
        section #outcome .card.outcome {
            img.sprite.large src={ "../assets/art/" (picture) ".png" } alt="";
            h1 { (headline) }
            p { bdi { (dungeon) } (words::pack_tag(pack)) @if let Some(it) = run.heroes.first() { " · " (words::ago(it.ended_at)) } }
        }
        @if !run.is_over { section.card { p { "Some of its heroes can still play on." } } }
        @if is_secret(run) {
            section.card { p { "Its seed and its replay open here when the day is over, at 00:00 UTC." } }
        }
        @for finish in &listed { (hero(run, finish, &catalogs[&finish.pack_hash])) }
        @if listed.len() < run.heroes.len() {
            section.card { p { (run.heroes.len() - listed.len()) " more came and went." } }
        }
        @if run.heroes.is_empty() { section.card { p { (ranking(run, None)) } } }
        @if let Some(seed) = seed {
            section #seed .card {
                h2 { "Seed" }
                p.dim { "Practise on the same floors:" }
                pre { code { "deepwarren --seed " (seed) @if pack != DEFAULT_PACK { " --pack " (pack) } } }
            }
        }
    };
    let title = &format!("{headline} · {dungeon} · Deepwarren");
    Page { title, root: "../", changes: !run.verified || !run.is_over }.around(main)
}

fn hero(run: &FinishedRun, finish: &Finish, catalog: &Catalog) -> Markup {
    let (ending, id) = (&finish.ending, finish.hero.0.to_string());
    html! {
        section.card.finish.half[run.heroes.len() > 1] {
            h2 {
                img.sprite src={ "../" (words::portrait(finish)) } alt="";
                bdi { (finish.name) }
                @if finish.bot { span.tag { "bot" } }
            }
            p.fate { (words::fate(ending, catalog)) }
            dl {
                div { dt { "Score" } dd.score { (ending.score) } }
                div { dt { "Floor" } dd { (ending.depth) } }
                div { dt { "Rounds" } dd { (ending.rounds) } }
                div { dt { "Kills" } dd { (ending.kills) } }
            }
            p.ranking.dim { (ranking(run, Some(finish))) }
            @if run.verified && !is_secret(run) {
                a.button href=(words::link("../replay", [("run", &finish.run), ("hero", &id)])) {
                    "Watch the replay"
                }
            }
        }
    }
}

fn is_secret(run: &FinishedRun) -> bool {
    run.access.day.is_some_and(|day| !day.is_over())
}

fn ranking(run: &FinishedRun, finish: Option<&Finish>) -> &'static str {
    let why = match finish {
        Some(finish) => run.why_not_ranked(finish),
        None if run.verified => return "Not ranked: no hero finished it.",
        None => Some(NotRanked::Unverified),
    };
    match (why, run.players().len() > 1, run.has_bot) {
        (Some(NotRanked::Unverified), ..) => {
            "Not ranked: the server has not played it again to the same end. That takes a moment \
             after a run; if this stays, the check failed."
        }
        (Some(NotRanked::Keyed), ..) => "Not ranked: the dungeon had a key.",
        (Some(NotRanked::ByTheHost), ..) => "Not ranked: the host took it off the boards.",
        (Some(NotRanked::GaveUp), ..) => "Not ranked: this hero gave up.",
        (Some(NotRanked::Undone), ..) => "Not ranked: this hero played while the party was away.",
        (Some(NotRanked::NeverActed), ..) => "Not ranked: this hero never acted.",
        (Some(NotRanked::DayWasOver), ..) => "Not ranked: it ended after its day.",
        (None, false, false) => "Ranked among people.",
        (None, false, true) => "Ranked among bots.",
        (None, true, false) => "Ranked among parties of people.",
        (None, true, true) => "Ranked among parties with a bot.",
    }
}
