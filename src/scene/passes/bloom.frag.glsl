// One step down or up the bloom chain: four bilinear taps around the middle.
#include "bindings.glsl"

layout(binding = source_unit) uniform sampler2D source;

in vec2 v_screen;
layout(location = 0) out vec4 result;

void main() {
    vec2 step = 0.75 / textureSize(source, 0);
    result = vec4(0);
    for (int tap = 0; tap < 4; ++tap) {
        result += textureLod(source, v_screen + step * (2 * vec2(tap & 1, tap >> 1) - 1), 0) / 4;
    }
}
