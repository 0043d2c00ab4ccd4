// A small copy of the scene, with each pixel's blur in alpha.
#ifndef VERTEX
#define STEP draw.a.xy

void main() {
    vec3 sum = textureLod(scene, uv + STEP, 0.0).rgb + textureLod(scene, uv - STEP, 0.0).rgb;
    result = vec4(min(sum * 0.5, 12.0), blurShare(textureLod(sceneDepth, uv, 0.0).r));
}
#endif
