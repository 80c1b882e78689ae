// Where a pass looks from. Positions are offsets from there, along the world's axes.
#include "bindings.glsl"

layout(std140, binding = eye_binding) uniform Eye {
    mat4 view_projection;
    vec3 origin;  // in the world, for users' shaders
    float orthographic;
    vec3 forward;
} eye;

// The way that the eye looks to see a position, at any length.
vec3 ray_to(vec3 position) {
    return eye.orthographic != 0 ? eye.forward : position;
}

// Zero stays zero.
vec3 safely_normalized(vec3 direction) {
    return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

// How far away a position counts as being, for fog and shadows.
float distance_from_eye(vec3 position) {
    return mix(length(position), dot(position, eye.forward), eye.orthographic);
}

// Pulls a position in clip space nearer by a share of its distance, so that it shows on a surface that it lies in.
vec4 in_front_of_surface(vec4 clip, float share) {
    return clip + vec4(0, 0, mix(clip.z * share, 1e-6, eye.orthographic), 0);
}

// The corners of two triangles that fill the unit square.
vec2 corner_of_quad(int vertex) {
    return vec2[](vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1))[vertex];
}
