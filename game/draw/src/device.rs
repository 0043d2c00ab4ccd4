//! Finds what can draw with no window: a GPU if there is one, and else a software renderer.

use crate::gpu::{Driver, Gl, driver_failed};
use base::{Error, Result, without_panic};
use glutin::{
    config::{Config, ConfigSurfaceTypes, ConfigTemplateBuilder},
    context::{ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext, Version},
    display::GetGlDisplay,
    prelude::*,
};
use std::{env, ops::Deref, sync::LazyLock};
use winit::{event_loop::EventLoop, window::WindowAttributes};

/// Chooses the first device whose description holds its text.
const CHOICE_VARIABLE: &str = "WILDREEL_DEVICE";

pub struct Device {
    pub driver: Driver,
    route: Route,
    config: Config,
}

/// How a device was reached.
#[derive(Clone, Copy, strum_macros::Display)]
enum Route {
    #[strum(to_string = "EGL")]
    Headless,
    #[strum(to_string = "the display")]
    Display,
}

struct CurrentContext {
    functions: glow::Context,
    context: PossiblyCurrentContext,
}

impl Drop for CurrentContext {
    /// While a thread has a context of EGL, it cannot take one of GLX.
    fn drop(&mut self) {
        let _ = self.context.make_not_current_in_place();
    }
}

impl Deref for CurrentContext {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}

impl Device {
    /// The one that this process draws on. The first call must be on the main thread.
    pub fn chosen() -> Result<&'static Self> {
        static CHOSEN: LazyLock<std::result::Result<Device, String>> = LazyLock::new(choose);
        CHOSEN.as_ref().map_err(|cause| Error::Failed(cause.clone()))
    }

    /// Makes a new context current on this thread.
    pub fn new_context(&self) -> Result<Gl> {
        new_context(&self.config)
    }

    fn open(config: Config, route: Route) -> Option<Self> {
        Some(Self { driver: new_context(&config).ok()?.driver(), route, config })
    }
}

impl std::fmt::Display for Device {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let kind = if self.driver.is_gpu() { "a GPU" } else { "software" };
        write!(formatter, "{}: {kind}, through {}", self.driver.renderer, self.route)
    }
}

fn choose() -> std::result::Result<Device, String> {
    let wanted = env::var(CHOICE_VARIABLE).ok().filter(|text| !text.is_empty());
    let is_wanted = |device: &Device| match &wanted {
        Some(text) => device.to_string().to_lowercase().contains(&text.to_lowercase()),
        None => device.driver.is_gpu(),
    };
    let headless = headless_configs().filter_map(|config| Device::open(config, Route::Headless));
    // Some GPUs, such as those of Windows and macOS, are reached only through the display.
    let on_display = std::iter::once_with(|| Device::open(display_config()?, Route::Display)).flatten();
    let mut others = Vec::new();
    for device in headless.chain(on_display) {
        if is_wanted(&device) {
            return Ok(device);
        }
        others.push(device);
    }
    match wanted.filter(|_| !others.is_empty()) {
        Some(text) => {
            let listed: Vec<String> = others.iter().map(Device::to_string).collect();
            Err(format!("{CHOICE_VARIABLE} is {text:?}, which is in none of these: {}", listed.join("; ")))
        }
        None => others.into_iter().next().ok_or_else(|| {
            "nothing here draws with OpenGL 3.3. On Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri".into()
        }),
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
#[expect(unsafe_code, reason = "glutin cannot check the native handles that it may be given, and it is given none")]
fn headless_configs() -> impl Iterator<Item = Config> {
    use glutin::api::egl::{device::Device, display::Display};
    Device::query_devices().into_iter().flatten().filter_map(|device| {
        let display = unsafe { Display::with_device(&device, None) }.ok()?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
        let template = template.with_api(glutin::config::Api::OPENGL).build();
        unsafe { display.find_configs(template) }.ok()?.next().map(Config::Egl)
    })
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn headless_configs() -> impl Iterator<Item = Config> {
    std::iter::empty()
}

/// Nothing is ever shown or swapped, which on Wayland could block for ever.
fn display_config() -> Option<Config> {
    let connect = || {
        // Both must outlive every context, and a process can have only one event loop.
        let events = Box::leak(Box::new(EventLoop::new().ok()?));
        let window = cfg!(windows).then(|| WindowAttributes::default().with_visible(false));
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::WINDOW);
        let builder = glutin_winit::DisplayBuilder::new().with_window_attributes(window);
        let first =
            |mut configs: Box<dyn Iterator<Item = Config> + '_>| configs.next().expect("a display has a config");
        let (window, config) = builder.build(&*events, template, first).ok()?;
        std::mem::forget(window);
        Some(config)
    };
    without_panic(connect).ok().flatten()
}

#[expect(unsafe_code, reason = "no native window is given, and the functions are loaded from the current context")]
fn new_context(config: &Config) -> Result<Gl> {
    let display = config.display();
    let attributes = ContextAttributesBuilder::new()
        .with_profile(GlProfile::Core)
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .build(None);
    let context = unsafe { display.create_context(config, &attributes) };
    let context = context.and_then(current_without_surface).map_err(driver_failed)?;
    let functions = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    Ok(Gl::new(CurrentContext { functions, context }))
}

/// We draw only into frame buffers of our own.
fn current_without_surface(context: NotCurrentContext) -> glutin::error::Result<PossiblyCurrentContext> {
    match context {
        #[cfg(not(target_os = "macos"))]
        NotCurrentContext::Egl(it) => it.make_current_surfaceless().map(PossiblyCurrentContext::Egl),
        #[cfg(all(unix, not(target_os = "macos")))]
        NotCurrentContext::Glx(it) => it.make_current_surfaceless().map(PossiblyCurrentContext::Glx),
        #[cfg(windows)]
        NotCurrentContext::Wgl(it) => it.make_current_surfaceless().map(PossiblyCurrentContext::Wgl),
        #[cfg(target_os = "macos")]
        NotCurrentContext::Cgl(it) => it.make_current_surfaceless().map(PossiblyCurrentContext::Cgl),
    }
}
