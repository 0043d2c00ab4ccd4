//! All that rendering asks of an engine.

use crate::{FrameRate, FrameSize};
use base::Result;
use film::Moment;
use image::RgbImage;

/// The shutter is open for half of each frame.
const SHUTTER_SHARE: f64 = 0.5;

/// Draws moments of one land.
pub trait Camera {
    fn size(&self) -> FrameSize;

    /// The name of the quality that it draws at.
    fn quality(&self) -> String;

    /// How many instants are averaged into a frame, for motion blur.
    fn exposures(&self) -> u32;

    /// Changes with anything else, but for the footage and the driver, that would change the picture of a moment.
    fn fingerprint(&self) -> Result<String>;

    /// The name and version of what draws. Drivers differ so little that their frames may be joined.
    fn driver(&self) -> String;

    fn photograph(&mut self, moment: Moment) -> Result<RgbImage>;
}

/// The seconds at which a frame is exposed.
pub(crate) fn instants(camera: &dyn Camera, rate: FrameRate, frame: u64) -> impl Iterator<Item = f64> + use<> {
    let exposures = camera.exposures();
    let step_seconds = rate.seconds_at(1) * SHUTTER_SHARE / f64::from(exposures);
    (0..exposures).map(move |exposure| rate.seconds_at(frame) + f64::from(exposure) * step_seconds)
}

/// The mean of the pictures of some moments.
pub(crate) fn expose(camera: &mut dyn Camera, moments: Vec<Moment>) -> Result<RgbImage> {
    if let [moment] = &moments[..] {
        return camera.photograph(moment.clone());
    }
    let count = moments.len() as f32;
    let FrameSize { width, height } = camera.size();
    let mut mean = RgbImage::new(width, height);
    // Squares stand in for linear light.
    let mut sums = vec![0; mean.len()];
    for moment in moments {
        let picture = camera.photograph(moment)?;
        sums.iter_mut().zip(picture.iter()).for_each(|(sum, &level)| *sum += u32::from(level).pow(2));
    }
    mean.iter_mut().zip(sums).for_each(|(level, sum)| *level = (sum as f32 / count).sqrt().round() as u8);
    Ok(mean)
}
