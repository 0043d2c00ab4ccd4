//! Whether a difference is more than chance would give.

use crate::measure::mean;
use std::f64::consts::FRAC_2_PI;

/// The two-sided p-value of Student's t-test on the differences within pairs. None for fewer than two pairs.
pub(crate) fn paired_p(differences: &[f64]) -> Option<f64> {
    let freedom = differences.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let mean = mean(differences)?;
    let variance = differences.iter().map(|difference| (difference - mean).powi(2)).sum::<f64>() / freedom as f64;
    Some(if mean == 0.0 { 1.0 } else { two_tails(mean.abs() / (variance / differences.len() as f64).sqrt(), freedom) })
}

/// By the finite series for whole degrees of freedom, in Abramowitz and Stegun (1964), 26.7.3 and 26.7.4.
fn two_tails(t: f64, freedom: usize) -> f64 {
    let angle = (t / (freedom as f64).sqrt()).atan();
    let (sine, cosine) = angle.sin_cos();
    let odd = freedom % 2;
    let mut term = cosine.powi(odd as i32);
    let mut sum = 0.0;
    for power in (odd..freedom - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    let within = if odd == 1 { FRAC_2_PI * (angle + sine * sum) } else { sine * sum };
    (1.0 - within).clamp(0.0, 1.0)
}

/// Raises each p-value for the others that were tested with it, by the method of Holm (1979).
pub(crate) fn adjust_together<'a>(p_values: impl Iterator<Item = &'a mut f64>) {
    let mut rising: Vec<&mut f64> = p_values.collect();
    rising.sort_by(|a, b| a.total_cmp(b));
    let mut highest = 0.0;
    for (left, p) in (1..=rising.len()).rev().zip(rising) {
        highest = (*p * left as f64).clamp(highest, 1.0);
        *p = highest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::random::KeyedRng;
    use proptest::{prelude::*, test_runner::RngSeed};

    #[test]
    fn the_tails_are_those_of_the_printed_tables() {
        for (freedom, t, p) in
            [(1, 12.706, 0.05), (2, 4.303, 0.05), (4, 4.604, 0.01), (9, 2.262, 0.05), (30, 1.697, 0.1)]
        {
            assert!((two_tails(t, freedom) - p).abs() < 1e-4, "{freedom}: {}", two_tails(t, freedom));
        }
        assert_eq!(
            [&[3.0][..], &[0.0, 0.0], &[2.0, 2.0]].map(paired_p).map(|p| p.map(f64::round)),
            [None, Some(1.0), Some(0.0)]
        );
    }

    #[test]
    fn among_thirteen_species_that_nothing_has_changed_one_experiment_in_twenty_finds_a_difference() {
        let noise = |rng: KeyedRng| (0..12).map(|part| f64::from(rng.index(part).unit()) - 0.5).sum::<f64>();
        let finds_any = |&trial: &u64| {
            let p_of =
                |species| paired_p(&[0, 1, 2, 3, 4].map(|seed| noise(KeyedRng::new(trial).index(species).index(seed))));
            let mut p_values: Vec<f64> = (0..13).filter_map(p_of).collect();
            adjust_together(p_values.iter_mut());
            p_values.iter().any(|&p| p < 0.05)
        };
        let found = (0..4000).filter(finds_any).count();
        assert!((150..250).contains(&found), "{found}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn adjusting_lowers_no_p_value_and_keeps_their_order(own in proptest::collection::vec(0.0..1.0, 1..20)) {
            let mut adjusted = own.clone();
            adjust_together(adjusted.iter_mut());
            for (a, raised_a) in own.iter().zip(&adjusted) {
                prop_assert!((a..=&1.0).contains(&raised_a));
                prop_assert!(own.iter().zip(&adjusted).all(|(b, raised_b)| a >= b || raised_a <= raised_b));
            }
        }
    }
}
