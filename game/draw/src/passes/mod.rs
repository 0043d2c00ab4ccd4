//! Puts a frame together. Each file here owns the targets of a pass, and draws the one list of layers into them.

mod colour;
mod decals;
mod masks;
mod post_process;
mod shadows;

use super::{
    frustum::Frustum,
    gpu::{Gl, Gpu, PixelKind, Program, ReadBack, RenderTarget, ShaderCompiler, Stopwatch},
    layers::{Layers, Pass, PassKind, decal_map_place, drift_height_m},
    quality::{Budget, Quality},
    resources::{FrameData, FrameRequest, PreparedLandscape, Setting, SharedResources, cached},
};
use base::{Result, data::Data};
use colour::{ColourTargets, EditorSceneKey};
use decals::DecalMap;
use film::{Mask, Moment};
use glam::UVec2;
use image::RgbImage;
use masks::MaskTargets;
use post_process::{Exposure, PostProcess};
use shadows::{Cascades, ShadowMaps};
use wild::life::AnimalId;

pub struct FrameRenderer {
    gpu: Gpu,
    budget: Budget,
    resources: SharedResources,
    layers: Layers,
    shadow_maps: ShadowMaps,
    decal_map: DecalMap,
    enlarge_background: Program,
    colour: Option<ColourTargets>,
    post_process: PostProcess,
    masks: Option<MaskTargets>,
}

impl FrameRenderer {
    /// Compiles every shader. The first fault names its file and line.
    pub fn new(gl: &Gl, data: &Data, quality: Quality) -> Result<Self> {
        let shaders = ShaderCompiler::new(gl, data);
        let gpu = Gpu::new(gl)?;
        let budget = quality.budget();
        Ok(Self {
            layers: Layers::new(&gpu, &shaders)?,
            resources: SharedResources::new(&gpu, &shaders, data)?,
            shadow_maps: ShadowMaps::new(&gpu, &budget)?,
            decal_map: DecalMap::new(&gpu)?,
            enlarge_background: shaders.full_screen("background")?,
            colour: None,
            post_process: PostProcess::new(&shaders)?,
            masks: None,
            gpu,
            budget,
        })
    }

    /// From here on, draws for a camera that a person moves, where a frame may depend on those before it.
    pub fn play_at(&mut self, quality: Quality) -> Result<()> {
        self.budget = quality.live_budget();
        self.colour = None;
        self.shadow_maps = ShadowMaps::new(&self.gpu, &self.budget)?;
        Ok(())
    }

    /// Spares the first frame of a land the work.
    pub fn offer(&mut self, prepared: PreparedLandscape) {
        self.resources.prepared = Some(prepared);
    }

    pub fn stopwatch(&self) -> &Stopwatch {
        &self.gpu.stopwatch
    }

    /// A target for [`Self::render`].
    pub fn new_picture(&self, size: UVec2) -> Result<RenderTarget> {
        self.gpu.render_target(size, &[PixelKind::Rgba8], false)
    }

    /// Draws a finished picture in sRGB or, for the editor, the light that the engine's tone curve turns into it.
    pub fn render(&mut self, picture: &RenderTarget, request: &FrameRequest) -> Result<()> {
        self.expose(picture, request, Exposure::WHOLE)
    }

    /// Draws the mean of the light of some moments, for motion blur.
    pub fn render_mean(&mut self, picture: &RenderTarget, setting: &Setting, moments: &[Moment]) -> Result<()> {
        moments.iter().enumerate().try_for_each(|(index, moment)| {
            self.expose(picture, &FrameRequest::new(setting, moment), Exposure { index, count: moments.len() })
        })
    }

    /// Draws one picture, and waits for it.
    pub fn photograph(&mut self, size: UVec2, request: &FrameRequest) -> Result<RgbImage> {
        let picture = self.new_picture(size)?;
        self.render(&picture, request)?;
        Ok(ReadBack::now(&self.gpu.gl, &picture)?.to_picture())
    }

    fn expose(&mut self, picture: &RenderTarget, request: &FrameRequest, exposure: Exposure) -> Result<()> {
        let frame = &prepare(&self.gpu, &self.budget, &mut self.resources, &mut self.layers, request)?;
        let layers = &self.layers;
        let lens = request.moment.lens;
        let size = picture.size();
        let new_targets = || ColourTargets::new(frame.gpu, size, frame.budget, self.enlarge_background.clone());
        let colour = cached(&mut self.colour, |kept| kept.picture_size == size, new_targets)?;
        let frustum = &Frustum::through(&lens, colour.scene.size(), request.clip);

        let key = request.viewing.map(|_| EditorSceneKey {
            lens,
            conditions: request.moment.conditions,
            clip: request.clip,
            static_revision: frame.static_revision,
            seconds: request.moment.seconds,
            figure_count: request.moment.figures.len(),
        });
        if key.is_none() || key != colour.drawn_for {
            let cascades = &Cascades::new(frame);
            self.shadow_maps.draw(layers, frame, cascades, frustum)?;
            let animals = &frame.animals.visible(frustum)?;
            self.decal_map.draw(layers, frame, frustum, animals)?;
            colour.draw(layers, frame, cascades, frustum, animals)?;
            colour.drawn_for = key;
        }
        self.post_process.draw(
            &Pass::new(PassKind::Foreground, frame, picture, frustum),
            layers,
            &colour.scene,
            exposure,
        )?;
        layers.draw(&Pass::new(PassKind::Overlay, frame, picture, frustum))
    }

    /// Which animal each pixel shows past land, water, plants, grass and a hide's leaves, and the silhouette of one.
    pub fn mask(&mut self, request: &FrameRequest, outlined: AnimalId) -> Result<Mask> {
        let frame = &prepare(&self.gpu, &self.budget, &mut self.resources, &mut self.layers, request)?;
        let frustum = &Frustum::through(&request.moment.lens, Mask::SIZE.into(), request.clip);
        let animals = &frame.animals.visible(frustum)?;
        // Flattened grass hides less.
        self.decal_map.draw(&self.layers, frame, frustum, animals)?;
        Cascades::new(frame).set_uniforms(frame, frustum);
        let targets = cached(&mut self.masks, |_| true, || MaskTargets::new(frame.gpu))?;
        targets.draw(&self.layers, frame, frustum, animals, outlined)
    }
}

/// Brings all that is kept up to date with `request`.
fn prepare<'a>(
    gpu: &'a Gpu,
    budget: &'a Budget,
    resources: &'a mut SharedResources,
    layers: &mut Layers,
    request: &FrameRequest<'a>,
) -> Result<FrameData<'a>> {
    gpu.bind_all();
    let mut frame = resources.prepare(gpu, budget, request)?;
    frame.light.tread = decal_map_place(&request.moment.lens).extend(drift_height_m(request.moment));
    layers.prepare(&frame)?;
    gpu.stopwatch.lap("Preparing");
    Ok(frame)
}
