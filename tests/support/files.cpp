#include "support/files.hpp"

#include <cstdlib>
#include <random>

#include <sheaf/core/file.hpp>

namespace sheaf::testing {

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / ("sheaf-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

std::optional<std::filesystem::path> samples_folder() {
    const char* folder = std::getenv("SHEAF_SAMPLES");  // NOLINT(concurrency-mt-unsafe): no test sets it
    return folder ? std::optional<std::filesystem::path>(folder) : std::nullopt;
}

}  // namespace sheaf::testing
