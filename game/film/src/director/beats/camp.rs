//! The beats of each step in making a camp.

use super::{
    Beat, Board,
    Framing::{AerialWide, Group, Head, Scenery, Single, Tracking},
};
use crate::Role::{Aftermath, Animal, Climax, Detail, Place};
use wild::{action::Action, life::Happening, tracks::Track};

impl<'a> Board<'a> {
    pub(super) fn making_camp(&mut self, maker: &Track, what: Happening) -> f32 {
        match what {
            Happening::Fell { .. } => self.felling(maker),
            Happening::Build { .. } => self.building(maker),
            Happening::LightFire => self.kindling(maker),
            Happening::Fireside => self.fireside(maker),
            _ => self.hafting(maker),
        }
    }

    /// Whoever carries something for longest in five seconds, and when.
    fn carrier(&self, from: i32, to: i32) -> Option<(&'a Track, f64)> {
        let times = (from..to).step_by(2).flat_map(|at| self.replay.reel.tracks().map(move |track| (track, at)));
        let is_under_way = |&(track, at): &(&Track, i32)| {
            self.share(at, at + 6, |tick| track.action(tick) == Action::Carry && track.speed_mps(tick) > 0.6) == 1.0
        };
        let gap_m =
            |(track, at): &(&Track, i32)| track.position(self.tick((*at).into())).distance(self.story.event.position);
        base::math::least(times.filter(is_under_way), gap_m).map(|(track, at)| (track, at.into()))
    }

    fn hafting(&mut self, maker: &Track) -> f32 {
        self.place(maker, -26.0);
        self.add(Animal, &[Single, Group], maker, -14.0, 6.0).weighs(Beat::ESSENTIAL, 0.2);
        self.add(Detail, &[Head, Single], maker, -7.0, 4.0).weighs(2, 0.25);
        self.add(Aftermath, &[Single, Tracking, Group], maker, 2.0, 5.0).weighs(4, 0.25);
        0.2 + 0.8 * self.share(-14, -2, |tick| maker.action(tick) == Action::Crouch)
    }

    fn felling(&mut self, feller: &Track) -> f32 {
        self.place(feller, -31.0);
        self.add(Animal, &[Single, Group], feller, -16.0, 5.5).weighs(Beat::ESSENTIAL, 0.4);
        self.add(Detail, &[Single, Group], feller, -8.0, 4.0).weighs(1, 0.55);
        self.add(Climax, &[Scenery, AerialWide], feller, -0.5, 6.0).weighs(Beat::ESSENTIAL, 0.7);
        self.add(Aftermath, &[Group, Single], feller, 9.0, 5.0).weighs(2, 0.2);
        0.2 + 0.8 * self.share(-16, -1, |tick| feller.action(tick) == Action::Chop)
    }

    fn building(&mut self, builder: &Track) -> f32 {
        if let Some((carrier, at)) = self.carrier(-59, -26) {
            self.add(Animal, &[Tracking, Single, Group], carrier, at, 5.0).weighs(4, 0.25);
        }
        self.add(Animal, &[Group, Scenery, AerialWide], builder, -17.0, 6.0).weighs(Beat::ESSENTIAL, 0.3);
        self.add(Detail, &[Single, Head], builder, -9.0, 4.0).weighs(1, 0.3);
        self.add(Aftermath, &[Scenery, Group, AerialWide], builder, 0.5, 6.0).weighs(4, 0.15);
        1.0
    }

    fn kindling(&mut self, maker: &Track) -> f32 {
        self.place(maker, -24.0);
        self.add(Animal, &[Single, Group], maker, -12.0, 5.0).weighs(3, 0.3);
        self.add(Climax, &[Group, Single], maker, -1.0, 6.5).weighs(Beat::ESSENTIAL, 0.45);
        self.add(Aftermath, &[Single, Head, Group], maker, 11.0, 5.0).weighs(3, 0.15);
        1.0
    }

    fn fireside(&mut self, sitter: &Track) -> f32 {
        let beside = self.neighbour(sitter, 24.0, Some(Action::Lie));
        self.add(Place, &[Scenery, AerialWide], sitter, 3.0, 6.5).weighs(3, 0.1);
        self.add(Animal, &[Group, Single], sitter, 12.0, 6.5).weighs(Beat::ESSENTIAL, 0.1);
        self.add(Detail, &[Head, Single], beside.unwrap_or(sitter), 21.0, 5.0).weighs(3, 0.1);
        let is_sitting = |tick| sitter.action(tick) == Action::Lie;
        (0.1 + 0.9 * self.share(10, 26, is_sitting)) * if beside.is_some() { 1.0 } else { 0.5 }
    }
}
