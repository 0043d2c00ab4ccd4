//! The engine's side of the valley in play: its scene, its sound and the picture that it is drawn into.

use super::{audio::AudioOutput, live::LiveValley};
use crate::{Quality, host::Host};
use base::Result;
use film::Moment;
use fyrox::resource::texture::TextureResource;
use glam::UVec2;
use image::RgbImage;
use std::sync::Arc;
use wild::{catalog::Species, land::Terrain, life::Valley};

pub(super) struct ValleyScene {
    pub live: LiveValley,
    pub audio: AudioOutput,
    terrain: Arc<Terrain>,
    species: Arc<[Species]>,
    size: Option<UVec2>,
}

impl ValleyScene {
    pub fn new(host: &mut Host, valley: &Valley) -> Result<Self> {
        let live = LiveValley::new(&mut host.engine, valley);
        let audio = AudioOutput::new(&mut host.engine.scenes[live.handles.scene].graph, valley)?;
        Ok(Self { live, audio, terrain: valley.terrain().clone(), species: valley.species().clone(), size: None })
    }

    pub fn remove(self, host: &mut Host) {
        host.engine.scenes.remove(self.live.handles.scene);
    }

    pub fn is_for(&self, valley: &Valley) -> bool {
        Arc::ptr_eq(&self.terrain, valley.terrain())
    }

    /// Gives the new picture, if `size` is not that of the last.
    pub fn resize(&mut self, host: &mut Host, size: UVec2) -> Result<Option<TextureResource>> {
        (self.size.replace(size) != Some(size)).then(|| host.set_render_target(self.live.handles, size)).transpose()
    }

    pub fn draw(&self, host: &mut Host, moment: Moment) -> Result<()> {
        host.draw(self.live.handles, &self.species, moment, self.size.unwrap_or(UVec2::ONE))
    }

    /// At the window's full size, and the best quality that does not keep the player waiting.
    pub fn photograph(&mut self, host: &mut Host, moment: Moment, size: UVec2) -> Result<RgbImage> {
        let quality = if host.has_gpu { Quality::Best } else { host.quality.max(Quality::Good) };
        let usual = host.quality;
        host.play_at(quality)?;
        host.set_render_target(self.live.handles, size)?;
        self.size = None;
        host.draw(self.live.handles, &self.species, moment, size)?;
        let photo = host.read_picture(self.live.handles, size);
        host.play_at(usual).and(photo)
    }
}
