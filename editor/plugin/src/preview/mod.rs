//! What the viewport can show of the film to come: the animals, a day's stories, and the view through a lens.
//! None of it changes the scene.

pub(crate) mod life;
pub(crate) mod shot;

use film::TrialDay;
use life::LifePreview;
use shot::ShotPreview;
use std::sync::Arc;
use wild::World;

#[derive(Default)]
pub struct Previews {
    pub life: Option<LifePreview>,
    pub trial: Option<Arc<TrialDay>>,
    pub shot: Option<ShotPreview>,
    /// What the life and the trial were started from.
    pub world: Option<World>,
}

impl Previews {
    pub fn is_moving(&self) -> bool {
        self.life.as_ref().is_some_and(LifePreview::is_moving) || self.shot.as_ref().is_some_and(|shot| shot.is_running)
    }
}
