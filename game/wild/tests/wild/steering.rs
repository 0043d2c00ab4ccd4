use glam::{Vec2, vec2};
use proptest::prelude::*;
use wildreel_wild::life::steering::*;

fn mover(x: f32, z: f32, speed_mps: f32) -> Mover {
    Mover { position: vec2(x, z), forward: Vec2::X, speed_mps }
}

fn advance(me: &mut Mover, acceleration: Vec2) {
    let velocity = me.velocity() + acceleration.clamp_length_max(8.0) * 0.1;
    *me = Mover {
        position: me.position + velocity * 0.1,
        forward: velocity.normalize_or(me.forward),
        speed_mps: velocity.length(),
    };
}

/// Where a point mass is at each tick under one behaviour.
fn trail(mut me: Mover, seconds: usize, mut steer: impl FnMut(&Mover) -> Vec2) -> Vec<Mover> {
    let step = |_| {
        let acceleration = steer(&me);
        advance(&mut me, acceleration);
        me
    };
    (0..seconds * 10).map(step).collect()
}

fn nearest(trail: &[Mover], point: Vec2) -> &Mover {
    trail.iter().min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point))).unwrap()
}

#[test]
fn seek_passes_through_its_target_at_full_pace() {
    let target = vec2(-10.0, 20.0);
    let trail = trail(mover(0.0, 0.0, 0.0), 10, |me| seek(me, target, 3.0));
    let passing = trail.iter().find(|me| me.position.distance(target) < 0.3).unwrap();
    assert!(passing.speed_mps > 2.9, "{passing:?}");
}

#[test]
fn arrive_stops_on_its_target_without_overshooting() {
    let trail = trail(mover(0.0, 0.0, 0.0), 20, |me| arrive(me, vec2(20.0, 0.0), 3.0));
    let end = trail.last().unwrap();
    assert!(end.position.distance(vec2(20.0, 0.0)) < 0.05 && end.speed_mps < 0.05, "{end:?}");
    assert!(trail.iter().all(|me| me.position.x < 20.1));
}

#[test]
fn flee_turns_round_and_runs_from_the_threat() {
    let end = *trail(mover(0.0, 0.0, 2.0), 5, |me| flee(me, vec2(10.0, 0.0), 6.0)).last().unwrap();
    assert!(end.position.x < -15.0 && end.speed_mps > 5.9, "{end:?}");
}

#[test]
fn pursue_catches_a_crossing_quarry_sooner_than_seek() {
    let ticks_to_catch = |steer: fn(&Mover, &Mover) -> Vec2| {
        let mut me = mover(0.0, 0.0, 0.0);
        let mut quarry = mover(-10.0, 25.0, 4.0);
        (0..1000).position(|_| {
            let acceleration = steer(&me, &quarry);
            advance(&mut me, acceleration);
            advance(&mut quarry, Vec2::ZERO);
            me.position.distance(quarry.position) < 1.0
        })
    };
    let pursuing = ticks_to_catch(|me, quarry| pursue(me, quarry, 5.0)).unwrap();
    assert!(pursuing < ticks_to_catch(|me, quarry| seek(me, quarry.position, 5.0)).unwrap());
}

#[test]
fn offset_pursue_holds_a_place_in_the_leaders_own_frame() {
    let mut leader = Mover { position: Vec2::ZERO, forward: Vec2::Y, speed_mps: 1.5 };
    let trail = trail(mover(15.0, -15.0, 0.0), 40, |me| {
        advance(&mut leader, Vec2::ZERO);
        offset_pursue(me, &leader, vec2(-4.0, 2.0), 3.0)
    });
    // Heading south, the leader has the west on its right.
    assert!(trail.last().unwrap().position.distance(leader.position + vec2(-2.0, -4.0)) < 0.3);
}

#[test]
fn wander_keeps_its_pace_and_turns_gently_the_way_of_its_angle() {
    for (angle_rad, side) in [(1.5, 1.0), (-1.5, -1.0)] {
        let trail = trail(mover(0.0, 0.0, 1.0), 5, |me| wander(me, angle_rad, 1.0));
        for pair in trail.windows(2) {
            assert!((0.01..0.1).contains(&(pair[0].forward.angle_to(pair[1].forward) * side)));
            assert!((pair[1].speed_mps - 1.0).abs() < 0.05);
        }
    }
}

#[test]
fn separation_pushes_harder_the_nearer_and_not_at_all_beyond_its_space() {
    let push = |z: f32| separation(&mover(0.0, 0.0, 0.0), [vec2(0.0, z)].into_iter(), 2.0);
    assert!(push(0.5).y < push(1.5).y && push(1.5).y < 0.0);
    assert_eq!(push(2.5), Vec2::ZERO);
    assert!(push(0.0).length() > 0.0, "two on one spot must still part");
}

#[test]
fn obstacle_avoidance_steers_round_a_trunk_that_seek_alone_would_hit() {
    let trunk = vec2(15.0, 0.1);
    let goal = vec2(30.0, 0.0);
    for pace_mps in [1.2, 4.0, 10.0] {
        let gap_m = |weight: f32| {
            let steer = |me: &Mover| {
                combine(
                    8.0,
                    [(weight, avoid_obstacles(me, 0.4, [(trunk, 0.5)].into_iter())), (1.0, seek(me, goal, pace_mps))],
                )
            };
            nearest(&trail(mover(0.0, 0.0, pace_mps), 25, steer), trunk).position.distance(trunk)
        };
        assert!(gap_m(0.0) < 0.55 && gap_m(1.5) > 0.7, "at {pace_mps} m/s: {} and {}", gap_m(0.0), gap_m(1.5));
    }
    assert_eq!(
        avoid_obstacles(&mover(0.0, 0.0, 2.0), 0.4, [(vec2(-1.0, 0.0), 0.5), (vec2(1.0, 3.0), 0.5)].into_iter()),
        Vec2::ZERO
    );
}

#[test]
fn ground_avoidance_turns_a_runner_along_a_shore() {
    let steer = |me: &Mover| {
        combine(8.0, [(2.0, avoid_ground(me, 8.0, |point| point.x < 30.0)), (1.0, flee(me, vec2(-50.0, -5.0), 8.0))])
    };
    let trail = trail(mover(0.0, 0.0, 8.0), 15, steer);
    assert!(trail.iter().all(|me| me.position.x < 30.0));
    assert!(trail.last().unwrap().position.y.abs() > 30.0);
}

#[test]
fn path_following_visits_each_waypoint_and_stops_at_the_last() {
    let waypoints = [vec2(10.0, 0.0), vec2(10.0, 10.0), vec2(0.0, 10.0)];
    let mut next = 0;
    let trail = trail(mover(0.0, 0.0, 0.0), 40, |me| follow_path(me, &waypoints, &mut next, 1.5));
    assert!(waypoints.iter().all(|&waypoint| nearest(&trail, waypoint).position.distance(waypoint) < 1.2));
    assert!(trail.last().unwrap().position.distance(waypoints[2]) < 0.05);
    assert!(follow_path(&mover(0.0, 0.0, 2.0), &[], &mut 0, 1.5).x < 0.0, "with no path it brakes");
}

#[test]
fn the_running_sum_weights_each_urge_and_serves_the_first_before_the_rest() {
    assert_eq!(combine(10.0, [(2.0, Vec2::X), (0.5, Vec2::Y * 4.0)]), vec2(2.0, 2.0));
    assert_eq!(combine(5.0, [(1.0, Vec2::X * 3.0), (1.0, Vec2::Y * 8.0)]), vec2(3.0, 2.0));
    assert_eq!(combine(5.0, [(1.0, Vec2::X * 10.0), (1.0, Vec2::Y * 8.0)]), vec2(5.0, 0.0));
}

fn point() -> impl Strategy<Value = Vec2> {
    // Whole numbers, so that points often coincide.
    (-2..3, -2..3).prop_map(|(x, z)| vec2(x as f32, z as f32))
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn no_mix_of_behaviours_exceeds_the_limit_or_divides_by_zero(here in point(), there in point(), speed in 0..3, pace in 0..3) {
let me = mover(here.x, here.y, speed as f32);
let other = mover(there.x, there.y, 0.0);
let pace = pace as f32;
        let urges = [
            seek(&me, there, pace), flee(&me, there, pace), arrive(&me, there, pace), pursue(&me, &other, pace),
            offset_pursue(&me, &other, Vec2::ZERO, pace), wander(&me, 0.0, pace), separation(&me, [there].into_iter(), 2.0),
            avoid_obstacles(&me, 0.4, [(there, 0.5)].into_iter()), follow_path(&me, &[there, there], &mut 0, pace),
        ];
        prop_assert!(urges.iter().all(|urge| urge.is_finite()));
        prop_assert!(combine(6.0, urges.map(|urge| (1.5, urge))).length() <= 6.001);
    }
}
