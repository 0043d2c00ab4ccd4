//! Everything that a click or a key can ask of the game.

use crate::{controls::bindings::Control, statistics::maps::MapLayer, ui::settings::GameSetting};
use wild::life::{AnimalId, Gene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Valley,
    Menu,
    Instructions,
    Settings,
    Keys,
    Saves,
    Journal,
    Clips,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum UiCommand {
    /// A panel's background, which keeps a click from the valley behind it.
    Nothing,
    Control(Control),
    Open(Screen),
    Back,
    Quit,
    /// By its place in the list of saves.
    Load(usize),
    /// Turns a setting one step up or down.
    Adjust(GameSetting, i8),
    TypeSeed,
    Rebind(Control),
    ResetKeys,
    Page(usize),
    Select(AnimalId),
    Deselect,
    Orbit,
    ShowMapLayer(MapLayer),
    GoOnMap,
    PlotSpecies(usize),
    PlotGene(Gene),
    FilmPath,
    TakePhoto,
    /// By the clip's number.
    Render(u32),
    CancelRender,
}
