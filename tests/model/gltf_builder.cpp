#include "gltf_builder.hpp"

#include <fmt/format.h>

namespace sheaf::testing {
namespace {

std::string after_comma(const std::string& members) {
    return members.empty() ? "" : ", " + members;
}

std::string word(std::size_t value) {
    return {reinterpret_cast<const char*>(&value), 4};
}

}  // namespace

GltfBuilder::GltfBuilder() {
    add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
}

int GltfBuilder::add(const std::string& name, const std::string& json) {
    arrays_[name].push_back(json);
    return static_cast<int>(arrays_[name].size()) - 1;
}

int GltfBuilder::add_view(std::string_view bytes, const std::string& members) {
    const std::size_t offset = buffer_.size();
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return add("bufferViews", fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", offset,
                                          bytes.size(), after_comma(members)));
}

int GltfBuilder::add_accessor_over(int view, const std::string& type, int component_type, std::size_t number_count,
                                   const std::string& members) {
    const std::map<std::string, int> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    return add("accessors",
               fmt::format(R"({{"bufferView": {}, "type": "{}", "componentType": {}, "count": {}{}}})", view, type,
                           component_type, number_count / widths.at(type), after_comma(members)));
}

void GltfBuilder::add_shown_primitive(const std::string& primitive, const std::string& node) {
    const int mesh = add("meshes", R"({"primitives": [{)" + primitive + "}]}");
    add("nodes", fmt::format(R"({{"mesh": {}{}}})", mesh, after_comma(node)));
}

std::string GltfBuilder::text(const std::string& uri) const {
    std::string json = fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}{}}}])",
                                   buffer_.size(), uri.empty() ? "" : R"(, "uri": ")" + uri + '"');
    for (const auto& [name, items] : arrays_) {
        json += fmt::format(fmt::runtime(name == "extensions" ? ",\n\"{}\": {{{}}}" : ",\n\"{}\": [{}]"), name,
                            fmt::join(items, ", "));
    }
    return json + "}";
}

std::string GltfBuilder::glb() const {
    std::string json = text("");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string chunks = word(json.size()) + "JSON" + json + word(buffer_.size()) + word(0x4e4942) + buffer_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace sheaf::testing
