//! Readies each new land for drawing in the background, while the viewport goes on showing the last.

use crate::open_valley::OpenValley;
use draw::PreparedLandscape;
use game::scene::props_fingerprint;
use play::Job;
use std::sync::Arc;
use wild::land::Land;

#[derive(Default)]
pub struct Scenery {
    /// With the scene's meshes on its land.
    pub ready: Option<PreparedLandscape>,
    /// The bare land and the fingerprint of the meshes that the last job was for.
    asked: Option<(Arc<Land>, u64)>,
    job: Option<Job<PreparedLandscape>>,
}

impl Scenery {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Gives a landscape that has just become ready, or once what is wrong with the meshes.
    pub fn follow(&mut self, open: &OpenValley, bare: &Arc<Land>) -> Result<Option<PreparedLandscape>, String> {
        let fresh = Job::collect(&mut self.job).transpose().map_err(|error| error.to_string())?;
        self.ready = fresh.clone().or(self.ready.take());
        let fingerprint = props_fingerprint(&open.reader);
        let is_asked = self.asked.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, bare) && it.1 == fingerprint);
        if self.job.is_none() && !is_asked {
            self.asked = Some((bare.clone(), fingerprint));
            let props = open.reader.props();
            let fixtures = props.clone().unwrap_or_default();
            let bare = bare.clone();
            let last = self.ready.clone();
            self.job = Some(crate::worker::start(move |_| {
                let land = Arc::new(Land { fixtures, ..Land::clone(&bare) });
                Ok(match last {
                    Some(last) => last.edited(land),
                    None => PreparedLandscape::new(land),
                })
            }));
            props?;
        }
        Ok(fresh)
    }
}
