#include "scene/content/instances.hpp"

namespace sheaf::scene {
namespace {

bool is_special(const GpuInstance& instance, Color outline) {
    return (instance.flags & (instance_blends | instance_on_top)) != 0 || (outline.a != 0 && instance.flags != 0);
}

/// Beyond this many, finding where immediate instances cast shadows costs more than it can save.
constexpr std::uint32_t most_immediates_to_bound = 1024;

}  // namespace

Instances::Instances(gl::Context& context, Batches& batches, const PoseTable& poses)
    : batches_(batches), poses_(poses), table_(context, "objects"), groups_(context) {}

void Instances::describe(GpuInstance& instance, Geometry& geometry, const Part& part, const Affine& world,
                         const Look& look, std::uint32_t pose) {
    const glm::mat3& basis = world.basis;
    const auto [high, low] = SplitPosition(world.position);
    const float volume = glm::dot(glm::cross(basis[0], basis[1]), basis[2]);
    const std::uint32_t material = look.material ? look.material.index : part.material;
    const float sky_light = look.sky_light < 1 ? std::max(look.sky_light, 0.0F) : 1;
    const Color light = look.local_light.with_alpha(static_cast<std::uint8_t>(sky_light * 255));
    const Geometry::BatchLink& link = batches_.find(geometry, material,
                                                    {.mirrored = volume < 0,
                                                     .decal = look.decal,
                                                     .faded = look.color.a < 255,
                                                     .own_light = light != colors::black});

    std::uint32_t flags = link.instance_flags | (look.on_top ? instance_on_top : 0) | std::uint32_t{look.mask} << 16U;
    if (!look.casts_shadow || look.color.a < 128) flags &= ~instance_casts_shadow;
    const bool shows = look.visible && look.color.a > 0 && std::isfinite(volume + high.x + high.y + high.z);

    for (int row = 0; row < 3; ++row) instance.rows[row] = {basis[0][row], basis[1][row], basis[2][row], high[row]};
    instance.position_low = low;
    instance.color = look.color;
    instance.batch = link.batches.first;
    instance.material = material;
    instance.pose = pose;
    instance.flags = shows ? flags : 0;
    instance.light = light;
    instance.data = look.data;
}

void Instances::set(std::uint32_t slot, const GpuInstance& instance, Color outline) {
    GpuInstance& stored = table_.edit(slot);
    if (stored.object.y == 0) ++retained_count_;
    if (is_special(instance, outline)) {
        retained_specials_[slot] = outline;
    } else if (!retained_specials_.empty()) {
        retained_specials_.erase(slot);
    }
    note_shadow(slot);
    stored = instance;
    groups_.place(slot, box_of(instance), (instance.flags & instance_never_occluded) != 0);
    note_shadow(slot);
}

void Instances::free(Range range) {
    for (std::uint32_t slot = range.first; slot < range.end(); ++slot) {
        note_shadow(slot);
        table_.edit(slot) = {};
        groups_.remove(slot);
        retained_specials_.erase(slot);
    }
    retained_count_ -= range.count;
    slots_.free(range);
}

void Instances::note_shadow(std::uint32_t slot) {
    if ((table_[slot].flags & instance_casts_shadow) != 0) shadow_changes_.add(groups_.box_of(slot));
}

void Instances::add_immediate(LoadedModel& model, const Affine& world, const Look& look) {
    for (const Part& part : model.parts) {
        if (immediate_count_ == immediates_.size()) immediates_.resize(immediates_.size() + 1024);
        GpuInstance& instance = immediates_[immediate_count_];
        Geometry& geometry = model.geometries[part.geometry];
        describe(instance, geometry, part, part.at_rest ? world * *part.at_rest : world, look, part.rest_pose.first);
        if (is_special(instance, look.outline)) immediate_specials_.push_back({immediate_count_, look.outline});
        ++immediate_count_;
    }
}

void Instances::clear_immediates() {
    shadow_changes_.add(std::exchange(immediate_shadows_, {}));
    immediate_specials_.clear();
    immediate_count_ = immediates_uploaded_ = 0;
}

void Instances::upload(Scatterer& scatterer) {
    groups_.update();
    groups_.table().upload(scatterer);

    // A second view of the same frame finds them there already.
    const bool uploaded = immediates_uploaded_ == immediate_count_ && immediates_uploaded_at_ == first_immediate();
    const auto immediates = std::span<const GpuInstance>(immediates_).first(uploaded ? 0 : immediate_count_);
    table_.upload(scatterer, immediates);
    immediates_uploaded_ = immediate_count_;
    immediates_uploaded_at_ = first_immediate();

    if (immediates.size() > most_immediates_to_bound) {
        immediate_shadows_ = WorldBox::everything();
    } else {
        for (const GpuInstance& instance : immediates) {
            if ((instance.flags & instance_casts_shadow) != 0) immediate_shadows_.add(box_of(instance));
        }
    }
    if (!immediates.empty()) shadow_changes_.add(immediate_shadows_);
}

WorldBox Instances::box_of(const GpuInstance& instance) const {
    if (instance.flags == 0) return {};
    const GpuBatch& batch = batches_[instance.batch];
    const LocalBox local = instance.pose != 0 ? poses_.bounds(instance.pose) : LocalBox{batch.center, batch.extent};
    WorldBox box;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec4& row = instance.rows[axis];
        const float center = glm::dot(glm::vec3(row), local.center) + row.w;
        const float extent = glm::dot(glm::abs(glm::vec3(row)), local.extent) + batch.reach;
        const float rounding = (std::abs(center) + std::abs(row.w) + extent) * 4e-7F;
        box.min[axis] = center - extent - rounding;
        box.max[axis] = center + extent + rounding;
    }
    return std::isfinite(glm::dot(box.max - box.min, glm::vec3(1))) ? box : WorldBox{};
}

}  // namespace sheaf::scene
