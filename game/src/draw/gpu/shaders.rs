//! Compiles the files of `data/shaders/`, and blames a fault on its own file and line.

use super::{error::DrawResult, uniforms};
use base::{Error, Result, data::Data};
use fyrox::graphics::{error::FrameworkError, gpu_program::GpuProgram, server::GraphicsServer};
use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const FOLDER: &str = "shaders";
/// Goes before every shader.
const COMMON: &str = "common";
/// Goes before a full-screen shader, and is its vertex stage.
const SCREEN: &str = "screen";

pub struct ShaderCompiler<'a> {
    server: &'a dyn GraphicsServer,
    data: &'a Data,
    /// By their defines and files, since some layers share a program.
    compiled: RefCell<BTreeMap<Vec<&'static str>, GpuProgram>>,
}

struct SourceFile {
    path: PathBuf,
    text: String,
}

impl<'a> ShaderCompiler<'a> {
    pub fn new(server: &'a dyn GraphicsServer, data: &'a Data) -> Self {
        Self { server, data, compiled: RefCell::default() }
    }

    /// The program made of `common.glsl` and then the files with these stems.
    pub fn program(&self, names: &[&'static str]) -> DrawResult<GpuProgram> {
        self.variant(names, &[])
    }

    /// A program that is run on every pixel of its target. Its file holds only a fragment stage.
    pub fn full_screen(&self, name: &'static str) -> DrawResult<GpuProgram> {
        self.program(&[SCREEN, name])
    }

    /// As [`Self::program`], with each of `defines` defined.
    pub fn variant(&self, names: &[&'static str], defines: &[&'static str]) -> DrawResult<GpuProgram> {
        let key = [defines, names].concat();
        if let Some(program) = self.compiled.borrow().get(&key) {
            return Ok(program.clone());
        }
        let files = [COMMON].iter().chain(names).map(|name| self.read(name)).collect::<Result<Vec<_>>>()?;
        let header: String = defines.iter().map(|name| format!("#define {name}\n")).collect();
        let program = self.compile(&header, &files, "").map_err(|failure| {
            // The fault may lie in a shared file, which then fails without the rest.
            let fault_in_first = |count: usize| {
                let has_vertex_stage = names[..count - 1].contains(&SCREEN);
                let main = if has_vertex_stage { "#ifndef VERTEX\nvoid main() {}\n#endif" } else { "void main() {}" };
                self.compile(&header, &files[..count], main).err()
            };
            (1..files.len()).find_map(fault_in_first).unwrap_or(failure)
        })?;
        self.compiled.borrow_mut().insert(key, program.clone());
        Ok(program)
    }

    fn read(&self, name: &str) -> Result<SourceFile> {
        let (path, text) = self.data.text(&format!("{FOLDER}/{name}.glsl"))?;
        Ok(SourceFile { path, text })
    }

    /// Lines are numbered from the start of the last of `files`, which is blamed for any fault.
    fn compile(&self, header: &str, files: &[SourceFile], footer: &str) -> Result<GpuProgram> {
        let last = &files[files.len() - 1];
        let before = files[..files.len() - 1].iter().fold(header.to_owned(), |before, file| before + &file.text + "\n");
        let line_offset = -(before.matches('\n').count() as isize);
        let fragment = format!("{before}{}\n{footer}", last.text);
        let vertex = format!("#define VERTEX\n{fragment}");
        let name = last.path.to_string_lossy();
        let resources = uniforms::resources();
        let program = self.server.create_program(&name, vertex, line_offset - 1, fragment, line_offset, &resources);
        program.map_err(|failure| match failure {
            FrameworkError::ShaderCompilationFailed { error_message, .. }
            | FrameworkError::ShaderLinkingFailed { error_message, .. } => {
                Error::file(&last.path, format!("the shader does not compile:\n{}", error_message.trim()))
            }
            other => Error::file(&last.path, other),
        })
    }
}

/// The text of every shader.
pub fn shader_sources(data: &Data) -> Result<String> {
    let paths = data.built_in_files().into_iter().map(|file| file.path());
    let names = paths.filter(|path| path.starts_with(FOLDER)).filter_map(Path::file_name);
    names.map(|name| Ok(data.text(&format!("{FOLDER}/{}", name.display()))?.1)).collect()
}
