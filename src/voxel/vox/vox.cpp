#include <span>

#include <sheaf/core/error.hpp>
#include <sheaf/core/file.hpp>
#include <sheaf/voxel/vox.hpp>

#include "voxel/vox/vox_file.hpp"

namespace sheaf {
namespace {

using voxel::VoxFile;
using voxel::VoxModel;
using voxel::VoxPose;

struct VoxInstance {
    const VoxModel* model;
    VoxPose pose;
};

std::vector<VoxInstance> visible_instances(const VoxFile& file) {
    if (file.nodes.empty()) {
        // Without a scene graph, the models are the frames of an animation.
        return file.models.empty() ? std::vector<VoxInstance>() : std::vector{VoxInstance{file.models.data(), {}}};
    }
    std::vector<VoxInstance> instances;
    std::vector<std::pair<int, VoxPose>> open{{0, {}}};
    for (std::size_t reached = 0; !open.empty();) {
        const auto [id, parent] = open.back();
        open.pop_back();
        if (!file.nodes.contains(id)) throw Error("names a node that it does not have");
        const voxel::VoxNode& node = file.nodes.at(id);
        if (node.hidden || file.hidden_layers.contains(node.layer)) continue;
        reached += node.children.size();
        if (reached > 1'000'000) throw Error("has a scene graph with a loop, or with over a million nodes");
        if (node.model && *node.model >= file.models.size()) throw Error("names a model that it does not have");

        const VoxPose pose{parent.rotation * node.pose.rotation,
                           parent.rotation * node.pose.translation + parent.translation};
        if (node.model) instances.push_back({&file.models[*node.model], pose});
        // Reversed, so that the first child is placed first and later ones cover it.
        for (std::size_t i = node.children.size(); i-- > 0;) open.emplace_back(node.children[i], pose);
    }
    return instances;
}

void place_instance(const VoxInstance& instance, VoxScene& scene) {
    const glm::dvec3 pivot = glm::floor(glm::dvec3(instance.model->size) / 2.0);
    for (std::string_view rest = instance.model->voxels; !rest.empty(); rest.remove_prefix(4)) {
        const auto byte = [&](int i) { return static_cast<std::uint8_t>(rest[i]); };
        if (byte(3) == 0) continue;
        const glm::dvec3 in_model = glm::dvec3(byte(0), byte(1), byte(2)) + 0.5 - pivot;
        const glm::dvec3 center = instance.pose.rotation * in_model + instance.pose.translation;
        const glm::ivec3 cell = cell_of({center.x, center.z, -center.y});

        scene.bounds = scene.voxels == 0
                           ? CellBox::of(cell)
                           : CellBox{glm::min(scene.bounds.min, cell), glm::max(scene.bounds.max, cell + 1)};
        if (glm::any(glm::greaterThan(scene.bounds.max - 8'192, scene.bounds.min)) ||
            scene.world.chunk_count() > 65'536) {
            throw Error("spans over 8,192 cells or 65,536 chunks");
        }
        if (!scene.world.get(cell)) ++scene.voxels;
        scene.world.set(cell, {byte(3)});
    }
}

VoxScene build_vox_scene(const VoxFile& file) {
    const std::vector<VoxInstance> instances = visible_instances(file);
    std::size_t placed = 0;
    for (const VoxInstance& instance : instances) placed += instance.model->voxels.size() / 4;
    if (placed > 200'000'000) throw Error("places over 200 million voxels");

    BlockTypes types;
    for (const BlockType& type : std::span(file.colors).subspan(1)) types.add(type);
    VoxScene scene{.world = VoxelWorld(std::move(types)), .instances = instances.size()};
    for (const VoxInstance& instance : instances) place_instance(instance, scene);
    return scene;
}

}  // namespace

VoxScene read_vox(const std::filesystem::path& path) {
    const std::string bytes = read_file(path);
    try {
        return build_vox_scene(voxel::parse_vox(bytes));
    } catch (const Error& error) {
        throw Error(path, error.what());
    }
}

}  // namespace sheaf
