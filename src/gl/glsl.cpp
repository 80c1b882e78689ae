#include "gl/glsl.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

namespace sheaf::gl {
namespace {

/// Some drivers leave the source number out of their log, so each file also gets its own range of line numbers.
constexpr std::size_t lines_per_file = 100'000;

const EmbeddedFile& find_shader_file(std::string_view name, std::span<const EmbeddedFiles> libraries) {
    for (const EmbeddedFiles files : libraries) {
        if (const auto file = std::ranges::find(files, name, &EmbeddedFile::name); file != files.end()) return *file;
    }
    throw Error(fmt::format("no shader file is named '{}'", name));
}

// NOLINTNEXTLINE(misc-no-recursion): each file is included once, which bounds the depth
void append_shader_file(ShaderText& text, std::string_view name, std::span<const EmbeddedFiles> libraries) {
    if (std::ranges::find(text.files, name) != text.files.end()) return;
    const EmbeddedFile& file = find_shader_file(name, libraries);
    text.files.push_back(file.name);
    std::size_t next_line = text.files.size() * lines_per_file + 1;
    text.code += fmt::format("#line {}\n", next_line);

    constexpr std::string_view directive = "#include \"";
    std::istringstream lines{std::string(file.bytes)};
    for (std::string line; std::getline(lines, line);) {
        ++next_line;
        if (line.starts_with(directive)) {
            append_shader_file(text, line.substr(directive.size(), line.rfind('"') - directive.size()), libraries);
            line = fmt::format("#line {}", next_line);
        }
        text.code += line + '\n';
    }
}

}  // namespace

ShaderText assemble_shader(std::string_view main_file, std::string_view defines,
                           std::span<const EmbeddedFiles> libraries) {
    ShaderText text{.code = fmt::format("#version 450 core\n{}\n", defines), .files = {}};
    append_shader_file(text, main_file, libraries);
    return text;
}

std::string ShaderText::explain(std::string_view log) const {
    std::string result;
    std::istringstream lines{std::string(log)};
    for (std::string line; std::getline(lines, line);) {
        if (line.empty()) continue;
        // Mesa writes "0:12(3): error", NVIDIA "0(12) : error" and AMD "ERROR: 0:12: ".
        const std::size_t start = std::min({line.find("0:"), line.find("0("), line.size()}) + 2;
        std::size_t number = 0;
        if (start < line.size()) std::from_chars(&line[start], line.data() + line.size(), number);
        if (const std::size_t file = number / lines_per_file; file >= 1 && file <= files.size()) {
            line = fmt::format("{}:{}{}", files[file - 1], number % lines_per_file,
                               line.substr(std::min(line.find(':', start), line.size())));
        }
        result += (result.empty() ? "" : "; ") + line;
    }
    return result;
}

}  // namespace sheaf::gl
