use crate::paddock;
use wildreel_wild::{
    toward_sun,
    weather::{Conditions, Season, Weather},
};

#[test]
fn the_sun_rises_in_the_east_crosses_the_south_and_sets_in_the_west() {
    assert!(toward_sun(6.0).x > 0.9 && toward_sun(6.0).y > 0.0);
    assert!(toward_sun(12.0).z > 0.4 && toward_sun(12.0).y > 0.7);
    assert!(toward_sun(18.0).x < -0.9 && toward_sun(0.0).y < -0.3);
}

#[test]
fn each_season_has_its_own_leaves_and_snow() {
    let [spring, summer, autumn, winter] = [Season::Spring, Season::Summer, Season::Autumn, Season::Winter]
        .map(|season| Conditions::new(12.0, season, Weather::Clear));
    assert_eq!([spring.spring(), summer.spring(), summer.autumn(), autumn.autumn()], [1.0, 0.0, 0.0, 1.0]);
    assert_eq!([spring.leaf(), summer.leaf(), autumn.leaf(), winter.leaf()], [1.0, 1.0, 1.0, 0.0]);
    assert_eq!([summer.snow_cover(), winter.snow_cover()], [0.0, 1.0]);
}

#[test]
fn a_valley_goes_through_all_weathers_and_seasons_without_a_jump_and_snows_only_in_the_cold() {
    let valley = paddock::valley(paddock::world(&[], false));
    let amounts = |sky: &Conditions| {
        [sky.overcast, sky.fog, sky.rain, sky.snowfall, sky.leaf(), sky.spring(), sky.autumn(), sky.snow_cover()]
    };
    let skies: Vec<Conditions> = (0..4 * 9600).map(|second| valley.conditions_at(f64::from(second) * 10.0)).collect();
    for index in 0..8 {
        let series: Vec<f32> = skies.iter().map(|sky| amounts(sky)[index]).collect();
        assert!(series.contains(&0.0) && series.iter().any(|&amount| amount > 0.99), "amount {index} never changes");
        assert!(series.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.05), "amount {index} jumps");
    }
    assert!(skies.iter().all(|sky| sky.snowfall == 0.0 || !(0.05..0.7).contains(&sky.year)));
}
