// Lakes and streams, blended over their beds.
#define MIRROR_LEVEL_M draw.a.x
#define RIPPLES int(draw.a.y)
VARYING vec3 world;
VARYING vec3 depthAndFall;
VARYING vec4 haze;
VARYING float sun;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndDepth;
layout(location = 1) in vec2 fall;

void main() {
    world = positionAndDepth.xyz;
    depthAndFall = vec3(positionAndDepth.w, fall);
    haze = hazeTo(world);
    sun = cloudLight(world) * landLight(world.xz, max(positionAndDepth.w, 0.0)) * farCastLight(world);
    gl_Position = toClip(world);
}
#else
// The tilt of the rings that spread from muzzles and legs. Each row of `table` is x, z, strength and a body's length.
vec2 rings() {
    vec2 tilt = vec2(0.0);
    for (int index = 0; index < RIPPLES; index++) {
        vec4 source = table.rows[index];
        vec2 away = world.xz - source.xy;
        float sizeM = sqrt(source.w), outward = length(away) / sizeM + 1e-3;
        float wave = sin(sqrt(outward) * 44.0 - SECONDS * 9.0) * (0.65 + 0.35 * sin(outward * 9.0 - SECONDS * 2.3));
        tilt += away / (outward * sizeM) * wave * source.z * (1.0 - smoothstep(0.0, 1.3, outward)) * 0.34;
    }
    return tilt;
}

void main() {
    float steepness = length(depthAndFall.yz), flowing = smoothstep(0.0, 0.004, steepness);
    // The bed's own bumps break up the straight edges of the grid's cells.
    float bumpM = smoothstep(0.25, 0.8, texture(noise, world.xz / 13.0).g) * (0.03 + 0.11 * flowing);
    float depthM = max(depthAndFall.x - bumpM, 0.0);
    // Two copies of the pattern are carried downstream by turns, each fading before it has stretched.
    vec2 drift = mix(WIND * 0.12, depthAndFall.yz / (steepness + 1e-5) * (0.5 + min(steepness * 8.0, 1.5)), flowing);
    vec2 turns = fract(SECONDS * 0.4 + vec2(0.0, 0.5));
    vec4 first = texture(noise, (world.xz - drift * turns.x * 2.5) / 7.0), second = texture(noise, (world.xz - drift * turns.y * 2.5) / 7.0 + 0.37);
    vec4 ripples = mix(first, second, abs(turns.x * 2.0 - 1.0)) - 0.5;
    vec4 swell = texture(noise, (world.xz - WIND * SECONDS * 0.35) / vec2(130.0, 70.0)) - 0.5;
    float roughness = 0.035 + 0.1 * smoothstep(0.0, 0.2, swell.r) * min(depthM, 1.0) + 0.55 * flowing + 0.15 * RAIN;
    vec2 tilt = (ripples.gb + vec2(swell.b, swell.a + 0.05) * 0.4) * roughness + rings();
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y)), toEye = normalize(EYE - world);
    vec3 bounce = reflect(-toEye, normal);
    bounce.y = abs(bounce.y);

    // One level is mirrored. Other water shows the sky, with dark banks low down.
    vec2 shift = vec2(dot(tilt, frame.right.xz) * 0.12, dot(tilt, frame.forward.xz) * 0.5) * min(FOCAL_PX / frame.target.y, 4.0);
    vec3 mirrored = textureLod(mirror, gl_FragCoord.xy / frame.target.xy + shift * min(depthM * 2.0 + 0.1, 1.0), 0.0).rgb;
    vec3 open = mix(frame.ambient.rgb * vec3(0.1, 0.12, 0.08), domeColour(bounce), smoothstep(0.08, 0.35, bounce.y) * 0.85 + 0.1);
    vec3 reflected = mix(open * haze.a + haze.rgb, mirrored, 1.0 - smoothstep(0.05, 0.5, abs(world.y - MIRROR_LEVEL_M)));
    float grazing = 1.0 - max(dot(normal, toEye), 0.0), squared = grazing * grazing;
    float fresnel = 0.05 + 0.85 * squared * squared;

    vec3 daylight = frame.ambient.rgb + frame.direct.rgb * sun * max(TO_LIGHT.y, 0.0);
    vec3 deep = mix(vec3(0.035, 0.05, 0.025), vec3(0.006, 0.028, 0.04), smoothstep(0.3, 4.0, depthM));
    float foam = smoothstep(0.1, 0.3, ripples.b + min(steepness, 0.3) - 0.1) * smoothstep(0.02, 0.1, steepness);
    float murk = max(1.0 - exp(-depthM * 2.2), foam);
    vec3 body = mix(deep, vec3(0.6), foam) * daylight * haze.a + haze.rgb;
    vec3 glitter = frame.direct.rgb * sun * pow(max(dot(bounce, TO_LIGHT), 0.0), 500.0) * 4.0 * haze.a;
    fresnel *= 1.0 - foam;
    result = vec4(reflected * fresnel + glitter + body * murk * (1.0 - fresnel), fresnel + murk * (1.0 - fresnel)) * smoothstep(0.0, 0.035, depthM);
}
#endif
