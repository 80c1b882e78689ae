#include <algorithm>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>
#include <sheaf/voxel/block_types.hpp>

namespace sheaf {
namespace {

constexpr std::size_t most_blocks = 65'536;
constexpr std::size_t most_shape_quads = 1'024;

/// A type's blocks are numbered by top, in this order, and then by quarter turns.
constexpr std::array tops{BlockFace::up,   BlockFace::down,  BlockFace::east,
                          BlockFace::west, BlockFace::south, BlockFace::north};

int orientation_count(Turning turning) {
    constexpr std::array counts{1, 4, 24};
    return counts.at(static_cast<std::size_t>(turning));
}

bool stays_in_cell(const ShapeQuad& quad) {
    return std::ranges::all_of(quad.corners, [](glm::vec3 corner) {
        return glm::all(glm::lessThanEqual(glm::abs(corner - 0.5F), glm::vec3(0.5F)));
    });
}

bool is_whole_or_null(const std::shared_ptr<const Image>& image) {
    return !image || (image->size.x > 0 && image->size.y > 0 &&
                      image->pixels.size() == static_cast<std::size_t>(image->size.x) * image->size.y);
}

std::string_view fault_of(const BlockType& type) {
    if (type.name.empty() || type.name.size() > 255) return "needs a name of 1 to 255 bytes";
    if (type.glow < 0 || type.glow > full_light) return "needs a glow from 0 to 15";
    if (type.shape.size() > most_shape_quads) return "has a shape of over 1,024 quads";
    if (!std::ranges::all_of(type.shape, stays_in_cell)) return "has a shape that leaves its cell";
    if (!std::ranges::all_of(type.textures, is_whole_or_null)) return "has a texture that is empty or lacks pixels";
    return {};
}

BlockShape turned_shape(BlockShape shape, Orientation orientation) {
    const glm::mat3 rotation = orientation.rotation();
    for (ShapeQuad& quad : shape) {
        for (glm::vec3& corner : quad.corners) corner = rotation * (corner - 0.5F) + 0.5F;
        quad.normal = rotation * quad.normal;
    }
    return shape;
}

Bounds bounds_of_shape(const BlockShape& shape) {
    if (shape.empty()) return {glm::dvec3(0), glm::dvec3(1)};
    Bounds bounds;
    for (const ShapeQuad& quad : shape) {
        for (const glm::vec3 corner : quad.corners) bounds.add(corner);
    }
    return bounds;
}

}  // namespace

glm::mat3 Orientation::rotation() const {
    const glm::vec3 y = normal_of(top);
    glm::vec3 x = axis_of(top) == 0 ? glm::vec3(0, -y.x, 0) : glm::vec3(1, 0, 0);
    for (int turn = 0; turn < (quarter_turns & 3); ++turn) x = glm::cross(y, x);
    return {x, y, glm::cross(x, y)};
}

BlockTypes::BlockTypes() {
    add({.name = "air", .color = colors::transparent, .opacity = Opacity::translucent, .solid = false});
}

Block BlockTypes::add(BlockType type) {
    const int count = orientation_count(type.turning);
    std::string_view fault = fault_of(type);
    if (by_name_.contains(type.name)) fault = "is already defined";
    if (states_.size() + count > most_blocks) fault = "does not fit: there are 65,536 block numbers";
    if (!fault.empty()) throw Error(fmt::format("block type \"{}\" {}", printable(type.name), fault));

    const Block upright{static_cast<std::uint16_t>(states_.size())};
    for (int i = 0; i < count; ++i) {
        const Orientation orientation{tops[i / 4], i % 4};
        states_.push_back({.type = types_.size(),
                           .upright = upright,
                           .orientation = orientation,
                           .bounds = bounds_of_shape(turned_shape(type.shape, orientation)),
                           .fills_cell = type.opacity == Opacity::opaque && type.shape.empty()});
    }
    by_name_.emplace(type.name, upright);
    types_.push_back(std::move(type));
    return upright;
}

std::optional<Block> BlockTypes::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

Block BlockTypes::turned(Block block, Orientation orientation) const {
    const auto number = 4 * (std::ranges::find(tops, orientation.top) - tops.begin()) + (orientation.quarter_turns & 3);
    return {static_cast<std::uint16_t>(state(block).upright.id + number % orientation_count((*this)[block].turning))};
}

BlockShape BlockTypes::shape(Block block) const {
    return turned_shape((*this)[block].shape, orientation(block));
}

const BlockTypes::State& BlockTypes::state(Block block) const {
    if (block.id >= states_.size()) throw Error(fmt::format("block {} is not of any type in this world", block.id));
    return states_[block.id];
}

}  // namespace sheaf
