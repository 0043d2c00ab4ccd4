//! The game: the valley in a window, under the live director or a free camera.

mod controls;
mod director;
mod free_camera;
mod live;
mod speaker;

pub use live::LiveValley;
pub(crate) use live::{AnimalScript, Tick};

use crate::{
    Picture,
    draw::drawing_failed,
    host::{Host, has_display},
};
use controls::Controls;
use director::LiveDirector;
use free_camera::FreeCamera;
use fyrox::{dpi::PhysicalSize, window::WindowAttributes};
use glam::UVec2;
use speaker::Speaker;
use std::time::{Duration, Instant};
use wild::{Error, Progress, Result, TICKS_PER_SECOND, catalog::Data, life::Valley};

/// After a longer stall than this, the valley does not try to catch up.
const LONGEST_FRAME_SECONDS: f64 = 1.0;
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// Runs until the window is closed or `is_stopped` says so.
pub fn play(
    valley: Valley,
    data: &Data,
    picture: Picture,
    progress: &mut dyn Progress,
    is_stopped: &dyn Fn() -> bool,
) -> Result<()> {
    if !has_display() {
        return Err(Error::Failed(
            "play needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set; `wildreel film` needs none".into(),
        ));
    }
    let (width, height) = picture.size.unwrap_or((960, 540));
    let window = WindowAttributes::default().with_title("Wildreel").with_inner_size(PhysicalSize::new(width, height));
    let mut host = Host::open(window, data, picture.quality)?;
    progress.say(&format!("Playing at {} quality. Tab swaps between the director and a free camera.", host.quality));
    let mut director = LiveDirector::new(&valley);
    let mut live = LiveValley::new(&mut host.engine, valley);
    let speaker = Speaker::new(&mut host.engine.scenes[live.set.scene].graph, live.valley())?;
    let (mut controls, mut free_camera) = (Controls::default(), None::<FreeCamera>);
    let (mut tick, mut last_frame) = (0.0, None::<Instant>);
    loop {
        controls.read(&host.poll());
        if controls.quits || is_stopped() {
            return Ok(());
        }
        let seconds = last_frame
            .replace(Instant::now())
            .map_or(0.0, |last| last.elapsed().as_secs_f64().min(LONGEST_FRAME_SECONDS));
        tick += seconds * TICKS_PER_SECOND as f64;
        // The picture lies between the last two ticks.
        while live.valley().tick() as f64 <= tick {
            live.step(&mut host.engine)?;
        }
        director = director.at(tick)?;
        let mut moment = director.moment(&live.recent, &live.wear, tick);
        if controls.swaps_camera {
            free_camera = free_camera.is_none().then(|| FreeCamera::from_lens(&moment.lens));
            progress.say(if free_camera.is_some() {
                "Free camera: WASD, Space and Shift fly; hold the right button to look."
            } else {
                "Director."
            });
        }
        if let Some(camera) = &mut free_camera {
            camera.fly(&controls, live.valley().terrain(), seconds as f32);
            (moment.lens, moment.figures) = (camera.lens(), live.recent.figures(tick));
        }
        speaker.follow(&moment);
        let size: (u32, u32) = host.engine.graphics_context.as_initialized_ref().window.inner_size().into();
        if size.0 > 0 && size.1 > 0 {
            if size != host.renderer().get_frame_size() {
                host.engine.set_frame_size(size).map_err(drawing_failed)?;
            }
            host.draw(live.set, live.valley().species(), moment, UVec2::from(size))?;
        }
        // A hidden window gets no vertical sync to wait for.
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(last_frame.map_or(Duration::ZERO, |start| start.elapsed())));
    }
}
