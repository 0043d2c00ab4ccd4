//! A biome's song as the Inspector shows it. It is stored as one packed blob.

use super::SongName;
use base::store::packed::Format;
use fyrox::core::{
    reflect::prelude::*,
    type_traits::prelude::*,
    visitor::{BinaryBlob, error::VisitError, prelude::*},
};
use wild::catalog::Singer;

const FORMAT: Format = Format { name: "bird song", tag: *b"WILDSONG", migrations: &[] };

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Singers {
    /// 32 at most.
    pub singers: Vec<SingerRow>,
}

#[derive(Clone, Debug, PartialEq, Reflect, TypeUuidProvider)]
#[type_uuid(id = "e58a3c1f-b4d7-4260-9fa3-6d12c7b0e894")]
pub struct SingerRow {
    pub song: SongName,
    /// 30 to 10,000 Hz.
    #[reflect(display_name = "Pitch (Hz)", min_value = 30.0, max_value = 10000.0, step = 50.0, precision = 0)]
    pub pitch_hz: f32,
    /// How often one is heard: 0 to 60.
    #[reflect(display_name = "Per minute", min_value = 0.0, max_value = 60.0, step = 0.5, precision = 1)]
    pub per_minute: f32,
    /// With none, it sings all day.
    pub hours: Vec<HourRange>,
    /// The names of seasons, with commas between them. With none, it sings all year.
    pub seasons: String,
    /// Whether it is heard only near water.
    pub by_water: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, TypeUuidProvider)]
#[type_uuid(id = "0b6f94d3-27ae-4c81-a5d0-f93e8c4172b6")]
pub struct HourRange {
    /// 0 to 24.
    #[reflect(min_value = 0.0, max_value = 24.0, step = 0.5, precision = 1)]
    pub from: f32,
    /// 0 to 24. It may be past midnight.
    #[reflect(min_value = 0.0, max_value = 24.0, step = 0.5, precision = 1)]
    pub to: f32,
}

impl Default for SingerRow {
    fn default() -> Self {
        let (song, hours, seasons, by_water) = Default::default();
        Self { song, pitch_hz: 3000.0, per_minute: 5.0, hours, seasons, by_water }
    }
}

impl Singers {
    pub(super) fn of(singers: &[Singer]) -> Self {
        let row = |singer: &Singer| SingerRow {
            song: singer.song.to_string().into(),
            pitch_hz: singer.pitch_hz.0,
            per_minute: singer.per_minute,
            hours: singer.hours().map(|[from, to]| HourRange { from, to }).collect(),
            seasons: Vec::from_iter(singer.seasons.iter().map(|name| name.as_str())).join(", "),
            by_water: singer.by_water,
        };
        Self { singers: singers.iter().map(row).collect() }
    }

    /// The error is a cause.
    pub(super) fn read(&self) -> Result<Vec<Singer>, String> {
        let singer = |row: &SingerRow| {
            let hours = row.hours.iter().map(|range| [range.from, range.to]);
            let mut singer = Singer::new(row.song.as_ref().parse()?, row.pitch_hz, row.per_minute, hours);
            let seasons = row.seasons.split(',').map(str::trim).filter(|name| !name.is_empty());
            singer.seasons = seasons.map(str::parse).collect::<Result<_, String>>()?;
            singer.by_water = row.by_water;
            Ok(singer)
        };
        self.singers.iter().map(singer).collect()
    }
}

impl Visit for Singers {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = FORMAT.pack(&self.read().map_err(VisitError::User)?);
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        *self = Self::of(&FORMAT.unpack::<Vec<Singer>>(&bytes).map_err(VisitError::User)?);
        Ok(())
    }
}
