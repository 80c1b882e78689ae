#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

namespace sheaf {

using Clock = std::chrono::steady_clock;

inline double to_milliseconds(Clock::duration duration) {
    return std::chrono::duration<double, std::milli>(duration).count();
}

/// The name of a zone or pass. It must be a string literal, so that recording it copies nothing.
struct Label {
    consteval Label(const char* literal) : text(literal) {}  // NOLINT(google-explicit-constructor)
    const char* text;
};

/// Times the rest of the enclosing block, on any thread: `const sheaf::Zone zone("physics");`.
class Zone {
public:
    explicit Zone(Label name) : name_(name.text), start_(Clock::now()) {}
    ~Zone();
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;

private:
    const char* name_;
    Clock::time_point start_;
};

/// A zone that has ended.
struct ZoneTime {
    const char* name = "";
    /// Numbered from 0; a new thread may take the number of one that has ended.
    std::uint32_t thread = 0;
    Clock::time_point start{};
    Clock::time_point end{};
};

/// Appends the zones that have ended since the last call, from every thread. A device calls it as each frame ends.
/// Between two calls a thread keeps `zones_per_thread` zones and drops the rest.
void collect_zones(std::vector<ZoneTime>& zones);

inline constexpr std::size_t zones_per_thread = 16'384;

}  // namespace sheaf
