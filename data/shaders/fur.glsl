// Tufts of hair: cards that lie along the coat and turn their faces to the eye. Each is lit as one.
VARYING vec4 lightAndGrizzle;
VARYING vec4 hazeAndCover;
VARYING vec2 onTuft;
// As `VARIANTS` in game/shapes/src/animal/body/fur.rs.
const float VARIANTS = 8.0;

#ifdef VERTEX
void main() {
    mat3x4 skin = skinning();
    vec3 root = vec4(positionAndOpenness.xyz, 1.0) * skin, hair = vec4(hairAndShowsFrom.xyz, 0.0) * skin;
    vec3 normal = normalize(vec4(normalAndGloss.xyz, 0.0) * skin), world = ORIGIN + root, toEye = normalize(EYE - world);
    float hairM = length(hair), facing = dot(normal, toEye);
    // Tufts on the far side are dropped before they cost any pixels.
    float shown = step(-0.4, facing);
    vec3 across = normalize(cross(hair, toEye) + 1e-9) * hairM * 0.42 * (fract(uv.x) - 0.5);
    vec3 stirred = vec3(WIND.x, 0.0, WIND.y) * hairM * 0.07 * gust(ORIGIN.xz) * sin(SECONDS * 5.0 + (root.x + root.z) * 14.0);
    vec3 offset = (hair + stirred) * uv.y + across + toEye * hairM * 0.12;
    gl_Position = frame.viewProjection * vec4(ORIGIN - EYE + root + offset * shown, 1.0);

    float sky = cloudLight(ORIGIN) * landLight(ORIGIN.xz, root.y);
    float sun = unshaded(world + hair * 0.3, normal);
    vec3 light = coatLight(ownColour(), world, normal, positionAndOpenness.w, sky, sun, 0.4 + 1.1 * uv.y);
    // Lying hairs have a sheen across the way that they run, after Kajiya and Kay (1989).
    float slant = dot(hair / hairM, normalize(toEye + TO_LIGHT));
    float sheen = pow(max(1.0 - slant * slant, 0.0), 14.0) * max(dot(normal, TO_LIGHT), 0.0);
    light += frame.direct.rgb * sky * sun * sheen * sqrt(colourAndGrizzle.rgb) * 0.022;
    vec4 haze = hazeTo(world);
    lightAndGrizzle = vec4(light * (0.78 + 0.42 * uv.y) * haze.a, colourAndGrizzle.a);
    hazeAndCover = vec4(haze.rgb, clamp((FUR_PX_PER_M / hairAndShowsFrom.w - 1.0) * 5.0, 0.0, 1.0));
    onTuft = vec2(uv.x / VARIANTS, uv.y * 0.98);
}
#else
void main() {
    vec4 hair = texture(pelt, onTuft);
    float cover = min(hair.a * 1.5, 1.0) * hazeAndCover.a;
    if (cover < 0.16) discard;
    float shade = 1.0 + (hair.r - 0.5) * 0.45 + ((hair.r - 0.5) * 0.8 + (hair.g - 0.55) * 1.5) * lightAndGrizzle.a;
    result = vec4((lightAndGrizzle.rgb * max(shade, 0.05) + hazeAndCover.rgb) * cover, cover);
}
#endif
