// One patch of 16 by 16 cells, which melts into the next coarser level as it nears the end of its range.
VARYING vec3 world;
VARYING vec4 haze;
VARYING vec3 nearShadow;
VARYING vec3 farShadow;
VARYING float cloud;

#ifdef VERTEX
layout(location = 0) in vec2 cell;
// The north-west corner, the size of a cell, and the distance at which the next level takes over.
layout(location = 1) in vec4 tile;
#define EYE_ABOVE_M draw.a.x

void main() {
    vec2 point = tile.xy + cell * tile.z;
    float melt = smoothstep(0.75, 0.98, length(vec3(point - EYE.xz, EYE_ABOVE_M)) / tile.w);
    point = min(point - fract(cell * 0.5) * 2.0 * tile.z * melt, sheet.extent.xy + sheet.extent.z);
    world = vec3(point.x, textureLod(heights, heightsUv(point), 0.0).r, point.y);
    haze = hazeTo(world);
    nearShadow = inNearMap(world);
    farShadow = inFarMap(world);
    cloud = cloudLight(world);
    gl_Position = toClip(world);
}
#else
void main() {
    vec2 uv = mapsUv(world.xz);
    vec4 cover = texture(groundColour, uv);
    vec4 form = texture(groundForm, uv);
    vec2 tilt = form.xy * 2.0 - 1.0;
    vec3 normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);

    // Height is mixed in, so that the pattern does not smear down a cliff.
    vec2 draped = world.xz + world.y * vec2(0.55, -0.75);
    vec4 broad = texture(noise, draped / (sheet.extent.w * 30.0));
    vec4 fine = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * draped / (sheet.extent.w * 2.3));

    vec3 turf = inSeason(cover.rgb * cover.rgb, cover.a) * (0.2 + 0.65 * broad.b + 0.45 * fine.g + 0.5 * fine.b);
    float rock = smoothstep(0.42, 0.58, form.a + (broad.g - 0.5) * 0.9 * min(form.a * 5.0, 1.0));
    vec3 stone = mix(vec3(0.2, 0.195, 0.195), vec3(0.3, 0.265, 0.22), broad.r) * (0.25 + broad.a + 0.6 * fine.a);
    vec3 bumps = vec3(broad.g - 0.5, 0.0, broad.a - 0.45) * (0.12 + 1.3 * rock) + vec3(fine.r - 0.5, 0.0, fine.a - 0.45) * (0.25 + 0.5 * rock);
    normal = normalize(normal + bumps);
    float snow = smoothstep(0.35, 0.6, snowAt(world.y, broad.r - 0.5) * smoothstep(0.45, 0.8, normal.y) * (0.45 + 0.6 * form.z) + (fine.g - 0.5) * 0.4);
    vec3 reflectance = mix(mix(turf, stone, rock), SNOW, snow);

    // Upright blades catch a low sun that would only graze bare ground.
    float blades = cover.a * (1.0 - rock) * (1.0 - snow);
    float facing = dot(normal, TO_LIGHT);
    float diffuse = mix(max(facing, 0.0), clamp(facing * 0.72 + 0.2, 0.0, 1.0), blades);
    float sun = cloud * landLight(world.xz, 0.0) * castLight(nearShadow, farShadow, dither(gl_FragCoord.xy));
    vec3 light = frame.direct.rgb * diffuse * sun + ambientLight(normal) * form.z;
    result = vec4(reflectance * light * haze.a + haze.rgb, 1.0);
}
#endif
