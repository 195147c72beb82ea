// The walls and floors of an imported map. A texel's alpha is a half where it is lit, and one where
// it glows.
(
    name: "Map",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([(name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255))]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
    ],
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
        (
            name: "DirectionalShadow",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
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
                void main() {}
            "#,
        ),
        (
            name: "SpotShadow",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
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
                void main() {}
            "#,
        ),
        (
            name: "PointShadow",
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
                out vec3 position;
                void main() {
                    position = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 position;
                layout(location = 0) out float depth;
                void main() { depth = distance(position, fyrox_lightData.lightPosition); }
            "#,
        ),
    ],
)
