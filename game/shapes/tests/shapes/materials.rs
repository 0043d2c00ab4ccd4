//! The colours and opacity of a species' own glTF. The box animal's texture is red on the left, and blue on the right.

use crate::{box_animal::BoxAnimal, stage::seeded};
use glam::{Vec2, Vec3, Vec4};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::f32::consts::FRAC_PI_2;
use wildreel_shapes::{
    Wrap,
    animal::{AnimalVertex, MeshPart, RiggedModel},
};

const GLOSS: &str = "KHR_materials_pbrSpecularGlossiness";
const TRANSFORM: &str = "KHR_texture_transform";

/// The colour at a vertex, and how much it covers, as `animal.glsl` finds them.
fn drawn(part: &MeshPart, vertex: &AnimalVertex) -> Vec4 {
    let place = |coordinate: f32, wrap: Wrap, size: usize| {
        let within = match wrap {
            Wrap::Repeat => coordinate.rem_euclid(1.0),
            Wrap::Clamp => coordinate.clamp(0.0, 1.0),
            Wrap::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        };
        ((within * size as f32) as usize).min(size - 1)
    };
    let column = place(vertex.uv.x, part.wrap[0], part.texture.width);
    let row = place(vertex.uv.y, part.wrap[1], part.texture.height);
    let texel = Vec4::from(part.texture.texels[row * part.texture.width + column].map(f32::from)) / 255.0;
    let alpha = texel.w * vertex.alpha();
    let cover = if alpha >= vertex.alpha_cutoff() { 1.0 } else { alpha * f32::from(part.is_blended) };
    (texel.truncate() * vertex.colour).extend(cover)
}

fn is_red(model: &RiggedModel) -> bool {
    let mut colours = model.parts.iter().flat_map(|part| part.mesh.vertices.iter().map(|vertex| drawn(part, vertex)));
    colours.all(|colour| colour.x > 0.6 && colour.y.max(colour.z) < 0.25 && colour.w == 1.0)
}

fn with_material(material: Value) -> BoxAnimal {
    let mut animal = BoxAnimal::open("plain");
    animal.0["materials"][0] = material;
    animal
}

/// The same texture in each of the two material models.
fn textured(info: Value) -> [BoxAnimal; 2] {
    [
        with_material(json!({"pbrMetallicRoughness": {"baseColorTexture": info}})),
        with_material(json!({"extensions": {GLOSS: {"diffuseTexture": info}}})),
    ]
}

fn transformed(transform: Value, uv: Vec2) -> [Vec2; 2] {
    textured(json!({"index": 0, "extensions": {TRANSFORM: transform}})).map(|mut animal| {
        animal.0["extensionsRequired"] = json!([TRANSFORM]);
        animal.set_attribute("TEXCOORD_0", uv.to_array());
        animal.set_attribute("TEXCOORD_1", [7.0, 9.0]);
        animal.imported().parts[0].mesh.vertices[0].uv
    })
}

#[test]
fn every_box_animal_is_red_from_its_file_and_from_footage() {
    for case in ["plain", "gloss", "gloss-required", "shifted", "clamped", "clear"] {
        let animal = BoxAnimal::open(case);
        assert!(is_red(&animal.imported()) && is_red(&RiggedModel::new(&animal.stored()).unwrap()), "{case}");
    }
    let mut blue = BoxAnimal::open("plain");
    blue.set_attribute("TEXCOORD_0", [0.75, 0.5]);
    assert!(!is_red(&blue.imported()));
}

#[test]
fn diffuse_comes_before_the_fallback_and_unlit_keeps_the_base_colour() {
    let green = json!({"baseColorFactor": [0, 1, 0, 1], "baseColorTexture": {"index": 0}});
    let gloss = json!({"pbrMetallicRoughness": green, "extensions": {GLOSS: {"diffuseFactor": [1, 0.5, 0, 1]}}});
    let part = &with_material(gloss).imported().parts[0];
    assert_eq!(drawn(part, &part.mesh.vertices[0]).truncate(), Vec3::new(1.0, 0.5, 0.0));

    let mut unlit = BoxAnimal::open("plain");
    unlit.0["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
    unlit.0["extensionsRequired"] = json!(["KHR_materials_unlit"]);
    assert!(is_red(&unlit.imported()));
    unlit.0["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]);
    assert!(unlit.checked().unwrap_err().contains("KHR_draco_mesh_compression"));
}

#[test]
fn a_texture_transform_does_as_the_examples_of_its_specification() {
    let lower_left_quarter = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5]});
    let cases = [
        (lower_left_quarter.clone(), Vec2::X, Vec2::new(0.0, 0.5)),
        (lower_left_quarter, Vec2::Y, Vec2::new(0.5, 1.0)),
        (json!({"offset": [0, 1], "scale": [1, -1]}), Vec2::splat(0.25), Vec2::new(0.25, 0.75)),
        (json!({"texCoord": 1, "offset": [1, 0]}), Vec2::ZERO, Vec2::new(8.0, 9.0)),
        (json!({}), Vec2::ONE, Vec2::ONE),
    ];
    for (transform, from, to) in cases {
        let found = transformed(transform.clone(), from);
        assert!(found.iter().all(|uv| uv.abs_diff_eq(to, 1e-5)), "{transform} gives {found:?}");
    }
    for mut animal in textured(json!({"index": 0, "texCoord": 1, "extensions": {TRANSFORM: {"scale": [2, 2]}}})) {
        animal.set_attribute("TEXCOORD_1", [7.0, 9.0]);
        assert_eq!(animal.imported().parts[0].mesh.vertices[0].uv, Vec2::new(14.0, 18.0));
    }
}

#[test]
fn each_axis_wraps_as_its_sampler_says() {
    let modes = [(10497, Wrap::Repeat), (33071, Wrap::Clamp), (33648, Wrap::Mirror)];
    for (across, down) in modes.into_iter().flat_map(|across| modes.map(|down| (across, down))) {
        for mut animal in textured(json!({"index": 0})) {
            animal.0["samplers"] = json!([{"wrapS": across.0, "wrapT": down.0}]);
            animal.0["textures"][0]["sampler"] = 0.into();
            assert_eq!(animal.imported().parts[0].wrap, [across.1, down.1]);
        }
    }
}

#[test]
fn the_alphas_of_colour_texture_and_vertex_multiply_and_the_mode_says_what_shows() {
    // The mode, its cutoff, the three alphas, and what the surface covers.
    let cases = [
        ("OPAQUE", Some(0.9), 0.0, 0, 0.0, Some(1.0)),
        ("MASK", None, 0.5, 255, 1.0, Some(1.0)),
        ("MASK", None, 0.49, 255, 1.0, None),
        ("MASK", Some(0.1), 1.0, 51, 1.0, Some(1.0)),
        ("MASK", Some(0.1), 0.6, 51, 0.6, None),
        ("MASK", Some(0.0), 0.0, 0, 1.0, Some(1.0)),
        ("MASK", Some(1.1), 1.0, 255, 1.0, None),
        ("BLEND", None, 1.0, 255, 1.0, Some(1.0)),
        ("BLEND", Some(0.9), 0.5, 51, 0.5, Some(0.05)),
        ("BLEND", None, 1.0, 255, 0.0, None),
    ];
    for case @ (mode, cutoff, factor, texel, vertex, cover) in cases {
        let mut animal = BoxAnimal::open("plain");
        let texture = json!({"index": animal.add_texture([255, 0, 0, texel])});
        let colour = json!([1, 1, 1, factor]);
        animal.set_attribute("COLOR_0", [1.0, 1.0, 1.0, vertex]);
        for mut material in [
            json!({"pbrMetallicRoughness": {"baseColorFactor": colour, "baseColorTexture": texture}}),
            json!({"extensions": {GLOSS: {"diffuseFactor": colour, "diffuseTexture": texture}}}),
        ] {
            material["alphaMode"] = mode.into();
            if let Some(cutoff) = cutoff {
                material["alphaCutoff"] = json!(cutoff);
            }
            animal.0["materials"][0] = material;
            if let Some(cover) = cover {
                let part = &animal.imported().parts[0];
                assert!((drawn(part, &part.mesh.vertices[0]).w - cover).abs() < 1e-4, "{case:?}");
            } else {
                assert!(animal.checked().unwrap_err().contains("only transparent ones"), "{case:?}");
                assert!(RiggedModel::new(&animal.stored()).is_ok(), "{case:?}");
            }
        }
    }
}

#[test]
fn a_damaged_extension_is_refused_in_a_species_file_and_passed_over_in_footage() {
    let faults = [
        (json!({GLOSS: {"diffuseFactor": "red"}}), json!({}), "number 0, whose KHR_materials_pbrSpecularGlossiness"),
        (json!({GLOSS: {"diffuseTexture": {"index": 9}}}), json!({}), "texture 9"),
        (json!({GLOSS: {"diffuseTexture": {"index": 1}}}), json!({}), "image, number 1"),
        (json!({}), json!({"offset": [1]}), "number 0, whose KHR_texture_transform is damaged"),
        (json!({}), json!({"scale": [1e60, 1]}), "too large"),
        (json!({}), json!({"texCoord": 3}), "TEXCOORD_3"),
    ];
    for (extensions, transform, cause) in faults {
        let base = json!({"baseColorTexture": {"index": 0, "extensions": {TRANSFORM: transform}}});
        let mut animal = with_material(json!({"pbrMetallicRoughness": base, "extensions": extensions}));
        animal.push("images", json!({"uri": "data:image/png;base64,AAAA"}));
        animal.push("textures", json!({"source": 1}));
        let error = animal.checked().unwrap_err();
        assert!(error.contains("mine.toml: line ") && error.contains("box.gltf") && error.contains(cause), "{error}");
        assert!(is_red(&RiggedModel::new(&animal.stored()).unwrap()), "{cause}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_texture_transform_scales_then_turns_then_offsets(numbers in prop::array::uniform7(-4.0f32..4.0)) {
        let [u, v, scale_u, scale_v, rotation, offset_u, offset_v] = numbers;
        let transform = json!({"offset": [offset_u, offset_v], "rotation": rotation, "scale": [scale_u, scale_v]});
        let (sin, cos) = rotation.sin_cos();
        let wanted_u = cos * scale_u * u + sin * scale_v * v + offset_u;
        let wanted_v = -sin * scale_u * u + cos * scale_v * v + offset_v;
        for uv in transformed(transform, Vec2::new(u, v)) {
            prop_assert!(uv.abs_diff_eq(Vec2::new(wanted_u, wanted_v), 1e-4));
        }
    }
}
