//! Compiles the files of `data/shaders/`, and blames a fault on its own file and line.

use super::{
    context::{Gl, driver_failed},
    handle::Handle,
    textures::TextureSlot,
    uniforms,
};
use base::{Error, Result, data::Data};
use glow::HasContext;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use strum::VariantArray;

const FOLDER: &str = "shaders";
/// Goes before every shader.
const COMMON: &str = "common";
/// Goes before a full-screen shader, and is its vertex stage.
const SCREEN: &str = "screen";

#[derive(Clone)]
pub struct Program(pub(super) Handle<glow::Program>);

pub struct ShaderCompiler<'a> {
    gl: &'a Gl,
    data: &'a Data,
    /// By their defines and files, since some layers share a program.
    compiled: RefCell<BTreeMap<Vec<&'static str>, Program>>,
}

struct SourceFile {
    path: PathBuf,
    text: String,
}

impl<'a> ShaderCompiler<'a> {
    pub fn new(gl: &'a Gl, data: &'a Data) -> Self {
        Self { gl, data, compiled: RefCell::default() }
    }

    /// The program made of `common.glsl` and then the files with these stems.
    pub fn program(&self, names: &[&'static str]) -> Result<Program> {
        self.variant(names, &[])
    }

    /// A program that is run on every pixel of its target. Its file holds only a fragment stage.
    pub fn full_screen(&self, name: &'static str) -> Result<Program> {
        self.program(&[SCREEN, name])
    }

    /// As [`Self::program`], with each of `defines` defined.
    pub fn variant(&self, names: &[&'static str], defines: &[&'static str]) -> Result<Program> {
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
    fn compile(&self, header: &str, files: &[SourceFile], footer: &str) -> Result<Program> {
        let last = &files[files.len() - 1];
        let before = files[..files.len() - 1].iter().fold(header.to_owned(), |before, file| before + &file.text + "\n");
        let declarations = uniforms::declarations();
        let source =
            |stage: &str| format!("#version 330 core\n{stage}\n{declarations}{before}#line 1\n{}\n{footer}", last.text);
        let stages = [(glow::VERTEX_SHADER, source("#define VERTEX")), (glow::FRAGMENT_SHADER, source(""))];
        let program = Program(Handle::new(self.gl)?);
        let does_not_compile =
            |log: String| Error::file(&last.path, format!("the shader does not compile:\n{}", log.trim()));
        for (stage, source) in stages {
            program.attach(stage, &source)?.map_or(Ok(()), |log| Err(does_not_compile(log)))?;
        }
        program.link().map_or(Ok(program), |log| Err(does_not_compile(log)))
    }
}

impl Program {
    /// Returns the compiler's words if the source has a fault.
    fn attach(&self, stage: u32, source: &str) -> Result<Option<String>> {
        let gl = self.0.gl();
        unsafe {
            let shader = gl.create_shader(stage).map_err(driver_failed)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            let fault = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
            gl.attach_shader(self.0.id(), shader);
            // It lasts as long as the program.
            gl.delete_shader(shader);
            Ok(fault)
        }
    }

    /// Also gives each texture and block its binding. Returns the linker's words if there is a fault.
    fn link(&self) -> Option<String> {
        let gl = self.0.gl();
        let id = self.0.id();
        unsafe {
            gl.link_program(id);
            if !gl.get_program_link_status(id) {
                return Some(gl.get_program_info_log(id));
            }
            gl.use_program(Some(id));
            for &slot in TextureSlot::VARIANTS {
                gl.uniform_1_i32(gl.get_uniform_location(id, &slot.to_string()).as_ref(), slot as i32);
            }
            for (binding, block) in (0..).zip(uniforms::blocks()) {
                if let Some(index) = gl.get_uniform_block_index(id, &block.interface()) {
                    gl.uniform_block_binding(id, index, binding);
                }
            }
        }
        None
    }
}

/// The text of every shader.
pub fn shader_sources(data: &Data) -> Result<String> {
    let paths = data.built_in_files().into_iter().map(|file| file.path());
    let names = paths.filter(|path| path.starts_with(FOLDER)).filter_map(Path::file_name);
    names.map(|name| Ok(data.text(&format!("{FOLDER}/{}", name.display()))?.1)).collect()
}
