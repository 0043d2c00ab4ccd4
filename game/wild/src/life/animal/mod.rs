//! One animal's state, as plain data that knows nothing of the valley round it.

mod chase;
mod control;
mod drives;
mod energy;
mod family;
mod free_motion;
mod genes;
mod group;
mod home;
mod memory;
mod mind;
mod needs;
mod person;
mod route;

pub use chase::Chase;
pub(crate) use chase::HuntPhase;
pub(crate) use control::PlayerControl;
pub use control::{CellId, PlayerId, PlayerOrder};
pub(crate) use drives::HeatExposure;
pub use drives::{Comfort, HumanDrives};
pub(crate) use energy::{EDIBLE_SHARE, EnergyBudget, Meal};
pub use family::Family;
pub(crate) use family::Pregnancy;
pub(crate) use free_motion::{Arc, Ending, FreeMotion, Mode};
pub use genes::{Gene, Genes};
pub use group::Membership;
pub use home::Home;
pub(crate) use home::Pasture;
pub(crate) use memory::RECALL_DAYS;
pub use memory::Sighting;
pub use mind::{Mind, State};
pub(crate) use needs::{CANTER_OVER_TROT, Exertion};
pub use needs::{Cause, Needs};
pub use person::{Person, Task};
pub(crate) use person::{StuckDetector, WORK_TICKS, WorkStep};
pub(crate) use route::Route;

use crate::{
    Tick,
    action::Action,
    animal_id::AnimalId,
    catalog::{Build, Capsule, Outline, Skill, Species},
    land::Land,
    life::steering::Mover,
    placement::{OffGround, Perch, Placement},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A living animal, or its carcass until that has rotted. It is serialised for checksums, and stored in another form.
// In this order, what every tick reads of every animal shares a cache line, and the rest of its motion the next.
// `systems/prefetch.rs` relies on the order, and so does the checksum.
#[repr(C, align(64))]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Animal {
    pub id: AnimalId,
    pub speed_mps: f32,
    pub position: Vec2,
    /// Of length 1.
    pub forward: Vec2,
    /// It keeps to its last decision until this tick, which for the dead never comes.
    pub(crate) think_tick: Tick,
    /// The velocity that it has decided on.
    pub(crate) course: Vec2,
    /// How far it has come since its life began.
    pub walked_m: f64,
    /// An index into the valley's species.
    pub species: usize,
    /// Where the valley's index has it.
    pub(crate) indexed_at: Vec2,
    pub(crate) look_ahead: LookAhead,
    /// Its sprint when sound and fresh, which genes, age and fat set.
    pub(crate) sprint_mps: f32,
    pub action: Action,
    /// Where it looks, from straight ahead.
    pub gaze_rad: f32,
    pub needs: Needs,
    pub(crate) energy: EnergyBudget,
    pub(crate) meal: Option<Meal>,
    pub build: Build,
    pub genes: Genes,
    pub family: Family,
    pub group: Option<Membership>,
    pub mind: Mind,
    /// What another has done to it since it last thought.
    pub(crate) stimulus: Option<Stimulus>,
    /// What is left on a carcass.
    pub meat_kg: f32,
    /// The leader of the hunt that killed it.
    pub(crate) killer: Option<AnimalId>,
}

// With an even number of cache lines to an animal, the first lines of all would crowd into a part of the cache.
const _: () = assert!(size_of::<Animal>() / 64 % 2 == 1 || size_of::<usize>() < 8);

/// What a body may meet before its next thought. Knowing it spares most ticks a look at the land.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LookAhead {
    /// The obstacle that it comes nearest to, with the room that it must leave.
    pub(crate) snag: Option<(Vec2, f32)>,
    /// Whether all the ground that it can reach is walkable.
    pub is_open: bool,
}

/// An interaction, as the animal that it was done to knows of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Stimulus {
    Alarm(Sighting),
    Wooed(AnimalId),
    Challenged(AnimalId),
    DrivenOff(Vec2),
}

impl Animal {
    pub fn is_alive(&self) -> bool {
        self.think_tick != Tick::NEVER
    }

    pub fn state(&self) -> State {
        self.mind.state
    }

    /// From east toward south.
    pub fn heading_rad(&self) -> f32 {
        self.forward.to_angle()
    }

    /// Where it is in space. `position` is on the flat map, over which a climber's trunk is unrolled.
    pub fn placement(&self, land: &Land) -> Placement {
        Placement::new(land, self.position, self.heading_rad(), self.perch(), self.off_ground())
    }

    pub(crate) fn off_ground(&self) -> OffGround {
        if let Some(free) = &self.mind.free {
            return free.off_ground();
        }
        let held = self.mind.muzzle_m.filter(|_| !self.is_alive());
        held.map_or(OffGround::NONE, |held| OffGround { height_m: held.y, ..OffGround::NONE })
    }

    /// The animal that it follows; none for a leader or a loner.
    pub fn leader(&self) -> Option<AnimalId> {
        self.group.map(|group| group.leader).filter(|&leader| leader != self.id)
    }

    /// None for an animal, and for the dead.
    pub fn person(&self) -> Option<&Person> {
        self.mind.person.as_deref()
    }

    /// None for a wild animal, and for the dead.
    pub fn player(&self) -> Option<PlayerId> {
        self.mind.control.as_ref().map(|control| control.player)
    }

    pub fn order(&self) -> Option<PlayerOrder> {
        self.mind.control.as_ref()?.order
    }

    pub fn perch(&self) -> Option<Perch> {
        self.mind.perch
    }

    /// Its burrow, den or patch, or the middle of its range. None if it roams.
    pub fn home(&self) -> Option<Vec2> {
        self.mind.home.map(|home| home.centre)
    }

    /// Itself included.
    pub fn group_size(&self) -> u32 {
        self.group.map_or(1, |group| group.size)
    }

    pub(crate) fn leads_group_with_room(&self, species: &Species) -> bool {
        self.group.is_some_and(|group| group.leader == self.id && (group.size as f32) < species.group.most_members)
    }

    /// What its wounds leave of its sprint.
    pub fn top_speed_mps(&self) -> f32 {
        self.sprint_mps * (0.3 + 0.7 * self.needs.health)
    }

    pub fn mass_kg(&self, species: &Species) -> f32 {
        species.mass_kg * self.build.scale.powi(3)
    }

    /// How much of its meat a carcass has left.
    pub(crate) fn meat_share(&self, species: &Species) -> f32 {
        (self.meat_kg / (self.mass_kg(species) * EDIBLE_SHARE)).clamp(0.0, 1.0)
    }

    pub(crate) fn mode(&self) -> Option<Mode> {
        self.mind.free.as_ref().map(|free| free.mode)
    }

    pub(crate) fn is_in_air(&self) -> bool {
        self.mind.free.as_ref().is_some_and(|free| free.is_in_air())
    }

    /// Underground, up a tree or in the air.
    pub(crate) fn is_out_of_reach(&self) -> bool {
        self.action == Action::Hide || self.perch().is_some() || self.is_in_air() || self.mode() == Some(Mode::Perched)
    }

    /// The ground that its trunk covers. `outline` is its species'.
    pub fn footprint(&self, outline: Outline) -> Capsule {
        let outline = outline.scaled(self.build.scale);
        if self.is_alive() {
            outline.standing(self.position, self.forward, false)
        } else {
            outline.fallen(self.position, self.forward)
        }
    }

    /// Whether it has yet to come out of the den in which it was born.
    pub(crate) fn is_denned(&self) -> bool {
        self.action == Action::Hide
            && self.mind.since_tick.0 as i64 == self.family.born_tick
            && self.family.mother.is_some()
    }

    /// Whether it is a carcass in another's jaws.
    pub(crate) fn is_carried(&self) -> bool {
        !self.is_alive() && self.mind.muzzle_m.is_some()
    }

    pub(crate) fn mover(&self) -> Mover {
        Mover { position: self.position, forward: self.forward, speed_mps: self.speed_mps }
    }

    /// Brings its build and its sprint up to its age.
    pub(crate) fn grow(&mut self, species: &Species, age_years: f32) {
        let growth = &species.growth;
        let usual = species.growth.build(self.build.male, age_years);
        self.build = Build { scale: usual.scale * self.genes[Gene::Size], ..usual };
        let youth = 0.8 + 0.2 * (age_years / growth.young_years / 1.5).min(1.0).sqrt();
        // A courser runs well when lean. Otherwise one bad year would slow a whole pack, and it could never feed again.
        let fat = self.needs.fat.max(if species.has(Skill::Course) { 0.75 } else { 0.0 });
        let condition = (1.0 - 0.18 * growth.greying(age_years)) * (0.9 + 0.1 * fat);
        self.sprint_mps = species.motion.sprint_mps * self.genes[Gene::Speed] * youth * condition;
    }
}
