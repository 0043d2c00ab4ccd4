//! What animals leave on the land for a year or two: the marks of browsing, and the scent of kills.

use crate::land::Grid;
use base::math::smoothstep;
use glam::Vec2;
use serde::{Deserialize, Serialize};

const SQUARE_M: f32 = 32.0;
const SQUARE_HECTARES: f32 = SQUARE_M * SQUARE_M / 10_000.0;
/// How long stripped boughs take to leaf again, and a kill to be forgotten.
const HEALING_YEARS: f32 = 2.0;
const FORGETTING_YEARS: f32 = 2.0;
/// Browsers on a hectare, on average, at which a browse line begins to show and at which it is complete.
const STRIPPING: [f32; 2] = [0.8, 1.9];
const DREAD_M: f32 = 130.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Square {
    /// Since the woods' last step.
    browser_years: f32,
    /// The mean over the last years.
    browsers_per_hectare: f32,
    /// The mean reach of those that came last.
    reach_m: f32,
    /// 1 where one animal has just been killed.
    dread: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Traces(Grid<Square>);

impl Traces {
    pub fn new(size_m: f32) -> Self {
        Self(Grid::filled((size_m / SQUARE_M).ceil() as usize + 1, SQUARE_M, Square::default()))
    }

    pub fn is_blank(&self) -> bool {
        self.0.values().iter().all(|square| *square == Square::default())
    }

    pub fn blank_grid(&self) -> Grid<f32> {
        self.0.map(|_| 0.0)
    }

    pub fn add_browsing(&mut self, spot: Vec2, browser_years: f32, reach_m: f32) {
        let index = self.0.index_at(spot);
        let square = &mut self.0.values_mut()[index];
        square.browser_years += browser_years;
        square.reach_m += (reach_m - square.reach_m) * browser_years / square.browser_years.max(1e-12);
    }

    pub fn add_kill(&mut self, spot: Vec2) {
        for index in self.0.indices_around(spot, DREAD_M) {
            self.0.values_mut()[index].dread +=
                smoothstep(DREAD_M, 0.3 * DREAD_M, self.0.position(index).distance(spot));
        }
    }

    pub fn dread(&self, spot: Vec2) -> f32 {
        self.0.nearest(spot).dread
    }

    /// Of those that could reach the top of a plant, since the woods' last step.
    pub fn browser_years_per_hectare(&self, spot: Vec2, height_m: f32) -> f32 {
        let square = self.0.nearest(spot);
        if height_m < square.reach_m { square.browser_years / SQUARE_HECTARES } else { 0.0 }
    }

    pub fn browse_line_m(&self, spot: Vec2) -> f32 {
        self.0.nearest(spot).browse_line_m()
    }

    pub fn browse_line_dm(&self) -> Grid<u8> {
        self.0.map(|square| (square.browse_line_m() * 10.0) as u8)
    }

    /// Begins the next step of the woods, `years` after the last.
    pub fn fade(&mut self, years: f32) {
        let healed = 1.0 - libm::expf(-years / HEALING_YEARS);
        let remembered = libm::expf(-years / FORGETTING_YEARS);
        // Ever smaller remains would end as denormal numbers, which are slow.
        let rounded = |value: f32| if value < 1e-3 { 0.0 } else { value };
        for square in self.0.values_mut() {
            let lately = std::mem::take(&mut square.browser_years) / SQUARE_HECTARES / years;
            square.browsers_per_hectare =
                rounded(square.browsers_per_hectare + (lately - square.browsers_per_hectare) * healed);
            square.dread = rounded(square.dread * remembered);
        }
    }

    /// Checks those that came from a file, for the valley that has `own`.
    pub fn fit(&self, own: &Self) -> bool {
        let is_valid = |it: &Square| {
            [it.browser_years, it.browsers_per_hectare, it.reach_m, it.dread].iter().all(|it| (0.0..1e9).contains(it))
        };
        self.0.matches(&own.0) && self.0.values().iter().all(is_valid)
    }
}

impl Square {
    fn browse_line_m(&self) -> f32 {
        self.reach_m * smoothstep(STRIPPING[0], STRIPPING[1], self.browsers_per_hectare)
    }
}
