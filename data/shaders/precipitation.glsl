// Raindrops or snowflakes, one to an instance, in three boxes ahead of the lens that the world slides through.
VARYING vec3 cornerAndOpacity;

#ifdef VERTEX
layout(location = 0) in vec2 corner;

void main() {
    vec3 home = hash3(float(gl_InstanceID));
    float isSnow = step(RAIN, SNOWFALL);
    float aheadM = exp2(float(gl_InstanceID % 3) * 1.2) * 1.6 / sqrt(frame.right.w);
    float boxM = aheadM * max(frame.right.w * 3.0, 0.2);
    vec3 velocity = mix(vec3(WIND.x * 1.2, -7.0, WIND.y * 1.2), vec3(WIND.x * 0.5, -1.0, WIND.y * 0.5), isSnow) * (0.8 + 0.4 * home.x);
    vec3 centre = EYE + frame.forward.xyz * aheadM;
    vec3 inBox = fract(home + (velocity * mod(SECONDS, 600.0) - centre) / boxM) - 0.5;
    vec3 world = centre + inBox * boxM + isSnow * 0.08 * sin(SECONDS * 1.3 + home * 40.0);

    float distanceM = max(dot(world - EYE, frame.forward.xyz), 0.3);
    float trueM = mix(0.001, 0.006, isSnow), radiusM = trueM + (0.8 + 0.5 * abs(blurPx(distanceM))) * distanceM / FOCAL_PX;
    world += (frame.right.xyz * corner.x + frame.up.xyz * corner.y) * radiusM - velocity * corner.y * mix(0.014, 0.004, isSnow);
    float opacity = mix(0.22, 1.3, isSnow) * trueM / radiusM * (1.0 - smoothstep(0.4, 0.5, reach(inBox))) * smoothstep(0.4, 1.0, distanceM);
    cornerAndOpacity = vec3(corner, min(opacity, 0.9));
    gl_Position = toClip(world);
}
#else
void main() {
    float opacity = cornerAndOpacity.z * (1.0 - smoothstep(0.3, 1.0, length(cornerAndOpacity.xy)));
    result = vec4(frame.ambient.rgb * 1.1 + frame.direct.rgb * 0.3, 1.0) * opacity;
}
#endif
