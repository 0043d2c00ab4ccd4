use super::gpu::uniforms::FrameUniforms;
use film::Lens;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

const FAR_M: f32 = 16_000.0;

/// The distances of a camera's near and far planes.
#[derive(Clone, Copy, PartialEq)]
pub struct ClipRange {
    pub near_m: f32,
    pub far_m: f32,
}

impl ClipRange {
    pub fn of(lens: &Lens) -> Self {
        Self { near_m: lens.near_m(), far_m: FAR_M }
    }
}

/// One way of looking at the valley: the lens's, its reflection's, or the sun's.
#[derive(Clone, Copy, PartialEq)]
pub struct Frustum {
    pub eye: Vec3,
    /// Right, up and back.
    axes: Mat3,
    /// From points relative to the eye.
    pub to_clip: Mat4,
    /// Half the picture's width and height at a distance of 1.
    half_extent: Vec2,
    size: UVec2,
    /// As [`FrameUniforms::optics`].
    optics: Vec4,
    pub is_mirrored: bool,
    /// Inward planes: left, right, bottom, top and near.
    planes: [Vec4; 5],
}

impl Frustum {
    pub fn through(lens: &Lens, size: UVec2, clip: ClipRange) -> Self {
        let half_extent = lens.half_width() * size.as_vec2() / size.x as f32;
        let blur_px = lens.aperture_m() / lens.focus_m * size.x as f32 / (4.0 * half_extent.x);
        let optics = Vec4::new(lens.focus_m, blur_px, clip.near_m, clip.far_m);
        let projection =
            Mat4::perspective_rh_gl(2.0 * half_extent.y.atan(), half_extent.x / half_extent.y, optics.z, optics.w);
        Self { half_extent, size, optics, ..Self::new(lens.position, Mat3::from_quat(lens.rotation), projection) }
    }

    /// Parallel rays down the light onto a box round `centre`, with half-sizes along `axes`.
    pub fn from_light(centre: Vec3, axes: Mat3, half_m: Vec3) -> Self {
        Self::new(centre, axes, Mat4::orthographic_rh_gl(-half_m.x, half_m.x, -half_m.y, half_m.y, -half_m.z, half_m.z))
    }

    /// The view from under still water, of all that is above it.
    pub fn mirrored(&self, level_m: f32, size: UVec2) -> Self {
        let eye = self.eye.with_y(2.0 * level_m - self.eye.y);
        let axes = Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0)) * self.axes;
        let mut projection = self.to_clip * Mat4::from_mat3(self.axes);
        // An oblique near plane is laid on the water, after Lengyel (2005).
        let surface = (axes.transpose() * Vec3::Y).extend(eye.y - level_m);
        let corner = projection.inverse() * Vec4::new(surface.x.signum(), surface.y.signum(), 1.0, 1.0);
        let depth_row = surface * 2.0 / surface.dot(corner).max(1e-9) - projection.row(3);
        projection = Mat4::from_cols(projection.row(0), projection.row(1), depth_row, projection.row(3)).transpose();
        let optics = self.optics.with_y(self.optics.y * size.x as f32 / self.size.x as f32);
        Self { half_extent: self.half_extent, size, optics, is_mirrored: true, ..Self::new(eye, axes, projection) }
    }

    /// The same view, which sees only what lies between two corners of its picture. They run from -1 to 1.
    pub fn cropped(&self, low: Vec2, high: Vec2) -> Self {
        let [x, y, _, w] = [0, 1, 2, 3].map(|row| self.to_clip.row(row));
        let [left, right, bottom, top] = [x - w * low.x, w * high.x - x, y - w * low.y, w * high.y - y];
        let planes = [left, right, bottom, top, self.planes[4]].map(|plane| plane / plane.xyz().length());
        Self { planes, ..*self }
    }

    fn new(eye: Vec3, axes: Mat3, projection: Mat4) -> Self {
        let to_clip = projection * Mat4::from_mat3(axes.transpose());
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z];
        let planes = planes.map(|plane| plane / plane.xyz().length());
        Self {
            eye,
            axes,
            to_clip,
            half_extent: Vec2::ONE,
            size: UVec2::ONE,
            optics: Vec4::ZERO,
            is_mirrored: false,
            planes,
        }
    }

    pub fn focus(&self) -> Vec3 {
        self.eye - self.axes.z_axis * self.optics.x
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn focus_m(&self) -> f32 {
        self.optics.x
    }

    /// At infinity.
    pub fn blur_px(&self) -> f32 {
        self.optics.y
    }

    pub fn focal_px(&self) -> f32 {
        self.size.x as f32 / (2.0 * self.half_extent.x)
    }

    /// How many pixels of detail a metre shows at a distance, allowing for what the lens blurs.
    pub fn sharp_px_per_m(&self, distance_m: f32) -> f32 {
        let blur_px = self.optics.y * (1.0 - self.optics.x / distance_m);
        self.focal_px() / distance_m / (1.0 + 0.3 * blur_px.abs())
    }

    /// The finest such scale in a box. Scale rises up to the focus if the lens blurs much, and else only falls.
    pub fn finest_px_per_m(&self, low: Vec3, high: Vec3) -> f32 {
        let near_m = self.eye.clamp(low, high).distance(self.eye).max(0.1);
        let nearest_focus_m = self.focus_m().clamp(near_m, near_m + low.distance(high));
        self.sharp_px_per_m(near_m).max(self.sharp_px_per_m(nearest_focus_m))
    }

    /// The depth beyond which the lens blurs everything by more than `blur_px`. It may be infinite.
    pub fn blurred_from_m(&self, blur_px: f32) -> f32 {
        if self.optics.y > blur_px { self.optics.x / (1.0 - blur_px / self.optics.y) } else { f32::INFINITY }
    }

    /// How far ahead of the eye a point is.
    pub fn depth_m(&self, point: Vec3) -> f32 {
        self.axes.z_axis.dot(self.eye - point)
    }

    pub fn nearest_depth_m(&self, low: Vec3, high: Vec3) -> f32 {
        self.depth_m(low.midpoint(high)) - self.axes.z_axis.abs().dot((high - low) / 2.0)
    }

    /// Where a point lies in the picture, from -1 to 1, if it is ahead of the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.to_clip * (point - self.eye).extend(1.0);
        (clip.w > 0.0).then(|| clip.xy() / clip.w)
    }

    /// The directions to the picture's corners, at a depth of 1.
    pub fn corner_rays(&self) -> [Vec3; 4] {
        [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)]
            .map(|corner| self.axes * (corner * self.half_extent).extend(-1.0))
    }

    /// Whether the two show the same things, to within a few pixels or a hand's breadth.
    pub fn is_much_like(&self, other: &Self) -> bool {
        let slack_rad = 5.0 / self.focal_px();
        self.size == other.size
            && self.eye.distance(other.eye) < 0.15
            && (self.optics.x / other.optics.x - 1.0).abs() < 0.05
            && (self.optics.y - other.optics.y).abs() < 0.05 * (1.0 + self.optics.y)
            && self.planes[..4].iter().zip(other.planes).all(|(own, its)| own.xyz().distance(its.xyz()) < slack_rad)
    }

    pub fn sees_sphere(&self, centre: Vec3, radius_m: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot((centre - self.eye).extend(1.0)) > -radius_m)
    }

    /// False if a sphere lies to the left or the right of the picture, and its shadow runs no nearer to it.
    pub fn may_see_shadow(&self, centre: Vec3, radius_m: f32, toward_light: Vec3) -> bool {
        let is_inside = |plane: &Vec4| plane.dot((centre - self.eye).extend(1.0)) > -radius_m;
        self.planes[..2].iter().all(|plane| is_inside(plane) || plane.xyz().dot(toward_light) < 0.0)
    }

    pub fn sees_box(&self, low: Vec3, high: Vec3) -> bool {
        let centre = low.midpoint(high) - self.eye;
        let half = (high - low) / 2.0;
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -plane.xyz().abs().dot(half))
    }

    /// Takes points relative to `eye` into this view's clip space.
    pub fn clip_from(&self, eye: Vec3) -> Mat4 {
        self.to_clip * Mat4::from_translation(eye - self.eye)
    }

    /// `light` with this view filled in.
    pub fn uniforms(&self, light: &FrameUniforms) -> FrameUniforms {
        FrameUniforms {
            view_projection: self.to_clip,
            eye: self.eye.extend(self.focal_px()),
            right: self.axes.x_axis.extend(self.half_extent.x),
            up: self.axes.y_axis.extend(self.half_extent.y),
            forward: (-self.axes.z_axis).extend(light.forward.w),
            optics: self.optics,
            target: self.size.as_vec2().extend(0.0).extend(0.0),
            ..*light
        }
    }
}
