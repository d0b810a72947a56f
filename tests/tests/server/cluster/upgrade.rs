//! Two nodes of an earlier release are replaced by this one, one after the other, while bots play.

use std::process::Command;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use deepwarren_sdk::protocol::Outcome;
use serde_json::json;

use super::faults::{Progress, Shown, assert_all_was_kept, play};
use super::{Database, await_nodes};
use crate::eventually;
use crate::process::Home;

const BOTS: usize = 40;
/// So that runs end at every stage.
const RULES: &str = "hero.health = 12";

#[test]
#[ignore = "it needs EARLIER_SERVER, the program of an earlier release"]
fn trial_of_upgrade() {
    let earlier = std::env::var("EARLIER_SERVER").expect("EARLIER_SERVER names no program");
    let database = Database::start();
    let start = |is_new: bool| {
        let home = Home::new();
        home.write("frail.toml", RULES);
        let mut command = if is_new { home.plain_command("") } else { Command::new(&earlier) };
        command.env("DEEPWARREN_LISTEN", "127.0.0.1:0").env("DEEPWARREN_DATABASE", &database.url);
        home.launch(command.arg("--rules").arg(home.path("frail.toml")))
    };
    let mut nodes = vec![start(false), start(false)];
    await_nodes(&nodes[0], 2);
    let urls = Arc::new(Mutex::new(nodes.iter().map(|it| it.url.clone()).collect::<Vec<_>>()));
    let (runtime, progress) = (tokio::runtime::Runtime::new().unwrap(), Arc::<Progress>::default());
    let play_on = |bot: usize| {
        let (urls, progress) = (urls.clone(), progress.clone());
        runtime.spawn(async move {
            let mut runs = Vec::new();
            while !progress.must_stop.load(Ordering::SeqCst) {
                let open = urls.lock().unwrap().clone();
                let (url, name) = (open[bot % open.len()].clone(), format!("{bot} {}", runs.len()));
                runs.push(play(url, name, progress.clone()).await);
            }
            runs
        })
    };
    let playing: Vec<_> = (0..BOTS).map(play_on).collect();
    let count = |sql: &str| -> usize {
        database.sql(&format!("SELECT count(*) FROM ({sql}) AS found")).parse().unwrap()
    };
    let await_endings = |stage: &str| {
        let before = count("SELECT FROM finishes");
        eventually(stage, || (count("SELECT FROM finishes") >= before + 10).then_some(()));
        println!("{stage}: {} runs have ended", count("SELECT FROM finishes"));
    };
    await_endings("on the earlier release");
    for stage in ["on both", "on this one"] {
        let old = nodes.remove(0);
        urls.lock().unwrap().remove(0);
        // For those who have just chosen that node.
        std::thread::sleep(Duration::from_millis(500));
        old.stop();
        nodes.push(start(true));
        urls.lock().unwrap().push(nodes[1].url.clone());
        await_endings(stage);
    }
    progress.must_stop.store(true, Ordering::SeqCst);
    let mut runs: Vec<Shown> =
        playing.into_iter().flat_map(|it| runtime.block_on(it).unwrap()).collect();
    runs.retain(|it| !it.views.is_empty());

    eventually("all was rendered", || (count("SELECT FROM segments") == 0).then_some(()));
    runs.iter().for_each(|shown| assert_all_was_kept(&nodes[0], shown));
    let mut visitor = nodes[0].guest();
    let deaths: Vec<_> = runs.iter().filter(|it| it.ended.outcome == Outcome::Died).collect();
    for Shown { ended, .. } in &deaths {
        let run = u64::from_str_radix(ended.run.as_ref().unwrap(), 16).unwrap() as i64;
        eventually("the run was ranked", || {
            let score = database.sql(&format!("SELECT score FROM standings WHERE run = {run}"));
            (score == ended.score.to_string()).then_some(()).or_else(|| {
                visitor.request("runs", json!({}));
                visitor.expect("runs");
                None
            })
        });
    }
    let shown: usize = runs.iter().map(|it| it.views.len()).sum();
    println!("{shown} views of {} runs shown and kept; {} deaths ranked", runs.len(), deaths.len());
}
