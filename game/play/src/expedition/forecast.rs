//! Keeps the hints true. Whatever the operator does may change the future, so it is looked at again and again.

use super::{
    Expedition,
    commission::{Commission, Lead},
    lookahead::{Spell, SpellFinder},
    operator::Stance,
};
use base::{
    Progress, Result,
    math::{lift, share_along},
};
use glam::Vec2;
use wild::{TICKS_PER_SECOND, Tick, life::Valley, ticks_in};

/// The copy runs on this many ticks at a time, until there is a lead.
const STRETCH_TICKS: u64 = 300;
/// A forecast is made again after this many ticks, even if nothing has upset it.
const FRESH_TICKS: u64 = 450;
/// The last of the way to a viewpoint is crept, and the rest is jogged.
pub(crate) const CREPT_M: f32 = 45.0;
const JOG_MPS: f32 = 3.3;
/// To turn, and to find the animal in the lens.
pub(super) const SETTLING_TICKS: u64 = 100;
const MOVED_M: f32 = 10.0;
/// A hint that is further ahead than this is not tried out, since it will be looked for again before then.
const REHEARSED_TICKS: u64 = 2400;
const MOST_TRIED: usize = 25;

pub(crate) struct Forecast {
    /// The commission to go for, with its lead. None if the season holds no chance of any.
    found: Option<(usize, Lead)>,
    /// By commission, the first chance that was seen on the way, which is untried.
    glimpsed: Vec<Option<Lead>>,
}

/// How long it takes to get to a viewpoint unnoticed.
pub(crate) fn travel_ticks(distance_m: f32) -> u64 {
    let crept_m = distance_m.min(CREPT_M);
    ticks_in(f64::from(crept_m / Stance::Crouching.spec().pace_mps + (distance_m - crept_m) / JOG_MPS)) as u64
}

impl Expedition {
    pub(crate) fn is_forecast_due(&self, tick: Tick) -> bool {
        tick >= self.forecast_tick
            && tick < self.ticks.end
            && self.open().next().is_some()
            && !self.operator.is_flying()
    }

    /// Whatever upsets the valley from now on calls for another.
    pub(crate) fn begin_forecast(&mut self, tick: Tick) {
        self.forecast_tick = tick + self.leisure_ticks(tick).max(FRESH_TICKS);
    }

    /// A scene that is far ahead is costly to check, and there is no hurry to.
    pub(super) fn leisure_ticks(&self, tick: Tick) -> u64 {
        self.lead().map_or(0, |lead| lead.ticks.start.ticks_since(tick) / 4)
    }

    pub(crate) fn forecast(&self, valley: Valley, progress: &mut dyn Progress) -> Result<Forecast> {
        let mut ahead = valley.clone();
        let now = valley.tick();
        let here = self.operator.spot();
        // One who has settled down is likely to stay, and the animals may notice that.
        let is_settled = !self.operator.is_moving() && (self.is_at_viewpoint() || self.is_in_hide());
        let is_wanted = |sighting, _| self.open().any(|(_, open)| open.wish.sighting == sighting);
        let mut finder = SpellFinder::default();
        let mut chances = vec![Vec::<Lead>::new(); self.commissions.len()];
        let mut tried = vec![0; self.commissions.len()];
        // Until this tick only the chosen commission will do. After it, the soonest of any is taken.
        let patient_tick = match self.lead() {
            _ if self.is_picked => self.ticks.end,
            Some(lead) => self.ticks.end.min(lead.ticks.end + 2 * STRETCH_TICKS),
            None => now,
        };
        let mut found = None;
        while ahead.tick() < self.ticks.end && found.is_none() {
            progress.advance("Scouting", ahead.tick() - now, self.ticks.end - now)?;
            for _ in 0..STRETCH_TICKS.min(self.ticks.end - ahead.tick()) {
                let intruder = is_settled.then(|| self.intruder(&ahead));
                ahead.set_intruder(intruder);
                ahead.step();
                finder.look(&ahead, is_wanted);
            }
            let spells = std::mem::take(&mut finder.spells);
            for (place, commission) in self.open() {
                let own = spells.iter().filter(|spell| commission.wish.is_met_by(spell.sighting, &spell.twists));
                chances[place].extend(self.best_lead(commission, own.collect(), is_settled, now, &ahead));
            }
            while found.is_none() {
                let untried = self.open().filter_map(|(place, _)| Some((place, chances[place].get(tried[place])?)));
                let allowed = untried.filter(|&(place, _)| Some(place) == self.chosen || ahead.tick() >= patient_tick);
                let Some((place, lead)) = allowed.min_by_key(|(_, lead)| lead.ticks.start) else { break };
                progress.advance("Scouting", ahead.tick() - now, self.ticks.end - now)?;
                tried[place] += 1;
                let is_distant = lead.ticks.start > now + REHEARSED_TICKS;
                found = match is_distant || is_settled && lead.viewpoint == here {
                    true => Some(lead.clone()),
                    false => self.rehearse(self.commissions[place].wish, lead, valley.clone()),
                }
                .map(|lead| (place, lead));
            }
        }
        let glimpsed = chances.into_iter().zip(tried).map(|(own, tried)| own.into_iter().nth(tried)).collect();
        Ok(Forecast { found, glimpsed })
    }

    /// Returns whether the player is now sent somewhere else.
    pub(crate) fn take_forecast(&mut self, Forecast { found, glimpsed }: Forecast) -> bool {
        let last_viewpoint = self.lead().map(|lead| lead.viewpoint);
        for (commission, lead) in self.commissions.iter_mut().zip(glimpsed) {
            commission.lead = lead.filter(|_| commission.best.is_none());
        }
        let Some((place, lead)) = found else {
            // It takes a look at the whole season to find that, so it is not soon asked again.
            self.forecast_tick += 4 * FRESH_TICKS;
            return false;
        };
        let is_moved = last_viewpoint.is_none_or(|last| last.distance(lead.viewpoint) > MOVED_M);
        self.forecast_tick = self.forecast_tick.min(lead.ticks.end + TICKS_PER_SECOND);
        self.is_picked &= self.chosen == Some(place);
        self.chosen = Some(place);
        self.commissions[place].lead = Some(lead);
        is_moved && !self.is_at_viewpoint()
    }

    /// From where the operator is, or else from where the last hint sent them, or else from anywhere in reach.
    fn best_lead(
        &self,
        commission: &Commission,
        mut spells: Vec<&Spell>,
        is_settled: bool,
        now: Tick,
        valley: &Valley,
    ) -> Option<Lead> {
        let terrain = valley.scenery();
        let here = self.operator.spot();
        let longest_mm = self.lens.longest_mm;
        let sees = |spell: &Spell, spot| spell.is_seen_from(spot, longest_mm, terrain);
        if let Some(spell) = spells.iter().find(|spell| is_settled && sees(spell, here)) {
            return Some(spell.lead(here));
        }
        if let Some(last) = &commission.lead {
            // One who is already on the way may run for it.
            let is_under_way = self.commission().is_some_and(|chosen| chosen.wish == commission.wish);
            let way_ticks = travel_ticks(here.distance(last.viewpoint));
            let earliest = now + if is_under_way { way_ticks * 3 / 4 } else { way_ticks + SETTLING_TICKS };
            let kept = spells.iter().find(|spell| spell.ticks.start >= earliest && sees(spell, last.viewpoint));
            // A hint that still holds is not given up for a sooner one.
            if kept.is_some() || valley.tick() < last.ticks.end && last.ticks.start >= earliest {
                return kept.map(|spell| spell.lead(last.viewpoint));
            }
        }
        let is_in_time =
            |spell: &Spell, distance_m| spell.ticks.start > now + travel_ticks(distance_m) + SETTLING_TICKS;
        let gap_m = |spell: &Spell| (here.distance(spell.spot()) - spell.reach_m(longest_mm)).max(0.0);
        spells.retain(|spell| is_in_time(spell, gap_m(spell)));
        spells.sort_by(|one, other| gap_m(one).total_cmp(&gap_m(other)));
        spells.into_iter().take(MOST_TRIED).find_map(|spell| {
            let keeps_clear = |spot: Vec2| {
                let share = share_along(lift(here, 0.0), lift(spot, 0.0), lift(spell.spot(), 0.0));
                share == 0.0 || here.lerp(spot, share).distance(spell.spot()) > 0.8 * spot.distance(spell.spot())
            };
            let is_good =
                |&spot: &Vec2| is_in_time(spell, here.distance(spot)) && keeps_clear(spot) && sees(spell, spot);
            spell.viewpoints(longest_mm, terrain).into_iter().find(is_good).map(|spot| spell.lead(spot))
        })
    }
}
