// The leaves round the opening of a hide, one to an instance. They hang so near a long lens that each
// is a soft stain, which is drawn directly.
#define FACING_RIGHT draw.a.xyz
#define OPENING draw.a.w
#define FACING_UP draw.b.xyz
#define SEED draw.b.w
VARYING vec2 within;
flat VARYING vec4 colour;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
    const int LEAVES_PER_SPRIG = 7;
    int sprigIndex = gl_InstanceID / LEAVES_PER_SPRIG;
    vec3 sprig = hash3(SEED + float(sprigIndex) * 101.0), leaf = hash3(SEED + float(gl_InstanceID) + 5000.0);
    // Sprigs reach in from the sides and the top, and leave the middle free however far the lens pans.
    float side = sprigIndex % 2 == 0 ? -1.0 : 1.0, along = float(gl_InstanceID % LEAVES_PER_SPRIG) / float(LEAVES_PER_SPRIG);
    float height = sprig.y < 0.55 ? 0.42 + 0.25 * sprig.y : -0.3 - 0.35 * sprig.y;
    vec2 root = vec2(side * (0.62 + 0.9 * sprig.x * sprig.x), height + sign(height) * 0.05);
    vec2 spot = root + vec2(side * 0.6, 0.12 * sign(height)) * along + (leaf.xy - 0.5) * vec2(0.25, 0.24);
    spot += vec2(0.035, 0.015) * (gust(EYE.xz) * sin(SECONDS * 1.4 + sprig.z * 20.0) + 0.3 * sin(SECONDS * 2.9 + leaf.z * 20.0));
    float turn = leaf.z * 6.28;
    spot += mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (corner * vec2(0.24, 0.14)) * (0.75 + 0.5 * sprig.z);
    vec3 direction = cross(FACING_UP, FACING_RIGHT) + (FACING_RIGHT * spot.x + FACING_UP * spot.y) * OPENING;

    float sun = cloudLight(EYE) * landLight(EYE.xz, 1.0) * leaf.x;
    vec3 green = mix(mix(vec3(0.06, 0.11, 0.025), vec3(0.16, 0.22, 0.05), leaf.y), vec3(0.2, 0.09, 0.025), AUTUMN * 0.8);
    colour = vec4(green * (frame.ambient.rgb * 0.7 + frame.direct.rgb * sun * (0.6 + backlight(EYE + direction))), 0.8);
    within = corner;
    gl_Position = frame.viewProjection * vec4(direction * 30.0, 1.0);
}
#else
void main() {
    result = vec4(colour.rgb, 1.0) * colour.a * (1.0 - smoothstep(0.25, 1.0, length(within * vec2(1.0, 1.0 + 0.5 * abs(within.x)))));
}
#endif
