use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    programs::Program,
    view::View,
};
use base::math::least;
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use glam::{Vec2, Vec3, Vec4};
use shapes::ground::{Area, WaterBody};
use wild::land::NO_WATER_M;

struct Tile {
    corner: Vec2,
    geometry: GpuGeometryBuffer,
    low: Vec3,
    high: Vec3,
    /// The middle and area of its still water.
    still: Option<(Vec3, f32)>,
}

pub struct Water(Vec<Tile>);

impl Water {
    pub fn new(gpu: &Gpu, bodies: Vec<WaterBody>) -> Drawn<Self> {
        let tiles = bodies.into_iter().map(|body| {
            let points = || body.mesh.vertices.iter().map(|vertex| vertex.position);
            let low = points().fold(Vec3::MAX, Vec3::min);
            let high = points().fold(Vec3::MIN, Vec3::max);
            Ok(Tile { corner: body.corner, geometry: gpu.geometry(&body.mesh, &[])?, low, high, still: body.still })
        });
        tiles.collect::<Drawn<_>>().map(Self)
    }

    /// `bodies` take the place of the tiles whose corners lie in `area`.
    pub fn replace(&mut self, gpu: &Gpu, area: Area, bodies: Vec<WaterBody>) -> Drawn {
        self.0.retain(|tile| !area.contains(tile.corner));
        self.0.extend(Self::new(gpu, bodies)?.0);
        Ok(())
    }

    /// The level of the still water that fills most of the view, if any is in it.
    pub fn mirror_level_m(&self, view: &View) -> Option<f32> {
        let mut levels: Vec<(f32, f32)> = Vec::new();
        for (middle, area_m2) in
            self.seen(view).filter_map(|tile| tile.still).filter(|(middle, _)| middle.y < view.eye.y)
        {
            let solid_angle = area_m2 * (view.eye.y - middle.y) / (view.eye.distance(middle) + 20.0).powi(3);
            match levels.iter_mut().find(|level| level.0 == middle.y) {
                Some(level) => level.1 += solid_angle,
                None => levels.push((middle.y, solid_angle)),
            }
        }
        least(levels, |level| -level.1).filter(|level| level.1 * view.focal_px().powi(2) > 40.0).map(|level| level.0)
    }

    /// The first `ripples` rows of the table are where animals stir it.
    pub fn draw(&self, gpu: &Gpu, target: &Target, view: &View, mirror_level_m: Option<f32>, ripples: usize) -> Drawn {
        let level = Vec4::new(mirror_level_m.unwrap_or(NO_WATER_M), ripples as f32, 0.0, 0.0);
        self.seen(view).try_for_each(|tile| {
            gpu.draw(target, Stroke::new(Program::Water, &tile.geometry).with(level).painted(Paint::Glass))
        })
    }

    /// As a solid, which hides what is under it.
    pub fn draw_depth(&self, gpu: &Gpu, target: &Target, view: &View) -> Drawn {
        let level = Vec4::X * NO_WATER_M;
        self.seen(view).try_for_each(|tile| gpu.draw(target, Stroke::new(Program::Water, &tile.geometry).with(level)))
    }

    fn seen(&self, view: &View) -> impl Iterator<Item = &Tile> {
        self.0.iter().filter(|tile| view.sees_box(tile.low, tile.high))
    }
}
