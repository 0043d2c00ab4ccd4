//! Chooses what is said in each shot, and when to say nothing.

use super::{
    grammar::{Grammar, Rule},
    memory::Memory,
    wording::{Filler, Wording},
};
use crate::{
    narration::{facts::Cue, pace::speaking_seconds},
    shot::LONGEST_LINE_LETTERS,
};
use base::{math::least, random::Dice};

/// Over the whole film.
const WORDS_A_MINUTE: f64 = 63.0;
const CLOSE_ENOUGH_WORDS_A_MINUTE: f64 = 3.0;
const MOST_DRAFTS: usize = 7;
/// The picture comes first: a line waits this long after a cut, and longer at the film's start.
const AFTER_CUT_SECONDS: f64 = 0.3;
const FIRST_WORD_SECONDS: f64 = 1.2;
const PAUSE_SECONDS: f64 = 0.9;
/// The silence kept before a climax, a turn of the story or the end of a sequence.
const CLEARANCE_SECONDS: f64 = 0.2;
const LONGEST_OVERRUN_SECONDS: f64 = 3.0;
/// A line must score over a bar. That falls by one for each so many words that the script is behind its pace,
/// and for each so many seconds of silence.
const WORDS_A_POINT: f64 = 14.0;
const SILENT_SECONDS_A_POINT: f64 = 7.0;
/// The most that chance, length and specificity add to a line's rank.
const MOST_BONUS: f32 = 3.2;
/// The story cannot be followed without lines of this rank.
const VITAL_RANK: f32 = 9.0;

/// What is said in a shot, and how long after its start.
pub(super) type Script = Vec<Option<(String, f64)>>;

/// Searches for the bar that gives the pace, so that the words go to the best lines wherever those come.
pub(super) fn write(grammar: &Grammar, cues: &[Cue], memory: &Memory, dice: Dice) -> (Script, Memory) {
    let minutes = cues.last().map_or(1.0, Cue::end_seconds) / 60.0;
    let mut drafts = Vec::new();
    let mut bars = (4.0_f32, 13.0_f32);
    for _ in 0..MOST_DRAFTS {
        let bar = bars.0.midpoint(bars.1);
        let script = draft(grammar, cues, memory.clone(), WORDS_A_MINUTE * minutes, bar, dice);
        let words: usize = script.0.iter().flatten().map(|(text, _)| word_count(text)).sum();
        let excess = words as f64 / minutes - WORDS_A_MINUTE;
        if excess.abs() <= CLOSE_ENOUGH_WORDS_A_MINUTE {
            return script;
        }
        bars = if excess > 0.0 { (bar, bars.1) } else { (bars.0, bar) };
        // Too much talk is worse than too little.
        drafts.push((excess.max(-excess / 2.5), script));
    }
    least(drafts, |(miss, _)| *miss as f32).map(|(_, script)| script).unwrap_or_default()
}

fn draft(
    grammar: &Grammar,
    cues: &[Cue],
    mut memory: Memory,
    words_wanted: f64,
    usual_bar: f32,
    dice: Dice,
) -> (Script, Memory) {
    let open_seconds = |cue: &Cue| if cue.is_climax() { 0.0 } else { cue.shot.seconds };
    let words_a_second = words_wanted / cues.iter().map(open_seconds).sum::<f64>().max(1.0);
    let mut words_behind = 0.0;
    let mut free_from = FIRST_WORD_SECONDS;
    let mut script = Vec::new();
    for (index, cue) in cues.iter().enumerate() {
        memory.turn_to(cue);
        words_behind += open_seconds(cue) * words_a_second;
        let after_cut = cue.shot_start_seconds + AFTER_CUT_SECONDS + cue.shot.dissolve_seconds.unwrap_or(0.0) / 2.0;
        let delay = ((after_cut.max(cue.from_seconds).max(free_from) - cue.shot_start_seconds) * 10.0).ceil() / 10.0;
        let mut said = Vec::<String>::new();
        let mut now = cue.shot_start_seconds + delay;
        let deadline = cue.until_seconds.min(cue.end_seconds() + LONGEST_OVERRUN_SECONDS) - CLEARANCE_SECONDS;
        while !cue.is_climax() && now < cue.end_seconds() - 1.0 && said.concat().len() < LONGEST_LINE_LETTERS / 4 {
            // A second thought in one breath must be better than a first.
            let urge = words_behind / WORDS_A_POINT + (now - free_from).clamp(0.0, 14.0) / SILENT_SECONDS_A_POINT;
            let bar = usual_bar - urge as f32 + said.len() as f32;
            // Most of a line is heard over the shot that it speaks of.
            let room_seconds = (deadline - now).min(2.0 * (cue.end_seconds() - now));
            let choice = Choice { filler: Filler { grammar, cue, memory: &memory }, now, room_seconds };
            let own_dice = dice.index(index).index(said.len());
            let Some((rule, wording)) = choice.best(&grammar.rules, bar, own_dice) else {
                break;
            };
            now += speaking_seconds(&wording.text);
            words_behind = words_behind - word_count(&wording.text) as f64;
            free_from = now + PAUSE_SECONDS;
            said.push(wording.text.clone());
            memory.record(rule, cue, wording, now);
        }
        script.push((!said.is_empty()).then(|| (said.join(" "), delay)));
    }
    (script, memory)
}

/// The best title that any shot gives grounds for, in lower case but for its first word.
pub(super) fn title(grammar: &Grammar, cues: &[Cue], dice: Dice) -> Option<String> {
    let memory = Memory::default();
    let titles = cues.iter().filter_map(|cue| {
        let choice = Choice { filler: Filler { grammar, cue, memory: &memory }, now: 0.0, room_seconds: f64::MAX };
        let (rule, wording) = choice.best(&grammar.titles, 0.0, dice)?;
        Some((rule.rank + 2.0 * dice.index(cue.sequence).unit(), wording.text))
    });
    least(titles, |(score, _)| -score).map(|(_, title)| title)
}

struct Choice<'a> {
    filler: Filler<'a>,
    now: f64,
    room_seconds: f64,
}

impl<'a> Choice<'a> {
    fn best<'g: 'a>(&self, rules: &'g [Rule], bar: f32, dice: Dice) -> Option<(&'g Rule, Wording)> {
        let Filler { cue, memory, .. } = self.filler;
        let clears = |rule: &Rule, score: f32| score >= bar || rule.rank >= VITAL_RANK;
        let apt = rules.iter().filter(|rule| {
            clears(rule, rule.rank + MOST_BONUS) && rule.needs.are_met(cue, memory) && memory.allows(rule, cue)
        });
        let lines = apt.flat_map(|rule| rule.lines.iter().map(move |line| (rule, line)));
        let scored = lines.filter(|(_, line)| line.needs.are_met(cue, memory)).enumerate().filter_map(
            |(index, (rule, line))| {
                let dice = dice.index(index);
                let fits = |wording: &Wording| {
                    speaking_seconds(&wording.text) <= self.room_seconds && memory.is_fresh(wording, self.now)
                };
                let wording = (0..3).filter_map(|attempt| self.filler.fill(line, dice.index(attempt))).find(fits)?;
                let echoes = wording.text.split(' ').next() == memory.last_text.split(' ').next();
                let score = rule.rank
                    + 0.3 * line.needs.specificity().min(3) as f32
                    + 0.09 * word_count(&wording.text).min(10) as f32
                    + 1.4 * dice.unit()
                    - if echoes { 0.6 } else { 0.0 }
                    - if memory.has_used(&wording) { 1.0 } else { 0.0 };
                clears(rule, score).then_some((score, rule, wording))
            },
        );
        least(scored, |(score, ..)| -score).map(|(_, rule, wording)| (rule, wording))
    }
}

fn word_count(text: &str) -> usize {
    text.split(' ').count()
}
