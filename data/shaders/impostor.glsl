// A far plant, or with SHADOW defined any plant's shadow: one picture that faces the eye.
// In the pictures from just below and just above the eye, with the share of pixels that the second draws.
VARYING vec4 uvs;
flat VARYING float upperShare;
flat VARYING float leafiness;
#ifndef SHADOW
VARYING vec4 sunGlowSnowSky;
flat VARYING vec4 haze;
flat VARYING vec4 leafAndFade;
flat VARYING mat3 facing;
#endif

#ifndef VERTEX
// A leafy crown has an edge, and a bare one is partly seen through.
float leastCover() {
    return mix(0.1 + 0.75 * dither(gl_FragCoord.yx), 0.42, leafiness);
}
#endif

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 rootAndHeight;
layout(location = 2) in vec4 look; // model, tint, share that is mesh, widening
layout(location = 3) in vec2 groundSlope;

void main() {
    float model = look.x, tint = look.y, heightM = rootAndHeight.w;
    vec3 root = rootAndHeight.xyz;
    vec2 size = modelSize(model).xy * heightM;
    vec3 middle = root + UP * size.y * 0.5;
#ifdef SHADOW
    vec3 toEye = -frame.forward.xyz;
#else
    vec3 toEye = normalize(EYE - middle);
#endif
    float steps = clamp(asin(toEye.y) / ELEVATION_STEP_RAD, 0.0, 6.999);
    float elevationStep = floor(steps), elevation = steps * ELEVATION_STEP_RAD;
    vec3 level = normalize(vec3(toEye.x, 0.0, toEye.z + 1e-5));
    vec3 right = cross(UP, level) * (fract(tint * 11.0) < 0.5 ? -1.0 : 1.0), up = UP * cos(elevation) - level * sin(elevation);
    vec2 within = corner * 0.5 + 0.5;
    vec4 bounds = impostorBounds(model, elevation);
    vec2 spot = (bounds.xy + bounds.zw * within) * heightM;
    vec3 world = root + right * spot.x * look.w + up * spot.y;
    world.xz += leanOf(root, model, tint) * size.y * within.y;
    uvs = vec4(impostorUv(model, elevationStep, within), impostorUv(model, elevationStep + 1.0, within));
    upperShare = smoothstep(0.25, 0.75, fract(steps));
    leafiness = modelSize(model).z;

    // The picture is brought forward along the line of sight, out of the ground that it would cut.
    float forwardM = max(size.y * 0.5 * max(toEye.y, 0.0), size.x * smoothstep(0.0, 0.4, toEye.y) * cos(elevation));
#ifdef SHADOW
    gl_Position = toClip(world + toEye * forwardM);
#else
    gl_Position = toClip(mix(world, EYE, min(forwardM / distance(EYE, middle), 0.5)));
    float upM = size.y * (0.25 + 0.7 * within.y);
    vec3 lit = root + UP * upM + right * spot.x * 0.4 + TO_LIGHT * (size.x + 0.8);
    float sun = cloudLight(middle) * landLight(root.xz, upM) * farCastLight(lit);
    sunGlowSnowSky = vec4(sun, backlight(middle), snowAt(root.y + upM, tint * 0.2 - 0.1), underCanopy(root, size.y * within.y));
    haze = hazeTo(middle);
    leafAndFade = vec4(leafColour(model, tint) * 1.25, look.z);
    facing = mat3(right, up, level * cos(elevation) + UP * sin(elevation));
#endif
}
#elif defined(SHADOW)
void main() {
    if (texture(impostorWood, upperShare < 0.5 ? uvs.xy : uvs.zw).a < leastCover() + 0.08) discard;
}
#else
void main() {
    // The gradients are given, or the jump between the two pictures would select the smallest mipmap.
    vec2 uv = dither(gl_FragCoord.xy + 37.0) < upperShare ? uvs.zw : uvs.xy, across = dFdx(uvs.xy), down = dFdy(uvs.xy);
    vec4 wood = textureGrad(impostorWood, uv, across, down);
    if (wood.a < leastCover() || dither(gl_FragCoord.xy) < leafAndFade.w) discard;
    vec4 form = textureGrad(impostorForm, uv, across, down) / wood.a;
    vec2 tilt = form.xy * 2.0 - 1.0;
    vec3 normal = facing * vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    vec3 reflectance = (wood.rgb / wood.a + leafAndFade.rgb * form.z) * 1.25;
    float leaf = min(form.z * 3.0, 1.0);
    reflectance = mix(reflectance, SNOW * 0.85, snowOn(normal, form.w, sunGlowSnowSky.z) * (0.3 + 0.7 * leaf));
    result = vec4(reflectance * foliageLight(normal, form.w, sunGlowSnowSky.x, sunGlowSnowSky.w, leaf, sunGlowSnowSky.y) * haze.a + haze.rgb, 1.0);
}
#endif
