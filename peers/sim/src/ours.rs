//! The model on Wildreel's neighbour search and steering.

use crate::model::{self, BOIDS, RADIUS, SIDE};
use glam::Vec2;
use rayon::prelude::*;
use wild::{land::SpatialGrid, life::steering::Flock};

#[derive(Clone, Copy)]
struct Boid {
    id: u32,
    position: Vec2,
    velocity: Vec2,
}

/// Returns each boid's position, in order of id.
pub fn run(steps: u32) -> Vec<Vec2> {
    let first = |id| Boid { id, position: model::first_position(id), velocity: Vec2::ZERO };
    let mut boids: Vec<Boid> = (0..BOIDS).map(first).collect();
    let mut buckets = SpatialGrid::new(SIDE, RADIUS, std::iter::empty());
    for step in 0..steps {
        buckets.refill(boids.iter().map(|boid| (boid.position, boid.velocity)));
        boids.par_iter_mut().with_min_len(1024).for_each(|boid| {
            let centre = boid.position;
            let mut flock = Flock::default();
            buckets.visit_near(centre, RADIUS, |&(position, velocity)| {
                if position != centre {
                    flock.add(position - centre, velocity);
                }
            });
            let urges = [flock.cohesion(), flock.avoidance(), flock.alignment()];
            boid.velocity = model::velocity(boid.id, step, boid.velocity, urges);
            boid.position = model::wrapped(boid.position + boid.velocity);
        });
    }
    boids.iter().map(|boid| boid.position).collect()
}
