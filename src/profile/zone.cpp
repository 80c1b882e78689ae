#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <utility>

#include <sheaf/profile/zone.hpp>

namespace sheaf {
namespace {

/// A queue from one thread to whoever collects. The thread takes no lock.
struct ThreadLog {
    std::array<ZoneTime, zones_per_thread> zones;
    std::atomic<std::size_t> written = 0;
    std::atomic<std::size_t> collected = 0;
    std::atomic<bool> leased = false;
};

struct ThreadLogs {
    std::mutex mutex;
    std::deque<ThreadLog> logs;
};

ThreadLogs& thread_logs() {
    static auto* const logs = new ThreadLogs;  // never freed: a thread may end a zone while the program exits
    return *logs;
}

thread_local ThreadLog* this_thread_log = nullptr;

/// Holds a log for the life of a thread, so that threads that come and go do not use up memory.
class LogLease {
public:
    LogLease() {
        auto& [mutex, logs] = thread_logs();
        const std::scoped_lock lock(mutex);
        const auto idle = std::ranges::find_if(logs, [](const ThreadLog& log) { return !log.leased; });
        this_thread_log = idle == logs.end() ? &logs.emplace_back() : &*idle;
        this_thread_log->leased = true;
    }
    ~LogLease() { std::exchange(this_thread_log, nullptr)->leased = false; }
    LogLease(const LogLease&) = delete;
    LogLease& operator=(const LogLease&) = delete;
};

}  // namespace

Zone::~Zone() {
    const Clock::time_point end = Clock::now();
    if (!this_thread_log) [[unlikely]] {
        thread_local const LogLease lease;
        if (!this_thread_log) return;  // the thread is ending, and has given its log back
    }
    ThreadLog& log = *this_thread_log;
    const std::size_t written = log.written.load(std::memory_order_relaxed);
    if (written - log.collected.load(std::memory_order_acquire) == zones_per_thread) return;
    log.zones[written % zones_per_thread] = {.name = name_, .start = start_, .end = end};
    log.written.store(written + 1, std::memory_order_release);
}

void collect_zones(std::vector<ZoneTime>& zones) {
    auto& [mutex, logs] = thread_logs();
    const std::scoped_lock lock(mutex);
    std::uint32_t thread = 0;
    for (ThreadLog& log : logs) {
        const std::size_t written = log.written.load(std::memory_order_acquire);
        for (std::size_t next = log.collected; next < written; ++next) {
            zones.emplace_back(log.zones[next % zones_per_thread]).thread = thread;
        }
        log.collected.store(written, std::memory_order_release);
        ++thread;
    }
}

}  // namespace sheaf
