//! A scene's ordinary meshes, in the valley's own light.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{DrawCall, Geometry, Gpu, GpuTexture, Program, ShaderCompiler, TextureSlot},
    resources::FrameData,
};
use base::Result;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use shapes::{Mesh, Texture, Vertex};
use std::sync::Arc;
use wild::land::Prop;

pub struct PropLayer {
    lit: Program,
    depth: Program,
    /// Those that the meshes are of.
    props: Arc<[Prop]>,
    meshes: Vec<PropMesh>,
}

struct PropMesh {
    geometry: Geometry,
    texture: GpuTexture,
    colour: Vec3,
    low: Vec3,
    high: Vec3,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuPropVertex {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

impl Vertex for GpuPropVertex {
    const LAYOUT: &[usize] = &[3, 3, 2];
}

impl PropLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        Ok(Self {
            lit: shaders.program(&["prop"])?,
            depth: shaders.variant(&["prop"], &["SHADOW"])?,
            props: Arc::default(),
            meshes: Vec::new(),
        })
    }
}

impl Layer for PropLayer {
    fn prepare(&mut self, frame: &FrameData) -> Result<()> {
        let props = &frame.land.fixtures.props;
        if !Arc::ptr_eq(&self.props, props) {
            self.meshes = props.iter().map(|prop| PropMesh::new(frame.gpu, prop)).collect::<Result<_>>()?;
            self.props = props.clone();
        }
        Ok(())
    }

    fn draw(&self, pass: &Pass) -> Result<()> {
        let program = match pass.kind {
            PassKind::Colour | PassKind::Reflection | PassKind::MaskOccluders => &self.lit,
            PassKind::FarShadow | PassKind::NearShadow => &self.depth,
            _ => return Ok(()),
        };
        for mesh in self.meshes.iter().filter(|mesh| pass.frustum.sees_box(mesh.low, mesh.high)) {
            pass.frame.gpu.bind(TextureSlot::Pelt, &mesh.texture);
            pass.draw(DrawCall::new(program, &mesh.geometry).with_a(mesh.colour.extend(0.0)));
        }
        Ok(())
    }
}

impl PropMesh {
    fn new(gpu: &Gpu, prop: &Prop) -> Result<Self> {
        let vertices =
            prop.vertices.iter().map(|&(position, normal, uv)| GpuPropVertex { position, normal, uv }).collect();
        let texture = match &prop.picture {
            Some(it) => Texture { width: it.width, height: it.texels.len() / it.width, texels: it.texels.clone() },
            None => Texture { width: 1, height: 1, texels: vec![[u8::MAX; 4]] },
        };
        let (low, high) = prop.bounds();
        Ok(Self {
            geometry: gpu.geometry(&Mesh { vertices, triangles: prop.triangles.clone() }, &[])?,
            texture: gpu.mipmapped_texture(&texture)?,
            colour: prop.colour,
            low,
            high,
        })
    }
}
