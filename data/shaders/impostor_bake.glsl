// Draws one model into its tiles of the impostor atlas, from one elevation for each instance.
VARYING vec2 uv;
VARYING vec3 woodColour;
// The normal's x and y about 0.5, the card's own shade, and its openness.
VARYING vec4 facingAndLight;
flat VARYING float hasLeaves;

#ifdef VERTEX
layout(location = 0) in vec4 positionAndOpenness;
layout(location = 1) in vec4 normalAndCard;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec3 wood;
// A random number for each leafy card, and 0 on wood.
#define CARD normalAndCard.w
#define MODEL draw.a.x

// Nothing is drawn this near the edge of a tile, or it would bleed into the next.
const float TILE_BORDER = 0.02;
// Fits a model that is up to five times as wide as high between the near and far planes.
const float DEPTH_SCALE = 0.2;

void main() {
    float elevationRad = float(gl_InstanceID) * ELEVATION_STEP_RAD;
    vec3 up = vec3(0.0, cos(elevationRad), -sin(elevationRad));
    vec3 toEye = vec3(0.0, sin(elevationRad), cos(elevationRad));
    vec3 local = positionAndOpenness.xyz;
    vec3 normal = normalAndCard.xyz;
    vec4 bounds = impostorBounds(MODEL, elevationRad);
    vec2 within = clamp((vec2(local.x, dot(local, up)) - bounds.xy) / bounds.zw, TILE_BORDER, 1.0 - TILE_BORDER);
    float cardShade = 0.8 + 0.4 * fract(CARD * 13.0);
    uv = vertexUv;
    woodColour = wood;
    facingAndLight = vec4(vec2(normal.x, dot(normal, up)) * 0.5 + 0.5, cardShade, positionAndOpenness.w);
    hasLeaves = CARD < 0.005 ? 1.0 : step(CARD, modelSize(MODEL).z);
    vec2 inAtlas = impostorUv(MODEL, float(gl_InstanceID), within);
    gl_Position = vec4(inAtlas * 2.0 - 1.0, -dot(local, toEye) * DEPTH_SCALE, 1.0);
}
#else
layout(location = 1) out vec4 form;

// Leaves are kept as a shade and not a colour, so that the season can colour them without a new atlas.
void main() {
    // Keeps the brightest card within the texture's range.
    const float HEADROOM = 0.8;
    float cardShade = facingAndLight.z;
    vec4 texel = texture(leaves, uv);
    vec2 cover = cardCover(texel, hasLeaves, dither(gl_FragCoord.xy + cardShade * 900.0));
    if (cover.x < LEAST_COVER) discard;
    float shade = texel.r / texel.a;
    result = vec4(woodColour * shade * (1.0 - cover.y), 1.0);
    form = vec4(facingAndLight.xy, shade * cover.y * cardShade * HEADROOM, facingAndLight.w);
}
#endif
