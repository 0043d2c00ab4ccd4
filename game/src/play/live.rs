//! The valley driven by scripts: each animal is a scene node whose script thinks for it.

use crate::{
    Wildreel,
    host::{Set, new_engine},
    scene,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::{ApplicationLoopController, Engine},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
    script::{ScriptContext, ScriptTrait},
};
use std::{cell::Cell, collections::BTreeMap, fmt, sync::Arc};
use wild::{
    Error, TICK_SECONDS,
    life::{AnimalId, Decision, Valley},
    tracks::{Reel, Wear},
};

/// How often the picture learns of grazing and digging.
const WEAR_TICKS: u64 = 20;

/// The valley as the scripts see it during a tick, and what they have decided so far.
pub(crate) struct Tick {
    valley: Valley,
    /// One for each script that has run; none from an animal that keeps to its last decision.
    decisions: Vec<Option<Decision>>,
}

impl fmt::Debug for Tick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "tick {}", self.valley.tick())
    }
}

/// Senses and thinks for one animal. One update of the engine is one tick.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f2b60c84-3d9e-4b57-a1c8-74e9d05a3b16")]
pub(crate) struct AnimalScript {
    animal_id: u32,
}

impl ScriptTrait for AnimalScript {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some(Tick { valley, decisions }) = &mut context.plugins.get_mut::<Wildreel>().tick
            && let Some(animal) = valley.animal(AnimalId(self.animal_id))
        {
            decisions.push(valley.decide(animal));
        }
        Ok(())
    }
}

/// A valley in a scene, with a scripted node for each animal.
pub struct LiveValley {
    pub(super) set: Set,
    nodes: BTreeMap<AnimalId, Handle<Node>>,
    /// The last moments, which is what the picture is drawn from.
    pub(super) recent: Reel,
    pub(super) wear: Arc<Wear>,
    valley: Valley,
}

impl LiveValley {
    /// Runs a valley through the engine's scripts for `ticks`, as play does but with no window.
    pub fn run_unseen(valley: Valley, ticks: u64) -> wild::Result<Valley> {
        let mut engine = new_engine(Default::default())?;
        let mut live = Self::new(&mut engine, valley);
        (0..ticks).try_for_each(|_| live.step(&mut engine))?;
        Ok(live.valley)
    }

    pub(super) fn new(engine: &mut Engine, valley: Valley) -> Self {
        let set = Set::add(engine, scene::of_world(valley.world()));
        engine.register_scripted_scene(set.scene);
        let mut live =
            Self { set, nodes: BTreeMap::new(), recent: Reel::default(), wear: valley.wear().into(), valley };
        live.follow_valley(engine);
        live
    }

    pub(super) fn valley(&self) -> &Valley {
        &self.valley
    }

    pub(super) fn step(&mut self, engine: &mut Engine) -> wild::Result<()> {
        swap_tick(engine, Some(Tick { valley: self.valley.clone(), decisions: Vec::new() }));
        engine.update(
            TICK_SECONDS,
            ApplicationLoopController::Headless { running: &Cell::new(true) },
            &mut 0.0,
            Default::default(),
        );
        // A hand-stepped engine never reports a script that did not run, so they are counted.
        let decisions = swap_tick(engine, None).map(|tick| tick.decisions).unwrap_or_default();
        if decisions.len() != self.valley.animals().len() {
            return Err(Error::Failed(format!(
                "{} of {} animal scripts ran",
                decisions.len(),
                self.valley.animals().len()
            )));
        }
        self.valley.carry_out(decisions.into_iter().flatten().collect());
        self.follow_valley(engine);
        Ok(())
    }

    /// Adds, moves and removes nodes to match the animals.
    fn follow_valley(&mut self, engine: &mut Engine) {
        let (graph, valley) = (&mut engine.scenes[self.set.scene].graph, &self.valley);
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
            let position =
                Vector3::new(animal.position.x, valley.terrain().land.ground_m(animal.position), animal.position.y);
            graph[node].local_transform_mut().set_position(position).set_rotation(UnitQuaternion::from_euler_angles(
                0.0,
                -animal.heading_rad(),
                0.0,
            ));
        }
        if valley.tick().is_multiple_of(WEAR_TICKS) {
            self.wear = valley.wear().into();
        }
        self.recent.record(valley.tick(), valley.species(), valley.animals());
        self.recent.forget_before(valley.tick().saturating_sub(1));
    }
}

fn swap_tick(engine: &mut Engine, tick: Option<Tick>) -> Option<Tick> {
    let plugin = engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut::<Wildreel>())?;
    std::mem::replace(&mut plugin.tick, tick)
}
