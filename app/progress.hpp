#pragma once

#include <chrono>
#include <string>

#include <fmt/core.h>

#include <sheaf/core/printable.hpp>
#include <sheaf/core/terminal.hpp>

namespace sheaf::app {

/// A line on a terminal that counts the frames of a subject, and is wiped at the end. Files and pipes get nothing.
class Progress {
public:
    Progress(const std::string& subject, int frames) : subject_(printable(subject)), frames_(frames) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

    /// `frame` counts from 0.
    void begin_frame(int frame) {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_due_ || !standard_error_is_terminal()) return;
        next_due_ = now + std::chrono::milliseconds(200);
        shown_ = true;
        fmt::print(stderr, "\r{}: frame {} of {}\x1b[K", subject_, frame + 1, frames_);
    }

private:
    std::string subject_;
    int frames_;
    std::chrono::steady_clock::time_point next_due_;
    bool shown_ = false;
};

}  // namespace sheaf::app
