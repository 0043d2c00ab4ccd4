use super::{Decision, Mind, State};
use crate::{
    TICK_SECONDS, TICKS_PER_SECOND,
    catalog::Species,
    life::{
        Action, Animal, AnimalId, Senses,
        groups::GroupChange,
        motion::half_width_m,
        steering::{self, Mover},
    },
    math::turn_between,
    random::Dice,
};
use glam::Vec2;

/// A leader or a loner acts on a need at this level.
const PRESSING: f32 = 0.6;
/// A follower leaves the formation for a need at this level.
const DESPERATE: f32 = 0.9;
/// A follower shares in a meal or a drink from this level.
const PECKISH: f32 = 0.15;

const GROUND_WEIGHT: f32 = 2.0;
const OBSTACLE_WEIGHT: f32 = 1.5;
const SEPARATION_WEIGHT: f32 = 1.2;
const DRIVE_WEIGHT: f32 = 1.0;

/// The steering behaviour that takes an animal where its state wants it.
#[derive(Clone, Copy)]
pub(super) enum Drive {
    Stop,
    Seek(Vec2),
    /// Straight there, with no regard for what is in the way.
    Charge(Vec2),
    Arrive(Vec2),
    Pursue(Mover),
    OffsetPursue(Mover, Vec2),
    Flee(Vec2),
    Wander,
    FollowPath,
}

/// One animal's thinking in one tick.
pub(super) struct Thought<'a> {
    pub species: &'a Species,
    pub senses: Senses<'a>,
    pub me: &'a Animal,
    pub mind: Mind,
    pub action: Action,
    pub look_at: Option<Vec2>,
    pub bite: Option<AnimalId>,
    pub group_change: Option<GroupChange>,
    pub keeps_apart: bool,
    pub stays_aloft: bool,
    drive: Drive,
    pace_mps: f32,
}

impl<'a> Thought<'a> {
    pub fn new(species: &'a Species, mind: Mind, senses: Senses<'a>) -> Self {
        Self {
            species,
            senses,
            me: senses.me,
            mind,
            action: Action::Stand,
            look_at: None,
            bite: None,
            group_change: None,
            keeps_apart: true,
            stays_aloft: false,
            drive: Drive::Stop,
            pace_mps: 0.0,
        }
    }

    /// Switches off all that the old state had switched on.
    pub fn restart(&mut self, state: State) {
        let mind = Mind { state, since_tick: self.senses.tick(), route: None, ..std::mem::take(&mut self.mind) };
        *self = Self { group_change: self.group_change, ..Self::new(self.species, mind, self.senses) };
    }

    pub fn steer(&mut self, drive: Drive, pace_mps: f32) {
        (self.drive, self.pace_mps) = (drive, pace_mps);
    }

    pub fn is_going_somewhere(&self) -> bool {
        !matches!(self.drive, Drive::Stop | Drive::Arrive(_) | Drive::OffsetPursue(..))
    }

    pub fn seconds_in_state(&self) -> f32 {
        self.seconds_since(self.mind.since_tick)
    }

    pub fn seconds_since(&self, tick: u64) -> f32 {
        (self.senses.tick() - tick) as f32 * TICK_SECONDS
    }

    pub fn tick_in(&self, seconds: u64) -> u64 {
        self.senses.tick() + seconds * TICKS_PER_SECOND
    }

    /// Dice that stay the same for a spell of `seconds`. No two animals' spells are in step.
    pub fn whim(&self, purpose: &str, seconds: u64) -> Dice {
        let own = Dice::new(self.me.id.0.into()).purpose(purpose);
        own.key((self.senses.tick() + u64::from(own.bits())) / (seconds * TICKS_PER_SECOND))
    }

    /// The state that an animal's needs call for when nothing else holds it.
    pub fn routine(&self) -> State {
        let (needs, now) = (self.me.needs, self.senses.tick());
        let leader = self.senses.leader();
        let near_leader = leader.filter(|leader| self.senses.distance_m(leader) < 60.0).map(Animal::state);
        let level = |shared: bool| match leader {
            Some(_) if shared => PECKISH,
            Some(_) => DESPERATE,
            None => PRESSING,
        };
        let thirsty = needs.thirst > level(near_leader == Some(State::Drinking)) && now >= self.mind.water_again_tick;
        let hungry = needs.hunger > level(matches!(near_leader, Some(State::Consuming | State::Hunting)))
            && now >= self.mind.food_again_tick;
        if thirsty {
            State::LookForWater
        } else if needs.loneliness > PRESSING
            && self.me.group_size() == 1
            && self.species.group.most_members >= 2.0
            && now >= self.mind.company_again_tick
        {
            State::LookForGroup
        } else if hungry {
            State::LookForFood
        } else if leader.is_some() {
            State::FollowLeader
        } else {
            State::Wander
        }
    }

    pub fn decide(mut self) -> Decision {
        let acceleration_mps2 = self.acceleration_mps2();
        let gaze_rad = match self.look_at {
            Some(target) => turn_between(self.me.heading_rad, (target - self.me.position).to_angle()),
            None if self.me.speed_mps < 0.2 && self.me.is_alive() => self.whim("glance", 3).between(-0.9, 0.9),
            None => 0.0,
        };
        Decision {
            acceleration_mps2,
            action: self.action,
            gaze_rad,
            mind: self.mind,
            bite: self.bite,
            group_change: self.group_change,
        }
    }

    /// The one place where steering behaviours meet.
    fn acceleration_mps2(&mut self) -> Vec2 {
        let (me, terrain, pace_mps) = (self.me.mover(), self.senses.terrain(), self.pace_mps);
        let drive = match self.drive {
            Drive::Stop => steering::brake(&me),
            Drive::Seek(target) | Drive::Charge(target) => steering::seek(&me, target, pace_mps),
            Drive::Arrive(target) => steering::arrive(&me, target, pace_mps),
            Drive::Pursue(quarry) => steering::pursue(&me, &quarry, pace_mps),
            Drive::OffsetPursue(leader, offset_m) => steering::offset_pursue(&me, &leader, offset_m, pace_mps),
            Drive::Flee(threat) => steering::flee(&me, threat, pace_mps),
            Drive::Wander => {
                self.mind.wander_rad += self.senses.dice("wander").between(-0.35, 0.35);
                steering::wander(&me, self.mind.wander_rad, pace_mps)
            }
            Drive::FollowPath => match &mut self.mind.route {
                Some(route) => steering::follow_path(&me, &route.waypoints, &mut route.next, pace_mps),
                None => steering::brake(&me),
            },
        };
        // Paths and arrivals lead right up to banks that the feelers would shy from.
        let ground = match self.drive {
            Drive::Stop | Drive::Charge(_) | Drive::Arrive(_) | Drive::FollowPath => Vec2::ZERO,
            _ => steering::avoid_ground(&me, pace_mps, |point| terrain.is_walkable(point)),
        };
        let obstacles = if me.speed_mps > 0.0 && !matches!(self.drive, Drive::Charge(_)) {
            let half_m = steering::look_ahead_m(&me) / 2.0;
            steering::avoid_obstacles(
                &me,
                half_width_m(self.species),
                terrain.obstacles_near(me.position + me.forward * half_m, half_m),
            )
        } else {
            Vec2::ZERO
        };
        let space_m = self.species.size().reach_m * 1.8;
        let apart = if self.keeps_apart {
            let kin = self.senses.around(space_m).filter(|other| other.species == self.me.species);
            steering::separation(&me, kin.map(|other| other.position), space_m)
        } else {
            Vec2::ZERO
        };
        let urges =
            [(GROUND_WEIGHT, ground), (OBSTACLE_WEIGHT, obstacles), (SEPARATION_WEIGHT, apart), (DRIVE_WEIGHT, drive)];
        steering::combine(self.species.motion.acceleration_mps2, urges)
    }
}
