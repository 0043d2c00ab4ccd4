//! Meshes as vertex arrays.

use super::{context::Gl, handle::Handle};
use base::Result;
use glam::Vec2;
use glow::HasContext;
use shapes::{Mesh, Vertex};

pub struct Geometry {
    pub(super) array: Handle<glow::VertexArray>,
    pub(super) triangles: usize,
    instances: Handle<glow::Buffer>,
    _vertices: Handle<glow::Buffer>,
    _indices: Handle<glow::Buffer>,
}

/// A square from -1 to 1.
pub fn quad() -> Mesh<Vec2> {
    let mut quad = Mesh::default();
    quad.add_sheet(1, 1, |x, y| Vec2::new(x as f32, y as f32) * 2.0 - 1.0);
    quad
}

impl Geometry {
    pub(super) fn new<V: Vertex>(gl: &Gl, mesh: &Mesh<V>, instance_layout: &[usize]) -> Result<Self> {
        let array: Handle<glow::VertexArray> = Handle::new(gl)?;
        unsafe { gl.bind_vertex_array(Some(array.id())) };
        let vertices = filled(Handle::new(gl)?, glow::ARRAY_BUFFER, bytemuck::cast_slice(&mesh.vertices));
        describe_attributes(gl, V::LAYOUT, 0, 0);
        // One blank instance, so that a draw which gives none reads nothing out of bounds.
        let blank = vec![0; instance_layout.iter().sum::<usize>() * size_of::<f32>()];
        let instances = filled(Handle::new(gl)?, glow::ARRAY_BUFFER, &blank);
        describe_attributes(gl, instance_layout, V::LAYOUT.len(), 1);
        let indices = filled(Handle::new(gl)?, glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.triangles));
        Ok(Self { array, triangles: mesh.triangles.len(), instances, _vertices: vertices, _indices: indices })
    }

    /// The buffer gets new storage, so that a GPU need not finish with the old instances first.
    pub(super) fn set_instances(&self, bytes: &[u8]) {
        let gl = self.array.gl();
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances.id()));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
    }
}

/// Leaves it bound.
fn filled(buffer: Handle<glow::Buffer>, target: u32, bytes: &[u8]) -> Handle<glow::Buffer> {
    unsafe {
        buffer.gl().bind_buffer(target, Some(buffer.id()));
        buffer.gl().buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
    }
    buffer
}

/// `layout` has the number of floats in each attribute of the bound buffer.
fn describe_attributes(gl: &Gl, layout: &[usize], first_location: usize, divisor: u32) {
    let bytes = |floats: &[usize]| (floats.iter().sum::<usize>() * size_of::<f32>()) as i32;
    for (index, &floats) in layout.iter().enumerate() {
        let location = (first_location + index) as u32;
        let offset = bytes(&layout[..index]);
        unsafe {
            gl.vertex_attrib_pointer_f32(location, floats as i32, glow::FLOAT, false, bytes(layout), offset);
            gl.vertex_attrib_divisor(location, divisor);
            gl.enable_vertex_attrib_array(location);
        }
    }
}
