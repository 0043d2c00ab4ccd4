// What ground and rock are made of, at arm's length. `surfaces` holds a square of each, one above another.
// In the order of `Surface` in game/shapes/src/ground/surfaces.rs.
const float TURF = 0.0;
const float NEEDLES = 1.0;
const float LEAVES = 2.0;
const float GRIT = 3.0;
const float PEBBLES = 4.0;
const float ROCK = 5.0;
const float DRIFTS = 6.0;
const float CLUMPS = 7.0;

// A surface is drawn at two scales. Blades and needles have a finer one in place of the near.
const float FINE_REPEAT_M = 1.3;
const float NEAR_REPEAT_M = 2.5;
const float FAR_REPEAT_M = 13.7;

// Shade, the normal's tilt and hue, each about 0. It fades away as its things get smaller than a pixel.
vec4 surfaceAt(float surface, vec2 pointM, float repeatM, float pixelM) {
    const float SIDE = 512.0;
    const float COUNT = 8.0;
    const float COARSEST = 5.0;
    float texels = pixelM / repeatM * SIDE;
    float level = clamp(log2(texels), 0.0, COARSEST);
    // Keeps the filter off the next square.
    float margin = clamp(texels, 1.0, 32.0) * 0.7 / SIDE;
    vec2 uv = pointM / repeatM;
    uv.y = (surface + clamp(fract(uv.y), margin, 1.0 - margin)) / COUNT;
    return (textureLod(surfaces, uv, level) - 0.5) * (1.0 - smoothstep(20.0, 70.0, texels));
}

// Ripples run across the wind.
#define WIND_AXES mat2x3(WIND.x, 0.0, WIND.y, -WIND.y, 0.0, WIND.x)

// Snow has a rounded edge, and lies in drifts beyond it. `lying` is from `snowLying`.
float driftHeightM(vec3 ground, float lying) {
    const float PIXEL_M = 0.2;
    float heaped = 0.5 + 1.5 * surfaceAt(DRIFTS, ground * WIND_AXES, FAR_REPEAT_M, PIXEL_M).a;
    return DRIFT_M * smoothstep(0.0, 0.12, lying) * max(heaped, 0.05);
}

// The two directions that a surface is laid along. A cliff is painted from the side, with its beds at their dip,
// since a pattern from above would stretch down it. `fraying` breaks up the seams.
mat2x3 surfaceAxes(vec3 normal, float fraying) {
    float dip = region.firstRock.w * 0.5;
    vec3 across = abs(normal.x) + fraying > abs(normal.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    bool isLevel = normal.y + fraying * 0.3 > 0.82;
    return mat2x3(isLevel ? vec3(1.0, 0.0, 0.0) : across, isLevel ? vec3(0.0, 0.0, 1.0) : vec3(dip, 1.0, dip));
}

// Crusts of pale and of yellow lichen. `hue` is the surface's.
vec3 withLichen(vec3 rock, float hue, float amount) {
    const vec3 PALE = vec3(0.34, 0.35, 0.3);
    const vec3 YELLOW = vec3(0.26, 0.24, 0.08);
    rock = mix(rock, PALE, smoothstep(0.15, 0.21, hue + amount) * 0.3);
    return mix(rock, YELLOW, smoothstep(0.22, 0.27, amount - hue) * 0.4);
}

#ifndef VERTEX
// The width of a pixel on a surface. Seen at a slant it is drawn out, and half of that is blurred away.
float pixelSizeM(vec3 point) {
    vec2 squares = vec2(dot(dFdx(point), dFdx(point)), dot(dFdy(point), dFdy(point)));
    return sqrt(max(min(squares.x, squares.y), max(squares.x, squares.y) * 0.2));
}
#endif
