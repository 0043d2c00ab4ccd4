//! Puts a frame together. Each file here owns the targets of a pass, and draws the one list of layers into them.

mod colour;
mod decals;
mod masks;
mod post_process;
mod shadows;

use super::{
    frustum::Frustum,
    gpu::{DrawResult, Gpu, RenderTarget, ShaderCompiler},
    layers::{Layers, Pass, PassKind, decal_map_place},
    quality::Budget,
    resources::{FrameData, FrameRequest, PreparedLandscape, SharedResources, cached},
};
use base::data::Data;
use colour::{ColourTargets, EditorSceneKey};
use decals::DecalMap;
use film::Mask;
use fyrox::graphics::server::SharedGraphicsServer;
use masks::MaskTargets;
use post_process::PostProcess;
use shadows::{Cascades, ShadowMaps};
use wild::life::AnimalId;

pub struct FrameRenderer {
    gpu: Gpu,
    budget: Budget,
    resources: SharedResources,
    layers: Layers,
    shadow_maps: ShadowMaps,
    decal_map: DecalMap,
    colour: Option<ColourTargets>,
    post_process: PostProcess,
    masks: Option<MaskTargets>,
}

impl FrameRenderer {
    /// Compiles every shader. The first fault names its file and line.
    pub fn new(server: SharedGraphicsServer, data: &Data, budget: Budget) -> DrawResult<Self> {
        let shaders = ShaderCompiler::new(&*server, data);
        let gpu = Gpu::new(server.clone())?;
        Ok(Self {
            layers: Layers::new(&gpu, &shaders)?,
            resources: SharedResources::new(&gpu, &shaders)?,
            shadow_maps: ShadowMaps::new(&gpu, shaders.full_screen("erase")?, &budget)?,
            decal_map: DecalMap::new(&gpu)?,
            colour: None,
            post_process: PostProcess::new(&shaders)?,
            masks: None,
            gpu,
            budget,
        })
    }

    pub fn set_budget(&mut self, budget: Budget) -> DrawResult {
        self.budget = budget;
        self.colour = None;
        self.shadow_maps.set_budget(&self.gpu, &budget)
    }

    pub fn offer(&mut self, prepared: PreparedLandscape) {
        self.resources.prepared = Some(prepared);
    }

    pub fn render(&mut self, picture: &RenderTarget, request: &FrameRequest) -> DrawResult {
        let frame = &prepare(&self.gpu, &self.budget, &mut self.resources, &mut self.layers, request)?;
        let layers = &self.layers;
        let lens = request.moment.lens;
        let size = picture.size();
        let new_targets = || ColourTargets::new(frame.gpu, size, frame.budget);
        let colour = cached(&mut self.colour, |kept| kept.picture_size == size, new_targets)?;
        let frustum = &Frustum::through(&lens, colour.scene.size(), request.clip);

        let key = request.viewing.map(|_| EditorSceneKey {
            lens,
            conditions: request.moment.conditions,
            clip: request.clip,
            static_revision: frame.static_revision,
        });
        if key.is_none() || key != colour.drawn_for {
            let cascades = &Cascades::new(frame);
            self.shadow_maps.draw(layers, frame, cascades)?;
            let animals = &frame.animals.visible(frustum)?;
            self.decal_map.draw(layers, frame, frustum, animals)?;
            colour.draw(layers, frame, cascades, frustum, animals)?;
            colour.drawn_for = key;
        }
        self.post_process.draw(layers, frame, frustum, &colour.scene, picture)?;
        layers.draw(&Pass::new(PassKind::Overlay, frame, picture, frustum))
    }

    /// Which animal each pixel shows past land, water, plants, grass and a hide's leaves, and the silhouette of one.
    pub fn mask(&mut self, request: &FrameRequest, outlined: AnimalId) -> DrawResult<Mask> {
        let frame = &prepare(&self.gpu, &self.budget, &mut self.resources, &mut self.layers, request)?;
        let frustum = &Frustum::through(&request.moment.lens, Mask::SIZE.into(), request.clip);
        let animals = &frame.animals.visible(frustum)?;
        // Flattened grass hides less.
        self.decal_map.draw(&self.layers, frame, frustum, animals)?;
        Cascades::new(frame).set_uniforms(frame, frustum)?;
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
) -> DrawResult<FrameData<'a>> {
    gpu.invalidate_bindings();
    let mut frame = resources.prepare(gpu, budget, request)?;
    frame.light.tread = decal_map_place(&request.moment.lens);
    layers.prepare(&frame)?;
    Ok(frame)
}
