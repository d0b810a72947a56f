//! Hosting: logs, the line that says how to join, and what each signal does.

use std::io::{IsTerminal, Write};
use std::sync::mpsc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use tracing_subscriber::EnvFilter;

use crate::app::{self, Server};
use crate::config::{LogFormat, Settings};
use crate::net::listener::SPARE_SOCKETS;

/// Files that the server holds open beside its sockets, and then some.
const OTHER_FILES: usize = 64;
/// With time to spare for the exit itself, under the five seconds that hosts are promised.
const STOP_TIME: Duration = Duration::from_millis(4500);

pub(super) fn run(mut settings: Settings) -> anyhow::Result<()> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // At finer levels the driver logs each statement's values, and so seeds and tokens.
    let filter = filter.add_directive("tokio_postgres=warn".parse()?);
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(std::io::stderr);
    // A full disk must not turn a log line into a panic.
    let logs = logs.with_target(false).log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    fit_file_limit(&mut settings);
    let runtime = tokio::runtime::Runtime::new()?;
    let server = runtime.block_on(async {
        // Before the URL is printed, since whoever reads that may signal at once.
        let mut signal = std::pin::pin!(stop_signal()?);
        let mut hangups = hangups()?;
        let data = settings.data.as_ref().map(|data| data.display().to_string());
        let advertised = settings.advertise.clone();
        let server = tokio::select! {
            started = app::start(settings) => started?,
            () = &mut signal => return Ok(None),
        };
        tracing::info!(version = env!("CARGO_PKG_VERSION"), data, "started");
        // Nobody may be reading, and that is no reason to stop.
        let _ = std::io::stdout().write_all(invitation(&server, advertised.as_deref()).as_bytes());
        loop {
            tokio::select! {
                () = &mut signal => break,
                Some(()) = hangups.next() => server.reload_certificate(),
            }
        }
        tracing::info!("stopping");
        anyhow::Ok(Some(server))
    })?;
    let Some(server) = server else {
        // It may be waiting for another node to migrate the database.
        runtime.shutdown_background();
        return Ok(());
    };
    // Timed from this thread, since a busy runtime's own timers run late.
    let (stopped, has_stopped) = mpsc::channel();
    runtime.spawn(async move {
        server.stop().await;
        stopped.send(())
    });
    if has_stopped.recv_timeout(STOP_TIME).is_err() {
        tracing::warn!("no time was left to stop cleanly; the journals hold every move");
    }
    // A backup in progress must not hold up the exit.
    runtime.shutdown_background();
    Ok(())
}

/// Past the system's limit new clients would hang, so the server's own limit is kept below it.
fn fit_file_limit(settings: &mut Settings) {
    let wanted = settings.max_connections + SPARE_SOCKETS + OTHER_FILES;
    let allowed = rlimit::increase_nofile_limit(wanted as u64).map_or(wanted, |it| it as usize);
    if allowed < wanted {
        settings.max_connections =
            allowed.saturating_sub(SPARE_SOCKETS + OTHER_FILES).max(allowed / 4);
        let max_connections = settings.max_connections;
        tracing::warn!(
            max_connections,
            "the system allows few open files; raise `ulimit -n` for more players"
        );
    }
}

fn invitation(server: &Server, advertised: Option<&str>) -> String {
    let shared = advertised.map_or_else(|| server.shared_urls(), |url| vec![url.to_owned()]);
    let url = shared.first().cloned().unwrap_or_else(|| server.url());
    let mut text = format!("Deepwarren is listening on {}\n", server.url());
    let page = url.replacen("ws", "http", 1);
    text += &format!("  Play:       {}/\n", page.trim_end_matches("/ws"));
    text += &format!("  Or run:     deepwarren --server {url} --name NAME --dungeon friday\n");
    let pack = &server.favourite;
    text += &format!(
        "  Add a bot:  deepwarren-bot play --server {url} --pack {pack} --dungeon friday\n"
    );
    match &shared[..] {
        [] => text += "Only this machine can join. To let others in, use --listen 0.0.0.0:7777\n",
        [_] => {}
        [_, others @ ..] => text += &format!("It can also be reached at {}\n", others.join(", ")),
    }
    if url.starts_with("wss:") && advertised.is_none() {
        text += "In place of the IP address, players must give the name in your certificate.\n";
    }
    text
}

#[cfg(unix)]
fn hangups() -> std::io::Result<impl Stream<Item = ()> + Unpin> {
    let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
    Ok(stream::poll_fn(move |waker| hangup.poll_recv(waker)))
}

#[cfg(windows)]
fn hangups() -> std::io::Result<impl Stream<Item = ()> + Unpin> {
    Ok(stream::pending())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = term.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut close, mut shutdown) = (ctrl_c()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
