// Whether a box can be seen. Define EARLY or LATE to test it against the depth pyramid too.
#include "cull.glsl"

layout(std430, binding = pyramid_binding) readonly buffer Pyramid { float pyramid[]; };

// The box's half edges and centre in clip space.
mat4 to_clip(mat4 matrix, mat4x3 box) {
    return matrix * mat4(vec4(box[0], 0), vec4(box[1], 0), vec4(box[2], 0), vec4(box[3], 1));
}

bool in_frustum(mat4 box) {
    vec3 keep_w = vec3(1, 1, 0);  // the far plane is z = 0
    vec3 low = box[3].w * keep_w + box[3].xyz;
    vec3 high = box[3].w - box[3].xyz;
    for (int axis = 0; axis < 3; ++axis) {
        low += abs(box[axis].w * keep_w + box[axis].xyz);
        high += abs(box[axis].w - box[axis].xyz);
    }
    if (has_option(cull_for_shadow)) high.z = 0;
    vec3 slack = min(low, high) + abs(box[3].xyz) * 1e-4;
    return min(slack.x, min(slack.y, slack.z)) >= 0;
}

// Whether any of the pixels from `first` to `last` holds a depth behind `depth`.
bool shows_through(ivec2 first, ivec2 last, float depth) {
    ivec2 span = (last - first) >> pyramid_shift;
    // The finest level at which five texels or fewer cover the span.
    int level = max(findMSB(max(span.x, span.y)) - 1, 0);
    first >>= int(pyramid_shift) + level;
    last >>= int(pyramid_shift) + level;
    ivec2 layout_of_level = cull.pyramid_levels[level].xy;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (pyramid[layout_of_level.x + y * layout_of_level.y + x] <= depth) return true;
        }
    }
    return false;
}

// Tests a box against the pyramid, and gives `otherwise` where that has nothing to say.
bool unoccluded(mat4 box, bool otherwise) {
    vec3 low = vec3(1e30);
    vec3 high = vec3(-1e30);
    bool crosses_near_plane = false;
    for (int corner = 0; corner < 8; ++corner) {
        vec4 clip = box * vec4(vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2 - 1, 1);
        crosses_near_plane = crosses_near_plane || clip.z >= clip.w || clip.w <= 0;
        vec3 projected = clip.xyz / clip.w;
        low = min(low, projected);
        high = max(high, projected);
    }
    bool off_screen = any(greaterThan(low.xy, vec2(1))) || any(lessThan(high.xy, vec2(-1)));
    if (crosses_near_plane || off_screen) return otherwise;

    // The pixels whose centres the box may cover. With MSAA, any that it touches.
    float margin = has_option(cull_for_samples) ? 0.55 : 0.05;
    vec2 first = max(ceil((vec2(low.x, -high.y) + 1) / 2 * cull.pyramid_pixels - 0.5 - margin), 0);
    vec2 last = min(floor((vec2(high.x, -low.y) + 1) / 2 * cull.pyramid_pixels - 0.5 + margin), cull.pyramid_pixels - 1);
    return all(lessThanEqual(first, last)) && shows_through(ivec2(first), ivec2(last), high.z * 1.0001);
}

bool may_be_seen(mat4x3 box, bool never_occluded) {
    mat4 clip = to_clip(cull.frustum, box);
    if (has_option(cull_by_frustum) && !in_frustum(clip)) return false;
#if defined(EARLY)
    // A wrong guess costs time and never a pixel, since the late phase tests what is turned away here.
    // Where the old depth has nothing to say, what is large is drawn, for the rest to hide behind.
    vec2 half_size = abs(clip[0].xy) + abs(clip[1].xy) + abs(clip[2].xy);
    bool large = min(half_size.x, half_size.y) > 0.04 * clip[3].w;
    return never_occluded || (has_option(cull_has_history) ? unoccluded(to_clip(cull.occlusion, box), large) : large);
#elif defined(LATE)
    return never_occluded || unoccluded(to_clip(cull.occlusion, box), true);
#else
    return true;
#endif
}
