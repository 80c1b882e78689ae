// Each thread finds the farthest depth in one block of pixels. Depth is reversed, so that is the least.
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const int block = 1 << pyramid_shift;

#ifdef MULTISAMPLED
layout(binding = source_unit) uniform sampler2DMS depth;

float farthest_of_four(ivec2 first) {
    float farthest = 1;
    for (int i = 0; i < 4 * textureSamples(depth); ++i) {
        ivec2 pixel = min(first + ivec2(i & 1, (i >> 1) & 1), textureSize(depth) - 1);
        farthest = min(farthest, texelFetch(depth, pixel, i >> 2).r);
    }
    return farthest;
}
#else
layout(binding = source_unit) uniform sampler2D depth;

float farthest_of_four(ivec2 first) {
    vec4 four = textureGather(depth, vec2(first + 1) / textureSize(depth, 0));
    return min(min(four.x, four.y), min(four.z, four.w));
}
#endif

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, levels[0].yz))) return;
    float farthest = 1;
    for (int y = 0; y < block; y += 2) {
        for (int x = 0; x < block; x += 2) farthest = min(farthest, farthest_of_four(texel * block + ivec2(x, y)));
    }
    pyramid[texel.y * levels[0].y + texel.x] = farthest;
}
