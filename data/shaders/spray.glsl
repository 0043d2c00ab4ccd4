// A burst of snow, dust, water or breath, one to an instance. Its first motes are soft clouds, and the rest are grains.
VARYING vec2 onMote;
VARYING vec4 colourAndOpacity;
// How ragged it is, and where in the noise it lies.
flat VARYING vec2 wisps;

#ifdef VERTEX
layout(location = 0) in vec3 cornerAndMote;
// As `Burst` and `Matter` in game/draw/src/layers/spray.rs.
layout(location = 1) in vec4 originAndSize;
layout(location = 2) in vec4 velocityAndAge;
layout(location = 3) in vec3 matterStrengthAndSeed;
#define SIZE_M originAndSize.w
#define AGE velocityAndAge.w
#define MATTER matterStrengthAndSeed.x
#define STRENGTH matterStrengthAndSeed.y
const float GROUND = 0.0;
const float WATER = 1.0;
const float BREATH = 2.0;
const float DRIP = 3.0;
const float THROWN_DUST = 4.0;
const float MIST = 5.0;
const float THROWN_SECONDS = 3.2;
const float CLOUDS = 3.0;
const float KICK_SECONDS = 1.1;
const float BREATH_SECONDS = 1.4;

// Its colour, and the opacity of its clouds and the share of its grains that fly.
struct Stuff {
    vec3 colour;
    float cloud;
    float grains;
};

Stuff stuffAt(vec3 origin) {
    if (MATTER == WATER) return Stuff(vec3(0.7, 0.74, 0.76), 0.22, 1.0);
    if (MATTER == BREATH) return Stuff(vec3(0.8), 0.2, 0.0);
    if (MATTER == THROWN_DUST) return Stuff(EARTH * 1.3 + vec3(0.06, 0.06, 0.04), 0.45, 0.7);
    if (MATTER == MIST) return Stuff(vec3(0.8, 0.83, 0.85), 0.4, 0.0);
    if (MATTER == DRIP) return Stuff(vec3(0.75), 0.0, 0.09);
    if (snowUnder(origin, textureLod(groundForm, mapsUv(origin.xz), 0.0)) > 0.0) return Stuff(SNOW * 1.1, 0.75, 1.0);
    float bare = max(1.0 - textureLod(groundColour, mapsUv(origin.xz), 0.0).a, max(grazedAt(origin.xz), DROUGHT));
    float dry = (1.0 - RAIN) * (1.0 - matted(origin.y)) * (1.0 - textureLod(groundKind, mapsUv(origin.xz), 0.0).r);
    return Stuff(EARTH * (0.6 + 1.4 * bare * dry), 0.4 * bare * dry * STRENGTH, 0.25);
}

void main() {
    const float GRAVITY_MPS2 = 9.81;
    const float DRAG_SECONDS = 0.3;
    const float BREEZE_MPS = 0.35;
    vec3 origin = originAndSize.xyz;
    vec3 dice = hash3(matterStrengthAndSeed.z * 32.0 + cornerAndMote.z);
    vec3 more = hash3(matterStrengthAndSeed.z * 32.0 + cornerAndMote.z + 4000000.0);
    Stuff stuff = stuffAt(origin);
    bool isCloud = cornerAndMote.z < CLOUDS;
    float speedMps = length(velocityAndAge.xyz);
    vec3 velocity = velocityAndAge.xyz * (0.3 + 0.9 * dice.y) + (more - 0.5) * speedMps * vec3(0.8, 0.3, 0.8);
    float life = AGE / (MATTER == BREATH ? BREATH_SECONDS : MATTER >= THROWN_DUST ? THROWN_SECONDS : KICK_SECONDS);
    life = min(life, 1.0);
    vec3 world;
    float radiusM;
    float opacity;
    if (isCloud) {
        world = origin + velocity * DRAG_SECONDS * (1.0 - exp(-AGE / DRAG_SECONDS)) * (MATTER == BREATH ? 1.0 : 0.45)
            + vec3(WIND.x, MATTER == THROWN_DUST ? -0.7 : 0.25, WIND.y) * BREEZE_MPS * AGE * life;
        radiusM = SIZE_M * (0.2 + 1.3 * sqrt(life)) * (0.6 + 0.6 * dice.x);
        opacity = stuff.cloud * STRENGTH * smoothstep(0.0, 0.06, life) * (1.0 - life) * (1.0 - life);
    } else {
        // Drips fall one after another.
        float seconds = MATTER == DRIP ? max(AGE - dice.z * 0.3, 0.0) : AGE;
        world = origin + (more - 0.5) * SIZE_M * 0.3 + velocity * seconds - UP * GRAVITY_MPS2 * 0.5 * seconds * seconds;
        radiusM = SIZE_M * (0.022 + 0.085 * dice.z * dice.z * dice.z) * (MATTER == DRIP ? 0.7 : MATTER == THROWN_DUST ? 0.2 : 1.0);
        opacity = step(dice.x, stuff.grains * STRENGTH) * step(1e-3, seconds) * (1.0 - smoothstep(0.6, 1.0, life));
    }
    // A grain is drawn as wide as a pixel and the lens's blur make it, and fainter to make up.
    float distanceM = distance(world, EYE);
    float drawnM = max(radiusM, (0.9 + 0.4 * abs(blurPx(distanceM))) * distanceM / FOCAL_PX);
    opacity *= radiusM * radiusM / (drawnM * drawnM);
    float sun = cloudLight(origin) * landLight(origin.xz, 0.5) * castLight(inNearMap(world + UP * 0.2), inFarMap(world + UP * 0.2), 0.5);
    // A lump is lit on top and shaded beneath, which is what shows snow against snow.
    float top = 0.5 + 0.5 * cornerAndMote.y;
    vec3 light = ambientLight(UP) * (0.6 + 0.55 * top) + frame.direct.rgb * sun * (0.05 + 0.95 * top + 1.2 * backlight(world));
    vec4 haze = hazeTo(origin);
    onMote = cornerAndMote.xy;
    colourAndOpacity = vec4(stuff.colour * light * haze.a + haze.rgb, opacity);
    wisps = vec2(isCloud, dice.x);
    vec3 corner = (frame.right.xyz * onMote.x + frame.up.xyz * onMote.y) * drawnM;
    // A cloud is drawn at its near side, so that the ground cuts no edge in it.
    gl_Position = toClip(world + corner + normalize(EYE - world) * radiusM) * step(0.004, opacity);
}
#else
void main() {
    float ragged = textureLod(noise, onMote * 0.13 + wisps.y, 1.0).g * 2.0 - 1.0;
    float cover = 1.0 - smoothstep(0.6 * (1.0 - wisps.x), 1.0, length(onMote));
    cover *= max(1.0 + wisps.x * ragged * 2.5, 0.0);
    result = vec4(colourAndOpacity.rgb, 1.0) * min(cover * colourAndOpacity.a, 1.0);
}
#endif
