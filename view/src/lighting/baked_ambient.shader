// Stands in for the engine's ambient pass. It lights each pixel from the baked volume, or evenly
// if there is none.
(
    name: "BakedAmbient",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "bakedLightingTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "materialTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (name: "depthTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 3),
        (name: "normalTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 4),
        (name: "aoSampler", kind: Texture(kind: Sampler2D, fallback: White), binding: 5),
        (name: "bakedIndex", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 30),
        (name: "bakedAtlas", kind: Texture(kind: Sampler3D, fallback: Volume), binding: 31),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "worldViewProjection", kind: Matrix4()),
                (name: "invViewProj", kind: Matrix4()),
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
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: SrcAlpha, alpha_dfactor: OneMinusSrcAlpha),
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

                void main() {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    vec4 material = texelFetch(materialTexture, pixel, 0);
                    vec4 written = texelFetch(bakedLightingTexture, pixel, 0);
                    vec3 albedo = albedoOf(texelFetch(diffuseTexture, pixel, 0), material);
                    vec3 normal = normalize(texelFetch(normalTexture, pixel, 0).xyz * 2.0 - 1.0);
                    float openness = material.z;
                #if OCCLUSION
                    openness *= texture(aoSampler, texCoord).r;
                #endif

                #ifdef ORIGIN
                    vec3 place = S_UnProject(vec3(texCoord, texelFetch(depthTexture, pixel, 0).r), properties.invViewProj);
                    vec4 baked = bakedAt(place, normal);
                    vec3 lit = albedo * baked.rgb * openness;
                    #if !LIVE_SUN
                    // The share is blurred over a cell, and this draws the shadow's edge through it.
                    lit += sunOn(albedo, normal) * smoothstep(0.3, 0.7, baked.a);
                    #endif
                #else
                    // The game's own materials are pale, and would show no shape in as much light.
                    float exposure = isOwn(material) ? 0.6 : 1.0;
                    vec3 lit = albedo * (0.68 + dot(normal, vec3(0.2, 0.26, -0.09))) * exposure * openness;
                #endif

                    vec3 glow = isOwn(material) ? vec3(2.0 * material.a) : written.rgb;
                    FragColor = vec4(lit + albedo * glow, written.a);
                }
            "#,
        ),
    ],
)
