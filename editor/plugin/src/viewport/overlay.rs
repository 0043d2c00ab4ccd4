//! The map that is laid over the land, made in the background.

use crate::open_valley::OpenValley;
use film::TrialDay;
use play::Job;
use std::sync::Arc;
use wild::{
    Place, World,
    design::{Overlay, Tint},
    land::{Grid, Land},
};

pub type Legend = Vec<(String, Tint)>;

#[derive(Clone)]
pub enum OverlayChoice {
    OfLand(Overlay),
    /// Of one species, or of all.
    Traces(Arc<TrialDay>, Option<usize>),
}

#[derive(Default)]
pub struct OverlayMap {
    pub map: Option<Arc<Grid<[u8; 4]>>>,
    pub legend: Legend,
    /// What the last job was for.
    asked: Option<(OverlayChoice, Arc<Land>, Vec<Place>)>,
    job: Option<Job<(Grid<[u8; 4]>, Legend)>>,
}

impl PartialEq for OverlayChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OfLand(own), Self::OfLand(other)) => own == other,
            (Self::Traces(own, only), Self::Traces(other, others)) => Arc::ptr_eq(own, other) && only == others,
            _ => false,
        }
    }
}

impl OverlayMap {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn follow(&mut self, open: &OpenValley, land: &Arc<Land>, wanted: Option<OverlayChoice>) {
        let Some(choice) = wanted else { return *self = Self::default() };
        if let Some(Ok((map, legend))) = Job::collect(&mut self.job) {
            self.map = Some(Arc::new(map));
            self.legend = legend;
        }
        let places: Vec<Place> = open.reader.all().filter_map(|(_, node)| open.reader.place(node).ok()).collect();
        let is_asked =
            self.asked.as_ref().is_some_and(|it| it.0 == choice && Arc::ptr_eq(&it.1, land) && it.2 == places);
        if self.job.is_none() && !is_asked {
            self.asked = Some((choice.clone(), land.clone(), places.clone()));
            let world = World { land: land.clone(), places, ..open.design.world() };
            self.job = Some(crate::worker::start(move |_| {
                Ok(match choice {
                    OverlayChoice::OfLand(overlay) => (overlay.map(&world), overlay.legend(&world)),
                    OverlayChoice::Traces(day, only) => (day.traces.map(&world.land, only), day.traces.legend(only)),
                })
            }));
        }
    }
}
