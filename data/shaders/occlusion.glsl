// Ambient occlusion from the scene's depth: the share of its light that a point keeps where things stand close round it.
#ifndef VERTEX
const int PAIRS = 6;
// Its reach is this many metres, within these shares of the picture's width.
const float REACH_M = 0.4;
const float LEAST_REACH = 0.008;
const float MOST_REACH = 0.04;
const float STRENGTH = 1.15;

float distanceAt(vec2 at) {
    return distanceOf(textureLod(sceneDepth, at, 0.0).r);
}

void main() {
    vec2 above = vec2(0.0, 3.0 / frame.target.y);
    vec3 columnM = vec3(distanceAt(uv - above), distanceAt(uv), distanceAt(uv + above));
    // A gap between two hairs or blades would flicker, so it counts as closed.
    float ownM = min(columnM.y, max(columnM.x, columnM.z));
    float widthM = 2.0 * frame.right.w * ownM;
    float reachShare = clamp(REACH_M / widthM, LEAST_REACH, MOST_REACH);
    float reachM = reachShare * widthM;
    // Seen at a slant, the least hollow is deep along the line of sight. The nearer neighbour tells the slant.
    float stepM = min(abs(columnM.x - columnM.y), abs(columnM.z - columnM.y));
    float facing = inversesqrt(1.0 + pow(stepM / (above.y * 2.0 * frame.up.w * ownM), 2.0));
    float hidden = 0.0;
    for (int index = 0; index < PAIRS; index++) {
        vec2 offset = discPoint(index, PAIRS) * reachShare;
        vec2 pairM = vec2(distanceAt(uv + offset), distanceAt(uv - offset));
        // On any plane, the reciprocal of a distance is the mean of those on either side.
        float sunkM = ownM - 2.0 / (1.0 / pairM.x + 1.0 / pairM.y);
        // What stands far in front would leave a halo.
        hidden += smoothstep(0.1, 0.7, sunkM * facing / reachM) * (1.0 - smoothstep(1.0, 3.0, sunkM / reachM));
    }
    float isSharp = 1.0 - smoothstep(0.1, 0.45, abs(blurPx(ownM)) / (WIDEST_BLUR * frame.target.x));
    float isNear = 1.0 - smoothstep(150.0, 600.0, ownM);
    result = vec4(1.0 - min(STRENGTH * hidden / float(PAIRS), 0.65) * isSharp * isNear);
}
#endif
