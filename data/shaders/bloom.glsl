// One step of bloom, which spreads the light that is above a threshold.
#ifndef VERTEX
// A share of the picture's width.
#define RADIUS draw.a.x
#define THRESHOLD draw.a.y
#define STRENGTH draw.a.z
const int TAPS = 12;

void main() {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < TAPS; index++) {
        sum += max(textureLod(source, uv + discPoint(index, TAPS) * RADIUS, 0.0).rgb - THRESHOLD, 0.0);
    }
    result = vec4(sum * STRENGTH / float(TAPS), 0.0);
}
#endif
