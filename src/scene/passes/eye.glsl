// Where a pass looks from. Positions are offsets from there, along the world's axes.
#include "bindings.glsl"

layout(std140, binding = eye_binding) uniform Eye {
    mat4 view_projection;
    vec3 origin;  // in the world, for users' shaders
    float orthographic;
    vec3 forward;
} eye;

vec3 direction_to_eye(vec3 position) {
    return normalize(mix(-position, -eye.forward, eye.orthographic));
}

// How far away a position counts as being, for fog and shadows.
float distance_from_eye(vec3 position) {
    return mix(length(position), dot(position, eye.forward), eye.orthographic);
}
