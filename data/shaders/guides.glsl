// The editor's overlay and the rim of its brush, laid on whatever the picture shows.
#ifndef VERTEX
#define BRUSH_CENTRE draw.a.xy
#define BRUSH_RADIUS_M draw.a.z
#define OVERLAY_OPACITY draw.a.w

void main() {
    float depth = textureLod(sceneDepth, uv, 0.0).r, near = frame.optics.z, far = frame.optics.w;
    float distanceM = near * far / (far - depth * (far - near));
    vec2 point = (EYE + rayThrough(uv * 2.0 - 1.0) * distanceM).xz;
    vec4 tint = textureLod(source, heightsUv(point), 0.0);
    float isOnLand = step(0.0, min(point.x, point.y)) * step(max(point.x, point.y), sheet.extent.z);
    result = vec4(pow(tint.rgb, vec3(2.2)) * 0.4, tint.a) * OVERLAY_OPACITY * isOnLand;

    float outM = distance(point, BRUSH_CENTRE) - BRUSH_RADIUS_M;
    float lineM = max(min(fwidth(outM), BRUSH_RADIUS_M * 0.05), 0.02) * 1.5;
    float ring = max(1.0 - smoothstep(0.0, lineM, abs(outM)), 0.06 * step(outM, 0.0)) * step(0.01, BRUSH_RADIUS_M);
    result = mix(result, vec4(1.0), ring);
    gl_FragDepth = depth;
}
#endif
