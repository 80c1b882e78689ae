#include <sstream>

#include "snippets.hpp"
#include "support/process.hpp"

namespace sheaf::testing {
namespace {

/// The snippets of many pages as one file: each in a namespace, and in a function unless it is a whole program.
struct Anthology {
    void add(const std::filesystem::path& page) {
        for (const Snippet& snippet : snippets_of(page)) {
            body << "namespace snippet_" << ++count << " {\n" << (snippet.is_program() ? "" : "void run() {\n");
            body << "#line " << snippet.first_line << ' ' << page << '\n';
            std::istringstream lines(snippet.code);
            for (std::string line; std::getline(lines, line); body << '\n') {
                line.starts_with("#include") ? includes << line << '\n' : body << line;
            }
            body << (snippet.is_program() ? "}\n" : "}}\n");
        }
    }

    std::ostringstream includes;
    std::ostringstream body;
    int count = 0;
};

TEST(Manual, HasSnippetsThatCompile) {
    const std::filesystem::path source = SHEAF_SOURCE;
    Anthology anthology;
    for (const std::filesystem::path& folder : {source, source / "docs"}) {
        for (const auto& page : std::filesystem::directory_iterator(folder)) {
            if (page.path().extension() == ".md") anthology.add(page);
        }
    }
    EXPECT_GT(anthology.count, 15);

    const ScratchFolder folder;
    const Outcome outcome =
        run_program({SHEAF_COMPILER, "-std=c++20", "-fsyntax-only", "-Wno-return-type", "-I", source / "include",
                     "-include", source / "tests/examples/givens.hpp",
                     folder.write("snippets.cpp", anthology.includes.str() + anthology.body.str())});
    EXPECT_EQ(outcome.status, 0) << "A name that a snippet takes for granted goes in givens.hpp.\n" << outcome.err;
}

}  // namespace
}  // namespace sheaf::testing
