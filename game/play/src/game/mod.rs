//! The game's state, and one frame of it.

mod chores;
mod filming;
mod hands;
mod obey;
mod picking;

use std::path::PathBuf;
use std::sync::Arc;

use base::Result;
use film::Moment;
use glam::Vec2;
use sound::Listening;
use wild::life::{Gene, Valley};

use crate::behaviour::Sighting;
use crate::cameras::Mode;
use crate::charts::Chart;
use crate::dials::Dials;
use crate::files::Folders;
use crate::files::journal::Journal;
use crate::files::kept::Kept;
use crate::files::preferences::{Preferences, QualityChoice, Rules};
use crate::files::saves::{self, Save};
use crate::input::Input;
use crate::making::{Maker, Prepare, Workshop};
use crate::notices::Notices;
use crate::orders::Screen;
use crate::rendering::Program;
use crate::session::{Manners, Minds, Session};
use crate::stocktake::Stocktake;
use crate::view::LEAST_CANVAS;
use chores::Chores;
use filming::Filming;
pub(crate) use hands::{Hands, Typing};

/// After a longer frame, the valley falls behind the clock rather than never catching up.
const LONGEST_FRAME_SECONDS: f64 = 1.0;

/// How the game is to begin.
pub struct Start {
    pub maker: Maker,
    /// None leaves it to the seed setting.
    pub seed: Option<u64>,
    /// The maker's settings came from a file, and so outrank the settings screen's.
    pub has_own_settings: bool,
    pub skips_menu: bool,
    pub folders: Folders,
    pub program: Program,
}

pub struct Game {
    workshop: Workshop,
    program: Program,
    pub(crate) folders: Folders,
    pub(crate) preferences: Kept<Preferences>,
    pub(crate) journal: Kept<Journal>,
    pub(crate) rules: Rules,
    render_choice: (usize, usize),
    pub(crate) session: Option<Session>,
    /// Whether the player has been in this valley, or has only seen it behind the menu.
    pub(crate) has_entered: bool,
    pub(crate) screen: Screen,
    /// Where Esc leads from a screen that both the menu and the valley open.
    came_from: Screen,
    pub(crate) shown: Shown,
    pub(crate) hands: Hands,
    pub(crate) chores: Chores,
    pub(crate) filming: Filming,
    pub(crate) notices: Notices,
    pub(crate) saves: Vec<Save>,
    /// The clips whose files are there, newest first, by their places in the journal.
    pub(crate) clips: Vec<usize>,
    pub(crate) canvas: Vec2,
    frame_seconds: f64,
    is_heard: bool,
    is_over: bool,
}

/// What the player has open.
pub(crate) struct Shown {
    pub(crate) panel: Option<Panel>,
    pub(crate) is_interface_hidden: bool,
    pub(crate) page: usize,
    pub(crate) chart: Chart,
    pub(crate) plotted: (usize, Gene),
    pub(crate) stocktake: Stocktake,
    /// Lately in the picture, and not yet in the journal.
    pub(crate) novelty: Option<Sighting>,
}

/// They share the left of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Statistics,
    Map,
}

impl Game {
    pub fn new(start: Start, prepare: Prepare) -> Self {
        let Start { maker, seed, has_own_settings, skips_menu, folders, program } = start;
        let mut notices = Notices::default();
        let (preferences, unread) = Kept::<Preferences>::open(folders.preferences());
        unread.inspect(|error| {
            notices.warn(format!("The settings are left at their defaults, and the file is kept. {error}"))
        });
        let (journal, unread) = Kept::<Journal>::open(folders.journal());
        unread.inspect(|error| notices.warn(format!("The journal starts empty, and its file is kept. {error}")));
        let mut game = Self {
            rules: match preferences.value.valley {
                _ if has_own_settings => Rules::of(&maker.settings),
                kept => Rules { people: maker.settings.people.or(kept.people), ..kept },
            },
            workshop: Workshop { maker: Arc::new(maker), prepare },
            program,
            preferences,
            journal,
            render_choice: (2, 1),
            session: None,
            has_entered: false,
            screen: Screen::Menu,
            came_from: Screen::Menu,
            shown: Shown {
                panel: None,
                is_interface_hidden: false,
                page: 0,
                chart: Chart::Biomes,
                plotted: (0, Gene::Speed),
                stocktake: Stocktake::default(),
                novelty: None,
            },
            hands: Hands::default(),
            chores: Chores::default(),
            filming: Filming::default(),
            notices,
            saves: saves::list(&folders.saves()),
            clips: Vec::new(),
            folders,
            canvas: LEAST_CANVAS,
            frame_seconds: 1.0 / 60.0,
            is_heard: false,
            is_over: false,
        };
        game.generate(seed, skips_menu);
        game
    }

    pub fn take(&mut self, input: Input) {
        self.handle(input);
    }

    /// Plays one frame that lasted `seconds`, on a canvas of this size. An error ends the game.
    pub fn update(&mut self, seconds: f64, canvas: Vec2, minds: &mut Minds) -> Result<()> {
        self.canvas = canvas;
        self.frame_seconds += (seconds - self.frame_seconds) * (seconds * 2.0).min(1.0);
        let seconds = seconds.clamp(0.0, LONGEST_FRAME_SECONDS);
        let steering = self.steering(seconds as f32);
        let manners = self.manners();
        let is_halted = self.chores.is_blocking();
        if let Some(session) = self.session.as_mut().filter(|_| !is_halted) {
            let mourned = session.mourned;
            session.play(seconds, &steering, minds)?;
            if session.mourned != mourned {
                self.notices.note("The selected animal is now a carcass.");
            }
            session.unsaved_seconds += if self.has_entered { seconds } else { 0.0 };
            if let Err(error) = session.look_ahead(manners) {
                self.chores.is_voiceless = true;
                self.notices.warn(format!("The narrator goes on in subtitles alone: {error}"));
            }
        }
        if self.session.is_some() {
            self.notices.age(seconds as f32);
        }
        self.do_chores(seconds)?;
        self.session.iter_mut().for_each(|session| session.cast(manners.hides_kills));
        Ok(())
    }

    /// None until the first valley is made.
    pub fn valley(&self) -> Option<&Arc<Valley>> {
        self.session.as_ref().map(|session| &session.valley)
    }

    /// What to draw.
    pub fn moment(&self) -> Option<Moment> {
        self.session.as_ref().map(Session::moment)
    }

    /// How the moment is to sound.
    pub fn listening(&self) -> Listening {
        let Preferences { voice_volume, music_volume, valley_volume, .. } = self.preferences.value;
        let session = self.session.as_ref().filter(|_| !self.chores.is_blocking());
        Listening {
            speed: session.map_or(0.0, Session::running_speed) as f32,
            volumes: [voice_volume, music_volume, valley_volume],
            line: session.filter(|_| self.screen == Screen::Valley).and_then(Session::line),
        }
    }

    /// Lines are given a voice only while a sound device takes what is played.
    pub fn set_heard(&mut self, is_heard: bool) {
        self.is_heard = is_heard;
    }

    pub fn quality(&self) -> QualityChoice {
        self.preferences.value.quality
    }

    pub fn is_full_screen(&self) -> bool {
        self.preferences.value.full_screen
    }

    /// What has happened since the last call, a line for each.
    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices.log)
    }

    /// Whether the valley stands still behind a progress bar.
    pub fn is_waiting(&self) -> bool {
        self.chores.is_blocking()
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn frames_per_second(&self) -> f64 {
        1.0 / self.frame_seconds.max(1e-4)
    }

    pub(crate) fn dials(&self) -> Dials {
        let optics = self.session.as_ref().and_then(|session| match session.cameras.mode {
            Mode::Photo(_, optics) => Some(optics),
            _ => None,
        });
        Dials { preferences: self.preferences.value.clone(), rules: self.rules, optics, render: self.render_choice }
    }

    fn manners(&self) -> Manners {
        let Preferences { hide_kills, voice_volume, .. } = self.preferences.value;
        Manners { hides_kills: hide_kills, is_voiced: self.is_heard && voice_volume > 0.0 && !self.chores.is_voiceless }
    }

    /// Tells where a file that could not be read was put, or why nothing was written.
    fn report_write(&mut self, outcome: Result<Option<PathBuf>>) {
        match outcome {
            Ok(None) => {}
            Ok(Some(aside)) => self.notices.tell(format!("The file that did not open is kept as {}", aside.display())),
            Err(error) => self.notices.warn(error),
        }
    }
}
