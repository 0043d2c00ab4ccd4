use base::random::KeyedRng;
use glam::Vec2;
use noise::{NoiseFn, Perlin};

/// Smooth noise over the map, in octaves from a longest wavelength down.
pub struct Noise {
    perlin: Perlin,
    wavelength_m: f32,
    octaves: u32,
}

impl Noise {
    pub fn new(rng: KeyedRng, wavelength_m: f32, octaves: u32) -> Self {
        Self { perlin: Perlin::new(rng.bits()), wavelength_m, octaves }
    }

    /// Rolling, from about -1 to 1.
    pub fn at(&self, point: Vec2) -> f32 {
        self.layers(point).map(|(value, weight)| value * weight).sum::<f32>() * 0.75
    }

    /// Sharp crests over smooth hollows, from 0 to about 1.
    pub fn ridges(&self, point: Vec2) -> f32 {
        let mut roughness = 1.0;
        let crests = self.layers(point).map(|(value, weight)| {
            let crest = (1.0 - value.abs()) * (1.0 - value.abs()) * roughness;
            roughness = (crest * 1.6).min(1.0);
            crest * weight
        });
        crests.sum::<f32>() * 0.55
    }

    fn layers(&self, point: Vec2) -> impl Iterator<Item = (f32, f32)> {
        // Each octave is turned and shifted, to hide the lattice.
        let next = |&(at, weight): &(Vec2, f32)| Some((Vec2::new(1.62, 1.21).rotate(at) + 17.3, weight * 0.5));
        let layers = std::iter::successors(Some((point / self.wavelength_m + 0.37, 1.0)), next);
        layers
            .take(self.octaves as usize)
            .map(|(at, weight)| (self.perlin.get([at.x.into(), at.y.into()]) as f32, weight))
    }
}
