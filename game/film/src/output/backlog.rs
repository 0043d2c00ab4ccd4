use super::{
    Camera, Order,
    cache::Cache,
    frames::{FrameFolder, lacking},
    lab::Lab,
    layout::Layout,
    signature::comment_of,
};
use crate::Episode;
use wild::{Progress, Result};

/// What is still to do for a film whose frames other machines draw.
pub(crate) struct Backlog {
    pub lacking_frames: Vec<u64>,
    pub needs_joining: bool,
}

impl Backlog {
    /// The frames belong in the order's `prints` if it is for a video, and else in its `out`. That folder is made ready.
    pub fn of(
        episode: &Episode,
        camera: &mut dyn Camera,
        font: &[u8],
        order: &Order,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        order.prepare(Some(camera.size()))?;
        let (layout, footage) = (Layout::new(episode, order.rate), episode.footage_fingerprint());
        let (frame_count, folder) = (layout.count(), order.prints.unwrap_or(order.out));
        let mut lab = Lab::new(episode, &footage, camera, order.rate, Cache::open(&order.cache, progress)?)?;
        if order.prints.is_some() {
            order.begin_video(&footage)?;
            if comment_of(order.out).contains(&lab.cut_key(&(0..frame_count))) {
                return Ok(Self { lacking_frames: Vec::new(), needs_joining: false });
            }
        }
        lab.set_words(&layout, font, progress)?;
        FrameFolder::open(folder, &lab.label, order.replace)?.clear_if_foreign()?;
        let lacking_frames = lacking(folder, &lab, &layout, 0..frame_count, progress)?;
        Ok(Self { lacking_frames, needs_joining: order.prints.is_some() })
    }
}
