// A volume that hurts. It is drawn in world space, so it reads at any scale: a flat one is a pool of
// molten glaze, and a tall one a barred field that can be seen through.
(
    name: "Hazard",
    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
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
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec3 vertexNormal;
                layout(location = 3) in vec4 vertexTangent;

                out vec3 position;
                out vec2 texCoord;
                flat out vec2 faceSize;
                flat out float upwards;
                flat out float height;

                void main() {
                    mat3 world = mat3(fyrox_instanceData.worldMatrix);
                    faceSize = vec2(length(world * vertexTangent.xyz), length(world * cross(vertexNormal, vertexTangent.xyz)));
                    upwards = normalize(world * vertexNormal).y;
                    height = abs(world[0].y) + abs(world[1].y) + abs(world[2].y);
                    texCoord = vertexTexCoord;
                    position = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 position;
                in vec2 texCoord;
                flat in vec2 faceSize;
                flat in float upwards;
                flat in float height;
                out vec4 FragColor;

                const vec3 CRUST = vec3(0.30, 0.018, 0.008);
                const vec3 EMBER = vec3(1.3, 0.13, 0.01);
                const vec3 FLAME = vec3(2.4, 1.0, 0.10);

                void main() {
                    if (upwards < -0.7) discard;
                    vec2 toEdges = (0.5 - abs(texCoord - 0.5)) * faceSize;
                    float toEdge = min(toEdges.x, toEdges.y);
                    if (height < 1.0) {
                        vec2 flow = position.xz * 1.1;
                        flow += 0.8 * sin(flow.yx * 0.9 + vec2(0.4, 2.1));
                        flow += 0.35 * sin(flow.yx * 2.3 + 1.0);
                        float crust = abs(sin(flow.x) + sin(flow.y) + 0.3) * min(toEdge * 1.5, 1.0);
                        vec3 colour = mix(FLAME, EMBER, smoothstep(0.0, 0.45, crust));
                        FragColor = vec4(mix(colour, CRUST, smoothstep(0.4, 1.5, crust)), 1.0);
                    } else {
                        float across = abs(upwards) > 0.7 ? position.x + position.z : position.y * 2.5;
                        float soft = fwidth(across) + 0.02;
                        float bar = 1.0 - smoothstep(0.07 - soft, 0.07 + soft, abs(fract(across) - 0.5));
                        float frame = 1.0 - smoothstep(0.03, 0.12, toEdge);
                        FragColor = vec4(mix(EMBER, FLAME, frame * 0.5), max(0.22 + 0.65 * bar, frame));
                    }
                }
            "#,
        ),
    ],
)
