// One patch of 16 by 16 cells, which melts into the next coarser level as it nears the end of its range.
VARYING vec3 world;
VARYING vec4 haze;
VARYING vec3 nearShadow;
VARYING vec3 farShadow;
VARYING vec2 cloudAndGrazing;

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
    cloudAndGrazing = vec2(cloudLight(world), grazedAt(point));
    gl_Position = toClip(world);
}
#else
void main() {
    vec2 uv = mapsUv(world.xz);
    vec4 cover = texture(groundColour, uv);
    vec4 form = texture(groundForm, uv);
    vec2 tilt = form.xy * 2.0 - 1.0;
    vec3 normal = vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);

    vec4 broad = texture(noise, world.xz / (sheet.extent.w * 30.0));
    vec4 fine = texture(noise, mat2(0.8, 0.6, -0.6, 0.8) * world.xz / (sheet.extent.w * 2.3));

    vec3 turf = inSeason(cover.rgb * cover.rgb, cover.a) * (0.05 + 0.65 * broad.b + 0.5 * fine.g + 0.7 * fine.b);
    vec3 trodden = treadAt(world.xz);
    float grazed = cloudAndGrazing.y * (0.4 + 0.7 * broad.a + 0.5 * fine.b), dug = smoothstep(0.03, 0.2, trodden.b * (0.3 + 1.6 * fine.a));
    turf = mix(turf, turf * vec3(1.4, 1.18, 0.95), smoothstep(0.0, 0.5, grazed));
    vec3 earth = EARTH * (0.3 + 0.8 * fine.g + 0.6 * fine.a);
    turf = mix(turf, earth, smoothstep(0.4, 1.05, grazed) * 0.85);
    float rock = smoothstep(0.42, 0.58, form.a + (broad.g - 0.5) * 0.9 * min(form.a * 5.0, 1.0));
    // Cliffs are painted from the side, with beds that dip.
    vec2 beds = (world.yy * 1.3 + world.xz * 0.3) / (sheet.extent.w * 22.0), along = world.xz / (sheet.extent.w * 22.0);
    float facesEast = tilt.x * tilt.x / (dot(tilt, tilt) + 1e-4);
    vec4 face = mix(texture(noise, vec2(along.x, beds.x)), texture(noise, vec2(along.y, beds.y)), facesEast);
    vec3 stone = mix(vec3(0.095, 0.1, 0.105), vec3(0.18, 0.16, 0.13), face.r) * (0.1 + 1.5 * face.a + 0.6 * face.b);
    // Whole faces differ too: pale and warm where rock has lately fallen, dark where water runs.
    float massif = textureLod(noise, vec2(world.x + world.z * 0.7, world.y * 2.6 + world.x * 0.5) / 1300.0, 0.0).g;
    stone *= mix(vec3(0.55, 0.58, 0.62), vec3(1.5, 1.36, 1.15), smoothstep(0.3, 0.7, massif));
    // Close up, the beds are too broad to show anything, so a finer grain is laid over them.
    stone *= 0.45 + 1.2 * fine.a;
    // Gullies are damp and dark, which keeps their shape under a high sun.
    stone *= 0.15 + 0.85 * form.z * form.z;
    stone = mix(stone, turf * 0.6, smoothstep(0.55, 0.66, face.g + normal.y * 0.6 - massif * 0.65) * 0.8);
    vec3 bumps = vec3(face.g - 0.5, face.b - 0.5, face.a - 0.45) * 2.2 * rock + (vec3(broad.g, 0.5, broad.a) * 0.12 + vec3(fine.r, 0.5, fine.a) * 0.25 - 0.185) * (1.0 - rock);
    normal = normalize(normal + bumps);
    float snow = smoothstep(0.35, 0.6, snowAt(world.y, broad.r - 0.5) * smoothstep(0.45, 0.8, normal.y) * (0.45 + 0.6 * form.z) * smoothstep(0.18, 0.4, form.z) + (fine.g - 0.5) * 0.4);
    vec3 reflectance = mix(mix(turf, stone, rock), SNOW * (0.62 + 0.4 * broad.b + 0.3 * fine.g), snow);
    reflectance = mix(reflectance, earth * (1.0 - 0.96 * smoothstep(0.6, 0.95, trodden.b)), dug);
    normal = normalize(normal + vec3(broad.b - 0.5, 0.0, fine.g - 0.5) * 0.6 * snow);

    // Upright blades catch a low sun that would only graze bare ground.
    float blades = cover.a * (1.0 - rock) * (1.0 - snow);
    float facing = dot(normal, TO_LIGHT);
    float diffuse = mix(max(facing, 0.0), clamp(facing * 0.72 + 0.2, 0.0, 1.0), blades);
    float sun = cloudAndGrazing.x * landLight(world.xz, 0.0) * castLight(nearShadow, farShadow, dither(gl_FragCoord.xy));
    vec3 light = frame.direct.rgb * diffuse * sun + ambientLight(normal) * form.z + fireLight(world, normal);
    light *= 1.0 - 0.72 * trodden.r;
    result = vec4(reflectance * light * haze.a + haze.rgb, 1.0);
}
#endif
