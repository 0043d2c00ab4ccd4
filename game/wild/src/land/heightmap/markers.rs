//! Finds the values that stand for missing data in a file that does not declare them.

use glam::UVec2;

/// What programs write for missing data. Each may also be a true height in some unit, or on the sea floor.
const MARKERS: [f32; 17] = [
    -999_999.0, -99_999.0, -88_888.0, -32_768.0, -32_767.0, -32_766.0, -10_000.0, -9999.9, -9999.0, -8888.0, -999.9,
    -999.0, 9999.0, 32_767.0, 65_535.0, 99_999.0, 999_999.0,
];
/// The ends of 32-bit integers and of floats lie beyond this, and no height in millimetres does.
const EXTREME: f32 = 1e8;
/// A patch is missing if the step down or up to it is this many times the steps in the ground round it...
const LEAST_STEP_RATIO: f64 = 6.0;
/// ...and this large, in the file's own numbers.
const LEAST_STEP: f64 = 100.0;
/// Warping leaves 0 in a map's corners, but the sea is 0 too. No coast is all cliffs of this height.
const LOWEST_RIM_OF_ZERO_M: f32 = 250.0;

/// Makes each patch of a marker that the ground does not lead up to not a number. Returns the markers that it found.
pub fn clear(values: &mut [f32], size: UVec2, metres_per_value: f32) -> Vec<f32> {
    let mut found = Vec::new();
    values.iter_mut().filter(|value| value.abs() > EXTREME).for_each(|value| *value = f32::NAN);
    let mut is_seen = vec![false; values.len()];
    for start in 0..values.len() {
        let marker = values[start];
        if is_seen[start] || !(marker == 0.0 || is_marker(marker)) {
            continue;
        }
        let (patch, rim) = flood(values, size, start, &mut is_seen);
        let is_missing = if marker == 0.0 {
            // A level block on a level floor is a drawing, and no survey.
            rim.is_cliff() && rim.steps.sum > 0.0 && rim.lowest * metres_per_value > LOWEST_RIM_OF_ZERO_M
        } else {
            rim.is_cliff() || rim.gaps.count == 0
        };
        if is_missing {
            patch.iter().for_each(|&index| values[index as usize] = f32::NAN);
            if !found.contains(&marker) {
                found.push(marker);
            }
        }
    }
    found
}

fn is_marker(value: f32) -> bool {
    value.abs() >= 999.0 && MARKERS.contains(&value)
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.sum += f64::from(value);
        self.count += 1;
    }

    fn value(&self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }
}

/// The ground that touches a patch.
struct Rim {
    /// From the patch to the rim.
    gaps: Mean,
    /// From the rim to the ground next to it.
    steps: Mean,
    lowest: f32,
}

impl Rim {
    fn is_cliff(&self) -> bool {
        self.gaps.value() > LEAST_STEP.max(LEAST_STEP_RATIO * self.steps.value())
    }
}

/// The samples of one value that are joined to `start`, and their rim.
fn flood(values: &[f32], size: UVec2, start: usize, is_seen: &mut [bool]) -> (Vec<u32>, Rim) {
    let marker = values[start];
    let is_ground = |index: &usize| values[*index] != marker && !values[*index].is_nan() && !is_marker(values[*index]);
    let mut rim = Rim { gaps: Mean::default(), steps: Mean::default(), lowest: f32::MAX };
    let mut patch = vec![start as u32];
    is_seen[start] = true;
    let mut done = 0;
    while let Some(&index) = patch.get(done) {
        done += 1;
        for next in neighbours(index as usize, size) {
            if values[next] == marker && !std::mem::replace(&mut is_seen[next], true) {
                patch.push(next as u32);
            } else if is_ground(&next) {
                rim.gaps.add((values[next] - marker).abs());
                rim.lowest = rim.lowest.min(values[next]);
                for beyond in neighbours(next, size).filter(is_ground) {
                    rim.steps.add((values[beyond] - values[next]).abs());
                }
            }
        }
    }
    (patch, rim)
}

fn neighbours(index: usize, size: UVec2) -> impl Iterator<Item = usize> {
    let width = size.x as usize;
    let column = index % width;
    let west = (column > 0).then(|| index - 1);
    let east = (column + 1 < width).then_some(index + 1);
    let south = Some(index + width).filter(|&south| south < size.element_product() as usize);
    [west, east, index.checked_sub(width), south].into_iter().flatten()
}
