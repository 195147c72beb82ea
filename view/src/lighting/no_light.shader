// Stands in for a pass whose light is baked. It draws nothing.
(
    name: "NoLight",
    resources: [],
    passes: [
        (
            name: "Primary",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: None,
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                void main() { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;
                void main() { FragColor = vec4(0.0); }
            "#,
        ),
    ],
)
