//! Draws several frames of a recording at once. A lane is a thread with a context and a renderer of its own.
//!
//! A software renderer works out vertices on the thread that calls it, and only then shares out the pixels. So one lane
//! leaves cores idle, and a second fills them.

use crate::{
    device::Device,
    gpu::{Gl, Pixels, ReadBack, RenderTarget},
    passes::FrameRenderer,
    quality::Quality,
    resources::{FrameRequest, PreparedLandscape, Setting},
};
use base::{Error, Result, data::Data};
use film::{Mask, Moment};
use glam::UVec2;
use image::RgbImage;
use std::{
    sync::{
        Arc, Mutex, OnceLock,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};
use wild::life::AnimalId;

/// Any thread may ask for a picture, and waits for it. The first free lane draws it.
pub struct Lanes {
    jobs: Option<Sender<Job>>,
    threads: Vec<JoinHandle<()>>,
}

enum Job {
    Picture { moments: Vec<Moment>, reply: Sender<Result<Pixels>> },
    Mask { moment: Box<Moment>, outlined: AnimalId, reply: Sender<Result<Mask>> },
}

/// What the lanes have in common.
struct Shared {
    device: &'static Device,
    data: Data,
    setting: Setting,
    size: UVec2,
    quality: Quality,
    jobs: Mutex<Receiver<Job>>,
    /// Made when the first picture is wanted, since a render may find all of its frames in the cache.
    landscape: OnceLock<PreparedLandscape>,
}

struct Lane<'a> {
    shared: &'a Shared,
    renderer: FrameRenderer,
    picture: RenderTarget,
    /// The first is free, and the second is that of `awaited`.
    read_backs: [ReadBack; 2],
    /// Whoever waits for the picture that the device is still at work on.
    awaited: Option<Sender<Result<Pixels>>>,
    has_landscape: bool,
}

impl Lanes {
    /// Fails if a shader does not compile.
    pub fn open(setting: Setting, data: &Data, size: UVec2, quality: Quality, count: usize) -> Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let device = Device::chosen()?;
        let jobs = Mutex::new(jobs);
        let shared =
            Arc::new(Shared { device, data: data.clone(), setting, size, quality, jobs, landscape: OnceLock::new() });
        let (report, reports) = mpsc::channel();
        let start = |_| {
            let shared = shared.clone();
            let report = report.clone();
            thread::spawn(move || match shared.device.new_context().and_then(|gl| Lane::new(&gl, &shared)) {
                Ok(lane) => {
                    drop(report);
                    lane.run();
                }
                Err(error) => drop(report.send(error)),
            })
        };
        let lanes = Self { jobs: Some(sender), threads: (0..count).map(start).collect() };
        drop(report);
        reports.recv().map_or(Ok(lanes), Err)
    }

    pub fn count(&self) -> usize {
        self.threads.len()
    }

    /// The mean of the light of some moments, as a finished picture.
    pub fn photograph(&self, moments: Vec<Moment>) -> Result<RgbImage> {
        Ok(self.ask(|reply| Job::Picture { moments, reply })?.to_picture())
    }

    /// Which animal each pixel of a moment shows, with the silhouette of one.
    pub fn mask(&self, moment: Moment, outlined: AnimalId) -> Result<Mask> {
        self.ask(|reply| Job::Mask { moment: Box::new(moment), outlined, reply })
    }

    fn ask<T>(&self, job: impl FnOnce(Sender<Result<T>>) -> Job) -> Result<T> {
        let (reply, answer) = mpsc::channel();
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job(reply)));
        answer.recv().map_err(|_| Error::Failed("the renderer has stopped".into()))?
    }
}

impl Drop for Lanes {
    /// A driver may crash if the process ends while it draws.
    fn drop(&mut self) {
        self.jobs = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl<'a> Lane<'a> {
    fn new(gl: &Gl, shared: &'a Shared) -> Result<Self> {
        let renderer = FrameRenderer::new(gl, &shared.data, shared.quality)?;
        let picture = renderer.new_picture(shared.size)?;
        let read_backs = [ReadBack::new(gl, shared.size)?, ReadBack::new(gl, shared.size)?];
        Ok(Self { shared, renderer, picture, read_backs, awaited: None, has_landscape: false })
    }

    /// The next picture is begun before the last is read, so that a GPU always has work.
    fn run(mut self) {
        let Shared { setting, jobs, landscape, .. } = self.shared;
        loop {
            let waiting = jobs.try_lock().ok().and_then(|jobs| jobs.try_recv().ok());
            let job = waiting.or_else(|| {
                self.deliver();
                jobs.lock().ok()?.recv().ok()
            });
            let Some(job) = job else { return };
            if !std::mem::replace(&mut self.has_landscape, true) {
                self.renderer.offer(landscape.get_or_init(|| PreparedLandscape::new(setting.land.clone())).clone());
            }
            match job {
                Job::Picture { moments, reply } => self.draw(&moments, reply),
                Job::Mask { moment, outlined, reply } => {
                    let _ = reply.send(self.renderer.mask(&FrameRequest::new(setting, &moment), outlined));
                }
            }
        }
    }

    fn draw(&mut self, moments: &[Moment], reply: Sender<Result<Pixels>>) {
        if let Err(error) = self.renderer.render_mean(&self.picture, &self.shared.setting, moments) {
            return drop(reply.send(Err(error)));
        }
        self.read_backs[0].start(&self.picture);
        self.deliver();
        self.read_backs.swap(0, 1);
        self.awaited = Some(reply);
    }

    fn deliver(&mut self) {
        if let Some(reply) = self.awaited.take() {
            let _ = reply.send(self.read_backs[1].finish());
        }
    }
}
