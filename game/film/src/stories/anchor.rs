//! Anchors: names for an animal at a moment, by which a storyboard says whom to film and when.

use super::validation::{OptionalKey, check_arguments, check_count, check_known, check_name, check_range};
use base::{
    store::{Fault, value},
    word_enum,
};
use serde::{Deserialize, Deserializer, de};
use wild::{TickTime, action::Action, tracks::Track};

/// The anchor of the moment at which the trigger's action starts, such as a hunt's rush.
pub(crate) const ONSET: &str = "onset";
/// The anchor that is found only if the trigger has a kill in it.
pub(crate) const KILL: &str = "kill";
const FURTHEST_SECONDS: f64 = 120.0;
const MOST_ANIMALS: usize = 8;

word_enum! {
    /// How an anchor is found.
    pub enum Search { First, Peak, Neighbour, Nearest, Fastest, Partner }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnchorSpec {
    #[serde(deserialize_with = "value::name")]
    pub name: String,
    pub find: Search,
    #[serde(default, deserialize_with = "value::names")]
    pub of: Vec<String>,
    pub at: Option<Time>,
    pub from: Option<Time>,
    pub to: Option<Time>,
    pub doing: Option<Doing>,
    pub over_mps: Option<f32>,
    /// The time to take if none is found.
    pub otherwise: Option<Time>,
}

impl AnchorSpec {
    pub(super) fn check(&self, key: &str, names: &AnchorNames) -> Result<(), Fault> {
        let keys = [
            OptionalKey("of", !self.of.is_empty()),
            OptionalKey("at", self.at.is_some()),
            OptionalKey("from", self.from.is_some()),
            OptionalKey("to", self.to.is_some()),
            OptionalKey("doing", self.doing.is_some()),
            OptionalKey("over_mps", self.over_mps.is_some()),
            OptionalKey("otherwise", self.otherwise.is_some()),
        ];
        let needed: &[&str] = match self.find {
            Search::First | Search::Peak => &["of", "from", "to"],
            Search::Neighbour | Search::Fastest => &["of", "at"],
            Search::Nearest => &["from", "to"],
            Search::Partner => &["of"],
        };
        let allowed: &[&str] = match self.find {
            Search::First => &["doing", "over_mps", "otherwise"],
            Search::Peak => &["otherwise"],
            Search::Neighbour | Search::Nearest => &["doing", "over_mps"],
            Search::Fastest | Search::Partner => &[],
        };
        check_arguments(key, self.find, &keys, needed, allowed)?;
        let animals = match self.find {
            Search::Peak => 2..=2,
            Search::Neighbour | Search::Partner => 1..=1,
            _ => 0..=MOST_ANIMALS,
        };
        check_count(&format!("{key}.of"), &self.of, animals)?;
        names.check_all(&format!("{key}.of"), &self.of)?;
        check_speed(key, self.over_mps)?;
        let times = [("at", &self.at), ("from", &self.from), ("to", &self.to), ("otherwise", &self.otherwise)];
        times.into_iter().try_for_each(|(name, time)| names.check_time(&format!("{key}.{name}"), time.as_ref()))
    }
}

pub(super) fn check_speed(key: &str, over_mps: Option<f32>) -> Result<(), Fault> {
    check_range(&format!("{key}.over_mps"), over_mps.unwrap_or(0.0), 0.0..=100.0)
}

/// The anchors that have been named so far. Each may use only earlier ones, so none can depend on itself.
#[derive(Clone)]
pub(super) struct AnchorNames(Vec<String>);

impl AnchorNames {
    pub fn of_cast(cast: &[String]) -> Result<Self, Fault> {
        let mut names = Self(vec![ONSET.into(), KILL.into()]);
        cast.iter().try_for_each(|name| names.add("cast", name))?;
        Ok(names)
    }

    pub fn add(&mut self, key: &str, name: &str) -> Result<(), Fault> {
        check_name(name).map_err(|cause| Fault::new(key, cause))?;
        if self.0.iter().any(|known| known == name) {
            return Err(Fault::new(key, format!("{name:?} is taken; choose another name")));
        }
        self.0.push(name.into());
        Ok(())
    }

    pub fn check_all<'a>(&self, key: &str, names: impl IntoIterator<Item = &'a String>) -> Result<(), Fault> {
        names.into_iter().try_for_each(|name| check_known(key, name, &self.0))
    }

    pub fn check_time(&self, key: &str, time: Option<&Time>) -> Result<(), Fault> {
        let Some(time) = time else { return Ok(()) };
        self.check_all(key, &time.anchor)?;
        check_range(key, time.offset_seconds, -FURTHEST_SECONDS..=FURTHEST_SECONDS)
    }
}

/// Seconds from the trigger, as `-4.5`, or from an anchor, as `"peak - 1.5"`.
pub(crate) struct Time {
    pub anchor: Option<String>,
    pub offset_seconds: f64,
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let time = match toml::Value::deserialize(input)? {
            toml::Value::Integer(seconds) => Some(Self { anchor: None, offset_seconds: seconds as f64 }),
            toml::Value::Float(offset_seconds) => Some(Self { anchor: None, offset_seconds }),
            toml::Value::String(text) => Self::from_anchor(&text),
            _ => None,
        };
        time.ok_or_else(|| de::Error::custom("must be a number of seconds, or a time such as \"peak - 1.5\""))
    }
}

impl Time {
    fn from_anchor(text: &str) -> Option<Self> {
        let (anchor, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let offset_seconds = if offset.is_empty() { 0.0 } else { offset.replace(' ', "").parse().ok()? };
        let anchor = anchor.trim().to_lowercase();
        check_name(&anchor).ok().map(|()| Self { anchor: Some(anchor), offset_seconds })
    }
}

/// Anchors in order of preference, as `"neighbour|leader"`.
#[derive(Deserialize)]
#[serde(from = "String")]
pub(crate) struct Alternatives(pub Vec<String>);

impl From<String> for Alternatives {
    fn from(text: String) -> Self {
        Self(text.split('|').map(|name| name.trim().to_lowercase()).collect())
    }
}

/// Any of some actions, as `"graze|feed"`, or none of them, as `"!drink"`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Doing {
    actions: Vec<Action>,
    is_wanted: bool,
}

impl TryFrom<String> for Doing {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let denied = text.trim().strip_prefix('!');
        let actions = denied.unwrap_or(&text).split('|').map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self { actions, is_wanted: denied.is_none() })
    }
}

/// Whether an animal is as the keys `doing` and `over_mps` ask.
pub(crate) fn behaves(track: &Track, tick: TickTime, doing: Option<&Doing>, over_mps: Option<f32>) -> bool {
    doing.is_none_or(|doing| doing.actions.contains(&track.action(tick)) == doing.is_wanted)
        && over_mps.is_none_or(|least_mps| track.speed_mps(tick) > least_mps)
}
