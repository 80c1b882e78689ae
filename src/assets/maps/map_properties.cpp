#include <array>

#include <fmt/core.h>

#include <sheaf/assets/map_properties.hpp>

#include "assets/documents/node.hpp"

namespace sheaf {

void MapProperties::reject(std::string_view name) const {
    constexpr std::array types{"a bool", "an int", "a float", "a string", "a colour", "a file"};
    static_assert(types.size() == std::variant_size_v<MapValue>);
    throw Error(fmt::format("property {} is {}, which is not the type asked for", excerpt(name),
                            types.at(values.find(name)->second.index())));
}

}  // namespace sheaf
