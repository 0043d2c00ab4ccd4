//! The engine's side of the valley in play: its scene, its sound and the picture that it is drawn into.

use super::{audio::AudioOutput, live::LiveValley};
use crate::host::{Backdrop, Host};
use base::Result;
use draw::{FrameRequest, Quality, Setting};
use film::{Lens, Moment};
use fyrox::resource::texture::TextureResource;
use glam::UVec2;
use image::RgbImage;
use play::Stage;
use std::sync::Arc;
use wild::{land::Terrain, life::Valley};

/// Fur and bodies arrive over a few frames, so a picture that stands still is drawn this often.
const STILL_DRAWS: u8 = 3;

pub(super) struct ValleyScene {
    pub live: LiveValley,
    pub audio: AudioOutput,
    terrain: Arc<Terrain>,
    pub stage: Stage,
    backdrop: Option<Backdrop>,
    /// The lens and the time of the picture in the backdrop, and how often it has been drawn in a halt.
    drawn: Option<(Lens, f64, u8)>,
}

impl ValleyScene {
    pub fn new(host: &mut Host, valley: &Valley, stage: Stage) -> Result<Self> {
        let live = LiveValley::new(&mut host.engine);
        let audio = AudioOutput::new(&mut host.engine.scenes[live.scene].graph, valley)?;
        Ok(Self { live, audio, terrain: valley.terrain().clone(), stage, backdrop: None, drawn: None })
    }

    pub fn remove(self, host: &mut Host) {
        host.engine.scenes.remove(self.live.scene);
    }

    pub fn is_for(&self, valley: &Valley) -> bool {
        Arc::ptr_eq(&self.terrain, valley.terrain())
    }

    /// Gives the new picture, if `size` is not that of the last.
    pub fn resize(&mut self, host: &mut Host, size: UVec2) -> Result<Option<TextureResource>> {
        if self.backdrop.as_ref().is_some_and(|backdrop| backdrop.size == size) {
            return Ok(None);
        }
        self.drawn = None;
        let backdrop = host.new_backdrop(size, self.backdrop.take())?;
        Ok(Some(self.backdrop.insert(backdrop).texture.clone()))
    }

    /// Whether the last picture is kept, and not drawn again.
    pub fn is_settled(&self) -> bool {
        self.drawn.is_some_and(|(.., times)| times > STILL_DRAWS)
    }

    /// Draws the window. A picture that stands still in a halt is kept, which leaves the processor to other work.
    pub fn draw(&mut self, host: &mut Host, moment: &Moment, is_halted: bool) -> Result<()> {
        let Some(backdrop) = &self.backdrop else { return Ok(()) };
        let same =
            self.drawn.filter(|&(lens, seconds, _)| is_halted && (lens, seconds) == (moment.lens, moment.seconds));
        self.drawn = Some((moment.lens, moment.seconds, same.map_or(0, |(.., times)| times.saturating_add(1))));
        if !self.is_settled() {
            host.draw_valley(backdrop, &FrameRequest::new(&self.setting(), moment))?;
        }
        host.show(self.live.scene, backdrop)
    }

    /// Draws the window over the last picture, if there is one.
    pub fn show_last(&mut self, host: &mut Host, moment: &Moment) -> Result<()> {
        match self.backdrop.as_ref().filter(|_| self.drawn.is_some()) {
            Some(backdrop) => host.show(self.live.scene, backdrop),
            None => self.draw(host, moment, false),
        }
    }

    pub fn snapshot(&self, host: &mut Host, moment: &Moment, size: UVec2) -> Result<RgbImage> {
        host.photograph(size, &FrameRequest::new(&self.setting(), moment))
    }

    fn setting(&self) -> Setting {
        Setting { land: self.stage.land.clone(), species: self.stage.species.clone() }
    }

    /// At the window's full size, and the best quality that does not keep the player waiting.
    pub fn photograph(&self, host: &mut Host, moment: &Moment, size: UVec2) -> Result<RgbImage> {
        let quality = if host.driver.is_gpu() { Quality::Best } else { host.quality.max(Quality::Good) };
        let usual = host.quality;
        host.play_at(quality)?;
        let photo = self.snapshot(host, moment, size);
        host.play_at(usual).and(photo)
    }
}
