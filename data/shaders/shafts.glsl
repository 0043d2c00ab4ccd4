// The sun in the mist between trees. The haze takes all air to be lit alike, so this adds only what differs.
#ifndef VERTEX
const int STEPS = 10;
const float LONGEST_M = 70.0;
const float STRENGTH = 9.0;

void main() {
    vec3 ray = rayThrough(uv * 2.0 - 1.0);
    float lengthM = min(distanceOf(textureLod(sceneDepth, uv, 0.0).r), LONGEST_M);
    float start = dither(gl_FragCoord.xy);
    float litShare = 0.0;
    for (int index = 0; index < STEPS; index++) {
        vec3 point = EYE + ray * lengthM * (float(index) + start) / float(STEPS);
        litShare += castLight(inNearMap(point), inFarMap(point), start) / float(STEPS);
    }
    vec3 end = EYE + ray * lengthM;
    // Mist lingers under trees, at any height.
    float wooded = textureLod(groundKind, mapsUv(mix(EYE, end, 0.5).xz), 3.0).r;
    float mist = min(frame.air.y * lengthM * 0.6, 0.06) * wooded * landLight(EYE.xz, 8.0);
    float scattering = 0.03 + 0.2 * backlight(end);
    result = vec4(frame.direct.rgb * mist * litShare * (1.0 - 0.8 * litShare) * scattering * STRENGTH, 0.0);
}
#endif
