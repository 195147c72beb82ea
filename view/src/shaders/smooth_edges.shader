// Stands in for the engine's FXAA, which counts on filtering between pixels but is given a sampler
// that does none, and so smooths almost nothing. This blurs along each edge, and not across it.
(
    name: "SmoothEdges",
    resources: [
        (name: "screenTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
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
                depth_test: None,
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 1) in vec2 vertexTexCoord;
                out vec2 texCoord;
                void main() {
                    texCoord = vertexTexCoord;
                    gl_Position = properties.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texCoord;
                out vec4 FragColor;

                float contrast(vec4 one, vec4 other) {
                    return dot(abs(one.rgb - other.rgb), vec3(0.3, 0.5, 0.2));
                }

                void main() {
                    ivec2 size = textureSize(screenTexture, 0);
                    ivec2 pixel = ivec2(texCoord * vec2(size));
                    #define AT(offset) texelFetch(screenTexture, clamp(pixel + offset, ivec2(0), size - 1), 0)
                    vec4 centre = AT(0);
                    vec4 left = AT(ivec2(-1, 0)), right = AT(ivec2(1, 0));
                    vec4 below = AT(ivec2(0, -1)), above = AT(ivec2(0, 1));
                    float sideways = contrast(centre, left) + contrast(centre, right);
                    float upwards = contrast(centre, below) + contrast(centre, above);

                    bool isLevel = upwards > sideways;
                    ivec2 along = isLevel ? ivec2(2, 0) : ivec2(0, 2);
                    vec4 run = 0.2 * (centre + (isLevel ? left + right : below + above) + AT(along) + AT(-along));
                    // On a diagonal, and at the step of a stair, neither way is along the edge.
                    vec4 corner = 0.36 * centre + 0.16 * (left + right + below + above);
                    float edge = sideways + upwards;
                    vec4 smoothed = mix(corner, run, abs(upwards - sideways) / (edge + 0.0001));
                    FragColor = mix(centre, smoothed, smoothstep(0.02, 0.08, edge));
                }
            "#,
        ),
    ],
)
