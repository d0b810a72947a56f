//! Both ends of the admin socket: one line of JSON each way.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::execute::execute;
use super::{Admin, NOT_UNDERSTOOD, ORDERS_AT_ONCE, Order};
use crate::primitives::secret::{hash_token, new_token};
use crate::storage::DataFolder;

const ORDER_BYTES: u64 = 16 * 1024;
const LINE_TIME: Duration = Duration::from_secs(5);
/// Long enough to back up a large database.
const ANSWER_TIME: Duration = Duration::from_secs(600);

/// How to reach the server that holds a data folder.
#[derive(Serialize, Deserialize)]
pub(crate) struct ServerInfo {
    /// Where players connect.
    pub url: String,
    admin: SocketAddr,
    credential: String,
}

impl ServerInfo {
    fn path(data: &Path) -> PathBuf {
        data.join("running.json")
    }

    /// None if no server holds the folder, whatever a killed one left there.
    pub fn read(data: &Path) -> Option<Self> {
        let info = serde_json::from_slice(&std::fs::read(Self::path(data)).ok()?).ok()?;
        DataFolder::is_held(data).then_some(info)
    }

    fn write(&self, data: &Path) -> anyhow::Result<()> {
        // Only its owner can read a temporary file.
        let draft = tempfile::NamedTempFile::new_in(data)?;
        serde_json::to_writer(&draft, self)?;
        draft.persist(Self::path(data))?;
        Ok(())
    }
}

/// Removes a server's `ServerInfo` from its data folder when dropped.
pub(crate) struct InfoGuard {
    data: PathBuf,
    credential: String,
}

impl Drop for InfoGuard {
    fn drop(&mut self) {
        // If the folder was deleted or moved during play, another server may be there by now.
        if ServerInfo::read(&self.data).is_some_and(|it| it.credential == self.credential) {
            // A file that stays is harmless: nobody believes it while the folder is free.
            let _ = std::fs::remove_file(ServerInfo::path(&self.data));
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    credential: String,
    order: Order,
}

/// Takes orders until the server stops. Drop what it returns before `folder`.
pub(crate) async fn listen(
    admin: Arc<Admin>,
    folder: &DataFolder,
    url: String,
    stopping: CancellationToken,
) -> anyhow::Result<InfoGuard> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let info = ServerInfo { url, admin: listener.local_addr()?, credential: new_token() };
    info.write(folder.path())
        .with_context(|| format!("cannot write to {}", folder.path().display()))?;
    let credential = hash_token(&info.credential);
    let room = Arc::new(Semaphore::new(ORDERS_AT_ONCE));
    tokio::spawn(async move {
        while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
            let (Ok((stream, _)), Ok(turn)) = (accepted, Arc::clone(&room).try_acquire_owned())
            else {
                tokio::time::sleep(Duration::from_millis(200)).await;
                continue;
            };
            let admin = Arc::clone(&admin);
            tokio::spawn(async move {
                if let Err(cause) = answer(stream, &admin, credential).await {
                    tracing::warn!(%cause, "an admin connection failed");
                }
                drop(turn);
            });
        }
    });
    Ok(InfoGuard { data: folder.path().to_owned(), credential: info.credential })
}

async fn answer(
    mut stream: TcpStream,
    admin: &Admin,
    credential: blake3::Hash,
) -> anyhow::Result<()> {
    let mut line = String::new();
    let mut reader = tokio::io::BufReader::new((&mut stream).take(ORDER_BYTES));
    timeout(LINE_TIME, reader.read_line(&mut line)).await??;
    let outcome = match serde_json::from_str::<Envelope>(&line) {
        Ok(envelope) if hash_token(&envelope.credential) == credential => {
            execute(admin, envelope.order).await
        }
        Ok(_) => {
            tracing::warn!("an admin order came with a wrong credential");
            Err("the credential is wrong".to_owned())
        }
        Err(_) => Err(NOT_UNDERSTOOD.to_owned()),
    };
    let reply = serde_json::to_string(&outcome)? + "\n";
    Ok(timeout(LINE_TIME, stream.write_all(reply.as_bytes())).await??)
}

/// Has the server that holds the data folder carry out an order, and returns what it says.
pub(crate) fn send(data: &Path, order: Order) -> anyhow::Result<String> {
    let ServerInfo { admin, credential, .. } = ServerInfo::read(data).with_context(|| {
        let folder = data.display();
        format!("no server is running on the data folder {folder}, or this user may not read it; give the server's own --data, --database or --config")
    })?;
    let mut stream = std::net::TcpStream::connect(admin).context("cannot reach the server")?;
    stream.set_read_timeout(Some(ANSWER_TIME))?;
    stream
        .write_all((serde_json::to_string(&Envelope { credential, order })? + "\n").as_bytes())?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    let outcome: Result<String, String> =
        serde_json::from_str(&line).context("the server did not answer")?;
    outcome.map_err(|cause| anyhow!(cause))
}
