#pragma once

#include <filesystem>
#include <utility>

#include <sheaf/profile/zone.hpp>

namespace sheaf::app {

/// Notices when a file is saved. A path that names no file never changes.
class FileWatch {
public:
    explicit FileWatch(std::filesystem::path path) : path_(std::move(path)), seen_(write_time()), reported_(seen_) {}

    /// True once for each change, when the file has stayed as it is for a moment, since a save may take several writes.
    bool changed() {
        if (Clock::now() < next_look_) return false;
        next_look_ = Clock::now() + std::chrono::milliseconds(150);
        const std::filesystem::file_time_type time = write_time();
        return std::exchange(seen_, time) == time && std::exchange(reported_, time) != time;
    }

private:
    std::filesystem::file_time_type write_time() const {
        std::error_code missing;
        return std::filesystem::last_write_time(path_, missing);
    }

    std::filesystem::path path_;
    std::filesystem::file_time_type seen_;
    std::filesystem::file_time_type reported_;
    Clock::time_point next_look_;
};

}  // namespace sheaf::app
