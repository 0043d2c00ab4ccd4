//! The editor's settings and layout. Its own are made for a room, and ours for a valley.

use crate::ui::panel;
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    gui::{
        Orientation,
        dock::{
            DockingManagerMessage,
            config::{MultiWindowDescriptor, SplitTilesDescriptor, TileContentDescriptor, TileDescriptor},
        },
    },
    renderer::QualitySettings,
};
use fyroxed_base::{Editor, settings::Settings};

const FAR_M: f32 = 16_000.0;

/// For a folder in which the editor has no settings yet.
pub fn first_settings() -> Settings {
    let mut settings = Settings::default();
    suit_valleys(&mut settings);
    settings.windows.window_size = Vector2::new(1600.0, 900.0);
    // Our pass lights the picture, so the engine's effects would only cost time.
    settings.graphics.quality = QualitySettings { fxaa: false, ..QualitySettings::low() };
    settings.debugging.show_bounds = false;
    settings.build.profiles.truncate(1);
    settings.build.profiles.iter_mut().for_each(|profile| profile.name = "Wildreel".into());
    settings
}

/// Leaves alone a camera that already sees far enough.
pub fn suit_valleys(settings: &mut Settings) {
    // Work in the background must be able to end while the user is in another window.
    settings.general.suspend_unfocused_editor = false;
    if settings.graphics.z_far < FAR_M {
        settings.graphics.z_near = 0.5;
        settings.graphics.z_far = FAR_M;
        settings.graphics.draw_grid = false;
        settings.camera.speed = 120.0;
        settings.camera.zoom_speed = 20.0;
        settings.camera.zoom_range = 0.0..1000.0;
    }
}

/// It smooths only a few icons, and with no GPU it makes the whole interface several times slower to draw.
pub fn turn_off_multisampling(editor: &mut Editor) {
    if let GraphicsContext::Uninitialized(wanted) = &mut editor.engine.graphics_context {
        wanted.msaa_sample_count = None;
    }
}

/// Docks our panel, unless the user has saved a layout that has it.
pub fn lay_out(editor: &mut Editor) {
    let tile = |content| Box::new(TileDescriptor { content });
    let window = |name: &str| tile(TileContentDescriptor::Window(name.into()));
    let split = |orientation, splitter, children| {
        tile(TileContentDescriptor::SplitTiles(SplitTilesDescriptor { splitter, orientation, children }))
    };
    let names = ["AssetBrowser", "CommandStackPanel", "LogPanel", "AudioPanel"].map(Into::into).into();
    let tabs = tile(TileContentDescriptor::MultiWindow(MultiWindowDescriptor { index: 0, names }));
    let left = split(Orientation::Vertical, 0.3, [window("WorldOutliner"), window(panel::NAME)]);
    let middle = split(Orientation::Vertical, 0.76, [window("SceneViewer"), tabs]);
    let right = split(Orientation::Horizontal, 0.7, [middle, window("Inspector")]);
    editor.default_layout.root_tile_descriptor = Some(*split(Orientation::Horizontal, 0.2, [left, right]));
    if !format!("{:?}", editor.settings.windows.layout).contains(panel::NAME) {
        let layout = DockingManagerMessage::Layout(editor.default_layout.clone());
        editor.engine.user_interfaces.first().send(editor.docking_manager, layout);
    }
}
