#pragma once

#include <algorithm>
#include <vector>

#include <glm/gtc/type_ptr.hpp>

#include <sheaf/core/error.hpp>

namespace sheaf::gltf {

/// A JSON array as a glm vector or matrix of doubles, or `fallback` if it is empty. Throws `Error` for a wrong length.
template <typename Vector>
Vector vector_or(const std::vector<double>& numbers, Vector fallback) {
    if (!numbers.empty() && numbers.size() * sizeof(double) != sizeof(Vector)) {
        throw Error("a vector, colour or matrix has the wrong length");
    }
    std::ranges::copy(numbers, glm::value_ptr(fallback));
    return fallback;
}

}  // namespace sheaf::gltf
