#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include <sheaf/core/color.hpp>

namespace sheaf {

/// A reference to an object is its id, as an integer. A file is a path that can be opened as it is.
using MapValue = std::variant<bool, std::int64_t, double, std::string, Color, std::filesystem::path>;

/// The custom properties of a map or of one of its parts. The members of a class are named "property.member".
struct MapProperties {
    std::map<std::string, MapValue, std::less<>> values{};

    bool contains(std::string_view name) const { return values.contains(name); }

    /// The property, or `absent`. An integer serves as any kind of number, and a float as `float` or `double`.
    /// Throws `Error` if it has another type.
    template <typename Value>
    Value get(std::string_view name, Value absent = {}) const {
        const auto found = values.find(name);
        if (found == values.end()) return absent;
        if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>) {
            if (const auto* whole = std::get_if<std::int64_t>(&found->second)) return static_cast<Value>(*whole);
            const auto* real = std::get_if<double>(&found->second);
            if (real && std::is_floating_point_v<Value>) return static_cast<Value>(*real);
        } else if (const auto* value = std::get_if<Value>(&found->second)) {
            return *value;
        }
        reject(name);
    }

private:
    [[noreturn]] void reject(std::string_view name) const;
};

}  // namespace sheaf
