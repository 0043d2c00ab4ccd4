//! Scenes with what a Fyrox developer adds to them: meshes, minds and scripts.

use crate::desk::{Desk, share};
use base::store::{Output, Replace};
use fyrox::{
    asset::untyped::{ResourceKind, UntypedResource},
    core::{algebra::Matrix4, color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        pivot::PivotBuilder,
    },
    script::ScriptTrait,
};
use game::scene::{MindRow, ValleyNode, to_engine};
use glam::{Vec3, Vec3Swizzles};
use serde_json::Value;
use wild::{
    World,
    catalog::{Catalog, Settings},
    design::Design,
    land::Terrain,
    life::Valley,
};

const PICTURE_ID: &str = "0b7e6d52-3a41-4c89-9f10-5d2c8e7a6b34";

/// Saves the fixture's valley as `edited.rgs`, changed by `edit`.
fn edited(desk: &Desk, edit: impl FnOnce(&mut Scene, &World)) {
    let world = game::scene::load(&desk.path("valley.rgs"), &mut ()).unwrap();
    let mut scene = game::scene::of_design(&Design::of_world(&world));
    edit(&mut scene, &world);
    game::scene::save_scene(&mut scene, Output::create(&desk.path("edited.rgs"), Replace::Allowed).unwrap(), &mut ())
        .unwrap();
}

fn checksum(desk: &Desk, arguments: &str) -> String {
    let summary: Value = serde_json::from_str(&desk.run(&format!("simulate {arguments} --force"))).unwrap();
    summary["checksum"].as_str().unwrap().into()
}

/// Writes `project/edited.rgs`, whose cube is red only with its picture. Gives where the cube is.
pub fn project_with_a_red_cube(desk: &Desk) -> Vec3 {
    let mut middle = Vec3::ZERO;
    edited(desk, |scene, world| {
        let terrain = Terrain::new(world.land.clone());
        let lens = film::view(&terrain, film::View::Aerial);
        let down = (lens.forward() - Vec3::Y * 0.25).normalize();
        middle = film::first_hit(&terrain, lens.position, down).unwrap().0 + Vec3::Y * 15.0;
        let pose = Matrix4::new_translation(&to_engine(middle)) * Matrix4::new_scaling(40.0);
        let mut paint = Material::standard();
        paint.set_property("diffuseColor", Color::opaque(255, 0, 255));
        let picture = UntypedResource::new_pending(PICTURE_ID.parse().unwrap(), ResourceKind::External);
        paint.bind("diffuseTexture", Some(TextureResource::from(picture)));
        let cube = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::make_cube(pose)));
        let cube = cube.with_material(MaterialResource::new_embedded(paint)).build();
        MeshBuilder::new(BaseBuilder::new().with_tag("Obstacle".into()))
            .with_surfaces(vec![cube])
            .build(&mut scene.graph);
    });
    desk.write("project/edited.rgs", desk.read("edited.rgs"));
    desk.write("project/data/paint/yellow.png.meta", format!("(resource_id: \"{PICTURE_ID}\")"));
    image::RgbImage::from_pixel(8, 8, [255, 255, 0].into()).save(desk.path("project/data/paint/yellow.png")).unwrap();
    middle
}

#[test]
fn a_mesh_is_lit_and_casts_a_shadow_in_stills_and_films_with_its_picture_from_beside_the_scene() {
    let desk = Desk::with_fixtures();
    let middle = project_with_a_red_cube(&desk);
    desk.refuse(1, "simulate --world edited.rgs --seconds 1 -o run", &["edited.rgs", PICTURE_ID, "data/"]);

    let still = |scene: &str, hour: u32| {
        desk.run(&format!("still --world {scene} --view aerial --hour {hour} --size 320x180 --force -o still.png"));
        desk.picture("still.png")
    };
    let bare = still("valley.rgs", 8);
    let day = still("project/edited.rgs", 8);
    let night = still("project/edited.rgs", 0);
    let is_bright_red = |[red, green, blue]: [i32; 3]| red > 130 && red > 2 * green && red > 2 * blue;
    assert!(share(&day, is_bright_red) > 0.003 && share(&bare, is_bright_red) + share(&night, is_bright_red) == 0.0);
    let is_shadow = |(lit, shaded): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        shaded[0] < shaded[1] && u32::from(shaded[1]) + 20 < lit[1].into()
    };
    assert!(bare.pixels().zip(day.pixels()).filter(is_shadow).count() > 100);

    desk.run("plan --world project/edited.rgs --length 10 -o episode-2.toml");
    let land = film::Episode::read(&desk.path("episode-2.toml")).unwrap().footage().land.clone();
    assert!(land.fixtures.props[0].picture.is_some() && !Terrain::new(land).is_walkable(middle.xz()));
    assert_eq!(desk.list("project/data"), ["paint"]);
}

#[test]
fn a_mind_that_a_scene_chooses_acts_in_simulate_as_in_play_and_after_a_save() {
    let desk = Desk::with_fixtures();
    let choose = |mind: &str| {
        edited(&desk, |scene, _| {
            let valley = scene.graph.linear_iter_mut().find_map(|node| node.cast_mut::<ValleyNode>()).unwrap();
            valley.minds.push(MindRow { species: String::from("Deer").into(), mind: mind.to_owned().into() });
        })
    };
    choose("lookout");
    minds::register();
    let world = game::scene::load(&desk.path("edited.rgs"), &mut ()).unwrap();
    let catalog = Catalog::load(&built_in::data()).unwrap();
    let played =
        game::LiveValley::run_unseen(Valley::new(world, &catalog, &Settings::default()).unwrap(), 6000).unwrap();
    assert_eq!(checksum(&desk, "--world edited.rgs --seconds 600 -o run"), played.checksum());
    assert_ne!(checksum(&desk, "--world valley.rgs --seconds 600 -o run"), played.checksum());
    checksum(&desk, "--world edited.rgs --seconds 10 --save -o first");
    assert_eq!(checksum(&desk, "--resume first/valley.save --seconds 590 -o run"), played.checksum());
    choose("genius");
    desk.refuse(1, "simulate --world edited.rgs --seconds 1 -o other", &["\"genius\"", "instinct, lookout"]);
}

#[test]
fn a_scene_whose_nodes_differ_from_its_land_keeps_its_land_and_says_so() {
    let desk = Desk::with_fixtures();
    edited(&desk, |scene, _| {
        let valley = scene.graph.linear_iter_mut().find_map(|node| node.cast_mut::<ValleyNode>()).unwrap();
        valley.generator.mountain_height = 2.0;
    });
    let said = ["valley", "edited"]
        .map(|name| desk.expect(0, desk.command("wildreel", &format!("world --world {name}.rgs -o {name}.asc"))).1);
    assert!(said[0].is_empty() && said[1].contains("edited.rgs") && said[1].contains("as it was saved"), "{said:?}");
    assert!(desk.read("valley.asc") == desk.read("edited.asc"));
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9c3f1e68-27ab-4d05-b8e4-61f0a5d7c392")]
struct Stranger;

impl ScriptTrait for Stranger {}

#[test]
fn a_scene_with_an_unknown_script_or_node_or_a_newer_version_is_refused_and_kept() {
    let desk = Desk::with_fixtures();
    edited(&desk, |scene, _| {
        PivotBuilder::new(BaseBuilder::new().with_script(Stranger)).build(&mut scene.graph);
    });
    // The land's tag and version, in Base64.
    desk.write("newer.rgs", desk.read("valley.rgs").replace("V0lMRExBTkQB", "V0lMRExBTkQJ"));
    desk.write("strange.rgs", desk.read("valley.rgs").replace("0e9b7d35-c4a1", "ffffffff-c4a1"));
    for (scene, cause) in
        [("edited.rgs", "9c3f1e68-27ab"), ("newer.rgs", "format version 9"), ("strange.rgs", "ffffffff")]
    {
        let before = desk.read(scene);
        let said = desk.expect(1, desk.command("wildreel-editor", scene)).1;
        assert!(said.contains(scene) && said.contains(cause), "{said}");
        desk.refuse(1, &format!("world --world {scene} --force -o {scene}"), &[scene, cause]);
        assert!(desk.read(scene) == before);
    }
}

#[test]
fn the_default_scene_is_under_10_mb() {
    let desk = Desk::new();
    let mut editor = desk.command("wildreel-editor", "");
    editor.env("XDG_DATA_HOME", desk.path("home"));
    assert!(desk.expect(1, editor).1.contains("needs a display"));
    let scene = desk.path("home/wildreel/valleys/valley.rgs");
    assert!(
        scene.metadata().unwrap().len() < 10_000_000
            && game::scene::load(&scene, &mut ()).unwrap().land.size_m() == 2048.0
    );
}
