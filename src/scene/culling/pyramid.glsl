#include "bindings.glsl"

layout(std140, binding = pass_binding) uniform Levels { ivec4 levels[most_pyramid_levels]; };  // first texel, width, height
layout(std430, binding = pyramid_binding) coherent buffer Pyramid { float pyramid[]; };
