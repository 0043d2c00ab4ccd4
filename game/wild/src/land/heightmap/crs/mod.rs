//! Coordinate reference systems, as far as they decide how large a map is on the ground.

pub mod epsg;
pub mod prj;
mod unit;

pub use unit::LengthUnit;

use glam::{DVec2, Vec2};

const METRES_PER_DEGREE: f64 = 111_195.0;
/// The sphere of Web Mercator. An ellipsoid would change a length by under 1%.
const EQUATOR_RADIUS_M: f64 = 6_378_137.0;

/// A false northing is in the grid's unit.
#[derive(Clone, Copy, Debug)]
pub enum Projection {
    /// True to scale within a few parts in a thousand, as national grids and UTM are.
    Plane,
    /// Longitude and latitude.
    Geographic {
        unit_degrees: f64,
    },
    Mercator {
        false_northing: f64,
        equator_scale: f64,
    },
    Equirectangular {
        false_northing: f64,
        equator_scale: f64,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Crs {
    pub projection: Projection,
    /// Metres if the grid is in angles.
    pub grid_unit: LengthUnit,
    pub height_unit: Option<LengthUnit>,
    /// Whether the vertical axis points down.
    pub is_depth: bool,
}

impl Crs {
    pub const METRES: Self = Self::of(Projection::Plane);
    pub const DEGREES: Self = Self::of(Projection::Geographic { unit_degrees: 1.0 });
    pub const WEB_MERCATOR: Self = Self::of(Projection::Mercator { false_northing: 0.0, equator_scale: 1.0 });

    const fn of(projection: Projection) -> Self {
        Self { projection, grid_unit: LengthUnit::METRE, height_unit: None, is_depth: false }
    }
}

/// Where a raster lies, in the units of its system.
#[derive(Clone, Copy, Debug)]
pub struct Georeference {
    pub crs: Crs,
    /// The step east to the next column, and south to the next row.
    pub cell: DVec2,
    /// The northing or the latitude of the top edge.
    pub north: f64,
}

impl Georeference {
    /// A square of a web map, whose world is `2^zoom` tiles wide.
    pub fn web_tile(zoom: u32, row: u32, side: u32) -> Self {
        let world_m = std::f64::consts::TAU * EQUATOR_RADIUS_M;
        let tile_m = world_m / f64::from(1u32 << zoom);
        let north = world_m / 2.0 - f64::from(row) * tile_m;
        Self { crs: Crs::WEB_MERCATOR, cell: DVec2::splat(tile_m / f64::from(side)), north }
    }

    /// The size on the ground of a cell that is `rows` from the top edge.
    pub fn cell_m(&self, rows: f64) -> Vec2 {
        let northing = self.north - rows * self.cell.y;
        let unit_m = self.crs.grid_unit.metres;
        let metres_per_unit = match self.crs.projection {
            Projection::Plane => DVec2::splat(unit_m),
            // Meridians draw together toward the poles.
            Projection::Geographic { unit_degrees } => {
                DVec2::new(libm::cos((northing * unit_degrees).to_radians()), 1.0) * unit_degrees * METRES_PER_DEGREE
            }
            Projection::Mercator { false_northing, equator_scale } => {
                let radii = (northing - false_northing) * unit_m / (EQUATOR_RADIUS_M * equator_scale);
                // The cosine of the latitude is 1 / cosh(radii).
                DVec2::splat(unit_m / equator_scale / libm::cosh(radii))
            }
            Projection::Equirectangular { false_northing, equator_scale } => {
                let latitude_rad = (northing - false_northing) * unit_m / EQUATOR_RADIUS_M;
                DVec2::new(libm::cos(latitude_rad) / equator_scale, 1.0) * unit_m
            }
        };
        (self.cell * metres_per_unit).as_vec2()
    }
}
