// Water to swim in. It is drawn in world space, so it reads at any scale, and can be seen through
// from either side. The game sets the time in each frame.
(
    name: "Pool",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "colour", kind: Color(r: 22, g: 138, b: 168, a: 255)),
                (name: "seconds", kind: Float(value: 0.0)),
            ]),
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
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: Zero, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 2) in vec3 vertexNormal;

                out vec3 position;
                flat out vec3 normal;

                void main() {
                    normal = normalize(mat3(fyrox_instanceData.worldMatrix) * vertexNormal);
                    position = (fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0)).xyz;
                    // A side that meets the wall of a basin hides in it, and so does not flicker.
                    mat4 world = fyrox_instanceData.worldMatrix;
                    vec3 outwards = sign(vertexPosition) * vec3(0.02, -0.01, 0.02);
                    position += mat3(normalize(world[0].xyz), normalize(world[1].xyz), normalize(world[2].xyz)) * outwards;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 position;
                flat in vec3 normal;
                out vec4 FragColor;

                const vec3 SHEEN = vec3(0.62, 0.8, 0.9);

                void main() {
                    if (normal.y < -0.7) discard;
                    vec3 toEye = fyrox_cameraData.position - position;
                    float range = length(toEye), t = properties.seconds;

                    // Each set of ripples is bent by the one before, so that no grid shows.
                    vec2 at = normal.y > 0.7 ? position.xz : vec2(position.x + position.z, position.y);
                    vec2 broad = cos(mat2(1.2, 0.9, -0.8, 1.6) * at + 1.1 * sin(at.yx * 0.5) + t * vec2(1.1, -0.9));
                    vec2 fine = cos(mat2(3.4, -2.3, 2.1, 4.1) * at + 1.7 * broad.yx + t * vec2(-1.7, 2.1));
                    float near = 1.0 / (1.0 + range * range * 0.002);
                    vec2 slope = broad * 0.06 + fine * 0.05 * near;
                    float facing = abs(dot(normalize(normal + vec3(slope.x, 0.0, slope.y)), toEye / range));

                    float mirror = pow(1.0 - facing, 4.0);
                    float glint = smoothstep(0.86, 1.0, 1.0 - abs(fine.x + fine.y) * 0.5) * near;
                    vec3 colour = S_SRGBToLinear(properties.colour).rgb * (1.0 + 0.12 * broad.x * broad.y);
                    FragColor = vec4(mix(colour, SHEEN, 0.6 * mirror + 0.14 * glint), 0.55 + 0.4 * mirror + 0.08 * glint);
                }
            "#,
        ),
    ],
)
