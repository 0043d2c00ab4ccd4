//! What a scene's valley node holds. Any change here, or in a type within, takes a migration.

use super::{Design, Draft, GeneratedLand, LandSpec, edits::Edits, water::Flow};
use crate::{
    Place, SpawnArea,
    land::{Land, generate::Pool, migrations::add_plants_and_region},
};
use base::store::packed::{Document, Failure, Format};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The land is stored too, so that no later change to the code can move it.
#[derive(Serialize, Deserialize)]
struct StoredDesign {
    draft: StoredDraft,
    /// None if it is the base's.
    land: Option<Arc<Land>>,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    #[serde(rename = "wishes")]
    spec: LandSpec,
    base: Arc<GeneratedLand>,
    edits: Edits,
    flow: Arc<Flow>,
    places: Vec<Place>,
    spawn_areas: Vec<SpawnArea>,
}

impl Design {
    pub const FORMAT: Format =
        Format { name: "land", tag: *b"WILDLAND", migrations: &[from_version_1, from_version_2] };

    pub fn pack(&self) -> Vec<u8> {
        let Draft { spec, base, edits, flow, places, spawn_areas } = self.draft.clone();
        let land = Some(self.land.clone()).filter(|land| *land != base.land);
        Self::FORMAT.pack(&StoredDesign { draft: StoredDraft { spec, base, edits, flow, places, spawn_areas }, land })
    }

    /// The error is a cause, for the caller to put after the file's name.
    pub fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let StoredDesign { draft, land } = Self::FORMAT.unpack(bytes)?;
        let StoredDraft { spec, base, edits, flow, places, spawn_areas } = draft;
        let land = land.unwrap_or_else(|| base.land.clone());
        base.land.check().and(land.check()).and(spec.check())?;
        let is_whole = land.heights_m.matches(&base.land.heights_m)
            && [&land, &base.land].iter().all(|land| land.biomes.len() == spec.biomes.len())
            && base.pools.iter().all(Pool::is_valid)
            && flow.is_valid()
            && base.imported.as_ref().is_none_or(|relief| relief.is_whole() && relief.size_m() >= 64.0)
            && edits.is_valid();
        let design = Self { draft: Draft { spec, base, edits, flow, places, spawn_areas }, land };
        is_whole.then_some(design).ok_or_else(|| "the layers of its land do not fit together".into())
    }
}

fn from_version_1(design: &mut Document) -> Result<(), Failure> {
    ["draft.base.land", "land"].into_iter().try_for_each(|path| add_plants_and_region(design, path))
}

/// No water flowed, and every lake was round.
fn from_version_2(design: &mut Document) -> Result<(), Failure> {
    const NONE: [u8; 0] = [];
    design.add_field("draft.wishes", "rivers", NONE)?;
    design.add_field("draft.wishes.lakes.*", "outline", NONE)?;
    design.add_field("draft.edits.*", "over_lake_m", NONE)?;
    design.add_field("draft.edits.*", "trails", NONE)?;
    design.add_field("draft.edits.*", "lets_water_flow", false)?;
    design.add_field("draft", "flow", Flow::default())
}
