// Shades a voxel quad. `surface.data` holds its texture's layer, its glow, its roughness and its metallic.

#ifdef TEXTURED
layout(binding = first_user_unit) uniform sampler2DArray block_textures;

// Square texels whose edges are blended over one pixel, so that they neither blur nor crawl.
vec4 block_texel(vec2 uv, float layer) {
    vec2 texel = uv * texture_size;
    vec2 texels_a_pixel = max(sqrt(dFdx(texel) * dFdx(texel) + dFdy(texel) * dFdy(texel)), 1e-4);
    vec2 edge = round(texel);
    texel = edge + clamp((texel - edge) / min(texels_a_pixel, 1), -0.5, 0.5);
#ifdef PIECES
    texel = clamp(texel, 0.5, texture_size - 0.5);
#endif
    float level = log2(max(texels_a_pixel.x, texels_a_pixel.y));
    vec4 color = textureLod(block_textures, vec3(texel / texture_size, layer), level);
    return vec4(color.rgb / max(color.a, 1e-3), color.a);
}
#endif

void shade(inout Surface surface) {
#ifdef TEXTURED
    surface.color *= block_texel(surface.uv, surface.data.x);
#endif
    surface.roughness = surface.data.z;
    surface.metallic = surface.data.w;
    surface.emissive = surface.color.rgb * (surface.data.y / 10);

    vec2 light = vec2(uvec2(surface.quad.y >> 28, surface.quad.y >> 24) & 15u) / 15;
    light *= light;
    surface.sky_light = light.x;
    surface.local_light = darkness + torch_light * light.y;
}
