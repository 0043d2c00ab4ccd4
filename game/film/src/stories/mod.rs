//! The kinds of story, as the files of `data/stories/` describe them. `docs/stories.md` lists the keys.

pub(crate) mod anchor;
pub(crate) mod filter;
pub(crate) mod incident;
pub(crate) mod storyboard;
pub(crate) mod trigger;
pub(crate) mod validation;

use base::{
    Error, Result,
    data::{Data, DataFile},
    store::{self, Fault, TomlFormat, value},
    word_enum,
};
use serde::{Deserialize, de::IgnoredAny};
use std::sync::Arc;
use storyboard::Storyboard;
use trigger::Trigger;
use validation::{check_count, check_each, check_name, check_range};

pub(crate) const FOLDER: &str = "stories";
pub(crate) const FORMAT: TomlFormat = TomlFormat { migrations: &[] };
/// Stands for a story's name where there is no story, and only the land is shown.
pub(crate) const NO_STORY: &str = "land";
const MOST_TRIGGERS: usize = 16;
const MOST_STORYBOARDS: usize = 16;

word_enum! {
    /// What a story does in an episode. The slots of a form ask for these.
    pub enum Category { Drama, Gathering, Milestone, Work, Feeding, Interlude }
}

word_enum! {
    /// An event with two sides and an outcome, which the narrator can follow from stage to stage.
    pub enum PlotName { Hunt, Birth, Rut, Courtship, Theft }
}

/// One kind of story.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StorySpec {
    #[serde(skip)]
    pub name: String,
    #[serde(rename = "version")]
    _version: u32,
    pub category: Category,
    /// Names for the animal that the trigger is about, and for the other one in it.
    #[serde(deserialize_with = "value::names")]
    pub cast: Vec<String>,
    #[serde(default)]
    pub plots: Vec<PlotName>,
    #[serde(default)]
    pub choosing: Choosing,
    #[serde(rename = "trigger")]
    pub triggers: Vec<Trigger>,
    #[serde(rename = "storyboard")]
    storyboards: Vec<Storyboard>,
    // The narrator reads these three itself.
    #[serde(rename = "say")]
    _say: Option<IgnoredAny>,
    #[serde(rename = "title")]
    _title: Option<IgnoredAny>,
    #[serde(rename = "phrases")]
    _phrases: Option<IgnoredAny>,
}

/// How the director treats a kind of story among the others.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Choosing {
    pub least_scouting_days: f64,
    pub new_species_bonus: f32,
    pub may_follow_climax: bool,
    pub may_repeat_species: bool,
    /// Its triggers are steps of one undertaking, which follow each other closely.
    pub is_in_steps: bool,
    /// An animal that is watched for want of a story counts as this kind.
    pub is_default: bool,
    pub needs_people: bool,
    pub needs_kill: bool,
}

impl Default for Choosing {
    fn default() -> Self {
        Self {
            least_scouting_days: 0.0,
            new_species_bonus: 1.0,
            may_follow_climax: false,
            may_repeat_species: false,
            is_in_steps: false,
            is_default: false,
            needs_people: false,
            needs_kill: false,
        }
    }
}

impl StorySpec {
    fn read(file: &DataFile, species: &[String]) -> Result<Self> {
        check_name(&file.name).map_err(|cause| Error::file(&file.path, format!("its name {cause}")))?;
        if file.name == NO_STORY {
            return Err(Error::file(&file.path, format!("{NO_STORY} stands for no story at all; choose another name")));
        }
        let story = Self { name: file.name.clone(), ..FORMAT.parse(&file.path, &file.text)? };
        story.check(species).map_err(|fault| file.blame(fault))?;
        Ok(story)
    }

    fn check(&self, species: &[String]) -> Result<(), Fault> {
        check_count("cast", &self.cast, 1..=2)?;
        check_count("trigger", &self.triggers, 1..=MOST_TRIGGERS)?;
        check_count("storyboard", &self.storyboards, 1..=MOST_STORYBOARDS)?;
        check_range("choosing.least_scouting_days", self.choosing.least_scouting_days, 0.0..=30.0)?;
        check_range("choosing.new_species_bonus", self.choosing.new_species_bonus, 1.0..=10.0)?;
        let names = anchor::AnchorNames::of_cast(&self.cast)?;
        check_each("storyboard", &self.storyboards, |key, storyboard| storyboard.check(key, names.clone()))?;
        check_each("trigger", &self.triggers, |key, trigger| {
            trigger.check(key, &self.cast, species)?;
            let Some(storyboard) = self.storyboard_for(trigger) else {
                let wanted = trigger.storyboard.as_deref().unwrap_or_default();
                let known = self.storyboards.iter().filter_map(|storyboard| storyboard.name.as_deref());
                let cause = format!("{wanted:?} {}", store::is_not_one_of(wanted, known));
                return Err(Fault::new(format!("{key}.storyboard"), cause));
            };
            trigger.check_window(key, storyboard.fixed_seconds())
        })
    }

    /// The one that a trigger names, or else the first.
    pub fn storyboard_for(&self, trigger: &Trigger) -> Option<&Storyboard> {
        self.storyboards.iter().find(|storyboard| trigger.storyboard.is_none() || storyboard.name == trigger.storyboard)
    }
}

/// Every kind of story, in order of name.
#[derive(Clone)]
pub(crate) struct Stories(Arc<[StorySpec]>);

impl Stories {
    pub fn load(data: &Data) -> Result<Self> {
        let species = filter::species_names(data)?;
        data.toml_files(FOLDER)?.iter().map(|file| StorySpec::read(file, &species)).collect::<Result<_>>().map(Self)
    }

    pub fn iter(&self) -> impl Iterator<Item = &StorySpec> {
        self.0.iter()
    }

    /// The story of a name in any letter case, with or without its underscores; none for [`NO_STORY`].
    pub fn find(&self, written: &str) -> Result<Option<&StorySpec>, String> {
        let written = written.trim();
        let is_spelt = |name: &str| store::word::spells(written, &name.replace('_', ""));
        let exact = self.iter().find(|story| story.name.eq_ignore_ascii_case(written));
        if exact.is_none() && is_spelt(NO_STORY) {
            return Ok(None);
        }
        exact.or_else(|| self.iter().find(|story| is_spelt(&story.name))).map(Some).ok_or_else(|| {
            let known = self.iter().map(|story| story.name.as_str()).chain([NO_STORY]);
            format!("{written:?} {}", store::is_not_one_of(written, known))
        })
    }

    /// What an animal that is watched for want of a story counts as.
    pub fn default_name(&self) -> Option<String> {
        self.iter().find(|story| story.choosing.is_default).map(|story| story.name.clone())
    }
}
