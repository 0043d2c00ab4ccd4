// Stones, ledges and other small things that have bulk, lit at each pixel.
#ifndef SHADOW
// From the eye, which keeps the differences between pixels exact.
VARYING vec3 fromEye;
VARYING vec4 normalAndRoundness;
VARYING vec4 colourAndSky;
VARYING vec4 haze;
// The sun past the clouds and the mountains, the snow, the surface, and the width that the surface repeats after.
flat VARYING vec4 look;
#endif

#ifdef VERTEX
// As `SolidVertex` in game/shapes/src/scatter/builder.rs.
layout(location = 1) in vec4 offsetAndRadius;
layout(location = 2) in vec4 normalAndOpenness;
layout(location = 3) in vec4 colourAndRoundness;
layout(location = 4) in vec2 surfaceAndOnSnow;
#define IS_ON_SNOW surfaceAndOnSnow.y
#define RADIUS_M offsetAndRadius.w

void main() {
    vec4 form = textureLod(groundForm, mapsUv(ROOT.xz), 0.0);
    // It shrinks from a lens that would be inside it.
    float size = grown(pxPerM()) * smoothstep(RADIUS_M, RADIUS_M * 1.4 + 0.3, distance(ROOT, LENS));
    vec2 snowed = inSnow(snowUnder(ROOT, form), IS_ON_SNOW);
    vec3 offset = offsetAndRadius.xyz * size * snowed.y;
#ifdef SHADOW
    gl_Position = toClip(ROOT + UP * snowed.x + offset);
#else
    fromEye = ROOT - EYE + UP * snowed.x + offset * undug(treadAt(ROOT.xz), IS_ON_SNOW);
    normalAndRoundness = vec4(normalAndOpenness.xyz, colourAndRoundness.w);
    colourAndSky = vec4(colourAndRoundness.rgb * (1.0 - 0.3 * RAIN), max(form.z, 0.6) * mix(normalAndOpenness.w, 1.0, IS_ON_SNOW * 0.6));
    haze = hazeTo(ROOT);
    float snow = snowAt(ROOT.y, textureLod(noise, broadUv(ROOT.xz), 0.0).r - 0.5);
    float repeatM = clamp(RADIUS_M * 4.0, 1.0, 7.0);
    look = vec4(cloudLight(ROOT) * landLight(ROOT.xz, RADIUS_M * 0.3), snow * (1.0 - IS_ON_SNOW), surfaceAndOnSnow.x, repeatM);
    gl_Position = frame.viewProjection * vec4(fromEye, 1.0);
#endif
}
#elif defined(SHADOW)
void main() {}
#else
void main() {
    vec3 world = EYE + fromEye;
    vec3 face = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
    face *= -sign(dot(face, fromEye));
    vec3 normal = normalize(mix(face, normalAndRoundness.xyz, normalAndRoundness.w * 0.85 + 0.15));
    mat2x3 axes = surfaceAxes(normal, 0.0);
    float pixelM = pixelSizeM(fromEye);
    vec4 grain = surfaceAt(look.z, world * axes, look.w, pixelM);
    grain += surfaceAt(look.z, world * axes, look.w * 0.23, pixelM) * 0.8;
    vec3 reflectance = colourAndSky.rgb * max(1.0 + grain.r * 2.0 + grain.b * 0.5, 0.1);
    reflectance = look.z == ROCK ? withLichen(reflectance, grain.a, -0.1 * normalAndRoundness.w) : reflectance;
    float snow = smoothstep(0.52, 0.58, look.y * (normal.y + grain.a * 0.4));
    reflectance = mix(reflectance, SNOW * 0.95, snow);
    vec3 biased = world + (normal + TO_LIGHT) * frame.shadowSides.z * 1.6;
    normal = normalize(normal + axes * grain.gb * (1.3 - 0.6 * normalAndRoundness.w) * (1.0 - 0.8 * snow));

    float sun = look.x * castLight(inNearMap(biased), inFarMap(biased), dither(gl_FragCoord.xy));
    vec3 light = frame.direct.rgb * sun * max(dot(normal, TO_LIGHT), 0.0)
        + ambientLight(normal) * mix(colourAndSky.a, 0.9, snow)
        + fireLight(world, normal);
    result = vec4(reflectance * light * haze.a + haze.rgb, 1.0);
}
#endif
