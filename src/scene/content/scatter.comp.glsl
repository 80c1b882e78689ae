// Copies packed elements to their places in an array, 16 bytes a thread.
#include "bindings.glsl"

layout(local_size_x = group_size) in;

layout(std140, binding = pass_binding) uniform Scatter {
    uint element_count;
    uint pieces_each;
};
layout(std430, binding = entries_binding) readonly buffer Places { uint places[]; };
layout(std430, binding = input_binding) readonly buffer Source { uvec4 source[]; };
layout(std430, binding = output_binding) writeonly buffer Destination { uvec4 destination[]; };

void main() {
    uint piece = gl_GlobalInvocationID.x;
    uint element = piece / pieces_each;
    if (element < element_count) destination[places[element] * pieces_each + piece % pieces_each] = source[piece];
}
