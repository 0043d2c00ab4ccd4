use crate::{Camera, Codec, FrameRate, compose::camera::instants, encode::encoder::Encoder, pipeline::in_order};
use base::{Progress, Result, store::Output};
use film::Moment;

/// Draws one short, silent shot straight into an MP4. `moment` is given the seconds into it.
pub fn record_shot(
    camera: &dyn Camera,
    moment: &(dyn Fn(f64) -> Moment + Sync),
    seconds: f64,
    rate: FrameRate,
    output: Output,
    progress: &mut dyn Progress,
) -> Result<()> {
    let codec = Codec::H264;
    let count = rate.frames_in(seconds).max(1);
    let failure = |cause| output.failure(cause);
    codec.announce(progress);
    let mut encoder = Encoder::start(codec, camera.size(), rate, output.draft_path().into()).map_err(failure)?;
    let draw = |&frame: &u64| Ok(codec.raw_frame(&camera.expose(instants(camera, rate, frame).map(moment).collect())?));
    progress.advance("Rendering", 0, count)?;
    in_order(&Vec::from_iter(0..count), camera.concurrency(), draw, |frame, raw_frame| {
        encoder.feed(raw_frame).map_err(failure)?;
        progress.advance("Rendering", frame + 1, count)
    })?;
    encoder.finish_as_silent_film().map_err(failure)?;
    output.finish()
}
