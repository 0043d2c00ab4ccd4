use crate::stage::CATALOG;
use glam::{Vec2, Vec3};
use wild::{
    catalog::{Catalog, Settings},
    design::{Brush, Design, Tool},
    land::{Generator, Grid, Land},
    weather::{Conditions, Weather},
};
use wildreel_shapes::{
    ground::{self, Area},
    plants,
    sky::Sky,
};

#[test]
fn a_ridge_shades_the_ground_behind_it_for_as_far_as_the_sun_is_low() {
    let heights_m = Grid::from_fn(129, 4.0, |point| (50.0 - (point.x - 400.0).abs() * 2.0).max(0.0));
    let maps = ground::valley(&Land::bare(heights_m.clone(), heights_m.map(|_| -100.0)));
    let depths_m = ground::shadow_depths(&maps, Vec3::new(4.0, 1.0, 0.0).normalize(), |_| -1e4);
    let is_shaded = |x: f32| depths_m.sample(Vec2::new(x, 250.0)) > 0.0;
    assert_eq!([190.0, 210.0, 370.0, 410.0, 480.0].map(is_shaded), [false, true, true, false, false]);
}

#[test]
fn the_sky_is_blue_at_noon_the_sun_red_at_dusk_and_the_night_dim_but_readable() {
    let sky = |hour, weather| {
        Sky::new(&CATALOG.region, &Conditions::new(hour, CATALOG.region.default_season().middle(), weather))
    };
    let noon = sky(12.0, Weather::Clear);
    let dusk = sky(18.4, Weather::Clear);
    let night = sky(0.0, Weather::Clear);
    assert!(noon.ambient.z > noon.ambient.x * 1.5 && noon.direct.x < noon.direct.z * 1.6);
    assert!(dusk.direct.x > dusk.direct.z * 4.0);
    assert!(
        night.night == 1.0 && night.toward_light.y > 0.3 && (0.05..0.5).contains(&(night.direct.y / noon.direct.y))
    );
    assert_eq!(sky(12.0, Weather::Overcast).direct, Vec3::ZERO);
}

#[test]
fn the_light_is_finite_and_never_jumps_through_a_day() {
    let level = |minute: i32| {
        let sky = Sky::new(
            &CATALOG.region,
            &Conditions::new(minute as f32 / 60.0, CATALOG.region.default_season().middle(), Weather::Clear),
        );
        assert!(sky.dome.iter().all(|colour| colour.is_finite()));
        (sky.ambient + sky.direct * sky.toward_light.y.max(0.0)).length()
    };
    let levels: Vec<f32> = (0..720).step_by(4).map(level).collect();
    assert!(levels.windows(2).all(|pair| (0.75..1.33).contains(&(pair[0] / pair[1]))), "{levels:?}");
}

#[test]
fn every_plant_keeps_close_to_the_proportions_that_the_director_relies_on() {
    for model in plants::models(&CATALOG.plant_kinds).iter().filter(|model| model.form != wild::flora::Form::Fallen) {
        assert!((0.75..1.3).contains(&model.height), "{} is {} high", model.kind.name(), model.height);
        assert!(model.radius < model.kind.crown_radius * 1.45, "{} spreads {}", model.kind.name(), model.radius);
    }
}

#[test]
fn repainting_what_a_brush_has_touched_gives_the_ground_that_painting_it_all_does() {
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let mut settings = Settings::default();
    settings.valley_size_m = 768.0;
    let mut design = Design::grow(Generator::new(2, &settings), None, &catalog, &mut |_, _| {});
    let mut maps = ground::valley(design.land());
    assert_eq!(Area::between(design.land(), design.land()), None);
    for tool in [Tool::Paint(1), Tool::Raise, Tool::Plant("oak".parse().unwrap()), Tool::Clear, Tool::Trail] {
        let edited = design
            .brushed(&Brush { tool, radius_m: 30.0, strength: 1.0, softness: 0.5 }, &[Vec2::new(200.0, 400.0); 2]);
        let changed = Area::between(design.land(), edited.land()).unwrap();
        assert!((changed.high - changed.low).max_element() < 80.0, "{tool:?} changed {changed:?}");
        ground::repaint(&mut maps, edited.land(), changed);
        let whole = ground::valley(edited.land());
        let texels = |maps: &ground::GroundMaps| [&maps.colour, &maps.form, &maps.kind].map(|map| map.texels.clone());
        assert!(texels(&maps) == texels(&whole), "{tool:?}");
        design = edited;
    }
}
