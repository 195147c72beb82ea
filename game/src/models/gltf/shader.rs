//! The engine's shader for glTF, changed so that no solid surface goes unseen. The stock one hides
//! the back of a two-sided surface, and takes the alpha of an opaque one for holes.

use fyrox::graphics::gpu_program::{ShaderProperty, ShaderPropertyKind, ShaderResourceKind};
use fyrox::material::shader::{Shader, ShaderResource};
use fyrox::resource::gltf::material::GLTF_SHADER;
use std::sync::LazyLock;

pub fn shader(is_two_sided: bool) -> ShaderResource {
    static SHADERS: LazyLock<[ShaderResource; 2]> = LazyLock::new(|| [false, true].map(build));
    SHADERS[usize::from(is_two_sided)].clone()
}

fn build(is_two_sided: bool) -> ShaderResource {
    let mut definition = GLTF_SHADER.resource.data_ref().definition.clone();
    for resource in definition.resources.iter_mut().filter(|it| it.name.as_str() == "properties") {
        if let ShaderResourceKind::PropertyGroup(properties) = &mut resource.kind {
            let added = ["alphaCutoff", "hasNormalMap", "hasFinishMap"];
            let number = |name| ShaderProperty::new(name, ShaderPropertyKind::Float { value: 0.0 });
            properties.extend(added.map(number));
        }
    }
    for pass in &mut definition.passes {
        if pass.name == "GBuffer" {
            include_str!("surface.frag").clone_into(&mut pass.fragment_shader.0);
        }
        pass.draw_parameters.cull_face.take_if(|_| is_two_sided);
    }
    ShaderResource::new_embedded(Shader { definition, ..Shader::default() })
}
