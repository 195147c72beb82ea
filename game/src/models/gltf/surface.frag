// What an imported surface leaves for the lights. It reads only the textures that it has.
layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

in vec3 position;
in vec3 normal;
in vec2 texCoord;

void main() {
    vec3 across = dFdx(position), up = dFdy(position);
    vec2 uvAcross = dFdx(texCoord), uvUp = dFdy(texCoord);
    vec3 facing = cross(across, up);
    facing *= sign(dot(facing, fyrox_cameraData.position - position));
    vec3 n = normalize(dot(facing, normal) < 0.0 ? -normal : normal);

    vec4 colour = properties.diffuseColor * texture(diffuseTexture, texCoord);
    if (properties.hasNormalMap > 0.0) {
        // The texture's axes come from how it lies on the screen, so a mesh needs no tangents.
        vec3 a = cross(up, n), b = cross(n, across);
        vec3 u = a * uvAcross.x + b * uvUp.x, v = a * uvAcross.y + b * uvUp.y;
        float unit = sign(dot(cross(across, up), n)) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-30));
        vec3 bump = texture(normalTexture, texCoord).xyz * 2.0 - 1.0;
        n = normalize((u * bump.x - v * bump.y) * unit + n * bump.z);
    }
    vec2 finish = vec2(properties.metallicFactor, properties.roughnessFactor);
    if (properties.hasFinishMap > 0.0) {
        finish *= texture(metallicRoughnessTexture, texCoord).bg;
    }
    vec3 glow = properties.emissionStrength;
    if (glow != vec3(0.0)) {
        glow *= texture(emissionTexture, texCoord).rgb;
    }

    // A negative cutoff asks for blending, which this pass shows by leaving out a share of the pixels.
    float grain = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    if (colour.a < (properties.alphaCutoff < 0.0 ? 0.01 + 0.98 * grain : properties.alphaCutoff)) {
        discard;
    }
    outColor = vec4(colour.rgb, 1.0);
    outNormal = vec4(n * 0.5 + 0.5, 1.0);
    outAmbient = vec4(glow, 1.0);
    outMaterial = vec4(finish, 1.0, 1.0);
    outDecalMask = properties.layerIndex;
}
