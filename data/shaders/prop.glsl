// A mesh that a person has put in the scene; with SHADOW defined, its shadow.
VARYING vec2 uv;
#ifndef SHADOW
VARYING vec3 world;
VARYING vec3 outward;
VARYING vec4 haze;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 onPicture;

// In the editor the engine draws the mesh too, unlit. This one lies this share of its distance before that.
const float DEPTH_BIAS = 0.002;

void main() {
    uv = onPicture;
#ifdef SHADOW
    gl_Position = toClip(position);
#else
    world = position;
    outward = normal;
    haze = hazeTo(position);
    gl_Position = toClip(mix(position, EYE, DEPTH_BIAS));
#endif
}
#else
#define BASE_COLOUR draw.a.rgb
const float ALPHA_CUTOFF = 0.5;

#ifndef SHADOW
// Both sides of a surface are lit. One that is nearly edge-on keeps its normal, so that outlines do not flicker.
vec3 visibleNormal() {
    vec3 normal = normalize(outward);
    return normal * sign(dot(normal, EYE - world) + 0.2 * length(EYE - world));
}

vec3 propColour(vec3 painted, vec3 normal) {
    const float SRGB_GAMMA = 2.2;
    // Pure white would outshine snow.
    const float BRIGHTEST = 0.6;
    const float WET_DARKENING = 0.2;
    vec3 reflectance = min(BASE_COLOUR * pow(painted, vec3(SRGB_GAMMA)), BRIGHTEST) * (1.0 - WET_DARKENING * RAIN);
    return mix(reflectance, SNOW, snowAt(world.y, 0.0) * smoothstep(0.55, 0.8, normal.y));
}

vec3 lightOnProp(vec3 normal) {
    // Against shadow acne.
    const float NEAR_BIAS_TEXELS = 3.0;
    const float FAR_BIAS_M = 3.0;
    float aboveM = world.y - textureLod(heights, heightsUv(world.xz), 0.0).r;
    vec3 bias = normalize(normal + TO_LIGHT);
    vec3 near = inNearMap(world + bias * frame.shadowSides.z * NEAR_BIAS_TEXELS);
    vec3 far = inFarMap(world + bias * FAR_BIAS_M);
    float sun = cloudLight(world) * landLight(world.xz, aboveM) * castLight(near, far, dither(gl_FragCoord.xy));
    float groundOcclusion = 0.6 + 0.4 * smoothstep(0.0, 1.5, aboveM);
    return frame.direct.rgb * max(dot(normal, TO_LIGHT), 0.0) * sun
        + ambientLight(normal) * groundOcclusion
        + fireLight(world, normal);
}
#endif

void main() {
    vec4 painted = texture(pelt, uv);
    if (painted.a < ALPHA_CUTOFF) discard;
#ifndef SHADOW
    vec3 normal = visibleNormal();
    result = vec4(propColour(painted.rgb, normal) * lightOnProp(normal) * haze.a + haze.rgb, 1.0);
#endif
}
#endif
