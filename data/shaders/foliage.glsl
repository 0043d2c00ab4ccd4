// What the plant shaders share. `table` holds three rows for each model: its size, and two colours of leaf.
// With those are how ripe its crop is, and whether that is berries.
// A plant's `tint` is a random number of its own, from 0 to 1. Multiples of it give further ones.

// The radius and height of a plant 1 high, the share of its leaves that it has on, and how far it sways.
vec4 modelSize(float model) {
    return table.rows[int(model) * 3];
}

vec3 leafColour(float model, float tint) {
    float brightness = 0.9 + 0.5 * fract(tint * 7.0);
    return mix(table.rows[int(model) * 3 + 1].rgb, table.rows[int(model) * 3 + 2].rgb, tint) * brightness;
}

// Its colour, and the share of a full crop that is ripe.
vec4 fruitOf(float model) {
    const vec3 NUTS = vec3(0.2, 0.11, 0.04);
    const vec3 BERRIES = vec3(0.5, 0.025, 0.015);
    return vec4(mix(NUTS, BERRIES, table.rows[int(model) * 3 + 2].w), table.rows[int(model) * 3 + 1].w);
}

// How far the top of a plant 1 high leans, by habit and with the wind. What does not sway has no habit either.
vec2 leanOf(vec3 root, float model, float tint) {
    const float HABIT_RANGE = 0.07;
    float sway = modelSize(model).w;
    float rocking = 0.35 * sin(SECONDS * (1.1 + 0.5 * tint) + tint * 40.0);
    vec2 habit = (fract(tint * vec2(31.0, 57.0)) - 0.5) * HABIT_RANGE * step(1e-4, sway);
    return habit + WIND * (gust(root.xz) + rocking) * sway;
}

// The share of the sky that the trees around leave a point `aboveM` over a plant's root.
float underCanopy(vec3 root, float aboveM) {
    const float CANOPY_BOTTOM_M = 2.0;
    const float CANOPY_TOP_M = 18.0;
    float onGround = textureLod(groundForm, mapsUv(root.xz), 0.0).z;
    return mix(onGround, 1.0, smoothstep(CANOPY_BOTTOM_M, CANOPY_TOP_M, aboveM));
}

// `openness` is low deep in a crown, `leaf` is 0 on wood, and `glow` is from `backlight`.
vec3 foliageLight(vec3 normal, float openness, float sun, float sky, float leaf, float glow) {
    const vec3 TRANSLUCENCY = vec3(1.15, 1.1, 0.4);
    float facing = dot(normal, TO_LIGHT);
    float occlusion = 0.3 + 0.7 * openness;
    // Leaves face all ways, so light wraps round a crown.
    float diffuse = mix(max(facing, 0.0), max(facing * 0.6 + 0.36, 0.0) * occlusion, leaf);
    vec3 through = TRANSLUCENCY * glow * leaf * openness * openness * 0.8;
    return frame.direct.rgb * sun * (diffuse + through) + ambientLight(normal) * occlusion * sky;
}

// Snow lies on the upper and outer parts of a plant.
float snowOn(vec3 normal, float openness, float snow) {
    const float MOST_COVERED = 0.65;
    return snow * smoothstep(0.2, 0.55, normal.y * (0.3 + 0.7 * openness)) * MOST_COVERED;
}

// The share of a card's texel that is covered and the share of that which is leaf. Green is the cover of the twigs
// alone. They are finer than a pixel, so `chance`, from 0 to 1, keeps that share of them and they read as a haze.
vec2 cardCover(vec4 texel, float hasLeaves, float chance) {
    float twigs = step(chance * 0.9 + 0.06, texel.g);
    return vec2(mix(twigs, texel.a, hasLeaves), hasLeaves * (1.0 - texel.g / (texel.a + 1e-3)));
}

// The alpha test of cards.
const float LEAST_COVER = 0.36;

// A far plant is an impostor: one of eight pictures of its model, taken at these steps of elevation.
const float ELEVATION_STEP_RAD = 0.19;
// The columns and rows of the atlas that holds them.
#define IMPOSTOR_TILES impostorAtlas.tiles.xy

// The left, bottom, width and height of a model seen from an elevation, with a margin.
vec4 impostorBounds(float model, float elevationRad) {
    const float MARGIN = 0.03;
    const float WITH_MARGINS = 1.06;
    float radius = modelSize(model).x;
    float height = modelSize(model).y;
    float depth = radius * sin(elevationRad);
    vec2 extent = vec2(2.0 * radius, height * cos(elevationRad) + 2.0 * depth);
    return vec4(vec2(-radius, -depth) - extent * MARGIN, extent * WITH_MARGINS);
}

float impostorTile(float model, float elevationStep) {
    // As in game/draw/src/resources/impostors.rs.
    const float ELEVATIONS = 8.0;
    return model * ELEVATIONS + elevationStep;
}

vec2 impostorUv(float model, float elevationStep, vec2 within) {
    float tile = impostorTile(model, elevationStep);
    return (vec2(mod(tile, IMPOSTOR_TILES.x), floor(tile / IMPOSTOR_TILES.x)) + within) / IMPOSTOR_TILES;
}
