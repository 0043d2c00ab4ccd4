// What the plant shaders share. `table` holds three rows for each model.
vec4 modelSize(float model) { return table.rows[int(model) * 3]; } // radius, height, leafiness, sway

vec3 leafColour(float model, float tint) {
    return mix(table.rows[int(model) * 3 + 1].rgb, table.rows[int(model) * 3 + 2].rgb, tint) * (0.9 + 0.5 * fract(tint * 7.0));
}

// How far the top of a plant of height 1 leans, by habit and with the wind.
vec2 leanOf(vec3 root, float model, float tint) {
    float rocking = 0.35 * sin(SECONDS * (1.1 + 0.5 * tint) + tint * 40.0);
    vec2 habit = (fract(tint * vec2(31.0, 57.0)) - 0.5) * 0.07 * step(1e-4, modelSize(model).w);
    return habit + WIND * (gust(root.xz) + rocking) * modelSize(model).w;
}

// The share of the sky that the trees around leave a point `aboveM` over a plant's root.
float underCanopy(vec3 root, float aboveM) {
    return mix(textureLod(groundForm, mapsUv(root.xz), 0.0).z, 1.0, smoothstep(2.0, 18.0, aboveM));
}

vec3 foliageLight(vec3 normal, float openness, float sun, float sky, float leaf, float glow) {
    float facing = dot(normal, TO_LIGHT);
    float diffuse = mix(max(facing, 0.0), max(facing * 0.6 + 0.36, 0.0) * (0.3 + 0.7 * openness), leaf);
    vec3 through = vec3(1.15, 1.1, 0.4) * glow * leaf * openness * openness * 0.8;
    return frame.direct.rgb * sun * (diffuse + through) + ambientLight(normal) * (0.3 + 0.7 * openness) * sky;
}

float snowOn(vec3 normal, float openness, float snow) {
    return snow * smoothstep(0.2, 0.55, normal.y * (0.3 + 0.7 * openness)) * 0.65;
}

// The share of a card's texel that is covered and the share of that which is leaf. Bare twigs are finer
// than a pixel, so `chance`, from 0 to 1, keeps that share of them and they read as a haze.
vec2 cardCover(vec4 texel, float hasLeaves, float chance) {
    return vec2(mix(step(chance * 0.9 + 0.06, texel.g), texel.a, hasLeaves), hasLeaves * (1.0 - texel.g / (texel.a + 1e-3)));
}

const float LEAST_COVER = 0.36;

// A far plant is one of eight pictures, taken from these steps of elevation. They fill rows of 16 tiles.
const float ELEVATION_STEP_RAD = 0.19;
const vec2 IMPOSTOR_TILES = vec2(16.0, 14.0);

// The left, bottom, width and height of a model seen from an elevation, with a margin.
vec4 impostorBounds(float model, float elevationRad) {
    vec2 size = modelSize(model).xy;
    float depth = size.x * sin(elevationRad);
    vec2 extent = vec2(2.0 * size.x, size.y * cos(elevationRad) + 2.0 * depth);
    return vec4(vec2(-size.x, -depth) - extent * 0.03, extent * 1.06);
}

vec2 impostorUv(float model, float elevationStep, vec2 within) {
    float tile = model * 8.0 + elevationStep;
    return (vec2(mod(tile, IMPOSTOR_TILES.x), floor(tile / IMPOSTOR_TILES.x)) + within) / IMPOSTOR_TILES;
}
