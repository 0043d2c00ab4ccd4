use super::Tiff;
use crate::land::heightmap::crs::{Crs, LengthUnit, Projection, epsg, prj};
use tiff::tags::Tag;

const MODEL_TYPE: u16 = 1024;
const ANGULAR_UNITS: u16 = 2054;
const PROJECTED_CRS: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;

const GEOGRAPHIC_MODEL: u16 = 2;
const MERCATOR_METHOD: u16 = 7;
const EQUIRECTANGULAR_METHOD: u16 = 17;
const USER_DEFINED: u16 = 32767;

/// The keys in which a GeoTIFF gives its coordinate system.
pub struct GeoKeys {
    directory: Vec<u16>,
    doubles: Vec<f64>,
    /// ArcGIS describes some systems in a citation alone.
    cited: Option<Crs>,
}

impl GeoKeys {
    pub fn read(tiff: &mut Tiff) -> Self {
        let citations = tiff.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default();
        Self {
            directory: tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default(),
            // A list of one number comes back as that number.
            doubles: tiff
                .get_tag_f64_vec(Tag::GeoDoubleParamsTag)
                .or_else(|_| tiff.get_tag_f64(Tag::GeoDoubleParamsTag).map(|only| vec![only]))
                .unwrap_or_default(),
            cited: citations.split('|').find_map(|citation| prj::parse(citation.split_once("ESRI PE String")?.1)),
        }
    }

    pub fn has_grid_unit(&self) -> bool {
        self.code(LINEAR_UNITS).is_some()
    }

    pub fn has_vertical_crs(&self) -> bool {
        self.code(VERTICAL_CRS).or(self.code(VERTICAL_UNITS)).is_some()
    }

    /// A key for a unit overrides the unit that a system's code implies.
    pub fn crs(&self) -> Crs {
        let cited = self.cited.unwrap_or(Crs::METRES);
        let vertical = self.code(VERTICAL_CRS);
        let height_unit_m = self.code(VERTICAL_UNITS).and_then(epsg::length_unit_m);
        let height_unit_m = height_unit_m.or(vertical.and_then(epsg::height_unit_m));
        let height_unit = height_unit_m.map(|metres| LengthUnit { metres }).or(cited.height_unit);
        let is_depth = vertical.is_some_and(epsg::is_depth) || cited.is_depth;
        if self.code(MODEL_TYPE) == Some(GEOGRAPHIC_MODEL) {
            let unit_degrees = self.code(ANGULAR_UNITS).map_or(1.0, epsg::angle_unit_degrees);
            let projection = Projection::Geographic { unit_degrees };
            return Crs { projection, height_unit, is_depth, ..Crs::DEGREES };
        }

        let projected = self.code(PROJECTED_CRS).filter(|&code| code != USER_DEFINED);
        let grid_unit_m = match self.code(LINEAR_UNITS) {
            Some(USER_DEFINED) => self.double(LINEAR_UNIT_SIZE),
            unit => unit.and_then(epsg::length_unit_m),
        };
        let metres = grid_unit_m.or(projected.map(epsg::grid_unit_m)).unwrap_or(cited.grid_unit.metres);
        let false_northing = self.double(FALSE_NORTHING).unwrap_or(0.0);
        let true_at_degrees = self.double(STANDARD_PARALLEL).unwrap_or(0.0);
        let equator_scale = self.double(SCALE_AT_ORIGIN).unwrap_or(1.0) * libm::cos(true_at_degrees.to_radians());
        let projection = match self.code(PROJECTION_METHOD) {
            Some(MERCATOR_METHOD) => Projection::Mercator { false_northing, equator_scale },
            Some(EQUIRECTANGULAR_METHOD) => Projection::Equirectangular { false_northing, equator_scale },
            _ if self.cited.is_some() => cited.projection,
            _ => projected.map_or(Projection::Plane, epsg::projection),
        };
        Crs { projection, grid_unit: LengthUnit { metres }, height_unit, is_depth }
    }

    /// 0 stands for "undefined".
    fn code(&self, key: u16) -> Option<u16> {
        self.entry(key, 0).filter(|&code| code != 0)
    }

    fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.entry(key, Tag::GeoDoubleParamsTag.to_u16())?)).copied()
    }

    /// The value itself if `tag` is 0, and else its index in that tag.
    fn entry(&self, key: u16, tag: u16) -> Option<u16> {
        let mut entries = self.directory.as_chunks().0.iter().skip(1);
        entries.find_map(|&[found, place, _, value]| (found == key && place == tag).then_some(value))
    }
}
