// What the shaders that cover the whole picture share.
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

// The blur of what has this depth, as a share of the widest; negative before the focus.
float blurShare(float depth) {
    float near = frame.optics.z, far = frame.optics.w;
    float distanceM = near * far / (far - depth * (far - near));
    return clamp(blurPx(distanceM) / (WIDEST_BLUR * frame.target.x), -1.0, 1.0);
}

// The `index`th of `count` points spread evenly over the unit disc, squeezed to the picture's shape.
vec2 discPoint(int index, int count) {
    float turn = float(index) * 2.39996;
    return vec2(cos(turn), sin(turn) * frame.target.x / frame.target.y) * sqrt((float(index) + 0.5) / float(count));
}
#endif
