// Adds one soft ellipse to the tread map: red is contact shadow, green is flattened grass, and blue is digging.
VARYING vec2 place;
VARYING vec3 strength;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 centreAndAlong;
layout(location = 2) in vec4 acrossAndStrength;
#define MAP_CENTRE frame.tread.xy
#define MAP_REACH_M frame.tread.z

void main() {
    vec2 along = centreAndAlong.zw;
    vec2 across = normalize(vec2(-along.y, along.x)) * acrossAndStrength.x;
    place = corner;
    strength = acrossAndStrength.yzw;
    gl_Position = vec4((centreAndAlong.xy - MAP_CENTRE + along * corner.x + across * corner.y) / MAP_REACH_M, 0.0, 1.0);
}
#else
// The share of the radius within which each channel has its full strength.
const vec3 FADES_FROM = vec3(0.1, 0.35, 0.0);

void main() {
    result = vec4(strength * (1.0 - smoothstep(FADES_FROM, vec3(1.0), vec3(length(place)))), 0.0);
}
#endif
