#pragma once

#include <string>
#include <vector>

namespace sheaf::app {

/// A file name in which `{name}` stands for a subject's name and `{frame}` for a frame's number.
struct OutputPattern {
    std::string text;

    bool numbers_frames() const { return text.find("{frame}") != std::string::npos; }

    /// The name of "models/fox.glb" is "fox", and that of "demo:city" is "city". Frames have at least four digits.
    std::string file_for(const std::string& subject, int frame = 0) const;

    /// Throws `Error` if two of the subjects would be written to one file.
    void check_distinct(const std::vector<std::string>& subjects) const;
};

}  // namespace sheaf::app
