//! A picture of each biome and of each kind of plant, to paint or to plant with.

use crate::ui::widgets::{column, label, wrapped};
use base::data::Embedded;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{pool::Handle, uuid::Uuid},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface,
        button::{Button, ButtonBuilder},
        image::ImageBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        utils::make_simple_tooltip,
        widget::{WidgetBuilder, WidgetMessage},
    },
    resource::texture::{
        TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource, TextureResourceExtension,
    },
};
use glam::UVec2;
use image::{DynamicImage, RgbImage};
use play::Job;
use shapes::plants::Swatches;
use std::collections::BTreeMap;
use wild::{
    catalog::{Biome, PlantKind},
    design::{Design, Tool},
};

const PICTURE_PX: UVec2 = UVec2::new(52, 42);

pub struct Palette {
    pub page: Handle<UiNode>,
    pub buttons: Vec<(Handle<Button>, Tool)>,
    /// Of the biomes, and of the plants.
    shelves: [Handle<UiNode>; 2],
    /// What the last job was for.
    asked: (BTreeMap<u64, Biome>, Vec<Embedded<PlantKind>>),
    job: Option<Job<[Vec<Swatch>; 2]>>,
}

struct Swatch {
    name: String,
    tool: Tool,
    picture: RgbImage,
}

impl Palette {
    pub fn new(context: &mut BuildContext) -> Self {
        let shelves = [wrapped(context, []), wrapped(context, [])];
        let [paint, plant] = ["Paint a biome", "Plant"].map(|words| label(context, words).to_base());
        let page = column(context, [paint, shelves[0], plant, shelves[1]]);
        Self { page, buttons: Vec::new(), shelves, asked: Default::default(), job: None }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn follow(&mut self, ui: &mut UserInterface, design: &Design) {
        if let Some(Ok(swatches)) = Job::collect(&mut self.job) {
            self.buttons.clear();
            for (shelf, swatches) in self.shelves.into_iter().zip(swatches) {
                let buttons: Vec<_> = swatches.into_iter().map(|swatch| swatch.button(&mut ui.build_ctx())).collect();
                ui.send(shelf, WidgetMessage::ReplaceChildren(buttons.iter().map(|it| it.0.to_base()).collect()));
                self.buttons.extend(buttons);
            }
        }
        let land = design.land();
        if self.asked.0 != design.spec().biomes || self.asked.1 != land.plant_kinds {
            self.asked = (design.spec().biomes.clone(), land.plant_kinds.clone());
            let (biomes, kinds) = self.asked.clone();
            let region = land.region.clone();
            self.job = Some(crate::worker::start(move |_| {
                let swatches = Swatches::new(&kinds, &region, PICTURE_PX);
                let of_biome = |(number, biome): (u64, Biome)| Swatch {
                    picture: swatches.of_biome(&biome),
                    name: biome.name,
                    tool: Tool::Paint(number),
                };
                let of_plant = |(picture, kind): (RgbImage, &Embedded<PlantKind>)| Swatch {
                    name: kind.name().to_string(),
                    tool: Tool::Plant(kind.name()),
                    picture,
                };
                Ok([
                    biomes.into_iter().map(of_biome).collect(),
                    swatches.of_plants().zip(&kinds).map(of_plant).collect(),
                ])
            }));
        }
    }
}

impl Swatch {
    fn button(self, context: &mut BuildContext) -> (Handle<Button>, Tool) {
        let kind = TextureKind::Rectangle { width: PICTURE_PX.x, height: PICTURE_PX.y };
        let bytes = DynamicImage::from(self.picture).into_rgba8().into_raw();
        let texture =
            TextureResource::from_bytes(Uuid::new_v4(), kind, TexturePixelKind::RGBA8, bytes, ResourceKind::Embedded);
        if let Some(texture) = &texture {
            // The default filters blur pixels that are shown one to one.
            texture.data_ref().set_minification_filter(TextureMinificationFilter::Linear);
            texture.data_ref().set_anisotropy_level(1.0);
        }
        let sized = WidgetBuilder::new().with_width(PICTURE_PX.x as f32).with_height(PICTURE_PX.y as f32);
        let picture =
            ImageBuilder::new(sized.with_margin(Thickness::top(2.0))).with_opt_texture(texture).build(context);
        let name = self.name.replace('_', " ");
        let caption = TextBuilder::new(WidgetBuilder::new()).with_text(&name).with_font_size(11.0.into());
        let caption = caption.with_horizontal_text_alignment(HorizontalAlignment::Center).build(context);
        let content =
            StackPanelBuilder::new(WidgetBuilder::new().with_child(picture).with_child(caption)).build(context);
        let widget = WidgetBuilder::new().with_width(PICTURE_PX.x as f32 + 6.0).with_margin(Thickness::uniform(1.0));
        let widget = widget.with_tooltip(make_simple_tooltip(context, &name));
        (ButtonBuilder::new(widget).with_content(content).build(context), self.tool)
    }
}
