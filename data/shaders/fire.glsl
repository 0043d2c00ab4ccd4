// A campfire, one billboard to an instance: smoke from the top down, then flames, then sparks.
VARYING vec4 cornerAgeAndKind;
VARYING vec4 tint;
VARYING vec2 ownPlace;
#define HEARTH draw.a.xyz
#define BLAZE draw.a.w
#define SMOKE draw.b.x
// As `BILLBOARDS` in game/src/draw/fires.rs, which is their sum.
const int PUFFS = 36, FLAMES = 18, SPARKS = 10;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
    float kind = gl_InstanceID < PUFFS ? 0.0 : gl_InstanceID < PUFFS + FLAMES ? 1.0 : 2.0;
    vec3 own = hash3(float(gl_InstanceID) + 7.0);
    float lives = kind == 0.0 ? SECONDS / 9.0 + float(gl_InstanceID) / float(PUFFS) : SECONDS / (kind * (0.5 + 0.3 * own.x)) + own.y;
    float age = fract(lives);
    vec3 dice = hash3(mod(floor(lives), 4096.0) * 64.0 + float(gl_InstanceID)) - 0.5;
    vec3 world = HEARTH, up = frame.up.xyz;
    vec2 size;
    if (kind == 0.0) {
        float riseM = 0.5 + 7.0 * age;
        world += UP * riseM;
        world.xz += WIND * riseM * age * 0.55 + dice.xz * 1.1 * age + 0.25 * age * sin(SECONDS * 0.7 - riseM * 0.9 + vec2(0.0, 2.0));
        size = vec2(0.2 + 1.3 * age);
        float opacity = 0.2 * SMOKE * smoothstep(0.0, 0.05, age) * (1.0 - age) * (1.0 - age);
        vec3 light = frame.ambient.rgb + frame.direct.rgb * landLight(world.xz, riseM) * (0.25 + 0.5 * backlight(world));
        tint = vec4(vec3(0.5, 0.52, 0.56) * (light + fireLight(world, -UP) * 0.08), 1.0) * opacity;
    } else if (kind == 1.0) {
        float height = BLAZE * (0.75 + 0.5 * dice.y);
        size = vec2(0.13 * (1.0 - 0.55 * age), 0.24) * height;
        world.xz += dice.xz * 0.42 * BLAZE * (1.0 - 0.7 * age) + WIND * 0.12 * age * age;
        world += UP * (0.04 + size.y * 0.7 + 0.42 * height * age * age);
        up = normalize(UP + up);
        tint = vec4(vec3(smoothstep(0.0, 0.15, age) * (1.0 - age * age)), 0.0);
    } else {
        world += UP * (0.4 + 2.0 * age * (0.7 + dice.y));
        world.xz += (dice.xz + WIND * 0.5 * age) * (0.2 + age) + 0.05 * sin(age * 14.0 + dice.zx * 20.0);
        size = vec2(0.006 + 0.7 * distance(world, EYE) / FOCAL_PX);
        tint = vec4(vec3(6.0, 1.9, 0.3) * BLAZE * (1.0 - age) * 0.006 / size.x, 0.0);
    }
    cornerAgeAndKind = vec4(corner, age, kind);
    ownPlace = dice.xz * 7.0;
    tint *= hazeTo(world).a;
    gl_Position = toClip(world + frame.right.xyz * corner.x * size.x + up * corner.y * size.y);
}
#else
void main() {
    vec2 at = cornerAgeAndKind.xy;
    float age = cornerAgeAndKind.z, kind = cornerAgeAndKind.w;
    if (kind > 0.5 && kind < 1.5) {
        vec4 lick = texture(noise, ownPlace + at * vec2(0.08, 0.1) - vec2(0.0, age * 0.3));
        float rise = at.y * 0.5 + 0.5, girth = sqrt(rise) * (1.0 - rise) * 2.2;
        float heat = clamp(1.0 - abs(at.x + (lick.g - 0.5) * 1.8 * rise) / (girth + 1e-3), 0.0, 1.0) * (1.0 - 0.6 * rise) * tint.r;
        result = vec4(vec3(2.6, 0.45 + 1.0 * heat, 0.05 + 0.25 * heat * heat) * heat * 1.3, heat * 0.55);
    } else {
        float billow = kind < 0.5 ? 2.0 * texture(noise, ownPlace + at * 0.11 + age * 0.1).g : 1.0;
        result = tint * (1.0 - smoothstep(0.1, 1.0, length(at))) * billow;
    }
}
#endif
