#pragma once

#include <cstdint>
#include <cstring>

#include "model/gltf/document.hpp"

namespace sheaf::gltf {

// Each function throws `Error` if the accessor is missing, has another shape, or reaches outside its data.

/// The numbers of an accessor whose elements have `width` components, whatever their type, with sparse values applied.
std::vector<float> read_floats(const Document& document, int accessor, int width);

/// An accessor of unsigned integers.
std::vector<std::uint32_t> read_indices(const Document& document, int accessor);

/// An accessor as glm vectors or matrices of floats.
template <typename Element>
std::vector<Element> read_elements(const Document& document, int accessor) {
    constexpr int width = sizeof(Element) / sizeof(float);
    const std::vector<float> floats = read_floats(document, accessor, width);
    std::vector<Element> elements(floats.size() / width);
    std::memcpy(static_cast<void*>(elements.data()), floats.data(), floats.size() * sizeof(float));
    return elements;
}

}  // namespace sheaf::gltf
