//! An `.mp4`, which the user's own `ffmpeg` makes.

use std::io::{ErrorKind, Write as _};
use std::process::{Command, Stdio};

use anyhow::{anyhow, ensure};
use image::RgbaImage;

use crate::audio::MIX_RATE;

/// `sound` has two channels, interleaved.
pub(super) fn encode(
    mut frames: impl Iterator<Item = anyhow::Result<RgbaImage>>,
    ([width, height], rate): ([u32; 2], u32),
    sound: &[f32],
) -> anyhow::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(
        folder.path().join("sound"),
        Vec::from_iter(sound.iter().flat_map(|it| it.to_le_bytes())),
    )?;
    // Players want even sides, and these colours.
    let arguments = format!(
        "-loglevel error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {rate} -i - -f f32le -ar {MIX_RATE} -ac 2 -i sound \
         -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart film.mp4"
    );
    let mut command = Command::new("ffmpeg");
    command
        .args(arguments.split(' '))
        .current_dir(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    let mut ffmpeg = command.stderr(std::fs::File::create(folder.path().join("log"))?).spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("an .mp4 needs the program ffmpeg, which was not found; install it, or choose a .gif or an .apng"),
        _ => anyhow!("ffmpeg did not start: {error}"),
    })?;
    let fed = ffmpeg
        .stdin
        .take()
        .map_or(Ok(()), |mut input| frames.try_for_each(|it| anyhow::Ok(input.write_all(&it?)?)));
    let status = ffmpeg.wait()?;
    ensure!(
        status.success(),
        "ffmpeg has failed: {}",
        std::fs::read_to_string(folder.path().join("log"))?.trim()
    );
    fed?;
    Ok(std::fs::read(folder.path().join("film.mp4"))?)
}
