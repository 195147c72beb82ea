// A player's own body, which only the sun sees.
(
    name: "Shadow",
    resources: [
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_boneMatrices", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "Forward", "SpotShadow", "PointShadow"],
    passes: [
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
                layout(location = 4) in vec4 boneWeights;
                layout(location = 5) in vec4 boneIndices;
                void main() {
                    vec4 own = vec4(vertexPosition, 1.0), place = own;
                    if (fyrox_instanceData.useSkeletalAnimation) {
                        place = vec4(0.0);
                        for (int i = 0; i < 4; ++i) {
                            place += fyrox_boneMatrices.matrices[int(boneIndices[i])] * own * boneWeights[i];
                        }
                    }
                    gl_Position = fyrox_instanceData.worldViewProjection * place;
                }
            "#,
            fragment_shader: r#"
                void main() {}
            "#,
        ),
    ],
)
