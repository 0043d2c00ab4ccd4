// The editor's overlay and the rim of its brush, laid on whatever the picture shows.
#ifndef VERTEX
#define BRUSH_CENTRE draw.a.xy
// 0 with no brush.
#define BRUSH_RADIUS_M draw.a.z
#define OVERLAY_OPACITY draw.a.w
// Within this, the brush has its full strength.
#define BRUSH_CORE_M draw.b.x

// The point of the map that this pixel shows.
vec2 pointAtDepth(float depth) {
    float nearM = frame.optics.z;
    float farM = frame.optics.w;
    float distanceM = nearM * farM / (farM - depth * (farM - nearM));
    return (EYE + rayThrough(uv * 2.0 - 1.0) * distanceM).xz;
}

vec4 overlayAt(vec2 point) {
    const float SRGB_GAMMA = 2.2;
    const float BRIGHTNESS = 0.4;
    vec4 tint = textureLod(source, heightsUv(point), 0.0);
    float isOnLand = step(0.0, min(point.x, point.y)) * step(max(point.x, point.y), sheet.extent.z);
    return vec4(pow(tint.rgb, vec3(SRGB_GAMMA)) * BRIGHTNESS, tint.a) * OVERLAY_OPACITY * isOnLand;
}

float brushCover(vec2 point) {
    const float LINE_PX = 1.5;
    const float FILL_OPACITY = 0.06;
    float outsideM = distance(point, BRUSH_CENTRE) - BRUSH_RADIUS_M;
    // Across a skyline one pixel spans a great distance, which would draw the rim there too.
    float pixelM = max(min(fwidth(outsideM), BRUSH_RADIUS_M * 0.05), 0.02);
    float rim = 1.0 - smoothstep(0.0, pixelM * LINE_PX, abs(outsideM));
    float core = 1.0 - smoothstep(0.0, pixelM * LINE_PX, abs(outsideM + BRUSH_RADIUS_M - BRUSH_CORE_M));
    return max(max(rim, 0.3 * core), FILL_OPACITY * step(outsideM, 0.0)) * step(0.01, BRUSH_RADIUS_M);
}

void main() {
    float depth = textureLod(sceneDepth, uv, 0.0).r;
    vec2 point = pointAtDepth(depth);
    result = mix(overlayAt(point), vec4(1.0), brushCover(point));
    gl_FragDepth = depth;
}
#endif
