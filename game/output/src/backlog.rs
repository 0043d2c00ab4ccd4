use super::{
    Camera, Order,
    cache::Cache,
    frames::{FrameFolder, lacking},
    lab::Lab,
    layout::Layout,
    replacing::Claim,
    seal,
};
use base::{Progress, Result};
use film::Episode;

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
        let layout = Layout::new(episode, order.rate);
        let frames = 0..layout.count();
        let folder = order.prints.unwrap_or(order.out);
        let mut lab = Lab::new(episode, camera, order.rate, Cache::open(&order.cache, progress)?)?;
        if order.prints.is_some() {
            let claim = Claim { replace: order.replace, label: lab.label.clone(), is_excerpt: false };
            seal::claim(order.out, &claim)?;
            let is_this_cut = seal::note_of(order.out).is_some_and(|note| note.cut == lab.cut_key(&frames));
            if is_this_cut && seal::is_unbroken(order.out) {
                return Ok(Self { lacking_frames: Vec::new(), needs_joining: false });
            }
        }
        lab.set_words(&layout, font, progress)?;
        let frame_folder = FrameFolder::open(folder, &lab.label, order.replace)?;
        frame_folder.clear_if_foreign()?;
        let lacking_frames = lacking(folder, &lab, &layout, frames, progress)?;
        // The tasks are not given --force.
        frame_folder.make_room(&lacking_frames, &layout)?;
        Ok(Self { lacking_frames, needs_joining: order.prints.is_some() })
    }
}
