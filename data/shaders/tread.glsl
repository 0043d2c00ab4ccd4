// Adds one soft ellipse to the tread map: red is shade, green is how far the grass is flattened, and blue is digging.
VARYING vec2 place;
VARYING vec3 strength;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 centreAndAlong;
layout(location = 2) in vec4 acrossAndStrength;

void main() {
    vec2 along = centreAndAlong.zw, across = normalize(vec2(-along.y, along.x)) * acrossAndStrength.x;
    place = corner;
    strength = acrossAndStrength.yzw;
    gl_Position = vec4((centreAndAlong.xy - frame.tread.xy + along * corner.x + across * corner.y) / frame.tread.z, 0.0, 1.0);
}
#else
void main() {
    result = vec4(strength * (1.0 - smoothstep(vec3(0.1, 0.35, 0.0), vec3(1.0), vec3(length(place)))), 0.0);
}
#endif
