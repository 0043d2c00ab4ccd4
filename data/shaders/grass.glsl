// The blades on one cell of ground. Each grows out of the ground as it gets large enough to see.
VARYING vec3 colour;

#ifdef VERTEX
layout(location = 0) in vec4 blade; // root x and z, rank, random
layout(location = 1) in vec3 corner; // across, up, is a flower
layout(location = 2) in vec2 lean;
layout(location = 3) in vec4 cell; // north-west corner, size, and the most blades that a cell has
layout(location = 4) in vec4 cornerHeights;
#define DENSITY draw.a.x
#define LEAST_PX_PER_M draw.a.y
// The sward has a middle and a reach; the other blades have none.
#define SWARD draw.b.xyz

void main() {
    // Each cell shifts the pattern, so that no repeat shows.
    vec2 within = fract(blade.xy + hash3(cell.x + cell.y * 2053.0).xy);
    float third = within.x > within.y ? cornerHeights.y : cornerHeights.z;
    float groundM = cornerHeights.x + (third - cornerHeights.x) * max(within.x, within.y) + (cornerHeights.w - third) * min(within.x, within.y);
    vec3 root = vec3(cell.x + within.x * cell.z, groundM, cell.y + within.y * cell.z);

    // As `blades_wanted` in game/src/draw/grass.rs.
    float distanceM = distance(root, EYE);
    float pxPerM = FOCAL_PX / distanceM / (1.0 + 0.3 * abs(blurPx(distanceM)));
    float wanted = min(DENSITY * pow(max(pxPerM - LEAST_PX_PER_M, 0.0), 1.5), cell.w);
    vec4 cover = textureLod(groundColour, mapsUv(root.xz), 0.0);
    vec4 patches = textureLod(noise, root.xz / 31.0, 0.0);
    float snow = snowAt(groundM, 0.0);
    vec3 trodden = treadAt(root.xz);
    // Some tufts are always left, and others cropped first.
    float cropped = smoothstep(0.0, 0.55, grazedAt(root.xz) * (0.5 + patches.a + 0.5 * fract(blade.w * 53.0)));
    float bare = max(smoothstep(0.6, 1.05, grazedAt(root.xz)), smoothstep(0.03, 0.2, trodden.b));
    float grown = clamp((wanted - blade.z) / (0.35 * wanted + 1.0), 0.0, 1.0) * step(fract(blade.w * 37.0) + 0.02, cover.a * (1.0 - snow) * (1.0 - bare));
    float isSward = step(0.01, SWARD.z), isStalk = step(0.93, fract(blade.w * 11.0));
    grown *= 1.0 - isSward * smoothstep(0.6, 1.0, distance(root.xz, SWARD.xy) / max(SWARD.z, 0.01));
    float heightM = (0.13 + 0.2 * blade.w * blade.w + 0.17 * isStalk) * (0.45 + 1.3 * smoothstep(0.3, 0.75, patches.b)) * (0.5 + 0.5 * cover.a) * grown;
    heightM *= 1.0 - 0.68 * cropped * (1.0 - isSward * 0.5);
    heightM *= mix(1.0 - (0.72 + 0.16 * isStalk) * trodden.g, 0.36 - 0.2 * trodden.g, isSward);
    float halfWidthM = max((0.0045 - 0.002 * isStalk) * (1.0 - 0.65 * max(trodden.g, isSward * 0.7)), 0.85 / pxPerM) * min(grown * 3.0, 1.0);

    float rise = mix(corner.y, 0.95, corner.z);
    vec2 bend = lean * 0.75 + WIND * (gust(root.xz) * 0.5 + 0.06 * sin(SECONDS * 3.1 + blade.w * 50.0));
    vec3 world = root + vec3(bend.x * rise * rise, rise * (1.0 - 0.2 * dot(bend, bend) * rise), bend.y * rise * rise) * heightM;
    float blooms = step(0.62 - 0.09 * SPRING + AUTUMN, patches.g) * step(0.7, cover.a) * smoothstep(25.0, 60.0, pxPerM) * grown * (1.0 - cropped) * (1.0 - 0.7 * trodden.g) * (1.0 - isSward);
    vec3 petals = (frame.right.xyz * corner.x + frame.up.xyz * corner.y) * max(0.016, 0.8 / pxPerM) * blooms;
    world += mix(frame.right.xyz * corner.x * halfWidthM, petals, corner.z);

    vec3 reflectance = inSeason(cover.rgb * cover.rgb, 1.0) * (0.7 + 0.6 * fract(blade.w * 23.0));
    reflectance = mix(reflectance, vec3(0.36, 0.3, 0.14), max(isStalk * rise * 0.7, cropped * 0.18));
    vec3 petal = patches.r < 0.47 ? vec3(0.75, 0.75, 0.68) : patches.r < 0.58 ? vec3(0.8, 0.58, 0.04) : vec3(0.34, 0.16, 0.5);
    reflectance = mix(reflectance, petal * (0.7 + 0.4 * corner.y), corner.z);

    vec3 above = root + UP * heightM * 0.6;
    float sun = cloudLight(root) * landLight(root.xz, 0.0) * castLight(inNearMap(above), inFarMap(above), blade.w);
    float diffuse = 0.24 + 0.68 * max(TO_LIGHT.y, 0.0) + 0.2 * dot(lean, TO_LIGHT.xz);
    float openness = textureLod(groundForm, mapsUv(root.xz), 0.0).z;
    vec3 light = frame.direct.rgb * sun * (diffuse + vec3(0.6, 0.55, 0.2) * backlight(root) * rise) + frame.ambient.rgb * openness * 1.1 + fireLight(world, UP) * 1.4;
    vec4 haze = hazeTo(root);
    colour = reflectance * light * (0.5 + 0.8 * rise) * (1.0 - 0.6 * trodden.r) * haze.a + haze.rgb;
    gl_Position = toClip(world);
}
#else
void main() {
    result = vec4(colour, 1.0);
}
#endif
