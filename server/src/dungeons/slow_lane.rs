//! The one thread of the practice dungeons whose size a client has chosen. However slow their rounds
//! are, they then take at most one core, and hold up only each other.

use std::io;
use std::sync::OnceLock;

use deepwarren_protocol::Practice;
use tokio::runtime::{Builder, Handle};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// Twice the built-in packs'.
const ORDINARY_SIGHT: i32 = 16;

/// Its thread starts when it is first needed.
#[derive(Default)]
pub(crate) struct SlowLane(OnceLock<io::Result<Handle>>);

impl SlowLane {
    /// The others cost what a stored dungeon does, and a change of thread would only slow them.
    pub(super) fn is_for(request: &Practice) -> bool {
        request.map.is_some() || request.sight > Some(ORDINARY_SIGHT)
    }

    /// It runs until the server is stopping and `tasks` have ended.
    pub(super) fn runtime(
        &self,
        stopping: &CancellationToken,
        tasks: &TaskTracker,
    ) -> Result<&Handle, &io::Error> {
        let start = || {
            let runtime = Builder::new_current_thread().enable_time().build()?;
            let (handle, stopping, tasks) =
                (runtime.handle().clone(), stopping.clone(), tasks.clone());
            std::thread::Builder::new().name("slow-lane".to_owned()).spawn(move || {
                runtime.block_on(async {
                    stopping.cancelled().await;
                    tasks.wait().await;
                });
            })?;
            Ok(handle)
        };
        self.0.get_or_init(start).as_ref()
    }
}
