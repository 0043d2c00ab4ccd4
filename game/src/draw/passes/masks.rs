//! Pictures in which each pixel says which animal it shows.

use crate::draw::{
    frustum::Frustum,
    gpu::{DrawResult, Gpu, RenderTarget},
    layers::{Layers, Pass, PassKind, animal_index_of},
    resources::{FrameData, VisibleAnimal},
};
use film::Mask;
use fyrox::graphics::{
    error::FrameworkError,
    framebuffer::{Attachment, ReadTarget},
    gpu_texture::PixelKind,
};
use wild::life::AnimalId;

/// A foreground with this alpha hides what is behind it.
const HIDING_ALPHA: u8 = 128;

/// Two targets that share one depth buffer.
pub struct MaskTargets {
    colour: RenderTarget,
    /// For whatever only hides animals, and so need not be shaded.
    depth: RenderTarget,
}

impl MaskTargets {
    pub fn new(gpu: &Gpu) -> DrawResult<Self> {
        let colour = gpu.render_target(Mask::SIZE.into(), &[PixelKind::RGBA8], true)?;
        let buffer = gpu.server.create_frame_buffer(colour.depth().cloned().map(Attachment::depth), Vec::new())?;
        Ok(Self { depth: RenderTarget { buffer, viewport: colour.viewport }, colour })
    }

    /// The lens's uniforms must be set.
    pub fn draw(
        &self,
        layers: &Layers,
        frame: &FrameData,
        frustum: &Frustum,
        animals: &[VisibleAnimal],
        outlined: AnimalId,
    ) -> DrawResult<Mask> {
        let draw_and_read = |kind: PassKind, animals: &[VisibleAnimal]| {
            layers.draw(&Pass { animals, ..Pass::new(kind, frame, &self.colour, frustum) })?;
            self.take_pixels()
        };
        self.colour.clear();
        layers.draw(&Pass::new(PassKind::MaskOccluders, frame, &self.depth, frustum))?;
        let shown = draw_and_read(PassKind::MaskAnimals, animals)?;
        let foreground = draw_and_read(PassKind::Foreground, &[])?;
        let owners = shown.into_iter().zip(foreground).map(|(pixel, [.., alpha])| {
            let index = animal_index_of(pixel).filter(|_| alpha < HIDING_ALPHA)?;
            Some(animals.get(index)?.figure.id)
        });
        let alone = animals.iter().find(|animal| animal.figure.id == outlined).map_or(&[][..], std::slice::from_ref);
        let silhouette = draw_and_read(PassKind::MaskAnimals, alone)?;
        Ok(Mask { owners: owners.collect(), silhouette_px: silhouette.into_iter().filter_map(animal_index_of).count() })
    }

    /// Reads the pixels, top row first, and clears them and their depth for the next pass.
    fn take_pixels(&self) -> DrawResult<Vec<[u8; 4]>> {
        let bytes = self.colour.buffer.read_pixels(ReadTarget::Color(0));
        let bytes = bytes.ok_or_else(|| FrameworkError::Custom("it returned no picture".into()))?;
        self.colour.clear();
        Ok(bytes.as_chunks::<4>().0.chunks(self.colour.size().x as usize).rev().flatten().copied().collect())
    }
}
