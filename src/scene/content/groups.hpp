#pragma once

#include "scene/content/affine.hpp"
#include "scene/content/gpu_array.hpp"
#include "scene/content/layouts.hpp"
#include "scene/radix_sort.hpp"

namespace sheaf::scene {

/// Keeps retained instances in groups of neighbours, so that a cull rejects most of a large world a group at a time.
/// New instances fill groups as they come; when enough has changed, all are sorted again along a Morton curve.
class Groups {
public:
    explicit Groups(gl::Context& context) : table_(context, "groups") {}

    /// Adds an instance, or notes that its box has changed.
    void place(std::uint32_t instance, const WorldBox& box, bool never_occluded);
    void remove(std::uint32_t instance);

    /// Brings the groups' bounds up to date.
    void update();

    std::uint32_t count() const { return count_; }
    WorldBox bounds(std::uint32_t group) const { return {table_[group].min, table_[group].max}; }
    bool never_occluded(std::uint32_t group) const { return table_[group].min.w != 0; }
    const WorldBox& box_of(std::uint32_t instance) const { return members_[instance].box; }

    /// The `update`, counted from 1, that last changed a group.
    std::uint64_t changed_in(std::uint32_t group) const { return changed_in_[group]; }

    GpuArray<GpuGroup>& table() { return table_; }

private:
    struct Member {
        WorldBox box;
        std::uint32_t seat = no_index;  ///< its group times `group_size`, plus its place there
        bool moved = false;             ///< since the last sort
        bool never_occluded = false;
    };

    void seat(std::uint32_t instance);
    void touch(std::uint32_t group);
    bool needs_sorting() const;
    void sort();

    std::vector<Member> members_;
    GpuArray<GpuGroup> table_;
    std::vector<std::uint64_t> changed_in_;
    std::vector<std::uint32_t> touched_;
    std::uint32_t count_ = 0;
    std::uint32_t next_seat_ = 0;
    std::uint64_t update_ = 1;

    // Since the last sort.
    struct Disorder {
        std::size_t added_or_removed = 0;
        std::size_t movers = 0;
        std::size_t moves = 0;
        std::size_t updates = 0;
    } disorder_;
    RadixSorter<std::uint64_t> sorter_;
};

}  // namespace sheaf::scene
