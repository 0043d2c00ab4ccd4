//! The engine as the film's camera. It keeps nothing that shows, so any frame can be drawn alone.

use crate::{
    Quality,
    draw::shader_sources,
    host::{Host, SceneHandles, unseen_window},
};
use base::{Error, Progress, Result, data::Data, store};
use film::Moment;
use fyrox::gui::font::BUILT_IN_FONT;
use glam::UVec2;
use image::RgbImage;
use output::{Camera, FrameSize};
use std::{env, fs, sync::Arc};
use wild::{catalog::Species, land::Land};

/// The engine's own font, as a TrueType file.
pub fn title_font() -> &'static [u8] {
    BUILT_IN_FONT.data_source.as_ref().map_or(&[], |source| &source.bytes)
}

/// How pictures are to be taken. What is left open is chosen to suit the renderer found.
#[derive(Clone, Copy, Debug, Default)]
pub struct PictureOptions {
    pub size: Option<FrameSize>,
    pub quality: Option<Quality>,
}

/// Takes pictures of one land through an invisible window. A process can open only one.
pub struct OffscreenCamera {
    host: Host,
    handles: SceneHandles,
    species: Arc<[Species]>,
    null_camera: NullCamera,
}

impl OffscreenCamera {
    pub fn open(
        land: Arc<Land>,
        species: Arc<[Species]>,
        data: &Data,
        picture: PictureOptions,
        progress: &mut dyn Progress,
    ) -> Result<Self> {
        let mut host = Host::open(unseen_window(), data, picture.quality)?;
        let usual_size = if host.has_gpu { FrameSize::new(1920, 1080) } else { FrameSize::new(640, 360) };
        let size = picture.size.unwrap_or(usual_size);
        if picture.size.is_none() || picture.quality.is_none() {
            let found = if host.has_gpu { "Found a GPU" } else { "Found no GPU" };
            progress.say(&format!(
                "{found}: drawing {size} at {} quality. --size and --quality change that.",
                host.quality
            ));
        }
        let handles = SceneHandles::add(&mut host.engine, land);
        host.set_render_target(handles, UVec2::new(size.width, size.height))?;
        let null_camera = NullCamera::new(size, host.quality, data)?;
        Ok(Self { host, handles, species, null_camera })
    }

    pub fn size(&self) -> FrameSize {
        self.null_camera.size
    }

    pub fn null_camera(&self) -> NullCamera {
        self.null_camera.clone()
    }

    /// Which animal each pixel of a moment shows, with the silhouette of one.
    pub fn mask(&self, moment: &Moment, outlined: wild::life::AnimalId) -> Result<film::Mask> {
        self.host.mask(self.handles, &self.species, moment, outlined)
    }

    pub fn photograph(&mut self, moment: Moment) -> Result<RgbImage> {
        let size = UVec2::new(self.size().width, self.size().height);
        self.host.draw(self.handles, &self.species, moment, size)?;
        self.host.read_picture(self.handles, size)
    }
}

impl Camera for OffscreenCamera {
    fn size(&self) -> FrameSize {
        self.size()
    }

    fn quality(&self) -> String {
        self.null_camera.quality()
    }

    fn exposures(&self) -> u32 {
        self.null_camera.exposures()
    }

    fn fingerprint(&self) -> Result<String> {
        self.null_camera.fingerprint()
    }

    fn driver(&self) -> String {
        self.host.driver.clone()
    }

    fn photograph(&mut self, moment: Moment) -> Result<RgbImage> {
        self.photograph(moment)
    }
}

/// Knows all that a [`OffscreenCamera`] knows of its frames, but draws none and needs no display.
#[derive(Clone)]
pub struct NullCamera {
    size: FrameSize,
    quality: Quality,
    shaders: String,
}

impl NullCamera {
    pub fn new(size: FrameSize, quality: Quality, data: &Data) -> Result<Self> {
        Ok(Self { size, quality, shaders: shader_sources(data)? })
    }
}

impl Camera for NullCamera {
    fn size(&self) -> FrameSize {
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
