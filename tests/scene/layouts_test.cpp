#include <random>

#include "scene/culling/cull_layouts.hpp"
#include "scene/passes/painter.hpp"
#include "support/gpu.hpp"

namespace sheaf::scene {
namespace {

/// A program that declares every block, and uses each so that the linker keeps it.
constexpr std::string_view every_block = R"(
#include "cull.glsl"
#include "lighting.glsl"
    layout(std430, binding = materials_binding) buffer Materials { Material materials[]; };
    layout(std430, binding = records_binding) buffer Records { Record records[]; };
    void main() {
        uint i = cull.stamp;
        records[i].color = instances[i].data + batches[i].reach + groups[i].low + materials[i].color + lighting.sun +
                           eye.orthographic + work.buckets[i].count;
    }
)";

struct Member {
    const char* name;
    std::size_t offset;
    std::size_t stride = 0;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are names
#define SHEAF_IN_ARRAY(array, Type, member)                         \
    Member {                                                        \
        #array "[0]." #member, offsetof(Type, member), sizeof(Type) \
    }
#define SHEAF_IN_BLOCK(block, Type, member)        \
    Member {                                       \
        #block "." #member, offsetof(Type, member) \
    }

TEST(Layouts, AreTheSameInCppAndGlsl) {
    const Headless headless = testing::checked_headless();
    gl::Context& context = *headless.device().context();
    const gl::Scope scope(context);
    const std::array<EmbeddedFile, 1> files{{{"every block", every_block}}};
    const gl::Program program(context, {.libraries = {scene_shaders(), files}, .compute = "every block"});

    for (const auto& [name, offset, stride] : {
             SHEAF_IN_ARRAY(instances, GpuInstance, position_low),
             SHEAF_IN_ARRAY(instances, GpuInstance, batch),
             SHEAF_IN_ARRAY(instances, GpuInstance, flags),
             SHEAF_IN_ARRAY(instances, GpuInstance, drawn_in),
             SHEAF_IN_ARRAY(instances, GpuInstance, data),
             SHEAF_IN_ARRAY(batches, GpuBatch, coarser_error),
             SHEAF_IN_ARRAY(batches, GpuBatch, to_shadow),
             SHEAF_IN_ARRAY(batches, GpuBatch, first_record),
             SHEAF_IN_ARRAY(materials, GpuMaterial, layers),
             SHEAF_IN_ARRAY(materials, GpuMaterial, uv_offsets),
             SHEAF_IN_ARRAY(groups, GpuGroup, members),
             SHEAF_IN_ARRAY(records, GpuRecord, link),
             SHEAF_IN_ARRAY(records, GpuRecord, surface),
             SHEAF_IN_BLOCK(Cull, CullBlock, pyramid_pixels),
             SHEAF_IN_BLOCK(Cull, CullBlock, stamp),
             SHEAF_IN_BLOCK(Cull, CullBlock, listed_count),
             SHEAF_IN_BLOCK(Work, WorkHeader, entry_dispatch),
             SHEAF_IN_BLOCK(Eye, EyeBlock, forward),
             SHEAF_IN_BLOCK(Lighting, LightingBlock, to_sun_space),
             SHEAF_IN_BLOCK(Lighting, LightingBlock, tone_map_offset),
             Member{"Work.buckets[0].count", sizeof(WorkHeader), sizeof(WorkBucket)},
         }) {
        const auto layout = program.member(name);
        ASSERT_TRUE(layout) << name;
        EXPECT_EQ(layout->offset, offset) << name;
        EXPECT_EQ(stride == 0 ? 0 : layout->stride, stride) << name;
    }
}

TEST(RangeAllocator, NeverOverlapsAndGivesEverythingBack) {
    RangeAllocator allocator;
    std::mt19937 random(4);
    std::vector<Range> live;
    for (int step = 0; step < 5000; ++step) {
        if (live.size() > random() % 200) {
            std::swap(live[random() % live.size()], live.back());
            allocator.free(live.back());
            live.pop_back();
            continue;
        }
        const Range fresh = allocator.allocate(1 + random() % 100);
        for (const Range old : live) ASSERT_TRUE(old.end() <= fresh.first || fresh.end() <= old.first);
        live.push_back(fresh);
    }
    EXPECT_LT(allocator.extent(), 12'000U);
    for (const Range range : live) allocator.free(range);
    EXPECT_EQ(allocator.extent(), 0U);
}

}  // namespace
}  // namespace sheaf::scene
