// Depth of field: gathers the neighbours whose blur reaches this pixel. Alpha is the blur that came from in front.
#ifndef VERTEX
// The widest blur of a small picture has few pixels to gather.
#ifdef SMALL
const int TAPS = 12;
#else
const int TAPS = 22;
#endif
// A share of the widest blur. Even a sharp pixel looks this far for a blurred foreground.
const float LEAST_SPAN = 0.35;
const float EDGE_SHARPNESS = 8.0;

void main() {
    vec4 centre = textureLod(source, uv, 0.0);
    vec3 sum = centre.rgb;
    float total = 1.0;
    float foreground = 0.0;
    // The taps close in on a slight blur, so that it gets as many as a wide one.
    float span = max(abs(centre.a), LEAST_SPAN);
    for (int index = 0; index < TAPS; index++) {
        vec4 tap = textureLod(source, uv + discPoint(index, TAPS) * WIDEST_BLUR * span, 0.0);
        float gap = sqrt((float(index) + 0.5) / float(TAPS)) * span;
        // What is behind cannot spread over something sharper.
        float spread = tap.a > centre.a ? min(abs(tap.a), abs(centre.a)) : abs(tap.a);
        float weight = clamp((spread - gap) * EDGE_SHARPNESS + 1.0, 0.0, 1.0);
        sum += tap.rgb * weight;
        total += weight;
        foreground += weight * max(min(centre.a, 0.0) - tap.a, 0.0);
    }
    result = vec4(sum / total, foreground / float(TAPS));
}
#endif
