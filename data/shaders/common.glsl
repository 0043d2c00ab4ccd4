// Sun, sky, shadow, haze and wind, shared by every shader. It is put before each of them.
// The blocks `frame`, `sheet`, `draw` and `table` and the textures are declared in game/src/draw/uniforms.rs.
// Each shader is compiled twice, with VERTEX defined and without.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 result;
#endif

#define EYE frame.eye.xyz
#define FOCAL_PX frame.eye.w
#define TO_LIGHT frame.toLight.xyz
#define NIGHT frame.toLight.w
#define SECONDS frame.forward.w
#define SPRING frame.season.x
#define AUTUMN frame.season.y
#define SNOWLINE_M frame.season.z
#define OVERCAST frame.weather.x
#define RAIN frame.weather.y
#define SNOWFALL frame.weather.z

const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const vec3 SNOW = vec3(0.78, 0.81, 0.86);
const vec3 EARTH = vec3(0.15, 0.105, 0.062);
const vec2 WIND = vec2(0.92, 0.39);
const float FAIR_CLOUD_FROM = 0.59;
const float CLOUD_BASE_M = 2200.0;

vec4 toClip(vec3 world) {
    return frame.viewProjection * vec4(world - EYE, 1.0);
}

// The direction seen at a point of the picture, from -1 to 1.
vec3 rayThrough(vec2 screen) {
    return frame.forward.xyz + frame.right.xyz * frame.right.w * screen.x + frame.up.xyz * frame.up.w * screen.y;
}

// An even spread of values over neighbouring pixels, after Jimenez (2014).
float dither(vec2 pixel) {
    return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

vec3 hash3(float seed) {
    uvec3 bits = uvec3(uint(seed)) * uvec3(747796405u, 2891336453u, 277803737u) + uvec3(2891336453u, 12345u, 1013904223u);
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    bits = (bits ^ (bits >> 13u)) * 3266489917u;
    return vec3((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

// The radius in pixels to which the lens blurs a point; negative before the focus.
float blurPx(float distanceM) {
    return frame.optics.y * (1.0 - frame.optics.x / distanceM);
}

vec2 onSheet(vec2 point, float side) {
    return ((point - sheet.extent.xy) / sheet.extent.z * (side - 1.0) + 0.5) / side;
}

vec2 heightsUv(vec2 point) { return onSheet(point, sheet.sides.x); }
vec2 mapsUv(vec2 point) { return onSheet(point, sheet.sides.y); }

vec3 domeColour(vec3 direction) {
    vec2 outward = direction.xz * inversesqrt(dot(direction.xz, direction.xz) + 1e-8);
    return textureLod(skyDome, 0.5 + 0.5 * outward * (1.0 - sqrt(clamp(direction.y, 0.002, 1.0))), 0.0).rgb;
}

// The light that the air adds between the eye and a point, and the share of the point's own that gets through.
vec4 hazeTo(vec3 world) {
    vec3 ray = world - EYE;
    float distanceM = length(ray);
    // Mist thins with height, so its mean along the ray has a closed form.
    float low = max(min(EYE.y, world.y) - frame.air.z, 0.0) / frame.air.w;
    float rise = abs(ray.y) / frame.air.w + 1e-3;
    float mist = frame.air.y * exp(-low) * (1.0 - exp(-rise)) / rise * distanceM;
    float air = frame.air.x * distanceM;
    float through = exp(-air - mist);
    vec3 direction = ray / distanceM;
    // Near haze is the blue of the upper sky; far haze takes the horizon's colour.
    vec3 sky = domeColour(normalize(vec3(direction.x, 0.03 + 0.22 * through, direction.z)));
    // Much of the near air lies in the shade of mountains or clouds, and has none of the glare round the sun.
    sky /= 1.0 + through * dot(sky, LUMINANCE) * (0.9 - 0.45 * OVERCAST);
    vec3 misty = frame.ambient.rgb * 0.7 + frame.direct.rgb * (0.1 + 0.22 * pow(max(dot(direction, TO_LIGHT), 0.0), 4.0));
    return vec4(mix(sky, misty, mist / (air + mist + 1e-6) * (1.0 - OVERCAST)) * (1.0 - through), through);
}

vec2 cloudUv(vec2 point) {
    return (point - WIND * SECONDS * 7.0) / 15000.0 + frame.weather.w * vec2(7.0, 13.0);
}

float cloudCover(float shape) {
    return smoothstep(0.0, 0.13, shape - FAIR_CLOUD_FROM + 0.5 * OVERCAST);
}

float cloudLight(vec3 world) {
    vec2 above = world.xz + TO_LIGHT.xz * (CLOUD_BASE_M - world.y) / max(TO_LIGHT.y, 0.25);
    return 1.0 - 0.55 * cloudCover(textureLod(noise, cloudUv(above), 0.0).r);
}

// The share of the sun that the mountains leave a point `aboveM` over the ground.
float landLight(vec2 point, float aboveM) {
    float softM = sheet.extent.w * 0.5;
    return 1.0 - smoothstep(-softM * 0.1, softM * 1.5, textureLod(landShade, heightsUv(point), 0.0).r - aboveM);
}

// `at` is in texels, with the depth in z. Four comparisons are blended, so that edges are smooth and steady.
float shadowTexels(vec3 at) {
    vec2 corner = max(at.xy - 0.5, 0.0);
    ivec2 first = ivec2(corner);
    vec4 depths = vec4(texelFetch(shadowMap, first, 0).r, texelFetch(shadowMap, first + ivec2(1, 0), 0).r,
                       texelFetch(shadowMap, first + ivec2(0, 1), 0).r, texelFetch(shadowMap, first + ivec2(1, 1), 0).r);
    vec4 lit = step(vec4(min(at.z, 1.0)), depths);
    vec2 share = fract(corner);
    return mix(mix(lit.x, lit.y, share.x), mix(lit.z, lit.w, share.x), share.y);
}

// The two shadow maps lie side by side in one texture. Points in them run from -1 to 1.
vec3 inFarMap(vec3 world) { return (frame.farShadow * vec4(world - EYE, 1.0)).xyz; }
vec3 inNearMap(vec3 world) { return (frame.nearShadow * vec4(world - EYE, 1.0)).xyz; }

float reach(vec3 at) { return max(max(abs(at.x), abs(at.y)), abs(at.z)); }

// The share of the sun that plants and animals leave. `seam`, from 0 to 1, scatters the change of map.
float castLight(vec3 near, vec3 far, float seam) {
    bool isNear = reach(near) < 0.75 + 0.24 * seam;
    vec3 at = isNear ? near : far;
    vec3 unit = clamp(at * 0.5 + 0.5, 0.0, 0.998);
    vec2 texel = isNear ? unit.xy * frame.shadowSides.y + vec2(frame.shadowSides.x, 0.0) : unit.xy * frame.shadowSides.x;
    return max(shadowTexels(vec3(texel, unit.z)), step(0.995, reach(at)));
}

float farCastLight(vec3 world) {
    return castLight(vec3(2.0), inFarMap(world), 0.0);
}

// The light of the sky from above and of the sunlit ground from below.
vec3 ambientLight(vec3 normal) {
    vec3 ground = mix(vec3(0.15, 0.16, 0.07), SNOW * 0.7, smoothstep(-60.0, 60.0, EYE.y - SNOWLINE_M));
    vec3 bounced = ground * (frame.ambient.rgb + frame.direct.rgb * max(TO_LIGHT.y, 0.0));
    // The sky is brighter on the sun's side, which gives shape to what lies in shade.
    return mix(bounced, frame.ambient.rgb, 0.58 + 0.42 * normal.y) * (1.0 + 0.45 * dot(normal.xz, TO_LIGHT.xz));
}

// The light of the campfire nearest the focus. It casts no shadows.
vec3 fireLight(vec3 world, vec3 normal) {
    if (frame.fire.w == 0.0) return vec3(0.0);
    vec3 toFire = frame.fire.xyz - world;
    float squared = dot(toFire, toFire) + 0.6;
    return vec3(1.0, 0.42, 0.12) * frame.fire.w / squared * max(dot(normal, toFire) * inversesqrt(squared) * 0.85 + 0.15, 0.0);
}

// The shade under animals, and how far they flatten the grass.
vec3 treadAt(vec2 point) {
    vec2 place = (point - frame.tread.xy) / frame.tread.z;
    return textureLod(tread, place * 0.5 + 0.5, 0.0).rgb * clamp((1.0 - max(abs(place.x), abs(place.y))) * 8.0, 0.0, 1.0);
}

// How far the grass has been eaten down: 0 where it is dense, and 1 on bare soil.
float grazedAt(vec2 point) {
    // As `CELL_M` in game/wild/src/flora/mod.rs.
    return textureLod(grazing, (point / 8.0 + 0.5) / vec2(textureSize(grazing, 0)), 0.0).r;
}

// How strongly the sun shines through something thin toward the eye.
float backlight(vec3 world) {
    float facing = max(dot(normalize(world - EYE), TO_LIGHT), 0.0);
    return facing * facing * facing;
}

float snowAt(float heightM, float ragged) {
    return smoothstep(-25.0, 25.0, heightM - SNOWLINE_M + ragged * 220.0);
}

// Summer's ground colour, turned to the season.
vec3 inSeason(vec3 reflectance, float grass) {
    vec3 straw = dot(reflectance, LUMINANCE) * vec3(1.4, 0.98, 0.42);
    vec3 seasonal = mix(reflectance * mix(vec3(1.0), vec3(0.86, 1.04, 0.85), SPRING), straw, AUTUMN * 0.6);
    return mix(reflectance, seasonal, min(grass * 2.5, 1.0)) * (1.0 - 0.2 * RAIN);
}

// How hard the one wind blows at a point, from about 0 to 1. Gusts travel down it.
float gust(vec2 point) {
    float along = dot(point, WIND), across = dot(point, vec2(-WIND.y, WIND.x));
    float swell = sin(along * 0.11 - SECONDS * 0.9 + 1.7 * sin(across * 0.07)) + 0.5 * sin(along * 0.37 - SECONDS * 1.9 + across * 0.23);
    return (0.45 + 0.3 * swell) * (1.0 + 0.7 * RAIN);
}
