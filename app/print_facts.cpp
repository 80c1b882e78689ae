#include "print_facts.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sheaf/core/printable.hpp>

namespace sheaf::app {
namespace {

std::string text_of(const auto& value) {
    return fmt::format("{}", value);
}

std::string text_of(double value) {
    return fmt::format("{:.6g}", value);
}

template <typename Element>
std::string text_of(const std::vector<Element>& elements) {
    std::vector<std::string> texts(elements.size());
    std::ranges::transform(elements, texts.begin(), [](const Element& element) { return text_of(element); });
    return fmt::format("{}", fmt::join(texts, ", "));
}

}  // namespace

void print_as_json(const subjects::Facts& facts) {
    using Json = nlohmann::ordered_json;
    Json object = Json::object();
    for (const subjects::Fact& fact : facts) {
        std::string pointer = "/" + fact.key;
        std::ranges::replace(pointer, '.', '/');
        std::visit([&](const auto& value) { object[Json::json_pointer(pointer)] = value; }, fact.value);
    }
    fmt::print("{}\n", object.dump(-1, ' ', true, Json::error_handler_t::replace));
}

void print_as_text(const subjects::Facts& facts) {
    for (const subjects::Fact& fact : facts) {
        std::string label = fact.key;
        std::ranges::replace_if(label, [](char c) { return c == '.' || c == '_'; }, ' ');
        const std::string text = std::visit([](const auto& value) { return text_of(value); }, fact.value);
        if (!text.empty()) fmt::print("{:<19} {}\n", label, printable(text));
    }
}

}  // namespace sheaf::app
