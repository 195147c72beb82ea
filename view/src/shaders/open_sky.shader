// Stands in for the engine's sky, which is drawn behind walls too. This lies at the far plane, and
// the depth test leaves out whatever is hidden.
(
    name: "OpenSky",
    resources: [
        (name: "cubemapTexture", kind: Texture(kind: SamplerCube, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([(name: "worldViewProjection", kind: Matrix4())]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Primary",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                out vec3 direction;
                void main() {
                    direction = vertexPosition;
                    gl_Position = (properties.worldViewProjection * vec4(vertexPosition, 1.0)).xyww;
                }
            "#,
            fragment_shader: r#"
                in vec3 direction;
                out vec4 FragColor;
                void main() { FragColor = S_SRGBToLinear(texture(cubemapTexture, direction)); }
            "#,
        ),
    ],
)
