// A generator of your own: canyons from libnoise, in blocks of your own. It writes canyons.png.

#include <libnoise/noise.h>

#include <sheaf/sheaf.hpp>

int main() {
    sheaf::BlockTypes types;
    const std::array strata{types.add({.name = "ochre", .color = sheaf::Color::hex(0xd9a066)}),
                            types.add({.name = "rust", .color = sheaf::Color::hex(0xb5643c)}),
                            types.add({.name = "chalk", .color = sheaf::Color::hex(0xe6c9a0)})};

    noise::module::RidgedMulti rivers;
    rivers.SetFrequency(1.0 / 700);
    rivers.SetOctaveCount(5);

    // It is asked for coarser cells in the distance, and `center_of` makes the same code right for all of them.
    const auto canyons = [&](const sheaf::ColumnDraft& draft) {
        sheaf::CellBox{{0, 0, 0}, {sheaf::chunk_size, 1, sheaf::chunk_size}}.for_each([&](glm::ivec3 cell) {
            const glm::dvec3 foot = draft.center_of(cell);
            const double height = 80 - 72 * glm::smoothstep(0.0, 0.9, rivers.GetValue(foot.x, 100, foot.z));
            for (; draft.center_of(cell).y < height; ++cell.y) {
                draft[cell] = strata[static_cast<int>(draft.center_of(cell).y) / 8 % strata.size()];
            }
        });
    };

    const sheaf::Headless headless({.size = {1280, 720}});
    sheaf::Scene scene(headless.device());
    scene.fog().half_distance = 1'500;
    sheaf::VoxelStream stream(types, {.generator = canyons, .limits = {{-9'999, 0, -9'999}, {9'999, 96, 9'999}}});
    sheaf::VoxelView voxels(scene, types);
    sheaf::View view(sheaf::Camera::look_at({0, 150, 0}, {200, 60, -200}));

    voxels.apply(stream.settle(view.camera));
    scene.render(headless.next_frame().target(), view);
    sheaf::write_png("canyons.png", headless.target().read());
}
