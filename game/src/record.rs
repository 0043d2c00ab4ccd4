//! The engine as the film's camera. It keeps nothing that shows, so any frame can be drawn alone.

use crate::{
    Quality,
    draw::shader_sources,
    host::{Host, Set, unseen_window},
    scene,
};
use base::{Error, Progress, Result, data::Data, store};
use film::Moment;
use fyrox::gui::font::BUILT_IN_FONT;
use glam::UVec2;
use image::RgbImage;
use output::Camera;
use std::{env, fs, sync::Arc};
use wild::{catalog::Species, land::Land};

/// The engine's own font, as a TrueType file.
pub fn title_font() -> &'static [u8] {
    BUILT_IN_FONT.data_source.as_ref().map_or(&[], |source| &source.bytes)
}

/// How pictures are to be taken. What is left open is chosen to suit the renderer found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picture {
    pub size: Option<(u32, u32)>,
    pub quality: Option<Quality>,
}

/// Takes pictures of one land through an invisible window. A process can open only one.
pub struct Studio {
    host: Host,
    set: Set,
    species: Arc<[Species]>,
    size: UVec2,
    stand_in: StandIn,
}

impl Studio {
    pub fn open(
        land: Arc<Land>,
        species: Arc<[Species]>,
        data: &Data,
        picture: Picture,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let mut host = Host::open(unseen_window(), data, picture.quality)?;
        let (width, height) = picture.size.unwrap_or(if host.has_gpu { (1920, 1080) } else { (640, 360) });
        if picture.size.is_none() || picture.quality.is_none() {
            let found = if host.has_gpu { "Found a GPU" } else { "Found no GPU" };
            progress.say(&format!(
                "{found}: drawing {width}x{height} at {} quality. --size and --quality change that.",
                host.quality
            ));
        }
        let set = Set::add(&mut host.engine, scene::of_land(land));
        let size = UVec2::new(width, height);
        host.aim(set, size)?;
        let stand_in = StandIn::new((width, height), host.quality, data)?;
        Ok(Self { host, set, species, size, stand_in })
    }

    pub fn size(&self) -> (u32, u32) {
        self.size.into()
    }

    pub fn stand_in(&self) -> StandIn {
        self.stand_in.clone()
    }

    /// Which animal each pixel of a moment shows, with the silhouette of one.
    pub fn mask(&self, moment: &Moment, outlined: wild::life::AnimalId) -> Result<film::Mask> {
        self.host.mask(self.set, &self.species, moment, outlined)
    }

    pub fn photograph(&mut self, moment: Moment) -> Result<RgbImage> {
        self.host.draw(self.set, &self.species, moment, self.size)?;
        self.host.read_picture(self.set, self.size)
    }
}

impl Camera for Studio {
    fn size(&self) -> (u32, u32) {
        self.size()
    }

    fn quality(&self) -> String {
        self.stand_in.quality()
    }

    fn exposures(&self) -> u32 {
        self.stand_in.exposures()
    }

    fn fingerprint(&self) -> Result<String> {
        self.stand_in.fingerprint()
    }

    fn driver(&self) -> String {
        self.host.driver.clone()
    }

    fn photograph(&mut self, moment: Moment) -> Result<RgbImage> {
        self.photograph(moment)
    }
}

/// Knows all that a [`Studio`] knows of its frames, but draws none and needs no display.
#[derive(Clone)]
pub struct StandIn {
    size: (u32, u32),
    quality: Quality,
    shaders: String,
}

impl StandIn {
    pub fn new(size: (u32, u32), quality: Quality, data: &Data) -> Result<Self> {
        Ok(Self { size, quality, shaders: shader_sources(data)? })
    }
}

impl Camera for StandIn {
    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn quality(&self) -> String {
        self.quality.to_string()
    }

    fn exposures(&self) -> u32 {
        self.quality.budget().exposures
    }

    fn fingerprint(&self) -> Result<String> {
        // On Linux this is the running program even when a new build has taken its name.
        let program = fs::read("/proc/self/exe").or_else(|_| fs::read(env::current_exe()?));
        let program =
            program.map_err(|cause| Error::Failed(format!("Wildreel cannot read its own program: {cause}")))?;
        Ok([&program, self.shaders.as_bytes()].map(store::fingerprint).concat())
    }

    fn driver(&self) -> String {
        String::new()
    }

    fn photograph(&mut self, _: Moment) -> Result<RgbImage> {
        Err(Error::Failed("this job only joins frames, and cannot draw one".into()))
    }
}
