// What the two shaders of small things share. With SHADOW defined, each draws its shadow.
#ifdef VERTEX
layout(location = 0) in vec4 rootAndShowsFrom;
#define ROOT rootAndShowsFrom.xyz
// These are the lens's, in a shadow's pass too.
#define LENS draw.a.xyz
#define DETAIL_FOCAL_PX draw.a.w
#define LENS_FOCUS_M draw.b.x
#define LENS_BLUR_PX draw.b.y
#define MOST_PX_PER_M draw.b.z

// As `sharp_px_per_m` in game/draw/src/frustum.rs.
float pxPerM() {
    float distanceM = distance(ROOT, LENS);
    float blurredPx = abs(LENS_BLUR_PX * (1.0 - LENS_FOCUS_M / distanceM));
    return min(DETAIL_FOCAL_PX / distanceM / (1.0 + 0.3 * blurredPx), MOST_PX_PER_M);
}

// A piece grows in as the lens comes nearer, so that it does not pop.
float grown(float scale) {
    return clamp((scale / rootAndShowsFrom.w - 1.0) * 2.2, 0.0, 1.0);
}

// How far snow raises or sinks a thing, and the share of its size that it then has.
vec2 inSnow(float lying, float isOnSnow) {
    // As in game/shapes/src/scatter/builder.rs.
    const float BURIED_M = 0.13;
    vec2 under = vec2(-BURIED_M * smoothstep(-0.03, 0.15, lying), 1.0);
    return mix(under, vec2(driftHeightM(ROOT, lying), smoothstep(0.1, 0.2, lying)), isOnSnow);
}

// Nothing lies on what has been dug.
float undug(vec3 trodden, float isOnSnow) {
    return 1.0 - smoothstep(0.18, 0.26, trodden.b * (1.0 + 12.0 * isOnSnow));
}
#endif
