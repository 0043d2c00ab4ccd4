use crate::player::{Home, Player, words_of};
use base::math::lift;
use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use wild::{Tick, life::Valley};
use wildreel_play::{
    Input, PadButton,
    ui::Align,
    ui::{ElementKind, VectorShape},
};

fn run_to(mut valley: Valley, tick: Tick) -> Valley {
    Tick::each_of(valley.tick()..tick).for_each(|_| drop(valley.step()));
    valley
}

#[test]
fn eight_times_the_speed_gives_the_same_history_whatever_the_camera_does() {
    let home = Home::new();
    let mut slow = home.play();
    let mut fast = home.play();
    let untouched = slow.valley().clone();
    fast.press("= = = = N");
    assert!(fast.shows("|8×|"));
    (0..240).for_each(|_| fast.frame(0.125));
    (0..1920).for_each(|_| slow.frame(0.125));
    assert!((2400..=2401).contains(&fast.valley().tick().0) && (2400..=2401).contains(&slow.valley().tick().0));
    let checksums = [slow.valley(), fast.valley(), &untouched].map(|it| run_to(it.clone(), Tick(2401)).checksum());
    assert_eq!(checksums, [(); 3].map(|()| checksums[2].clone()));
}

#[test]
fn pause_stops_the_valley_and_the_director_but_not_the_free_camera() {
    let mut player = Home::new().play();
    player.watch(2.0);
    player.press("E");
    let tick = player.valley().tick();
    let lens = player.lens();
    player.watch(3.0);
    assert_eq!((player.valley().tick(), player.lens()), (tick, lens));
    player.hold("Space", true);
    player.watch(1.0);
    assert!(player.lens().position.y > lens.position.y + 3.0 && player.valley().tick() == tick);
    player.click("Resume");
    player.watch(1.0);
    assert!(player.valley().tick() >= tick + 9);
}

#[test]
fn skips_end_at_dawn_and_at_the_turn_of_the_season_with_nothing_left_out() {
    let mut home = Home::new();
    home.settings.day_seconds = 240.0;
    let mut player = home.play();
    let untouched = player.valley().clone();
    let clock = player.valley().clock();
    player.click("Dawn");
    player.settle();
    assert!((5.2..5.5).contains(&clock.hour_at(player.valley().tick().time())) && player.shows("Day 2"));
    player.press("Y");
    player.settle();
    let seasons = [1, 0].map(|back| {
        player.valley().world().land.region.season_at(clock.year_at((player.valley().tick() - back).time())).name
    });
    assert_eq!(seasons, ["summer", "autumn"]);
    assert_eq!(player.valley().checksum(), run_to(untouched.clone(), player.valley().tick()).checksum());

    player.press("T");
    let all: Vec<usize> =
        player.screen().split("|All|").nth(1).unwrap().split('|').map_while(|it| it.parse().ok()).collect();
    let [alive, born, dead, ref causes @ ..] = all[..] else { panic!("{all:?}") };
    assert!(dead > 0 && dead == causes.iter().sum::<usize>(), "{all:?}");
    assert_eq!((alive, alive), (player.valley().living_count(), untouched.living_count() + born - dead));
}

#[test]
fn regenerating_follows_the_seed_setting_and_the_densities_and_centres_the_camera() {
    let mut player = Home::new().play();
    let first = player.valley().clone();
    player.press("Esc");
    player.click("Settings");
    player.turn("Seed", true);
    player.click("Regenerate now");
    player.settle();
    assert_eq!(player.valley().checksum(), first.checksum());
    let land = &first.terrain().land;
    let lens = player.lens();
    let middle = Vec2::splat(land.size_m() / 2.0);
    assert!(lens.project(lift(middle, land.surface_m(middle))).unwrap().length() < 0.01);

    player.press("Esc");
    player.click("Settings");
    player.turn("Animals", true);
    (0..4).for_each(|_| player.turn("Obstacles", false));
    player.press("Esc Esc R R");
    player.settle();
    let blocks = |it: &Valley| it.terrain().land.plants.iter().filter(|it| it.kind == "boulder").count();
    assert!(player.valley().living_count() > first.living_count() * 5 / 4);
    assert!(blocks(player.valley()) == 0 && blocks(&first) > 0);

    player.press("Esc");
    player.click("Settings");
    player.turn("Fixed seed", true);
    player.press("4 1 7 Backspace Enter Esc Esc R Enter");
    player.settle();
    assert_eq!(player.valley().world().seed, 41);
}

#[test]
fn regenerating_asks_first_and_leaves_a_way_back() {
    let mut player = Home::new().play();
    player.watch(3.0);
    let first = player.valley().checksum();
    player.press("R");
    player.watch(1.0);
    player.click("Not now");
    assert_eq!(player.valley().checksum(), first);
    for way_back in [&["Go back"][..], &["Menu", "Load", "The valley of seed 2, as you left it"]] {
        player.press("R");
        player.click("New valley");
        player.settle();
        assert_ne!(player.valley().checksum(), first);
        way_back.iter().for_each(|words| player.click(words));
        player.settle();
        assert_eq!(player.valley().checksum(), first);
    }
}

#[test]
fn the_card_of_an_animal_gets_out_of_its_way() {
    let mut player = Home::new().play();
    player.press("N E");
    let animal = followed_point(&player);
    let side = |player: &Player| {
        let view = player.game.view();
        let card =
            view.parts().into_iter().find(|part| part.action.is_some() && words_of(part).contains(&"Energy".into()));
        card.unwrap().layout.across
    };
    assert_eq!(side(&player), Align::End);
    player.press("P Tab");
    while player.lens().project(animal).unwrap().x < 0.7 {
        player.game.take(Input::Look { by_px: Vec2::X * -10.0 });
        player.frame(0.1);
    }
    player.watch(1.1);
    assert_eq!(side(&player), Align::Start);
    player.press("M");
    assert!(!player.shows("|Energy|") && player.shows("|Orbit|"), "{}", player.screen());
}

#[test]
fn a_notice_goes_at_a_click_or_once_it_could_be_read() {
    let mut player = Home::new().play();
    let words = "No story is about to happen elsewhere.";
    player.press("G");
    player.click(words);
    assert!(!player.shows(words) && player.shows("takes the camera"));
    player.press("G");
    player.watch(5.5);
    assert!(!player.shows(words) && player.shows("takes the camera"));
}

#[test]
fn rules_change_the_running_valley_at_once() {
    let mut player = Home::new().play();
    let untouched = player.valley().clone();
    player.press("Esc");
    player.click("Settings");
    (0..5).for_each(|_| player.turn("Energy is low below", true));
    player.turn("Search radius", false);
    player.turn("Death by old age", true);
    assert_eq!(player.reading("Energy is low below"), "90%");
    let settings = player.valley().settings();
    assert_eq!((settings.hunger_threshold, settings.search_radius_m, settings.death_by_age), (0.1, 100.0, false));
    player.watch(30.0);
    assert_ne!(player.valley().checksum(), run_to(untouched, player.valley().tick()).checksum());
}

fn followed_point(player: &Player) -> Vec3 {
    player.lens().position + player.lens().forward() * player.lens().focus_m
}

#[test]
fn a_click_inspects_an_animal_or_a_plant_and_a_click_on_nothing_closes() {
    let mut player = Home::new().play();
    player.press("N E");
    let name = player.hear("Selected: ").replace("Selected: ", "").replace('.', "");
    let animal = followed_point(&player);
    let sky = player.lens().position + player.lens().forward() + Vec3::Y * 40.0 * player.lens().forward().y.abs();
    player.press("P Tab");
    player.game.take(Input::Look { by_px: Vec2::new(0.0, -200.0) });
    player.watch(1.0);
    player.click_valley(sky);
    assert!(!player.shows(&name), "{}", player.screen());
    player.click_valley(animal);
    for words in [&name, "old", "Energy", "Walks at", "runs at", "GENES", "FAMILY", "Wander"] {
        assert!(player.shows(words), "{words}: {}", player.screen());
    }

    let terrain = player.valley().terrain().clone();
    let lens = player.lens();
    let crowns = terrain.land.plants().filter(|it| it.kind.is_tree());
    let crowns = crowns.map(|it| lift(it.position, terrain.land.ground_m(it.position) + it.height_m * 0.7));
    let is_hit = |it: &Vec3| {
        film::first_hit(&terrain, lens.position, (*it - lens.position).normalize()).is_some_and(|it| it.1.is_some())
    };
    player.click_valley(crowns.filter(|&it| lens.frames(it)).find(is_hit).unwrap());
    assert!(player.shows("m tall") && player.shows("FOOD LEFT"), "{}", player.screen());
}

#[test]
fn a_suckling_with_no_group_is_not_said_to_live_alone() {
    let mut player = Home::new().play();
    let mut sucklings = Vec::new();
    for _ in 0..player.valley().species().len() * 3 {
        player.press("N");
        if player.shows("Youngest") {
            player.click("Youngest");
        }
        sucklings.extend(player.shows("on milk").then(|| player.screen()));
    }
    assert!(sucklings.iter().any(|screen| screen.contains("With its mother")), "{sucklings:#?}");
    assert!(!sucklings.iter().any(|screen| screen.contains("Lives alone")), "{sucklings:#?}");
}

#[test]
fn the_selected_animal_may_die_and_vanish_under_the_camera() {
    let mut home = Home::new();
    home.settings.day_seconds = 120.0;
    home.settings.food_density = 0.0;
    let mut player = home.play();
    player.press("N = = =");
    (0..600)
        .take_while(|_| {
            player.frame(1.0);
            !player.shows(" carcass|")
        })
        .count();
    assert!(player.shows("Meat left") && !player.log.contains(&"Free camera.".into()), "{}", player.screen());
    assert!(["starved", "killed", "died of"].iter().any(|cause| player.shows(cause)));
    player.watch(20.0);
    assert!(!player.shows("carcass"), "{}", player.screen());
    player.hear("Free camera.");
}

#[test]
fn the_map_takes_the_camera_to_where_it_is_clicked() {
    let mut player = Home::new().play();
    player.press("M");
    let view = player.game.view();
    let is_map =
        |it: &&wildreel_play::ui::Element| it.children.iter().any(|it| matches!(it.kind, ElementKind::Picture(_)));
    let map = view.parts().into_iter().find(is_map).unwrap();
    let ElementKind::Layer { shapes, .. } = &map.children[1].kind else { panic!() };
    assert!(shapes.len() == 2 * player.valley().living_count());
    player.click_on(map.action, Vec2::new(0.25, 0.6));
    assert!(player.lens().position.xz().distance(Vec2::new(0.25, 0.6) * 768.0) < 50.0);
}

#[test]
fn an_energy_bar_turns_red_below_the_threshold() {
    let home = Home::new();
    home.write("game.toml", "energy_bars = true\n");
    let reds = |hunger_threshold| {
        let mut home = Home { folder: home.folder.clone(), ..Home::new() };
        home.settings.hunger_threshold = hunger_threshold;
        let mut player = home.play();
        player.press("N");
        let view = player.game.view();
        let shapes = view.children[0].parts().into_iter().flat_map(|it| match &it.kind {
            ElementKind::Layer { shapes, .. } => shapes.clone(),
            _ => Vec::new(),
        });
        shapes.filter(|it| matches!(it, VectorShape::Polygon { colour: [200..=255, 0..120, ..], .. })).count()
    };
    assert!(reds(0.01) > 0 && reds(1.0) == 0);
}

#[test]
fn a_gamepad_works_the_menu_and_the_camera() {
    let mut player = Home { seed: None, ..Home::new() }.play();
    let mut push = |buttons: &[PadButton]| {
        buttons.iter().for_each(|&button| player.game.take(Input::Pad(button)));
        player.screen()
    };
    use PadButton::*;
    assert!(push(&[Down, Down, Down, Down, Down, South]).contains("|Seed|Random|"));
    assert!(push(&[Down, Down, Down, Down, Right]).contains("|Animals|150%|"));
    assert!(push(&[East, South, RightBumper]).contains("|2×|"));
    let before = player.lens().position;
    player.game.take(Input::Sticks { travel: Vec2::ZERO, look: Vec2::ZERO, climb: 1.0 });
    player.watch(1.0);
    assert!(player.shows("|Free camera|") && player.lens().position.y > before.y + 3.0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: prop::test_runner::RngSeed::Fixed(7), max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn no_run_of_keys_and_clicks_breaks_the_game(moves in prop::collection::vec((0..3, 0..1000usize), 250)) {
        let keys = "W Space Shift Tab N F 1 2 3 G E - = F5 T M J H C V P K K L I O B X Z [ ] Delete Esc Enter Down Right";
        let keys: Vec<_> = keys.split(' ').collect();
        let mut home = Home::new();
        home.settings.day_seconds = 60.0;
        let mut player = home.play();
        for (kind, number) in moves {
            let actions: Vec<_> = player.game.view().parts().iter().filter_map(|part| part.action).collect();
            match kind {
                0 => player.press(keys[number % keys.len()]),
                1 => player.click_on(actions.get(number % (actions.len() + 1)).copied(), Vec2::splat(number as f32 / 1e3)),
                _ => player.frame(number as f64 / 1e3),
            }
            player.settle();
            prop_assert!(player.lens().is_valid(), "{:?}", player.lens());
        }
        let mut log = std::mem::take(&mut player.log);
        log.extend(player.quit());
        prop_assert!(!log.iter().any(|line| line.contains("was not") || line.contains("internal")), "{log:#?}");
        for clip in home.list("clips").iter().filter(|name| name.ends_with(".toml")) {
            film::Episode::read(&home.path("clips").join(clip)).unwrap();
        }
    }
}

#[test]
fn a_small_valley_says_at_the_start_which_species_will_not_last() {
    let player = Home::new().play();
    assert!(player.shows("too small for these to last many years") && player.shows("wolf (it needs 1500 m)"));
}
