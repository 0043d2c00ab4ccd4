//! The commands, and the options of each. Those that several share are in the files beside this one.

mod brief;
mod compare;
mod view;
mod world;
mod writing;

pub use brief::BriefArgs;
pub use compare::CompareArgs;
pub use view::ViewArgs;
pub use world::WorldArgs;
pub use writing::{MovieArgs, OutputArgs};

use crate::values::{frame_range, number};
use clap::{Args, Parser, Subcommand, value_parser};
use output::FrameRate;
use std::{ffi::OsString, net::IpAddr, ops::Range, path::PathBuf};
use strum::VariantArray;
use wild::{
    action::DoneBy,
    catalog::{Build, Pose, Region, Species},
    weather::{Conditions, Weather},
};
use world::WORLD;
use writing::PictureArgs;

/// A nature documentary that films itself. With no command, it plays.
#[derive(Parser)]
#[command(name = "wildreel", version, args_conflicts_with_subcommands = true)]
pub struct CliArgs {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    play: PlayArgs,
}

impl CliArgs {
    pub fn into_command(self) -> CliCommand {
        self.command.unwrap_or(CliCommand::Play(self.play))
    }
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Open the game: watch, roam, inspect and film a valley
    Play(PlayArgs),
    /// Plan an episode and render it to NAME.mp4 or .mov, leaving NAME.toml, .footage and .srt beside it
    Film {
        #[command(flatten)]
        plan: PlanArgs,
        #[command(flatten)]
        movie: MovieArgs,
    },
    /// Scout a valley and cut an episode to NAME.toml; needs no display
    Plan(PlanArgs),
    /// List the stories that a valley has to film; needs no display
    Scout {
        #[command(flatten)]
        brief: BriefArgs,
        /// Print JSON in place of a table
        #[arg(long)]
        json: bool,
    },
    /// List or draw other takes of one shot of an episode, or put one in its place
    Retake(RetakeArgs),
    /// Print an episode's lines with their times, to read aloud from; needs no display
    Script { episode: PathBuf },
    /// Render an episode to an .mp4 (H.264), a .mov (DNxHR) or a folder of PNGs, redrawing only what changed
    Render(RenderArgs),
    /// Render an episode on a Slurm cluster, submitting only what is still lacking
    Farm(FarmArgs),
    /// Measure each shot of an episode, and name the rules that it breaks
    Review(ReviewArgs),
    /// Draw one view of the land to a .png
    Still {
        #[command(flatten)]
        view: ViewArgs,
        #[command(flatten)]
        photo: StillArgs,
    },
    /// List, check, draw or export species
    #[command(subcommand)]
    Species(SpeciesCommand),
    /// Save a valley as a scene (.rgs), a map (.png) or heights (.asc); needs no display
    World {
        #[command(flatten)]
        world: WorldArgs,
        #[command(flatten)]
        out: OutputArgs,
    },
    /// Run a valley with no picture and write what happened into a folder; needs no display
    Simulate(SimulateArgs),
    /// Run several settings files on the same seeds, and write a page and tables that set them side by side
    Compare(CompareArgs),
    /// Run a valley whose animals players steer over HTTP; needs no display
    Serve(ServeArgs),
    /// Write the built-in data into a folder, to edit and then use with --data; needs no display
    Data(OutputArgs),
    /// Say what this machine lacks, and the command that installs it
    Doctor {
        /// Install Piper and fetch the narrator's voice, into your data folder
        #[arg(long)]
        fix: bool,
    },
    /// Print the script that completes Wildreel's commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man(OutputArgs),
}

#[derive(Subcommand)]
pub enum SpeciesCommand {
    /// Print the name of each species
    List {
        /// A folder whose species/ add to the built-in ones
        #[arg(long, value_name = "DIR")]
        data: Option<PathBuf>,
    },
    /// Check a species file
    Check { file: PathBuf },
    /// Print the JSON Schema of a species file
    Schema,
    /// Draw one animal in its habitat to a .png, or as a turntable to an .mp4
    Show(Box<ShowArgs>),
    /// Write one animal, skinned and animated, to a .glb; needs no display
    Export {
        #[command(flatten)]
        individual: AnimalArgs,
        /// A folder whose species/ add to the built-in ones
        #[arg(long, value_name = "DIR")]
        data: Option<PathBuf>,
        #[command(flatten)]
        out: OutputArgs,
    },
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum SexArg {
    Male,
    Female,
}

#[derive(Args)]
pub struct AnimalArgs {
    /// The species
    pub name: String,
    #[arg(long, default_value = "male", ignore_case = true)]
    sex: SexArg,
    /// [default: in its prime]
    #[arg(long, value_name = "YEARS", value_parser = number::<0, 200>)]
    age: Option<f64>,
}

impl AnimalArgs {
    pub fn build(&self, species: &Species) -> Build {
        species
            .growth
            .build(self.sex == SexArg::Male, self.age.map_or(species.growth.prime_years(), |years| years as f32))
    }
}

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub individual: AnimalArgs,
    #[arg(long, default_value = "stand", help = pose_help())]
    pub pose: Pose,
    /// 0 is head-on
    #[arg(long, value_name = "DEG", default_value_t = 70.0, allow_negative_numbers = true, value_parser = number::<-360, 360>)]
    pub angle: f64,
    /// Fill the frame with the head
    #[arg(long)]
    pub close_up: bool,
    /// The seconds of an .mp4 [default: 8]
    #[arg(long, value_name = "S", value_parser = number::<1, 30>)]
    pub length: Option<f64>,
    /// How far the lens goes round in an .mp4 [default: 360]
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, value_parser = number::<-1440, 1440>)]
    pub turn: Option<f64>,
    /// Frames a second of an .mp4
    #[arg(long, value_name = "N", default_value = "24")]
    pub fps: FrameRate,
    #[command(flatten)]
    pub photo: StillArgs,
}

fn pose_help() -> String {
    let names = |needs_hands: bool| {
        let is_listed = |pose: &&Pose| matches!(pose.action().spec().done_by, DoneBy::Handed) == needs_hands;
        Pose::VARIANTS.iter().filter(is_listed).map(Pose::to_string).collect::<Vec<_>>().join(", ")
    };
    format!("{}; for people, also {}", names(false), names(true))
}

#[derive(Args)]
pub struct ServerArgs {
    /// The port to listen on; 0 takes any that is free [default: 8080]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// The address to listen on; 0.0.0.0 lets in the whole network [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    pub host: Option<IpAddr>,
    /// A name that visitors may call, besides this computer's own and any IP address; repeat it for more
    #[arg(long, value_name = "NAME")]
    pub allow_host: Vec<visit::HostName>,
    /// The match's log. One that exists goes on [default: one for each valley, in your data folder]
    #[arg(long = "match", value_name = "LOG")]
    pub log: Option<PathBuf>,
    /// How many animals a new player is given [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=20))]
    pub animals: Option<u32>,
}

#[derive(Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    #[command(flatten)]
    pub serving: ServerArgs,
    /// Tick as soon as every player has called, and not by the clock
    #[arg(long)]
    pub lockstep: bool,
    /// How long a tick waits for a late player, in seconds
    #[arg(long, value_name = "S", default_value_t = 2.0, requires = "lockstep", value_parser = number::<0, 3600>)]
    pub timeout: f64,
    /// The first tick waits for so many players
    #[arg(long, value_name = "N", default_value_t = 1, requires = "lockstep", value_parser = value_parser!(u16).range(1..=256))]
    pub players: u16,
}

#[derive(Args)]
#[command(mut_group("ServerArgs", |group| group.requires("serve")))]
pub struct PlayArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    /// Let visitors steer animals over HTTP, and watch them 10 s later
    #[arg(long)]
    pub serve: bool,
    #[command(flatten)]
    pub serving: ServerArgs,
    #[command(flatten)]
    pub look: PictureArgs,
}

#[derive(Args)]
pub struct PlanArgs {
    #[command(flatten)]
    pub brief: BriefArgs,
    /// Follow random animals from random places, to compare with the director
    #[arg(long, conflicts_with_all = brief::WISHES)]
    pub baseline: bool,
    #[command(flatten)]
    pub out: OutputArgs,
}

#[derive(Args)]
pub struct RetakeArgs {
    pub episode: PathBuf,
    /// The shot's number, from 1, as `wildreel review` gives it
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub shot: u16,
    /// Draw the middle frame of each take
    #[arg(long, value_name = "SHEET.png")]
    pub sheet: Option<PathBuf>,
    /// Put this take into the episode, and keep all else in the file
    #[arg(long, value_name = "K", value_parser = value_parser!(u16).range(1..))]
    pub pick: Option<u16>,
    /// Replace the sheet that is there
    #[arg(long, requires = "sheet")]
    pub force: bool,
    /// A folder whose shaders, small things and times of ripening override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct RenderArgs {
    pub episode: PathBuf,
    /// A folder whose shaders, small things and times of ripening override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Only frames A to B, without B; the first is 0
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    pub frames: Option<Range<u64>>,
    /// Draw only the frame at this time, to a .png
    #[arg(long, value_name = "SECONDS", value_parser = number::<0, 3600>, conflicts_with_all = ["frames", "from", "sound", "stems", "clips"])]
    pub at: Option<f64>,
    /// Join the PNGs that other renders drew into this folder, and draw nothing; needs no display
    #[arg(long, value_name = "DIR", requires_all = ["size", "quality"], conflicts_with = "clips")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub movie: MovieArgs,
    #[command(flatten)]
    pub out: OutputArgs,
}

#[derive(Args)]
pub struct FarmArgs {
    pub episode: PathBuf,
    /// A folder whose shaders, small things and times of ripening override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub look: PictureArgs,
    /// Frames a second: a whole number from 1 to 120, or 23.976, 29.97 or 59.94
    #[arg(long, value_name = "N", default_value = "24")]
    pub fps: FrameRate,
    /// More are taken if there would be over 1,000 tasks
    #[arg(long, value_name = "N", default_value_t = 48, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub frames_per_task: u64,
    #[command(flatten)]
    pub out: OutputArgs,
    /// For every job, such as: -- --partition=gpu --gpus=1 --time=30
    #[arg(last = true, value_name = "SBATCH_OPTION")]
    pub sbatch_options: Vec<OsString>,
}

#[derive(Args)]
pub struct ReviewArgs {
    pub episode: PathBuf,
    /// Print JSON in place of a table
    #[arg(long)]
    pub json: bool,
    /// Also draw the middle frame of each shot
    #[arg(long, value_name = "SHEET.png")]
    pub sheet: Option<PathBuf>,
    /// Replace the sheet that is there
    #[arg(long, requires = "sheet")]
    pub force: bool,
    /// A folder whose shaders, small things and times of ripening override the built-in ones
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct StillArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    /// From 0 to 24; in the Alps the sun is up from about 5.4 to 18.6
    #[arg(long, value_name = "H", default_value_t = 8.0, value_parser = number::<0, 24>)]
    hour: f64,
    /// One of the region's, such as summer in the Alps; a wrong name lists them [default: the region's own]
    #[arg(long)]
    season: Option<String>,
    /// clear, overcast, fog, rain or snow
    #[arg(long, default_value = "clear")]
    weather: Weather,
    #[command(flatten)]
    pub look: PictureArgs,
    #[command(flatten)]
    pub out: OutputArgs,
}

impl StillArgs {
    pub fn conditions(&self, region: &Region) -> base::Result<Conditions> {
        let season = self.season.as_ref().map_or(Ok(region.default_season()), |name| region.season(name));
        let season = season.map_err(|cause| base::Error::WrongCall(format!("the season {cause}")))?;
        Ok(Conditions::new(self.hour as f32, season.middle(), self.weather))
    }
}

#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub world: WorldArgs,
    #[command(flatten)]
    pub span: DurationArgs,
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Also write tracks.csv, a row for each animal each second
    #[arg(long)]
    pub tracks: bool,
    /// Also write the valley as it ends to valley.save
    #[arg(long)]
    pub save: bool,
    /// Go on from a saved valley, which holds its own land, species and settings
    #[arg(long, value_name = "FILE.save", conflicts_with_all = WORLD)]
    pub resume: Option<PathBuf>,
    #[command(flatten)]
    pub out: OutputArgs,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct DurationArgs {
    /// Real seconds to run for
    #[arg(long, value_name = "S", value_parser = number::<0, 10_000_000>)]
    pub seconds: Option<f64>,
    /// Valley days to run for
    #[arg(long, value_name = "N", value_parser = number::<0, 10_000_000>)]
    pub days: Option<f64>,
    /// Valley years to run for
    #[arg(long, value_name = "N", value_parser = number::<0, 10_000_000>)]
    pub years: Option<f64>,
    /// Replay a visitors' match to its end, from its log
    #[arg(long = "match", value_name = "LOG", conflicts_with_all = WORLD, conflicts_with = "resume")]
    pub log: Option<PathBuf>,
}
