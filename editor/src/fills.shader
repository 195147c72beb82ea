// See-through colour over the scene, with one opacity in the open and another behind solids.
(
    name: "Fills",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "viewProjection", kind: Matrix4()),
                (name: "isHidden", kind: Bool()),
            ]),
            binding: 0,
        ),
    ],
    passes: [
        (
            name: "Primary",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: false),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 1) in vec3 vertexColour;
                // The two opacities, and how much clearer a grid is between its lines.
                layout(location = 2) in vec3 vertexLook;

                out vec3 position;
                out vec4 colour;
                out float grid;

                void main() {
                    position = vertexPosition;
                    colour = vec4(vertexColour, properties.isHidden ? vertexLook.y : vertexLook.x);
                    grid = vertexLook.z;
                    gl_Position = properties.viewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                in vec3 position;
                in vec4 colour;
                in float grid;

                // Lines that come too close together fade instead of flickering.
                float lines(vec3 point) {
                    vec3 pixel = fwidth(point) + 0.00001;
                    vec3 line = 1.0 - min(abs(fract(point + 0.5) - 0.5) / pixel, 1.0);
                    line *= 1.0 - smoothstep(0.15, 0.5, pixel);
                    return max(line.x, max(line.y, line.z));
                }

                void main() {
                    float cover = max(0.6 * lines(position), lines(position / 4.0));
                    FragColor = vec4(colour.rgb, colour.a * mix(1.0, cover, grid));
                }
            "#,
        ),
    ],
)
