// An animal's skin; with SHADOW defined its shadow, with NUMBER too a flat colour, and with TEXTURED an imported model's.
// BLENDED, with TEXTURED, draws what is under the model's alpha cutoff.
#ifndef SHADOW
VARYING vec3 world;
VARYING vec4 normalAndShine;
VARYING vec4 colourAndOpenness;
VARYING vec4 lidAndGrain;
VARYING vec3 uvAndSky;
VARYING vec4 haze;
#endif
// `EYE_GLOSS` in game/shapes/src/animal/mod.rs is above this.
const float EYE_FROM = 1.5;

#ifdef VERTEX
void main() {
    mat3x4 skin = skinning();
    vec3 rest = positionAndOpenness.xyz, posed = vec4(rest, 1.0) * skin;
    gl_Position = frame.viewProjection * vec4(ORIGIN - EYE + posed, 1.0);
#ifndef SHADOW
    world = ORIGIN + posed;
    normalAndShine = vec4(normalize(vec4(normalAndGloss.xyz, 0.0) * skin), normalAndGloss.w);
    colourAndOpenness = vec4(ownColour(), positionAndOpenness.w);
    lidAndGrain = vec4(hairAndShowsFrom.xyz * TINT, (0.2 + 0.8 * colourAndGrizzle.a) * step(1e-4, colourAndGrizzle.a));
    haze = hazeTo(world);
    uvAndSky = vec3(uv, cloudLight(ORIGIN) * landLight(ORIGIN.xz, posed.y));
#ifdef TEXTURED
    // A model has no lids, and keeps its alpha and its cutoff in their place.
    lidAndGrain.xy = hairAndShowsFrom.xy;
#else
    // Hair lies backward and down, so the grain is drawn out that way.
    vec2 grain = vec2((rest.x + rest.y * 0.5 - rest.z * 0.9) * 3.0, (rest.y - rest.x * 0.45 - abs(rest.z) * 0.8) * 6.0) * SCALE / LENGTH_M;
    uvAndSky.xy = normalAndGloss.w > EYE_FROM ? uv : grain;
#endif
#endif
}
#elif defined(NUMBER)
void main() {
    result = draw.b;
}
#elif defined(SHADOW)
void main() {}
#else
void main() {
    vec3 normal = normalize(normalAndShine.xyz), reflectance = colourAndOpenness.rgb;
    float gloss = min(normalAndShine.w, 1.0), isEye = step(EYE_FROM, normalAndShine.w), sky = uvAndSky.z, cover = 1.0;
#ifdef TEXTURED
    vec4 painted = texture(pelt, uvAndSky.xy);
    float alpha = painted.a * lidAndGrain.x;
    // An alpha that equals the cutoff is solid, however interpolation rounds it.
    bool isSolid = alpha >= lidAndGrain.y - 1e-4;
#ifdef BLENDED
    if (isSolid || alpha <= 0.0) discard;
    cover = alpha;
#else
    if (!isSolid) discard;
#endif
    reflectance *= pow(painted.rgb, vec3(2.2));
#else
    vec4 grain = texture(noise, uvAndSky.xy) - 0.5;
    reflectance *= 1.0 + (grain.b * 1.5 + grain.g * 0.4) * lidAndGrain.a * (1.0 - gloss);
    float outward = length(uvAndSky.xy);
    float isLid = isEye * step(1.0 - 1.7 * BLINK, uvAndSky.y) * step(0.01, BLINK) * step(outward, 1.16);
    reflectance = mix(reflectance, lidAndGrain.rgb, isLid);
    gloss *= 1.0 - max(isLid, isEye * smoothstep(0.95, 1.1, outward));
#endif
    float sun = unshaded(world, normal);
    vec3 colour = coatLight(reflectance, world, normal, colourAndOpenness.a, sky, sun, 0.45 * (1.0 - min(normalAndShine.w * 3.0, 1.0)));
    // An eye always finds some bright sky to catch.
    vec3 toEye = normalize(EYE - world);
    float aligned = max(dot(normal, normalize(toEye * 1.6 + TO_LIGHT * 0.5 + UP * 0.75)), 0.0);
    float glint = pow(aligned, mix(30.0, 170.0, isEye)) * mix(0.07, 0.9, isEye) * gloss * gloss;
    colour += (frame.direct.rgb * sky * sun * 0.6 + frame.ambient.rgb * 1.5) * glint + frame.ambient.rgb * gloss * gloss * 0.05 * max(normal.y, 0.0);
    result = vec4(colour * haze.a + haze.rgb, 1.0) * cover;
}
#endif
