#pragma once

// The tables that shaders read, as layouts.glsl declares them. A test checks the two against each other.

#include <array>
#include <limits>

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/glm.hpp>

#include <sheaf/core/color.hpp>

#include "scene/bindings.hpp"

namespace sheaf::scene {

inline constexpr std::uint32_t no_index = std::numeric_limits<std::uint32_t>::max();

/// Base colour, metallic and roughness, normal, occlusion, emissive.
inline constexpr std::size_t texture_slots = 5;

struct GpuVertex {
    glm::vec3 position;
    glm::i16vec4 normal;  ///< for a box, which corner this is
    glm::vec2 uv;
    glm::u16vec4 color;    ///< linear
    std::uint32_t extras;  ///< where its tangent, second UV, joints, weights and morph targets start
};

/// One mesh of one object.
struct GpuInstance {
    /// The rows of its matrix. With `position_low` they give the position to about 14 digits.
    std::array<glm::vec4, 3> rows{};
    glm::vec3 position_low{0};
    Color color{};
    std::uint32_t batch = 0;
    std::uint32_t material = 0;
    std::uint32_t pose = 0;   ///< where its bounds, morph weights and joints start, or 0
    std::uint32_t flags = 0;  ///< 0 for one that nothing shows
    glm::uvec2 object{0};
    Color light{};               ///< local light, and sky light in alpha
    std::uint32_t drawn_in = 0;  ///< written by the GPU: the last cull that drew it early
    glm::vec4 data{0};
};

/// One level of one mesh under one kind of state: what becomes one indirect command.
struct GpuBatch {
    glm::vec3 center{0};
    float reach = 0;
    glm::vec3 extent{0};
    /// The error of the next batch, which is the next level.
    float coarser_error = std::numeric_limits<float>::max();
    glm::vec3 facing{0};  ///< the way that every triangle faces, or zero
    std::uint32_t triangles = 0;
    std::uint32_t index_count = 0;
    std::uint32_t first_index = 0;
    std::uint32_t base_vertex = 0;
    std::uint32_t to_shadow = 0;  ///< how far on the first level lies that a shadow draws
    std::uint32_t bucket = 0;
    std::uint32_t shadow_bucket = 0;
    std::uint32_t visible = 0;       ///< counted and reset by the GPU
    std::uint32_t first_record = 0;  ///< written by the GPU
};

struct GpuMaterial {
    glm::vec4 color{1};
    glm::uvec3 surface{0};  ///< see `Record::surface` in layouts.glsl
    std::uint32_t unused = 0;
    glm::uvec4 layers{0};  ///< a byte for each slot
    /// Two rows for each slot, which take (first UV, second UV) to its coordinates...
    std::array<glm::vec4, 2 * texture_slots> uv_rows{};
    /// ...and what is then added, in xy.
    std::array<glm::vec4, texture_slots> uv_offsets{};
};

/// Instances that lie near each other, and are culled together first.
struct GpuGroup {
    glm::vec4 min{0};  ///< w is 1 if a member is never occluded
    glm::vec4 max{0};
    std::array<std::uint32_t, group_size> members{};  ///< `no_index` where there is none
};

/// What the cull writes for each instance that it keeps, and the vertex shader reads as attributes.
struct GpuRecord {
    std::array<glm::vec4, 3> rows;
    glm::vec4 color;
    glm::uvec4 link;
    glm::uvec4 surface;
};

}  // namespace sheaf::scene
