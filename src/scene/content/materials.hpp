#pragma once

#include <sheaf/scene/handles.hpp>

#include "core/slot_table.hpp"
#include "scene/content/gpu_array.hpp"
#include "scene/content/kinds.hpp"
#include "scene/content/texture_arrays.hpp"

namespace sheaf::scene {

/// A scene's materials and their textures. A material lives while anything holds it.
class Materials {
public:
    explicit Materials(gl::Context& context) : textures_(context), table_(context, "materials") {}

    /// `shader` is an index into `UserShaders`, or `no_index`. The caller holds the new material until `disown`.
    MaterialId add(const Material& material, std::uint32_t shader);
    void set(MaterialId id, const Material& material, std::uint32_t shader);
    const Material& operator[](MaterialId id) const { return slots_[id].material; }

    /// Throws `Error` unless the handle is live.
    void check(MaterialId id) const { slots_[id]; }

    void hold(MaterialId id) { ++slots_[id].holders; }
    void release(MaterialId id);
    /// Gives up the hold that came with `add`. Throws `Error` the second time.
    void disown(MaterialId id);

    /// Frees what nothing holds any more.
    void sweep();

    /// Kinds are numbered, so that two can be compared at once.
    std::uint32_t kind_number(std::uint32_t material) const { return slots_.at_index(material).kind; }
    const MaterialKind& kind(std::uint32_t number) const { return kinds_[number]; }

    const TextureArrays& textures() const { return textures_; }
    GpuArray<GpuMaterial>& table() { return table_; }

private:
    struct Slot {
        Material material;
        std::uint32_t kind = 0;
        int holders = 1;
        bool owned = true;
    };

    void release_textures(const Material& material, std::size_t slot_count = texture_slots);

    TextureArrays textures_;
    SlotTable<MaterialId, Slot> slots_{"material", "scene"};
    GpuArray<GpuMaterial> table_;
    std::vector<MaterialKind> kinds_;
    std::vector<MaterialId> unheld_;
};

}  // namespace sheaf::scene
