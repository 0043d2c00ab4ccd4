use crate::{
    Camera, Codec, FrameRate,
    compose::camera::{expose, instants},
    encode::encoder::Encoder,
};
use base::{Progress, Result, store::Output};
use film::Moment;

/// Draws one short, silent shot straight into an MP4. `moment` is given the seconds into it.
pub fn record_shot(
    camera: &mut dyn Camera,
    moment: &dyn Fn(f64) -> Moment,
    seconds: f64,
    rate: FrameRate,
    output: Output,
    progress: &mut dyn Progress,
) -> Result<()> {
    let codec = Codec::H264;
    let count = rate.frames_in(seconds).max(1);
    let failure = |cause| output.failure(cause);
    codec.announce(progress);
    let mut encoder = Encoder::start(codec, camera.size(), rate, output.draft_path()).map_err(failure)?;
    for frame in 0..count {
        progress.advance("Rendering", frame, count)?;
        let moments = instants(camera, rate, frame).map(moment).collect();
        encoder.feed(&expose(camera, moments)?).map_err(failure)?;
    }
    progress.advance("Rendering", count, count)?;
    encoder.finish_as_silent_film().map_err(failure)?;
    output.finish()
}
