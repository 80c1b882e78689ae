#pragma once

#include "voxel/streaming/column_cache.hpp"
#include "voxel/streaming/column_meshes.hpp"

namespace sheaf::voxel {

/// Where detail is wanted.
struct Focus {
    glm::dvec3 position{0};
    glm::vec3 forward{0, 0, -1};
    double detail_distance = 0;
    /// False while memory is short.
    bool may_refine = true;
};

/// A quadtree of columns over the map, whose leaves are what is shown. A leaf gives way to its four children, or they
/// to it, only when the new meshes are ready and in a single update, so the world never has a hole or an overlap.
class DetailTree {
public:
    /// All of these must outlive it.
    DetailTree(const StreamOptions& options, ColumnCache& cache, Workers& workers, ColumnMesher& own_mesher);

    /// Has everything meshed again if `options` are new. Returns whether they are.
    bool set_mesh_options(const MeshOptions& options);

    /// Meshes and shows, on this thread, the faces that edits of these cells have changed. The light that they have
    /// changed, and the coarser levels, are left to the workers.
    void apply_edits(std::span<const CellBox> edits, std::vector<MeshChange>& changes);

    /// Moves the tree towards what `focus` needs, handing over about `budget_bytes`. Returns whether it is there.
    bool advance(const Focus& focus, std::size_t budget_bytes, std::vector<MeshChange>& changes);

    /// Whether the last `advance` left columns that are finer than it wanted.
    bool is_coarsening() const { return coarsening_; }

    std::size_t memory_bytes() const { return memory_bytes_; }
    std::size_t shown_quads() const { return shown_quads_; }

private:
    struct Node {
        /// Empty while its children stand in for it.
        std::optional<ColumnMeshes> meshes;
        bool split = false;
        std::uint64_t visit = 0;
    };

    struct Step {
        enum class Kind { mesh, show, split, merge };
        double delay;
        Kind kind;
        ColumnKey key;
    };

    double distance_to(ColumnKey key) const;
    bool exists(ColumnKey key) const { return !key.chunks(options_->limits).empty(); }
    ColumnMeshes* meshes_of(ColumnKey key);
    void add_step(Step::Kind kind, ColumnKey key);

    void plan();
    void plan(ColumnKey root);
    bool plan_leaf(ColumnKey key, bool wants_split);
    bool prepare(ColumnKey key);

    void take(const Step& step, std::vector<MeshChange>& changes);
    void start_meshing(ColumnKey key, double delay);
    void show(ColumnKey key, std::vector<MeshChange>& changes);
    void drop_descendants(ColumnKey key, std::vector<MeshChange>& changes);
    void tidy(std::vector<MeshChange>& changes);

    const StreamOptions* options_;
    ColumnCache* cache_;
    Workers* workers_;
    ColumnMesher* own_mesher_;
    int root_level_ = 0;
    MeshOptions mesh_options_;
    Focus focus_;

    std::unordered_map<ColumnKey, Node, ColumnKeyHash> nodes_;
    std::vector<Step> steps_;
    Moment now_ = 0;
    std::uint64_t visit_ = 0;
    bool waiting_ = false, coarsening_ = false;
    std::size_t memory_bytes_ = 0, shown_quads_ = 0;
};

}  // namespace sheaf::voxel
