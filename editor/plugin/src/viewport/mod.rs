//! Makes the editor's viewport show the valley.

pub(crate) mod camera;
mod lines;
pub(crate) mod overlay;
pub(crate) mod pins;
mod resolution;
mod scenery;

use crate::{
    open_valley::OpenValley,
    preview::{Previews, shot::ShotSource},
};
use base::{Result, data::Data};
use draw::{BrushRing, Setting, Viewing};
use film::{Lens, Moment};
use fyrox::{
    core::{log::Log, pool::Handle},
    engine::GraphicsContext,
};
use fyroxed_base::{Editor, scene::GameScene};
use game::{FrozenInterface, ValleyPass, ViewportPicture, scene::Pin};
use glam::{Quat, Vec2, Vec3};
use lines::Lines;
use overlay::{Legend, OverlayChoice, OverlayMap};
use pins::Labels;
use resolution::Resolution;
use scenery::Scenery;
use std::{
    cell::RefCell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};
use wild::{catalog::Species, design::Design, tracks::Wear, weather::Conditions};

/// The picture is drawn at its full size once it has stood still for this long.
const SETTLING: Duration = Duration::from_millis(400);

pub struct Viewport {
    pass: Option<Rc<RefCell<ValleyPass>>>,
    /// Only with no GPU.
    interface: Option<Rc<RefCell<FrozenInterface>>>,
    has_failed: bool,
    resolution: Resolution,
    scenery: Scenery,
    overlay: OverlayMap,
    labels: Labels,
    /// What the picture was last of.
    last_camera: (Vec3, Quat),
    /// With whether it has animals.
    last_view: Option<(Conditions, Option<Lens>, bool)>,
    /// Whether that or the land has changed since the frame began, and whether the frame is drawn as one in motion.
    has_changed: bool,
    is_moving: bool,
    moved_at: Instant,
    camera_moved_at: Instant,
    has_new_labels: bool,
    /// These are kept, since the renderer makes its own anew whenever it is given others.
    no_species: Arc<[Species]>,
    no_wear: Arc<Wear>,
}

/// What the viewport is asked to show.
pub struct Showing<'a> {
    /// In the place of the open valley's.
    pub design: Option<&'a Design>,
    pub previews: &'a Previews,
    /// Of the shot that is looked through.
    pub lens: Option<Lens>,
    /// Unless the animals bring their own.
    pub conditions: Conditions,
    pub overlay: Option<OverlayChoice>,
    pub pins: &'a [Pin],
    pub brush: Option<BrushRing>,
    /// What a pen has drawn so far.
    pub line: &'a [Vec2],
}

impl Viewport {
    pub fn new(editor: &mut Editor) -> Self {
        Self {
            pass: None,
            interface: None,
            has_failed: false,
            resolution: Resolution::default(),
            scenery: Scenery::default(),
            overlay: OverlayMap::default(),
            labels: Labels::new(editor.engine.user_interfaces.first_mut(), editor.scene_viewer.frame()),
            last_camera: Default::default(),
            last_view: None,
            has_changed: false,
            is_moving: false,
            moved_at: Instant::now(),
            camera_moved_at: Instant::now(),
            has_new_labels: false,
            no_species: Arc::new([]),
            no_wear: Arc::default(),
        }
    }

    /// Whether it needs more frames, with no help from the user.
    pub fn is_busy(&self) -> bool {
        self.is_moving || self.has_changed || self.has_new_labels || self.scenery.is_busy() || self.overlay.is_busy()
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    pub fn legend(&self) -> &Legend {
        &self.overlay.legend
    }

    pub fn forget_scene(&mut self) {
        self.scenery = Scenery::default();
        self.overlay = OverlayMap::default();
        self.resolution.forget_scene();
    }

    /// Call this before the editor's update. It adds our pass once the graphics exist.
    pub fn begin_frame(&mut self, editor: &mut Editor, data: &Data, seconds: f64, is_animated: bool) -> Result<()> {
        let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context else { return Ok(()) };
        let renderer = &mut graphics.renderer;
        if self.pass.is_none() && !self.has_failed {
            // The editor's own passes draw icons and outlines, which belong over the valley.
            let overlays = renderer.render_passes().to_vec();
            renderer.clear_render_passes();
            let pass = ValleyPass::install(renderer, data);
            overlays.into_iter().for_each(|overlay| renderer.add_render_pass(overlay));
            self.has_failed = pass.is_err();
            let has_gpu = self.pass.insert(pass?).borrow().has_gpu();
            self.resolution = Resolution::new(has_gpu);
            self.interface = (!has_gpu).then(|| FrozenInterface::install(renderer)).transpose()?;
        }
        let Some(open) = OpenValley::of(editor) else {
            self.resolution.give_back(editor);
            return Ok(());
        };
        let scene = open.scene.scene;
        let Lens { position, rotation, .. } = open.lens();
        let has_turned = std::mem::replace(&mut self.last_camera, (position, rotation)) != (position, rotation);
        if has_turned || open.scene.camera_controller.is_interacting() {
            self.camera_moved_at = Instant::now();
        }
        let is_animated = std::mem::take(&mut self.has_changed) || is_animated;
        self.moved_at = if is_animated { Instant::now() } else { self.moved_at.max(self.camera_moved_at) };
        self.is_moving = self.moved_at.elapsed() < SETTLING;
        self.resolution.choose(editor, scene, self.is_moving.then_some(seconds));
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context {
            Log::verify(ValleyPass::widen_targets(&mut graphics.renderer, scene));
        }
        Ok(())
    }

    /// Call this after the editor's update. Gives what is wrong with the scene's meshes, once.
    pub fn show(&mut self, editor: &mut Editor, showing: Showing) -> Result<(), String> {
        draw_only_the_current_tab(editor);
        self.freeze_interface_in_flight(editor);
        let Some(pass) = self.pass.clone() else { return Ok(()) };
        let mut pass = pass.borrow_mut();
        let Some(open) = OpenValley::of(editor) else {
            pass.picture = None;
            self.labels.show(editor.engine.user_interfaces.first(), Vec::new());
            return Ok(());
        };
        let view = Some((showing.conditions, showing.lens, showing.previews.life.is_some()));
        let fresh = self.scenery.follow(&open, showing.design.unwrap_or(open.design).land());
        self.has_changed |= std::mem::replace(&mut self.last_view, view) != view || matches!(fresh, Ok(Some(_)));
        fresh.iter().flatten().for_each(|landscape| pass.offer(landscape.clone()));
        // A change waits for a frame, so that it is first drawn small.
        if self.is_moving || !self.has_changed {
            pass.picture = self.picture(&open, &showing);
        }
        let is_shot = showing.lens.is_some();
        let (shown, labels) = pins::choose(&open, |pin| showing.pins.contains(&pin));
        Pin::show_only(shown);
        let is_steady = !(is_shot || self.is_moving && self.camera_moved_at.elapsed() < SETTLING);
        self.has_new_labels =
            self.labels.show(editor.engine.user_interfaces.first(), if is_steady { labels } else { Vec::new() });
        let lines = if is_shot { Lines::default() } else { lines_of(&open, &showing) };
        let scene = open.scene.scene;
        let drawing = &mut editor.engine.scenes[scene].drawing_context;
        lines.0.into_iter().for_each(|line| drawing.add_line(line));
        // The outline round the selection is made for the editor's own size and camera.
        if (self.resolution.apply(editor, scene) || is_shot)
            && let Some(highlighter) = &editor.highlighter
        {
            highlighter.borrow_mut().scene_handle = Handle::NONE;
        }
        fresh.map(drop)
    }

    fn freeze_interface_in_flight(&self, editor: &mut Editor) {
        let Some(mut interface) = self.interface.as_ref().map(|it| it.borrow_mut()) else { return };
        let flown = OpenValley::of(editor).filter(|open| open.scene.camera_controller.is_interacting());
        match flown.map(|open| open.scene.scene).filter(|_| self.is_moving) {
            Some(scene) => {
                let viewport = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
                Log::verify(interface.freeze(&mut editor.engine, scene, viewport));
            }
            None => interface.thaw(&mut editor.engine),
        }
    }

    fn picture(&mut self, open: &OpenValley, showing: &Showing) -> Option<ViewportPicture> {
        let land = self.scenery.ready.as_ref()?.land().clone();
        self.overlay.follow(open, &land, showing.overlay.clone());
        let lens = showing.lens.unwrap_or(open.lens());
        let Previews { life, shot, .. } = showing.previews;
        let (species, moment) = match (shot.as_ref().map(|shot| (shot, &shot.source)), life) {
            (Some((shot, ShotSource::Story(sequence, _))), _) => {
                let episode = sequence.episode();
                (&episode.footage().species, episode.moment(shot.story_seconds(sequence), 0.0))
            }
            (_, Some(life)) => (life.valley.species(), life.moment(lens)),
            _ => (&self.no_species, Moment { wear: self.no_wear.clone(), ..Moment::of_land(lens, showing.conditions) }),
        };
        let is_shot = showing.lens.is_some();
        let viewing = if is_shot {
            Viewing::default()
        } else {
            Viewing { overlay: self.overlay.map.clone(), brush: showing.brush }
        };
        Some(ViewportPicture {
            scene: open.scene.scene,
            setting: Setting { land, species: species.clone() },
            moment,
            viewing,
            is_shot,
        })
    }
}

fn lines_of(open: &OpenValley, showing: &Showing) -> Lines {
    let land = showing.design.unwrap_or(open.design).land();
    let mut lines = Lines::default();
    lines.on_ground(land, showing.line.iter().copied());
    if showing.pins.contains(&Pin::Camera) {
        lines.camera_paths(open);
    }
    if !showing.pins.is_empty() {
        lines.selection(open, land);
    }
    showing.previews.life.iter().for_each(|life| lines.animals(life, open.lens()));
    lines
}

/// The engine would render every one.
fn draw_only_the_current_tab(editor: &mut Editor) {
    let current = editor.scenes.current_scene_entry_ref().id;
    for entry in editor.scenes.iter() {
        if let Some(tab) = entry.controller.downcast_ref::<GameScene>() {
            editor.engine.scenes[tab.scene].enabled.set_value_silent(entry.id == current);
        }
    }
}
