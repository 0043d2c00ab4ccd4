// Smooths the edges of the graded picture, after the FXAA of Lottes (2009): a pixel of high contrast is blended along
// the edge that it lies on.
#ifndef VERTEX
#define PIXEL draw.a.xy

const float LEAST_CONTRAST = 0.04;
// As a share of the brightest neighbour.
const float LEAST_RELATIVE_CONTRAST = 0.125;
// More would blur grass and fur.
const float STRENGTH = 0.5;
const float LONGEST_STEP_PX = 2.0;

vec3 colourAt(vec2 offsetPx) {
    return textureLod(source, uv + offsetPx * PIXEL, 0.0).rgb;
}

// Green stands for brightness.
void main() {
    vec3 own = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
    // Each is the mean of the four pixels round one corner of this one.
    vec4 corners = vec4(
        colourAt(vec2(-0.5, -0.5)).g, colourAt(vec2(0.5, -0.5)).g, colourAt(vec2(-0.5, 0.5)).g, colourAt(vec2(0.5)).g);
    float brightest = max(max(max(corners.x, corners.y), max(corners.z, corners.w)), own.g);
    float darkest = min(min(min(corners.x, corners.y), min(corners.z, corners.w)), own.g);
    vec2 gradient = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
    vec2 along = vec2(-gradient.y, gradient.x) * inversesqrt(dot(gradient, gradient) + 1e-8);
    // An edge that is nearly level or upright has long steps, and needs a longer blend.
    float stepPx = min(0.25 / (min(abs(along.x), abs(along.y)) + 1e-3), LONGEST_STEP_PX);
    vec3 blended = (colourAt(along * stepPx) + colourAt(-along * stepPx) + own) / 3.0;
    bool isEdge = brightest - darkest > max(LEAST_CONTRAST, brightest * LEAST_RELATIVE_CONTRAST);
    bool staysOnEdge = blended.g >= darkest && blended.g <= brightest;
    result = vec4(isEdge && staysOnEdge ? mix(own, blended, STRENGTH) : own, 1.0);
}
#endif
