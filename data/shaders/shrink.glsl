// Downsamples the scene, with each pixel's blur in alpha.
#ifndef VERTEX
#define STEP draw.a.xy
// A brighter glint would flicker in the bloom.
const float BRIGHTEST = 12.0;

void main() {
    vec3 sum = textureLod(scene, uv + STEP, 0.0).rgb + textureLod(scene, uv - STEP, 0.0).rgb;
    result = vec4(min(sum * 0.5, BRIGHTEST), blurShare(textureLod(sceneDepth, uv, 0.0).r));
}
#endif
