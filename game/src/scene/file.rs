//! Scene files, read and written as bytes: the engine's own loaders want a project folder round them.

use super::{SceneReader, assets, validation};
use base::{
    Error, Progress, Result,
    store::{self, Output},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        dyntype::DynTypeConstructorContainer,
        futures::executor::block_on,
        visitor::{Format, Visitor, error::VisitError},
    },
    engine::{Engine, SerializationContext},
    scene::{Scene, SceneLoader},
};
use std::{collections::BTreeSet, path::Path, sync::Arc};
use wild::{World, design::Design};

const LIMIT_MIB: u64 = 256;
const REGION: &str = "Scene";
const AHEAD_OF_LAND: &str = "the generator, a biome or some water was changed outside the editor. The land is used as it \
                             was saved; change one of them in the editor to grow it again.";

/// What reading a scene needs of an engine. It can go to another thread, which an engine cannot.
#[derive(Clone)]
pub struct SceneContext {
    nodes: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
    resources: ResourceManager,
}

impl SceneContext {
    pub fn of(engine: &Engine) -> Self {
        Self {
            nodes: engine.serialization_context.clone(),
            types: engine.dyn_type_constructors.clone(),
            resources: engine.resource_manager.clone(),
        }
    }

    /// With the assets of the scene at `path`, wherever that lies.
    pub fn beside(path: &Path) -> Result<Self> {
        Ok(Self::of(&assets::engine_for(path)?))
    }
}

/// Reads a scene that `wildreel world` or the editor saved. Needs no display.
pub fn load(path: &Path, progress: &mut dyn Progress) -> Result<World> {
    let (scene, lack) = open(path, &SceneContext::beside(path)?)?;
    lack.map_or(Ok(()), Err)?;
    let reader = SceneReader::new(&scene.graph, scene.graph.get_root());
    let world = reader.world().map_err(|cause| Error::file(path, cause))?;
    if reader.is_ahead_of_land() {
        progress.say(&format!("In {}, {AHEAD_OF_LAND}", path.display()));
    }
    Ok(world)
}

/// Refuses what [`open`] would, with no engine at hand.
pub fn probe(path: &Path) -> Result<()> {
    open(path, &SceneContext::beside(path)?).map(drop)
}

/// Reads any Fyrox scene whole, or refuses it. With the scene comes an error if it uses an asset that is missing.
pub fn open(path: &Path, context: &SceneContext) -> Result<(Scene, Option<Error>)> {
    let bytes = store::read_bytes(path, LIMIT_MIB)?;
    if matches!(Visitor::detect_format_from_slice(&bytes), Format::Binary) {
        // The engine would allocate and recurse as far as a damaged one told it to.
        return Err(Error::file(path, "is a binary Fyrox scene; only text ones are read, as the editor saves them"));
    }
    // Version control and text editors re-encode a scene.
    let bytes = store::decode_text(path, &bytes)?.into_bytes();
    if matches!(Visitor::detect_format_from_slice(&bytes), Format::Unknown) {
        return Err(Error::file(path, "is not a Fyrox scene; `wildreel world -o NAME.rgs` makes one"));
    }
    // The engine's reader trusts its input, and panics on some damage.
    let scene = match base::without_panic(|| read_scene(&bytes, context)) {
        Ok(read) => read.map_err(|cause| Error::file(path, explain(cause)))?,
        Err(panic) => return Err(Error::file(path, format!("is damaged: {panic}"))),
    };
    let mut assets = super::props::await_pictures(&scene).into_iter().chain(scene.collect_used_resources());
    let lost = assets.find(|asset| !asset.is_ok() && !asset.is_embedded());
    let lack = lost.map(|asset| {
        let name = context.resources.resource_path(&asset).map(|path| path.display().to_string());
        let name = name.unwrap_or_else(|| asset.resource_uuid().to_string());
        Error::file(
            path,
            format!("uses the asset {name}, which cannot be read from data/ beside it; it needs its .meta file too"),
        )
    });
    Ok((scene, lack))
}

fn read_scene(bytes: &[u8], context: &SceneContext) -> std::result::Result<Scene, VisitError> {
    validation::check_nesting(bytes).map_err(VisitError::User)?;
    let mut visitor = Visitor::load_from_memory(bytes)?;
    let text = visitor.save_ascii_to_string();
    validation::check_lengths(&text).and_then(|()| validation::check_tree(&text)).map_err(VisitError::User)?;
    let written = validation::scripts(&text);
    drop(text);
    let SceneContext { nodes, types, resources } = context.clone();
    let loader = SceneLoader::load(REGION, nodes, types, resources, &mut visitor, None)?;
    let scene = block_on(loader.finish());
    // The engine drops a script that it cannot read, and says nothing.
    let read: Vec<String> =
        scene.graph.linear_iter().flat_map(|node| node.scripts()).map(|it| it.id().to_string()).collect();
    let count = |scripts: &[String], id: &String| scripts.iter().filter(|other| *other == id).count();
    let lost: BTreeSet<&str> =
        written.iter().filter(|id| count(&read, id) < count(&written, id)).map(String::as_str).collect();
    if !lost.is_empty() {
        let ids = Vec::from_iter(lost).join(", ");
        return Err(VisitError::User(format!(
            "has a script that this program does not know or cannot read ({ids}), and that saving it would lose; open it with the program that it was made with"
        )));
    }
    Ok(scene)
}

fn explain(error: VisitError) -> String {
    match error {
        VisitError::User(cause) if cause.starts_with("Unknown node type") => {
            format!("has a node of a newer Wildreel or of another program: {cause}")
        }
        VisitError::User(cause) => cause,
        VisitError::Multiple(errors) => errors.into_iter().map(explain).collect::<Vec<_>>().join("; "),
        other => format!("is damaged or cut short: {other}"),
    }
}

/// Writes a new design as a scene.
pub fn save(design: &Design, output: Output) -> Result<()> {
    save_scene(&mut super::of_design(design), output, &mut ())
}

/// As text, as the Fyrox editor does. If `progress` stops it, the file stays as it was.
pub fn save_scene(scene: &mut Scene, output: Output, progress: &mut dyn Progress) -> Result<()> {
    progress.advance("Saving", 1, 4)?;
    let mut visitor = Visitor::new();
    scene.save(REGION, &mut visitor).map_err(|cause| output.failure(cause))?;
    progress.advance("Saving", 3, 4)?;
    let output = output.filled_within(visitor.save_ascii_to_string().as_bytes(), LIMIT_MIB)?;
    progress.advance("Saving", 4, 4)?;
    output.finish()
}
