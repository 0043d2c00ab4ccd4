//! The claims that carry a number.

use super::claims::{Claim, NOUNS};
use std::ops::Range;
use wild::{
    action::Action,
    life::{Animal, EventKind},
};

impl Claim<'_> {
    pub fn number_verdicts(&self) -> Vec<(&'static str, bool)> {
        let valley = &self.witness.valley;
        let followed = self.witness.followed(self.sequence).collect::<Vec<_>>();
        let species = |one: &Animal| &valley.species()[one.species];
        let verdict = |(number, at): (f32, Range<usize>)| {
            let is_near = |measure: f32, share: f32| (measure - number).abs() <= share * number + 0.6;
            let is_age = |per_year: f32| {
                followed.iter().any(|one| (-0.3..1.3).contains(&(one.build.age_years * per_year - number)))
            };
            let chases = self.shown_events(self.sequence).into_iter().filter_map(|event| match event.what {
                EventKind::Hunt { rush_tick, .. } => {
                    Some(((event.tick - rush_tick?) as f32 / 10.0, valley.species()[event.species].motion.sprint_mps))
                }
                _ => None,
            });
            let chases: Vec<(f32, f32)> = chases.collect();
            let unit = self.words.get(at.end)?.as_str();
            Some(match unit {
                "years" => ("age", is_age(1.0)),
                "months" => ("age", is_age(12.0)),
                "weeks" => ("age", is_age(52.0)),
                "kilos" => ("weight", followed.iter().any(|one| is_near(one.mass_kg(species(one)), 0.2))),
                "seconds" => ("chase", chases.iter().any(|chase| is_near(chase.0, 0.25))),
                "kilometres" if self.says("an hour") => {
                    ("speed", followed.iter().any(|one| is_near(species(one).motion.sprint_mps * 3.6, 0.15)))
                }
                "kilometres" => ("land", is_near(valley.world().land.size_m() / 1000.0, 0.0)),
                "metres" if self.says("climbs") => {
                    let heights = valley.world().land.heights_m.values().iter().copied();
                    ("land", is_near(heights.clone().fold(f32::MIN, f32::max) - heights.fold(f32::MAX, f32::min), 0.2))
                }
                "metres" if self.says("valley") => ("land", is_near(valley.world().land.size_m(), 0.1)),
                "metres" if self.says("after") => {
                    ("chase", chases.iter().any(|(seconds, mps)| (0.3..1.25).contains(&(number / seconds / mps))))
                }
                "metres" => {
                    let shown = self.witness.shown(self.sequence);
                    let everyone = self.witness.everyone(self.shot);
                    let mut others = everyone.iter().filter(|other| shown.iter().any(|one| one.id == other.id));
                    (
                        "distance",
                        others.any(|other| {
                            self.subject().iter().any(|one| is_near(one.position.distance(other.position), 0.25))
                        }),
                    )
                }
                _ => {
                    let name =
                        NOUNS.iter().find(|(_, nouns)| nouns[0].ends_with(unit) && number > 1.0 && unit.len() > 3)?.0;
                    let is_one =
                        |one: &&&Animal| species(one).name == name && one.is_alive() && one.action != Action::Hide;
                    ("count", self.witness.framed(self.shot)[2].iter().filter(is_one).count() as f32 == number)
                }
            })
        };
        numbers(&self.words).into_iter().filter_map(verdict).collect()
    }
}

/// Each number that is spelled out, with the words that it takes up.
fn numbers(words: &[String]) -> Vec<(f32, Range<usize>)> {
    const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                         fifteen sixteen seventeen eighteen nineteen twenty";
    const TENS: &str = "ten twenty thirty forty fifty sixty seventy eighty ninety hundred";
    let place = |list: &str, word: &str| list.split(' ').position(|own| own == word).map(|index| index as f32 + 1.0);
    let value = |word: &str| {
        word.split('-')
            .map(|part| place(UNITS, part).or(place(TENS, part).map(|tens| tens * 10.0)))
            .sum::<Option<f32>>()
    };
    let mut found: Vec<(f32, Range<usize>)> = Vec::new();
    for (index, number) in words.iter().enumerate().filter_map(|(index, word)| Some((index, value(word)?))) {
        match found.last_mut() {
            Some((sum, at)) if at.end == index && number == 100.0 => (*sum, at.end) = (*sum * number, index + 1),
            Some((sum, at)) if at.end + 1 == index && *sum >= 100.0 && words[at.end] == "and" => {
                (*sum, at.end) = (*sum + number, index + 1)
            }
            _ => found.push((number, index..index + 1)),
        }
    }
    found
}
