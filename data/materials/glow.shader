// Tracers, sparks and blasts: unlit, and soft where the surface turns away from the camera. They
// are blended and not added, since added light would vanish against white walls.
(
    name: "Glow",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([(name: "colour", kind: Color(r: 255, g: 255, b: 255, a: 255))]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 2) in vec3 vertexNormal;
                out float facing;
                void main() {
                    // In the mesh's own space, so that a stretched sphere fades as a round one does.
                    vec3 camera = (inverse(fyrox_instanceData.worldMatrix) * vec4(fyrox_cameraData.position, 1.0)).xyz;
                    facing = dot(normalize(vertexNormal), normalize(camera - vertexPosition));
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in float facing;
                out vec4 FragColor;
                void main() {
                    float core = smoothstep(0.8, 1.0, facing);
                    FragColor = vec4(S_SRGBToLinear(properties.colour).rgb * 1.5 + core * 0.9, properties.colour.a * smoothstep(0.0, 0.6, facing));
                }
            "#,
        ),
    ],
)
