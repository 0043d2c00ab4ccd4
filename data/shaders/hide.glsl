// A spray of foliage at the opening of a hide, one to an instance. It hangs so near a long lens that it is a soft
// stain, which is drawn directly.
VARYING vec2 onSpray;
flat VARYING vec3 light;
// The corners of its tile in `leaves`.
#define TILE table.rows[0]
#define LEAF table.rows[1].rgb
#define LEAFINESS table.rows[1].w
#define WOOD table.rows[2].rgb
#define IS_TREE table.rows[2].w

#ifdef VERTEX
layout(location = 0) in vec2 corner;
#define FACING_RIGHT draw.a.xyz
// The size of the opening at a distance of 1. Sprays are placed in units of it.
#define OPENING draw.a.w
#define FACING_UP draw.b.xyz
#define SEED draw.b.w

// Any distance between the near and far planes would do.
const float DRAWN_AT_M = 30.0;

void main() {
    vec3 shot = hash3(SEED);
    vec3 own = hash3(SEED + 101.0 + float(gl_InstanceID));
    // They reach in from one side, a tree's from above and a bush's from below, and leave the middle free.
    float side = shot.x < 0.5 ? -1.0 : 1.0;
    float rise = IS_TREE > 0.5 ? 1.0 : -1.0;
    vec2 tip = vec2(side * (0.55 + 0.4 * own.x), rise * (0.45 - 0.35 * own.x * own.y));
    float swayRad = 0.03 * gust(EYE.xz) * sin(SECONDS * 1.4 + own.z * 20.0);
    float turnRad = 0.35 + 0.9 * own.z + swayRad;
    vec2 toRoot = vec2(side * cos(turnRad), rise * sin(turnRad)) * (3.5 + 2.5 * shot.y);
    onSpray = corner * 0.5 + 0.5;
    vec2 spot = tip + toRoot * (0.93 - onSpray.y) + vec2(-toRoot.y, toRoot.x) * corner.x * 0.5;
    vec3 direction = cross(FACING_UP, FACING_RIGHT) + (FACING_RIGHT * spot.x + FACING_UP * spot.y) * OPENING;
    float sun = cloudLight(EYE) * landLight(EYE.xz, 1.0) * own.y;
    light = frame.ambient.rgb * 0.5 + frame.direct.rgb * sun * (0.2 + backlight(EYE + frame.forward.xyz));
    gl_Position = frame.viewProjection * vec4(direction * DRAWN_AT_M, 1.0);
}
#else
void main() {
    const int TAPS = 8;
    const float BLUR = 0.007;
    const float BLURRED_LEVEL = 2.0;
    vec4 texel = vec4(0.0);
    for (int index = 0; index < TAPS; index++) {
        float turnRad = float(index) * 2.39996;
        vec2 tap = onSpray + vec2(cos(turnRad), sin(turnRad)) * BLUR * sqrt((float(index) + 0.5) / float(TAPS));
        vec4 tapped = textureLod(leaves, mix(TILE.xy, TILE.zw, clamp(tap, 0.02, 0.98)), BLURRED_LEVEL);
        // Only its palest leaves are kept, so that each has an outline.
        float kept = max(smoothstep(0.74, 0.8, tapped.r / (tapped.a + 1e-3)), tapped.g);
        texel += tapped * kept / float(TAPS);
    }
    float leaf = (texel.a - texel.g) * LEAFINESS;
    vec2 fromEdge = smoothstep(0.0, 0.08, min(onSpray, 1.0 - onSpray));
    float shade = texel.r / (texel.a + 1e-3);
    // Glare from the bright ground greys it.
    vec3 greyed = mix(LEAF, vec3(dot(LEAF, LUMINANCE)), 0.55);
    float cover = leaf + texel.g;
    vec3 colour = (greyed * leaf + WOOD * texel.g) / (cover + 1e-3) * light * shade * 0.7;
    result = vec4(colour, 1.0) * smoothstep(0.05, 0.75, cover) * fromEdge.x * fromEdge.y;
}
#endif
