//! Draws a scene's ordinary meshes in the valley's own light.

use super::{
    gpu::{Drawn, Gpu, Stroke, Target},
    programs::Program,
    uniforms::Slot,
    view::View,
};
use bytemuck::{Pod, Zeroable};
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_texture::GpuTexture};
use glam::{Vec2, Vec3};
use shapes::{Mesh, Texture, Vertex};
use wild::land::Prop;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Corner(Vec3, Vec3, Vec2);

impl Vertex for Corner {
    const LAYOUT: &[usize] = &[3, 3, 2];
}

struct Surface {
    geometry: GpuGeometryBuffer,
    picture: GpuTexture,
    colour: Vec3,
    bounds: (Vec3, Vec3),
}

pub struct Props(Vec<Surface>);

impl Props {
    pub fn new(gpu: &Gpu, props: &[Prop]) -> Drawn<Self> {
        let surfaces = props.iter().map(|prop| {
            let vertices = prop.vertices.iter().map(|&(position, normal, uv)| Corner(position, normal, uv)).collect();
            let (width, texels) =
                prop.picture.as_ref().map_or((1, vec![[u8::MAX; 4]]), |it| (it.width, it.texels.clone()));
            Ok(Surface {
                geometry: gpu.geometry(&Mesh { vertices, triangles: prop.triangles.clone() }, &[])?,
                picture: gpu.picture(&Texture { width, height: texels.len() / width, texels })?,
                colour: prop.colour,
                bounds: prop.bounds(),
            })
        });
        surfaces.collect::<Drawn<_>>().map(Self)
    }

    pub fn draw(&self, gpu: &Gpu, target: &Target, view: &View, program: Program) -> Drawn {
        self.0.iter().filter(|surface| view.sees_box(surface.bounds.0, surface.bounds.1)).try_for_each(|surface| {
            gpu.bind(Slot::Pelt, &surface.picture);
            gpu.draw(target, Stroke::new(program, &surface.geometry).with(surface.colour.extend(0.0)))
        })
    }
}
