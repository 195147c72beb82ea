// The faces of an imported map that cast no shadow: fences, lava and teleporters. A texel's alpha is
// zero in a hole. Walls have a shader without holes, which can be tested for depth sooner.
(
    name: "Map fence",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([(name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255))]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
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
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec3 vertexNormal;
                out vec2 texCoord;
                out vec3 normal;

                void main() {
                    texCoord = vertexTexCoord;
                    normal = transpose(inverse(mat3(fyrox_instanceData.worldMatrix))) * vertexNormal;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;
                in vec2 texCoord;
                in vec3 normal;

                void main() {
                    vec4 texel = texture(diffuseTexture, texCoord);
                    if (texel.a < 0.25) discard;
                    outColor = vec4(texel.rgb * properties.diffuseColor.rgb, 1.0);
                    outNormal = vec4(normalize(normal) * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(vec3(max(texel.a * 2.0 - 1.0, 0.0)), 1.0);
                    outMaterial = vec4(0.0, 0.9, 1.0, 1.0);
                    outDecalMask = 0u;
                }
            "#,
        ),
        // The editor outlines a selection with this pass.
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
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
                void main() { gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0); }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;
                void main() { FragColor = properties.diffuseColor; }
            "#,
        ),
    ],
)
