//! Draws what people find, hold and make. It is lit as an animal's skin is, with one bone.

use super::{
    animals::Seen,
    gpu::{Drawn, Gpu, Stroke, Target},
    programs::Program,
    view::View,
};
use film::Moment;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use glam::{Mat4, Vec3, Vec4};
use shapes::works::{Model, in_hand, on_ground};
use strum::VariantArray;
use wild::{action::Action, camp::Grip, land::Land};

/// A thing that is shorter than this on screen is left out.
const SMALLEST_PX: f32 = 1.5;

/// The mesh of each model, with the number of its triangles.
pub struct Things(Vec<(GpuGeometryBuffer, usize)>);

impl Things {
    pub fn new(gpu: &Gpu) -> Drawn<Self> {
        let meshes = Model::VARIANTS.iter().map(|model| model.mesh());
        meshes.map(|mesh| Ok((gpu.geometry(&mesh, &[])?, mesh.triangles.len()))).collect::<Drawn<_>>().map(Self)
    }

    /// `program` draws skins or their shadows. `seen` are those whose hands may hold something.
    pub fn draw(
        &self,
        (gpu, target, program): (&Gpu, &Target, Program),
        (land, moment): (&Land, &Moment),
        view: &View,
        seen: &[Seen],
    ) -> Drawn {
        let held = seen.iter().filter_map(|one| Some((one, one.skeleton.grips.as_ref()?))).flat_map(|(one, grips)| {
            let things = [Grip::Tool, Grip::Load].map(|grip| moment.works.held(one.figure.id, grip));
            let carrying = one.figure.acting.share(Action::Carry);
            things.into_iter().flatten().map(move |thing| in_hand(thing, one.skeleton.origin, grips, carrying))
        });
        let px_per_m = |point: Vec3| 500.0 / moment.lens.half_width() / point.distance(moment.lens.position);
        for thing in on_ground(&moment.works, land, moment.tick()).chain(held) {
            if thing.radius_m * px_per_m(thing.origin) < SMALLEST_PX || !view.sees_ball(thing.origin, thing.radius_m) {
                continue;
            }
            let (geometry, triangles) = &self.0[thing.model as usize];
            let pose = Mat4::from(thing.pose);
            gpu.set_rows(&[Vec4::W, pose.row(0), pose.row(1), pose.row(2)])?;
            let values = [thing.origin.extend(0.0), Vec3::splat(thing.shade).extend(2.5)];
            let triangles = Some((*triangles as f32 * thing.share) as usize);
            gpu.draw(target, Stroke { values, triangles, ..Stroke::new(program, geometry) })?;
        }
        Ok(())
    }
}
