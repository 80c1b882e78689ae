// A block sandbox in an endless world, which is kept with the player's place in one file.
//
//     sandbox [FILE.world] [VIEW DISTANCE IN METRES]

#include <algorithm>
#include <iostream>

#include <sheaf/core/error.hpp>
#include <sheaf/platform/window.hpp>
#include <sheaf/voxel/terrain.hpp>
#include <sheaf/voxel_view/voxel_view.hpp>

#include "hotbar.hpp"
#include "player.hpp"

namespace sandbox {
namespace {

/// The first shore east of the origin.
glm::dvec3 find_spawn(const sheaf::Terrain& terrain) {
    double x = 0.5;
    while (std::abs(terrain.height_at(x, 0.5) - 5) > 2) x += 4;
    return {x, terrain.height_at(x, 0.5) + 2, 0.5};
}

class Game {
public:
    Game(const std::filesystem::path& file, double view_distance)
        : stream_(sheaf::WorldStore(file, types_), {.generator = terrain_,
                                                    .detail_distance = std::min(view_distance, 128.0),
                                                    .view_distance = view_distance}) {
        if (const auto saved = stream_.store().data("player")) player_ = Player::restored(*saved);
        const auto reach = static_cast<float>(view_distance);
        scene_.fog() = {.half_distance = reach / 8, .start = reach / 2};
        view_.settings.shadows = {.cascades = 3, .range = std::min(reach, 120.0F)};
        voxels_.apply(stream_.settle(player_.camera()));  // so that there is ground to stand on
    }

    void run() {
        window_.capture_cursor(true);
        while (auto frame = window_.next_frame()) {
            play(std::min(frame->delta_seconds(), 0.1F));
            voxels_.apply(stream_.update(view_.camera));
            scene_.render(frame->target(), view_);
            draw_hud(frame->target());
        }
        save();
    }

private:
    void play(double seconds) {
        const sheaf::Input& input = window_.input();
        hotbar_.update(input);
        player_.update(input, stream_.world(), terrain_.blocks.water, seconds);
        view_.camera = player_.camera();
        if (view_.camera.position.y < stream_.limits().min.y) player_ = Player(find_spawn(terrain_));

        const auto is_not_water = [this](sheaf::Block block) { return block && block != terrain_.blocks.water; };
        const auto hit = stream_.world().cast({view_.camera.position, view_.camera.forward()}, 6, is_not_water);
        if (hit) work_on(*hit);
        if (input.pressed(sheaf::Key::f5)) save();
        if (input.pressed(sheaf::Key::escape)) window_.close();
    }

    void work_on(const sheaf::BlockHit& hit) {
        const sheaf::Bounds& shape = stream_.world().types().bounds(hit.block);
        const glm::dvec3 corner = hit.cell;
        scene_.wire_box({corner + shape.min - 0.01, corner + shape.max + 0.01}, sheaf::colors::black);

        const glm::ivec3 beside = hit.cell + sheaf::normal_of(hit.face);
        const bool has_room = !player_.stands_in(beside) && stream_.limits().contains(sheaf::CellBox::of(beside));
        if (window_.input().pressed(sheaf::MouseButton::left)) edit(hit.cell, sheaf::air);
        if (window_.input().pressed(sheaf::MouseButton::right) && has_room) edit(beside, hotbar_.chosen());
    }

    void edit(glm::ivec3 cell, sheaf::Block block) {
        stream_.set(cell, block);
        stream_.put_data("player", player_.saved());  // it commits with the edit, so nobody wakes up inside a wall
        std::cout << types_[block].name << " at " << cell.x << ' ' << cell.y << ' ' << cell.z << '\n';
    }

    void save() {
        stream_.put_data("player", player_.saved());
        stream_.save();
        std::cout << "saved " << player_.saved() << '\n';
    }

    void draw_hud(const sheaf::Target& target) {
        const glm::vec2 screen = target.logical_size();
        for (const glm::vec2 bar : {glm::vec2(16, 2), glm::vec2(2, 16)}) {
            canvas_.quad(screen / 2.0F, bar, sheaf::colors::white, {.origin = sheaf::centered});
        }
        canvas_.text("W A S D walk, Space jumps, left click digs, right click builds, F5 saves", {12, 10},
                     {.size = 14, .outline = 1.5F});
        hotbar_.draw(canvas_, screen);
        canvas_.render(target);
    }

    std::vector<sheaf::Block> building_blocks() const {
        const sheaf::TerrainBlocks& all = terrain_.blocks;
        return {all.planks, all.bricks, all.stone, all.log, all.leaves, all.sand, all.glass, all.torch, all.lamp};
    }

    sheaf::BlockTypes types_;
    sheaf::Terrain terrain_{.blocks = sheaf::TerrainBlocks::add_to(types_), .seed = 7};
    sheaf::VoxelStream stream_;
    Player player_{find_spawn(terrain_)};

    sheaf::Window window_{{.title = "Sandbox", .size = {800, 450}}};
    sheaf::Scene scene_{window_.device()};
    sheaf::Canvas canvas_{window_.device()};
    sheaf::VoxelView voxels_{scene_, stream_.world().types()};
    sheaf::View view_;
    Hotbar hotbar_{window_.device(), types_, building_blocks()};
};

}  // namespace
}  // namespace sandbox

int main(int argc, char** argv) try {
    std::cout << std::unitbuf;
    sandbox::Game(argc > 1 ? argv[1] : "sandbox.world", argc > 2 ? std::stod(argv[2]) : 1000).run();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
