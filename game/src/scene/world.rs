//! Makes a world of a scene. Every error is a cause, for the caller to put after the file's name.

use super::{HideNode, SceneReader, props};
use glam::Vec3Swizzles;
use std::sync::Arc;
use wild::{World, land::SceneObjects};

impl SceneReader<'_> {
    /// With the meshes alone, which is all of them that is drawn.
    pub fn props(&self) -> Result<SceneObjects, String> {
        let mut fixtures = SceneObjects::default();
        fixtures.props = props::gather(self).into();
        fixtures.check().map(|()| fixtures)
    }

    /// With the land as it is stored. It is never grown again here, where a newer generator would move it.
    pub fn world(&self) -> Result<World, String> {
        let (_, valley, design) = self.valley()?;
        self.spec()?.check()?;
        if let Some((_, cause)) = self.fault(design) {
            return Err(cause);
        }
        let mut fixtures = self.props()?;
        fixtures.hides = self.all::<HideNode>().map(|(_, hide)| self.position(hide).xz()).collect();
        fixtures.camera_paths = self.all().map(|(_, path)| self.camera_path(path)).collect::<Result<_, _>>()?;
        let mut land = design.land().clone();
        if fixtures != land.fixtures {
            Arc::make_mut(&mut land).fixtures = fixtures;
        }
        Ok(World {
            seed: valley.seed,
            land,
            places: self.all().map(|(_, place)| self.place(place)).collect::<Result<_, _>>()?,
            spawn_areas: self.all().map(|(_, area)| self.spawn_area(area)).collect(),
            minds: valley.minds.iter().map(|row| (row.species.as_ref().into(), row.mind.as_ref().into())).collect(),
        })
    }
}
