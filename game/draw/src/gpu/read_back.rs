//! Brings a target's pixels back from the device, which meanwhile can draw on.

use super::{
    context::{Gl, driver_failed},
    handle::Handle,
    target::RenderTarget,
};
use base::Result;
use glam::UVec2;
use glow::{HasContext, PixelPackData};
use image::RgbImage;

pub struct ReadBack {
    buffer: Handle<glow::Buffer>,
    size: UVec2,
}

/// As the device has them: with alpha, and the bottom row first.
pub struct Pixels {
    size: UVec2,
    bytes: Vec<u8>,
}

impl ReadBack {
    pub fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        let read_back = Self { buffer: Handle::new(gl)?, size };
        read_back.while_bound(|gl| unsafe {
            gl.buffer_data_size(glow::PIXEL_PACK_BUFFER, read_back.byte_count() as i32, glow::STREAM_READ)
        });
        Ok(read_back)
    }

    /// Reads a target at once.
    pub fn now(gl: &Gl, target: &RenderTarget) -> Result<Pixels> {
        let read_back = Self::new(gl, target.size())?;
        read_back.start(target);
        read_back.finish()
    }

    /// Does not wait. `target` has this one's size, and may be drawn into again at once.
    pub fn start(&self, target: &RenderTarget) {
        let [width, height] = self.size.as_ivec2().to_array();
        self.while_bound(|gl| unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, target.id);
            gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, PixelPackData::BufferOffset(0));
            gl.flush();
        });
    }

    pub fn finish(&self) -> Result<Pixels> {
        let count = self.byte_count();
        // SAFETY: a mapping that is not null holds `count` bytes until it is unmapped.
        let bytes = self.while_bound(|gl| unsafe {
            let mapped = gl.map_buffer_range(glow::PIXEL_PACK_BUFFER, 0, count as i32, glow::MAP_READ_BIT);
            let bytes = (!mapped.is_null()).then(|| std::slice::from_raw_parts(mapped, count).to_vec());
            gl.unmap_buffer(glow::PIXEL_PACK_BUFFER);
            bytes
        });
        self.buffer.gl().check()?;
        Ok(Pixels { size: self.size, bytes: bytes.ok_or_else(|| driver_failed("it returned no picture"))? })
    }

    fn byte_count(&self) -> usize {
        4 * self.size.element_product() as usize
    }

    fn while_bound<T>(&self, work: impl FnOnce(&Gl) -> T) -> T {
        let gl = self.buffer.gl();
        unsafe { gl.bind_buffer(glow::PIXEL_PACK_BUFFER, Some(self.buffer.id())) };
        let outcome = work(gl);
        unsafe { gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None) };
        outcome
    }
}

impl Pixels {
    /// From the top.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[[u8; 4]]> {
        self.bytes.as_chunks().0.chunks(self.size.x as usize).rev()
    }

    pub fn to_picture(&self) -> RgbImage {
        let mut picture = RgbImage::new(self.size.x, self.size.y);
        for (to, from) in picture.as_chunks_mut::<3>().0.chunks_mut(self.size.x as usize).zip(self.rows()) {
            to.iter_mut().zip(from).for_each(|(to, &[red, green, blue, _])| *to = [red, green, blue]);
        }
        picture
    }
}
