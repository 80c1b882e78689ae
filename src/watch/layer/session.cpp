#include "watch/layer/session.hpp"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "profile/capture_encoder.hpp"

namespace sheaf::watch {
namespace {

Control* map_control() {
    const char* path = std::getenv(control_variable);  // NOLINT(concurrency-mt-unsafe): the driver reads it as freely
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (file < 0) return nullptr;
    // If the launcher is gone, another process may have taken its number, and the path may name any file.
    const bool fits = lseek(file, 0, SEEK_END) == sizeof(Control);
    void* memory = fits ? mmap(nullptr, sizeof(Control), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    return memory == MAP_FAILED ? nullptr : static_cast<Control*>(memory);
}

}  // namespace

Session* Session::get() {
    static Session* session = []() -> Session* {
        Control* control = map_control();
        // The child of a fork must not write its copy of the frames that are still waiting.
        pthread_atfork(nullptr, nullptr, [] { session = nullptr; });
        return control ? new Session(*control) : nullptr;
    }();
    return session;
}

bool Session::ends_frame(std::uintptr_t surface) {
    const std::scoped_lock lock(mutex_);
    if (pacing_surface_ != 0 && surface != pacing_surface_ && swapped_this_frame_.insert(surface).second) return false;
    pacing_surface_ = surface;
    swapped_this_frame_.clear();
    return true;
}

std::optional<Clock::time_point> Session::count_frame(Clock::time_point end) {
    const std::scoped_lock lock(mutex_);
    ++control_.frames_presented;
    const Clock::time_point start = std::exchange(last_end_, end);
    if (recording_) return start;
    if (++frames_ >= control_.skip && control_.may_start) {
        pid_t nobody = 0;
        recording_ = control_.recorder.compare_exchange_strong(nobody, getpid());
    }
    return std::nullopt;
}

void Session::open(const CaptureInfo& info) {
    const std::scoped_lock lock(mutex_);
    origin_ = last_end_;
    encode_header(text_, info);
}

void Session::write(const FrameProfile& frame) {
    const std::scoped_lock lock(mutex_);
    if (!recording_) return;
    encode_frame(text_, frame, origin_);
    const int program_errno = errno;
    if (flush()) {
        ++control_.frames_recorded;
    } else {
        control_.write_failure = errno;
    }
    errno = program_errno;
    recording_ = control_.write_failure == 0 && !control_.has_enough_frames();
}

/// Each frame goes to the system at once, so that killing the program loses none that was written.
bool Session::flush() {
    if (file_ < 0) file_ = ::open(control_.capture_path.data(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file_ < 0) return false;
    while (!text_.empty()) {
        const ssize_t written = ::write(file_, text_.data(), text_.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) text_.erase(0, written);
    }
    return true;
}

void Session::end_program_if_done() {
    if (recording_ || control_.frames == 0 || control_.recorder != getpid()) return;
    constexpr std::chrono::seconds grace(2);
    const Clock::time_point now = Clock::now();
    std::unique_lock lock(mutex_);
    if (asked_to_end_ && now - *asked_to_end_ > grace) _exit(0);
    if (asked_to_end_) return;
    asked_to_end_ = now;
    lock.unlock();  // the program's handler may call exit, which writes the frames that are waiting
    kill(getpid(), SIGTERM);
}

}  // namespace sheaf::watch
