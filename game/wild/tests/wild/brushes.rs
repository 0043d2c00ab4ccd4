//! The brushes that shape the ground.

use crate::design::{GROWN, dabbed, open_plain};
use glam::Vec2;
use wildreel_wild::design::{Brush, Design, Tool, curve};

fn stroked(design: &Design, tool: Tool, ends: [Vec2; 2], radius_m: f32) -> Design {
    let stroke = curve::evenly(&ends, (ends[0].distance(ends[1]) / radius_m * 4.0) as usize);
    design.brushed(&Brush { tool, radius_m, strength: 1.0, softness: 0.5 }, &stroke)
}

/// With a hill on it, whose top is the spot.
fn hill() -> (Design, Vec2) {
    let top = open_plain();
    (GROWN.brushed(&Brush { tool: Tool::Raise, radius_m: 70.0, strength: 1.0, softness: 1.0 }, &[top; 12]), top)
}

#[test]
fn a_soft_edge_fades_over_the_share_that_it_names() {
    let spot = open_plain();
    let rise_m = |softness, aside_m: f32| {
        let raised = GROWN.brushed(&Brush { tool: Tool::Raise, radius_m: 60.0, strength: 1.0, softness }, &[spot]);
        raised.land().ground_m(spot + Vec2::X * aside_m) - GROWN.land().ground_m(spot + Vec2::X * aside_m)
    };
    assert!((rise_m(0.2, 42.0) - rise_m(0.2, 0.0)).abs() < 0.05 && rise_m(1.0, 42.0) < rise_m(1.0, 0.0) / 3.0);
    assert_eq!(rise_m(0.0, 68.0), 0.0);
}

#[test]
fn flatten_levels_to_where_it_began_and_a_ramp_is_even_between_its_ends() {
    let (hill, top) = hill();
    let foot = top + Vec2::X * 80.0;
    let [foot_m, top_m] = [foot, top].map(|spot| hill.land().ground_m(spot));
    assert!(top_m > foot_m + 15.0);
    assert!((stroked(&hill, Tool::Flatten, [foot, top], 30.0).land().ground_m(top) - foot_m).abs() < 0.5);
    let ramp = stroked(&hill, Tool::Ramp, [foot, top], 16.0);
    let off_m =
        |design: &Design, share: f32| design.land().ground_m(foot.lerp(top, share)) - foot_m - (top_m - foot_m) * share;
    let worst_m = |design| [0.2, 0.4, 0.6, 0.8].map(|share| off_m(design, share).abs()).into_iter().fold(0.0, f32::max);
    assert!(worst_m(&hill) > 2.0 && worst_m(&ramp) < 0.6, "{} {}", worst_m(&hill), worst_m(&ramp));
}

#[test]
fn a_cliff_stands_to_the_left_of_its_stroke() {
    let spot = open_plain();
    let eastward = stroked(&GROWN, Tool::Cliff, [spot - Vec2::X * 50.0, spot + Vec2::X * 50.0], 30.0);
    let rise_m = |south_m: f32| {
        eastward.land().ground_m(spot + Vec2::Y * south_m) - GROWN.land().ground_m(spot + Vec2::Y * south_m)
    };
    assert!(rise_m(-6.0) > 8.0 && rise_m(6.0) == 0.0 && eastward.land().is_rock(spot), "{}", rise_m(-6.0));
}

#[test]
fn erosion_cuts_gullies_into_a_slope_and_never_raises_it() {
    let (hill, top) = hill();
    let eroded = dabbed(&dabbed(&hill, Tool::Erode, top, 90.0), Tool::Erode, top, 90.0);
    let round = (0..60).map(|step| top + Vec2::from_angle(step as f32 * 0.105) * 42.0);
    let cuts_m: Vec<f32> =
        round.map(|spot| hill.land().heights_m.nearest(spot) - eroded.land().heights_m.nearest(spot)).collect();
    let [least_m, most_m] = [f32::min, f32::max].map(|pick| cuts_m.iter().copied().reduce(pick).unwrap());
    assert!(least_m >= 0.0 && most_m > least_m + 1.5, "{cuts_m:?}");
}

#[test]
fn a_trail_is_bare_until_it_is_painted_over() {
    let spot = open_plain();
    let wooded = dabbed(&GROWN, Tool::Paint(1), spot, 80.0);
    let trail = stroked(&wooded, Tool::Trail, [spot - Vec2::X * 50.0, spot + Vec2::X * 50.0], 6.0);
    let is_on_it = |at: Vec2| (at.y - spot.y).abs() < 2.0 && (at.x - spot.x).abs() < 45.0;
    let standing = |design: &Design| design.land().plants.iter().filter(|plant| is_on_it(plant.position)).count();
    assert!(standing(&wooded) > 2 && standing(&trail) == 0);
    assert!(trail.land().grass(spot) < 0.01 && trail.land().grass(spot + Vec2::Y * 12.0) > 0.1);
    assert!(dabbed(&trail, Tool::Paint(3), spot, 40.0).land().grass(spot) > 0.5);
}
