#include "lighting.glsl"

layout(std140, binding = pass_binding) uniform Background { vec4 color; };
layout(location = 0) out vec4 result;

void main() {
    result = vec4(light_showing(color.rgb), 1);
}
