#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include <gtest/gtest.h>

namespace sheaf::testing {

/// A new, empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Writes a file in the folder and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// The folder of other people's files that SHEAF_SAMPLES names.
std::optional<std::filesystem::path> samples_folder();

}  // namespace sheaf::testing

/// Declares `samples`, the path of the sample files, or skips the test where there are none.
#define SHEAF_REQUIRE_SAMPLES()                                                          \
    if (!::sheaf::testing::samples_folder()) GTEST_SKIP() << "SHEAF_SAMPLES is not set"; \
    const std::filesystem::path samples = *::sheaf::testing::samples_folder()
