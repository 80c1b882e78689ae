#include "watch/layer/site_tally.hpp"

#include <algorithm>
#include <ranges>

namespace sheaf::watch {

void SiteTally::add(const Caller& caller, double ms) {
    constexpr std::size_t most_sites = 128;
    auto site =
        std::ranges::find(sites_, caller.return_address, [](const Site& each) { return each.caller.return_address; });
    if (site == sites_.end()) {
        if (sites_.size() == most_sites) return;
        site = sites_.insert(site, {caller});
    }
    ++site->calls;
    site->ms += ms;
}

void SiteTally::conclude(std::vector<CallSite>& sites, Names& names) {
    constexpr std::size_t most_reported = 6;
    constexpr double shortest_stall_ms = 0.02;
    std::ranges::sort(sites_, std::greater(), [this](const Site& site) {
        return kind_ == CallKind::draw ? static_cast<double>(site.calls) : site.ms;
    });
    for (const auto& [caller, calls, ms] : sites_ | std::views::take(most_reported)) {
        if (kind_ == CallKind::stall && ms < shortest_stall_ms) break;
        sites.push_back({kind_, caller.function, names.of_caller(caller.return_address), calls, ms});
    }
    sites_.clear();
}

}  // namespace sheaf::watch
