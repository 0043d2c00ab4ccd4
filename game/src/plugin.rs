use crate::{
    scene,
    window::{AnimalScript, Tick},
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};

/// The Fyrox plugin. It registers our nodes and scripts, and holds the valley that the scripts live in.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Wildreel {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) tick: Option<Tick>,
}

impl Plugin for Wildreel {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        scene::register_nodes(context.serialization_context);
        context.serialization_context.script_constructors.add::<AnimalScript>("Animal");
        Ok(())
    }
}
