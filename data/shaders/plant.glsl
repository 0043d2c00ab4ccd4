// A near plant, lit at its vertices.
VARYING vec2 uv;
VARYING vec3 leafLit;
VARYING vec3 woodLit;
// With the share of the plant that it covers here.
VARYING vec4 snowLit;
VARYING vec3 airlight;
// Negative where browsers have stripped the leaves.
VARYING float overBrowseLine;
// With how ripe it is.
flat VARYING vec4 fruitLit;
// Whether this card has its leaves on, the share of the plant's pixels that the mesh draws, and a random number.
flat VARYING vec3 leavesAndFade;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 normalAndCard;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec3 wood;
layout(location = 4) in vec4 rootAndHeight;
layout(location = 5) in vec4 look;
layout(location = 6) in vec2 groundSlope;
#define OPENNESS positionAndOpenness.w
// A random number for each leafy card, and 0 on wood.
#define CARD normalAndCard.w
#define ROOT rootAndHeight.xyz
#define HEIGHT_M rootAndHeight.w
#define MODEL floor(look.x)
#define STRIPPED fract(look.x)
#define TINT look.y
#define MESH_SHARE look.z

// A tree that has been felled is drawn by itself.
#define FALL_TOWARD draw.a.xy
#define FALL_RAD draw.a.z
#define STUMP_M draw.a.w

vec3 toppled(vec3 point) {
    vec3 toward = vec3(FALL_TOWARD.x, 0.0, FALL_TOWARD.y);
    float ahead = dot(point, toward);
    float cosine = cos(FALL_RAD);
    float sine = sin(FALL_RAD);
    return point + toward * (ahead * (cosine - 1.0) + point.y * sine) + UP * (point.y * (cosine - 1.0) - ahead * sine);
}

// Each plant faces a way of its own.
vec3 turned(vec3 point) {
    float yawRad = TINT * 400.0;
    point.xz = mat2(cos(yawRad), sin(yawRad), -sin(yawRad), cos(yawRad)) * point.xz;
    return point;
}

vec3 swayed(vec3 local, float isCard) {
    const float FLUTTER = 0.02;
    // The foot of a trunk stays plumb, so that an animal can cling to it.
    local.xz += leanOf(ROOT, MODEL, TINT) * local.y * smoothstep(0.1, 0.35, local.y);
    float flutter = isCard * length(local.xz) * FLUTTER * sin(SECONDS * 2.6 + CARD * 60.0) * gust(ROOT.xz);
    local.y += dot(groundSlope, local.xz) + flutter;
    return local;
}

// A plant's shadow is cast by its flat impostor, so its own is looked up from nearer the sun.
float sunOnPlant(vec3 world, float aboveM) {
    float biasM = modelSize(MODEL).x * HEIGHT_M * 0.75 + 0.8;
    return cloudLight(world) * landLight(world.xz, aboveM) * farCastLight(world + TO_LIGHT * biasM);
}

void main() {
    float isCard = step(0.005, CARD);
    vec3 local = swayed(turned(positionAndOpenness.xyz), isCard);
    vec3 normal = turned(normalAndCard.xyz);
    if (FALL_RAD > 0.0) {
        vec3 hinge = UP * STUMP_M / HEIGHT_M;
        local = hinge + toppled(vec3(local.x, max(local.y, hinge.y), local.z) - hinge);
        normal = toppled(normal);
    }
    vec3 world = ROOT + local * HEIGHT_M;

    float aboveM = local.y * HEIGHT_M;
    float sun = sunOnPlant(world, aboveM);
    float sky = underCanopy(ROOT, aboveM);
    float snow = snowOn(normal, OPENNESS, snowAt(world.y, TINT * 0.2 - 0.1));
    vec4 haze = hazeTo(world);
    vec3 fire = fireLight(world, normal);
    vec3 leaf = leafColour(MODEL, TINT) * (0.8 + 0.4 * fract(CARD * 13.0));
    vec3 onLeaf = (foliageLight(normal, OPENNESS, sun, sky, 1.0, backlight(world)) + fire) * haze.a;
    vec3 onWood = (foliageLight(normal, OPENNESS, sun, sky, 0.0, 0.0) + fire) * haze.a;
    leafLit = leaf * onLeaf;
    woodLit = wood * onWood;
    snowLit = vec4(SNOW * onLeaf.g * mix(frame.ambient.rgb / frame.ambient.g, vec3(1.0), 0.4 + 0.6 * sun), snow);
    vec4 fruit = fruitOf(MODEL);
    fruitLit = vec4(fruit.rgb * onLeaf, step(fract(CARD * 29.0) + 0.01, fruit.a * isCard));
    airlight = haze.rgb;
    uv = vertexUv;
    // A few sprays have escaped.
    overBrowseLine = STRIPPED * isCard * step(0.08, fract(CARD * 53.0)) > 0.01 ? positionAndOpenness.y - STRIPPED : 1.0;
    leavesAndFade = vec3(isCard * step(CARD, modelSize(MODEL).z) + 1.0 - isCard, MESH_SHARE, fract(CARD * 7.0 + TINT));
    gl_Position = toClip(world);
}
#else
// Makes up for the leaf texture's mean shade.
const float TEXTURE_GAIN = 1.25;

void main() {
    vec4 texel = texture(leaves, uv);
    // Depth shifts the pattern, so that twigs behind one another fill different pixels.
    float chance = dither(gl_FragCoord.yx + gl_FragCoord.w * 4000.0);
    vec2 cover = cardCover(texel, leavesAndFade.x * step(0.0, overBrowseLine), chance);
    if (cover.x < LEAST_COVER || dither(gl_FragCoord.xy) > leavesAndFade.y) discard;
    vec3 lit = mix(mix(woodLit, leafLit, cover.y), fruitLit.rgb, texel.b / texel.a * fruitLit.a);
    // Snow lies in lumps. Twigs hold less of it than a bough does.
    vec2 waves = abs(fract((uv * vec2(15.0, 11.0) + uv.yx * 5.0) * (0.5 + leavesAndFade.z)) - 0.5);
    float lump = max((waves.x + waves.y) * 0.8 + texel.r / texel.a * 0.5 + leavesAndFade.z * 0.4 - 0.33, 0.25);
    float snow = smoothstep(-0.04, 0.04, sqrt(max(snowLit.a, 0.0)) * (0.35 + 0.5 * leavesAndFade.x) - lump);
    result = vec4(mix(lit * texel.r / texel.a * TEXTURE_GAIN, snowLit.rgb, snow) + airlight, 1.0);
}
#endif
