//! Makes frames from their recipes, drawing only the plates that the cache lacks.

use super::{
    Camera, Rate,
    cache::{Cache, Shelf},
    camera::{expose, instants},
    keyed_png,
    layout::{Layout, Plate, Recipe},
    lettering::{Card, Style},
    typeface::Typefaces,
};
use base::{Error, Progress, Result, store};
use film::{Episode, Moment};
use image::RgbImage;
use std::{collections::BTreeMap, fs, ops::Range, path::Path};

/// How many of a film's frames had to be drawn, and how many came from earlier work.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub drawn: u64,
    pub reused: u64,
}

pub(super) struct Lab<'a> {
    pub cache: Cache,
    pub rate: Rate,
    pub tally: Tally,
    pub driver: String,
    /// The fingerprint of the episode's.
    pub footage: String,
    /// Shared by every cut of one footage at one size, quality and rate.
    pub label: String,
    /// A folder of finished frames, which are taken in place of any drawing.
    pub prints: Option<&'a Path>,
    episode: &'a Episode,
    camera: &'a mut dyn Camera,
    /// Stands for all that every frame of the film depends on.
    stock: String,
    cards: BTreeMap<(Style, String), Card>,
}

impl<'a> Lab<'a> {
    pub fn new(episode: &'a Episode, camera: &'a mut dyn Camera, rate: Rate, cache: Cache) -> Result<Self> {
        let footage = episode.footage_fingerprint();
        let (width, height) = camera.size();
        let quality = camera.quality();
        Ok(Self {
            cache,
            rate,
            tally: Tally::default(),
            driver: camera.driver(),
            label: format!("{width}x{height} at {quality} quality and {rate} fps, of footage {footage}"),
            stock: format!("{footage} {width} {height} {quality} {}", camera.fingerprint()?),
            footage,
            prints: None,
            episode,
            camera,
            cards: BTreeMap::new(),
        })
    }

    pub fn size(&self) -> (u32, u32) {
        self.camera.size()
    }

    /// Sets the title and every caption, ready for the recipes that name them.
    pub fn set_words(&mut self, layout: &Layout, font: &[u8], progress: &mut dyn Progress) -> Result<()> {
        let mut typefaces = Typefaces::new(font)?;
        let title = layout.title.map(|title| (Style::Title, title));
        let captions = layout.spans.iter().filter_map(|span| Some((Style::Caption, span.caption()?)));
        for (style, text) in title.into_iter().chain(captions) {
            self.cards.entry((style, text.to_owned())).or_insert_with(|| {
                let (font, shown) = typefaces.suit(text, progress);
                Card::new(font, &shown, style, self.camera.size())
            });
        }
        Ok(())
    }

    /// Changes with anything but the driver that would change the frame's pixels.
    pub fn key(&self, recipe: &Recipe) -> String {
        let plate_key = |plate| self.plate_key(plate, &self.moments(plate));
        let outgoing = recipe.outgoing.map(|(plate, share)| (plate_key(plate), share));
        let cards: Vec<_> =
            recipe.cards.iter().map(|&(style, text, opacity)| (&self.card(style, text).fingerprint, opacity)).collect();
        let parts = format!("{} {outgoing:?} {cards:?} {}", plate_key(recipe.plate), recipe.brightness);
        store::fingerprint(parts.as_bytes())
    }

    /// Changes with any edit of the episode, and with all else that would change a video of these frames.
    pub fn cut_key(&self, frames: &Range<u64>) -> String {
        let title = &self.episode.title;
        let shots = self.episode.shots();
        store::fingerprint(format!("{} {} {frames:?} {title:?} {shots:?}", self.stock, self.rate).as_bytes())
    }

    pub fn develop(&mut self, recipe: &Recipe) -> Result<RgbImage> {
        if let Some((folder, frame)) = self.prints.zip(recipe.number) {
            let path = folder.join(keyed_png::name_of(frame));
            self.tally.reused += 1;
            let print = keyed_png::read(&path, &self.key(recipe), self.size());
            return print.ok_or_else(|| Error::file(&path, "is damaged; delete it, and have it drawn again"));
        }
        let (mut picture, mut was_drawn) = self.plate(recipe.plate)?;
        if let Some((plate, share)) = recipe.outgoing {
            let (outgoing, is_new) = self.plate(plate)?;
            was_drawn |= is_new;
            for (level, &other) in picture.iter_mut().zip(outgoing.iter()) {
                *level = (f32::from(*level) * (1.0 - share) + f32::from(other) * share).round() as u8;
            }
        }
        for &(style, text, opacity) in &recipe.cards {
            self.card(style, text).lay_over(&mut picture, opacity);
        }
        if recipe.brightness < 1.0 {
            picture.iter_mut().for_each(|level| *level = (f32::from(*level) * recipe.brightness).round() as u8);
        }
        *if was_drawn { &mut self.tally.drawn } else { &mut self.tally.reused } += 1;
        Ok(picture)
    }

    fn card(&self, style: Style, text: &str) -> &Card {
        &self.cards[&(style, text.to_owned())]
    }

    fn moments(&self, plate: Plate) -> Vec<Moment> {
        let (width, height) = self.size();
        let moment = |seconds| self.episode.moment_in(plate.shot, seconds, width as f32 / height as f32);
        instants(self.camera, self.rate, plate.frame).map(moment).collect()
    }

    fn plate_key(&self, plate: Plate, moments: &[Moment]) -> String {
        let described = moments.iter().map(|Moment { lens, figures, conditions, wear: _, works: _, seconds }| {
            // The footage, the story and the time decide the ground's wear, people's works and each animal's pose.
            let cast: Vec<_> = figures.iter().map(|figure| figure.id.0).collect();
            format!("{lens:?} {cast:?} {conditions:?} {seconds}")
        });
        store::fingerprint(
            format!("{} {:?} {}", self.stock, plate.shot.story, described.collect::<String>()).as_bytes(),
        )
    }

    /// The picture, and whether it had to be drawn.
    fn plate(&mut self, plate: Plate) -> Result<(RgbImage, bool)> {
        let moments = self.moments(plate);
        let key = self.plate_key(plate, &moments);
        let name = format!("{}.png", store::fingerprint(format!("{key} {}", self.driver).as_bytes()));
        let kept = self.cache.find(Shelf::Plates, &name).and_then(|path| keyed_png::read(&path, &key, self.size()));
        if let Some(picture) = kept {
            return Ok((picture, false));
        }
        let picture = expose(self.camera, moments)?;
        let draft = self.cache.scratch("plate.png");
        // A plate only saves time, so the film goes on if there is no room for it.
        let written = keyed_png::encode(&picture, &key).and_then(|bytes| fs::write(&draft, bytes));
        let _ = written.and_then(|()| self.cache.keep(&draft, Shelf::Plates, &name));
        Ok((picture, true))
    }
}
