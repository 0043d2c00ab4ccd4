//! Whole-program tests, with the real programs, ffmpeg and X server.
#![cfg(all(test, target_os = "linux"))]

mod bad_input;
mod built_in_encoder;
mod comparing;
mod data;
mod desk;
mod devices;
mod doctor;
mod editing;
mod editor;
mod failures;
mod filming;
mod fixtures;
mod interface;
mod keeping;
mod listening;
mod log;
mod migrations;
mod people;
mod pictures;
mod plants;
mod playing;
mod regions;
mod reviews;
mod scenes;
mod screen;
mod series;
mod species;
mod variants;
mod visitors;
mod worlds;
