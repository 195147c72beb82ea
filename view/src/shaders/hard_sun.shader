// Stands in for the engine's pass for a directional light, where shadows have hard edges. That pass
// chooses between hard and soft for each pixel, and a software renderer then works out both.
(
    name: "HardSun",
    resources: [
        (name: "depthTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "colorTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "materialTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "shadowCascade0", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (name: "shadowCascade1", kind: Texture(kind: Sampler2D, fallback: White), binding: 5),
        (name: "shadowCascade2", kind: Texture(kind: Sampler2D, fallback: White), binding: 6),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "worldViewProjection", kind: Matrix4()),
                (name: "viewMatrix", kind: Matrix4()),
                (name: "invViewProj", kind: Matrix4()),
                (name: "lightViewProjMatrices", kind: Matrix4Array(max_len: 3, value: [])),
                (name: "lightColor", kind: Vector4()),
                (name: "lightDirection", kind: Vector3()),
                (name: "cameraPosition", kind: Vector3()),
                (name: "lightIntensity", kind: Float()),
                (name: "shadowsEnabled", kind: Bool()),
                (name: "shadowBias", kind: Float()),
                (name: "cascadeDistances", kind: FloatArray(max_len: 3, value: [])),
            ]),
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
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: One, alpha_sfactor: One, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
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

                bool isShaded(sampler2D cascade, mat4 toCascade, vec3 place) {
                    vec3 seen = S_Project(place, toCascade);
                    return seen.z - properties.shadowBias > textureLod(cascade, seen.xy, 0.0).r;
                }

                void main() {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    vec3 place = S_UnProject(vec3(texCoord, texelFetch(depthTexture, pixel, 0).r), properties.invViewProj);
                    vec4 colour = texelFetch(colorTexture, pixel, 0);
                    vec3 material = texelFetch(materialTexture, pixel, 0).rgb;

                    TPBRContext surface;
                    surface.albedo = S_SRGBToLinear(colour).rgb;
                    surface.metallic = material.x;
                    surface.roughness = material.y;
                    surface.fragmentNormal = normalize(texelFetch(normalTexture, pixel, 0).xyz * 2.0 - 1.0);
                    surface.viewVector = normalize(properties.cameraPosition - place);
                    surface.fragmentToLight = properties.lightDirection;
                    surface.lightColor = properties.lightColor.rgb;

                    float depth = abs((properties.viewMatrix * vec4(place, 1.0)).z);
                    bool shaded =
                        depth <= properties.cascadeDistances[0] ? isShaded(shadowCascade0, properties.lightViewProjMatrices[0], place) :
                        depth <= properties.cascadeDistances[1] ? isShaded(shadowCascade1, properties.lightViewProjMatrices[1], place) :
                        depth <= properties.cascadeDistances[2] && isShaded(shadowCascade2, properties.lightViewProjMatrices[2], place);
                    vec4 lit = vec4(properties.lightIntensity * S_PBR_CalculateLight(surface), colour.a);
                    FragColor = shaded && properties.shadowsEnabled ? vec4(0.0) : lit;
                }
            "#,
        ),
    ],
)
