//! The dialogs that ask for a new valley or for a file.

use crate::ui::{
    controls::is_click,
    widgets::{button, column, dropdown, label, named, show_dialog, spaced},
};
use base::store::Name;
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, UserInterface,
        button::Button,
        dropdown_list::DropdownList,
        file_browser::{
            FileSelector, FileSelectorBuilder, FileSelectorMessage, FileSelectorMode, FileType, PathFilter,
        },
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder},
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use std::path::{Path, PathBuf};
use wild::{
    catalog::{Biome, Catalog, Settings},
    land::Generator,
};

/// What the user has asked for in a dialog.
pub enum Answer {
    Grow { generator: Generator, region: Name, heightmap: Option<PathBuf> },
    OpenScene(PathBuf),
    AddBiome(PathBuf),
    SaveBiome(PathBuf, Box<Biome>),
}

pub struct Dialogs {
    window: Handle<Window>,
    seed: Handle<NumericUpDown<u64>>,
    size_m: Handle<NumericUpDown<u64>>,
    region: Handle<DropdownList>,
    regions: Vec<Name>,
    grow: Handle<Button>,
    heightmaps: Handle<FileSelector>,
    scenes: Handle<FileSelector>,
    biomes: Handle<FileSelector>,
    saving: Option<(Handle<FileSelector>, Biome)>,
}

impl Dialogs {
    pub fn new(context: &mut BuildContext, catalog: &Catalog) -> Self {
        let number = |value, low, high, step| {
            let field = NumericUpDownBuilder::<u64>::new(spaced().with_height(22.0));
            field.with_value(value).with_min_value(low).with_max_value(high).with_step(step)
        };
        let seed = number(2, 0, u64::MAX, 1).build(context);
        let size_m = number(2048, 512, 8192, 64).build(context);
        let regions: Vec<Name> = catalog.region_names().collect();
        let names: Vec<String> = regions.iter().map(Name::to_string).collect();
        let region = dropdown(context, &names, regions.iter().position(|&name| name == catalog.region.name()));
        let grow = button(context, "Grow", "The valley opens in a tab of its own");
        let fields = [("Seed", seed.to_base()), ("Size (m)", size_m.to_base()), ("Region", region.to_base())].map(
            |(name, field)| {
                let name = label(context, name);
                named(context, name, field)
            },
        );
        let content = column(context, fields.into_iter().chain([grow.to_base()]));
        let window = closed_window("New valley", 280.0, 138.0).with_content(content).build(context);
        let heightmaps = selector("Choose a heightmap", &["png", "tif", "tiff", "asc", "hgt", "zip"]).build(context);
        Self {
            window,
            seed,
            size_m,
            region,
            regions,
            grow,
            heightmaps,
            scenes: selector("Open a scene", &["rgs"]).build(context),
            biomes: selector("Choose a biome", &["toml"]).build(context),
            saving: None,
        }
    }

    pub fn ask_for_seed(&self, ui: &UserInterface) {
        show_dialog(ui, self.window.to_base());
    }

    pub fn ask_for_heightmap(&self, ui: &UserInterface) {
        show_dialog(ui, self.heightmaps.to_base());
    }

    pub fn ask_for_scene(&self, ui: &UserInterface) {
        show_dialog(ui, self.scenes.to_base());
    }

    pub fn ask_for_biome(&self, ui: &UserInterface) {
        show_dialog(ui, self.biomes.to_base());
    }

    pub fn ask_where_to_save_biome(&mut self, ui: &mut UserInterface, biome: Biome) {
        let mode =
            FileSelectorMode::Save { default_file_name: format!("{}.toml", biome.name.replace(' ', "_")).into() };
        // A selector takes its file's name only when it is built.
        let selector = selector("Save the biome", &["toml"]).with_mode(mode).build(&mut ui.build_ctx());
        show_dialog(ui, selector.to_base());
        if let Some((last, _)) = self.saving.replace((selector, biome)) {
            ui.send(last, WidgetMessage::Remove);
        }
    }

    pub fn handle_message(&self, message: &UiMessage, ui: &UserInterface) -> Option<Answer> {
        let chosen = |selector| match message.data() {
            Some(FileSelectorMessage::Commit(path)) if message.destination() == selector => Some(path.clone()),
            _ => None,
        };
        let grow = |heightmap| {
            let mut settings = Settings::default();
            settings.valley_size_m = *ui[self.size_m].value as f32;
            let region = self.regions[ui[self.region].selection.unwrap_or(0)];
            Answer::Grow { generator: Generator::new(*ui[self.seed].value, &settings), region, heightmap }
        };
        if is_click(message, self.grow) {
            ui.send(self.window, WindowMessage::Close);
            return Some(grow(None));
        }
        let saving = self.saving.as_ref().and_then(|(selector, biome)| Some((chosen(*selector)?, biome.clone())));
        (chosen(self.heightmaps).map(Some).map(grow))
            .or(chosen(self.scenes).map(Answer::OpenScene))
            .or(chosen(self.biomes).map(Answer::AddBiome))
            .or(saving.map(|(path, biome)| Answer::SaveBiome(path, Box::new(biome))))
    }
}

fn closed_window(title: &str, width: f32, height: f32) -> WindowBuilder {
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(width).with_height(height));
    window.with_title(WindowTitle::text(title)).can_minimize(false).can_maximize(false).open(false)
}

fn selector(title: &str, extensions: &[&str]) -> FileSelectorBuilder {
    let types = extensions.iter().map(FileType::new_extension);
    let here = std::path::absolute(Path::new(".")).unwrap_or_default();
    let selector = FileSelectorBuilder::new(closed_window(title, 520.0, 520.0));
    selector.with_filter(types.fold(PathFilter::new(), PathFilter::with_file_type)).with_path(here)
}
