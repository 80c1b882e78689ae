#include <numbers>

#include <sheaf/scene/scene.hpp>

#include "3d/world.hpp"

namespace sheaf::bench {
namespace {

class SheafWorld final : public SheafContender {
public:
    SheafWorld(const Setup& setup, World world, Culling culling) : SheafContender(setup), world_(std::move(world)) {
        device().switches().culling_mode = culling;
        scene_.sun() = {-towards_sun, colors::white, sun_share * std::numbers::pi_v<float>};
        scene_.sky() = Sky::uniform(colors::white, ambient_share);
        scene_.sky().background = background;
        for (const Color color : world_.materials)
            looks_.push_back({.material = scene_.create_material({.color = color})});

        const bool is_only_cubes = world_.meshes.size() == 1;
        for (const MeshData& mesh : world_.meshes) {
            models_.push_back(is_only_cubes ? scene_.cube() : scene_.load(mesh, looks_.front().material));
        }
        if (world_.moves) return;
        for (const Thing& thing : world_.things)
            scene_.add(models_[thing.mesh], thing.transform, looks_[thing.material]);
    }

private:
    void prepare(int frame) override { world_.advance(frame); }

    void draw(const Target& target, int frame) override {
        if (world_.moves) {
            for (const Thing& thing : world_.things)
                scene_.draw(models_[thing.mesh], thing.transform, looks_[thing.material]);
        }
        view_.camera = world_.camera_at(frame);
        scene_.render(target, view_);
    }

    World world_;
    Scene scene_{device()};
    View view_{{}, ViewSettings::basic()};
    std::vector<Model> models_;
    std::vector<Look> looks_;
};

struct AddWorldWorkloads {
    AddWorldWorkloads() {
        for (const WorldWorkload& workload : world_workloads) const AddWorkload added({workload.name, workload.about});
    }
};

const AddWorldWorkloads world_workloads_added;
const AddWorldContender<SheafWorld> sheaf_world("sheaf", Needs::nothing, "", Switches().culling_mode);
const AddWorldContender<SheafWorld> sheaf_frustum_world("sheaf-frustum", Needs::nothing, "", Culling::frustum);

}  // namespace
}  // namespace sheaf::bench
