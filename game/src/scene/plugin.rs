//! The Fyrox plugin, and the script that thinks for each animal.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
    script::{ScriptContext, ScriptTrait},
};
use std::{fmt, sync::Arc};
use wild::life::{AnimalId, Decision, Valley};

/// The Fyrox plugin. It registers our nodes and scripts, and holds the valley that the scripts live in.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Wildreel {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) tick: Option<ScriptTick>,
}

impl Plugin for Wildreel {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        super::nodes::register_nodes(context.serialization_context);
        context.serialization_context.script_constructors.add::<AnimalScript>("Animal");
        Ok(())
    }
}

/// The valley as the scripts see it during a tick, and what they have decided so far.
pub(crate) struct ScriptTick {
    pub valley: Arc<Valley>,
    /// One for each script that has run; none from an animal that keeps to its last decision.
    pub decisions: Vec<Option<Decision>>,
}

impl fmt::Debug for ScriptTick {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "tick {}", self.valley.tick())
    }
}

/// Senses and thinks for one animal. One update of the engine is one tick.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f2b60c84-3d9e-4b57-a1c8-74e9d05a3b16")]
pub(crate) struct AnimalScript {
    pub animal_id: u32,
}

impl ScriptTrait for AnimalScript {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some(ScriptTick { valley, decisions }) = &mut context.plugins.get_mut::<Wildreel>().tick
            && let Some(animal) = valley.animal(AnimalId(self.animal_id))
        {
            decisions.push(valley.decide(animal));
        }
        Ok(())
    }
}
