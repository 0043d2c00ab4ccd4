// Takes the pictures of one model that stand in for it at a distance, one for each instance.
VARYING vec2 uv;
VARYING vec3 woodColour;
VARYING vec4 facingAndLight;
flat VARYING float hasLeaves;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 normalAndCard;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec3 wood;
#define MODEL draw.a.x

void main() {
    float elevation = float(gl_InstanceID) * ELEVATION_STEP_RAD, card = normalAndCard.w;
    vec3 up = vec3(0.0, cos(elevation), -sin(elevation)), toEye = vec3(0.0, sin(elevation), cos(elevation));
    vec3 local = positionAndOpenness.xyz, normal = normalAndCard.xyz;
    vec4 bounds = impostorBounds(MODEL, elevation);
    vec2 within = clamp((vec2(local.x, dot(local, up)) - bounds.xy) / bounds.zw, 0.02, 0.98);
    uv = vertexUv;
    woodColour = wood;
    facingAndLight = vec4(vec2(normal.x, dot(normal, up)) * 0.5 + 0.5, 0.8 + 0.4 * fract(card * 13.0), positionAndOpenness.w);
    hasLeaves = card < 0.005 ? 1.0 : step(card, modelSize(MODEL).z);
    gl_Position = vec4(impostorUv(MODEL, float(gl_InstanceID), within) * 2.0 - 1.0, -dot(local, toEye) * 0.2, 1.0);
}
#else
layout(location = 1) out vec4 form;

void main() {
    vec4 texel = texture(leaves, uv);
    vec2 cover = cardCover(texel, hasLeaves, dither(gl_FragCoord.xy + facingAndLight.z * 900.0));
    if (cover.x < LEAST_COVER) discard;
    float shade = texel.r / texel.a;
    result = vec4(woodColour * shade * (1.0 - cover.y), 1.0);
    form = vec4(facingAndLight.xy, shade * cover.y * facingAndLight.z * 0.8, facingAndLight.w);
}
#endif
