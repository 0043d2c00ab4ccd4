// The dome with its sun or moon, stars and clouds, drawn last on whatever is still empty.
VARYING vec3 ray;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
    ray = rayThrough(corner);
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
float stars(vec3 direction) {
    vec2 at = direction.xz / (1.0 + abs(direction.y)) * 130.0 + 200.0;
    vec3 star = hash3(floor(at.x) + floor(at.y) * 400.0);
    float gapPx = length(fract(at) - 0.2 - 0.6 * star.xy) / 130.0 * 1.5 * min(FOCAL_PX, 1500.0);
    float brightness = star.z * star.z;
    brightness *= brightness * brightness;
    return (1.0 - smoothstep(0.0, 1.1, gapPx)) * brightness * brightness * smoothstep(0.0, 0.25, direction.y);
}

void main() {
    vec3 direction = normalize(ray);
    vec3 dome = domeColour(direction);
    float toward = dot(direction, TO_LIGHT);
    float disc = smoothstep(0.99990, 0.99994, toward);
    vec3 colour = dome + frame.onClouds.rgb * disc * mix(25.0, 5.0, NIGHT) + vec3(0.5, 0.5, 0.6) * stars(direction) * NIGHT;

    // The deck curves down to the horizon, as the earth does.
    float rise = max(direction.y, 0.0);
    vec2 uv = cloudUv(EYE.xz + direction.xz * (CLOUD_BASE_M - min(EYE.y, 1500.0)) / (rise + 0.07 * (1.0 - rise)));
    vec4 billows = texture(noise, uv * 4.3 + 0.3);
    float shape = texture(noise, uv).r + (billows.g - 0.5) * 0.17 + (billows.a - 0.45) * 0.1;
    // What lies toward the sun shades a cloud, and so does the bulk behind its base.
    float beyond = texture(noise, uv + TO_LIGHT.xz * 0.014 - direction.xz * 0.008).r;
    float thickness = smoothstep(0.0, 0.3, shape - FAIR_CLOUD_FROM);
    float lit = clamp(0.6 + (shape - beyond) * 4.0 - thickness * 0.65, 0.06, 1.0);
    float glare = pow(max(toward, 0.0), 8.0);
    vec3 fair = frame.ambient.rgb * 0.7 + frame.onClouds.rgb * 0.06 + frame.onClouds.rgb * lit * (0.42 + 0.7 * glare);
    vec3 cloud = mix(fair, dome * max(2.2 - 2.3 * shape, 0.35), smoothstep(0.2, 0.9, OVERCAST));
    colour = mix(colour, cloud, cloudCover(shape) * smoothstep(0.0, 0.16, rise));

    float mist = frame.air.y * frame.air.w * exp(-max(EYE.y - frame.air.z, 0.0) / frame.air.w) + frame.air.x * 150.0;
    result = vec4(mix(dome, colour, exp(-mist / (rise + 0.02))), 1.0);
}
#endif
