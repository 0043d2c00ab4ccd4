//! The engine's side of the valley in play: its scene, its sound and the picture that it is drawn into.

use super::{audio::AudioOutput, live::LiveValley};
use crate::host::{Backdrop, Host};
use base::Result;
use draw::{FrameRequest, Quality, Setting};
use film::Moment;
use fyrox::resource::texture::TextureResource;
use glam::UVec2;
use image::RgbImage;
use std::sync::Arc;
use wild::{land::Terrain, life::Valley};

pub(super) struct ValleyScene {
    pub live: LiveValley,
    pub audio: AudioOutput,
    terrain: Arc<Terrain>,
    setting: Setting,
    backdrop: Option<Backdrop>,
}

impl ValleyScene {
    pub fn new(host: &mut Host, valley: &Valley) -> Result<Self> {
        let live = LiveValley::new(&mut host.engine, valley);
        let audio = AudioOutput::new(&mut host.engine.scenes[live.scene].graph, valley)?;
        let setting = Setting { land: valley.world().land.clone(), species: valley.species().clone() };
        Ok(Self { live, audio, terrain: valley.terrain().clone(), setting, backdrop: None })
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
        let backdrop = host.new_backdrop(size, self.backdrop.take())?;
        Ok(Some(self.backdrop.insert(backdrop).texture.clone()))
    }

    /// Draws the window. With no `moment`, the valley keeps its last picture.
    pub fn draw(&self, host: &mut Host, moment: Option<&Moment>) -> Result<()> {
        let Some(backdrop) = &self.backdrop else { return Ok(()) };
        if let Some(moment) = moment {
            host.draw_valley(backdrop, &FrameRequest::new(&self.setting, moment))?;
        }
        host.show(self.live.scene, backdrop)
    }

    /// At the window's full size, and the best quality that does not keep the player waiting.
    pub fn photograph(&self, host: &mut Host, moment: &Moment, size: UVec2) -> Result<RgbImage> {
        let quality = if host.driver.is_gpu() { Quality::Best } else { host.quality.max(Quality::Good) };
        let usual = host.quality;
        host.play_at(quality)?;
        let photo = host.photograph(size, &FrameRequest::new(&self.setting, moment));
        host.play_at(usual).and(photo)
    }
}
