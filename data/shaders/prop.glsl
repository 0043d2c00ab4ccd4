// A mesh that a person has put in the scene; with SHADOW defined, its shadow.
VARYING vec2 uv;
#ifndef SHADOW
VARYING vec3 world;
VARYING vec3 outward;
VARYING vec4 haze;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 onPicture;

void main() {
    uv = onPicture;
#ifdef SHADOW
    gl_Position = toClip(position);
#else
    world = position;
    outward = normal;
    haze = hazeTo(position);
    // In the editor the engine draws the mesh too, unlit. This one must lie just before that.
    gl_Position = toClip(mix(position, EYE, 0.002));
#endif
}
#else
void main() {
    vec4 painted = texture(pelt, uv);
    if (painted.a < 0.5) discard;
#ifndef SHADOW
    vec3 normal = normalize(outward);
    normal *= sign(dot(normal, EYE - world) + 0.2 * length(EYE - world));
    float aboveM = world.y - textureLod(heights, heightsUv(world.xz), 0.0).r;
    // Pure white would outshine snow.
    vec3 reflectance = min(draw.a.rgb * pow(painted.rgb, vec3(2.2)), 0.6) * (1.0 - 0.2 * RAIN);
    reflectance = mix(reflectance, SNOW, snowAt(world.y, 0.0) * smoothstep(0.55, 0.8, normal.y));
    vec3 clear = normalize(normal + TO_LIGHT);
    float unshaded = castLight(inNearMap(world + clear * frame.shadowSides.z * 3.0), inFarMap(world + clear * 3.0), dither(gl_FragCoord.xy));
    float sun = cloudLight(world) * landLight(world.xz, aboveM) * unshaded;
    vec3 light = frame.direct.rgb * max(dot(normal, TO_LIGHT), 0.0) * sun + ambientLight(normal) * (0.6 + 0.4 * smoothstep(0.0, 1.5, aboveM)) + fireLight(world, normal);
    result = vec4(reflectance * light * haze.a + haze.rgb, 1.0);
#endif
}
#endif
