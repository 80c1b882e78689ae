#include "bindings.glsl"

const float pi = 3.14159265;

// Equirectangular, with -z in the middle and +y at the top.
layout(binding = source_unit) uniform sampler2D panorama;

vec3 panorama_light(vec3 direction, float level) {
    vec2 uv = vec2(atan(direction.x, -direction.z + 1e-12) / (2 * pi) + 0.5, acos(clamp(direction.y, -1, 1)) / pi);
    return textureLod(panorama, uv, level).rgb;
}
