#pragma once

#include <sheaf/assets/image.hpp>
#include <sheaf/core/rect.hpp>

#include "support/matchers.hpp"
#include "support/process.hpp"

namespace sheaf::testing {

std::filesystem::path example_program(const std::string& name);

/// The last frame that a program shows under SHEAF_SNAPSHOT, on a virtual display and in `folder`.
Image snapshot_of(const std::filesystem::path& program, const ScratchFolder& folder);

/// Whether a small copy of `image` is like examples/pictures/`name`.png. The copy is left in the build tree's
/// pictures/.
::testing::AssertionResult looks_like_picture(const Image& image, const std::string& name);

/// Sends keys and clicks with xdotool.
void send_input(std::vector<std::string> words);

/// An example that runs in `folder` on a virtual display, with the mouse in its window.
class Playing {
public:
    Playing(const ScratchFolder& folder, const std::string& name, const std::vector<std::string>& arguments = {});

    /// These wait until it is so, and return false if it never is.
    bool says(const std::string& words) const;
    static bool shows(glm::ivec2 pixel, const ::testing::Matcher<Color>& color);
    bool shows_its_picture(glm::ivec2 size) const;

    Process& process() { return *process_; }

private:
    std::string name_;
    std::optional<Process> process_;
};

}  // namespace sheaf::testing
