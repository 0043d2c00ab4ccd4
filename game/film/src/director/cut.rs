use crate::Shot;

/// Shots are dropped sooner than all trimmed to less than this share of their length.
const TIGHTEST_TRIM: f64 = 0.75;
const SHORTEST_SHOT_SECONDS: f64 = 1.5;

/// Brings shots that last at least `seconds` down to exactly that. Shots lose only their ends,
/// so whatever was checked of them still holds.
pub(super) fn to_length(mut shots: Vec<Shot>, seconds: f64) -> Vec<Shot> {
    let total = |shots: &[Shot]| shots.iter().map(|shot| shot.seconds).sum::<f64>();
    while seconds / total(&shots) < TIGHTEST_TRIM {
        let is_too_brief = shots.iter().any(|shot| shot.seconds * seconds / total(&shots) < SHORTEST_SHOT_SECONDS);
        let is_spare = |index: &usize| {
            let has_twin = shots.iter().filter(|other| other.kind == shots[*index].kind).count() > 1;
            (has_twin || is_too_brief) && total(&shots) - shots[*index].seconds >= seconds
        };
        let Some(index) = (0..shots.len()).rev().find(is_spare) else { break };
        shots.remove(index);
    }
    let (share, mut planned_seconds, mut cut_seconds) = (seconds / total(&shots), 0.0, 0.0);
    let last = shots.len() - 1;
    for (index, shot) in shots.iter_mut().enumerate() {
        planned_seconds += shot.seconds * share;
        let end_seconds = if index == last { seconds } else { (planned_seconds * 100.0).round() / 100.0 };
        let trimmed = ((end_seconds - cut_seconds) * 1e6).round() / 1e6;
        // A flight keeps its speed, and so its checked path.
        shot.to =
            shot.from.zip(shot.to).map(|(from, to)| (from.lerp(to, trimmed / shot.seconds) * 100.0).round() / 100.0);
        (shot.seconds, cut_seconds) = (trimmed, end_seconds);
    }
    shots
}
