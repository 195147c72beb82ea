// The sea. The game sets the waves in each frame from the same terms that the rules sum, so this
// surface is the one that hovercraft ride on. The small ripples only bend the light.
(
    name: "Water",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                // Radians a metre along X and Z, the rise, and the phase.
                (name: "wave0", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "wave1", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "wave2", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "wave3", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                // The sideways motion along X and Z.
                (name: "sway0", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "sway1", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "sway2", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "sway3", kind: Vector4(value: (0.0, 0.0, 0.0, 0.0))),
                (name: "deep", kind: Color(r: 10, g: 84, b: 118, a: 255)),
                (name: "shallow", kind: Color(r: 36, g: 164, b: 170, a: 255)),
                (name: "seconds", kind: Float(value: 0.0)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 2),
    ],
    disabled_passes: ["Forward", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "GBuffer",
            draw_parameters: DrawParameters(
                cull_face: None,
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
                out vec3 rest;

                vec3 moved(vec2 at, vec4 wave, vec4 sway) {
                    float angle = dot(wave.xy, at) - wave.w;
                    return vec3(sway.x * cos(angle), wave.z * sin(angle), sway.y * cos(angle));
                }

                void main() {
                    rest = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    vec3 position = rest
                        + moved(rest.xz, properties.wave0, properties.sway0) + moved(rest.xz, properties.wave1, properties.sway1)
                        + moved(rest.xz, properties.wave2, properties.sway2) + moved(rest.xz, properties.wave3, properties.sway3);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                layout(location = 0) out vec4 outColor;
                layout(location = 1) out vec4 outNormal;
                layout(location = 2) out vec4 outAmbient;
                layout(location = 3) out vec4 outMaterial;
                layout(location = 4) out uint outDecalMask;

                in vec3 rest;

                const vec3 HORIZON = vec3(0.74, 0.82, 0.88);
                const vec3 ZENITH = vec3(0.28, 0.52, 0.80);

                // The slopes along X and Z, and the height.
                vec3 shape(vec4 wave) {
                    float angle = dot(wave.xy, rest.xz) - wave.w;
                    return vec3(wave.xy * cos(angle), sin(angle)) * wave.z;
                }

                void main() {
                    vec3 swell = shape(properties.wave0) + shape(properties.wave1) + shape(properties.wave2) + shape(properties.wave3);
                    float tallest = properties.wave0.z + properties.wave1.z + properties.wave2.z + properties.wave3.z;
                    float crest = swell.z / max(tallest, 0.3);
                    vec3 toEye = fyrox_cameraData.position - rest;
                    float range = length(toEye);

                    // Each set of ripples is bent by the one before, so that no grid shows.
                    vec2 at = rest.xz + swell.xy * 9.0;
                    float t = properties.seconds;
                    vec2 broad = cos(mat2(0.61, 0.47, -0.39, 0.83) * at + 1.1 * sin(at.yx * 0.23) + t * vec2(1.3, -1.1));
                    vec2 fine = cos(mat2(1.9, -1.3, 1.1, 2.3) * at + 1.7 * broad.yx + t * vec2(-2.1, 2.6));
                    vec2 finest = cos(mat2(5.3, 3.1, -3.7, 4.9) * at + 2.1 * fine.yx + t * vec2(3.4, 2.9));
                    vec2 slope = swell.xy * 1.5 + broad * 0.05 / (1.0 + range * 0.008) + fine * 0.045 / (1.0 + range * range * 0.0008)
                        + finest * 0.04 / (1.0 + range * range * 0.004);
                    vec3 n = normalize(vec3(-slope.x, 1.0, -slope.y));

                    float facing = clamp(dot(n, toEye / range), 0.0, 1.0);
                    float mirror = 0.04 + 0.6 * pow(1.0 - facing, 5.0);
                    vec3 sky = mix(HORIZON, ZENITH, sqrt(clamp(reflect(-toEye / range, n).y * 1.8, 0.0, 1.0)));
                    vec3 colour = mix(mix(properties.deep.rgb, properties.shallow.rgb, 0.42 + 0.42 * crest), sky, mirror);
                    float foam = smoothstep(1.02, 1.22, crest + 0.13 * (broad.x * broad.y + fine.x * fine.y + fine.x * 0.5));
                    colour = mix(colour, vec3(0.93, 0.96, 0.97), foam * 0.8);
                    colour = mix(colour, HORIZON, smoothstep(150.0, 400.0, range));

                    outColor = vec4(colour, 1.0);
                    outNormal = vec4(n * 0.5 + 0.5, 1.0);
                    outAmbient = vec4(0.5, 0.55, 0.62, 1.0);
                    outMaterial = vec4(0.0, 0.13 + 0.6 * foam, 1.0, 0.0);
                    outDecalMask = 0u;
                }
            "#,
        ),
    ],
)
