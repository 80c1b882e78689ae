// Six vertices make each line a rectangle on the screen, a pixel wider than the line so that its edges can fade.
#include "lighting.glsl"

struct Line {
    vec3 from;
    float width;
    vec3 to;
    uint color;
};

layout(std430, binding = input_binding) readonly buffer Lines { Line lines[]; };
layout(std140, binding = pass_binding) uniform Screen { vec2 pixels; };

flat out vec4 v_color;
out float v_across;  // pixels from the line's middle, times w so that it runs evenly over the screen
flat out float v_reach;

// Moves `end` along the line until it is in front of the near plane.
vec4 cut_to_near_plane(vec4 end, vec4 other) {
    float inside = end.w - end.z;
    float other_inside = other.w - other.z;
    return inside < 0 && other_inside > 0 ? mix(end, other, inside / (inside - other_inside)) : end;
}

void main() {
    Line line = lines[gl_VertexID / 6];
    vec2 corner = corner_of_quad(gl_VertexID % 6);
    vec4 first = eye.view_projection * vec4(line.from, 1);
    vec4 second = eye.view_projection * vec4(line.to, 1);
    vec4 from = cut_to_near_plane(first, second);
    vec4 to = cut_to_near_plane(second, first);

    vec2 along = (to.xy / to.w - from.xy / from.w) * pixels;
    along *= inversesqrt(max(dot(along, along), 1e-12));

    gl_Position = in_front_of_surface(corner.x == 0 ? from : to, 2e-3);
    v_reach = line.width / 2 + 0.5;
    v_across = (2 * corner.y - 1) * v_reach * gl_Position.w;
    gl_Position.xy += vec2(-along.y, along.x) * v_across * 2 / pixels;

    vec4 color = unpackUnorm4x8(line.color);
    v_color = vec4(encode(light_showing(to_linear(color.rgb))), 1) * color.a;
}
