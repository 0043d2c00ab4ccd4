//! Draws animals: skin at a level of detail that suits their size on screen, and fur over it.

use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    masks::colour_of,
    programs::Program,
    recent_fur::RecentFur,
    recent_poses::RecentPoses,
    uniforms::Slot,
    view::View,
};
use base::{
    math::{lift, smoothstep},
    random::Dice,
};
use film::Moment;
use fyrox::graphics::{
    error::FrameworkError, geometry_buffer::GpuGeometryBuffer, gpu_texture::GpuTexture, sampler::GpuSampler,
};
use glam::{Mat4, Vec3, Vec4};
use shapes::animal::{Bodies, Imported, Part, Skeleton, cache_folder, hair_texture, pose};
use std::{
    cell::{OnceCell, RefCell},
    sync::Arc,
};
use strum::VariantArray;
use wild::{
    action::Action,
    catalog::{Form, Looks, Species},
    land::Land,
    tracks::Figure,
};

/// An animal longer than each of these gets the next finer body.
const DETAIL_FROM_PX: [f32; 3] = [380.0, 110.0, 30.0];
/// A shorter animal has no fur worth drawing.
const FUR_FROM_PX: f32 = 60.0;

/// The meshes of one form of a species.
struct Kit {
    bodies: Bodies,
    details: Vec<GpuGeometryBuffer>,
}

/// A species' own glTF.
struct OwnKit {
    model: Imported,
    parts: Vec<OwnPart>,
}

struct OwnPart {
    geometry: GpuGeometryBuffer,
    texture: GpuTexture,
    sampler: GpuSampler,
    is_blended: bool,
}

/// Each kit is made when it is first seen.
pub struct Animals {
    pub species: Arc<[Species]>,
    /// By species and form.
    kits: Vec<[OnceCell<Kit>; 3]>,
    own_kits: Vec<OnceCell<OwnKit>>,
    hair: GpuTexture,
    recent_poses: RefCell<RecentPoses>,
    recent_fur: RefCell<RecentFur>,
}

/// The animals of one frame, each posed when a pass first needs it.
pub struct Cast<'a> {
    gpu: &'a Gpu,
    animals: &'a Animals,
    pub land: &'a Land,
    pub moment: &'a Moment,
    skeletons: Vec<OnceCell<Skeleton>>,
    is_live: bool,
}

/// One animal that a pass can see.
pub struct Seen<'a> {
    pub figure: &'a Figure,
    pub species: &'a Species,
    pub skeleton: &'a Skeleton,
    pub length_m: f32,
    px_per_m: f32,
}

/// Makes each body of the species that is not on disk yet.
pub fn cache_bodies(species: &Species) {
    if let Looks::Generated(body) = species.looks() {
        Form::VARIANTS.iter().for_each(|&form| drop(Bodies::cached(body, form, cache_folder().as_deref())));
    }
}

fn made_once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Drawn<T>) -> Drawn<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

impl Animals {
    pub fn new(gpu: &Gpu, species: Arc<[Species]>) -> Drawn<Self> {
        let (kits, own_kits) = species.iter().map(|_| <([OnceCell<Kit>; 3], OnceCell<OwnKit>)>::default()).unzip();
        Ok(Self {
            species,
            kits,
            own_kits,
            hair: gpu.picture(&hair_texture())?,
            recent_poses: RefCell::default(),
            recent_fur: RefCell::default(),
        })
    }

    pub fn cast<'a>(&'a self, gpu: &'a Gpu, land: &'a Land, moment: &'a Moment, is_live: bool) -> Cast<'a> {
        self.recent_poses.borrow_mut().forget_old(moment);
        self.recent_fur.borrow_mut().forget_old(moment.seconds);
        Cast {
            gpu,
            is_live,
            animals: self,
            land,
            moment,
            skeletons: moment.figures.iter().map(|_| OnceCell::new()).collect(),
        }
    }
}

impl Cast<'_> {
    /// `px_per_m` gives the scale of the target at a point.
    pub fn seen(&self, view: &View, px_per_m: impl Fn(Vec3) -> f32) -> Drawn<Vec<Seen<'_>>> {
        let mut seen = Vec::new();
        for (figure, skeleton) in self.moment.figures.iter().zip(&self.skeletons) {
            let species = &self.animals.species[figure.species];
            let size = species.size().scaled(figure.build.scale);
            let middle = lift(figure.position, self.land.surface_m(figure.position) + size.height_m * 0.6);
            let climbed_m = figure.perch.map_or(0.0, |perch| perch.climbed_m(figure.position).abs() * 1.5);
            let length_m = if species.has_two_legs() { size.height_m } else { size.reach_m * 1.8 };
            let px_per_m = px_per_m(middle);
            let underground = smoothstep(0.05, 0.7, figure.acting.share(Action::Hide));
            if underground == 1.0
                || length_m * px_per_m < 1.3
                || !view.sees_ball(middle, size.height_m.max(size.reach_m) * 2.0 + climbed_m)
            {
                continue;
            }
            let skeleton = made_once(skeleton, || {
                let mut recent = self.is_live.then(|| self.animals.recent_poses.borrow_mut());
                if let Some(recalled) = recent.as_ref().and_then(|it| it.recall(figure, middle, length_m, self.moment))
                {
                    return Ok(recalled);
                }
                let mut posed = match species.looks() {
                    Looks::Generated(body) => pose(species, body, figure, self.land, self.moment.seconds),
                    Looks::Modelled(model) => {
                        self.own_kit(figure, model)?.model.pose(species, figure, self.land, self.moment.seconds)
                    }
                };
                posed.origin.y -= underground * size.height_m * 1.5;
                recent.iter_mut().for_each(|it| it.keep(figure, middle, &posed, self.moment));
                Ok(posed)
            })?;
            seen.push(Seen { figure, species, skeleton, length_m, px_per_m });
        }
        Ok(seen)
    }

    /// `program` draws the skins, their shadows, or their numbers among `seen`.
    pub fn draw_skins(&self, target: &Target, program: Program, seen: &[Seen]) -> Drawn {
        for (index, animal) in seen.iter().enumerate() {
            let mut values = self.set_up(animal)?;
            if matches!(program, Program::AnimalNumber) {
                values[1] = colour_of(index);
            }
            let stroke = |geometry| Stroke { values, ..Stroke::new(program, geometry) };
            match animal.species.looks() {
                Looks::Generated(body) => {
                    let detail =
                        DETAIL_FROM_PX.iter().filter(|&&from_px| animal.length_m * animal.px_per_m < from_px).count();
                    self.gpu.draw(target, stroke(&self.kit(animal, body)?.details[detail]))?;
                }
                Looks::Modelled(model) => {
                    let program = if matches!(program, Program::Animal) { Program::AnimalTextured } else { program };
                    for part in &self.own_kit(animal.figure, model)?.parts {
                        self.gpu.bind_sampled(Slot::Pelt, &part.texture, &part.sampler);
                        self.gpu.draw(target, Stroke { program, ..stroke(&part.geometry) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// What can be seen through in species' own models. It writes no depth, so it comes after the water.
    pub fn draw_blended_parts(&self, target: &Target, seen: &[Seen]) -> Drawn {
        let mut from_back: Vec<&Seen> = seen.iter().collect();
        from_back.sort_by(|a, b| a.px_per_m.total_cmp(&b.px_per_m));
        for animal in from_back {
            let Looks::Modelled(model) = animal.species.looks() else { continue };
            for part in self.own_kit(animal.figure, model)?.parts.iter().filter(|part| part.is_blended) {
                self.gpu.bind_sampled(Slot::Pelt, &part.texture, &part.sampler);
                let values = self.set_up(animal)?;
                let stroke = Stroke { values, ..Stroke::new(Program::AnimalBlended, &part.geometry) };
                self.gpu.draw(target, stroke.painted(Paint::Glass))?;
            }
        }
        Ok(())
    }

    /// Fur is blended, so it comes after all that is solid, and from the back.
    pub fn draw_fur(&self, target: &Target, seen: &[Seen]) -> Drawn {
        self.gpu.bind(Slot::Pelt, &self.animals.hair);
        let mut furry: Vec<&Seen> =
            seen.iter().filter(|animal| animal.length_m * animal.px_per_m > FUR_FROM_PX).collect();
        furry.sort_by(|a, b| a.px_per_m.total_cmp(&b.px_per_m));
        let mut recent = self.animals.recent_fur.borrow_mut();
        for animal in furry {
            let Looks::Generated(body) = animal.species.looks() else { continue };
            let whose = (animal.figure.species, animal.species.growth.form(animal.figure.build));
            let tufts = recent.see(self.gpu, whose, &self.kit(animal, body)?.bodies, self.moment.seconds)?;
            let geometry = &tufts.geometry;
            let triangles = Some(tufts.triangles_at(animal.fur_px_per_m()));
            let stroke = Stroke { values: self.set_up(animal)?, triangles, ..Stroke::new(Program::Fur, geometry) };
            self.gpu.draw(target, stroke.painted(Paint::Soft))?;
        }
        Ok(())
    }

    /// Sends the bones, and returns the other values that `animal.glsl` names.
    fn set_up(&self, animal: &Seen) -> Drawn<[Vec4; 2]> {
        let Seen { figure, species, skeleton, .. } = animal;
        let rows =
            skeleton.bones.iter().map(|&bone| Mat4::from(bone)).flat_map(|bone| [0, 1, 2].map(|row| bone.row(row)));
        let greying = species.growth.greying(figure.build.age_years);
        let state = Vec4::new(skeleton.blink, animal.fur_px_per_m(), greying, figure.build.scale);
        self.gpu.set_rows(&std::iter::once(state).chain(rows).collect::<Vec<_>>())?;
        let dice = Dice::new(figure.id.0.into()).purpose("coat");
        let tint =
            (Vec3::ONE + Vec3::new(1.0, 0.0, -1.0) * dice.between(-0.06, 0.06)) * dice.index(1).between(0.85, 1.12);
        Ok([skeleton.origin.extend(dice.index(2).unit()), tint.extend(animal.length_m)])
    }

    fn kit(&self, animal: &Seen, body: &wild::catalog::body::Body) -> Drawn<&Kit> {
        let form: Form = animal.species.growth.form(animal.figure.build);
        made_once(&self.animals.kits[animal.figure.species][form as usize], || {
            let bodies = Bodies::cached(body, form, cache_folder().as_deref());
            let details = bodies.0.iter().map(|mesh| self.gpu.geometry(mesh, &[])).collect::<Drawn<_>>()?;
            Ok(Kit { bodies, details })
        })
    }

    fn own_kit(&self, figure: &Figure, model: &wild::catalog::Model) -> Drawn<&OwnKit> {
        made_once(&self.animals.own_kits[figure.species], || {
            let model = Imported::new(model).map_err(|fault| FrameworkError::Custom(fault.to_string()))?;
            let upload = |part: &Part| -> Drawn<OwnPart> {
                Ok(OwnPart {
                    geometry: self.gpu.geometry(&part.mesh, &[])?,
                    texture: self.gpu.picture(&part.texture)?,
                    sampler: self.gpu.sampler(Slot::Pelt, part.wrap)?,
                    is_blended: part.is_blended,
                })
            };
            Ok(OwnKit { parts: model.parts.iter().map(upload).collect::<Drawn<_>>()?, model })
        })
    }
}

impl Seen<'_> {
    /// The scale that tufts are chosen by, to a metre of the species file. It rises from nothing, so that fur grows in.
    fn fur_px_per_m(&self) -> f32 {
        let growing = smoothstep(FUR_FROM_PX, FUR_FROM_PX * 2.0, self.length_m * self.px_per_m);
        self.px_per_m * self.figure.build.scale * growing
    }
}
