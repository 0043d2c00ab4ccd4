// A campfire as particles, one billboard to an instance: smoke, then flames, then sparks.
VARYING vec4 cornerAgeAndKind;
// Premultiplied, so that an alpha of 0 adds light.
VARYING vec4 tint;
// Where this particle's pattern lies in `noise`.
VARYING vec2 ownPlace;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
#define HEARTH draw.a.xyz
// How high it burns, from 0 to 1.
#define BLAZE draw.a.w
#define SMOKE draw.b.x

// The rest of the `BILLBOARDS` in game/draw/src/layers/fires.rs are sparks.
const int PUFFS = 36;
const int FLAMES = 18;
const float BILLBOARDS = 64.0;
const float PUFF = 0.0;
const float FLAME = 1.0;
const float SPARK = 2.0;

struct Particle {
    vec3 centre;
    vec3 up;
    vec2 halfSizeM;
    vec4 tint;
};

// In these three, `age` runs from 0 to 1, and `random` from -0.5 to 0.5 and is new for each life.
Particle puff(float age, vec3 random) {
    const float COLUMN_M = 7.0;
    const vec3 COLOUR = vec3(0.5, 0.52, 0.56);
    float riseM = 0.5 + COLUMN_M * age;
    vec3 world = HEARTH + UP * riseM;
    vec2 curl = 0.25 * age * sin(SECONDS * 0.7 - riseM * 0.9 + vec2(0.0, 2.0));
    world.xz += WIND * riseM * age * 0.55 + random.xz * 1.1 * age + curl;
    float opacity = 0.2 * SMOKE * smoothstep(0.0, 0.05, age) * (1.0 - age) * (1.0 - age);
    vec3 light = frame.ambient.rgb + frame.direct.rgb * landLight(world.xz, riseM) * (0.25 + 0.5 * backlight(world));
    vec3 colour = COLOUR * (light + fireLight(world, -UP) * 0.08);
    return Particle(world, frame.up.xyz, vec2(0.2 + 1.3 * age), vec4(colour, 1.0) * opacity);
}

// A flame narrows, and is drawn in to the middle, as it rises.
Particle flame(float age, vec3 random) {
    const float HALF_WIDTH_M = 0.13;
    const float HALF_HEIGHT_M = 0.24;
    const float HEARTH_WIDTH_M = 0.42;
    const float RISE_M = 0.42;
    float scale = BLAZE * (0.75 + 0.5 * random.y);
    vec2 halfSizeM = vec2(HALF_WIDTH_M * (1.0 - 0.55 * age), HALF_HEIGHT_M) * scale;
    vec3 world = HEARTH;
    world.xz += random.xz * HEARTH_WIDTH_M * BLAZE * (1.0 - 0.7 * age) + WIND * 0.12 * age * age;
    world += UP * (0.04 + halfSizeM.y * 0.7 + RISE_M * scale * age * age);
    float heat = smoothstep(0.0, 0.15, age) * (1.0 - age * age);
    return Particle(world, normalize(UP + frame.up.xyz), halfSizeM, vec4(vec3(heat), 0.0));
}

// A far spark is drawn larger than it is, so that it does not fall between pixels, and fainter to make up.
Particle spark(float age, vec3 random) {
    const float RADIUS_M = 0.006;
    const float LEAST_PX = 0.7;
    const vec3 COLOUR = vec3(6.0, 1.9, 0.3);
    vec3 world = HEARTH + UP * (0.4 + 2.0 * age * (0.7 + random.y));
    vec2 whirl = 0.05 * sin(age * 14.0 + random.zx * 20.0);
    world.xz += (random.xz + WIND * 0.5 * age) * (0.2 + age) + whirl;
    float drawnM = RADIUS_M + LEAST_PX * distance(world, EYE) / FOCAL_PX;
    return Particle(world, frame.up.xyz, vec2(drawnM), vec4(COLOUR * BLAZE * (1.0 - age) * RADIUS_M / drawnM, 0.0));
}

// How many lives this particle has had. Puffs follow one another evenly, and a spark lasts as long as two flames.
float livesOf(float kind) {
    const float PUFF_SECONDS = 9.0;
    vec3 own = hash3(float(gl_InstanceID) + 7.0);
    float flameSeconds = 0.5 + 0.3 * own.x;
    return kind == PUFF
        ? SECONDS / PUFF_SECONDS + float(gl_InstanceID) / float(PUFFS)
        : SECONDS / (kind * flameSeconds) + own.y;
}

void main() {
    float kind = gl_InstanceID < PUFFS ? PUFF : gl_InstanceID < PUFFS + FLAMES ? FLAME : SPARK;
    float lives = livesOf(kind);
    float age = fract(lives);
    vec3 random = hash3(mod(floor(lives), 4096.0) * BILLBOARDS + float(gl_InstanceID)) - 0.5;
    Particle particle;
    if (kind == PUFF) {
        particle = puff(age, random);
    } else if (kind == FLAME) {
        particle = flame(age, random);
    } else {
        particle = spark(age, random);
    }
    cornerAgeAndKind = vec4(corner, age, kind);
    ownPlace = random.xz * 7.0;
    tint = particle.tint * hazeTo(particle.centre).a;
    vec3 across = frame.right.xyz * corner.x * particle.halfSizeM.x;
    vec3 upward = particle.up * corner.y * particle.halfSizeM.y;
    gl_Position = toClip(particle.centre + across + upward);
}
#else
// A teardrop whose tip the noise licks from side to side. It goes from red to yellow with its heat.
vec4 flameColour(vec2 at, float age) {
    float lick = texture(noise, ownPlace + at * vec2(0.08, 0.1) - vec2(0.0, age * 0.3)).g - 0.5;
    float rise = at.y * 0.5 + 0.5;
    float halfWidth = sqrt(rise) * (1.0 - rise) * 2.2;
    float core = clamp(1.0 - abs(at.x + lick * 1.8 * rise) / (halfWidth + 1e-3), 0.0, 1.0);
    float heat = core * (1.0 - 0.6 * rise) * tint.r;
    vec3 glow = vec3(2.6, 0.45 + 1.0 * heat, 0.05 + 0.25 * heat * heat);
    return vec4(glow * heat * 1.3, heat * 0.55);
}

void main() {
    vec2 at = cornerAgeAndKind.xy;
    float age = cornerAgeAndKind.z;
    // Interpolation leaves the kind a little off its whole number.
    float kind = cornerAgeAndKind.w;
    bool isPuff = kind < 0.5;
    bool isFlame = kind > 0.5 && kind < 1.5;
    if (isFlame) {
        result = flameColour(at, age);
    } else {
        float billow = isPuff ? 2.0 * texture(noise, ownPlace + at * 0.11 + age * 0.1).g : 1.0;
        result = tint * (1.0 - smoothstep(0.1, 1.0, length(at))) * billow;
    }
}
#endif
