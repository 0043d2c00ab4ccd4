// The leaves round the opening of a hide, one to an instance. They hang so near a long lens that each
// is a soft stain, which is drawn directly.
VARYING vec2 within;
flat VARYING vec4 colour;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
#define FACING_RIGHT draw.a.xyz
// The size of the opening at a distance of 1. Leaves are placed in units of it.
#define OPENING draw.a.w
#define FACING_UP draw.b.xyz
#define SEED draw.b.w

// As in game/draw/src/layers/hide.rs.
const int LEAVES_PER_SPRIG = 7;
const vec2 LEAF_HALF_SIZE = vec2(0.24, 0.14);
const vec3 DARK_LEAF = vec3(0.06, 0.11, 0.025);
const vec3 PALE_LEAF = vec3(0.16, 0.22, 0.05);
const vec3 AUTUMN_LEAF = vec3(0.2, 0.09, 0.025);
const float LEAF_OPACITY = 0.8;
// Any distance between the near and far planes would do.
const float DRAWN_AT_M = 30.0;

// Sprigs reach in from the sides and the top, and leave the middle free however far the lens pans.
// `sprig` and `leaf` are random numbers.
vec2 leafCentre(int sprigIndex, vec3 sprig, vec3 leaf) {
    const vec2 SCATTER = vec2(0.25, 0.24);
    float side = sprigIndex % 2 == 0 ? -1.0 : 1.0;
    float along = float(gl_InstanceID % LEAVES_PER_SPRIG) / float(LEAVES_PER_SPRIG);
    float height = sprig.y < 0.55 ? 0.42 + 0.25 * sprig.y : -0.3 - 0.35 * sprig.y;
    vec2 tip = vec2(side * (0.62 + 0.9 * sprig.x * sprig.x), height + sign(height) * 0.05);
    vec2 outward = vec2(side * 0.6, 0.12 * sign(height));
    return tip + outward * along + (leaf.xy - 0.5) * SCATTER;
}

vec2 leafSway(vec3 sprig, vec3 leaf) {
    const vec2 SWAY = vec2(0.035, 0.015);
    float ofSprig = gust(EYE.xz) * sin(SECONDS * 1.4 + sprig.z * 20.0);
    float ofLeaf = 0.3 * sin(SECONDS * 2.9 + leaf.z * 20.0);
    return SWAY * (ofSprig + ofLeaf);
}

vec3 litLeaf(vec3 leaf, vec3 direction) {
    float sun = cloudLight(EYE) * landLight(EYE.xz, 1.0) * leaf.x;
    vec3 reflectance = mix(mix(DARK_LEAF, PALE_LEAF, leaf.y), AUTUMN_LEAF, AUTUMN * 0.8);
    return reflectance * (frame.ambient.rgb * 0.7 + frame.direct.rgb * sun * (0.6 + backlight(EYE + direction)));
}

void main() {
    int sprigIndex = gl_InstanceID / LEAVES_PER_SPRIG;
    vec3 sprig = hash3(SEED + float(sprigIndex) * 101.0);
    vec3 leaf = hash3(SEED + float(gl_InstanceID) + 5000.0);
    float turnRad = leaf.z * 6.28;
    mat2 turn = mat2(cos(turnRad), sin(turnRad), -sin(turnRad), cos(turnRad));
    vec2 spot = leafCentre(sprigIndex, sprig, leaf) + leafSway(sprig, leaf);
    spot += turn * (corner * LEAF_HALF_SIZE) * (0.75 + 0.5 * sprig.z);
    vec3 direction = cross(FACING_UP, FACING_RIGHT) + (FACING_RIGHT * spot.x + FACING_UP * spot.y) * OPENING;
    colour = vec4(litLeaf(leaf, direction), LEAF_OPACITY);
    within = corner;
    gl_Position = frame.viewProjection * vec4(direction * DRAWN_AT_M, 1.0);
}
#else
void main() {
    // An ellipse that is pointed at both ends.
    float outward = length(within * vec2(1.0, 1.0 + 0.5 * abs(within.x)));
    result = vec4(colour.rgb, 1.0) * colour.a * (1.0 - smoothstep(0.25, 1.0, outward));
}
#endif
