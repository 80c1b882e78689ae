#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace sheaf {

struct WatchOptions {
    /// The program, which is looked for on the PATH, and its arguments.
    std::vector<std::string> command{};
    /// A file that is there is replaced only when the first frame is recorded.
    std::filesystem::path capture{};
    /// How many frames to let pass first.
    std::uint32_t skip = 0;
    /// Whether to let frames pass until this process, not the program, gets SIGUSR1.
    bool start_on_signal = false;
    /// After how many recorded frames to end the program; 0 lets it run.
    std::uint32_t frames = 0;
    /// One frame in this many has every call and pass measured; 0 chooses a number that keeps the cost low.
    std::uint32_t inspect_every = 0;
};

struct WatchResult {
    /// The program's, or 128 plus the number of the signal that ended it; 0 if `WatchOptions::frames` did.
    int exit_status = 0;
    std::uint64_t frames_presented = 0;
    /// If there are none, the capture was not written.
    std::uint64_t frames_recorded = 0;
};

/// Runs an unmodified OpenGL program and records its frames. Until it ends, this process, which must have one thread,
/// passes it the signals that it is sent and adopts its orphans.
/// Throws `Error` if the program cannot be started or the capture cannot be written.
WatchResult watch_program(const WatchOptions& options);

}  // namespace sheaf
