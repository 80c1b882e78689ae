#include "voxel/streaming/detail_tree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/geometric.hpp>

#include <sheaf/profile/zone.hpp>

namespace sheaf::voxel {
namespace {

double column_width(int level) {
    return std::ldexp(chunk_size, level);
}

/// From `position` to the nearest point of the column, on the map.
glm::dvec3 offset_to(ColumnKey key, glm::dvec3 position) {
    const double width = column_width(key.level);
    const glm::dvec3 corner{key.x * width, position.y, key.z * width};
    return glm::clamp(position, corner, corner + width) - position;
}

/// Adding or removing a mesh takes a renderer about as long as uploading 8 KB, on top of its quads.
std::size_t cost_in_bytes(std::span<const MeshChange> changes) {
    std::size_t bytes = 0;
    for (const MeshChange& change : changes) bytes += 8'192 + change.mesh.quad_count() * sizeof(Quad);
    return bytes;
}

}  // namespace

DetailTree::DetailTree(const StreamOptions& options, ColumnCache& cache, Workers& workers, ColumnMesher& own_mesher)
    : options_(&options), cache_(&cache), workers_(&workers), own_mesher_(&own_mesher) {
    while (std::ldexp(options.detail_distance, root_level_) < options.view_distance) ++root_level_;
}

bool DetailTree::set_mesh_options(const MeshOptions& options) {
    if (std::exchange(mesh_options_, options) == options) return false;
    ++now_;
    for (auto& [key, node] : nodes_) {
        if (node.meshes) node.meshes->touch(now_);
    }
    return true;
}

void DetailTree::apply_edits(std::span<const CellBox> edits, std::vector<MeshChange>& changes) {
    ++now_;
    std::unordered_set<ColumnKey, ColumnKeyHash> reshaped;
    for (const CellBox& cells : edits) {
        for (int level = 0; level <= root_level_; ++level) {
            for_each_column(cells.grown(level == 0 ? light_reach : 1 << level), level, [&](ColumnKey key) {
                if (ColumnMeshes* meshes = meshes_of(key)) meshes->touch(now_);
            });
        }
        for_each_column(cells.grown(1), 0, [&](ColumnKey key) {
            ColumnMeshes* meshes = meshes_of(key);
            if (meshes) meshes->touch_chunks(cells.grown(1).chunks(), now_);
            if (meshes && meshes->is_shown()) reshaped.insert(key);
        });
    }
    for (const ColumnKey key : reshaped) show(key, changes);
}

bool DetailTree::advance(const Focus& focus, std::size_t budget_bytes, std::vector<MeshChange>& changes) {
    focus_ = focus;
    plan();
    std::size_t spent_bytes = 0;
    for (const Step& step : steps_) {
        if (step.kind != Step::Kind::mesh) {
            if (spent_bytes > budget_bytes) continue;
            const std::size_t first = changes.size();
            take(step, changes);
            spent_bytes += cost_in_bytes(std::span(changes).subspan(first));
        } else if (workers_->has_room()) {
            start_meshing(step.key, step.delay);
        }
    }
    tidy(changes);
    return steps_.empty() && !waiting_;
}

// Planning

double DetailTree::distance_to(ColumnKey key) const {
    return glm::length(offset_to(key, focus_.position));
}

ColumnMeshes* DetailTree::meshes_of(ColumnKey key) {
    const auto found = nodes_.find(key);
    return found != nodes_.end() && found->second.meshes ? &*found->second.meshes : nullptr;
}

void DetailTree::add_step(Step::Kind kind, ColumnKey key) {
    // What is straight behind waits as if it were three times as far.
    const glm::dvec3 offset = offset_to(key, focus_.position);
    steps_.push_back({2 * glm::length(offset) - glm::dot(offset, glm::dvec3(focus_.forward)), kind, key});
}

void DetailTree::plan() {
    ++visit_;
    steps_.clear();
    waiting_ = coarsening_ = false;
    const glm::dvec3 reach{options_->view_distance};
    CellBox area{cell_of(focus_.position - reach), cell_of(focus_.position + reach) + 1};
    area.min.y = options_->limits.min.y;
    area.max.y = options_->limits.max.y;
    for_each_column(area.intersection(options_->limits), root_level_, [this](ColumnKey root) {
        if (distance_to(root) < options_->view_distance) plan(root);
    });
    std::ranges::sort(steps_, {}, &Step::delay);
}

void DetailTree::plan(ColumnKey root) {
    // With each key goes whether an ancestor is about to take its place, so that it need only be kept.
    std::vector<std::pair<ColumnKey, bool>> open{{root, false}};
    while (!open.empty()) {
        const auto [key, doomed] = open.back();
        open.pop_back();
        if (!exists(key)) continue;
        Node& node = nodes_[key];
        node.visit = visit_;
        const bool wants_split = key.level > 0 && distance_to(key) < std::ldexp(focus_.detail_distance, key.level - 1);
        if (!node.split) {
            if (!doomed && plan_leaf(key, wants_split)) add_step(Step::Kind::split, key);
            continue;
        }
        if (doomed || wants_split) {
            node.meshes.reset();
        } else {
            coarsening_ = true;
            if (prepare(key)) add_step(Step::Kind::merge, key);
        }
        for (const ColumnKey child : key.children()) open.emplace_back(child, doomed || !wants_split);
    }
}

/// Returns whether its children are ready to take its place.
bool DetailTree::plan_leaf(ColumnKey key, bool wants_split) {
    if (!prepare(key)) return false;
    bool children_ready = wants_split && focus_.may_refine;
    if (children_ready) {
        for (const ColumnKey child : key.children()) children_ready &= !exists(child) || prepare(child);
    }
    if (!children_ready && meshes_of(key)->has_news()) add_step(Step::Kind::show, key);
    return children_ready;
}

/// Returns whether it has meshes to show, and sees to it that it gets up-to-date ones.
bool DetailTree::prepare(ColumnKey key) {
    Node& node = nodes_[key];
    node.visit = visit_;
    if (!node.meshes) node.meshes.emplace(key, options_->limits, ++now_);
    if (node.meshes->needs_meshing()) add_step(Step::Kind::mesh, key);
    waiting_ = waiting_ || !node.meshes->is_up_to_date();
    return node.meshes->is_built();
}

// Acting

void DetailTree::take(const Step& step, std::vector<MeshChange>& changes) {
    if (step.kind != Step::Kind::split) {
        drop_descendants(step.key, changes);
        show(step.key, changes);
        return;
    }
    Node& node = nodes_.at(step.key);
    node.meshes->withdraw(changes);
    node.meshes.reset();
    node.split = true;
    for (const ColumnKey child : step.key.children()) {
        if (exists(child)) show(child, changes);
    }
}

void DetailTree::start_meshing(ColumnKey key, double delay) {
    ColumnMeshes* meshes = meshes_of(key);
    if (!meshes || !cache_->request_neighborhood(key, delay, *workers_)) return;
    meshes->begin_meshing();
    workers_->add(delay, [this, key, around = *cache_->neighborhood(key), count = meshes->chunk_count(), read = ++now_,
                          lit = options_->light && key.level == 0, options = mesh_options_](ColumnMesher& mesher) {
        const Zone zone("mesh voxels");
        ColumnMeshes::Geometry geometry(count);
        for (int y = 0; auto& chunk : geometry) chunk = mesher.mesh(around, y++, lit, options);
        return Workers::Finish([this, key, read, geometry] {
            if (ColumnMeshes* current = meshes_of(key)) current->finish_meshing(geometry, read);
        });
    });
}

void DetailTree::show(ColumnKey key, std::vector<MeshChange>& changes) {
    ColumnMeshes& meshes = *meshes_of(key);
    meshes.catch_up(
        [&](int y) { return own_mesher_->mesh(*cache_->neighborhood(key), y, options_->light, mesh_options_); }, now_);
    meshes.show(changes);
}

void DetailTree::drop_descendants(ColumnKey key, std::vector<MeshChange>& changes) {
    std::vector<ColumnKey> open;
    if (std::exchange(nodes_.at(key).split, false)) open.push_back(key);
    while (!open.empty()) {
        const std::array children = open.back().children();
        open.pop_back();
        for (const ColumnKey child : children) {
            const auto dropped = nodes_.extract(child);
            if (dropped && dropped.mapped().meshes) dropped.mapped().meshes->withdraw(changes);
            if (dropped && dropped.mapped().split) open.push_back(child);
        }
    }
}

/// Drops what the plan did not reach, and closes the seams of what is left.
void DetailTree::tidy(std::vector<MeshChange>& changes) {
    std::erase_if(nodes_, [&](const auto& entry) {
        const Node& node = entry.second;
        if (node.visit != visit_ && node.meshes) node.meshes->withdraw(changes);
        return node.visit != visit_;
    });
    memory_bytes_ = shown_quads_ = 0;
    for (auto& [key, node] : nodes_) {
        if (!node.meshes) continue;
        if (node.meshes->is_shown()) {
            ColumnMeshes::Sides sides;
            for (std::size_t i = 0; i < sides.size(); ++i) {
                const ColumnMeshes* next =
                    meshes_of(key.beside(normal_of(side_faces[i]).x, normal_of(side_faces[i]).z));
                sides[i] = next == nullptr || !next->is_shown();
            }
            node.meshes->show_seams(sides, changes);
        }
        memory_bytes_ += node.meshes->memory_bytes();
        shown_quads_ += node.meshes->shown_quads();
    }
    cache_->unload_unless([this](ColumnKey key) {
        const auto has_meshes = [this](ColumnKey other) { return meshes_of(other) != nullptr; };
        return has_meshes(key) || std::ranges::any_of(key.neighborhood(), has_meshes);
    });
}

}  // namespace sheaf::voxel
