//! The recorder: steps by frame number, so that any frame can be drawn alone.

use crate::{
    Quality,
    host::{Host, Set},
    scene,
};
use film::{Moment, output::FrameSink};
use fyrox::{
    graphics::framebuffer::ReadTarget,
    resource::texture::{TextureResource, TextureResourceExtension},
    window::WindowAttributes,
};
use glam::UVec2;
use image::RgbImage;
use std::{ops::Range, sync::Arc};
use wild::{
    Error, Progress, Result,
    catalog::{Data, Species},
    land::Land,
};

/// The shutter is open for half of each frame.
const SHUTTER_SHARE: f64 = 0.5;

/// Gives the moment of a frame that begins at some seconds, a few more seconds into its exposure.
type Moments<'a> = &'a dyn Fn(f64, f64) -> Moment;

/// How pictures are to be taken. What is left open is chosen to suit the renderer found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picture {
    pub size: Option<(u32, u32)>,
    pub quality: Option<Quality>,
}

/// Takes pictures of one land through an invisible window. A process can open only one.
pub struct Studio {
    host: Host,
    set: Set,
    species: Arc<[Species]>,
    size: UVec2,
    is_warm: bool,
}

impl Studio {
    pub fn open(
        land: Arc<Land>,
        species: Arc<[Species]>,
        data: &Data,
        picture: Picture,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let window =
            WindowAttributes::default().with_visible(false).with_inner_size(fyrox::dpi::PhysicalSize::new(16, 16));
        let mut host = Host::open(window, data, picture.quality)?;
        let (width, height) = picture.size.unwrap_or(if host.has_gpu { (1920, 1080) } else { (640, 360) });
        if picture.size.is_none() || picture.quality.is_none() {
            let found = if host.has_gpu { "Found a GPU" } else { "Found no GPU" };
            progress.say(&format!(
                "{found}: drawing {width}x{height} at {} quality. --size and --quality change that.",
                host.quality
            ));
        }
        let set = Set::add(&mut host.engine, scene::of_land(land, 0));
        host.engine.scenes[set.scene].rendering_options.render_target =
            Some(TextureResource::new_render_target(width, height));
        Ok(Self { host, set, species, size: UVec2::new(width, height), is_warm: false })
    }

    pub fn size(&self) -> (u32, u32) {
        self.size.into()
    }

    pub fn quality(&self) -> Quality {
        self.host.quality
    }

    /// Which animal each pixel of a moment shows, with the silhouette of one.
    pub fn mask(&self, moment: &Moment, outlined: wild::life::AnimalId) -> Result<film::Mask> {
        self.host.mask(self.set, &self.species, moment, outlined)
    }

    pub fn photograph(&mut self, moment: Moment) -> Result<RgbImage> {
        // The engine makes its targets during a first frame, too late for us to widen them.
        if !std::mem::replace(&mut self.is_warm, true) {
            self.host.draw(self.set, &self.species, moment.clone(), self.size)?;
        }
        self.host.draw(self.set, &self.species, moment, self.size)?;
        let drawn = self.host.renderer().scene_data_map.get(&self.set.scene);
        let pixels = drawn.and_then(|drawn| drawn.scene_data.ldr_scene_framebuffer.read_pixels(ReadTarget::Color(0)));
        let picture = pixels.and_then(|pixels| {
            let top_first = pixels.as_chunks::<4>().0.chunks(self.size.x as usize).rev().flatten();
            RgbImage::from_raw(
                self.size.x,
                self.size.y,
                top_first.flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(),
            )
        });
        picture.ok_or_else(|| Error::Failed("the graphics driver returned no picture".into()))
    }

    /// Draws `frames` of a film into `sink`, and finishes it.
    pub fn record(
        &mut self,
        moment: Moments,
        fps: u32,
        frames: Range<u64>,
        mut sink: Box<dyn FrameSink>,
        progress: &mut dyn Progress,
    ) -> Result<()> {
        let missing: Vec<u64> = frames.filter(|&frame| !sink.has(frame)).collect();
        for (done, &frame) in (0..).zip(&missing) {
            progress.advance("Rendering", done, missing.len() as u64)?;
            sink.put(frame, &self.expose(moment, frame, fps)?)?;
        }
        progress.advance("Rendering", missing.len() as u64, missing.len() as u64)?;
        sink.finish()
    }

    /// One frame: at the best quality, the mean of several instants while the shutter is open.
    fn expose(&mut self, moment: Moments, frame: u64, fps: u32) -> Result<RgbImage> {
        let (seconds, exposures) = (frame as f64 / f64::from(fps), self.host.quality.budget().exposures);
        let mut picture = self.photograph(moment(seconds, 0.0))?;
        if exposures > 1 {
            // Squares stand in for linear light.
            let mut sums: Vec<u32> = picture.iter().map(|&level| u32::from(level).pow(2)).collect();
            for exposure in 1..exposures {
                let later_seconds = SHUTTER_SHARE * f64::from(exposure) / f64::from(exposures * fps);
                let later = self.photograph(moment(seconds, later_seconds))?;
                sums.iter_mut().zip(later.iter()).for_each(|(sum, &level)| *sum += u32::from(level).pow(2));
            }
            picture
                .iter_mut()
                .zip(sums)
                .for_each(|(level, sum)| *level = (sum as f32 / exposures as f32).sqrt().round() as u8);
        }
        Ok(picture)
    }
}
