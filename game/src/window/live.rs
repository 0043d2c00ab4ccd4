//! The valley driven by scripts: each animal is a scene node whose script thinks for it.

use crate::scene::{
    Wildreel,
    engine::new_engine,
    plugin::{AnimalScript, ScriptTick},
    to_engine,
};
use base::{Error, Result};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    engine::{ApplicationLoopController, Engine},
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use std::{cell::Cell, collections::BTreeMap, sync::Arc};
use wild::{
    TICK_SECONDS,
    life::{AnimalId, Decision, Valley},
};

/// A valley in a scene, with a scripted node for each animal.
pub struct LiveValley {
    pub(super) scene: Handle<Scene>,
    nodes: BTreeMap<AnimalId, Handle<Node>>,
}

impl LiveValley {
    /// Runs a valley through the engine's scripts for `ticks`, as play does but with no window.
    pub fn run_unseen(valley: Valley, ticks: u64) -> Result<Valley> {
        let mut engine = new_engine(Default::default())?;
        let mut live = Self::new(&mut engine);
        let mut valley = Arc::new(valley);
        for _ in 0..ticks {
            let decisions = live.think(&mut engine, &valley)?;
            Arc::make_mut(&mut valley).carry_out(decisions);
        }
        Ok(Arc::unwrap_or_clone(valley))
    }

    pub(super) fn new(engine: &mut Engine) -> Self {
        let scene = engine.scenes.add(crate::scene::empty());
        engine.register_scripted_scene(scene);
        Self { scene, nodes: BTreeMap::new() }
    }

    /// Has every animal's script decide on the next tick.
    pub(super) fn think(&mut self, engine: &mut Engine, valley: &Arc<Valley>) -> Result<Vec<Decision>> {
        self.follow(engine, valley);
        swap_tick(engine, Some(ScriptTick { valley: valley.clone(), decisions: Vec::new() }));
        // The rest of an update is the interface's, which is laid out once a frame.
        let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
        engine.pre_update(TICK_SECONDS, controller, &mut 0.0, Default::default());
        // A hand-stepped engine never reports a script that did not run, so they are counted.
        let decisions = swap_tick(engine, None).map(|tick| tick.decisions).unwrap_or_default();
        if decisions.len() != valley.animals().len() {
            return Err(Error::Failed(format!("{} of {} animal scripts ran", decisions.len(), valley.animals().len())));
        }
        Ok(decisions.into_iter().flatten().collect())
    }

    /// Adds, moves and removes nodes to match the animals.
    fn follow(&mut self, engine: &mut Engine, valley: &Valley) {
        let graph = &mut engine.scenes[self.scene].graph;
        self.nodes.retain(|&id, &mut node| {
            let remains = valley.animal(id).is_some();
            if !remains {
                graph.remove_node(node);
            }
            remains
        });
        for animal in valley.animals() {
            let node = *self.nodes.entry(animal.id).or_insert_with(|| {
                let name = format!("{} {}", valley.species()[animal.species].name, animal.id.0);
                graph.add_node(
                    PivotBuilder::new(
                        BaseBuilder::new().with_name(name).with_script(AnimalScript { animal_id: animal.id.0 }),
                    )
                    .build_node(),
                )
            });
            let placement = animal.placement(&valley.terrain().land);
            let rotation = UnitQuaternion::new_normalize(placement.rotation().to_array().into());
            graph[node].local_transform_mut().set_position(to_engine(placement.position)).set_rotation(rotation);
        }
    }
}

fn swap_tick(engine: &mut Engine, tick: Option<ScriptTick>) -> Option<ScriptTick> {
    let plugin = engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut::<Wildreel>())?;
    std::mem::replace(&mut plugin.tick, tick)
}
