// What the lighting passes share. The game defines the numbers of the volume before it, and none
// for the editor's bright view.

#ifndef GAIN
#define GAIN 3.0
#endif

// The game's own shaders write a sky light that must not count here. They say so with an alpha
// below a half in the material, which is half of their glow.
bool isOwn(vec4 material) { return material.a < 0.75; }

// Textures from other games are dark. This brightens them, and leaves white as it is.
vec3 albedoOf(vec4 colour, vec4 material) {
    vec3 albedo = colour.rgb * (colour.rgb * (colour.rgb * 0.3053 + 0.6822) + 0.0125);
    float gain = isOwn(material) ? 1.0 : GAIN;
    // The tone curve crushes the darkest colours, so they get a little more.
    albedo = mix(albedo, colour.rgb, 0.02 * (gain - 1.0));
    return albedo * gain / (1.0 + (gain - 1.0) * max(albedo.r, max(albedo.g, albedo.b)));
}

#ifdef ORIGIN

// The light on a surface without the sun's, and the share of it that the sun reaches.
vec4 bakedAt(vec3 place, vec3 normal) {
    vec3 at = (place - ORIGIN) * (1.0 / BRICK_M);
    vec3 inside = clamp(at, vec3(0.0), BRICKS - 0.001);
    vec4 entry = texelFetch(bakedIndex, ivec3(inside), 0) * 65535.0;
    vec3 texel = (entry.xyz + fract(inside) * entry.w + 0.5) * (1.0 / ATLAS);
    vec3 rows = texel.y + (vec3(0.0, 2.0, 4.0) + step(normal, vec3(0.0))) * (1.0 / 6.0);
    vec3 shares = max(abs(normal) - 0.3, 0.0);
    shares *= shares;

    // Two facings are enough, and a software renderer pays dearly for each.
    bool isXLeast = shares.x <= min(shares.y, shares.z);
    bool isZLeast = !isXLeast && shares.z <= shares.y;
    shares -= min(shares.x, min(shares.y, shares.z)) - 0.00001;
    vec2 one = isXLeast ? vec2(rows.y, shares.y) : vec2(rows.x, shares.x);
    vec2 other = isZLeast ? vec2(rows.y, shares.y) : vec2(rows.z, shares.z);
    vec4 light = mix(
        textureLod(bakedAtlas, vec3(texel.x, one.x, texel.z), 0.0),
        textureLod(bakedAtlas, vec3(texel.x, other.x, texel.z), 0.0),
        other.y / (one.y + other.y));
    light.rgb *= light.rgb * BRIGHTEST;
    return at == inside ? light : vec4(SKY * (1.0 + 0.25 * normal.y), 1.0);
}

vec3 sunOn(vec3 albedo, vec3 normal) { return SUN * albedo * max(dot(normal, SUN_WAY), 0.0); }

#endif
