#include <sheaf/core/switches.hpp>

#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

TEST(Switches, AreTurnedOffByName) {
    Switches switches;
    switches.turn_off("state-cache");
    EXPECT_EQ(switches, Switches{.state_cache = false});
    switches.turn_off("all");
    EXPECT_EQ(switches, Switches::plain());
    EXPECT_EQ(switches.effective_culling(), Culling::none);
    EXPECT_THAT([&] { switches.turn_off("bathing"); }, fails_with("'bathing'; choose from batching, "));
}

}  // namespace
}  // namespace sheaf::testing
