#include <sheaf/profile/zone.hpp>

#include "harness/workload.hpp"

namespace sheaf::bench {
namespace {

constexpr int zone_count = 10'000;

class Zones final : public Contender {
public:
    explicit Zones(const Setup& /*setup*/) {}

    void prepare(int /*frame*/) override {
        collected_.clear();
        collect_zones(collected_);
    }

    void run(int /*frame*/) override {
        for (int i = 0; i < zone_count; ++i) const Zone zone("work");
    }

private:
    std::vector<ZoneTime> collected_;
};

/// The least that timing a block can cost.
class ClockPairs final : public Contender {
public:
    explicit ClockPairs(const Setup& /*setup*/) {}

    void run(int /*frame*/) override {
        for (int i = 0; i < zone_count; ++i) {
            const Clock::time_point start = Clock::now();
            total_ += Clock::now() - start;
        }
    }

private:
    Clock::duration total_{};
};

const AddWorkload zone_workload({.name = "zone",
                                 .about = "10,000 empty CPU zones, beside as many pairs of clock reads",
                                 .modes = {Mode::cpu}});
const AddContender sheaf_zones("zone", "sheaf", make<Zones>());
const AddContender clock_pairs("zone", "clock", make<ClockPairs>());

}  // namespace
}  // namespace sheaf::bench
