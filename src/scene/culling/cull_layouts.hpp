#pragma once

// The blocks of cull.glsl.

#include "scene/content/layouts.hpp"

namespace sheaf::scene {

struct CullBlock {
    glm::mat4 frustum{1};
    glm::mat4 occlusion{1};
    glm::vec4 origin_high{0};
    glm::vec4 origin_low{0};
    glm::vec4 eye{0};
    std::array<glm::ivec4, most_pyramid_levels> pyramid_levels{};
    glm::vec2 pyramid_pixels{0};
    float tolerance = 0;
    std::uint32_t options = 0;
    std::uint32_t required_flags = 0;
    std::uint32_t excluded_flags = 0;
    std::uint32_t view_mask = 0;
    std::uint32_t stamp = 0;
    std::uint32_t group_count = 0;
    std::uint32_t first_immediate = 0;
    std::uint32_t instance_end = 0;
    std::uint32_t listed_count = 0;
};

/// The `Work` block, up to its buckets.
struct WorkHeader {
    glm::uvec3 group_dispatch{0, 1, 1};
    std::uint32_t entry_count = 0;
    glm::uvec3 entry_dispatch{0, 1, 1};
    std::uint32_t record_count = 0;
    std::uint32_t triangle_count = 0;
    std::uint32_t padding = 0;
};

struct WorkBucket {
    std::uint32_t count = 0;
    std::uint32_t first = 0;
};

using Entry = glm::uvec3;

}  // namespace sheaf::scene
