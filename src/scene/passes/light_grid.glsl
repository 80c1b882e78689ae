// The point and spot lights, as light_grid.hpp lays them out.
#include "lighting.glsl"

layout(std430, binding = lights_binding) readonly buffer Lights { uvec4 light_data[]; };

uint light_word(uint index) {
    return light_data[index / 4][index % 4];
}

uvec3 light_slices_at(vec3 position) {
    float depth = log2(max(dot(position, eye.forward), 1e-6)) * lighting.light_grid.z + lighting.light_grid.w;
    return uvec3(clamp(vec3(gl_FragCoord.xy * lighting.light_grid.xy, depth), 0, light_slices - 1));
}

// One bit for each of 32 lights that may reach the place where three slices meet.
uint lights_in(uvec3 slices, uint word) {
    uvec3 index = (slices + uvec3(0, 1, 2) * light_slices) * lighting.light_words + word;
    return light_word(index.x) & light_word(index.y) & light_word(index.z);
}

// Falls off as KHR_lights_punctual recommends.
vec3 light_arriving(uint light, vec3 position, out vec3 to_light) {
    uint first = 3 * light_slices * lighting.light_words / 4 + 3 * light;
    vec4 place = uintBitsToFloat(light_data[first]);
    vec4 color = uintBitsToFloat(light_data[first + 1]);
    vec4 cone = uintBitsToFloat(light_data[first + 2]);

    vec3 offset = place.xyz - position * color.w;
    float distance2 = max(dot(offset, offset), 1e-6);
    to_light = offset * inversesqrt(distance2);
    float share = distance2 * place.w;
    float spot = clamp(dot(cone.xyz, to_light) + cone.w, 0, 1);
    return color.rgb * (max(1 - share * share, 0) * spot * spot / distance2);
}
