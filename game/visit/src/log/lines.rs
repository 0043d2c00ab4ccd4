//! What the lines of a log hold. Any change here, or in a type within, takes a new version and a step in [`migrate`].

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wild::{
    Tick,
    life::{Event, PlayerCommand},
};

pub const VERSION: u32 = 2;
/// From this version on, a log has events, checkpoints and tracks.
pub const FIRST_RECORDING_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub version: u32,
    pub rules: u32,
    /// A save file.
    pub valley: Base64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LogLine {
    pub tick: Tick,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<PlayerCommand>,
    /// Of the valley before the tick's commands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<String>,
    /// What led up to the tick, or came of its commands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event>,
    /// The valley after all the lines above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkpoint: Option<Base64>,
    /// Of the ticks since the last such line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tracks: Option<Base64>,
    /// Another release took the match up, and the lines below are in its format and under its rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<Release>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub version: u32,
    pub rules: u32,
}

/// Packed data as text.
#[derive(Serialize, Deserialize)]
pub struct Base64(String);

impl Release {
    pub const THIS: Self = Self { version: VERSION, rules: wild::life::RULES_VERSION };
}

impl Base64 {
    pub fn of(bytes: &[u8]) -> Self {
        Self(BASE64.encode(bytes))
    }

    /// The error is a cause.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        BASE64.decode(&self.0).map_err(|cause| format!("is not Base64: {cause}"))
    }
}

/// Brings a log's first line up from its version. The other lines of every version read as they are.
pub fn migrate(head: &mut Map<String, Value>, version: u32) {
    if version < 2 {
        head.entry("rules").or_insert(1.into());
    }
}
