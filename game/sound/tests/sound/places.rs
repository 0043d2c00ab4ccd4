use super::fixture::{Recording, TestScene, band_db, between, level_db, powers_at, sides_db};
use std::fs;
use wild::{catalog::Catalog, weather::Weather};

/// The level of a band over that of the score, which is the same in every place and so takes the mix's gain out.
fn heard_db(scene: TestScene, hour: f64, [from_hz, to_hz]: [u16; 2]) -> f32 {
    let recording = Recording::of(&scene.with_shot(12.0, hour, 35.0, "").episode(), &[]);
    band_db(&recording.read("ambience"), from_hz, to_hz) - level_db(&recording.read("music"))
}

#[test]
fn birds_insects_wind_and_rain_go_by_biome_hour_season_and_weather() {
    use Weather::*;
    const BIRDS: [u16; 2] = [3400, 5000];
    const CRICKETS: [u16; 2] = [4300, 4900];
    for (what, band, louder, quieter) in [
        ("the dawn chorus", BIRDS, ("forest", "spring", Clear, 6.0), ("forest", "spring", Clear, 1.0)),
        ("crickets", CRICKETS, ("plains", "summer", Clear, 23.0), ("plains", "winter", Clear, 23.0)),
        ("rain", BIRDS, ("mountain", "autumn", Rain, 1.0), ("mountain", "autumn", Overcast, 1.0)),
        ("mountain wind", [200, 600], ("mountain", "winter", Clear, 16.0), ("forest", "winter", Clear, 16.0)),
    ] {
        let [louder, quieter] = [louder, quieter]
            .map(|(biome, season, weather, hour)| heard_db(TestScene::of(biome, season, weather), hour, band));
        assert!(louder > quieter + 6.0, "{what}: {louder} and {quieter}");
    }
}

#[test]
fn water_is_louder_when_near_and_on_its_own_side_and_a_lake_laps_where_a_stream_runs_on() {
    let water = |east_m, fall| TestScene::silent().with_water(east_m, fall);
    let [near, far, none] = [8.0, 50.0, 200.0].map(|east_m| heard_db(water(east_m, 0.01), 12.0, [500, 1500]));
    assert!(near > far + 8.0 && far > none + 20.0, "{near} {far} {none}");
    let [stream, lake] = [0.01, 0.0].map(|fall| water(-12.0, fall).with_shot(12.0, 12.0, 35.0, "").ambience());
    let swing_db = |sound| {
        let levels = || between(sound, 1.0, 10.0).chunks(12_000).map(level_db);
        levels().fold(f32::MIN, f32::max) - levels().fold(f32::MAX, f32::min)
    };
    assert!(swing_db(&lake) > swing_db(&stream) + 6.0);
    assert!([stream, lake].iter().map(|sound| sides_db(sound)).all(|sides| sides.x > sides.y + 3.0));
}

#[test]
fn a_cut_from_one_hour_to_another_makes_no_click() {
    let mut scene = TestScene::of("forest", "spring", Weather::Clear);
    // With no leaves, nothing is left this high but a click.
    let sound = &mut scene.land.biomes[0].biome.sound;
    sound.leaves = 0.0;
    sound.singers.retain(|singer| singer.pitch_hz.0 < 2500.0 && singer.song == wild::catalog::Song::Warble);
    sound.singers[0].per_minute = 60.0;
    let scene = (0..8).fold(scene, |scene, shot| scene.with_shot(1.01, [6.0, 14.0][shot % 2], 35.0, ""));
    let mut sound = Recording::of(&scene.episode(), &[]).read("mix");
    let highest = |sound: &[_]| powers_at(sound, 19_000.0).into_iter().fold(0.0, f32::max);
    let as_mixed = highest(&sound);
    sound[49_200] += 0.1;
    assert!(highest(&sound) > 4.0 * as_mixed, "{as_mixed}");
}

#[test]
fn a_fault_in_a_voice_or_a_singer_is_named_with_its_line() {
    for (file, good, bad, cause) in [
        ("species/wolf.toml", "[270, 440, 310]", "[270, 44000, 310]", "must be from 30 to 10000"),
        ("species/wolf.toml", "seconds = 4.5", "seconds = 0", "must be from 0.001 to 10"),
        ("biomes/forest.toml", "song = \"hoot\"", "song = \"yodel\"", "is not one of warble"),
        ("biomes/forest.toml", "[[18.5, 5]]", "[[18.5, 25]]", "must be from 0 to 24"),
    ] {
        let text = fs::read_to_string(format!("{}/../../data/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(file);
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace(good, bad)).unwrap();
        let error = Catalog::load(&built_in::data().overridden_by(folder.path()).unwrap()).err().unwrap().to_string();
        let line = text[..text.find(good).unwrap()].lines().count();
        assert!(error.contains(file) && error.contains(&format!("line {line}")) && error.contains(cause), "{error}");
    }
}
