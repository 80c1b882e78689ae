#include "output_pattern.hpp"

#include <filesystem>
#include <map>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf::app {
namespace {

std::string replaced(std::string text, std::string_view field, std::string_view value) {
    for (std::size_t at = text.find(field); at != std::string::npos; at = text.find(field, at + value.size())) {
        text.replace(at, field.size(), value);
    }
    return text;
}

}  // namespace

std::string OutputPattern::file_for(const std::string& subject, int frame) const {
    constexpr std::string_view demo = "demo:";
    const std::string name =
        subject.starts_with(demo) ? subject.substr(demo.size()) : std::filesystem::path(subject).stem().string();
    return replaced(replaced(text, "{frame}", fmt::format("{:04}", frame)), "{name}", name);
}

void OutputPattern::check_distinct(const std::vector<std::string>& subjects) const {
    std::map<std::string, std::string> writers;
    for (const std::string& subject : subjects) {
        const auto [writer, is_first] = writers.emplace(file_for(subject), subject);
        if (is_first) continue;
        throw Error(writer->first, fmt::format("both {} and {} would be written there; several subjects need names "
                                               "that differ, and {{name}} in the file's",
                                               writer->second, subject));
    }
}

}  // namespace sheaf::app
