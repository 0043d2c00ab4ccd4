(
    name: "WildreelPin",
    resources: [
        (name: "properties", kind: PropertyGroup([(name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255))]), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 2) in vec3 vertexNormal;
                out float light;

                void main() {
                    light = 0.6 + 0.4 * dot(normalize(vertexNormal), vec3(0.5, 0.7, 0.5));
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in float light;
                out vec4 FragColor;

                void main() {
                    FragColor = vec4(S_SRGBToLinear(properties.diffuseColor).rgb * light * 0.6, 1.0);
                }
            "#,
        ),
    ],
)
