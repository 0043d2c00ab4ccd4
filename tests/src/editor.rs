//! The editor in a real window, worked with xdotool.

use crate::{
    desk::{Desk, SMALL, difference, is_green, share, wait_for},
    log::Log,
    screen::Screen,
};
use base::math::lift;
use glam::{Vec2, Vec3Swizzles};
use image::{RgbImage, imageops};
use wild::{
    World,
    land::{Land, Terrain},
};

type Pixel = (u32, u32);

const SHAPE_TAB: Pixel = (80, 328);
const COVER_TAB: Pixel = (132, 328);
const LIFE_TAB: Pixel = (184, 328);
const SHOT_TAB: Pixel = (236, 328);
const FOREST: Pixel = (38, 468);
const RAISE: Pixel = (45, 432);
const RIVER: Pixel = (45, 508);
const LAKE: Pixel = (120, 508);
const FLIGHT: Pixel = (196, 508);
const PLAY: Pixel = (45, 358);
const TRY_A_DAY: Pixel = (272, 358);
const FIRST_STORY: Pixel = (100, 484);
const FLY: Pixel = (160, 358);
const OK: Pixel = (798, 516);
const YES: Pixel = (910, 507);
const VALLEY_NODE: Pixel = (100, 116);
const OPEN_ANYWHERE: Pixel = (400, 82);
const ADD_A_LAKE: Pixel = (400, 104);
const CHECK: Pixel = (400, 356);

struct Maker<'a> {
    desk: &'a Desk,
    screen: Screen,
    log: Log,
}

impl<'a> Maker<'a> {
    fn open(desk: &'a Desk) -> Self {
        let mut editor = desk.command("wildreel-editor", "valley.rgs");
        editor.env("XDG_CONFIG_HOME", desk.path("config")).env("XDG_DATA_HOME", desk.path("home"));
        let log = Log::of(&mut editor, desk);
        let screen = Screen::showing(editor, "Fyrox", (1600, 900));
        let mut maker = Self { desk, log, screen };
        maker.hear("Opened");
        maker.see("the valley", |view| share(view, |pixel| is_green(pixel) && pixel[0] > 30) > 0.2);
        maker
    }

    fn hear(&mut self, words: &str) -> String {
        self.log.hear(&mut self.screen, words)
    }

    /// Waits for a picture in the viewport.
    fn see(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        wait_for(what, || Some(self.viewport()).filter(&test))
    }

    fn viewport(&self) -> RgbImage {
        // An idle editor does not draw.
        self.screen.xdotool("mousemove 700 12 mousemove 710 12");
        imageops::crop_imm(&self.screen.grab(), 330, 110, 790, 570).to_image()
    }

    /// An editor that is still drawing a scene just opened takes two clicks at once, and the second finds no button yet.
    fn click_until_seen(&self, buttons: &[Pixel], what: &str, test: impl Fn(&RgbImage) -> bool) {
        const LOOKS: usize = 20;
        wait_for(what, || {
            buttons.iter().for_each(|(x, y)| _ = self.screen.xdotool(&format!("mousemove {x} {y} click 1 sleep 1")));
            (0..LOOKS).map(|_| (self.screen.xdotool("sleep 0.3"), self.viewport()).1).find(&test)
        });
    }

    /// Clicks, and waits for a part of the window to change. A slow editor would miss whatever came sooner.
    fn click(&self, (x, y): Pixel, (left, top): Pixel) {
        let part = |picture: &RgbImage| imageops::crop_imm(picture, left, top, 40, 16).to_image();
        let before = part(&self.screen.grab());
        self.screen.xdotool(&format!("mousemove {x} {y} click 1"));
        self.screen.wait_until("an answer to a click", |picture| difference(&part(picture), &before) > 3.0);
    }

    fn choose(&mut self, (x, y): Pixel, answer: &str) -> String {
        // A viewport that is still being drawn changes too, so only the menu's grey shows that it is open.
        let is_grey = |[red, green, blue]: [i32; 3]| red.abs_diff(green).max(green.abs_diff(blue)) < 3;
        self.screen.xdotool("mousemove 334 13 click 1");
        self.screen.wait_until("the menu", |picture| {
            share(&imageops::crop_imm(picture, 490, 140, 40, 16).to_image(), is_grey) > 0.9
        });
        self.screen.xdotool(&format!("mousemove {x} {y} click 1"));
        self.hear(answer)
    }

    /// Leaves only it in the tree of nodes, and clicks it.
    fn select_the_valley(&self) {
        let third_row = |picture: &RgbImage| imageops::crop_imm(picture, 40, 132, 200, 16).to_image();
        self.screen.xdotool("mousemove 210 65 click 1 type Valley");
        self.screen.wait_until("a short tree", |picture| share(&third_row(picture), |pixel| pixel[0] > 90) == 0.0);
        self.click(VALLEY_NODE, (1240, 106));
    }

    /// Waits for a button to light up, with the pointer off it.
    fn take(&self, (x, y): Pixel) {
        let part = |picture: &RgbImage| imageops::crop_imm(picture, x - 28, y - 8, 4, 16).to_image();
        let before = part(&self.screen.grab());
        self.click((x, y), (x - 28, y - 8));
        self.screen.wait_until("a tool in hand", |picture| {
            self.screen.xdotool("mousemove 700 12 mousemove 710 12");
            difference(&part(picture), &before) > 3.0
        });
    }

    fn press(&mut self, (x, y): Pixel, answer: &str) -> String {
        self.screen.xdotool(&format!("mousemove {x} {y} click 1"));
        self.hear(answer)
    }

    fn drag(&mut self, pixels: &[Pixel], answer: &str) -> String {
        let moves: Vec<String> = pixels.iter().map(|(x, y)| format!("mousemove {x} {y}")).collect();
        self.screen.xdotool(&format!("{} mousedown 1 {} mouseup 1", moves[0], moves[1..].join(" ")));
        self.hear(answer)
    }

    fn stroke(&mut self, from: Pixel, to: Pixel) {
        self.drag(&[from, to], ": done.");
    }

    /// Presses some keys and then saves, and gives what the file holds.
    fn save_after(&mut self, keys: &str) -> World {
        self.screen.xdotool(format!("key {keys} ctrl+s").replace("  ", " ").as_str());
        self.hear("Saved");
        game::scene::load(&self.desk.path("valley.rgs"), &mut ()).unwrap()
    }
}

/// The middle of the samples of which `test` holds.
#[track_caller]
fn middle_of(land: &Land, test: impl Fn(Vec2) -> bool) -> Vec2 {
    let points = (0..land.heights_m.values().len()).map(|index| land.heights_m.position(index));
    let found: Vec<Vec2> = points.filter(|&point| test(point)).collect();
    assert!(found.len() > 100, "only {} samples", found.len());
    found.iter().sum::<Vec2>() / found.len() as f32
}

fn forest_share(land: &Land, point: Vec2) -> f32 {
    land.biomes_at(point).find(|(biome, _)| biome.name == "forest").unwrap().1
}

/// The mean level of the aerial view round a spot.
fn brightness_at(desk: &Desk, scene: &str, spot: Vec2) -> f64 {
    desk.run(&format!("still --world {scene} --view aerial --hour 12 --size 640x360 --force -o still.png"));
    let land = game::scene::load(&desk.path(scene), &mut ()).unwrap().land;
    let lens = film::view(&Terrain::new(land.clone()), film::View::Aerial);
    let seen = lens.rotation.inverse() * (lift(spot, land.ground_m(spot) + 8.0) - lens.position);
    let pixel = Vec2::new(320.0, 180.0) + seen.xy() * Vec2::new(320.0, -320.0) / (-seen.z * lens.half_width());
    assert!(seen.z < 0.0 && pixel.min_element() > 20.0 && pixel.x < 620.0 && pixel.y < 340.0, "out of view at {pixel}");
    let part =
        imageops::crop_imm(&desk.picture("still.png"), pixel.x as u32 - 20, pixel.y as u32 - 10, 40, 20).to_image();
    difference(&part, &RgbImage::new(40, 20))
}

#[test]
fn a_maker_paints_a_forest_adds_a_lake_undoes_saves_and_reopens_and_the_valley_has_both() {
    let desk = Desk::new();
    desk.write("small.toml", "valley_size_m = 1024\nanimal_density = 2\n");
    desk.run(&format!("world {SMALL} -o valley.rgs"));
    desk.write("grown.rgs", desk.read("valley.rgs"));
    let grown = game::scene::load(&desk.path("grown.rgs"), &mut ()).unwrap();
    let mut maker = Maker::open(&desk);
    let first_view = maker.see("the valley", |_| true);

    maker.click(COVER_TAB, (20, 450));
    maker.click(FOREST, (512, 56));
    maker.stroke((560, 400), (680, 400));
    let painted = maker.save_after("");
    let forest =
        middle_of(&grown.land, |spot| forest_share(&painted.land, spot) > forest_share(&grown.land, spot) + 0.8);
    maker.see("the forest", |view| difference(view, &first_view) > 1.0);

    maker.screen.xdotool("mousemove 800 400 mousedown 3 mousemove 830 425 mouseup 3");
    let turned_view = maker.see("the view to turn", |view| difference(view, &first_view) > 15.0);
    maker.choose(ADD_A_LAKE, "The land is up to date");
    let flooded = maker.save_after("");
    let lake =
        middle_of(&grown.land, |spot| flooded.land.water_depth_m(spot) > 0.3 && grown.land.water_depth_m(spot) < 0.0);
    assert!(maker.save_after("ctrl+z") == painted && maker.save_after("ctrl+z") == grown);
    assert!(maker.save_after("ctrl+y ctrl+y") == flooded);

    // Another seed in the Inspector gives another land under the same paint.
    maker.select_the_valley();
    maker.screen.xdotool("mousemove 1577 109 click 1");
    maker.hear("The land is up to date");
    let regrown = maker.save_after("");
    assert!(regrown.land.heights_m != flooded.land.heights_m && forest_share(&regrown.land, forest) > 0.8);
    assert!(regrown.land.water_depth_m(lake) > 1.0 && maker.save_after("ctrl+z") == flooded);

    maker.click(SHAPE_TAB, (20, 450));
    maker.take(RAISE);
    maker.see("the land as it was", |view| difference(view, &turned_view) < 8.0);
    maker.stroke((1000, 600), (1040, 600));
    let raised = maker.save_after("");
    middle_of(&grown.land, |spot| raised.land.ground_m(spot) > flooded.land.ground_m(spot) + 0.3);
    drop(maker);

    let mut maker = Maker::open(&desk);
    maker.choose(CHECK, "The check found nothing");
    assert!(maker.save_after("") == raised);
    maker.screen.xdotool("mousemove 998 65 click 1");
    maker.hear("The valley of seed 2 is at tick 0");
    let game =
        wait_for("the game", || maker.screen.xdotool("search --name ^Wildreel$").lines().next().map(str::to_owned));
    maker.screen.xdotool(&format!("windowmove {game} 0 500 mousemove 1054 65 click 1"));
    wait_for("the game to stop", || maker.screen.xdotool("search --name ^Wildreel$").is_empty().then_some(()));
    drop(maker);

    desk.run("simulate --world valley.rgs --settings small.toml --days 1 --tracks -o run");
    let tracks = desk.read("run/tracks.csv");
    let drinkers = tracks.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|row| row[3] == "drinking");
    let spots = drinkers.map(|row| Vec2::new(row[4].parse().unwrap(), row[6].parse().unwrap()));
    let at_the_lake = spots.filter(|&spot| spot.distance(lake) < 70.0 && grown.land.water_depth_m(spot) < -0.5).count();
    assert!(at_the_lake > 20, "{at_the_lake} seconds of drinking at {lake}");
    let [open, wooded] = ["grown.rgs", "valley.rgs"].map(|scene| brightness_at(&desk, scene, forest));
    assert!(wooded < open * 0.85, "from {open} to {wooded} at {forest}");
}

#[test]
fn a_maker_draws_water_and_a_flight_sees_the_life_and_gets_the_work_back_after_a_crash() {
    let desk = Desk::new();
    desk.write("small.toml", "valley_size_m = 1024\n");
    desk.run(&format!("world {SMALL} -o valley.rgs"));
    let grown = game::scene::load(&desk.path("valley.rgs"), &mut ()).unwrap();
    let mut maker = Maker::open(&desk);
    maker.click(SHAPE_TAB, (20, 424));

    maker.take(LAKE);
    maker.drag(&[(600, 400), (720, 395), (740, 470), (660, 450), (580, 480)], "The land is up to date");
    let flooded = maker.save_after("");
    middle_of(&grown.land, |spot| flooded.land.water_depth_m(spot) > 0.3 && grown.land.water_depth_m(spot) < 0.0);

    maker.take(RIVER);
    let up_the_mountain = [(660, 410), (660, 330), (660, 240)];
    assert!(maker.drag(&up_the_mountain, "error:").contains("would run uphill"));
    maker.screen.wait_until("the message", |picture| picture.get_pixel(620, 480).0 == picture.get_pixel(980, 480).0);
    maker.click(OK, (620, 480));
    assert!(maker.save_after("ctrl+y") == flooded);
    maker.drag(&[up_the_mountain[2], up_the_mountain[1], up_the_mountain[0]], "The land is up to date");
    let fed = maker.save_after("");
    middle_of(&grown.land, |spot| fed.land.water_depth_m(spot) > 0.05 && flooded.land.water_depth_m(spot) < 0.0);
    assert!(maker.save_after("ctrl+z") == flooded && maker.save_after("ctrl+y") == fed);

    maker.take(FLIGHT);
    maker.drag(&[(700, 600), (660, 420)], "Added: Camera path");
    wait_for("the copy", || {
        let copy = game::scene::load(&desk.path(".valley.rgs.unsaved"), &mut ()).ok();
        copy.filter(|world| world.land.fixtures.camera_paths.len() == 1)
    });
    drop(maker);

    let mut maker = Maker::open(&desk);
    maker.press(YES, "Recovered");
    let recovered = maker.save_after("");
    assert!(recovered.land.fixtures.camera_paths.len() == 1 && recovered.land.water_m == fed.land.water_m);
    wait_for("the copy to go", || (!desk.path(".valley.rgs.unsaved").exists()).then_some(()));

    let is_a_shot = |view: &RgbImage| {
        let [bar, frame] = [5, 280].map(|top| imageops::crop_imm(view, 100, top, 400, 20).to_image());
        share(&bar, |pixel| pixel[1] < 12) > 0.99 && share(&frame, |pixel| pixel[1] > 20) > 0.5
    };
    maker.click_until_seen(&[SHOT_TAB, FLY], "the flight", is_a_shot);
    maker.screen.xdotool("mousemove 800 400 mousedown 3 sleep 1 mouseup 3");
    maker.see("the editor's own view", |view| !is_a_shot(view));
    maker.click(LIFE_TAB, (20, 396));
    assert!(maker.press(PLAY, "The animals have come").contains("Day 0"));
    maker.press(TRY_A_DAY, "The day held");
    maker.screen.wait_until("the stories", |picture| picture.get_pixel(250, FIRST_STORY.1).0[0] > 60);
    maker.press(FIRST_STORY, "Watching");
    maker.see("the story", is_a_shot);
    assert!(maker.save_after("") == recovered);
}

#[test]
fn a_scene_that_is_opened_from_another_folder_shows_its_own_assets_and_keeps_them() {
    let desk = Desk::with_fixtures();
    crate::scenes::project_with_a_red_cube(&desk);
    let mut maker = Maker::open(&desk);
    maker.click((334, 13), (490, 140));
    maker.click(OPEN_ANYWHERE, (860, 690));
    maker.screen.xdotool("mousemove 800 637 click 1 type project/edited.rgs");
    maker.screen.wait_until("a file to open", |picture| picture.get_pixel(865, 696).0[1] > 90);
    assert!(maker.press((902, 696), "edited.rgs").starts_with("Opened"));
    maker.see("the cube", |view| share(view, |[red, green, blue]| red > 90 && red > 2 * green.max(blue)) > 0.002);
    maker.screen.xdotool("key ctrl+s");
    maker.hear("Saved");
    let saved = game::scene::load(&desk.path("project/edited.rgs"), &mut ()).unwrap();
    assert!(saved.land.fixtures.props[0].picture.is_some());
}
