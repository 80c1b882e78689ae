// One workgroup builds every level above the base, which together are too small to be worth a dispatch each.
#include "pyramid.glsl"

layout(local_size_x = 256) in;

void main() {
    for (int level = 1; level < most_pyramid_levels && max(levels[level - 1].y, levels[level - 1].z) > 2; ++level) {
        ivec3 below = levels[level - 1].xyz;
        ivec3 here = levels[level].xyz;
        for (int texel = int(gl_LocalInvocationID.x); texel < here.y * here.z; texel += int(gl_WorkGroupSize.x)) {
            ivec2 first = 2 * ivec2(texel % here.y, texel / here.y);
            ivec2 last = min(first + 1, below.yz - 1);
            int top = below.x + first.y * below.y;
            int bottom = below.x + last.y * below.y;
            pyramid[here.x + texel] = min(min(pyramid[top + first.x], pyramid[top + last.x]),
                                          min(pyramid[bottom + first.x], pyramid[bottom + last.x]));
        }
        memoryBarrierBuffer();
        barrier();
    }
}
