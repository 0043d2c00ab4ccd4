//! Pictures in which each pixel says which animal it shows.

use super::gpu::{Drawn, Gpu, Target};
use film::Mask;
use fyrox::graphics::{
    error::FrameworkError,
    framebuffer::{Attachment, ReadTarget},
    gpu_texture::PixelKind,
};
use glam::Vec4;

/// Two views of one depth buffer.
pub struct MaskTargets {
    pub numbers: Target,
    /// For whatever only hides animals, and so need not be shaded.
    pub depth: Target,
}

impl MaskTargets {
    pub fn new(gpu: &Gpu) -> Drawn<Self> {
        let numbers = gpu.target(Mask::SIZE.into(), &[PixelKind::RGBA8], true)?;
        let shared = numbers.buffer.depth_attachment().map(|depth| Attachment::depth(depth.texture.clone()));
        Ok(Self {
            depth: Target { buffer: gpu.server.create_frame_buffer(shared, Vec::new())?, area: numbers.area },
            numbers,
        })
    }

    /// Reads the pixels, top row first, and clears them for the next drawing.
    pub fn take(&self) -> Drawn<Vec<[u8; 4]>> {
        let bytes = self.numbers.buffer.read_pixels(ReadTarget::Color(0));
        let bytes = bytes.ok_or_else(|| FrameworkError::Custom("it returned no picture".into()))?;
        self.numbers.clear();
        Ok(bytes.as_chunks::<4>().0.chunks(Mask::SIZE.0 as usize).rev().flatten().copied().collect())
    }
}

/// The colour of the animal at an index among those drawn.
pub fn colour_of(index: usize) -> Vec4 {
    let [low, high] = (index as u16).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec4::new(low, high, 0.0, 1.0)
}

pub fn index_of([low, high, _, alpha]: [u8; 4]) -> Option<usize> {
    (alpha > 0).then(|| u16::from_le_bytes([low, high]).into())
}
