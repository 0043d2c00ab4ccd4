//! A day that the editor tries.

use crate::valley;
use wild::life::Action;
use wildreel_film::TrialDay;

#[test]
fn a_trial_day_maps_where_animals_drank_and_its_stories_show_what_the_valley_really_does() {
    let mut valley = valley(2, 768.0, 2.0);
    let land = valley.world().land.clone();
    let day = TrialDay::run(&built_in::data(), valley.clone(), &mut ()).unwrap();
    let deer = day.traces.species().position(|name| name == "deer");
    let (name, drank) = day.traces.legend(deer).remove(0);
    let map = day.traces.map(&land, deer);
    let marks = (0..map.values().len()).filter(|&index| map.values()[index][..3] == drank);
    let marks: Vec<_> = marks.map(|index| map.position(index)).collect();
    assert!(name.starts_with("drank") && !marks.is_empty());
    assert!(marks.iter().all(|&mark| valley.terrain().nearest_bank(mark, 30.0).is_some()));

    assert!(day.stories.len() >= 5);
    let sequence = day.shoot(&day.stories[1], &mut ()).unwrap();
    let moment = sequence.episode().moment(1.0, 0.0);
    while valley.tick() < moment.tick().nearest_tick() {
        valley.step();
    }
    let figure = moment.figures.iter().find(|figure| figure.action != Action::Hide).unwrap();
    assert!(valley.animal(figure.id).unwrap().position.distance(figure.position) < 1.0);
}
