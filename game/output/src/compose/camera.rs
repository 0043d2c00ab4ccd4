//! All that rendering asks of a renderer.

use crate::{FrameRate, FrameSize};
use base::Result;
use film::Moment;
use image::RgbImage;

/// The shutter is open for half of each frame.
const SHUTTER_SHARE: f64 = 0.5;

/// Draws moments of one land, for several threads at once.
pub trait Camera: Sync {
    fn size(&self) -> FrameSize;

    /// The name of the quality that it draws at.
    fn quality(&self) -> String;

    /// How many instants are averaged into a frame, for motion blur.
    fn exposures(&self) -> u32;

    /// Changes with anything else, but for the footage and the driver, that would change the picture of a moment.
    fn fingerprint(&self) -> Result<String>;

    /// The name and version of what draws. Drivers differ so little that their frames may be joined.
    fn driver(&self) -> String;

    /// How many frames should be under way at once to keep it busy; at least 1.
    fn concurrency(&self) -> usize;

    /// The picture of the mean light of some moments.
    fn expose(&self, moments: Vec<Moment>) -> Result<RgbImage>;
}

/// The seconds at which a frame is exposed.
pub(crate) fn instants(camera: &dyn Camera, rate: FrameRate, frame: u64) -> impl Iterator<Item = f64> + use<> {
    let exposures = camera.exposures();
    let step_seconds = rate.seconds_at(1) * SHUTTER_SHARE / f64::from(exposures);
    (0..exposures).map(move |exposure| rate.seconds_at(frame) + f64::from(exposure) * step_seconds)
}
