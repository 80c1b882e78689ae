// Colours the pixels that are outside the mask and within reach of it.
#include "bindings.glsl"

layout(binding = source_unit) uniform sampler2D mask;
layout(std140, binding = pass_binding) uniform Outline { vec2 reach; };

in vec2 v_screen;
layout(location = 0) out vec4 result;

void main() {
    if (textureLod(mask, v_screen, 0).a > 0) discard;
    vec4 color = vec4(0);
    for (int i = 0; i < 8; ++i) {
        vec4 neighbor = textureLod(mask, v_screen + reach * vec2(cos(i * 0.7854), sin(i * 0.7854)), 0);
        if (neighbor.a > color.a) color = neighbor;
    }
    result = vec4(color.rgb, 1) * color.a;
}
