//! OpenGL's objects, deleted when their last owner goes.

use super::context::{Gl, driver_failed};
use glow::HasContext;
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Handle<T: GlObject>(Rc<Owned<T>>);

struct Owned<T: GlObject> {
    gl: Gl,
    id: T,
}

pub(super) trait GlObject: Copy {
    fn create(gl: &Gl) -> Result<Self, String>;
    fn delete(self, gl: &Gl);
}

impl<T: GlObject> Handle<T> {
    pub fn new(gl: &Gl) -> base::Result<Self> {
        Ok(Self(Rc::new(Owned { gl: gl.clone(), id: T::create(gl).map_err(driver_failed)? })))
    }

    pub fn id(&self) -> T {
        self.0.id
    }

    pub fn gl(&self) -> &Gl {
        &self.0.gl
    }
}

impl<T: GlObject> Drop for Owned<T> {
    fn drop(&mut self) {
        self.id.delete(&self.gl);
    }
}

macro_rules! objects {
    ($($kind:ident: $create:ident, $delete:ident;)+) => {$(
        impl GlObject for glow::$kind {
            fn create(gl: &Gl) -> Result<Self, String> {
                unsafe { gl.$create() }
            }

            fn delete(self, gl: &Gl) {
                unsafe { gl.$delete(self) }
            }
        }
    )+};
}

objects! {
    NativeBuffer: create_buffer, delete_buffer;
    NativeFramebuffer: create_framebuffer, delete_framebuffer;
    NativeProgram: create_program, delete_program;
    NativeSampler: create_sampler, delete_sampler;
    NativeTexture: create_texture, delete_texture;
    NativeVertexArray: create_vertex_array, delete_vertex_array;
}
