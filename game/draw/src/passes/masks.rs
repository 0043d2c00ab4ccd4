//! Pictures in which each pixel says which animal it shows.

use crate::{
    frustum::Frustum,
    gpu::{Gpu, PixelKind, ReadBack, RenderTarget},
    layers::{Layers, Pass, PassKind, animal_index_of},
    resources::{FrameData, VisibleAnimal},
};
use base::Result;
use film::Mask;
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
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let colour = gpu.render_target(Mask::SIZE.into(), &[PixelKind::Rgba8], true)?;
        Ok(Self { depth: colour.depth_only()?, colour })
    }

    /// The lens's uniforms must be set.
    pub fn draw(
        &self,
        layers: &Layers,
        frame: &FrameData,
        frustum: &Frustum,
        animals: &[VisibleAnimal],
        outlined: AnimalId,
    ) -> Result<Mask> {
        let draw_and_read = |kind: PassKind, animals: &[VisibleAnimal]| {
            layers.draw(&Pass { animals, ..Pass::new(kind, frame, &self.colour, frustum) })?;
            self.take_pixels(frame.gpu)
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
    fn take_pixels(&self, gpu: &Gpu) -> Result<Vec<[u8; 4]>> {
        let pixels = ReadBack::now(&gpu.gl, &self.colour)?;
        self.colour.clear();
        Ok(pixels.rows().flatten().copied().collect())
    }
}
