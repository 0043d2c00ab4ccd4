//! People, from the command line to the picture.

use crate::desk::{Desk, SMALL, difference, share};
use base::math::lift;
use film::{Episode, Lens, Moment};
use glam::Vec3;
use wild::catalog::Article;

#[test]
fn a_film_about_people_tells_the_making_of_their_camp() {
    let desk = Desk::new();
    desk.refuse(2, &format!("plan {SMALL} --about human -o camp.toml"), &["no people", "--people"]);
    desk.refuse(2, "simulate --people 61 --days 1 -o run", &["61"]);
    desk.run(&format!("plan {SMALL} --people 6 --about Human --length 90 -o camp.toml"));
    let episode = Episode::read(&desk.path("camp.toml")).unwrap();
    let told: Vec<_> = episode.timeline().filter(|(_, shot)| shot.story.starts_with("making_camp")).collect();
    let moments: Vec<(f64, Moment)> =
        told.iter().map(|(start, shot)| start + shot.seconds - 0.1).map(|at| (at, episode.moment(at, 0.0))).collect();
    for article in [Article::Axe, Article::Campfire, Article::Shelter] {
        let has = |moment: &Moment| moment.works.all(article).count() > 0;
        assert!(moments.iter().any(|(_, moment)| has(moment)), "no {article}");
    }
    let script = told.iter().filter_map(|(_, shot)| shot.line.as_deref()).collect::<Vec<_>>();
    assert!(told.len() >= 8 && script.len() >= 4, "{script:?}");

    // At night the fire is the one bright and warm thing in the picture.
    let shows_fire = |(_, moment): &&(f64, Moment)| {
        let land = &episode.footage().land;
        let lens: &Lens = &moment.lens;
        let mut flames = moment.works.all(Article::Campfire).filter(|fire| fire.blaze(moment.tick()) > 0.8);
        let is_framed = |point: Vec3| lens.frames(point) && point.distance(lens.position) * lens.half_width() < 12.0;
        moment.conditions.hour > 18.7
            && flames.any(|fire| is_framed(lift(fire.position, land.ground_m(fire.position) + 0.4)))
    };
    let frame = (moments.iter().find(shows_fire).unwrap().0 * 24.0) as u32;
    desk.run(&format!("render camp.toml --size 320x180 --frames {frame}..{} -o frames", frame + 1));
    let night = desk.picture(&format!("frames/frame-{frame:06}.png"));
    assert!(share(&night, |[red, _, blue]| red > 120 && red > 2 * blue) > 0.003);
}

#[test]
fn a_person_is_drawn_in_the_poses_of_work() {
    let desk = Desk::new();
    let pictures = ["stand", "crouch"].map(|pose| {
        desk.run(&format!("species show human {SMALL} --pose {pose} --size 160x90 -o {pose}.png"));
        desk.picture(&format!("{pose}.png"))
    });
    assert!(difference(&pictures[0], &pictures[1]) > 1.0);
}

#[test]
fn version_1_files_of_people_make_a_camp() {
    let desk = Desk::with_fixtures();
    for name in ["life", "crafts"] {
        desk.write(&format!("mine/people/{name}.toml"), desk.read(&format!("{name}.toml")));
    }
    desk.run("simulate --data mine --world valley.rgs --people 6 --days 1 -o run");
    assert!(desk.read("run/events.jsonl").contains("\"kind\":\"craft\",\"thing\":\"axe\",\"species\":\"human\""));
}
