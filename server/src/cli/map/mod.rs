//! The `map` command.

#[derive(clap::Args)]
pub(crate) struct MapArgs {}

pub(crate) fn run(_args: &MapArgs) -> anyhow::Result<()> {
    crate::rules_file::load(None).map(drop)
}
