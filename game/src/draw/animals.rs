use super::{
    gpu::{Drawn, Gpu, Stroke, Target},
    programs::Program,
    uniforms::Table,
    view::View,
};
use film::Moment;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use glam::{Mat4, Vec3};
use shapes::animal::{Model, pose};
use std::sync::Arc;
use wild::{catalog::Species, land::Land, math::lift, random::Dice};

/// An animal taller than each of these gets the next finer body.
const DETAIL_FROM_PX: [f32; 2] = [130.0, 35.0];

struct Body {
    details: Vec<GpuGeometryBuffer>,
    antlers: GpuGeometryBuffer,
}

pub struct Animals {
    pub species: Arc<[Species]>,
    bodies: Vec<Body>,
}

impl Animals {
    pub fn new(gpu: &Gpu, species: Arc<[Species]>) -> Drawn<Self> {
        let upload = |model: Model| {
            let details = model.bodies.iter().map(|body| gpu.geometry(body, &[])).collect::<Drawn<_>>()?;
            Ok(Body { details, antlers: gpu.geometry(&model.antlers, &[])? })
        };
        Ok(Self { bodies: species.iter().map(Model::new).map(upload).collect::<Drawn<_>>()?, species })
    }

    /// `px_per_m` gives the scale of the target at a point.
    pub fn draw(
        &self,
        gpu: &Gpu,
        target: &Target,
        view: &View,
        program: Program,
        (land, moment): (&Land, &Moment),
        px_per_m: impl Fn(Vec3) -> f32,
    ) -> Drawn {
        for figure in &moment.figures {
            let (species, body) = (&self.species[figure.species], &self.bodies[figure.species]);
            let height_m = species.body.height_m() * figure.scale;
            let middle = lift(figure.position, land.ground_m(figure.position) + height_m * 0.6);
            let height_px = height_m * px_per_m(middle);
            if height_px < 1.0 || !view.sees_ball(middle, height_m.max(species.body.reach_m()) * 1.3) {
                continue;
            }
            let skeleton = pose(species, figure, land, moment.seconds);
            gpu.set(&Table::of(
                skeleton
                    .bones
                    .iter()
                    .map(|&bone| Mat4::from(bone))
                    .flat_map(|bone| [bone.x_axis, bone.y_axis, bone.z_axis, bone.w_axis]),
            ))?;
            let dice = Dice::new(figure.id.0.into()).purpose("coat");
            let tint =
                (Vec3::ONE + Vec3::new(1.0, 0.0, -1.0) * dice.between(-0.07, 0.07)) * dice.index(1).between(0.8, 1.15);
            let values = [skeleton.origin.extend(species.coat.grizzle), tint.extend(species.body.height_m())];
            let detail = DETAIL_FROM_PX.iter().filter(|&&from_px| height_px < from_px).count();
            for geometry in std::iter::once(&body.details[detail]).chain(figure.male.then_some(&body.antlers)) {
                gpu.draw(target, Stroke { values, ..Stroke::new(program, geometry) })?;
            }
        }
        Ok(())
    }
}
