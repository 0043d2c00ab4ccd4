//! `serve`, and `play`, which may serve too.

use crate::{
    arguments::{PlayArgs, ServeArgs, ServerArgs, WorldArgs},
    console::{is_interrupted, print_result},
    source::{self, WorldInputs},
};
use base::{Progress, Result, data::Data, store};
use play::{Folders, LandSource};
use std::{thread, time::Duration};
use visit::{Options, Server};

pub fn serve(request: &ServeArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let server = start(&request.world, &request.serving, built_in, progress, |options| {
        options.lockstep = request.lockstep.then(|| Duration::from_secs_f64(request.timeout));
        options.quorum = request.players.into();
    })?;
    while !is_interrupted() && !server.has_failed() {
        thread::sleep(Duration::from_millis(50));
    }
    stop(server)
}

pub fn play(request: &PlayArgs, built_in: &Data, progress: &mut dyn Progress) -> Result<()> {
    let mut opening = source::start(&request.world, built_in, progress)?;
    if !request.serve {
        return game::play(opening, request.look.picture(), progress, &is_interrupted);
    }
    let mut server = start(&request.world, &request.serving, built_in, progress, |options| options.is_followed = true)?;
    if let Some(follower) = server.follower() {
        opening.spec.land = LandSource::Match(Box::new(follower));
        opening.skips_menu = true;
    }
    let played = game::play(opening, request.look.picture(), progress, &|| is_interrupted() || server.has_failed());
    stop(server).and(played)
}

fn start(
    world: &WorldArgs,
    serving: &ServerArgs,
    built_in: &Data,
    progress: &mut dyn Progress,
    adjust: impl FnOnce(&mut Options),
) -> Result<Server> {
    let is_resumed = serving.log.as_ref().is_some_and(|log| log.exists()) && !world.is_given();
    let valley = (!is_resumed)
        .then(|| WorldInputs::read_with_valley(world, built_in, progress))
        .transpose()?
        .map(|(_, valley)| valley);
    let log = match (&serving.log, &valley) {
        (None, Some(valley)) => {
            let folder = Folders::of_user()?.matches();
            store::make_folder(&folder)?;
            visit::log_for(valley, &folder)
        }
        (log, _) => log.clone().unwrap_or_default(),
    };
    let mut options = Options::new(log);
    options.address =
        (serving.host.unwrap_or(options.address.ip()), serving.port.unwrap_or(options.address.port())).into();
    options.allowed_hosts.clone_from(&serving.allow_host);
    options.animals = serving.animals.unwrap_or(options.animals);
    adjust(&mut options);
    let server = Server::start(valley, options, progress)?;
    print_result(format_args!("http://{}", server.address()));
    Ok(server)
}

fn stop(server: Server) -> Result<()> {
    server.stop().map(|ending| print_result(serde_json::json!(ending)))
}
