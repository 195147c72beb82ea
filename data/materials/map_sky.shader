// The sky of an imported map. Its faces hide what lies behind them, and show a flattened dome of the
// map's clouds. The colour's alpha is zero for a map without clouds, which gets a clear day.
(
    name: "Map sky",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([(name: "diffuseColor", kind: Color(r: 255, g: 255, b: 255, a: 255))]),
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
                depth_write: true,
                stencil_test: None,
                depth_test: Some(Less),
                blend: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                out vec3 way;

                void main() {
                    way = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz - fyrox_cameraData.position;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 way;
                out vec4 FragColor;

                const vec3 HORIZON = vec3(0.86, 0.89, 0.92);
                const vec3 ZENITH = vec3(0.36, 0.56, 0.84);

                void main() {
                    vec3 dome = normalize(way * vec3(1.0, 3.0, 1.0));
                    vec3 clouds = textureLod(diffuseTexture, dome.zx * 3.0, 0.0).rgb;
                    vec3 clear = mix(HORIZON, ZENITH, dome.y * dome.y);
                    FragColor = S_SRGBToLinear(vec4(mix(clear, clouds, properties.diffuseColor.a), 1.0));
                }
            "#,
        ),
    ],
)
