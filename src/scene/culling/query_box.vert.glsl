// The box of one occlusion query: vertices 8 * i to 8 * i + 7 are the corners of box i.
#include "eye.glsl"

layout(std430, binding = input_binding) readonly buffer Boxes { vec4 low_and_high[]; };

void main() {
    int box = gl_VertexID >> 3;
    bvec4 side = bvec4(gl_VertexID & 1, gl_VertexID & 2, gl_VertexID & 4, false);
    gl_Position = eye.view_projection * mix(low_and_high[2 * box], low_and_high[2 * box + 1], side);
}
