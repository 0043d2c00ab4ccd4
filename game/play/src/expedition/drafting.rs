//! Chooses where an expedition starts, and what it is asked for, from what the valley is going to do.

use super::{
    Expedition, Kit,
    commission::{Commission, Lead, Twist, Wish},
    lookahead::{Spell, SpellFinder, is_daylight},
    operator::Operator,
};
use crate::recording::behaviour::{JournalBehaviour, JournalSighting};
use base::{Error, Progress, Result, random::KeyedRng};
use glam::Vec2;
use std::{collections::BTreeMap, ops::Range};
use wild::{Tick, land::Terrain, life::Valley};

const COMMISSIONS: usize = 5;
const SEASONS_IN_A_YEAR: f64 = 4.0;
/// The first scene comes this many ticks in, which leaves time to learn the way there.
const FIRST_TICKS: Range<u64> = 750..1500;
const FIRST_WALK_M: f32 = 45.0;
/// Commissions lie within this distance of the start.
const RANGE_M: f32 = 650.0;
/// A scene is preferred if it can be filmed this many times in each half of the season, so many ticks apart.
const FEWEST_CHANCES: usize = 4;
const APART_TICKS: u64 = 900;
const MOST_TRIED: usize = 40;
const MOST_REHEARSALS: usize = 10;
const STAGE: &str = "Scouting the season";

/// The first tick from `tick` on that leaves daylight for the first commission.
pub(crate) fn next_start(valley: &Valley, tick: Tick) -> Tick {
    let day_ticks = valley.clock().ticks_per_day();
    let needed_ticks = (2 * FIRST_TICKS.end).min(day_ticks / 4);
    let mut starts = Tick::each_of(tick..tick + day_ticks);
    starts.find(|&start| is_daylight(valley, start) && is_daylight(valley, start + needed_ticks)).unwrap_or(tick)
}

/// What the commissions are to suit.
#[derive(Clone, Copy)]
pub(crate) struct DraftOptions {
    pub(crate) kit: Kit,
    pub(crate) hides_kills: bool,
    /// The player has yet to meet a commission.
    pub(crate) is_novice: bool,
}

pub(crate) fn draft(valley: &Valley, options: DraftOptions, progress: &mut dyn Progress) -> Result<Expedition> {
    let DraftOptions { kit, hides_kills, .. } = options;
    let terrain = valley.scenery();
    let season_ticks = ((valley.clock().ticks_per_year() / SEASONS_IN_A_YEAR) as u64).max(2 * FIRST_TICKS.end);
    let is_asked = |sighting: JournalSighting| {
        let is_grim = matches!(sighting.behaviour, JournalBehaviour::Hunting | JournalBehaviour::Feeding);
        worth(sighting.behaviour) > 0.0 && !(hides_kills && is_grim)
    };
    let mut ahead = valley.clone();
    let mut finder = SpellFinder::default();
    let mut run = |finder: &mut SpellFinder, ticks: Range<u64>, is_wanted: &dyn Fn(JournalSighting, Vec2) -> bool| {
        ticks.into_iter().try_for_each(|done| {
            ahead.step();
            finder.look(&ahead, is_wanted);
            progress.advance(STAGE, done, season_ticks)
        })
    };
    run(&mut finder, 0..FIRST_TICKS.end, &|sighting, _| is_asked(sighting))?;
    let early = std::mem::take(&mut finder.spells);
    let (first, start) = opening(&early, valley, options)
        .ok_or_else(|| Error::Failed("there is no animal here that could be filmed on foot".into()))?;
    let is_in_range = |spot: Vec2| spot.distance(start) < RANGE_M;
    run(&mut finder, FIRST_TICKS.end..season_ticks, &|sighting, spot| is_asked(sighting) && is_in_range(spot))?;

    let facing = first.lead.as_ref().map_or(Vec2::NEG_Y, |lead| lead.viewpoint - start);
    let middle_tick = valley.tick() + season_ticks / 2;
    let mut commissions = vec![first];
    let wishes = ranked_wishes(&finder.spells, valley);
    // Each is of another species and behaviour, and has many chances, for as long as the valley has enough such.
    for (chances, most_alike) in
        [FEWEST_CHANCES, 2, 1].into_iter().flat_map(|chances| (0..=2).map(move |most| (chances, most)))
    {
        for (wish, spells) in &wishes {
            let alike = |other: &Commission| likeness(other.wish, *wish);
            let is_fresh =
                commissions.iter().all(|other| other.wish.sighting != wish.sighting && alike(other) <= most_alike);
            if commissions.len() < COMMISSIONS && is_fresh {
                let (early, late) = spells.split_at(spells.partition_point(|it| it.ticks.start < middle_tick));
                let lead = first_of(late, chances, kit, terrain).and_then(|_| first_of(early, chances, kit, terrain));
                commissions.extend(lead.map(|lead| Commission { wish: *wish, lead: Some(lead), best: None }));
            }
        }
    }
    let operator = Operator::at(start, facing, terrain);
    Ok(Expedition::new(operator, kit, commissions, valley.tick()..valley.tick() + season_ticks))
}

/// How much an audience would like it. What the operator could cause, or could not keep up with, is worth nothing.
fn worth(behaviour: JournalBehaviour) -> f32 {
    use JournalBehaviour::*;
    match behaviour {
        Hunting | Sparring | GivingBirth => 5.0,
        Howling | Feeding | Dusting => 4.0,
        Drinking | WithMother | Courting | Dabbling => 3.0,
        Travelling | Climbing | Swimming => 2.0,
        Foraging | Resting => 1.0,
        _ => 0.0,
    }
}

fn likeness(one: Wish, other: Wish) -> u8 {
    u8::from(one.sighting.species == other.sighting.species)
        + u8::from(one.sighting.behaviour == other.sighting.behaviour)
        + 2 * u8::from(one.twist.is_some() && one.twist == other.twist)
}

/// A large animal near the middle of the land, and a spot a short walk behind its viewpoint.
fn opening(spells: &[Spell], valley: &Valley, options: DraftOptions) -> Option<(Commission, Vec2)> {
    let DraftOptions { kit, is_novice, .. } = options;
    let terrain = valley.scenery();
    let land = &terrain.land;
    let ease = |spell: &Spell| {
        let off_middle = spell.spot().distance(Vec2::splat(land.size_m() / 2.0)) / land.size_m();
        let is_settled = spell.sighting.behaviour == JournalBehaviour::Foraging;
        let is_in_time = spell.ticks.start >= valley.tick() + FIRST_TICKS.start;
        // A grazer is the easiest to learn on, and the dullest to begin every season with.
        let appeal = if is_novice { 1.0 + 2.0 * f32::from(is_settled) } else { worth(spell.sighting.behaviour) };
        spell.height_m.min(1.3) * appeal * f32::from(is_in_time) / (0.15 + off_middle)
    };
    let mut spells: Vec<_> = spells.iter().collect();
    spells.sort_by(|one, other| ease(other).total_cmp(&ease(one)));
    let mut openings = spells
        .into_iter()
        .filter_map(|spell| {
            let start_of = |viewpoint: Vec2| viewpoint + (viewpoint - spell.spot()).normalize_or_zero() * FIRST_WALK_M;
            let is_fit = |&viewpoint: &Vec2| {
                let start = start_of(viewpoint);
                let is_easy = |share: f32| {
                    let spot = start.lerp(viewpoint, share);
                    land.contains(spot, 10.0) && land.water_depth_m(spot) <= 0.0 && terrain.is_walkable(spot)
                };
                [0.0, 0.25, 0.5, 0.75].into_iter().all(is_easy)
                    && film::is_clear(terrain, Operator::at(start, Vec2::X, terrain).pose.position, 1.2)
                    && valley.animals_near(start, 2.0 * FIRST_WALK_M).all(|it| it.species != spell.sighting.species)
                    && spell.is_seen_from(viewpoint, kit.longest_mm, terrain)
            };
            let lead = spell.lead(spell.viewpoints(kit.longest_mm, terrain).into_iter().find(is_fit)?);
            let start = start_of(lead.viewpoint);
            Some((Wish { sighting: spell.sighting, twist: None }, lead, start))
        })
        .peekable();
    let untried = openings.peek().cloned();
    let holds = |(wish, lead, start): &(Wish, Lead, Vec2)| {
        let operator = Operator::at(*start, lead.viewpoint - *start, terrain);
        let stand_in = Expedition::new(operator, kit, Vec::new(), valley.tick()..Tick::NEVER);
        stand_in.rehearse(*wish, lead, valley.clone()).is_some()
    };
    let (wish, lead, start) = openings.take(MOST_REHEARSALS).find(holds).or(untried)?;
    Some((Commission { wish, lead: Some(lead), best: None }, start))
}

/// Each with its spells, best first.
fn ranked_wishes<'a>(spells: &'a [Spell], valley: &Valley) -> Vec<(Wish, Vec<&'a Spell>)> {
    let mut by_wish = BTreeMap::<Wish, Vec<&Spell>>::new();
    for spell in spells {
        let suits =
            |twist: &&Twist| **twist != Twist::Newborn || spell.sighting.behaviour == JournalBehaviour::WithMother;
        for twist in spell.twists.iter().filter(suits).copied().map(Some).chain([None]) {
            by_wish.entry(Wish { sighting: spell.sighting, twist }).or_default().push(spell);
        }
    }
    let rng = KeyedRng::new(valley.world().seed).purpose("commissions").key(valley.tick());
    let appeal = |number: usize, wish: Wish| {
        let twist = match wish.twist {
            Some(Twist::Snow | Twist::Newborn) => 1.5,
            Some(Twist::LowSun) => 0.85,
            None => 1.0,
        };
        let height_m = valley.species()[wish.sighting.species].size().height_m;
        worth(wish.sighting.behaviour) * twist * height_m.min(1.0).powf(0.25) * rng.index(number).between(0.6, 1.4)
    };
    let mut wishes: Vec<_> = by_wish.into_iter().enumerate().map(|(number, it)| (appeal(number, it.0), it)).collect();
    wishes.sort_by(|one, other| other.0.total_cmp(&one.0));
    wishes.into_iter().map(|(_, wish)| wish).collect()
}

/// None unless there are so many chances.
fn first_of(spells: &[&Spell], chances: usize, kit: Kit, terrain: &Terrain) -> Option<Lead> {
    let mut leads = Vec::<Lead>::new();
    let mut tried = 0;
    for spell in spells {
        if leads.len() == chances || tried == MOST_TRIED {
            break;
        }
        if leads.last().is_none_or(|last| spell.ticks.start > last.ticks.start + APART_TICKS) {
            let mut viewpoints = spell.viewpoints(kit.longest_mm, terrain).into_iter();
            leads.extend(
                viewpoints.find(|&spot| spell.is_seen_from(spot, kit.longest_mm, terrain)).map(|spot| spell.lead(spot)),
            );
            tried += 1;
        }
    }
    (leads.len() == chances).then(|| leads.swap_remove(0))
}
