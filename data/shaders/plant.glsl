// A near plant, lit at its vertices.
VARYING vec2 uv;
VARYING vec3 leafLit;
VARYING vec3 woodLit;
VARYING vec3 airlight;
flat VARYING vec2 leavesAndFade;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 normalAndCard;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec3 wood;
layout(location = 4) in vec4 rootAndHeight;
layout(location = 5) in vec4 look; // model, tint, share that is mesh, widening
layout(location = 6) in vec2 groundSlope;

// A tree that has been felled is drawn by itself.
#define FALL_TOWARD draw.a.xy
#define FALL_RAD draw.a.z
#define STUMP_M draw.a.w

vec3 toppled(vec3 point) {
    vec3 toward = vec3(FALL_TOWARD.x, 0.0, FALL_TOWARD.y);
    float ahead = dot(point, toward), c = cos(FALL_RAD), s = sin(FALL_RAD);
    return point + toward * (ahead * (c - 1.0) + point.y * s) + UP * (point.y * (c - 1.0) - ahead * s);
}

void main() {
    float model = look.x, tint = look.y, card = normalAndCard.w, openness = positionAndOpenness.w;
    float yaw = tint * 400.0;
    mat2 turn = mat2(cos(yaw), sin(yaw), -sin(yaw), cos(yaw));
    vec3 local = positionAndOpenness.xyz, normal = normalAndCard.xyz;
    local.xz = turn * local.xz;
    normal.xz = turn * normal.xz;
    float isCard = step(0.005, card);
    // The foot of a trunk stays plumb, so that an animal can cling to it.
    local.xz += leanOf(rootAndHeight.xyz, model, tint) * local.y * smoothstep(0.1, 0.35, local.y);
    local.y += dot(groundSlope, local.xz) + isCard * length(local.xz) * 0.02 * sin(SECONDS * 2.6 + card * 60.0) * gust(rootAndHeight.xz);
    if (FALL_RAD > 0.0) {
        vec3 hinge = UP * STUMP_M / rootAndHeight.w;
        local = hinge + toppled(vec3(local.x, max(local.y, hinge.y), local.z) - hinge);
        normal = toppled(normal);
    }
    vec3 world = rootAndHeight.xyz + local * rootAndHeight.w;

    // A plant's shadow is cast by a flat picture of it, so its own is looked up from nearer the sun.
    float clearM = modelSize(model).x * rootAndHeight.w * 0.75 + 0.8;
    float sun = cloudLight(world) * landLight(world.xz, local.y * rootAndHeight.w) * farCastLight(world + TO_LIGHT * clearM);
    float sky = underCanopy(rootAndHeight.xyz, local.y * rootAndHeight.w);
    float snow = snowOn(normal, openness, snowAt(world.y, tint * 0.2 - 0.1));
    vec4 haze = hazeTo(world);
    vec3 fire = fireLight(world, normal);
    vec3 leaf = leafColour(model, tint) * (0.8 + 0.4 * fract(card * 13.0));
    leafLit = mix(leaf, SNOW, snow) * (foliageLight(normal, openness, sun, sky, 1.0, backlight(world)) + fire) * haze.a;
    woodLit = mix(wood, SNOW, snow * (1.0 - 0.7 * isCard)) * (foliageLight(normal, openness, sun, sky, 0.0, 0.0) + fire) * haze.a;
    airlight = haze.rgb;
    uv = vertexUv;
    leavesAndFade = vec2(isCard * step(card, modelSize(model).z) + 1.0 - isCard, look.z);
    gl_Position = toClip(world);
}
#else
void main() {
    vec4 texel = texture(leaves, uv);
    vec2 cover = cardCover(texel, leavesAndFade.x, dither(gl_FragCoord.yx + gl_FragCoord.w * 4000.0));
    if (cover.x < LEAST_COVER || dither(gl_FragCoord.xy) > leavesAndFade.y) discard;
    result = vec4(mix(woodLit, leafLit, cover.y) * texel.r / texel.a * 1.25 + airlight, 1.0);
}
#endif
