//! The model on krABMaga's schedule and field.

use crate::model::{self, BOIDS, RADIUS, SIDE};
use glam::Vec2;
use krabmaga::engine::{
    agent::Agent,
    fields::{
        field::Field,
        field_2d::{Field2D, Location2D, toroidal_distance},
    },
    location::Real2D,
    schedule::Schedule,
    state::State,
};
use std::{
    any::Any,
    fmt,
    hash::{Hash, Hasher},
};

#[derive(Clone, Copy)]
struct Boid {
    id: u32,
    position: Vec2,
    velocity: Vec2,
}

struct Sky {
    field: Field2D<Boid>,
    step: u32,
}

/// `cell` is the side of the squares that its field files boids in. Returns each boid's position, in order of id.
pub fn run(steps: u32, cell: f32) -> Vec<Vec2> {
    let mut sky = Sky { field: Field2D::new(SIDE, SIDE, cell, true), step: 0 };
    let mut schedule = Schedule::new();
    sky.init(&mut schedule);
    for step in 0..steps {
        sky.step = step;
        schedule.step(&mut sky);
    }
    let mut boids: Vec<Boid> =
        schedule.get_all_events().iter().filter_map(|agent| agent.downcast_ref().copied()).collect();
    boids.sort_by_key(|boid| boid.id);
    boids.iter().map(|boid| boid.position).collect()
}

impl Agent for Boid {
    fn step(&mut self, state: &mut dyn State) {
        let sky: &Sky = state.as_any().downcast_ref().expect("the state is a sky");
        let mut count = 0.0f32;
        let mut sums = [Vec2::ZERO; 3];
        for other in sky.field.get_neighbors_within_distance(self.get_location(), RADIUS) {
            if other.id != self.id {
                let [x, y] = [0, 1].map(|axis| toroidal_distance(other.position[axis], self.position[axis], SIDE));
                let offset = Vec2::new(x, y);
                count += 1.0;
                sums[0] += offset;
                sums[1] -= offset / (offset.length_squared().powi(2) + 1.0);
                sums[2] += other.velocity;
            }
        }
        self.velocity = model::velocity(self.id, sky.step, self.velocity, sums.map(|sum| sum / count.max(1.0)));
        self.position = model::wrapped(self.position + self.velocity);
        sky.field.set_object_location(*self, self.get_location());
    }
}

impl State for Sky {
    fn init(&mut self, schedule: &mut Schedule) {
        for id in 0..BOIDS {
            let boid = Boid { id, position: model::first_position(id), velocity: Vec2::ZERO };
            self.field.set_object_location(boid, boid.get_location());
            schedule.schedule_repeating(Box::new(boid), 0.0, 0);
        }
    }

    fn update(&mut self, _: u64) {
        self.field.lazy_update();
    }

    fn reset(&mut self) {
        self.step = 0;
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

impl Location2D<Real2D> for Boid {
    fn get_location(self) -> Real2D {
        Real2D { x: self.position.x, y: self.position.y }
    }

    fn set_location(&mut self, location: Real2D) {
        self.position = Vec2::new(location.x, location.y);
    }
}

impl PartialEq for Boid {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Boid {}

impl Hash for Boid {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl fmt::Display for Boid {
    fn fmt(&self, output: &mut fmt::Formatter) -> fmt::Result {
        write!(output, "boid {}", self.id)
    }
}
