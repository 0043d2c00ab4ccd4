//! Meshes as the engine's geometry buffers.

use super::error::DrawResult;
use fyrox::{
    core::math::TriangleDefinition,
    graphics::{
        buffer::BufferUsage,
        geometry_buffer::{
            AttributeDefinition, AttributeKind, ElementsDescriptor, GpuGeometryBuffer, GpuGeometryBufferDescriptor,
            VertexBufferData, VertexBufferDescriptor,
        },
        server::SharedGraphicsServer,
    },
};
use glam::Vec2;
use shapes::{Mesh, Vertex};

/// A square from -1 to 1.
pub fn quad() -> Mesh<Vec2> {
    let mut quad = Mesh::default();
    quad.add_sheet(1, 1, |x, y| Vec2::new(x as f32, y as f32) * 2.0 - 1.0);
    quad
}

pub(super) fn upload<V: Vertex>(
    server: &SharedGraphicsServer,
    mesh: &Mesh<V>,
    instance_layout: &[usize],
) -> DrawResult<GpuGeometryBuffer> {
    let attributes = |layout: &[usize], first: usize, divisor| -> Vec<_> {
        let define = |(location, &component_count)| AttributeDefinition {
            location,
            kind: AttributeKind::Float,
            component_count,
            normalized: false,
            divisor,
        };
        (first as u32..).zip(layout).map(define).collect()
    };
    let per_vertex = attributes(V::LAYOUT, 0, 0);
    let per_instance = attributes(instance_layout, V::LAYOUT.len(), 1);
    // One blank instance, so that a draw which gives none reads nothing out of bounds.
    let blank = vec![0; instance_layout.iter().sum::<usize>() * size_of::<f32>()];
    let buffers = [
        VertexBufferDescriptor {
            usage: BufferUsage::StaticDraw,
            attributes: &per_vertex,
            data: VertexBufferData::new(Some(&mesh.vertices)),
        },
        VertexBufferDescriptor {
            usage: BufferUsage::StreamDraw,
            attributes: &per_instance,
            data: VertexBufferData { element_size: blank.len(), bytes: Some(&blank) },
        },
    ];
    let triangles: Vec<_> = mesh.triangles.iter().copied().map(TriangleDefinition).collect();
    let elements = ElementsDescriptor::Triangles(&triangles);
    Ok(server.create_geometry_buffer(GpuGeometryBufferDescriptor {
        name: "Wildreel",
        buffers: &buffers,
        usage: BufferUsage::StaticDraw,
        elements,
    })?)
}
