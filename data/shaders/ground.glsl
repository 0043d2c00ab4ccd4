// One terrain patch of 16 by 16 cells, geomorphed into the next coarser level as it nears the end of its range.
// NO_ROCK and NO_SNOW are defined for a patch that has none. FINEST is for one that has a vertex on each of the heights.
VARYING vec3 world;
VARYING vec4 haze;
VARYING vec3 nearShadow;
VARYING vec3 farShadow;
// The sun past the clouds, the grazing, and how far the mountains' shadow reaches above the ground.
VARYING vec3 cloudAndGrazing;

#ifdef VERTEX
layout(location = 0) in vec2 cell;
layout(location = 1) in vec4 tile;
#define TILE_CORNER tile.xy
#define CELL_M tile.z
// The distance at which the next level takes over.
#define RANGE_M tile.w
// Above the highest ground.
#define EYE_ABOVE_M draw.a.x

// Shares of the range. Geomorphing ends just short of it, so that neighbouring levels meet without a crack.
const float MORPH_FROM = 0.75;
const float MORPH_TO = 0.98;

// Odd vertices slide onto their even neighbours.
vec2 geomorphed(vec2 point) {
    float morph = smoothstep(MORPH_FROM, MORPH_TO, length(vec3(point - EYE.xz, EYE_ABOVE_M)) / RANGE_M);
    return point - fract(cell * 0.5) * 2.0 * CELL_M * morph;
}

void main() {
    vec2 farCorner = sheet.extent.xy + sheet.extent.z;
    vec2 point = min(geomorphed(TILE_CORNER + cell * CELL_M), farCorner);
    world = vec3(point.x, textureLod(heights, heightsUv(point), 0.0).r, point.y);
    haze = hazeTo(world);
    nearShadow = inNearMap(world);
    farShadow = inFarMap(world);
    cloudAndGrazing = vec3(cloudLight(world), grazedAt(point), 0.0);
#ifdef FINEST
    cloudAndGrazing.z = landShadeM(point);
#endif
    gl_Position = toClip(world);
}
#else
// Patterns repeat after so many spacings of the heights, so that the coarse backdrop gets coarse ones.
#define SPACING_M sheet.extent.w
const float BROAD_REPEAT = 30.0;
const float FINE_REPEAT = 2.3;
const float STRATA_REPEAT = 22.0;
// Turns the fine pattern off the broad one's axes.
const mat2 FINE_TURN = mat2(0.8, 0.6, -0.6, 0.8);
const float WEATHERING_REPEAT_M = 1300.0;

#define STRATA_DIP region.firstRock.w
const vec3 CROPPED_TINT = vec3(1.4, 1.18, 0.95);
const float CONTACT_SHADOW_STRENGTH = 0.72;

// What the textures say of this point.
struct Site {
    vec3 summerColour;
    float grass;
    float rock;
    // The share of the sky that it sees.
    float openness;
    // The normal's x and z.
    vec2 tilt;
    vec3 normal;
    float contactShadow;
    // Bare earth from about a third, and a hole toward 1.
    float digging;
    // `noise` at two scales. Its channels lie about 0.5: red and green roll, blue is fine, and alpha is creased.
    vec4 broad;
    vec4 fine;
};

Site siteHere() {
    vec2 uv = mapsUv(world.xz);
    vec4 cover = texture(groundColour, uv);
    vec4 form = texture(groundForm, uv);
    vec3 trodden = treadAt(world.xz);
    Site site;
    site.summerColour = cover.rgb * cover.rgb;
    site.grass = cover.a;
    site.rock = form.a;
    site.openness = form.z;
    site.tilt = form.xy * 2.0 - 1.0;
    site.normal = vec3(site.tilt.x, sqrt(max(1.0 - dot(site.tilt, site.tilt), 0.0)), site.tilt.y);
    site.contactShadow = trodden.r;
    site.digging = trodden.b;
    site.broad = texture(noise, world.xz / (SPACING_M * BROAD_REPEAT));
    site.fine = texture(noise, FINE_TURN * world.xz / (SPACING_M * FINE_REPEAT));
    return site;
}

// ---- Soil and turf

vec3 soilColour(Site site) {
    float mottling = 0.3 + 0.8 * site.fine.g + 0.6 * site.fine.a;
    return EARTH * mottling;
}

// Grazing first yellows the turf, and then wears it through in patches.
vec3 turfColour(Site site, vec3 soil) {
    const float MOST_BARED = 0.85;
    float mottling = 0.05 + 0.65 * site.broad.b + 0.5 * site.fine.g + 0.7 * site.fine.b;
    vec3 turf = inSeason(site.summerColour, site.grass) * mottling;
    float grazed = cloudAndGrazing.y * (0.4 + 0.7 * site.broad.a + 0.5 * site.fine.b);
    float cropped = smoothstep(0.0, 0.5, grazed);
    float bared = smoothstep(0.4, 1.05, grazed) * MOST_BARED;
    return mix(mix(turf, turf * CROPPED_TINT, cropped), soil, bared);
}

// Lays dug earth with a ragged edge over the ground, and blackens the mouth of a burrow.
vec3 withDigging(vec3 reflectance, Site site, vec3 soil) {
    const float HOLE_DARKNESS = 0.96;
    float dug = smoothstep(0.03, 0.2, site.digging * (0.3 + 1.6 * site.fine.a));
    float hole = smoothstep(0.6, 0.95, site.digging);
    return mix(reflectance, soil * (1.0 - HOLE_DARKNESS * hole), dug);
}

// ---- Rock

// Noise frays the edge of the rock, but makes none where the map has none.
float rockShare(Site site) {
    float fraying = (site.broad.g - 0.5) * 0.9 * min(site.rock * 5.0, 1.0);
    return smoothstep(0.42, 0.58, site.rock + fraying);
}

// Biplanar mapping: a cliff is painted from the side, since a pattern from above would stretch down it.
vec4 strataNoise(Site site) {
    const float STRATA_SQUASH = 1.3;
    vec2 up = (world.yy * STRATA_SQUASH + world.xz * STRATA_DIP) / (SPACING_M * STRATA_REPEAT);
    vec2 along = world.xz / (SPACING_M * STRATA_REPEAT);
    float facesEast = site.tilt.x * site.tilt.x / (dot(site.tilt, site.tilt) + 1e-4);
    return mix(texture(noise, vec2(along.x, up.x)), texture(noise, vec2(along.y, up.y)), facesEast);
}

// Low on a stained face, and high on a fresh one.
float weatheringNoise() {
    vec2 slantedM = vec2(world.x + world.z * 0.7, world.y * 2.6 + world.x * 0.5);
    return textureLod(noise, slantedM / WEATHERING_REPEAT_M, 0.0).g;
}

vec3 rockColour(Site site, vec4 strata, vec3 turf) {
    float weathering = weatheringNoise();
    float creases = 0.1 + 1.5 * strata.a + 0.6 * strata.b;
    vec3 rock = mix(region.firstRock.rgb, region.secondRock.rgb, strata.r) * creases;
    // Whole faces differ too: stained where water runs, and fresh where rock has lately fallen.
    rock *= mix(region.stainedTint.rgb, region.freshTint.rgb, smoothstep(0.3, 0.7, weathering));
    // Close up, the strata are too broad to show anything, so a finer grain is laid over them.
    rock *= 0.45 + 1.2 * site.fine.a;
    // Gullies are damp and dark, which keeps their shape under a high sun.
    rock *= 0.15 + 0.85 * site.openness * site.openness;
    // Plants take hold on ledges, and not on fresh rock.
    float overgrown = smoothstep(0.55, 0.66, strata.g + site.normal.y * 0.6 - weathering * 0.65) * 0.8;
    return mix(rock, turf * 0.6, overgrown);
}

vec3 bumpedNormal(Site site, vec4 strata, float rock) {
    const float ROCK_BUMPS = 2.2;
    const float BROAD_BUMPS = 0.12;
    const float FINE_BUMPS = 0.25;
    // Half of those two, so that the turf's bumps tilt it no way on the whole.
    const float MEAN_BUMP = 0.185;
    vec3 onRock = vec3(strata.g - 0.5, strata.b - 0.5, strata.a - 0.45) * ROCK_BUMPS;
    vec3 broad = vec3(site.broad.g, 0.5, site.broad.a) * BROAD_BUMPS;
    vec3 fine = vec3(site.fine.r, 0.5, site.fine.a) * FINE_BUMPS;
    return normalize(site.normal + (onRock * rock + (broad + fine - MEAN_BUMP) * (1.0 - rock)));
}

// ---- Snow

// Snow slides off what is steep, and little of it reaches the ground under trees.
float snowShare(Site site, vec3 normal) {
    float fallen = snowAt(world.y, site.broad.r - 0.5);
    float held = smoothstep(0.45, 0.8, normal.y);
    float lying = fallen * held * (0.45 + 0.6 * site.openness) * smoothstep(0.18, 0.4, site.openness);
    float fraying = (site.fine.g - 0.5) * 0.4;
    return smoothstep(0.35, 0.6, lying + fraying);
}

vec3 snowColour(Site site) {
    return SNOW * (0.62 + 0.4 * site.broad.b + 0.3 * site.fine.g);
}

vec3 driftedNormal(Site site, vec3 normal, float snow) {
    const float DRIFT_BUMPS = 0.6;
    return normalize(normal + vec3(site.broad.b - 0.5, 0.0, site.fine.g - 0.5) * DRIFT_BUMPS * snow);
}

// ---- Light

// `blades` is the share of the ground that standing grass covers.
vec3 lightOnGround(Site site, vec3 normal, float blades) {
    float facing = dot(normal, TO_LIGHT);
    // Upright blades catch a low sun that would only graze bare ground.
    float diffuse = mix(max(facing, 0.0), clamp(facing * 0.72 + 0.2, 0.0, 1.0), blades);
    float seam = dither(gl_FragCoord.xy);
#ifdef FINEST
    float inShadowM = cloudAndGrazing.z;
#else
    float inShadowM = landShadeM(world.xz);
#endif
    float sun = cloudAndGrazing.x * penumbraLight(inShadowM) * castLight(nearShadow, farShadow, seam);
    vec3 light = frame.direct.rgb * diffuse * sun + ambientLight(normal) * site.openness + fireLight(world, normal);
    return light * (1.0 - CONTACT_SHADOW_STRENGTH * site.contactShadow);
}

void main() {
    Site site = siteHere();
    vec3 soil = soilColour(site);
    vec3 turf = turfColour(site, soil);
#ifdef NO_ROCK
    float rock = 0.0;
    vec3 normal = bumpedNormal(site, vec4(0.0), rock);
    vec3 reflectance = turf;
#else
    vec4 strata = strataNoise(site);
    float rock = rockShare(site);
    vec3 normal = bumpedNormal(site, strata, rock);
    vec3 reflectance = mix(turf, rockColour(site, strata, turf), rock);
#endif
#ifdef NO_SNOW
    float snow = 0.0;
#else
    float snow = snowShare(site, normal);
    reflectance = mix(reflectance, snowColour(site), snow);
    normal = driftedNormal(site, normal, snow);
#endif
    reflectance = withDigging(reflectance, site, soil);

    float blades = site.grass * (1.0 - rock) * (1.0 - snow);
    vec3 light = lightOnGround(site, normal, blades);
    result = vec4(reflectance * light * haze.a + haze.rgb, 1.0);
}
#endif
