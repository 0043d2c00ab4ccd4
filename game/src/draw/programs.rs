use super::uniforms;
use base::{Error, Result, data::Data};
use fyrox::graphics::{error::FrameworkError, gpu_program::GpuProgram, server::GraphicsServer};
use strum::VariantArray;

#[derive(Clone, Copy, strum_macros::VariantArray)]
pub enum Program {
    Sky,
    Ground,
    Plant,
    ImpostorBake,
    Impostor,
    ImpostorShadow,
    Grass,
    Animal,
    AnimalShadow,
    AnimalNumber,
    AnimalTextured,
    AnimalBlended,
    Fur,
    Prop,
    PropShadow,
    Tread,
    Water,
    Precipitation,
    Fire,
    Hide,
    Erase,
    Shrink,
    Defocus,
    Bloom,
    Develop,
    Guides,
}

impl Program {
    /// Its files in `data/shaders/`, which follow `common.glsl`.
    fn files(self) -> &'static [&'static str] {
        match self {
            Self::Sky => &["sky"],
            Self::Ground => &["ground"],
            Self::Plant => &["foliage", "plant"],
            Self::ImpostorBake => &["foliage", "impostor_bake"],
            Self::Impostor | Self::ImpostorShadow => &["foliage", "impostor"],
            Self::Grass => &["grass"],
            Self::Animal | Self::AnimalShadow | Self::AnimalNumber | Self::AnimalTextured | Self::AnimalBlended => {
                &["creature", "animal"]
            }
            Self::Fur => &["creature", "fur"],
            Self::Prop | Self::PropShadow => &["prop"],
            Self::Tread => &["tread"],
            Self::Water => &["water"],
            Self::Precipitation => &["precipitation"],
            Self::Fire => &["fire"],
            Self::Hide => &["hide"],
            Self::Erase => &["screen", "erase"],
            Self::Shrink => &["screen", "shrink"],
            Self::Defocus => &["screen", "defocus"],
            Self::Bloom => &["screen", "bloom"],
            Self::Develop => &["screen", "develop"],
            Self::Guides => &["screen", "guides"],
        }
    }

    fn compile(self, server: &dyn GraphicsServer, data: &Data) -> Result<GpuProgram> {
        let names = ["common"].iter().chain(self.files());
        let files = names.map(|name| data.text(&format!("shaders/{name}.glsl"))).collect::<Result<Vec<_>>>()?;
        let variant = match self {
            Self::ImpostorShadow | Self::AnimalShadow | Self::PropShadow => "#define SHADOW\n",
            Self::AnimalNumber => "#define SHADOW\n#define NUMBER\n",
            Self::AnimalTextured => "#define TEXTURED\n",
            Self::AnimalBlended => "#define TEXTURED\n#define BLENDED\n",
            _ => "",
        };
        // Compiles the first `count` files, numbering lines from the start of the last.
        let attempt = |count: usize, ending: &str| {
            let (path, last) = &files[count - 1];
            let before = files[..count - 1].iter().fold(variant.to_owned(), |before, file| before + &file.1 + "\n");
            let offset = -(before.matches('\n').count() as isize);
            let fragment = format!("{before}{last}\n{ending}");
            let vertex = format!("#define VERTEX\n{fragment}");
            let program = server.create_program(
                &path.to_string_lossy(),
                vertex,
                offset - 1,
                fragment,
                offset,
                &uniforms::resources(),
            );
            program.map_err(|failure| match failure {
                FrameworkError::ShaderCompilationFailed { error_message, .. }
                | FrameworkError::ShaderLinkingFailed { error_message, .. } => {
                    Error::file(path, format!("the shader does not compile:\n{}", error_message.trim()))
                }
                other => Error::file(path, other),
            })
        };
        attempt(files.len(), "").map_err(|failure| {
            // The fault may lie in a shared file, which then fails without the rest.
            let main = |count: usize| {
                if count == 2 && self.files()[0] == "screen" {
                    "#ifndef VERTEX\nvoid main() {}\n#endif"
                } else {
                    "void main() {}"
                }
            };
            (1..files.len()).find_map(|count| attempt(count, main(count)).err()).unwrap_or(failure)
        })
    }

    /// Every program, in order. The first fault names its file and line.
    pub fn compile_all(server: &dyn GraphicsServer, data: &Data) -> Result<Vec<GpuProgram>> {
        Self::VARIANTS.iter().map(|program| program.compile(server, data)).collect()
    }
}

/// The text of every shader.
pub fn shader_sources(data: &Data) -> Result<String> {
    let names = ["common"].iter().chain(Program::VARIANTS.iter().flat_map(|program| program.files()));
    names.map(|name| Ok(data.text(&format!("shaders/{name}.glsl"))?.1)).collect()
}
