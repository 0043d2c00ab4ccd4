//! Carries out the player's orders.

use base::math::least;
use film::ShotKind;
use glam::{Vec2, Vec3Swizzles};
use wild::{
    action::Action,
    life::{Animal, AnimalId},
};

use super::chores::Skip;
use super::picking::pick;
use super::{Game, Panel, Typing};
use crate::cameras::{MOST_KEYFRAMES, Mode, Path, Pose};
use crate::dials::{Dial, Dials};
use crate::files::saves;
use crate::keys::{Bindings, Control};
use crate::orders::{Order, Screen};
use crate::selection::Selection;
use crate::session::{SPEEDS, Session};

impl Game {
    pub(super) fn obey(&mut self, order: Order) {
        self.hands.idle_seconds = 0.0;
        match order {
            Order::Quit => self.quit(),
            Order::Back if self.chores.is_blocking() => self.give_up_waiting(),
            _ if self.chores.is_blocking() => {}
            _ if changes_the_valley(order) && self.session.as_ref().is_some_and(Session::is_match) => {
                self.notices.tell("Visitors are playing in this valley, so it can only be watched.");
            }
            Order::Nothing => {}
            Order::Control(control) => self.work(control),
            Order::Open(screen) => self.open(screen),
            Order::Back => self.go_back(),
            Order::Load(place) => self.load(place),
            Order::Turn(dial, way) => self.turn(dial, way),
            Order::TypeSeed => self.hands.typing = Some(Typing::Seed(None)),
            Order::Rebind(control) => self.hands.typing = Some(Typing::KeyFor(control)),
            Order::ResetKeys => {
                self.preferences.value.keys = Bindings::default();
                self.store_preferences();
            }
            Order::Page(page) => self.shown.page = page,
            Order::ShowChart(chart) => self.shown.chart = chart,
            Order::PlotSpecies(species) => self.shown.plotted.0 = species,
            Order::PlotGene(gene) => self.shown.plotted.1 = gene,
            Order::Select(id) => self.select(Some(Selection::Animal(id))),
            Order::Deselect => self.select(None),
            Order::Orbit => self.escort(true),
            Order::GoOnMap => self.go_on_map(),
            Order::FilmPath => self.fly_path(true),
            Order::TakePhoto => self.filming.wants_photo = true,
            Order::Render(clip) => self.render(clip),
            Order::CancelRender => self.cancel_render(),
        }
        self.note_camera();
    }

    pub(super) fn open(&mut self, screen: Screen) {
        if matches!(self.screen, Screen::Valley | Screen::Menu) {
            self.came_from = self.screen;
        }
        self.screen = screen;
        self.shown.page = 0;
        self.hands.focus = None;
        self.hands.over = None;
        self.saves = saves::list(&self.folders.saves());
        self.list_clips();
        self.notices.note(format!("{screen:?}."));
        if screen == Screen::Valley && !std::mem::replace(&mut self.has_entered, true) {
            let key = |control| self.preferences.value.keys.key_name(control);
            let camera = key(Control::NextCamera);
            let record = key(Control::Record);
            self.notices.tell(format!("{camera} takes the camera, {record} records, and a click inspects an animal."));
        }
    }

    fn go_back(&mut self) {
        match self.screen {
            Screen::Valley if self.dials().optics.is_some() => self.work(Control::Photo),
            Screen::Valley => self.open(Screen::Menu),
            Screen::Menu => self.open(Screen::Valley),
            Screen::Keys => self.open(Screen::Settings),
            _ => self.open(self.came_from),
        }
    }

    fn work(&mut self, control: Control) {
        let Some(session) = &mut self.session else { return };
        let speed = SPEEDS.iter().position(|&speed| speed == session.speed).unwrap_or(0);
        match control {
            Control::Forward | Control::Backward | Control::Left | Control::Right | Control::Up | Control::Down => {}
            Control::NextCamera => self.next_camera(),
            Control::NextAnimal => self.next_animal(),
            Control::Follow => self.escort(false),
            Control::BushShot => self.shoot(ShotKind::Bush),
            Control::HelicopterShot => self.shoot(ShotKind::Helicopter),
            Control::PovShot => self.shoot(ShotKind::Pov),
            Control::GoToStory => match session.tip() {
                Some(tip) => {
                    self.select(Some(Selection::Animal(tip.animal)));
                    self.shoot(ShotKind::Bush);
                }
                None => self.notices.tell("No story is about to happen elsewhere."),
            },
            Control::Pause => {
                session.is_paused ^= true;
                let state = if session.is_paused { "Paused" } else { "Running" };
                self.notices.note(format!("{state} at tick {}.", session.valley.tick()));
            }
            Control::Slower | Control::Faster => {
                let step = if control == Control::Faster { 1 } else { -1 };
                session.speed = SPEEDS[speed.saturating_add_signed(step).min(SPEEDS.len() - 1)];
                self.notices.note(format!("Speed {}.", session.speed));
            }
            Control::SkipToDawn => self.skip(Skip::Dawn),
            Control::SkipToSeason => self.skip(Skip::Season),
            Control::Regenerate => self.generate(None, true),
            Control::Save => self.save(),
            Control::Statistics => self.toggle(Panel::Statistics),
            Control::Map => self.toggle(Panel::Map),
            Control::Journal => self.open(Screen::Journal),
            Control::HideInterface => self.shown.is_interface_hidden ^= true,
            Control::FullScreen => self.turn(Dial::FullScreen, 1),
            Control::Record if session.recorder.rolling_seconds().is_some() => self.stop_recording(),
            Control::Record => {
                session.recorder.start();
                self.notices.note("Recording.");
            }
            Control::KeepLast => {
                let cutting = session.recorder.keep_last(session.cameras.sight, session.tick);
                self.keep_clip(cutting);
            }
            Control::Photo if matches!(session.cameras.mode, Mode::Photo(..)) => session.cameras.set_free(),
            Control::Photo => session.cameras.start_photo(),
            Control::AddKeyframe if session.cameras.path.positions().len() == MOST_KEYFRAMES => {
                self.notices.tell(format!("A path has {MOST_KEYFRAMES} keyframes at most."));
            }
            Control::AddKeyframe => {
                session.cameras.path.add(&session.cameras.sight.lens);
                self.notices.tell(format!("Keyframe {}.", session.cameras.path.positions().len()));
            }
            Control::FlyPath => self.fly_path(false),
            Control::ClearPath => session.cameras.path = Path::default(),
        }
    }

    fn toggle(&mut self, panel: Panel) {
        self.shown.panel = (self.shown.panel != Some(panel)).then_some(panel);
        self.chores.refresh_soon();
    }

    fn turn(&mut self, dial: Dial, way: i8) {
        let before = self.dials();
        let mut after = self.dials();
        after.turn(dial, way);
        self.notices.note(format!("{}: {}.", dial.name(), after.reading(dial)));
        let Dials { preferences, rules, optics, render } = after;
        if let Some(session) = &mut self.session {
            if let (Mode::Photo(_, set), Some(optics)) = (&mut session.cameras.mode, optics) {
                *set = optics;
            }
            if matches!(dial, Dial::DeathByAge | Dial::LowEnergy | Dial::SearchRadius) {
                std::sync::Arc::make_mut(&mut session.valley).amend(&rules.over(&self.workshop.maker.settings));
                session.cameras.replan();
            } else if dial == Dial::HideKills {
                session.cameras.replan();
            }
        }
        self.preferences.value = preferences;
        self.rules = rules;
        self.render_choice = render;
        // To fix the seed is to keep the valley that is there.
        if let (Dial::Seed, Some(session)) = (dial, &self.session) {
            self.preferences.value.seed = session.valley.world().seed.min(i64::MAX as u64);
        }
        if self.preferences.value != before.preferences {
            self.store_preferences();
        }
    }

    pub(super) fn store_preferences(&mut self) {
        let outcome = self.preferences.write();
        self.report_write(outcome);
    }

    pub(super) fn click_valley(&mut self) {
        let Some(session) = &mut self.session else { return };
        let place = (self.hands.pointer - self.canvas / 2.0) * Vec2::new(2.0, -2.0) / self.canvas.x;
        let (selection, point) = pick(session, place);
        match &mut session.cameras.mode {
            Mode::Photo(..) => {
                let lens = session.cameras.sight.lens;
                let depth_m = point.map_or(f32::MAX, |point| (point - lens.position).dot(lens.forward()));
                if let Mode::Photo(_, optics) = &mut session.cameras.mode {
                    optics.focus_at(depth_m);
                }
            }
            // Grass is everywhere, so a click on it closes what is open.
            _ if session.selection.is_some() && matches!(selection, Some(Selection::Grass(_))) => self.select(None),
            _ => self.select(selection),
        }
    }

    fn select(&mut self, selection: Option<Selection>) {
        let Some(session) = &mut self.session else { return };
        session.selection = selection;
        let title = session.title_of_selection();
        self.notices.note(format!("Selected: {}.", title.as_deref().unwrap_or("nothing")));
    }

    fn next_camera(&mut self) {
        let Some(session) = &mut self.session else { return };
        match &session.cameras.mode {
            Mode::Director | Mode::Photo(..) | Mode::Path { .. } => session.cameras.set_free(),
            Mode::Free(_) if session.selection.and_then(Selection::animal).is_some() => self.escort(false),
            Mode::Escort(escort) if !escort.is_circling => self.escort(true),
            Mode::Free(_) | Mode::Escort(_) | Mode::Shot { .. } => session.cameras.cut_to(Mode::Director),
        }
    }

    /// The nearest at first, then one of each species in turn.
    fn next_animal(&mut self) {
        let Some(session) = &self.session else { return };
        let last = session.selection.and_then(Selection::animal).and_then(|id| session.valley.animal(id));
        let count = session.valley.species().len();
        let next = match last {
            Some(last) => (1..=count).find_map(|step| {
                nearest(session, |id, species| species == (last.species + step) % count && id != last.id)
            }),
            None => nearest(session, |_, _| true),
        };
        if let Some(id) = next {
            self.select(Some(Selection::Animal(id)));
        }
        self.escort(false);
    }

    /// The selected animal; for want of one, the nearest is selected.
    fn subject(&mut self) -> Option<wild::tracks::Figure> {
        let session = self.session.as_ref()?;
        let chosen = session.selection.and_then(Selection::animal).or(session.cameras.animal());
        let figure = chosen.or_else(|| nearest(session, |_, _| true)).and_then(|id| session.now().figure(id));
        match &figure {
            Some(figure) if chosen.is_none() => self.select(Some(Selection::Animal(figure.id))),
            Some(_) => {}
            None => self.notices.tell("There is no animal to be seen."),
        }
        figure
    }

    fn escort(&mut self, is_circling: bool) {
        if let (Some(figure), Some(session)) = (self.subject(), &mut self.session) {
            session.cameras.escort(&figure, is_circling, &session.valley);
        }
    }

    fn shoot(&mut self, kind: ShotKind) {
        if let (Some(figure), Some(session)) = (self.subject(), &mut self.session) {
            session.cameras.shoot(&figure, kind, &session.valley);
        }
    }

    fn go_on_map(&mut self) {
        if let (Some(session), Some(hit)) = (&mut self.session, self.hands.over) {
            let terrain = session.valley.terrain();
            let spot = hit.within.clamp(Vec2::ZERO, Vec2::ONE) * terrain.land.size_m();
            session.cameras.fly_from(Pose::over(spot, terrain, 45.0));
        }
    }

    fn fly_path(&mut self, is_filmed: bool) {
        let Some(session) = &mut self.session else { return };
        if session.cameras.path.positions().len() < 2 {
            let key = self.preferences.value.keys.key_name(Control::AddKeyframe);
            return self
                .notices
                .tell(format!("A path needs two keyframes or more. {key} adds one where the camera is."));
        }
        session.cameras.cut_to(Mode::Path { seconds: 0.0 });
        session.is_paused = false;
        if is_filmed && session.recorder.rolling_seconds().is_none() {
            session.recorder.start();
            self.filming.is_on_path = true;
        }
    }
}

fn changes_the_valley(order: Order) -> bool {
    use Control::{Faster, Regenerate, Save, SkipToDawn, SkipToSeason, Slower};
    matches!(
        order,
        Order::Load(_)
            | Order::Control(Slower | Faster | SkipToDawn | SkipToSeason | Regenerate | Save)
            | Order::Turn(Dial::DeathByAge | Dial::LowEnergy | Dial::SearchRadius, _)
    )
}

/// The wanted animal that is out in the open and nearest to what the camera looks at.
fn nearest(session: &Session, is_wanted: impl Fn(AnimalId, usize) -> bool) -> Option<AnimalId> {
    let valley = &session.valley;
    let lens = &session.cameras.sight.lens;
    let looked_at = lens.position + lens.forward() * lens.focus_m.min(300.0);
    let is_out = |animal: &&Animal| animal.is_alive() && animal.action != Action::Hide;
    let is_shown = |animal: &&Animal| session.now().reel.track(animal.id).is_some_and(|it| it.covers(session.tick));
    let wanted = valley.animals().iter().filter(is_out).filter(is_shown).filter(|it| is_wanted(it.id, it.species));
    least(wanted, |animal| animal.position.distance(looked_at.xz())).map(|animal| animal.id)
}
