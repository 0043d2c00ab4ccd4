//! The game's window: it feeds the game with input, and draws the valley and the interface.

mod audio;
mod canvas;
mod input;
mod label;
mod live;
mod shape_widget;
mod textures;
mod valley_scene;

pub use live::LiveValley;

use crate::{
    PictureOptions,
    host::{Host, find_display},
};
use base::{Error, Progress, Result};
use canvas::UiCanvas;
use draw::{PreparedLandscape, Quality, driver_failed};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    dpi::{LogicalSize, PhysicalSize, Size},
    gui::UserInterface,
    window::{CursorGrabMode, Fullscreen, WindowAttributes},
};
use glam::UVec2;
use input::InputReader;
use play::{DynamicResolution, Game, GameOptions, Input, POSTER_PX, QualityChoice};
use sound::ListenerState;
use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};
use valley_scene::ValleyScene;
use wild::life::Valley;

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// A hidden window gets no vertical sync to wait for.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
const SHORTEST_STILL_FRAME: Duration = Duration::from_millis(25);
/// A progress bar needs few frames, and the work behind it needs the processor.
const SHORTEST_WAITING_FRAME: Duration = Duration::from_millis(60);

/// After a slower frame than this, the answer to a press is shown before the valley is drawn again.
const SLOW_FRAME_SECONDS: f64 = 0.06;

/// The game in a window. A process can open only one.
pub struct GameWindow {
    pub game: Game,
    valley_scene: Option<ValleyScene>,
    /// Each new stage's, made on the thread that made its valley or read its clip.
    prepared: mpsc::Receiver<PreparedLandscape>,
    /// Those of the valley and of the clip that is shown, so that going between them is quick.
    landscapes: Vec<PreparedLandscape>,
    ui: Handle<UserInterface>,
    canvas: UiCanvas,
    input_reader: InputReader,
    resolution: DynamicResolution,
    /// What `--quality` asked for. It holds until the setting is changed.
    asked: Option<(Quality, QualityChoice)>,
    /// Whether this frame only answers a press, over the last picture of the valley.
    is_answering: bool,
    is_pointer_held: bool,
    is_full_screen: bool,
    host: Host,
}

/// Runs until the player quits or `is_stopped` says so.
pub fn play(
    start: GameOptions,
    picture: PictureOptions,
    progress: &mut dyn Progress,
    is_stopped: &dyn Fn() -> bool,
) -> Result<()> {
    let mut window = GameWindow::open(start, picture)?;
    progress.say(&format!("Playing at {} quality.", window.host.quality));
    let mut last_start = Instant::now();
    while !window.game.is_over() {
        let seconds = std::mem::replace(&mut last_start, Instant::now()).elapsed().as_secs_f64();
        let outcome = window.frame(seconds);
        // Whatever ends the game, the valley and any clip are kept.
        if outcome.is_err() || is_stopped() {
            window.game.take(Input::Close);
        }
        window.game.take_log().iter().for_each(|line| progress.say(line));
        outcome?;
        let shortest = match window.valley_scene.as_ref().is_some_and(ValleyScene::is_settled) {
            _ if window.game.is_waiting() => SHORTEST_WAITING_FRAME,
            true => SHORTEST_STILL_FRAME,
            false => SHORTEST_FRAME,
        };
        std::thread::sleep(shortest.saturating_sub(last_start.elapsed()));
    }
    Ok(())
}

impl GameWindow {
    pub fn open(start: GameOptions, picture: PictureOptions) -> Result<Self> {
        if !find_display() {
            return Err(Error::Failed(
                "play needs a display, and neither DISPLAY nor WAYLAND_DISPLAY names one that answers; `wildreel film` needs none"
                    .into(),
            ));
        }
        crate::host::memory::give_back_large_blocks();
        let data = start.spec.data.clone();
        let (sender, prepared) = mpsc::channel();
        // The receiver is gone only once the window is.
        let game = Game::new(
            start,
            Arc::new(move |stage, tell| {
                drop(sender.send(PreparedLandscape::for_play(&stage.land, &stage.species, tell)))
            }),
        );
        let size =
            picture.size.map_or(Size::from(USUAL_SIZE), |size| PhysicalSize::new(size.width, size.height).into());
        let attributes = WindowAttributes::default().with_title("Wildreel").with_inner_size(size);
        let mut host = Host::open(attributes, &data, picture.quality.or(chosen(game.quality())))?;
        let mut ui = UserInterface::new(Vector2::repeat(1.0));
        let canvas = UiCanvas::new(&mut ui);
        Ok(Self {
            asked: picture.quality.map(|quality| (quality, game.quality())),
            game,
            valley_scene: None,
            prepared,
            landscapes: Vec::new(),
            ui: host.engine.user_interfaces.add(ui),
            canvas,
            input_reader: InputReader::new(),
            resolution: if host.driver.is_gpu() {
                DynamicResolution::default()
            } else {
                DynamicResolution::starting_small()
            },
            is_answering: false,
            is_pointer_held: false,
            is_full_screen: false,
            host,
        })
    }

    /// Reads the player's input, plays `seconds`, and draws.
    pub fn frame(&mut self, seconds: f64) -> Result<()> {
        let has_press = self.read_input();
        self.is_answering = has_press && !self.is_answering && seconds > SLOW_FRAME_SECONDS;
        self.apply_window_modes();
        let engine = &mut self.host.engine;
        let valley_scene = &mut self.valley_scene;
        let window_px =
            UVec2::from(<(u32, u32)>::from(engine.graphics_context.as_initialized_ref().window.inner_size()));
        if self.game.is_over() {
            return Ok(());
        }
        self.canvas.resize(&mut engine.user_interfaces[self.ui], window_px.max(UVec2::ONE));
        let no_scene = || Error::Failed("the valley has no scene".into());
        let mut decide_all =
            |valley: &Arc<Valley>| valley_scene.as_mut().ok_or_else(no_scene)?.live.think(engine, valley);
        self.game.update(seconds, self.canvas.size(), &mut decide_all)?;
        self.sync_scene()?;
        // A window that is minimised has no size.
        if window_px.min_element() > 0 { self.draw(seconds, window_px) } else { Ok(()) }
    }

    /// Gives whether anything was pressed.
    fn read_input(&mut self) -> bool {
        let events = self.host.poll();
        let has_press = events.iter().any(InputReader::is_press);
        for event in events {
            let ui = &mut self.host.engine.user_interfaces[self.ui];
            // On a slow machine, an earlier click of this frame may have changed what is under this one.
            if InputReader::is_aimed(&event) {
                self.canvas.show(ui, self.game.view(), 0.0);
                self.input_reader.point(&mut self.game, &self.canvas, ui);
            }
            self.input_reader.read(&event, &mut self.game);
        }
        self.input_reader.point(&mut self.game, &self.canvas, &self.host.engine.user_interfaces[self.ui]);
        self.input_reader.read_pads(&mut self.game);
        has_press
    }

    /// Has the window fill the screen and hold the pointer, or not, as the player wants.
    fn apply_window_modes(&mut self) {
        let window = &self.host.engine.graphics_context.as_initialized_ref().window;
        let is_looking = self.input_reader.is_looking();
        let is_full_screen = self.game.is_full_screen();
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            window.set_fullscreen(is_full_screen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::replace(&mut self.is_pointer_held, is_looking) != is_looking {
            window.set_cursor_visible(!is_looking);
            // Each system has one way or the other. With neither, looking still works.
            let ways: &[_] =
                if is_looking { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
            let _ = ways.iter().any(|&way| window.set_cursor_grab(way).is_ok());
        }
    }

    fn sync_scene(&mut self) -> Result<()> {
        let Some((valley, stage)) = self.game.valley().zip(self.game.stage()) else { return Ok(()) };
        self.valley_scene.take_if(|scene| !scene.is_for(valley)).into_iter().for_each(|old| old.remove(&mut self.host));
        if self.valley_scene.as_ref().is_some_and(|scene| scene.stage.is(&stage)) {
            return Ok(());
        }
        self.landscapes.extend(self.prepared.try_iter());
        self.landscapes.retain(|it| it.is_for(&stage.land) || it.is_for(&valley.world().land));
        self.landscapes
            .iter()
            .filter(|it| it.is_for(&stage.land))
            .for_each(|prepared| self.host.offer(prepared.clone()));
        match &mut self.valley_scene {
            Some(scene) => scene.stage = stage,
            None => self.valley_scene = Some(ValleyScene::new(&mut self.host, valley, stage)?),
        }
        Ok(())
    }

    fn draw(&mut self, seconds: f64, window_px: UVec2) -> Result<()> {
        let host = &mut self.host;
        let game = &mut self.game;
        if window_px != host.renderer().get_frame_size().into() {
            host.engine.set_frame_size(window_px.into()).map_err(driver_failed)?;
        }
        self.asked.take_if(|asked| asked.1 != game.quality());
        let choice = self.asked.map(|asked| asked.0).or(chosen(game.quality()));
        let (Some(valley_scene), Some(moment)) = (&mut self.valley_scene, game.moment()) else {
            self.canvas.show(&mut host.engine.user_interfaces[self.ui], game.view(), seconds as f32);
            return host.engine.render().map_err(driver_failed);
        };
        let quality = choice.unwrap_or(Quality::suited_to(&host.driver));
        if quality != host.quality {
            host.play_at(quality)?;
        }
        let listener = ListenerState { speed: game.speed() as f32, volumes: game.volumes(), line: game.spoken_line() };
        game.set_heard(valley_scene.audio.follow(&valley_scene.stage, &moment, listener));
        if game.wants_photo() {
            game.keep_photo(valley_scene.photograph(host, &moment, window_px)?);
        }
        if let Some(moment) = game.wanted_poster() {
            game.keep_poster(valley_scene.snapshot(host, moment, POSTER_PX.into())?);
        }

        // To ask for a quality is to put the picture before the frame rate.
        let fewest_lines = match choice {
            None | Some(Quality::Rough | Quality::Draft) => 270,
            Some(Quality::Good) => 540,
            Some(Quality::Best) => u32::MAX,
        };
        // A frame that drew no valley says nothing of how long one takes.
        let seconds_drawing = (!valley_scene.is_settled()).then_some(seconds);
        let resized = valley_scene.resize(host, self.resolution.size(seconds_drawing, window_px, fewest_lines))?;
        let ui = &mut host.engine.user_interfaces[self.ui];
        resized.into_iter().for_each(|picture| self.canvas.set_backdrop(ui, picture));
        self.canvas.show(ui, game.view(), seconds as f32);
        if self.is_answering {
            valley_scene.show_last(host, &moment)
        } else {
            valley_scene.draw(host, &moment, game.is_halted())
        }
    }
}

fn chosen(choice: QualityChoice) -> Option<Quality> {
    match choice {
        QualityChoice::Automatic => None,
        QualityChoice::Draft => Some(Quality::Draft),
        QualityChoice::Good => Some(Quality::Good),
        QualityChoice::Best => Some(Quality::Best),
    }
}
