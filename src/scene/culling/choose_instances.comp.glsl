// Lists the instances of the chosen groups that may be seen, and counts them by batch. A workgroup takes a group.
#include "visibility.glsl"

layout(std430, binding = input_binding) readonly buffer ChosenGroups { uint chosen_groups[]; };
layout(std430, binding = entries_binding) writeonly buffer Entries { Entry entries[]; };

bool faces_away(uint batch, mat4x3 placement, mat4x3 box) {
    vec3 facing = batches[batch].facing;
    mat3 m = mat3(placement);
    vec3 normal = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * facing * sign(determinant(m));
    if (cull.eye.w == 0) return dot(normal, cull.eye.xyz) < 0;
    vec3 reach = abs(normal * mat3(box));
    return dot(normal, cull.eye.xyz - box[3]) + reach.x + reach.y + reach.z < 0;
}

void main() {
    uint group = chosen_groups[gl_WorkGroupID.x];
    uint instance = group < cull.group_count
                        ? groups[group].members[gl_LocalInvocationID.x]
                        : cull.first_immediate + (group - cull.group_count) * group_size + gl_LocalInvocationID.x;
    if (instance >= cull.instance_end) return;

    uint flags = instances[instance].flags;
    if ((flags >> 16 & cull.view_mask) == 0 || (flags & (cull.required_flags | cull.excluded_flags)) != cull.required_flags) return;
#ifdef LATE
    if (instances[instance].drawn_in == cull.stamp) return;
#endif

    uint batch = instances[instance].batch;
    mat4x3 placement = placement_of(instance);
    mat4x3 box = bounds_of(instance, batch, placement);
    if (has_option(cull_by_facing) && faces_away(batch, placement, box)) return;
    if (!may_be_seen(box, (flags & instance_never_occluded) != 0)) return;
#ifdef EARLY
    instances[instance].drawn_in = cull.stamp;
#endif

    batch = choose_level(batch, placement, box);
    uint entry = atomicAdd(work.entry_count, 1);
    if (entry % group_size == 0) atomicAdd(work.entry_dispatch.x, 1);
    entries[entry] = Entry(instance, batch, atomicAdd(batches[batch].visible, 1));
}
