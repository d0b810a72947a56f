//! Saves every sound of the Warren, or of the pack at a path, as a WAV file, and prints its levels.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use deepwarren_core::SAMPLE_RATE;
use deepwarren_core::harness::every_sound;
use deepwarren_sdk::Connection;
use deepwarren_sdk::protocol::{CatalogRequest, ClientMessage, Hello, ServerMessage};
use hound::{SampleFormat, WavSpec, WavWriter};

#[tokio::main]
async fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).map(PathBuf::from);
    let folder =
        arguments.next().context("name a folder for the sounds, and then any pack's path")?;
    std::fs::create_dir_all(&folder)?;
    let mut settings = deepwarren_server::Settings::default();
    (settings.listen, settings.pack) = ("127.0.0.1:0".parse()?, arguments.collect());
    let is_own = !settings.pack.is_empty();
    let server = deepwarren_server::start(settings).await?;
    let mut connection = Connection::open(&server.url().parse()?, Hello::new()).await?;
    let packs = &connection.welcome().packs;
    let pack = if is_own { packs.last() } else { packs.first() }.cloned();
    connection.send(&ClientMessage::Catalog(CatalogRequest::new(pack))).await?;
    let ServerMessage::Catalog(catalog) = connection.next().await? else {
        anyhow::bail!("the server sent no catalog");
    };

    println!("{:28} seconds  peak dB  mean dB  ms to make", "");
    let format = WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 32,
        sample_format: SampleFormat::Float,
    };
    for (name, clip) in every_sound(&catalog) {
        let began = Instant::now();
        let (samples, millis) = (clip.samples(), began.elapsed().as_millis());
        let mut file = WavWriter::create(folder.join(format!("{name}.wav")), format)?;
        samples.iter().try_for_each(|&sample| file.write_sample(sample))?;
        file.finalize()?;
        let (powers, count) = (samples.iter().map(|it| it * it), samples.len() as f32);
        let [peak, mean] = [powers.clone().fold(0.0, f32::max), powers.sum::<f32>() / count]
            .map(|it| 10.0 * it.log10());
        println!("{name:28} {:7.2} {peak:8.1} {mean:8.1} {millis:11}", count / SAMPLE_RATE as f32);
    }
    Ok(())
}
