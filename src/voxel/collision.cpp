#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <sheaf/core/error.hpp>
#include <sheaf/voxel/world.hpp>

namespace sheaf {
namespace {

/// Boxes that overlap by less than this only touch. It is above the rounding of a double at the world's edge.
constexpr double touching = 1e-6;

bool is_finite(glm::dvec3 value) {
    return std::isfinite(value.x + value.y + value.z);
}

Bounds placed_in(const Bounds& bounds, glm::ivec3 cell) {
    return {bounds.min + glm::dvec3(cell), bounds.max + glm::dvec3(cell)};
}

/// For each axis, how far along the ray it reaches the plane at that coordinate of `planes`.
glm::dvec3 distances_to(const Ray& ray, glm::dvec3 planes, double when_parallel) {
    return glm::mix((planes - ray.origin) / ray.direction, glm::dvec3(when_parallel),
                    glm::equal(ray.direction, glm::dvec3(0)));
}

BlockFace entry_face(const Ray& ray, const Bounds& box) {
    const glm::dvec3 near = glm::mix(box.min, box.max, glm::lessThan(ray.direction, glm::dvec3(0)));
    const glm::dvec3 entry = distances_to(ray, near, -HUGE_VAL);
    int axis = entry.x > entry.y ? 0 : 1;
    if (entry.z > entry[axis]) axis = 2;
    return all_faces[2 * axis + (ray.direction[axis] > 0 ? 1 : 0)];
}

bool overlap_across(const Bounds& a, const Bounds& b, int axis) {
    const auto overlap_on = [&](int other) {
        return a.min[other] + touching < b.max[other] && b.min[other] + touching < a.max[other];
    };
    return overlap_on((axis + 1) % 3) && overlap_on((axis + 2) % 3);
}

/// How much of `motion` along one axis is free.
double free_motion(const VoxelWorld& world, const Bounds& box, int axis, double motion) {
    Bounds path = box;
    (motion < 0 ? path.min : path.max)[axis] += motion;
    double free = std::abs(motion);
    CellBox{cell_of(path.min), cell_of(path.max) + 1}.for_each([&](glm::ivec3 cell) {
        const Block block = world.get(cell);
        if (!world.types()[block].solid) return;
        const Bounds obstacle = placed_in(world.types().bounds(block), cell);
        const double gap = motion < 0 ? box.min[axis] - obstacle.max[axis] : obstacle.min[axis] - box.max[axis];
        if (gap > -touching && overlap_across(box, obstacle, axis)) free = std::clamp(gap, 0.0, free);
    });
    return std::copysign(free, motion);
}

}  // namespace

// The walk from cell to cell is Amanatides and Woo's, "A Fast Voxel Traversal Algorithm for Ray Tracing".
std::optional<BlockHit> VoxelWorld::cast(const Ray& ray, double reach, const std::function<bool(Block)>& stops) const {
    const double length = glm::length(ray.direction);
    if (!is_finite(ray.origin) || !std::isnormal(length) || !(reach <= 1e6)) {
        throw Error("a ray cast needs a finite ray and a reach of at most a million metres");
    }
    const Ray unit{ray.origin, ray.direction / length};
    const glm::ivec3 ahead = glm::greaterThan(unit.direction, glm::dvec3(0));
    glm::ivec3 cell = cell_of(unit.origin);
    if (glm::distance(glm::dvec3(cell), unit.origin) > 2) return std::nullopt;  // it starts beyond the world's reach

    for (double travelled = 0; travelled <= reach;) {
        if (const Block block = get(cell); block && (!stops || stops(block))) {
            const Bounds box = placed_in(types().bounds(block), cell);
            const std::optional<double> distance = box.hit(unit);
            if (distance && *distance <= reach) return BlockHit{cell, block, entry_face(unit, box), *distance};
        }
        const glm::dvec3 exit = distances_to(unit, cell + ahead, HUGE_VAL);
        int axis = exit.x < exit.y ? 0 : 1;
        if (exit.z < exit[axis]) axis = 2;
        cell[axis] += 2 * ahead[axis] - 1;
        travelled = exit[axis];
    }
    return std::nullopt;
}

Sweep VoxelWorld::sweep(Bounds box, glm::dvec3 motion) const {
    const glm::dvec3 size = box.size() + 1.0;
    const double cells = glm::dot(size + glm::abs(motion), {size.y * size.z, size.x * size.z, size.x * size.y});
    if (box.empty() || !(cells <= 16e6)) throw Error("a sweep needs a finite box and motion, within 16 million cells");
    Sweep result;
    for (const int axis : {1, 0, 2}) {
        if (motion[axis] == 0) continue;
        result.motion[axis] = free_motion(*this, box, axis, motion[axis]);
        result.blocked[axis] = result.motion[axis] != motion[axis];
        box.min[axis] += result.motion[axis];
        box.max[axis] += result.motion[axis];
    }
    return result;
}

}  // namespace sheaf
