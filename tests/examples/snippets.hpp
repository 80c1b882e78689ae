#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include <sheaf/core/file.hpp>

namespace sheaf::testing {

/// A block of C++ in a Markdown page.
struct Snippet {
    std::ptrdiff_t first_line = 0;
    std::string code;

    bool is_program() const { return code.find("int main(") != std::string::npos; }
};

inline std::vector<Snippet> snippets_of(const std::filesystem::path& page) {
    constexpr std::string_view opening = "```cpp\n";
    const std::string text = read_file(page);
    std::vector<Snippet> snippets;
    for (std::size_t start = text.find(opening); start != std::string::npos; start = text.find(opening, start)) {
        start += opening.size();
        snippets.push_back({std::ranges::count(std::string_view(text).substr(0, start), '\n') + 1,
                            text.substr(start, text.find("```", start) - start)});
    }
    return snippets;
}

}  // namespace sheaf::testing
