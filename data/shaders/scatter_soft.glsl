// Blades, stems, twigs and leaves, lit at their vertices.
#ifndef SHADOW
VARYING vec3 colour;
#endif

#ifdef VERTEX
// As `SoftVertex` in game/shapes/src/scatter/builder.rs.
layout(location = 1) in vec4 offsetAndSoftness;
layout(location = 2) in vec4 spreadAndHalfSize;
layout(location = 3) in vec4 normalAndOpenness;
layout(location = 4) in vec4 reflectanceAndOnSnow;
#define IS_ON_SNOW reflectanceAndOnSnow.w
#define SOFTNESS offsetAndSoftness.w
#define OPENNESS normalAndOpenness.w

// From the spine to this corner. Anything narrower than these would shimmer.
vec3 spread(float scale) {
    const float RIBBON_HALF_PX = 0.68;
    const float LEAF_HALF_PX = 1.5;
    bool isRibbon = spreadAndHalfSize.w < 0.0;
#ifdef SHADOW
    vec3 toEye = -frame.forward.xyz;
#else
    vec3 toEye = normalize(EYE - ROOT);
#endif
    vec3 way = isRibbon ? cross(spreadAndHalfSize.xyz, toEye) : spreadAndHalfSize.xyz;
    return way * max(abs(spreadAndHalfSize.w), (isRibbon ? RIBBON_HALF_PX : LEAF_HALF_PX) / scale) * grown(scale);
}

// Snow presses down what is soft and low.
vec3 pressed(vec3 offset) {
    offset.y *= 1.0 - 0.3 * SOFTNESS * matted(ROOT.y) * (1.0 - smoothstep(0.35, 0.7, offset.y));
    return offset;
}

vec3 swaying(vec3 offset) {
    float flutter = 0.035 * sin(SECONDS * 2.7 + dot(offset, vec3(31.0, 7.0, 43.0)) + ROOT.x * 5.0);
    float rise = max(offset.y, 0.0);
    vec2 lean = WIND * (gust(ROOT.xz) * 0.22 + flutter) * SOFTNESS * rise * min(rise * 2.0, 1.0);
    return vec3(lean.x, 0.0, lean.y);
}

#ifndef SHADOW
vec3 lit(vec3 world, float skyShare, float snow, float contactShadow) {
    const vec3 TRANSLUCENCY = vec3(0.75, 0.7, 0.3);
    const vec3 FROST = vec3(0.5, 0.54, 0.58);
    vec3 normal = normalAndOpenness.xyz;
    vec3 biased = world + TO_LIGHT * (0.12 + frame.shadowSides.z * 3.0);
    float sun = cloudLight(ROOT) * landLight(ROOT.xz, 0.0) * castLight(inNearMap(biased), inFarMap(biased), fract(ROOT.x * 37.0));
    float wrappedDiffuse = max(dot(normal, TO_LIGHT) * (0.85 - 0.35 * SOFTNESS) + 0.12 + 0.25 * SOFTNESS, 0.0);
    float glow = backlight(ROOT) * SOFTNESS * OPENNESS;
    vec3 light = frame.direct.rgb * sun * (wrappedDiffuse * (0.35 + 0.65 * OPENNESS) + TRANSLUCENCY * glow)
        + ambientLight(normal) * skyShare * OPENNESS * 1.25 * (1.0 - 0.4 * contactShadow)
        + fireLight(world, UP);
    float chance = fract(dot(offsetAndSoftness.xyz, vec3(171.0, 313.0, 237.0)));
    // Boughs and twigs hold snow, and blades shed it.
    float loaded = snow * (1.0 - SOFTNESS) * smoothstep(0.45, 0.75, chance * OPENNESS + 0.15);
    vec3 own = mix(reflectanceAndOnSnow.rgb * (1.0 - 0.2 * RAIN), FROST, frostAt(ROOT.y) * OPENNESS * 0.35);
    vec3 dew = frame.direct.rgb * sun * DEW * glow * step(0.93, chance) * 0.4;
    return mix(own, SNOW, loaded) * light + dew;
}
#endif

void main() {
    vec4 form = textureLod(groundForm, mapsUv(ROOT.xz), 0.0);
    float lying = snowUnder(ROOT, form);
    vec2 snowed = inSnow(lying, IS_ON_SNOW);
    vec3 offset = pressed(offsetAndSoftness.xyz) + UP * snowed.x;
    // What stands against the lens would fill the picture.
    float clear = smoothstep(0.5, 1.3, distance(ROOT + offset, LENS)) * snowed.y;
#ifdef SHADOW
    gl_Position = toClip(ROOT + offset + spread(pxPerM()) * clear);
#else
    vec3 trodden = treadAt(ROOT.xz);
    offset.y *= 1.0 - 0.5 * trodden.g * smoothstep(0.1, 0.3, offset.y) * SOFTNESS;
    vec4 haze = hazeTo(ROOT);
    colour = lit(ROOT + offset, max(form.z, 0.55), smoothstep(0.0, 0.2, lying) * (1.0 - IS_ON_SNOW), trodden.r) * haze.a + haze.rgb;
    gl_Position = toClip(ROOT + offset + swaying(offset) + spread(pxPerM()) * clear * undug(trodden, IS_ON_SNOW));
#endif
}
#else
void main() {
#ifndef SHADOW
    result = vec4(colour, 1.0);
#endif
}
#endif
