// The bones and the light of an animal, shared by its skin and its fur.
#define ORIGIN draw.a.xyz
#define OWN_DICE draw.a.w
#define TINT draw.b.rgb
#define LENGTH_M draw.b.w
#define BLINK table.rows[0].x
#define FUR_PX_PER_M table.rows[0].y
#define GREYING table.rows[0].z
#define SCALE table.rows[0].w

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 normalAndGloss;
layout(location = 2) in vec4 colourAndGrizzle;
layout(location = 3) in vec4 hairAndShowsFrom;
layout(location = 4) in vec4 bones;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec2 uv;

// Three rows of `table`, after the first, to each bone. Multiply with the point on the left.
mat3x4 bone(float index) {
    int first = int(index) * 3 + 1;
    return mat3x4(table.rows[first], table.rows[first + 1], table.rows[first + 2]);
}

mat3x4 skinning() {
    return bone(bones.x) * weights.x + bone(bones.y) * weights.y + bone(bones.z) * weights.z + bone(bones.w) * weights.w;
}

// The coat as this animal wears it: a little lighter and darker in patches of its own, and greyer with age.
vec3 ownColour() {
    vec3 place = positionAndOpenness.xyz * SCALE / LENGTH_M * 9.0 + OWN_DICE * 50.0;
    vec3 colour = colourAndGrizzle.rgb * TINT * (1.0 + 0.09 * sin(place.x + 1.3 * sin(place.y * 1.4)));
    return mix(colour, vec3(dot(colour, LUMINANCE) * 1.25), GREYING * 0.3);
}
#endif

// The share of the sun that plants, other animals and its own body leave a point.
float unshaded(vec3 world, vec3 normal) {
    float texelM = frame.shadowSides.z;
    vec3 clear = world + normal * (texelM * 2.0 + LENGTH_M * 0.008) + TO_LIGHT * (texelM * 2.0 + LENGTH_M * 0.02);
    return castLight(inNearMap(clear), inFarMap(clear), 0.5);
}

// The light that a coat sends to the eye. `sky` is the share of the sun that clouds and mountains leave.
vec3 coatLight(vec3 reflectance, vec3 world, vec3 normal, float openness, float sky, float sun, float fluff) {
    float facing = dot(normal, TO_LIGHT), edge = 1.0 - abs(dot(normal, normalize(EYE - world)));
    edge *= edge * sqrt(edge);
    // Light bounces between hairs, so that a coat in shade keeps its own warmth.
    vec3 ambient = ambientLight(normal);
    ambient = mix(ambient, dot(ambient, LUMINANCE) * vec3(1.08, 1.0, 0.88), 0.6) * openness * (1.85 + edge * 0.6);
    vec3 direct = frame.direct.rgb * sky * (sun * max(facing * 0.78 + 0.1, 0.0) * (0.35 + 0.65 * openness) + 0.05 * openness);
    // Hairs on the outline light up against the sun, whichever way the skin under them faces.
    vec3 rim = frame.direct.rgb * sky * mix(sun, 1.0, 0.4) * edge * fluff * (0.025 + 1.7 * backlight(world)) * smoothstep(-0.7, 0.1, facing);
    // A coat's colours are those of a photograph, which is lighter than what it reflects.
    return reflectance * (direct + ambient + fireLight(world, normal) * openness) * 0.66 + rim * sqrt(reflectance);
}
