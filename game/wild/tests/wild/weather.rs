use crate::paddock;
use wildreel_wild::{
    TickTime,
    weather::{Conditions, Weather},
};

#[test]
fn the_sun_rises_in_the_east_crosses_the_south_and_sets_in_the_west() {
    let sun = paddock::catalog().region.sun;
    assert!(sun.toward(6.0).x > 0.9 && sun.toward(6.0).y > 0.0);
    assert!(sun.toward(12.0).z > 0.4 && sun.toward(12.0).y > 0.7);
    assert!(sun.toward(18.0).x < -0.9 && sun.toward(0.0).y < -0.3);
}

#[test]
fn each_season_has_its_own_leaves_and_snow() {
    let region = paddock::catalog().region;
    let [spring, summer, autumn, winter] = ["spring", "summer", "autumn", "winter"]
        .map(|season| Conditions::new(12.0, region.season(season).unwrap().middle(), Weather::Clear));
    assert_eq!(
        [
            region.foliage.fresh.at(spring.year),
            region.foliage.fresh.at(summer.year),
            region.foliage.turned.at(summer.year),
            region.foliage.turned.at(autumn.year)
        ],
        [1.0, 0.0, 0.0, 1.0]
    );
    assert_eq!(
        [
            region.foliage.in_leaf.at(spring.year),
            region.foliage.in_leaf.at(summer.year),
            region.foliage.in_leaf.at(autumn.year),
            region.foliage.in_leaf.at(winter.year)
        ],
        [1.0, 1.0, 1.0, 0.0]
    );
    assert_eq!([summer.snow_cover(&region), winter.snow_cover(&region)], [0.0, 1.0]);
}

#[test]
fn a_valley_goes_through_all_weathers_and_seasons_without_a_jump_and_snows_only_in_the_cold() {
    let region = paddock::catalog().region;
    let valley = paddock::valley(paddock::world(&[], false));
    let amounts = |sky: &Conditions| {
        [
            sky.overcast,
            sky.fog,
            sky.rain,
            sky.snowfall,
            region.foliage.in_leaf.at(sky.year),
            region.foliage.fresh.at(sky.year),
            region.foliage.turned.at(sky.year),
            sky.snow_cover(&region),
        ]
    };
    let skies: Vec<Conditions> =
        (0..4 * 9600).map(|second| valley.conditions_at(TickTime(f64::from(second) * 10.0))).collect();
    for index in 0..8 {
        let series: Vec<f32> = skies.iter().map(|sky| amounts(sky)[index]).collect();
        assert!(series.contains(&0.0) && series.iter().any(|&amount| amount > 0.99), "amount {index} never changes");
        assert!(series.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.05), "amount {index} jumps");
    }
    assert!(skies.iter().all(|sky| sky.snowfall == 0.0 || !(0.05..0.7).contains(&sky.year)));
}
