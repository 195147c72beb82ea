// Every flash, tracer, flame and mark: flat, unlit quads whose picture is worked out here. They are
// blended and not added, since added light would vanish against white walls.
//
// A vertex's normal holds the form, the age and a seed, and its tangent the colour and opacity.
(
    name: "Glow",
    resources: [(name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0)],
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
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec3 vertexNormal;
                layout(location = 3) in vec4 vertexTangent;
                out vec2 at;
                flat out vec3 traits;
                flat out vec4 colour;
                void main() {
                    at = vertexTexCoord;
                    traits = vertexNormal;
                    colour = vertexTangent;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 at;
                flat in vec3 traits;
                flat in vec4 colour;
                out vec4 FragColor;

                // In the order of `Form`.
                const int GLOW = 0, STAR = 1, RING = 2, PUFF = 3, SHADE = 4, BEAM = 5, SECTOR = 7, CRESCENT = 8;

                float fall(float from, float to, float x) { return 1.0 - smoothstep(from, to, x); }

                void main() {
                    int form = int(traits.x);
                    float age = traits.y, seed = traits.z, radius = length(at);
                    float cover, core = 0.0, light = 1.0;
                    if (form == GLOW) {
                        cover = fall(0.3, 1.0, radius);
                        core = fall(0.05, 0.42, radius);
                    } else if (form == STAR) {
                        float angle = atan(at.y, at.x) + seed;
                        float spike = 1.0 - abs(sin(angle * 3.0));
                        float reach = radius / (0.4 + spike * spike * (0.45 + 0.15 * sin(angle * 2.0 + seed)));
                        cover = fall(0.7, 1.0, reach);
                        core = fall(0.25, 0.7, reach);
                    } else if (form == RING) {
                        cover = fall(0.95, 1.0, radius) * smoothstep(0.62 + 0.25 * age, 0.93, radius);
                    } else if (form == PUFF) {
                        vec2 curl = at * 3.4 + seed + 0.9 * sin(at.yx * 4.3 + seed * 1.7 + age * 3.0);
                        float lumps = sin(curl.x) * sin(curl.y);
                        float body = (1.0 - radius) * (1.0 + 0.45 * lumps) - 0.12 - 0.4 * age * age;
                        cover = smoothstep(0.0, 0.25, body);
                        light = 0.6 + 1.1 * body + 0.15 * lumps;
                    } else if (form == SHADE) {
                        cover = fall(0.15, 1.0, radius);
                    } else if (form == SECTOR) {
                        // The seed is half its angle. It has a rim, and fills outwards with age.
                        float side = seed > 3.1 ? 1.0 : (seed - abs(atan(at.x, at.y))) * radius;
                        float inside = min(1.0 - radius, side), pixel = fwidth(radius);
                        float fill = 0.16 + 0.3 * fall(age, age + 2.0 * pixel, radius);
                        cover = smoothstep(0.0, pixel, inside) * max(fill, fall(2.5 * pixel, 4.0 * pixel, inside));
                    } else if (form == CRESCENT) {
                        // The seed is half its angle, and its sign the way that it is cut.
                        float along = 0.5 - 0.5 * atan(at.x, at.y) / seed, head = min(0.45 + age * 2.2, 1.0);
                        float swell = smoothstep(age * 0.7, head, along) * fall(head - 0.06, head, along);
                        float inner = 0.97 - 0.5 * swell;
                        cover = fall(0.96, 1.0, radius) * smoothstep(inner, inner + 0.25 * swell + 0.01, radius) * step(0.001, swell);
                        core = smoothstep(0.86, 0.97, radius) * swell * (1.0 - age);
                    } else {
                        // A beam is even along its length, and a column fades towards its end.
                        float along = form == BEAM ? 1.0 : fall(-1.0, 1.0, at.y);
                        cover = fall(0.2, 1.0, abs(at.x)) * along;
                        core = fall(0.0, 0.35, abs(at.x)) * along * (1.0 - age);
                    }
                    FragColor = vec4(colour.rgb * light + core * 2.2, colour.a * cover);
                }
            "#,
        ),
    ],
)
