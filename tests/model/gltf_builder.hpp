#pragma once

#include <map>
#include <string>
#include <vector>

#include <sheaf/model/gltf.hpp>

#include "support/files.hpp"

namespace sheaf::testing {

/// Writes small glTF files. It starts with accessor 0, the corners of the unit square in the order of a strip.
class GltfBuilder {
public:
    GltfBuilder();

    /// Appends JSON to the top-level array `name`, and returns its index there.
    int add(const std::string& name, const std::string& json);

    /// Adds a buffer view with any further JSON `members`, and returns its index.
    int add_view(std::string_view bytes, const std::string& members = "");

    /// Adds an accessor of a `type` such as "VEC3" with any further JSON `members`, and returns its index.
    template <typename Number>
    int add_accessor(const std::string& type, const std::vector<Number>& numbers, const std::string& members = "") {
        const int integer_type = (sizeof(Number) == 1 ? 5120 : 5122) + (std::is_unsigned_v<Number> ? 1 : 0);
        const int view = add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
        return add_accessor_over(view, type, std::is_integral_v<Number> ? integer_type : 5126, numbers.size(), members);
    }

    /// Adds a mesh of one primitive and a node that shows it; the arguments are the members of each.
    void add_shown_primitive(const std::string& primitive = R"("attributes": {"POSITION": 0}, "mode": 5)",
                             const std::string& node = "");

    /// The file in binary form.
    std::string glb() const;

    /// The file as text, with its buffer at `uri`.
    std::string text(const std::string& uri) const;

    const std::string& buffer() const { return buffer_; }
    const ScratchFolder& folder() const { return folder_; }

    ModelData read() const { return read_gltf(folder_.write("model.glb", glb())); }

private:
    int add_accessor_over(int view, const std::string& type, int component_type, std::size_t number_count,
                          const std::string& members);

    ScratchFolder folder_;
    std::map<std::string, std::vector<std::string>> arrays_;
    std::string buffer_;
};

}  // namespace sheaf::testing
