// What the full-screen shaders share.
VARYING vec2 uv;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
    uv = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
// The most that the lens blurs, as a share of the picture's width.
const float WIDEST_BLUR = 0.012;

float distanceOf(float depth) {
    float nearM = frame.optics.z;
    float farM = frame.optics.w;
    return nearM * farM / (farM - depth * (farM - nearM));
}

// The blur of what has this depth, as a share of the widest; negative before the focus.
float blurShare(float depth) {
    return clamp(blurPx(distanceOf(depth)) / (WIDEST_BLUR * frame.target.x), -1.0, 1.0);
}

// The `index`th of `count` points of a Vogel spiral, which fills the unit disc evenly. It is round in the picture.
vec2 discPoint(int index, int count) {
    const float GOLDEN_ANGLE_RAD = 2.39996;
    float turnRad = float(index) * GOLDEN_ANGLE_RAD;
    float radius = sqrt((float(index) + 0.5) / float(count));
    return vec2(cos(turnRad), sin(turnRad) * frame.target.x / frame.target.y) * radius;
}
#endif
