#pragma once

#include <set>
#include <string>
#include <unordered_map>

namespace sheaf::watch {

/// Keeps the text that a `FrameProfile` points to.
class Names {
public:
    const char* keep(std::string_view text);

    /// "/path/to/file+0x1234" for the call that returns to `address`. The launcher looks its symbol up afterwards.
    const char* of_caller(const void* address);

private:
    std::set<std::string, std::less<>> texts_;
    std::unordered_map<const void*, const char*> callers_;
};

/// The path of this process's program.
std::string program_path();

}  // namespace sheaf::watch
