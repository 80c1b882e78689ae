#include <algorithm>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "assets/documents/node.hpp"

namespace sheaf {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): the depth is limited
DocumentNode from_element(const pugi::xml_node& element, int depth) {
    if (depth > max_document_depth) throw Error("is nested too deeply");
    DocumentNode node{.name = element.name()};
    for (const pugi::xml_attribute& attribute : element.attributes()) {
        node.children.push_back({.name = attribute.name(), .text = attribute.value()});
    }
    for (const pugi::xml_node& child : element.children()) {
        if (child.type() == pugi::node_element) {
            node.children.push_back(from_element(child, depth + 1));
        } else {
            node.text += child.value();
        }
    }
    return node;
}

}  // namespace

DocumentNode parse_xml(std::string_view bytes) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
    if (!result) {
        const auto line = std::ranges::count(bytes.substr(0, result.offset), '\n') + 1;
        throw Error(fmt::format("broken XML at line {}: {}", line, result.description()));
    }
    return from_element(document.document_element(), 0);
}

}  // namespace sheaf
