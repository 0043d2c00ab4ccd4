//! In play, an animal that is small in the picture keeps its pose for a few frames, and only its place moves on.

use film::Moment;
use glam::Vec3;
use shapes::animal::Skeleton;
use std::collections::BTreeMap;
use wild::{life::AnimalId, tracks::Figure};

/// An animal longer than this share of the picture's width is posed in every frame.
const ALWAYS_POSED_SHARE: f32 = 0.04;
/// A pose of that size would be kept this long, and one of half that size twice as long.
const BRIEFEST_SECONDS: f32 = 0.025;
const LONGEST_SECONDS: f32 = 0.2;

#[derive(Default)]
pub struct RecentPoses(BTreeMap<AnimalId, RecentPose>);

struct RecentPose {
    skeleton: Skeleton,
    middle: Vec3,
    seconds: f64,
}

impl RecentPoses {
    pub fn forget_old(&mut self, moment: &Moment) {
        self.0.retain(|_, recent| (moment.seconds - recent.seconds).abs() < LONGEST_SECONDS.into());
    }

    /// The last pose, moved to `middle`, if it will still do.
    pub fn recall(&self, figure: &Figure, middle: Vec3, length_m: f32, moment: &Moment) -> Option<Skeleton> {
        let recent = self.0.get(&figure.id)?;
        let lens = &moment.lens;
        let reach = length_m / middle.distance(lens.position) / lens.half_width();
        // Of one that is out of the picture, only a shadow or a reflection shows.
        let is_in_picture = reach > 1.0 || lens.project(middle).is_some_and(|it| it.abs().max_element() < 1.0 + reach);
        let share = if is_in_picture { reach / 2.0 } else { (reach / 2.0).min(ALWAYS_POSED_SHARE / 2.0) };
        let age_seconds = (moment.seconds - recent.seconds).abs() as f32;
        // Spread out, so that a herd is not posed all in one frame.
        let kept_seconds = (BRIEFEST_SECONDS * ALWAYS_POSED_SHARE / share).min(LONGEST_SECONDS)
            * (1.0 - (figure.id.0 % 4) as f32 / 10.0);
        (share < ALWAYS_POSED_SHARE && age_seconds < kept_seconds).then(|| {
            let mut skeleton = recent.skeleton.clone();
            let toes = skeleton.feet.iter_mut().map(|foot| &mut foot.toe);
            toes.chain([&mut skeleton.origin, &mut skeleton.nose]).for_each(|point| *point += middle - recent.middle);
            skeleton
        })
    }

    pub fn keep(&mut self, figure: &Figure, middle: Vec3, skeleton: &Skeleton, moment: &Moment) {
        self.0.insert(figure.id, RecentPose { skeleton: skeleton.clone(), middle, seconds: moment.seconds });
    }
}
