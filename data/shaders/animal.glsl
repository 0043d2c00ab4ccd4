// A skinned body, or with SHADOW defined its shadow. `table` holds the bones.
#define ORIGIN draw.a.xyz
#define GRIZZLE draw.a.w
#define TINT draw.b.rgb
#define SIZE_M draw.b.w
#ifndef SHADOW
VARYING vec3 world;
VARYING vec4 normalAndFur;
VARYING vec4 colourAndOpenness;
VARYING vec2 hairUv;
VARYING vec4 haze;
VARYING float sky;
#endif

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 restNormalAndFur;
layout(location = 2) in vec3 colour;
layout(location = 3) in vec4 bones;
layout(location = 4) in vec4 weights;

mat4 bone(float index) {
    int first = int(index) * 4;
    return mat4(table.rows[first], table.rows[first + 1], table.rows[first + 2], table.rows[first + 3]);
}

void main() {
    mat4 skin = bone(bones.x) * weights.x + bone(bones.y) * weights.y + bone(bones.z) * weights.z + bone(bones.w) * weights.w;
    vec3 rest = positionAndOpenness.xyz, posed = (skin * vec4(rest, 1.0)).xyz;
    gl_Position = frame.viewProjection * vec4(ORIGIN - EYE + posed, 1.0);
#ifndef SHADOW
    world = ORIGIN + posed;
    normalAndFur = vec4(mat3(skin) * restNormalAndFur.xyz, restNormalAndFur.w);
    colourAndOpenness = vec4(colour * TINT, positionAndOpenness.w);
    // Hair lies backward and down, so the pattern is drawn out that way.
    hairUv = vec2((rest.x + rest.y * 0.5) * 1.1, (rest.y - rest.x * 0.45 - abs(rest.z) * restNormalAndFur.y) * 3.2) / SIZE_M;
    haze = hazeTo(world);
    sky = cloudLight(ORIGIN) * landLight(ORIGIN.xz, posed.y);
#endif
}
#elif defined(SHADOW)
void main() {}
#else
void main() {
    vec3 normal = normalize(normalAndFur.xyz), toEye = normalize(EYE - world);
    float fur = max(normalAndFur.w, 0.0), wet = max(-normalAndFur.w, 0.0);
    vec4 hair = texture(noise, hairUv);
    vec3 reflectance = colourAndOpenness.rgb * (1.0 + ((hair.b - 0.5) * 2.2 + (hair.g - 0.5) * 0.6) * (0.15 + GRIZZLE * 0.7) * fur);
    normal = normalize(normal + (hair.gba - 0.5) * GRIZZLE * fur * 0.6);

    float texelM = frame.shadowSides.z;
    vec3 clear = world + normal * texelM * 2.0 + TO_LIGHT * (texelM * 2.0 + 0.06);
    float sun = sky * castLight(inNearMap(clear), inFarMap(clear), 0.5);
    float facing = dot(normal, TO_LIGHT), edge = 1.0 - abs(dot(normal, toEye));
    edge *= edge * edge;
    vec3 light = frame.direct.rgb * sun * max(facing * 0.7 + 0.12, 0.0) + ambientLight(normal) * colourAndOpenness.w * (1.55 + edge * fur);
    // Hairs on the outline light up against the sun, whichever way the skin under them faces.
    vec3 rim = frame.direct.rgb * mix(sun, sky, 0.3) * edge * fur * (0.12 + 1.6 * backlight(world)) * smoothstep(-0.6, 0.2, facing) * sqrt(reflectance);
    float glint = pow(max(dot(normal, normalize(toEye + TO_LIGHT + UP * 0.3)), 0.0), 60.0) * wet;
    result = vec4((reflectance * light + rim * 0.6 + (frame.direct.rgb * sun * 0.5 + frame.ambient.rgb) * glint) * haze.a + haze.rgb, 1.0);
}
#endif
