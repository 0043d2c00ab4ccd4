// Joins the sharp and the defocused picture, lays bloom and hide over them, and grades the result.
#ifndef VERTEX
#define DEFOCUS_WIDTH_PX draw.a.x
#define EXPOSURE_GAIN draw.a.y
#define TAP draw.a.zw

// Narkowicz's (2015) fit of the ACES curve.
vec3 filmic(vec3 light) {
    return clamp(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), 0.0, 1.0);
}

// The engine applies that same curve to luminance after us, with no way to turn it off. This undoes it.
vec3 beforeEngineCurve(vec3 colour) {
    float shown = max(dot(colour, LUMINANCE), 1e-5);
    float a = 2.51 - 2.43 * shown, b = 0.03 - 0.59 * shown;
    return colour * (sqrt(b * b + 0.56 * a * shown) - b) / (2.0 * a * shown);
}

// One very bright sample would otherwise outweigh the rest of its pixel.
vec3 sceneAt(vec2 at) {
    return min(textureLod(scene, at, 0.0).rgb, 4.0);
}

void main() {
    float depth = textureLod(sceneDepth, uv, 0.0).r;
    vec4 soft = textureLod(source, uv, 0.0), over = textureLod(veil, uv, 0.0);
    float blurredPx = max(abs(blurShare(depth)), soft.a) * WIDEST_BLUR * DEFOCUS_WIDTH_PX;
    vec3 sharp = sceneAt(uv + TAP) + sceneAt(uv - TAP) + sceneAt(uv + TAP * vec2(1.0, -1.0)) + sceneAt(uv - TAP * vec2(1.0, -1.0));
    vec3 light = mix(sharp / 4.0, soft.rgb, smoothstep(0.6, 2.0, blurredPx));
    light = light * (1.0 - over.a) + over.rgb;

    vec2 offCentre = uv - 0.5;
    light *= 0.68 * EXPOSURE_GAIN * (1.0 - 0.45 * dot(offCentre, offCentre));
    // The night eye sees little colour, and a film stock lifts its deepest shadows.
    // What a fire lights is bright enough to keep its colour.
    float night = NIGHT * (1.0 - step(1e-4, frame.fire.w) * smoothstep(0.0, 0.05, light.r - light.b) * smoothstep(0.95, 1.4, light.r / (light.g + 1e-4)));
    light = mix(light, dot(light, LUMINANCE) * mix(vec3(1.0), vec3(0.62, 0.95, 1.6), night), 0.12 + 0.46 * night);
    vec3 encoded = sqrt(filmic(max(light, 0.0) + vec3(0.012, 0.013, 0.015))) + (dither(gl_FragCoord.xy) - 0.5) / 255.0;
    result = vec4(beforeEngineCurve(min(encoded * encoded, 1.0)), 1.0);
    gl_FragDepth = depth;
}
#endif
