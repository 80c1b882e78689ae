#pragma once

#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "watch/control.hpp"

namespace sheaf::watch {

/// A program and the processes that it starts.
class Family {
public:
    /// Starts the program with this process's signal mask and `environment`. Throws `Error` if it cannot.
    Family(const std::vector<std::string>& command, const std::vector<std::string>& environment, Control& control);
    ~Family();
    Family(const Family&) = delete;
    Family& operator=(const Family&) = delete;

    /// Waits for the program, and for the process that records if that is another. Returns the program's exit status.
    int wait();

    /// Whether the process that recorded is known to have been ended by a signal.
    bool recorder_was_killed() const { return recorder_was_killed_; }

private:
    /// Returns whether any child is left.
    bool reap();
    void handle(const siginfo_t& signal);
    bool others_are_done() const;
    bool recorder_lives() const;

    Control& control_;
    sigset_t handled_{};
    sigset_t old_mask_{};
    pid_t program_ = 0;
    std::optional<int> exit_status_;
    std::chrono::steady_clock::time_point program_end_;
    bool recorder_was_killed_ = false;
    bool interrupted_ = false;
};

}  // namespace sheaf::watch
