//! `farm`: settles the picture here, so that nodes of different kinds all draw the same one.

use crate::{arguments, console::print_json, source, values::is_video};
use base::{Error, Progress, Result, data::Data};
use output::{
    CacheSettings, Camera, RenderRequest,
    farm::{Farm, check_slurm},
};
use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

pub fn submit(request: &arguments::FarmArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let out = absolute(&request.out.path)?;
    let frames_folder = is_video(&request.out.path)?.then(|| out.with_extension("frames"));
    let episode = source::episode(&request.episode)?;
    let data = built_in.overridden_by_any(request.data.as_deref())?;
    check_slurm()?;
    let camera = game::PictureOptions { shape: episode.shape, ..request.look.picture() }.settle(&data, progress)?;
    let size = camera.size();
    let quality = camera.quality();
    let rate = request.fps;
    let mut render_command = vec![source::own_program()?.into(), "render".into(), absolute(&request.episode)?.into()];
    let picture = [format!("--size={size}"), format!("--quality={quality}"), format!("--fps={rate}")];
    render_command.extend(picture.map(OsString::from));
    if let Some(folder) = &request.data {
        render_command.extend(["--data".into(), absolute(folder)?.into()]);
    }
    let render_request = RenderRequest {
        out: &out,
        rate,
        frames: None,
        source_frames: frames_folder.as_deref(),
        sound: None,
        stems: None,
        clips: None,
        finish: Default::default(),
        replace: request.out.replace(),
        cache: CacheSettings::of_user(0.0),
    };
    let farm =
        Farm { render_command, frames_per_task: request.frames_per_task, sbatch_options: &request.sbatch_options };
    print_json(&farm.submit(&episode, &camera, game::title_font(), &render_request, progress)?)
}

pub(super) fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| Error::file(path, cause))
}
