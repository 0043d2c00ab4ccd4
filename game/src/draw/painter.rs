//! Draws one moment of a valley. What it keeps between frames only saves work, and never shows in a recording.

use super::{
    animals::{Animals, Cast, Seen},
    darkroom::{Darkroom, draw_hide},
    fires,
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    grass::Grass,
    guides::{Guides, Viewing},
    light::light_for,
    masks::{MaskTargets, index_of},
    plants::Plants,
    programs::Program,
    quality::Budget,
    scenery::{Groundwork, Scenery},
    shadows::{ShadowMaps, ShadowViews},
    stands::Instance,
    traces::{Tread, bind_grazing, ripples},
    uniforms::{Frame, Slot, Table},
    view::View,
    works::Things,
};
use film::{Lens, Mask, Moment};
use glam::{Mat4, Vec3};
use shapes::{
    sky::{RunningSky, Sky},
    works::{STUMP_M, toppling},
};
use std::sync::Arc;
use wild::{catalog::Species, land::Land, life::AnimalId, tracks::Wear, weather::Conditions};

const MOST_RAINDROPS: f32 = 6000.0;
/// In play, the light moves this far before the mountains' soft shadows are cast again.
const LIVE_SHADE_STEP_RAD: f32 = 0.005;

/// What is to be drawn.
pub struct Subject<'a> {
    pub land: &'a Arc<Land>,
    pub species: &'a Arc<[Species]>,
    pub moment: &'a Moment,
    pub depth_range_m: (f32, f32),
    /// Given in the editor, where the land changes a little at a time and nothing else moves.
    pub viewing: Option<&'a Viewing>,
}

pub struct Painter {
    gpu: Gpu,
    budget: Budget,
    plants: Plants,
    grass: Grass,
    shadow_maps: ShadowMaps,
    tread: Tread,
    things: Things,
    scenery: Option<Scenery>,
    /// For the next land, if someone has done it ahead.
    pub groundwork: Option<Groundwork>,
    animals: Option<Animals>,
    darkroom: Option<Darkroom>,
    masks: Option<MaskTargets>,
    sky: RunningSky,
    light: Option<(Conditions, Frame)>,
    wear: Option<Arc<Wear>>,
    /// The view and the share of leaves that the far shadow map was drawn for.
    far_shadows: Option<(Mat4, Vec3, f32)>,
    guides: Guides,
    /// What the darkroom's scene shows, if that is a view of the editor's.
    still: Option<(Lens, Conditions, (f32, f32))>,
}

/// Everything that one frame's passes read.
struct Stage<'a> {
    gpu: &'a Gpu,
    budget: &'a Budget,
    plants: &'a Plants,
    grass: &'a Grass,
    scenery: &'a Scenery,
    tread: &'a Tread,
    things: &'a Things,
    cast: Cast<'a>,
    moment: &'a Moment,
    light: Frame,
    shadows: ShadowViews,
}

impl Painter {
    pub fn new(gpu: Gpu, budget: Budget) -> Drawn<Self> {
        gpu.bind(Slot::Noise, &gpu.picture(&shapes::noise_texture())?);
        let plants = Plants::new(&gpu, &[])?;
        let grass = Grass::new(&gpu)?;
        let shadow_maps = ShadowMaps::new(&gpu, &budget)?;
        Ok(Self {
            tread: Tread::new(&gpu)?,
            things: Things::new(&gpu)?,
            gpu,
            budget,
            plants,
            grass,
            shadow_maps,
            scenery: None,
            groundwork: None,
            animals: None,
            darkroom: None,
            masks: None,
            sky: RunningSky::default(),
            light: None,
            wear: None,
            far_shadows: None,
            guides: Guides::default(),
            still: None,
        })
    }

    pub fn set_budget(&mut self, budget: Budget) -> Drawn {
        self.shadow_maps = ShadowMaps::new(&self.gpu, &budget)?;
        self.budget = budget;
        self.darkroom = None;
        self.far_shadows = None;
        Ok(())
    }

    pub fn paint(&mut self, picture: &Target, subject: &Subject) -> Drawn {
        self.gpu.take_over();
        let kept = self.darkroom.take().filter(|kept| kept.size == picture.size());
        let lens = &subject.moment.lens;
        let still = subject.viewing.map(|_| (*lens, subject.moment.conditions, subject.depth_range_m));
        let has_land = self.scenery.as_ref().is_some_and(|scenery| Arc::ptr_eq(&scenery.land, subject.land));
        let is_drawn =
            std::mem::replace(&mut self.still, still) == still && still.is_some() && kept.is_some() && has_land;
        let darkroom = kept.map_or_else(|| Darkroom::new(&self.gpu, picture.size(), &self.budget), Ok)?;
        let stage = self.stage(subject, !is_drawn)?;
        if !is_drawn {
            stage.draw_scene(&darkroom, &View::through(lens, darkroom.scene.size(), subject.depth_range_m))?;
        }
        darkroom.develop(
            stage.gpu,
            picture,
            lens,
            stage.scenery.exposure_gain(lens, subject.moment.conditions.overcast),
        )?;
        self.darkroom = Some(darkroom);
        subject.viewing.map_or(Ok(()), |viewing| self.guides.draw(&self.gpu, picture, viewing))
    }

    /// Which animal each pixel shows past land, water, plants, grass and a hide's leaves, and the silhouette of one.
    pub fn mask(&mut self, subject: &Subject, outlined: AnimalId) -> Drawn<Mask> {
        self.gpu.take_over();
        let targets = self.masks.take().map_or_else(|| MaskTargets::new(&self.gpu), Ok)?;
        let view = View::through(&subject.moment.lens, Mask::SIZE.into(), subject.depth_range_m);
        let mask = self.stage(subject, false)?.draw_mask(&targets, &view, outlined)?;
        self.masks = Some(targets);
        Ok(mask)
    }

    fn stage<'a>(&'a mut self, subject: &Subject<'a>, has_shadows: bool) -> Drawn<Stage<'a>> {
        let gpu = &self.gpu;
        let moment = subject.moment;
        if !self.scenery.as_ref().is_some_and(|scenery| Arc::ptr_eq(&scenery.land, subject.land)) {
            self.light = None;
            self.far_shadows = None;
            if self.scenery.as_ref().is_none_or(|it| it.land.plant_kinds != subject.land.plant_kinds) {
                self.plants = Plants::new(gpu, &subject.land.plant_kinds)?;
                self.scenery = None;
            }
            let edited = self.scenery.take().filter(|it| subject.viewing.is_some() && it.can_become(subject.land));
            self.scenery = edited.map(|scenery| scenery.edited(gpu, subject.land.clone())).transpose()?;
        }
        let scenery = renewed(
            &mut self.scenery,
            |kept| Arc::ptr_eq(&kept.land, subject.land),
            || {
                let offered = self.groundwork.take().filter(|it| it.is_for(subject.land));
                Scenery::new(gpu, offered.unwrap_or_else(|| Groundwork::new(subject.land.clone())))
            },
        )?;
        if scenery.fell(&moment.works) {
            self.far_shadows = None;
        }
        let animals = renewed(
            &mut self.animals,
            |kept| Arc::ptr_eq(&kept.species, subject.species),
            || Animals::new(gpu, subject.species.clone()),
        )?;
        renewed(&mut self.wear, |kept| Arc::ptr_eq(kept, &moment.wear), || bind_grazing(gpu, &moment.wear))?;
        let relight = || {
            let sky = if self.budget.is_live {
                self.sky.at(&subject.land.region, &moment.conditions)
            } else {
                Sky::new(&subject.land.region, &moment.conditions)
            };
            Ok((
                moment.conditions,
                light_for(gpu, &sky, &subject.land.region, &moment.conditions, scenery.height_range_m)?,
            ))
        };
        let mut light = renewed(&mut self.light, |kept| kept.0 == moment.conditions, relight)?.1;
        // Ten hours of seconds still have milliseconds in an `f32`.
        light.forward.w = (moment.seconds % 36_000.0) as f32;
        light.tread = Tread::place(&moment.lens);
        light.fire = fires::light(subject.land, moment);
        let slack_rad = if self.budget.is_live { LIVE_SHADE_STEP_RAD } else { 0.0 };
        scenery.shade(gpu, light.to_light.truncate(), slack_rad)?;
        self.plants.dress(gpu, &subject.land.region, &moment.conditions)?;

        let shadows = self.shadow_maps.views(scenery, &moment.lens, light.to_light.truncate());
        let stage = Stage {
            gpu,
            budget: &self.budget,
            plants: &self.plants,
            grass: &self.grass,
            scenery,
            tread: &self.tread,
            things: &self.things,
            cast: animals.cast(gpu, subject.land, moment, self.budget.is_live),
            moment,
            light,
            shadows,
        };
        if !has_shadows {
            return Ok(stage);
        }
        let far_shadows = Some((stage.shadows.far.to_clip, stage.shadows.far.eye, self.plants.leafiness()));
        if std::mem::replace(&mut self.far_shadows, far_shadows) != far_shadows {
            stage.cast_far_shadows(&self.shadow_maps.far)?;
        }
        stage.cast_near_shadows(&self.shadow_maps.near)?;
        Ok(stage)
    }
}

/// What is kept if it still suits, else a new one.
fn renewed<T>(kept: &mut Option<T>, suits: impl FnOnce(&T) -> bool, make: impl FnOnce() -> Drawn<T>) -> Drawn<&mut T> {
    let value = kept.take().filter(suits).map_or_else(make, Ok)?;
    Ok(kept.insert(value))
}

impl Stage<'_> {
    fn cast_far_shadows(&self, target: &Target) -> Drawn {
        // These outlast the frame, so they are cast at one fixed instant of the wind.
        let timeless = Frame { forward: Default::default(), weather: Default::default(), ..self.light };
        self.cast_still_shadows(target, &self.shadows.far, self.shadows.far_texel_m * 1.5, &timeless)
    }

    fn cast_near_shadows(&self, target: &Target) -> Drawn {
        let ShadowViews { near, near_texel_m, .. } = &self.shadows;
        self.cast_still_shadows(target, near, near_texel_m * 2.0, &self.light)?;
        // A shadow needs less detail than the body that casts it.
        let seen = self.cast.seen(near, |_| 0.5 / near_texel_m)?;
        self.cast.draw_skins(target, Program::AnimalShadow, &seen)?;
        self.draw_things(target, Program::AnimalShadow, near, &seen)
    }

    fn draw_things(&self, target: &Target, program: Program, view: &View, seen: &[Seen]) -> Drawn {
        self.things.draw((self.gpu, target, program), (&self.scenery.land, self.moment), view, seen)
    }

    fn seen(&self, view: &View) -> Drawn<Vec<Seen<'_>>> {
        self.cast.seen(view, |point| view.sharp_px_per_m(point.distance(view.eye)))
    }

    fn cast_still_shadows(&self, target: &Target, view: &View, smallest_m: f32, light: &Frame) -> Drawn {
        self.gpu.set(&view.frame(light))?;
        self.gpu.draw(target, Stroke::new(Program::Erase, &self.gpu.square).painted(Paint::Cover))?;
        let casting: Vec<_> = self.scenery.stands.iter().flat_map(|stands| stands.casting(view, smallest_m)).collect();
        self.plants.draw_shadows(self.gpu, target, &casting)?;
        self.scenery.props.draw(self.gpu, target, view, Program::PropShadow)
    }

    fn draw_scene(&self, darkroom: &Darkroom, view: &View) -> Drawn {
        let gpu = self.gpu;
        let water = &self.scenery.water;
        let mirror_level_m = water.mirror_level_m(view);
        let seen = self.seen(view)?;
        gpu.set(&view.frame(&self.light))?;
        self.tread.draw(gpu, &self.cast, &seen)?;
        if let Some(level_m) = mirror_level_m {
            self.draw_solids(&darkroom.mirror, &view.mirrored(level_m, darkroom.mirror.size()))?;
        }
        self.draw_solids(&darkroom.scene, view)?;
        gpu.bind(Slot::Mirror, darkroom.mirror.colour(0));
        self.scenery.grounds[0].bind(gpu)?;
        let ripples = ripples(&self.cast, &seen, view.eye);
        gpu.set(&Table::of(ripples.iter().copied()))?;
        water.draw(gpu, &darkroom.scene, view, mirror_level_m, ripples.len())?;
        self.cast.draw_blended_parts(&darkroom.scene, &seen)?;
        fires::draw(gpu, &darkroom.scene, view, &self.scenery.land, self.moment)?;
        let drops = (self.moment.conditions.rain + self.moment.conditions.snowfall) * MOST_RAINDROPS;
        gpu.draw(
            &darkroom.scene,
            Stroke {
                instances: drops as usize,
                ..Stroke::new(Program::Precipitation, &gpu.square).painted(Paint::Glass)
            },
        )
    }

    fn draw_mask(&self, targets: &MaskTargets, view: &View, outlined: AnimalId) -> Drawn<Mask> {
        let gpu = self.gpu;
        let mut seen = self.seen(view)?;
        gpu.set(&self.shadows.frame(&self.light, view))?;
        self.tread.draw(gpu, &self.cast, &seen)?;
        targets.numbers.clear();
        self.draw_land(&targets.depth, view)?;
        self.draw_things(&targets.depth, Program::AnimalShadow, view, &[])?;
        self.scenery.grounds[0].bind(gpu)?;
        self.scenery.water.draw_depth(gpu, &targets.depth, view)?;
        self.cast.draw_skins(&targets.numbers, Program::AnimalNumber, &seen)?;
        let numbers = targets.take()?;
        draw_hide(gpu, &targets.numbers, &self.moment.lens)?;
        let owner =
            |(number, leaf): ([u8; 4], [u8; 4])| Some(seen.get(index_of(number).filter(|_| leaf[3] < 128)?)?.figure.id);
        let owners = numbers.into_iter().zip(targets.take()?).map(owner).collect();
        seen.retain(|animal| animal.figure.id == outlined);
        self.cast.draw_skins(&targets.numbers, Program::AnimalNumber, &seen)?;
        Ok(Mask { owners, silhouette_px: targets.take()?.into_iter().filter_map(index_of).count() })
    }

    /// Front to back, so that little is shaded twice.
    fn draw_solids(&self, target: &Target, view: &View) -> Drawn {
        let gpu = self.gpu;
        let grounds = &self.scenery.grounds;
        gpu.set(&self.shadows.frame(&self.light, view))?;
        target.clear();
        grounds[0].bind(gpu)?;
        let seen = self.seen(view)?;
        self.cast.draw_skins(target, Program::Animal, &seen)?;
        self.draw_things(target, Program::Animal, view, &seen)?;
        self.draw_land(target, view)?;
        gpu.draw(target, Stroke::new(Program::Sky, &gpu.square))?;
        grounds[0].bind(gpu)?;
        self.cast.draw_fur(target, &seen)
    }

    fn draw_land(&self, target: &Target, view: &View) -> Drawn {
        let gpu = self.gpu;
        let Scenery { land, grounds, stands, props, .. } = self.scenery;
        grounds[0].bind(gpu)?;
        props.draw(gpu, target, view, Program::Prop)?;
        for cut in &self.moment.works.cuts {
            if let Some(((tilt_rad, left), tree)) = toppling(cut, land, self.moment.tick()).zip(land.look_up(&cut.tree))
            {
                let mut tree = Instance::of(tree, &grounds[0].sheet);
                tree.mesh_share = left;
                self.plants.draw_felled(gpu, target, tree, cut.toward.extend(tilt_rad).extend(STUMP_M))?;
            }
        }
        if !view.is_mirrored {
            self.grass.draw(gpu, target, view, (land, &grounds[0]), self.budget.grass_density)?;
        }
        grounds.iter().zip(stands).try_for_each(|(ground, stands)| {
            ground.bind(gpu)?;
            self.plants.draw(gpu, target, &stands.seen(view, self.budget))?;
            ground.draw(gpu, target, view, self.budget.ground_cell_px)
        })
    }
}
