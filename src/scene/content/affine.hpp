#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include <sheaf/core/bounds.hpp>
#include <sheaf/core/transform.hpp>

namespace sheaf::scene {

/// A transform whose position alone is in doubles.
struct Affine {
    glm::mat3 basis{1};
    glm::dvec3 position{0};

    static Affine of(const Transform& transform) { return {transform.basis(), transform.position}; }
    static Affine of(const glm::mat4& matrix) { return {glm::mat3(matrix), glm::dvec3(matrix[3])}; }

    glm::dmat4 matrix() const {
        glm::dmat4 result{glm::dmat3(basis)};
        result[3] = {position, 1};
        return result;
    }

    Affine operator*(const Affine& inner) const {
        return {basis * inner.basis, position + glm::dmat3(basis) * inner.position};
    }
};

/// A position as the sum of two floats, which a shader can subtract from another without losing what matters.
struct SplitPosition {
    explicit SplitPosition(const glm::dvec3& position) {
        // Cut with a mask, since GCC 12's vectoriser drops a conversion to float and back.
        constexpr std::uint64_t float_bits = ~std::uint64_t{0} << 29U;
        for (int axis = 0; axis < 3; ++axis) {
            const auto cut = std::bit_cast<double>(std::bit_cast<std::uint64_t>(position[axis]) & float_bits);
            high[axis] = static_cast<float>(cut);
            low[axis] = static_cast<float>(position[axis] - cut);
        }
    }

    glm::vec3 high{};
    glm::vec3 low{};
};

/// A box in some mesh's own space.
struct LocalBox {
    glm::vec3 center{0};
    glm::vec3 extent{0};

    static LocalBox of(const Bounds& bounds) {
        return bounds.empty() ? LocalBox{} : LocalBox{bounds.center(), bounds.size() / 2.0};
    }
};

/// A box in the world in floats, rounded outwards. It starts empty.
struct WorldBox {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    static WorldBox everything() { return {glm::vec3(-1e30F), glm::vec3(1e30F)}; }

    bool empty() const { return min.x > max.x; }
    glm::vec3 center() const { return (min + max) / 2.0F; }

    void add(const WorldBox& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
};

}  // namespace sheaf::scene
