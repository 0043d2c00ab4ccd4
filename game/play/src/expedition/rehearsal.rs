//! Tries a hint out in a copy of the valley, since the walk to a viewpoint may itself spoil the scene.

use super::{
    Expedition,
    commission::{Lead, Wish},
    forecast::{CREPT_M, SETTLING_TICKS},
    lookahead::SpellFinder,
    operator::Stance,
};
use crate::cameras::CameraInput;
use base::math::lift;
use glam::{Vec2, Vec3};
use wild::{
    TICK_SECONDS, Tick,
    life::{Awareness, Valley},
};

/// The scene may come this much later than it would with nobody there.
const SLACK_TICKS: u64 = 300;
const WALKED_M: f32 = 1.5 * CREPT_M;

impl Expedition {
    /// What one who goes straight to the lead's viewpoint, as the card advises, will see of the wish from there.
    pub(super) fn rehearse(&self, wish: Wish, lead: &Lead, mut valley: Valley) -> Option<Lead> {
        let mut stand_in = self.clone();
        let mut finder = SpellFinder::default();
        let mut ready_tick = Tick::NEVER;
        let longest_mm = self.lens.longest_mm;
        while valley.tick() < self.ticks.end.min(lead.ticks.end + SLACK_TICKS) {
            if stand_in.step_toward(lead.viewpoint, &valley) {
                ready_tick = ready_tick.min(valley.tick() + SETTLING_TICKS / 2);
            }
            let intruder = stand_in.intruder(&valley);
            valley.set_intruder(Some(intruder));
            let events = valley.step();
            stand_in.note_reactions(&valley, &events);
            finder.look(&valley, |sighting, _| sighting == wish.sighting);
            let seen = finder.spells.drain(..).find(|spell| {
                spell.ticks.start >= ready_tick
                    && wish.is_met_by(spell.sighting, &spell.twists)
                    && spell.is_seen_from(lead.viewpoint, longest_mm, valley.scenery())
            });
            if let Some(spell) = seen {
                return Some(spell.lead(lead.viewpoint));
            }
        }
        None
    }

    /// Returns whether the operator is there.
    fn step_toward(&mut self, viewpoint: Vec2, valley: &Valley) -> bool {
        let way_m = viewpoint.distance(self.operator.spot());
        let is_there = way_m < super::AT_VIEWPOINT_M;
        let is_watched = self.reaction.is_some_and(|it| it.awareness == Awareness::Watching);
        let operator = &mut self.operator;
        operator.stance = if way_m > CREPT_M { Stance::Standing } else { operator.stance.min(Stance::Crouching) };
        operator.pan_toward(lift(viewpoint, operator.pose.position.y), 1.0);
        let thrust = if is_there || is_watched { Vec3::ZERO } else { Vec3::Z };
        let camera_input = CameraInput { thrust, is_hurrying: way_m > WALKED_M, ..CameraInput::default() };
        operator.travel(&camera_input, valley.terrain(), TICK_SECONDS);
        is_there
    }
}
