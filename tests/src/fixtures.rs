//! Files as version 1 of each format wrote them. They are never rewritten, and every release must open them.

use crate::desk::{Desk, SMALL, is_green, share};
use std::fs;
use wild::{
    Tick,
    catalog::Article,
    life::{PlayerOrder, Valley},
};

#[test]
fn a_version_1_episode_renders_from_its_footage() {
    let desk = Desk::with_fixtures();
    let episode = film::Episode::read(&desk.path("episode.toml")).unwrap();
    assert_eq!((episode.seconds().round(), episode.shots().len()), (24.0, 5));
    assert!(!episode.moment(12.0, 0.0).figures.is_empty());
    desk.run("render episode.toml --size 160x90 --frames 0..1 -o frames");
    assert!(share(&desk.picture("frames/frame-000000.png"), is_green) > 0.1);
}

#[test]
fn a_version_1_scene_opens_whole() {
    let world = game::scene::load(&Desk::with_fixtures().path("valley.rgs"), &mut ()).unwrap();
    let counts = (world.land.plants.len(), world.land.biomes.len(), world.places.len(), world.spawn_areas.len());
    assert_eq!((world.seed, world.land.size_m(), counts), (2, 512.0, (4757, 3, 13, 16)));
}

#[test]
fn a_version_1_scene_from_the_editor_keeps_what_was_made_by_hand() {
    let world = game::scene::load(&Desk::with_fixtures().path("handmade.rgs"), &mut ()).unwrap();
    let fixtures = &world.land.fixtures;
    assert!(matches!(&*fixtures.props, [cube] if cube.is_obstacle && cube.triangles.len() == 12));
    assert_eq!((fixtures.hides.len(), fixtures.camera_paths[0].keys.len()), (1, 3));
    assert_eq!((world.land.biomes.len(), world.land.plants.len(), &*world.minds["deer"]), (4, 4979, "lookout"));
}

#[test]
fn a_version_1_species_biome_and_settings_file_make_a_valley() {
    let desk = Desk::with_fixtures();
    desk.write("mine/species/jackal.toml", fs::read(desk.path("species.toml")).unwrap());
    desk.write("mine/biomes/plains.toml", desk.read("biome.toml"));
    assert_eq!(desk.run("species check species.toml"), "species is a valid species\n");
    assert!(desk.run("species list --data mine").contains("\njackal\n"));
    desk.run("simulate --data mine --settings settings.toml --seconds 1 -o run");
    assert!(desk.read("run/population.csv").lines().any(|row| row.starts_with("0,jackal,") && !row.ends_with(",0")));
}

#[test]
fn a_version_1_saved_valley_goes_on_and_a_version_1_plants_file_is_read() {
    let desk = Desk::with_fixtures();
    let valley = Valley::read(&desk.path("valley.save")).unwrap();
    assert_eq!((valley.tick(), valley.living_count()), (Tick(6000), 74));
    desk.run("simulate --resume valley.save --days 1 -o resumed");
    desk.write("mine/plants.toml", desk.read("plants.toml"));
    desk.run("simulate --data mine --settings settings.toml --seconds 1 -o run");
}

#[test]
fn a_version_1_grammar_file_titles_an_episode() {
    let desk = Desk::with_fixtures();
    desk.write("mine/narration/titles.toml", desk.read("narration.toml"));
    desk.run("plan --data mine --world valley.rgs --length 10 -o titled.toml");
    assert!(desk.read("titled.toml").contains("\ntitle = \""));
}

#[test]
fn a_version_1_camp_and_its_people_go_on() {
    let desk = Desk::with_fixtures();
    let valley = Valley::read(&desk.path("camp.save")).unwrap();
    assert_eq!(valley.animals().iter().filter(|animal| animal.person().is_some()).count(), 6);
    assert!([Article::Axe, Article::Shelter, Article::Campfire].iter().all(|&it| valley.works().all(it).count() > 0));
    desk.run("simulate --resume camp.save --days 1 -o run");
    assert!(desk.read("run/events.jsonl").contains("\"kind\":\"fireside\""));
}

#[test]
fn version_1_steered_animals_keep_their_players_and_their_orders() {
    let valley = Valley::read(&Desk::with_fixtures().path("steered.save")).unwrap();
    let steered: Vec<_> = valley.animals().iter().filter(|animal| animal.player().is_some()).collect();
    assert_eq!(steered.iter().map(|animal| animal.player().unwrap().0).collect::<Vec<_>>(), [1, 1, 1, 2, 2, 2]);
    assert!(steered.iter().any(|animal| matches!(animal.order(), Some(PlayerOrder::Move(_)))));
}

#[test]
fn a_version_1_clip_and_episodes_of_people_and_of_a_model_show_what_they_did() {
    let desk = Desk::with_fixtures();
    let [clip, people, model] =
        ["clip-0001", "people", "model"].map(|name| film::Episode::read(&desk.path(&format!("{name}.toml"))).unwrap());
    let [first, last] = [0.0, clip.seconds() - 0.1].map(|seconds| clip.moment(seconds, 0.0));
    assert!(clip.shots().iter().all(|shot| shot.kind == film::ShotKind::Flown) && !first.figures.is_empty());
    assert!(first.lens.position.distance(last.lens.position) > 1.0);
    assert!(!people.moment(people.seconds() / 2.0, 0.0).works.things.is_empty());

    let middle_frame = |name: &str, episode: &film::Episode| {
        let frame = episode.seconds() as u32 / 2;
        desk.run(&format!("render {name}.toml --size 160x90 --fps 1 --frames {frame}..{} -o {name}", frame + 1));
        desk.picture(&format!("{name}/frame-{frame:06}.png"))
    };
    assert!(share(&middle_frame("clip-0001", &clip), is_green) > 0.1);
    assert!(share(&middle_frame("people", &people), is_green) > 0.1);
    assert!(share(&middle_frame("model", &model), |[red, green, blue]| red > 2 * green.max(blue)) > 0.005);
}

#[test]
fn a_version_1_plant_region_story_and_form_make_an_episode() {
    let desk = Desk::with_fixtures();
    for (fixture, file) in [
        ("plant", "plants/larch"),
        ("region", "regions/old"),
        ("story", "stories/sleeping"),
        ("form", "forms/waterside"),
    ] {
        desk.write(&format!("mine/{file}.toml"), desk.read(&format!("{fixture}.toml")));
    }
    desk.run(&format!("plan {SMALL} --data mine --region old --story sleeping --length 41 -o nap.toml"));
    let episode = film::Episode::read(&desk.path("nap.toml")).unwrap();
    let land = &episode.footage().land;
    assert!(land.region.name() == "old" && land.plants.iter().any(|plant| plant.kind == "larch"));
    assert!(episode.shots().iter().any(|shot| shot.story.starts_with("sleeping")));

    // The form suits only shorter films, and has no opening.
    desk.run(&format!("plan {SMALL} --data mine --length 20 -o short.toml"));
    let short = film::Episode::read(&desk.path("short.toml")).unwrap();
    assert!(
        short.shots().iter().all(|shot| ["drinking", "foraging"].iter().any(|story| shot.story.starts_with(story)))
    );
}

#[test]
fn lands_from_before_plants_were_files_get_the_nine_kinds_and_the_alps() {
    let desk = Desk::with_fixtures();
    let lands = [
        game::scene::load(&desk.path("handmade.rgs"), &mut ()).unwrap().land,
        Valley::read(&desk.path("camp.save")).unwrap().world().land.clone(),
        film::Episode::read(&desk.path("episode.toml")).unwrap().footage().land.clone(),
    ];
    for land in lands {
        assert_eq!((land.plant_kinds.len(), land.plants().count()), (9, land.plants.len()));
        assert_eq!(land.region.sun.sunrise_hour(), 5.35);
    }
}
