use super::{
    gpu::{Drawn, Gpu},
    ground::Ground,
    props::Props,
    stands::Stands,
    water::Water,
};
use base::math::smoothstep;
use film::Lens;
use glam::{Vec3, Vec3Swizzles};
use shapes::ground::{self, Area, Sheet, WaterBody, height_range_m, shadow_depths, water_bodies, water_reach};
use std::sync::Arc;
use wild::{
    camp::Works,
    land::{Grid, Land, Plant},
    life::Valley,
};

/// All that is built once for a land.
pub struct Scenery {
    pub land: Arc<Land>,
    /// The valley's, then the backdrop's.
    pub grounds: [Ground; 2],
    pub stands: [Stands; 2],
    pub water: Water,
    pub props: Props,
    /// The lowest and highest ground of the valley.
    pub height_range_m: (f32, f32),
    shaded_for: Option<Vec3>,
    /// The land's trees that the stands leave out.
    felled: Vec<Plant>,
    /// How closed the canopy is, and how far above the ground the mountains' shadow reaches.
    canopy: Grid<f32>,
    shadow_depths_m: Grid<f32>,
}

/// The slow part of making scenery, which needs no graphics context and so can be done on any thread.
pub(crate) struct Groundwork {
    land: Arc<Land>,
    sheets: [Sheet; 2],
    stands: [Stands; 2],
    water: Vec<WaterBody>,
}

impl Groundwork {
    pub fn new(land: Arc<Land>) -> Self {
        let (valley, (backdrop, far_trees)) = rayon::join(|| ground::valley(&land), || ground::backdrop(&land));
        let stands = [
            Stands::new(land.plants(), &valley),
            Stands::new(far_trees.iter().filter_map(|tree| land.look_up(tree)), &backdrop),
        ];
        Self { sheets: [valley, backdrop], stands, water: water_bodies(&land, Area::of(&land)), land }
    }

    /// Also fills the cache of bodies, since one takes too long to make when its animal comes into view.
    pub fn for_play(valley: &Valley, tell: &mut dyn FnMut(&str, f32)) -> Self {
        for (done, species) in valley.species().iter().enumerate() {
            tell("Shaping the animals", 0.8 * done as f32 / valley.species().len() as f32);
            super::animals::cache_bodies(species);
        }
        tell("Setting the scene", 0.8);
        Self::new(valley.world().land.clone())
    }

    pub fn is_for(&self, land: &Arc<Land>) -> bool {
        Arc::ptr_eq(&self.land, land)
    }
}

impl Scenery {
    pub fn new(gpu: &Gpu, Groundwork { land, sheets: [valley, backdrop], stands, water }: Groundwork) -> Drawn<Self> {
        Ok(Self {
            stands,
            grounds: [Ground::new(gpu, valley)?, Ground::new(gpu, backdrop)?],
            water: Water::new(gpu, water)?,
            props: Props::new(gpu, &land.fixtures.props)?,
            height_range_m: height_range_m(&land.heights_m),
            shaded_for: None,
            felled: Vec::new(),
            canopy: canopy(&land),
            shadow_depths_m: land.heights_m.map(|_| 0.0),
            land,
        })
    }

    /// Whether `land` meets the far ranges as the present land does, so that [`Self::edited`] can take it.
    pub fn can_become(&self, land: &Land) -> bool {
        let [own, new] = [&self.land.heights_m, &land.heights_m];
        let edge = (0..own.side()).flat_map(|along| [along, along * own.side()]);
        (own.side(), own.spacing_m()) == (new.side(), new.spacing_m())
            && edge.into_iter().all(|index| own.values()[index] == new.values()[index])
    }

    /// Makes again only the part in which `land` differs.
    pub fn edited(mut self, gpu: &Gpu, land: Arc<Land>) -> Drawn<Self> {
        if let Some(changed) = Area::between(&self.land, &land) {
            let [Ground { mut sheet, .. }, backdrop] = self.grounds;
            ground::repaint(&mut sheet, &land, changed);
            self.stands[0].replant(land.plants(), &sheet, changed);
            self.grounds = [Ground::new(gpu, sheet)?, backdrop];
            let wet = water_reach(&land, changed);
            self.water.replace(gpu, wet, water_bodies(&land, wet))?;
            self.height_range_m = height_range_m(&land.heights_m);
            self.canopy = canopy(&land);
            self.shaded_for = None;
        }
        if !Arc::ptr_eq(&self.land.fixtures.props, &land.fixtures.props) {
            self.props = Props::new(gpu, &land.fixtures.props)?;
        }
        Ok(Self { land, ..self })
    }

    /// Takes out the trees that are felled, and puts back those that are not yet. True if there were any.
    pub fn fell(&mut self, works: &Works) -> bool {
        let felled: Vec<Plant> =
            works.cuts.iter().filter(|cut| cut.felled_tick.is_some()).map(|cut| cut.tree).collect();
        let before = std::mem::replace(&mut self.felled, felled);
        let changed = before.iter().chain(&self.felled).filter(|it| before.contains(it) != self.felled.contains(it));
        let corners = changed.map(|tree| (tree.position, tree.position)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let standing = self.land.plants().filter(|plant| !self.felled.contains(plant));
        corners
            .map(|(low, high)| self.stands[0].replant(standing, &self.grounds[0].sheet, Area { low, high }))
            .is_some()
    }

    /// Casts the mountains' shadows, unless the light is within `slack_rad` of where it was.
    pub fn shade(&mut self, gpu: &Gpu, toward_light: Vec3, slack_rad: f32) -> Drawn {
        if self.shaded_for.is_some_and(|last| last.distance(toward_light) <= slack_rad) {
            return Ok(());
        }
        self.shaded_for = Some(toward_light);
        let [valley, backdrop] = &mut self.grounds;
        let far_depths_m = shadow_depths(&backdrop.sheet, toward_light, |_| -1e4);
        let far_top_m = |point| {
            let on_sheet = point - backdrop.sheet.origin;
            backdrop.sheet.heights_m.sample(on_sheet) + far_depths_m.sample(on_sheet) - 6.0
        };
        self.shadow_depths_m = shadow_depths(&valley.sheet, toward_light, far_top_m);
        valley.set_shade(gpu, &self.shadow_depths_m)?;
        backdrop.set_shade(gpu, &far_depths_m)
    }

    /// How much a camera operator would open up for what is in focus. It follows from the lens's
    /// place alone, and not from earlier frames as a light meter's would.
    pub fn exposure_gain(&self, lens: &Lens, overcast: f32) -> f32 {
        // A wide lens takes in what is round it, and a long one only its subject.
        let is_wide = smoothstep(0.1, 0.4, lens.half_width());
        let focus = lens.position + lens.forward() * (lens.focus_m - (lens.focus_m - 60.0).max(0.0) * is_wide);
        let near = focus.xz().lerp(lens.position.xz(), is_wide);
        let canopy = self.canopy.smooth_sample(near).midpoint(self.canopy.smooth_sample(focus.xz()));
        let under_trees = smoothstep(0.15, 0.8, canopy)
            * smoothstep(25.0, 6.0, lens.position.y - self.land.ground_m(lens.position.xz()));
        let under_mountains = smoothstep(0.0, 25.0, self.shadow_depths_m.sample(focus.xz())) * (1.0 - overcast);
        1.0 + (1.7 - 1.2 * self.shaded_for.map_or(0.0, |light| light.y)) * under_trees + 0.45 * under_mountains
    }
}

fn canopy(land: &Land) -> Grid<f32> {
    const SQUARE_M: f32 = 32.0;
    let mut cover = Grid::from_fn((land.size_m() / SQUARE_M) as usize + 1, SQUARE_M, |_| 0.0);
    for tree in land.plants().filter(|plant| plant.kind.is_tree()) {
        let square = cover.index_at(tree.position);
        cover.values_mut()[square] += std::f32::consts::PI * (tree.crown_radius_m() / SQUARE_M).powi(2);
    }
    cover
}
