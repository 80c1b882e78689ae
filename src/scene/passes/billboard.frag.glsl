#include "lighting.glsl"

layout(binding = source_unit) uniform sampler2D picture;

in vec2 v_place;
in vec3 v_position;
flat in vec4 v_texels;
flat in vec4 v_color;
flat in vec2 v_cover_and_nearest;
layout(location = 0) out vec4 result;

void main() {
    vec2 texel = mix(v_texels.xy, v_texels.zw, v_place);
    if (v_cover_and_nearest.y != 0) texel = floor(texel) + 0.5;
    vec4 paint = texture(picture, min(max(texel, v_texels.xy + 0.5), v_texels.zw - 0.5) / textureSize(picture, 0));
    if (v_texels.z == 0) paint = vec4(1 - smoothstep(0.1, 0.5, distance(v_place, vec2(0.5))));

    vec3 light = light_showing(to_linear(paint.rgb / max(paint.a, 1e-4)) * v_color.rgb);
    // Fog takes away the light that a sprite adds, and puts none of its own there.
    light = through_fog(light, v_position) - through_fog(vec3(0), v_position) * (1 - v_cover_and_nearest.x);
    result = vec4(encode(light), v_cover_and_nearest.x) * (paint.a * v_color.a);
}
