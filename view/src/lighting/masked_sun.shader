// Stands in for the engine's pass for the sun, in an arena with baked light. The shadow maps give
// sharp edges and the players' shadows. The volume keeps the sun out where they would let it in:
// through a roof that has only an underside, and beyond the last map.
(
    name: "MaskedSun",
    resources: [
        (name: "depthTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "colorTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "materialTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "shadowCascade0", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (name: "shadowCascade1", kind: Texture(kind: Sampler2D, fallback: White), binding: 5),
        (name: "shadowCascade2", kind: Texture(kind: Sampler2D, fallback: White), binding: 6),
        (name: "bakedIndex", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 30),
        (name: "bakedAtlas", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 31),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "worldViewProjection", kind: Matrix4()),
                (name: "viewMatrix", kind: Matrix4()),
                (name: "invViewProj", kind: Matrix4()),
                (name: "lightViewProjMatrices", kind: Matrix4Array(max_len: 3, value: [])),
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

                #include "volume.glsl"

                float sunlit(sampler2D cascade, mat4 toCascade, vec3 place) {
                    vec3 seen = S_Project(place, toCascade);
                    vec2 texel = 1.0 / vec2(textureSize(cascade, 0));
                    float sum = 0.0;
                    for (int x = -SOFT_SUN; x <= SOFT_SUN; x++) {
                        for (int y = -SOFT_SUN; y <= SOFT_SUN; y++) {
                            sum += step(seen.z - properties.shadowBias, textureLod(cascade, seen.xy + vec2(x, y) * texel, 0.0).r);
                        }
                    }
                    return sum / float(1 + 8 * SOFT_SUN);
                }

                void main() {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    vec3 place = S_UnProject(vec3(texCoord, texelFetch(depthTexture, pixel, 0).r), properties.invViewProj);
                    vec3 albedo = albedoOf(texelFetch(colorTexture, pixel, 0), texelFetch(materialTexture, pixel, 0));
                    vec3 normal = normalize(texelFetch(normalTexture, pixel, 0).xyz * 2.0 - 1.0);
                    float baked = bakedAt(place, normal).a;

                    // Off the surface, or the sun would speckle one that it only grazes.
                    float depth = abs((properties.viewMatrix * vec4(place, 1.0)).z);
                    vec3 clear = place + normal * (0.02 + 0.003 * depth);
                    float mapped =
                        depth <= properties.cascadeDistances[0] ? sunlit(shadowCascade0, properties.lightViewProjMatrices[0], clear) :
                        depth <= properties.cascadeDistances[1] ? sunlit(shadowCascade1, properties.lightViewProjMatrices[1], clear) :
                        sunlit(shadowCascade2, properties.lightViewProjMatrices[2], clear);
                    bool isMapped = properties.shadowsEnabled && depth <= properties.cascadeDistances[2];
                    float share = isMapped ? mapped * smoothstep(0.1, 0.4, baked) : smoothstep(0.3, 0.7, baked);
                    FragColor = vec4(sunOn(albedo, normal) * share, 0.0);
                }
            "#,
        ),
    ],
)
