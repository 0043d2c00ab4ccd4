// Adds one soft ellipse to the tread map: red is shade, and green is how far the grass is flattened.
VARYING vec4 placeAndStrength;

#ifdef VERTEX
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 centreAndAlong;
layout(location = 2) in vec3 acrossAndStrength;

void main() {
    vec2 along = centreAndAlong.zw, across = normalize(vec2(-along.y, along.x)) * acrossAndStrength.x;
    placeAndStrength = vec4(corner, acrossAndStrength.yz);
    gl_Position = vec4((centreAndAlong.xy - frame.tread.xy + along * corner.x + across * corner.y) / frame.tread.z, 0.0, 1.0);
}
#else
void main() {
    float outward = length(placeAndStrength.xy);
    result = vec4(placeAndStrength.zw * (1.0 - smoothstep(vec2(0.1, 0.35), vec2(1.0), vec2(outward))), 0.0, 0.0);
}
#endif
