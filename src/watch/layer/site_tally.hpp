#pragma once

#include <vector>

#include <sheaf/profile/frame_profile.hpp>

#include "watch/layer/names.hpp"

namespace sheaf::watch {

/// A call of a hooked function.
struct Caller {
    const char* function = "";
    const void* return_address = nullptr;
};

/// Adds up a frame's calls by the place that they come from.
class SiteTally {
public:
    explicit SiteTally(CallKind kind) : kind_(kind) {}

    void add(const Caller& caller, double ms);

    /// Appends the few longest stalls or busiest draw sites to `sites`, and starts afresh.
    void conclude(std::vector<CallSite>& sites, Names& names);

private:
    struct Site {
        Caller caller;
        std::uint64_t calls = 0;
        double ms = 0;
    };

    CallKind kind_;
    std::vector<Site> sites_;
};

}  // namespace sheaf::watch
