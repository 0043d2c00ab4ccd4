// A far plant, or with SHADOW defined any plant's shadow: an impostor, which is one picture that faces the eye.
// Small ones are quads, four to an instance. With TRIMMED defined, it is one large one, cut to its outline.
// With SOFT too, the shadow is added to the canopy's map.

// In the pictures from just below and just above the eye.
VARYING vec4 uvs;
// The share of pixels that the second of them draws.
flat VARYING float upperShare;
flat VARYING float leafiness;
#ifdef SOFT
// Across the light, and then along it.
VARYING vec3 inLightM;
#endif
#ifndef SHADOW
VARYING vec4 sunGlowSnowSky;
// Negative where browsers have stripped the leaves.
VARYING float overBrowseLine;
flat VARYING vec4 haze;
// The colour of the leaves, and the share of the plant's pixels that its mesh draws.
flat VARYING vec4 leafAndFade;
// From the picture's axes to the world's.
flat VARYING mat3 facing;
#endif
// Makes up for the leaf texture's mean shade.
const float TEXTURE_GAIN = 1.25;

#ifndef VERTEX
// The alpha test. A leafy crown has an edge, and a bare one is partly seen through.
float leastCover() {
    const float IN_LEAF = 0.42;
    return mix(0.1 + 0.75 * dither(gl_FragCoord.yx), IN_LEAF, leafiness);
}
#endif

#ifdef VERTEX
// From -1 to 1, and then which of the four quads it is, or which edge of the outline's bands.
layout(location = 0) in vec3 corner;
// Each is two of the attributes of `plant.glsl`.
#ifdef TRIMMED
layout(location = 1) in mat2x4 plant;
#else
layout(location = 1) in mat2x4 plants[4];
#endif
vec4 rootAndHeight;
vec4 look;
#define ROOT rootAndHeight.xyz
#define HEIGHT_M rootAndHeight.w
#define MODEL floor(look.x)
#define STRIPPED fract(look.x)
#define TINT look.y
#define MESH_SHARE look.z
// Where far trees are thinned out, the rest are widened.
#define WIDENING look.w

// Just short of the last of the eight pictures, so that there is always one above.
const float HIGHEST_STEP = 6.999;

// The sun, the glow, the snow and the sky at a corner of the whole picture, which is 0 or 1 up it.
vec4 lightAt(vec3 sideways, float rise, vec3 middle) {
    float radiusM = modelSize(MODEL).x * HEIGHT_M;
    float topM = modelSize(MODEL).y * HEIGHT_M;
    // Shadows are looked up on the sunny side of the crown, clear of the plant's own.
    float aboveM = topM * (0.25 + 0.7 * rise);
    vec3 sunnySide = ROOT + UP * aboveM + sideways * 0.4 + TO_LIGHT * (radiusM + 0.8);
    float sun = cloudLight(middle) * landLight(ROOT.xz, aboveM) * farCastLight(sunnySide);
    float snow = snowAt(ROOT.y + aboveM, TINT * 0.2 - 0.1);
    return vec4(sun, backlight(middle), snow, underCanopy(ROOT, topM * rise));
}

void main() {
#ifndef TRIMMED
    mat2x4 plant = corner.z < 1.5 ? (corner.z < 0.5 ? plants[0] : plants[1]) : (corner.z < 2.5 ? plants[2] : plants[3]);
#endif
    rootAndHeight = plant[0];
    look = plant[1];
    float radiusM = modelSize(MODEL).x * HEIGHT_M;
    float topM = modelSize(MODEL).y * HEIGHT_M;
    vec3 middle = ROOT + UP * topM * 0.5;
#ifdef SHADOW
    vec3 toEye = -frame.forward.xyz;
#else
    vec3 toEye = normalize(EYE - middle);
#endif
    float steps = clamp(asin(toEye.y) / ELEVATION_STEP_RAD, 0.0, HIGHEST_STEP);
    float elevationRad = steps * ELEVATION_STEP_RAD;
    vec3 level = normalize(vec3(toEye.x, 0.0, toEye.z + 1e-5));
    // Half of the plants are mirrored, for variety.
    vec3 right = cross(UP, level) * (fract(TINT * 11.0) < 0.5 ? -1.0 : 1.0);
    vec3 up = UP * cos(elevationRad) - level * sin(elevationRad);
    vec2 within = corner.xy * 0.5 + 0.5;
#ifdef TRIMMED
    vec2 outline = texelFetch(impostorOutline, ivec2(corner.z, impostorTile(MODEL, floor(steps))), 0).xy;
    within.x = mix(outline.x, outline.y, within.x);
#endif
    vec4 bounds = impostorBounds(MODEL, elevationRad);
    vec2 offsetM = (bounds.xy + bounds.zw * within) * HEIGHT_M;
    vec3 world = ROOT + right * offsetM.x * WIDENING + up * offsetM.y;
    world.xz += leanOf(ROOT, MODEL, TINT) * topM * within.y;
    uvs = vec4(impostorUv(MODEL, floor(steps), within), impostorUv(MODEL, floor(steps) + 1.0, within));
    upperShare = smoothstep(0.25, 0.75, fract(steps));
    leafiness = modelSize(MODEL).z;

    // The picture is brought forward along the line of sight, out of the ground that it would cut.
    float forwardM = max(topM * 0.5 * max(toEye.y, 0.0), radiusM * smoothstep(0.0, 0.4, toEye.y) * cos(elevationRad));
#ifdef SHADOW
    gl_Position = toClip(world + toEye * forwardM);
#ifdef SOFT
    inLightM = vec3(dot(world, frame.right.xyz), dot(world, frame.up.xyz), dot(EYE - world, toEye) - forwardM);
#endif
#else
    gl_Position = toClip(mix(world, EYE, min(forwardM / distance(EYE, middle), 0.5)));

#ifdef TRIMMED
    // It is lit as the quad would be, so that nothing shows when one takes over from the other.
    vec3 toLeft = right * bounds.x * HEIGHT_M;
    vec4 atFoot = mix(lightAt(toLeft, 0.0, middle), lightAt(-toLeft, 0.0, middle), within.x);
    vec4 atTop = mix(lightAt(toLeft, 1.0, middle), lightAt(-toLeft, 1.0, middle), within.x);
    sunGlowSnowSky = mix(atFoot, atTop, within.y);
#else
    sunGlowSnowSky = lightAt(right * offsetM.x, within.y, middle);
#endif
    // From above, the crown hides what is stripped.
    float lineM = STRIPPED * HEIGHT_M * cos(elevationRad) - radiusM * sin(elevationRad);
    overBrowseLine = STRIPPED > 0.01 ? offsetM.y - lineM : 1.0;
    haze = hazeTo(middle);
    leafAndFade = vec4(leafColour(MODEL, TINT) * TEXTURE_GAIN, MESH_SHARE);
    facing = mat3(right, up, level * cos(elevationRad) + UP * sin(elevationRad));
#endif
}
#elif defined(SOFT)
void main() {
    const float PENUMBRA_BIAS = 0.6;
    const float FLECKS_REPEAT_M = 17.0;
    float cover = texture(impostorWood, upperShare < 0.5 ? uvs.xy : uvs.zw, PENUMBRA_BIAS).a;
    // The same gaps run through all crowns, or a wood would have none.
    vec4 gaps = textureLod(groundNoise, (inLightM.xy + 0.04 * sin(SECONDS * 1.1)) / FLECKS_REPEAT_M, 0.0);
    cover *= 1.0 - smoothstep(0.53, 0.72, gaps.g * 0.6 + gaps.b * 0.4);
    result = vec4(cover, cover * inLightM.z, 0.0, 0.0);
}
#elif defined(SHADOW)
void main() {
    // Lets flecks of sun through a crown.
    const float THINNING = 0.08;
    if (texture(impostorWood, upperShare < 0.5 ? uvs.xy : uvs.zw).a < leastCover() + THINNING) discard;
}
#else
void main() {
    vec2 uv = dither(gl_FragCoord.xy + 37.0) < upperShare ? uvs.zw : uvs.xy;
    // The gradients are given, or the jump between the two pictures would select the smallest mipmap.
    vec2 across = dFdx(uvs.xy);
    vec2 down = dFdy(uvs.xy);
    vec4 wood = textureGrad(impostorWood, uv, across, down);
    if (wood.a < leastCover() || dither(gl_FragCoord.xy) < leafAndFade.w) discard;

    // As impostor_bake.glsl writes it. Both textures are premultiplied by cover.
    vec4 form = textureGrad(impostorForm, uv, across, down) / wood.a;
    vec2 tilt = form.xy * 2.0 - 1.0;
    float leafShade = form.z;
    if (overBrowseLine < 0.0 && leafShade > 0.1) {
        const float TWIG_SHARE = 0.3;
        const vec3 TWIGS = vec3(0.07, 0.05, 0.035);
        if (dither(gl_FragCoord.yx + 11.0) > TWIG_SHARE) discard;
        wood.rgb = TWIGS * wood.a;
        leafShade = 0.0;
    }
    float openness = form.w;
    float sun = sunGlowSnowSky.x;
    float glow = sunGlowSnowSky.y;
    float snow = sunGlowSnowSky.z;
    float sky = sunGlowSnowSky.w;

    vec3 normal = facing * vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    vec3 reflectance = (wood.rgb / wood.a + leafAndFade.rgb * leafShade) * TEXTURE_GAIN;
    float leaf = min(leafShade * 3.0, 1.0);
    reflectance = mix(reflectance, SNOW * 0.85, snowOn(normal, openness, snow) * (0.3 + 0.7 * leaf));
    result = vec4(reflectance * foliageLight(normal, openness, sun, sky, leaf, glow) * haze.a + haze.rgb, 1.0);
}
#endif
