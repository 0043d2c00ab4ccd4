use bytemuck::Pod;
use glam::Vec3;
use std::f32::consts::TAU;

/// A record of `f32`s that a vertex shader reads.
pub trait Vertex: Pod {
    /// The number of components in each attribute, in order of location.
    const LAYOUT: &[usize];
}

impl Vertex for glam::Vec2 {
    const LAYOUT: &[usize] = &[2];
}

impl Vertex for glam::Vec4 {
    const LAYOUT: &[usize] = &[4];
}

/// Triangles, anticlockwise from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh<V> {
    pub vertices: Vec<V>,
    pub triangles: Vec<[u32; 3]>,
}

impl<V> Default for Mesh<V> {
    fn default() -> Self {
        Self { vertices: Vec::new(), triangles: Vec::new() }
    }
}

/// A point on a tube's surface.
pub(crate) struct TubePoint {
    pub position: Vec3,
    pub normal: Vec3,
    pub ring: usize,
    /// From 0 to 1.
    pub around: f32,
}

impl<V> Mesh<V> {
    /// Adds a sheet of `columns` by `rows` cells, each cut from its first corner to its last.
    pub fn add_sheet(&mut self, columns: usize, rows: usize, mut vertex: impl FnMut(usize, usize) -> V) {
        let first = self.vertices.len();
        for row in 0..=rows {
            self.vertices.extend((0..=columns).map(|column| vertex(column, row)));
        }
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let at = |right: usize, down: usize| (first + (row + down) * (columns + 1) + column + right) as u32;
            self.triangles.extend([[at(0, 0), at(1, 1), at(1, 0)], [at(0, 0), at(0, 1), at(1, 1)]]);
        }
    }

    /// Adds an open tube through `rings`, each a centre and a radius.
    pub(crate) fn add_tube(&mut self, rings: &[(Vec3, f32)], sides: usize, vertex: impl Fn(TubePoint) -> V) {
        let last = rings.len() - 1;
        let side = (rings[last].0 - rings[0].0).normalize_or(Vec3::Y).any_orthonormal_vector();
        self.add_sheet(sides, last, |column, ring| {
            let along = (rings[(ring + 1).min(last)].0 - rings[ring.saturating_sub(1)].0).normalize_or(Vec3::Y);
            let across = side.reject_from(along).normalize_or(side);
            let around = column as f32 / sides as f32;
            let normal = across * (around * TAU).cos() + across.cross(along) * (around * TAU).sin();
            vertex(TubePoint { position: rings[ring].0 + normal * rings[ring].1, normal, ring, around })
        });
    }

    pub(crate) fn append(&mut self, other: &Self)
    where
        V: Copy,
    {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| index + first)));
    }
}

/// The point `share` of the way along the parabola that passes `through` halfway.
pub(crate) fn curve(from: Vec3, through: Vec3, to: Vec3, share: f32) -> Vec3 {
    from.lerp(to, share) + (through - from.midpoint(to)) * 4.0 * share * (1.0 - share)
}
