//! Clips that morph targets animate.

use crate::box_animal::BoxAnimal;
use serde_json::{Value, json};
use wild::catalog::{Appearance, GltfModel, Species};
use wildreel_shapes::animal::{RiggedModel, inspect};

const IDLE: usize = 0;
const WALK: usize = 1;
const CHANGING: [[f32; 1]; 3] = [[0.0], [1.0], [0.0]];
const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
const TURNED: [f32; 4] = [0.6, 0.0, 0.0, 0.8];
const MESH_NODE: usize = 0;
const ROOT_BONE: usize = 1;
const LEG_BONE: usize = 2;

/// The clip keys these weights, and nothing else.
fn morphing(clip: usize, weights: [[f32; 1]; 3]) -> BoxAnimal {
    let mut animal = BoxAnimal::open("plain");
    animal.0["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 1}]);
    animal.0["animations"][clip]["channels"] = json!([]);
    add_channel(&mut animal, clip, MESH_NODE, "weights", weights);
    animal
}

fn add_channel<const N: usize>(animal: &mut BoxAnimal, clip: usize, node: usize, path: &str, keys: [[f32; N]; 3]) {
    let output = animal.add_floats(&keys);
    let samplers = animal.0["animations"][clip]["samplers"].as_array_mut().unwrap();
    samplers.push(json!({"input": samplers[0]["input"], "output": output}));
    let channel = json!({"sampler": samplers.len() - 1, "target": {"node": node, "path": path}});
    animal.0["animations"][clip]["channels"].as_array_mut().unwrap().push(channel);
}

#[test]
fn a_clip_of_morph_targets_alone_is_refused_by_name() {
    let mut held = morphing(WALK, CHANGING);
    add_channel(&mut held, WALK, LEG_BONE, "rotation", [TURNED; 3]);
    let mut sliding = morphing(WALK, CHANGING);
    add_channel(&mut sliding, WALK, ROOT_BONE, "translation", [[0.0; 3], [0.0, 0.0, 0.5], [0.0, 0.0, 1.0]]);
    let mut beside_a_prop = morphing(WALK, CHANGING);
    let prop = beside_a_prop.push("nodes", json!({}));
    beside_a_prop.0["scenes"][0]["nodes"].as_array_mut().unwrap().push(prop.into());
    add_channel(&mut beside_a_prop, WALK, prop, "rotation", [UNTURNED, TURNED, UNTURNED]);
    let walks = [morphing(WALK, CHANGING), held, sliding, beside_a_prop].map(|it| (it, "walk names the clip \"Walk\""));
    let stands = [CHANGING, [[1.0]; 3]].map(|weights| (morphing(IDLE, weights), "stand names the clip \"Idle\""));
    for (animal, clip) in walks.into_iter().chain(stands) {
        let error = animal.checked().unwrap_err();
        let words = ["mine.toml: line ", clip, "morph targets", "box.gltf", "animate the clip with bones"];
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
}

#[test]
fn a_clip_that_bones_move_or_pose_may_have_morph_targets_too() {
    let mut walking = morphing(WALK, CHANGING);
    add_channel(&mut walking, WALK, LEG_BONE, "rotation", [UNTURNED, TURNED, UNTURNED]);
    let mut posed = morphing(IDLE, CHANGING);
    add_channel(&mut posed, IDLE, LEG_BONE, "rotation", [TURNED; 3]);
    let mut at_own_weights = morphing(IDLE, [[0.5]; 3]);
    at_own_weights.0["meshes"][0]["weights"] = json!([0.5]);
    for animal in [walking, posed, at_own_weights, morphing(IDLE, [[0.0]; 3])] {
        animal.checked().unwrap();
    }
}

#[test]
fn a_stored_species_opens_with_a_clip_that_its_file_may_not_have() {
    let mut stored = serde_json::to_value(BoxAnimal::open("plain").checked().unwrap()).unwrap();
    stored["model"] = serde_json::to_value(morphing(WALK, CHANGING).stored()).unwrap();
    let species: Species = serde_json::from_value(stored).unwrap();
    inspect(&species).unwrap();
    let Appearance::Modelled(model) = species.appearance() else { panic!("no model") };
    assert!(RiggedModel::new(model).is_ok());
}

#[test]
fn where_a_model_came_from_is_not_stored() {
    let animal = BoxAnimal::open("plain");
    let species = animal.checked().unwrap();
    let Appearance::Modelled(model) = species.appearance() else { panic!("no model") };
    let stored = |model: &GltfModel| -> Value { serde_json::to_value(model).unwrap() };
    assert!(model.is_from_file() && !animal.stored().is_from_file());
    assert!(*model == animal.stored() && stored(model) == stored(&animal.stored()));
}
