// Lakes and streams, blended over their beds.
VARYING vec3 world;
// The depth, and the way that the surface falls, by its slope.
VARYING vec3 depthAndFall;
VARYING vec4 haze;
VARYING float skySun;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndDepth;
layout(location = 1) in vec2 fall;

void main() {
    world = positionAndDepth.xyz;
    depthAndFall = vec3(positionAndDepth.w, fall);
    haze = hazeTo(world);
    skySun = cloudLight(world) * landLight(world.xz, max(positionAndDepth.w, 0.0));
    gl_Position = toClip(world);
}
#else
// The height of the water whose planar reflection is in `mirror`.
#define MIRROR_LEVEL_M draw.a.x
// Each of so many rows of `table` is where an animal stirs the water: x, z, strength and the animal's length.
#define RIPPLES int(draw.a.y)
#define IS_FROM_BELOW (draw.a.z > 0.5)

const vec3 FOAM = vec3(0.72, 0.68, 0.58);
const vec3 FALLING_FOAM = vec3(0.8, 0.82, 0.82);
const float EXTINCTION_PER_M = 0.9;
const float MUDDY_PER_M = 25.0;
// Water fades out over this depth, so that a shore has no hard edge.
const float SHORE_M = 0.035;

// The bed's own bumps break up the straight edges of the grid's cells.
float depthOverBedM(float flowing) {
    const float REPEAT_M = 13.0;
    const float LAKE_BUMP_M = 0.03;
    const float STREAM_EXTRA_M = 0.11;
    float bump = smoothstep(0.25, 0.8, texture(noise, world.xz / REPEAT_M).g);
    float bumpM = bump * (LAKE_BUMP_M + STREAM_EXTRA_M * flowing);
    return max(depthAndFall.x - bumpM, 0.0);
}

// A flow map: two copies of the noise are carried downstream by turns, each fading before it has stretched.
vec4 waveletNoise(float steepness, float flowing) {
    const float LAKE_DRIFT_MPS = 0.12;
    const float CYCLES_PER_SECOND = 0.4;
    const float CYCLE_SECONDS = 2.5;
    const float REPEAT_M = 7.0;
    const float SMEAR_SECONDS = 0.09;
    float streamMps = 0.5 + min(steepness * 8.0, 1.5);
    vec2 driftMps = mix(WIND * LAKE_DRIFT_MPS, depthAndFall.yz / (steepness + 1e-5) * streamMps, flowing);
    vec2 phases = fract(SECONDS * CYCLES_PER_SECOND + vec2(0.0, 0.5));
    vec2 firstUv = (world.xz - driftMps * phases.x * CYCLE_SECONDS) / REPEAT_M;
    vec2 secondUv = (world.xz - driftMps * phases.y * CYCLE_SECONDS) / REPEAT_M + 0.37;
    // A second look a little upstream draws the pattern out along the current.
    vec2 smear = driftMps * flowing * SMEAR_SECONDS / REPEAT_M;
    vec4 first = texture(noise, firstUv) + texture(noise, firstUv + smear);
    vec4 second = texture(noise, secondUv) + texture(noise, secondUv + smear);
    float turn = abs(phases.x * 2.0 - 1.0);
    vec4 wavelets = mix(first, second, turn) * 0.5 - 0.5;
    // From close by, the current is wrinkled more finely.
    float closeness = flowing * smoothstep(40.0, 160.0, FOCAL_PX / distance(world, EYE));
    if (closeness == 0.0) return wavelets;
    return wavelets + (mix(texture(noise, firstUv * 4.7), texture(noise, secondUv * 4.7), turn) - 0.5) * 0.6 * closeness;
}

// The tilt of the surface from wind, current and rain. Gusts roughen a lake in broad patches.
vec2 waveTilt(vec4 wavelets, float depthM, float current) {
    const float SWELL_DRIFT_MPS = 0.35;
    const vec2 SWELL_REPEAT_M = vec2(130.0, 70.0);
    vec4 swell = texture(noise, (world.xz - WIND * SECONDS * SWELL_DRIFT_MPS) / SWELL_REPEAT_M) - 0.5;
    float roughness = 0.035 + 0.1 * smoothstep(0.0, 0.2, swell.r) * min(depthM, 1.0) + 0.8 * current + 0.15 * RAIN;
    return (wavelets.gb + vec2(swell.b, swell.a + 0.05) * 0.4) * roughness;
}

// The tilt of the rings that spread from muzzles and legs.
vec2 ringTilt() {
    const float REACH = 1.3;
    const float STEEPEST = 0.34;
    vec2 tilt = vec2(0.0);
    for (int index = 0; index < RIPPLES; index++) {
        vec4 source = table.rows[index];
        vec2 away = world.xz - source.xy;
        float sizeM = sqrt(source.w);
        float outward = length(away) / sizeM + 1e-3;
        // Rings widen as they spread, and come in bursts.
        float bursts = 0.65 + 0.35 * sin(outward * 9.0 - SECONDS * 2.3);
        float wave = sin(sqrt(outward) * 44.0 - SECONDS * 9.0) * bursts;
        tilt += away / (outward * sizeM) * wave * source.z * (1.0 - smoothstep(0.0, REACH, outward)) * STEEPEST;
    }
    return tilt;
}

// One level is mirrored. Other water shows the sky, with its banks low down.
vec3 reflection(vec2 tilt, vec3 bounce, float depthM) {
    const float BANK_M = 7.0;
    // Waves draw a reflection out downward far more than sideways.
    float zoom = min(FOCAL_PX / frame.target.y, 4.0);
    vec2 shift = vec2(dot(tilt, frame.right.xz) * 0.12, dot(tilt, frame.forward.xz) * 0.5) * zoom;
    vec2 uv = gl_FragCoord.xy / frame.target.xy + shift * min(depthM * 2.0 + 0.1, 1.0);
    vec3 mirrored = textureLod(mirror, uv, 0.0).rgb;
    vec3 ground = textureLod(groundColour, mapsUv(world.xz + bounce.xz * BANK_M + tilt * 25.0), 0.0).rgb;
    vec3 daylight = frame.ambient.rgb + frame.direct.rgb * skySun * max(TO_LIGHT.y, 0.0) * 0.6;
    vec3 banks = mix(inSeason(ground * ground, 1.0), SNOW * 0.6, snowAt(world.y, 0.0)) * daylight;
    vec3 sky = mix(banks, domeColour(bounce), smoothstep(0.24, 0.4, bounce.y));
    float isMirrored = 1.0 - smoothstep(0.05, 0.5, abs(world.y - MIRROR_LEVEL_M));
    return mix(sky * haze.a + haze.rgb, mirrored, isMirrored);
}

// Like Schlick's approximation, with a fourth power.
float fresnelOf(vec3 normal, vec3 toEye) {
    float glancing = 1.0 - max(dot(normal, toEye), 0.0);
    float squared = glancing * glancing;
    return 0.05 + 0.85 * squared * squared;
}

// A stream drops in steps: pools lie level, and the riffles between them take its fall.
float riffleShare(float steepness) {
    const float REPEAT_M = 47.0;
    float steps = texture(groundNoise, world.xz / REPEAT_M).g;
    return smoothstep(0.5, 0.66, steps + min(steepness, 0.25) * 0.45) * smoothstep(0.002, 0.05, steepness);
}

// Foam is drawn out into streaks below riffles and round stones.
float foamShare(vec4 wavelets, float riffle, float atStone) {
    const float BUBBLES_REPEAT_M = 2.3;
    float churn = riffle * 0.4 + atStone * 0.38;
    float bubbles = texture(groundNoise, world.xz / BUBBLES_REPEAT_M + wavelets.rg * 0.25).b - 0.5;
    float froth = 0.62 + 1.6 * (texture(groundNoise, world.xz / BUBBLES_REPEAT_M * 3.7 + wavelets.gb * 0.5).b - 0.5);
    return smoothstep(0.05, 0.7, churn - 0.22 + wavelets.b * 0.7 + wavelets.g * 0.4 + bubbles) * min(churn * 4.0, 1.0) * clamp(froth, 0.1, 1.0);
}

// Falling water is white, in strands that speed up as they drop.
float fallingFoam(float steepness) {
    const float FALL_MPS = 7.0;
    float falling = smoothstep(0.3, 0.75, steepness);
    if (falling == 0.0) return 0.0;
    // One of two fixed ways across, since the way of the fall itself wavers from vertex to vertex.
    float acrossM = abs(depthAndFall.y) > abs(depthAndFall.z) ? world.z : world.x;
    vec2 at = vec2(acrossM / 4.0, (world.y + mod(SECONDS, 600.0) * FALL_MPS) / 42.0);
    float strands = texture(noise, at).b * 0.6 + texture(noise, at * vec2(3.0, 2.0) + 0.3).g * 0.4;
    return falling * (0.4 + 0.6 * smoothstep(0.36, 0.64, strands));
}

// Still water freezes from its shores, except where animals keep it open.
float iceShare(float depthM, float flowing, float stirred, vec4 pattern) {
    float cold = snowAt(world.y, -0.12 - 0.02 * min(depthM, 5.0));
    return smoothstep(0.45, 0.5, cold * (1.0 - flowing) * (1.0 - stirred) + (pattern.g + pattern.b - 1.0) * 0.6);
}

// Grey ice with white cracks, under tongues of blown snow. Alpha is how much of the reflection that leaves.
vec4 iceColour(vec4 pattern, float sun) {
    const vec3 ICE = vec3(0.16, 0.21, 0.24);
    float snow = smoothstep(0.48, 0.54, pattern.r * 0.6 + pattern.b * 0.4);
    float cracks = 1.0 - smoothstep(0.24, 0.32, pattern.a);
    vec3 daylight = frame.ambient.rgb + frame.direct.rgb * sun * max(TO_LIGHT.y, 0.0);
    return vec4(mix(ICE, SNOW * 0.9, max(snow, cracks * 0.6)) * daylight * haze.a + haze.rgb, 0.6 * (1.0 - snow));
}

// The light that the water itself scatters.
vec3 bodyColour(float depthM, float foam, float falling, float sun) {
    vec3 daylight = frame.ambient.rgb + frame.direct.rgb * sun * max(TO_LIGHT.y, 0.0);
    vec3 water = mix(region.shallowWater.rgb, region.deepWater.rgb, smoothstep(0.3, 4.0, depthM));
    return mix(water, mix(FOAM, FALLING_FOAM, falling), foam) * daylight * haze.a + haze.rgb;
}

// Wavelets gather the sun into a moving net on a shallow bed.
vec3 caustics(vec4 wavelets, float depthM, float sun) {
    float net = 1.0 - smoothstep(0.0, 0.05, abs(wavelets.g + wavelets.b * 0.5));
    float shallows = smoothstep(0.01, 0.08, depthM) * exp(-depthM * 2.0);
    return frame.direct.rgb * sun * max(TO_LIGHT.y, 0.0) * EARTH * net * shallows * 0.3 * (1.0 - MURK) * haze.a;
}

vec3 sunGlitter(vec3 bounce, float sun) {
    const float SHININESS = 500.0;
    const float STRENGTH = 4.0;
    return frame.direct.rgb * sun * pow(max(dot(bounce, TO_LIGHT), 0.0), SHININESS) * STRENGTH * haze.a;
}

// From below, the whole sky is squeezed into a window overhead, and beyond that the surface mirrors the bed.
vec4 underside(vec2 tilt, float ice) {
    const float WATER_INDEX = 1.33;
    vec3 ray = normalize(world - EYE);
    vec4 fine = texture(noise, world.xz / 1.3 + SECONDS * 0.05) + texture(noise, world.zx / 0.9 - SECONDS * 0.04) - 1.0;
    vec3 normal = normalize(vec3(tilt.x + fine.r * 1.3, -1.0, tilt.y + fine.g * 1.3));
    vec3 outward = refract(ray, normal, WATER_INDEX);
    float window = smoothstep(0.0, 0.35, outward.y);
    vec3 daylight = frame.ambient.rgb + frame.direct.rgb * skySun * max(TO_LIGHT.y, 0.0);
    vec3 mirrored = (region.shallowWater.rgb * 2.2 + EARTH * 0.5) * daylight * (0.7 + 1.6 * smoothstep(0.24, 0.34, -dot(ray, normal)) + 2.0 * pow(max(-dot(ray, normal), 0.0), 2.0));
    vec3 sky = domeColour(outward + UP * 0.01) + frame.direct.rgb * skySun * pow(max(dot(outward, TO_LIGHT), 0.0), 40.0) * 3.0;
    return vec4(mix(mix(mirrored, sky, window), daylight * 0.3, ice), 1.0);
}

void main() {
    float steepness = length(depthAndFall.yz);
    float flowing = smoothstep(0.0, 0.004, steepness);
    float depthM = depthOverBedM(flowing);
    vec4 wavelets = waveletNoise(steepness, flowing);
    vec3 trodden = treadAt(world.xz);
    // At two scales, so that no repeat shows from the air.
    vec4 pattern = texture(groundNoise, world.xz / 23.0) * 0.45 + texture(groundNoise, world.zx / 310.0) * 0.75 - 0.1;
    float ice = iceShare(depthM, flowing, trodden.g, pattern);
    float riffle = riffleShare(steepness);
    vec2 tilt = (waveTilt(wavelets, depthM, flowing * 0.4 + riffle * 0.6) + ringTilt()) * (1.0 - ice);
    if (IS_FROM_BELOW) {
        result = underside(tilt, ice);
        return;
    }
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));
    vec3 toEye = normalize(EYE - world);
    vec3 bounce = reflect(-toEye, normal);
    bounce.y = abs(bounce.y);

    float sun = skySun * castLight(inNearMap(world), inFarMap(world), dither(gl_FragCoord.xy));
    float falling = fallingFoam(steepness);
    float foam = max(foamShare(wavelets, riffle, trodden.r * flowing) * (1.0 - smoothstep(0.5, 0.9, steepness)), falling);
    float fresnel = fresnelOf(normal, toEye) * (1.0 - foam);
    float opacity = max(1.0 - exp(-depthM * (EXTINCTION_PER_M + MURK * MUDDY_PER_M)), foam);
    vec3 mirrored = reflection(tilt, bounce, depthM);
    vec3 colour = mirrored * fresnel + sunGlitter(bounce, sun) + bodyColour(depthM, foam, falling, sun) * opacity * (1.0 - fresnel);
    colour += caustics(wavelets, depthM, sun) * (1.0 - fresnel);
    vec4 frozen = iceColour(pattern, sun);
    vec4 water = vec4(colour, fresnel + opacity * (1.0 - fresnel));
    result = mix(water, vec4(mix(frozen.rgb, mirrored, fresnel * frozen.a), 1.0), ice) * smoothstep(0.0, SHORE_M, depthM);
}
#endif
