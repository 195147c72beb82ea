// Stands in for the engine's ambient pass, where a scene is lit by a plain colour and has no
// ambient occlusion. That pass samples two cube maps even then.
(
    name: "PlainAmbient",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "bakedLightingTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "materialTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "worldViewProjection", kind: Matrix4()),
                (name: "ambientColor", kind: Vector4()),
                (name: "environmentLightingBrightness", kind: Float()),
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
                void main() { gl_Position = properties.worldViewProjection * vec4(vertexPosition, 1.0); }
            "#,
            fragment_shader: r#"
                out vec4 FragColor;

                // The share of light that a surface which is no metal mirrors.
                const float GLOSS = 0.04;

                void main() {
                    ivec2 pixel = ivec2(gl_FragCoord.xy);
                    vec3 albedo = S_SRGBToLinear(texelFetch(diffuseTexture, pixel, 0)).rgb;
                    vec4 baked = texelFetch(bakedLightingTexture, pixel, 0);
                    vec3 material = texelFetch(materialTexture, pixel, 0).rgb;
                    float metallic = material.x;
                    float openness = material.z;

                    vec3 ambient = properties.ambientColor.rgb;
                    vec3 scattered = (baked.rgb + properties.environmentLightingBrightness * ambient) * albedo;
                    vec3 mirrored = ambient * mix(vec3(GLOSS), albedo, metallic);
                    FragColor = vec4(((1.0 - GLOSS) * (1.0 - metallic) * scattered + mirrored) * openness, baked.a);
                }
            "#,
        ),
    ],
)
