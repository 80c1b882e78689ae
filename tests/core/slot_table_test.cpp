#include "core/slot_table.hpp"

#include "support/matchers.hpp"

namespace sheaf::testing {
namespace {

using Thing = Handle<struct ThingTag>;

TEST(SlotTable, ReusesAnIndexWithoutRevivingItsHandles) {
    SlotTable<Thing, int> table("thing", "shelf");
    const Thing first = table.insert(1);
    Thing latest = first;
    for (int i = 0; i < 70'000; ++i) {
        table.erase(latest);
        latest = table.insert(i);
        ASSERT_FALSE(table.contains(first));
    }
    EXPECT_EQ(table[latest], 69'999);
    EXPECT_LE(table.extent(), 3U);
}

TEST(SlotTable, SaysWhatIsWrongWithAHandle) {
    SlotTable<Thing, int> table("thing", "shelf");
    SlotTable<Thing, int> other("thing", "shelf");
    const Thing gone = table.insert(1);
    table.erase(gone);
    table.insert(2);
    EXPECT_THAT([&] { table[gone]; }, fails_with("stale"));
    EXPECT_THAT([&] { table[{}]; }, fails_with("empty"));
    EXPECT_THAT([&] { table[other.insert(3)]; }, fails_with("the thing belongs to another shelf"));
}

}  // namespace
}  // namespace sheaf::testing
