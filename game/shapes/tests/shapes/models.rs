//! A species' own glTF. The model is one that Wildreel exported.

use crate::stage::{body, hillside, named, performer, seeded};
use glam::Vec3;
use proptest::prelude::*;
use std::{fs, sync::LazyLock};
use wild::catalog::{Appearance, BodyForm, Catalog, Pose, Species};
use wild::{TickTime, action::Action};
use wildreel_shapes::animal::{BodyMeshes, RiggedModel, export, inspect};

const FOX: &str = include_str!("../../../../data/species/fox.toml");
const CLIPS: &str = r#"clips = { stand = "Stand", walk = "walk", trot = "trot", gallop = "gallop" }"#;

static GLB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let fox = named("fox");
    let BodyMeshes([_, _, coarse, _]) = BodyMeshes::cached(body(fox), BodyForm::Male, None);
    export(fox, body(fox), performer(fox).build, &BodyMeshes([(); 4].map(|()| coarse.clone())))
});

/// A fox with no body, and these files beside it.
pub fn read(files: &[(&str, &[u8])], model: &str) -> Result<Species, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let text = format!("{}[model]\nheight_m = 1.0\n{model}\n", FOX.split_once("[body]").unwrap().0);
    fs::write(folder.path().join("mine.toml"), text).unwrap();
    Catalog::check_species(&folder.path().join("mine.toml"), &built_in::data(), &inspect)
        .map_err(|error| error.to_string())
}

fn read_glb(bytes: &[u8]) -> Result<Species, String> {
    read(&[("my fox.glb", bytes)], &format!("file = 'my fox.glb'\n{CLIPS}"))
}

/// Every vertex in the world, a hundred times a second.
fn played(species: &Species, pose: Pose) -> Vec<Vec<Vec3>> {
    let Appearance::Modelled(model) = species.appearance() else { panic!("no model") };
    let model = RiggedModel::new(model).unwrap();
    let performer = performer(species);
    let land = hillside(0.0, -9.0);
    let track = performer.perform((0..60).map(|tick| performer.instruction(pose, tick))).unwrap();
    let instant = |step: u32| {
        let skeleton =
            model.pose(species, &track.figure(TickTime(30.0 + f64::from(step) / 10.0)), &land, f64::from(step) / 100.0);
        let skin = |vertex: &wildreel_shapes::animal::AnimalVertex| {
            let pulls = vertex.bones.into_iter().zip(vertex.weights);
            skeleton.origin
                + pulls
                    .map(|(bone, weight)| skeleton.bones[bone as usize].transform_point3(vertex.position) * weight)
                    .sum::<Vec3>()
        };
        model.parts[0].mesh.vertices.iter().map(skin).collect()
    };
    (0..200).map(instant).collect()
}

#[test]
fn a_model_is_scaled_to_its_species_and_its_feet_keep_pace_with_the_ground() {
    let species = read_glb(&GLB).unwrap();
    let standing = played(&species, Pose::Acting(Action::Stand)).remove(0);
    let top = standing.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
    assert!((top.y / performer(&species).build.scale - 1.0).abs() < 0.03 && top.x > 256.3, "its ears are at {top}");
    for pose in [Pose::Walk, Pose::Trot] {
        let instants = played(&species, pose);
        let pairs = instants.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let mut slips_mps: Vec<f32> =
            pairs.filter(|(a, b)| a.y.max(b.y) < 0.015).map(|(a, b)| (b.x - a.x).abs() * 100.0).collect();
        slips_mps.sort_by(f32::total_cmp);
        let slip = slips_mps[slips_mps.len() / 2] / performer(&species).instruction(pose, 0).speed_mps;
        assert!(slip < 0.1, "at a {pose} its soles slip at {slip} of its speed");
    }
}

#[test]
fn a_gltf_with_its_buffer_beside_it_plays_as_the_glb_does() {
    let glb = gltf::Glb::from_slice(&GLB).unwrap();
    let naming = |uri: &str| {
        let mut document: serde_json::Value = serde_json::from_slice(&glb.json).unwrap();
        document["buffers"][0]["uri"] = uri.into();
        let text = format!("\u{feff}{document}");
        read(
            &[("fox.gltf", text.as_bytes()), ("my data.bin", glb.bin.as_ref().unwrap())],
            &format!("file = 'fox.gltf'\n{CLIPS}"),
        )
    };
    assert!(played(&naming("my%20data.bin").unwrap(), Pose::Walk) == played(&read_glb(&GLB).unwrap(), Pose::Walk));
    assert!(naming("../my%20data.bin").unwrap_err().contains("outside its own folder"));
    assert!(naming("lost.bin").unwrap_err().contains("lost.bin: cannot be read"));
}

#[test]
fn a_faulty_model_names_the_line_and_the_cause() {
    let faults = [
        (
            read(&[("a.glb", &GLB)], &format!("file = 'a.glb'\n{}", CLIPS.replace("\"trot\"", "\"Jog\""))),
            "model.clips.trot names the clip \"Jog\", and the model has stand, walk",
        ),
        (read(&[("a.glb", &GLB)], "file = 'a.glb'\nclips = { stand = 'stand' }"), "needs a clip for walk"),
        (read(&[], &format!("file = 'a.glb'\n{CLIPS}")), "a.glb: cannot be read"),
        (read_glb(&GLB[..GLB.len() / 2]), "cut short"),
        (read_glb(b"solid fox"), "is not a glTF"),
    ];
    for (outcome, cause) in faults {
        let error = outcome.unwrap_err();
        assert!(error.contains("mine.toml: line ") && error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_model_with_wrong_numbers_is_refused_or_plays(changes in prop::collection::vec((any::<prop::sample::Index>(), b'0'..=b'9'), 1..40)) {
let mut bytes = GLB.clone();
let json_length = gltf::Glb::from_slice(&GLB).unwrap().json.len();
        let digits: Vec<usize> = (20..20 + json_length).filter(|&at| bytes[at].is_ascii_digit() && bytes[at - 1].is_ascii_digit()).collect();
        changes.iter().for_each(|(at, digit)| bytes[*at.get(&digits)] = *digit);
        match read_glb(&bytes) {
            Ok(species) => prop_assert!(played(&species, Pose::Walk)[0].iter().all(|point| !point.is_nan())),
            Err(error) => prop_assert!(error.contains("my fox.glb"), "{}", error),
        }
    }
}
