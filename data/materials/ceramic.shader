// Every solid surface. With a panel size, it draws panels in world space and a chamfer along each
// face's edge, so a block keeps its look at any scale. Without one, it colours a model from a
// palette: the top row is the colour and the bottom row the glow.
(
    name: "Ceramic",
    resources: [
        (name: "palette", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Color(r: 255, g: 255, b: 255, a: 255)),
                (name: "panelSize", kind: Vector2(value: (0.0, 0.0))),
                (name: "roughness", kind: Float(value: 0.6)),
                // 0 plain panels, 1 ribs, 2 warning stripes.
                (name: "pattern", kind: Int(value: 0)),
            ]),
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
                layout(location = 3) in vec4 vertexTangent;

                out vec3 position;
                out vec3 normal;
                out vec2 texCoord;
                // The face's two edges in the world, whose lengths give its size.
                flat out vec3 edgeU;
                flat out vec3 edgeV;

                void main() {
                    mat3 world = mat3(fyrox_instanceData.worldMatrix);
                    normal = transpose(inverse(world)) * vertexNormal;
                    edgeU = world * vertexTangent.xyz;
                    edgeV = world * cross(vertexNormal, vertexTangent.xyz) * vertexTangent.w;
                    texCoord = vertexTexCoord;
                    position = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                    // A few steps of the depth buffer, or far paint would flicker through its wall.
                    if (properties.panelSize.x == 0.0) gl_Position.z -= 6e-7 * gl_Position.w;
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 position;
                in vec3 normal;
                in vec2 texCoord;
                flat in vec3 edgeU;
                flat in vec3 edgeV;

                const float SEAM = 0.014;
                const float CHAMFER = 0.06;
                const vec3 SKY_LIGHT = vec3(0.33, 0.40, 0.52);
                const vec3 GROUND_LIGHT = vec3(0.42, 0.36, 0.29);

                void main() {
                    vec3 n = normalize(normal);
                    vec3 colour = properties.colour.rgb;
                    float glow = 0.0;
                    float shade = 1.0;
                    if (properties.panelSize.x > 0.0) {
                        bool level = abs(n.y) > 0.6;
                        vec3 along = level ? vec3(1.0, 0.0, 0.0) : normalize(vec3(n.z, 0.0, -n.x));
                        vec2 plane = vec2(dot(position, along), level ? position.z : position.y);
                        vec2 size = level ? properties.panelSize.xx : properties.panelSize;
                        vec2 panel = floor(plane / size + 0.001);
                        vec2 toSeam = abs(fract(plane / size + 0.5) - 0.5) * size;
                        // A seam thinner than a pixel fades instead of flickering.
                        vec2 pixel = fwidth(plane) + 0.0001;
                        vec2 seam = (1.0 - smoothstep(SEAM - pixel, SEAM + pixel, toSeam)) * min(2.0 * SEAM / pixel, 1.0);
                        float firing = fract(sin(dot(panel, vec2(17.13, 43.71))) * 913.7);
                        colour *= (0.965 + 0.05 * firing) * (1.0 - 0.42 * max(seam.x, seam.y));
                        if (properties.pattern == 1) {
                            float rib = clamp(sin(plane.x * 12.566) * 2.0, -1.0, 1.0) * (1.0 - smoothstep(0.08, 0.25, pixel.x));
                            n = normalize(n + along * rib * 0.35);
                            colour *= 0.94 + 0.06 * rib;
                        } else if (properties.pattern == 2) {
                            float soft = 2.0 * (pixel.x + pixel.y);
                            float stripe = smoothstep(0.5 - soft, 0.5 + soft, abs(fract(plane.x + plane.y) - 0.5) * 2.0);
                            colour = mix(colour, vec3(0.17, 0.18, 0.21), stripe);
                        }

                        vec2 side = sign(texCoord - 0.5);
                        vec2 toEdge = (0.5 - abs(texCoord - 0.5)) * vec2(length(edgeU), length(edgeV));
                        vec2 blur = fwidth(toEdge) + 0.0001;
                        vec2 bevel = (1.0 - smoothstep(CHAMFER - blur, CHAMFER + blur, toEdge)) * min(CHAMFER / blur, 1.0);
                        n = normalize(n + 0.8 * (normalize(edgeU) * side.x * bevel.x + normalize(edgeV) * side.y * bevel.y));
                        colour += 0.04 * max(bevel.x, bevel.y);
                        // Walls darken towards their feet, where less of the sky reaches.
                        shade = level ? 1.0 : 0.72 + 0.28 * smoothstep(0.0, 1.6, texCoord.y * length(edgeV));
                    } else {
                        int swatch = int(texCoord.x * float(textureSize(palette, 0).x));
                        colour *= texelFetch(palette, ivec2(swatch, 0), 0).rgb;
                        glow = texelFetch(palette, ivec2(swatch, 1), 0).r;
                        shade = 1.25;
                    }
                    vec3 ambient = mix(GROUND_LIGHT, SKY_LIGHT, n.y * 0.5 + 0.5) * (1.0 + 0.12 * n.x) * shade;
                    outColor = vec4(colour, 1.0);
                    outNormal = vec4(n * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(mix(ambient, vec3(1.0), glow), 1.0);
                    // Baked light takes the place of this sky light, and finds the glow in the alpha.
                    outMaterial = vec4(0.0, properties.roughness, 1.0, 0.5 * glow);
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
                void main() { FragColor = S_SRGBToLinear(properties.colour); }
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
