// Begins the scene with its blurred background, which was drawn smaller.
#ifndef VERTEX
void main() {
    result = textureLod(source, uv, 0.0);
    gl_FragDepth = textureLod(sceneDepth, uv, 0.0).r;
}
#endif
