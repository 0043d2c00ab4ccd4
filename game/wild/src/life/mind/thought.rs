use super::{Decision, Mind, State};
use crate::{
    TICK_SECONDS, TICKS_PER_SECOND,
    action::Action,
    catalog::Species,
    land::CORNER,
    life::{
        Animal, AnimalId, Happening, Senses,
        deeds::Deed,
        motion::CANTER,
        steering::{self, Mover},
        upkeep::Meal,
    },
};
use base::random::Dice;
use glam::Vec2;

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
    pub meal: Option<Meal>,
    pub deed: Option<Deed>,
    pub news: Option<Happening>,
    /// What the next state is to be about.
    pub next_other: Option<AnimalId>,
    pub next_goal: Option<Vec2>,
    pub keeps_apart: bool,
    /// How far up its trunk it wants to be.
    pub aloft_m: Option<f32>,
    pub has_searched: bool,
    most_hold_ticks: u32,
    pub drive: Drive,
    pub pace_mps: f32,
}

impl<'a> Thought<'a> {
    pub fn new(mind: Mind, senses: Senses<'a>) -> Self {
        Self {
            species: senses.species,
            senses,
            me: senses.me,
            mind,
            action: Action::Stand,
            look_at: None,
            meal: None,
            deed: None,
            news: None,
            next_other: None,
            next_goal: None,
            keeps_apart: true,
            aloft_m: None,
            has_searched: false,
            most_hold_ticks: u32::MAX,
            drive: Drive::Stop,
            pace_mps: 0.0,
        }
    }

    /// Switches off all that the old state had switched on.
    pub fn restart(&mut self, state: State) {
        let mind = &mut self.mind;
        mind.state = state;
        mind.since_tick = self.senses.tick();
        mind.other = self.next_other;
        mind.goal = self.next_goal;
        mind.chase = None;
        mind.mark_tick = None;
        mind.has_told = false;
        self.action = Action::Stand;
        self.look_at = None;
        self.meal = None;
        self.keeps_apart = true;
        self.aloft_m = None;
        self.steer(Drive::Stop, 0.0);
    }

    pub fn steer(&mut self, drive: Drive, pace_mps: f32) {
        self.drive = drive;
        self.pace_mps = pace_mps;
    }

    pub fn think_again_within(&mut self, ticks: u32) {
        self.most_hold_ticks = self.most_hold_ticks.min(ticks);
    }

    /// Reports the state's own event, the first time that it is asked to.
    pub fn tell_once(&mut self, what: Happening) {
        if self.news.is_none() && !self.mind.has_told {
            self.news = Some(what);
            self.mind.has_told = true;
        }
    }

    /// Takes up an action, and reports it if it is new.
    pub fn begin(&mut self, action: Action, what: Happening) {
        self.action = action;
        self.news = self.news.or((self.me.action != action).then_some(what));
    }

    pub fn is_going_somewhere(&self) -> bool {
        !matches!(self.drive, Drive::Stop | Drive::Arrive(_) | Drive::OffsetPursue(..))
    }

    /// The animal that the state is about, if it is still there.
    pub fn other(&self) -> Option<&'a Animal> {
        self.senses.animal(self.mind.other?)
    }

    pub fn leader(&self) -> Option<&'a Animal> {
        self.senses.animal(self.me.leader()?)
    }

    /// Of an animal that is not yet weaned.
    pub fn mother(&self) -> Option<&'a Animal> {
        let id = self.me.family.mother.filter(|_| self.me.family.is_suckling)?;
        self.senses.animal(id).filter(|mother| mother.is_alive())
    }

    /// From the middle of an animal to its nose.
    pub fn reach_m(&self, animal: &Animal) -> f32 {
        self.senses.kind_of(animal).size.reach_m * animal.build.scale
    }

    pub fn seconds_in_state(&self) -> f32 {
        self.seconds_since(self.mind.since_tick)
    }

    pub fn seconds_since(&self, tick: u64) -> f32 {
        self.senses.tick().saturating_sub(tick) as f32 * TICK_SECONDS
    }

    /// The time since this was first asked in the state.
    pub fn seconds_since_mark(&mut self) -> f32 {
        let tick = *self.mind.mark_tick.get_or_insert(self.senses.tick());
        self.seconds_since(tick)
    }

    pub fn tick_in(&self, seconds: u64) -> u64 {
        self.senses.tick() + seconds * TICKS_PER_SECOND
    }

    /// Dice that stay the same for a spell of `seconds`. No two animals' spells are in step.
    #[inline]
    pub fn whim(&self, purpose: &str, seconds: u64) -> Dice {
        let own = Dice::new(self.me.id.0.into()).purpose(purpose);
        own.key((self.senses.tick() + u64::from(own.bits())) / (seconds * TICKS_PER_SECOND))
    }

    /// Dice that stay the same for as long as the state lasts.
    #[inline]
    pub fn bent(&self, purpose: &str) -> Dice {
        Dice::new(self.mind.since_tick << 24 ^ u64::from(self.me.id.0)).purpose(purpose)
    }

    pub fn decide(mut self) -> Decision {
        let acceleration_mps2 = self.acceleration_mps2();
        self.decide_on(acceleration_mps2)
    }

    pub fn decide_on(self, acceleration_mps2: Vec2) -> Decision {
        let gaze_rad = match self.look_at {
            Some(target) if target != self.me.position => self.me.forward.angle_to(target - self.me.position),
            _ if self.me.speed_mps < 0.2 => self.whim("glance", 3).between(-0.9, 0.9),
            _ => 0.0,
        };
        Decision {
            acceleration_mps2,
            action: self.action,
            gaze_rad,
            id: self.me.id,
            hold_ticks: self.hold_ticks(),
            mind: self.mind,
            meal: self.meal,
            deed: self.deed,
            news: self.news,
            way_ahead: Default::default(),
            has_searched: self.has_searched,
        }
    }

    /// The faster things go, the sooner it must think again.
    fn hold_ticks(&self) -> u32 {
        let speed_mps = self.me.speed_mps.max(self.pace_mps);
        let motion = &self.species.motion;
        let usual = match self.action {
            _ if speed_mps > motion.trot_mps * CANTER => 2,
            _ if speed_mps > motion.walk_mps * 1.4 => 4,
            _ if speed_mps > 0.0 => 6,
            Action::Sleep | Action::Hide => 30,
            Action::Lie => 20,
            _ => 12,
        };
        self.most_hold_ticks.min(usual)
    }

    /// Bends a drive round any camp that it would lead into.
    fn round_camp(&mut self, drive: Vec2) -> Vec2 {
        let me = self.me.mover();
        let valley = self.senses.valley;
        let Some(hearth) = valley.shunned_hearth(me.position, 4.0) else { return drive };
        if let Some(route) = &mut self.mind.route {
            let ahead =
                route.waypoints.iter().skip(route.next).take(route.waypoints.len().saturating_sub(route.next + 1));
            route.next += ahead.take_while(|&&corner| valley.shunned_hearth(corner, 4.0).is_some()).count();
        }
        steering::skirt(&me, drive, hearth)
    }

    /// The one place where steering behaviours meet.
    fn acceleration_mps2(&mut self) -> Vec2 {
        let me = self.me.mover();
        let pace_mps = self.pace_mps;
        if matches!(self.drive, Drive::Stop) && me.speed_mps == 0.0 && self.action != Action::Stand {
            return Vec2::ZERO;
        }
        let drive = match self.drive {
            Drive::Stop => steering::brake(&me),
            Drive::Seek(target) | Drive::Charge(target) => steering::seek(&me, target, pace_mps),
            Drive::Arrive(target) => steering::arrive(&me, target, pace_mps),
            Drive::Pursue(quarry) => steering::pursue(&me, &quarry, pace_mps),
            Drive::OffsetPursue(leader, offset_m) => steering::offset_pursue(&me, &leader, offset_m, pace_mps),
            Drive::Flee(threat) => steering::flee(&me, threat, pace_mps),
            Drive::Wander => {
                self.mind.wander_rad += self.senses.dice("wander").between(-0.8, 0.8);
                steering::wander(&me, self.mind.wander_rad, pace_mps)
            }
            Drive::FollowPath => match &mut self.mind.route {
                Some(route) => steering::follow_path(&me, &route.waypoints, &mut route.next, pace_mps),
                None => steering::brake(&me),
            },
        };
        let drive = self.round_camp(drive);
        // Paths and arrivals lead right up to banks that the feelers would shy from.
        let ways = self.senses.ways();
        let terrain = self.senses.terrain();
        let ground = match self.drive {
            Drive::Stop | Drive::Charge(_) | Drive::Arrive(_) | Drive::FollowPath => Vec2::ZERO,
            _ => steering::avoid_ground(&me, pace_mps, |point| ways.can_step(me.position, point)),
        };
        let obstacles = if me.speed_mps > 0.0 && !matches!(self.drive, Drive::Charge(_) | Drive::Stop) {
            let half_m = steering::look_ahead_m(&me) / 2.0;
            let middle = me.position + me.forward * half_m;
            let half_width_m = self.senses.kind.half_width_m;
            if ways.is_clear_round(middle, half_m + CORNER * half_width_m) {
                Vec2::ZERO
            } else {
                steering::avoid_obstacles(&me, half_width_m, terrain.obstacles_near(middle, half_m))
            }
        } else {
            Vec2::ZERO
        };
        let apart = if self.keeps_apart {
            let space_m = self.reach_m(self.me) * 1.8;
            let kin = self.senses.kin(space_m + 0.5 * me.speed_mps).filter(|other| !other.is_out_of_reach());
            steering::separation(&me, kin.map(|other| other.position), space_m)
        } else {
            Vec2::ZERO
        };
        if ground != Vec2::ZERO || obstacles != Vec2::ZERO {
            self.think_again_within(3);
        }
        let urges =
            [(GROUND_WEIGHT, ground), (OBSTACLE_WEIGHT, obstacles), (SEPARATION_WEIGHT, apart), (DRIVE_WEIGHT, drive)];
        steering::combine(self.species.motion.acceleration_mps2, urges)
    }
}
