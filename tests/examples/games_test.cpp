#include <sstream>

#include <sheaf/voxel/terrain.hpp>
#include <sheaf/voxel/world_store.hpp>

#include "playing.hpp"

namespace sheaf::testing {
namespace {

using ::testing::Not;

constexpr Color selected_item = Color::hex(0xf28c38);
constexpr glm::ivec2 first_item{290, 190};

/// The platformer's steps are fixed, so keys that are held from its first step always give the same run.
TEST(Platformer, IsWonByRunningAndJumping) {
    const ScratchFolder folder;
    Playing playing(folder, "platformer");
    ASSERT_TRUE(Playing::shows(first_item, selected_item));
    EXPECT_TRUE(playing.shows_its_picture({768, 432}));
    send_input({"keydown", "Right", "keydown", "space", "key", "Return"});
    EXPECT_TRUE(playing.says("coin 3\n"));
    EXPECT_TRUE(playing.says("won\n")) << playing.process().out();
    send_input({"keyup", "Right", "keyup", "space"});
    ASSERT_TRUE(Playing::shows(first_item, selected_item));
    send_input({"key", "Down", "key", "Return"});
    EXPECT_EQ(playing.process().wait().status, 0);
}

TEST(Platformer, LosesAHeartToASlimeAndPauses) {
    constexpr glm::ivec2 third_heart{72, 24};
    constexpr Color heart = Color::hex(0xe8434f);
    const ScratchFolder folder;
    const Playing playing(folder, "platformer");
    ASSERT_TRUE(Playing::shows(first_item, selected_item));
    send_input({"key", "Return"});
    EXPECT_TRUE(Playing::shows(third_heart, heart));
    send_input({"keydown", "Right"});
    EXPECT_TRUE(playing.says("coin 3\nouch"));
    send_input({"keyup", "Right"});
    EXPECT_TRUE(Playing::shows(third_heart, Not(heart)));
    send_input({"key", "Escape"});
    EXPECT_TRUE(Playing::shows(first_item, selected_item));
}

/// The three numbers after the last `words` in `log`.
glm::dvec3 place_after(const std::string& words, const std::string& log) {
    glm::dvec3 place{0};
    std::istringstream(log.substr(log.rfind(words) + words.size())) >> place.x >> place.y >> place.z;
    return place;
}

/// The sandbox with a short view, once it shows its crosshair.
class Building : public Playing {
public:
    explicit Building(const ScratchFolder& folder) : Playing(folder, "sandbox", {"test.world", "48"}) {
        EXPECT_TRUE(shows({400, 225}, colors::white));
    }

    /// Saves, and returns where the player's feet are. It also shows that all earlier input has been handled.
    glm::dvec3 save() {
        const std::size_t before = process().out().size();
        send_input({"key", "F5"});
        EXPECT_TRUE(eventually([&] {
            const std::string log = process().out();
            return log.find("saved", before) != std::string::npos && log.ends_with('\n');
        }));
        return place_after("saved", process().out());
    }

    void come_to_rest() {
        EXPECT_TRUE(eventually([&] {
            const glm::dvec3 before = save();
            return save() == before;
        }));
    }

    std::string quit() {
        send_input({"key", "Escape"});
        const Outcome outcome = process().wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    }
};

std::string block_saved_at(const ScratchFolder& folder, glm::ivec3 cell) {
    BlockTypes types;
    TerrainBlocks::add_to(types);
    const WorldStore store(folder / "test.world", types, WorldAccess::read);
    return types[store.chunks(CellBox::of(chunk_of(cell))).at(0).chunk->get(within_chunk(cell))].name;
}

TEST(Sandbox, KeepsWhatIsBuiltAndWhereThePlayerStands) {
    const ScratchFolder folder;
    Building first(folder);
    first.come_to_rest();
    EXPECT_TRUE(first.shows_its_picture({800, 450}));
    const glm::dvec3 start = first.save();
    send_input({"keydown", "w", "keydown", "space"});
    EXPECT_TRUE(eventually([&] { return first.save().x > start.x + 2; }));
    send_input({"keyup", "w", "keyup", "space", "mousemove_relative", "0", "150"});
    first.come_to_rest();

    send_input({"click", "1"});
    ASSERT_TRUE(first.says("air at"));
    send_input({"key", "2", "click", "3"});
    ASSERT_TRUE(first.says("bricks at"));
    const std::string log = first.quit();
    EXPECT_EQ(block_saved_at(folder, place_after("bricks at", log)), "bricks");

    Building second(folder);
    EXPECT_THAT(second.save(), near_point(place_after("saved", log), 0.01));
    send_input({"click", "1"});
    ASSERT_TRUE(second.says("air at"));
    EXPECT_EQ(place_after("air at", second.quit()), place_after("bricks at", log));
}

}  // namespace
}  // namespace sheaf::testing
