// What the stages of a cull share. culler.hpp describes the stages.
#include "layouts.glsl"

layout(local_size_x = group_size) in;

layout(std140, binding = pass_binding) uniform Cull {
    mat4 frustum;
    mat4 occlusion;  // as the depth pyramid was seen
    vec4 origin_high;
    vec4 origin_low;
    vec4 eye;  // a position, or with w = 0 the way towards an orthographic one
    ivec4 pyramid_levels[most_pyramid_levels];  // x: its first texel; y: its width
    vec2 pyramid_pixels;
    float tolerance;
    uint options;
    uint required_flags;
    uint excluded_flags;
    uint view_mask;
    uint stamp;
    uint group_count;
    uint first_immediate;
    uint instance_end;
    uint listed_count;
} cull;

layout(std430, binding = instances_binding) buffer Instances { Instance instances[]; };
layout(std430, binding = batches_binding) buffer Batches { Batch batches[]; };
layout(std430, binding = poses_binding) readonly buffer Poses { vec4 poses[]; };
layout(std430, binding = groups_binding) readonly buffer Groups { Group groups[]; };

struct BucketCommands {
    uint count;
    uint first;
};

layout(std430, binding = work_binding) buffer Work {
    uvec3 group_dispatch;  // x counts the groups that passed
    uint entry_count;
    uvec3 entry_dispatch;
    uint record_count;
    uint triangle_count;
    uint padding;
    BucketCommands buckets[];
} work;

// An instance that passed, and its rank among those of its batch.
struct Entry {
    uint instance;
    uint batch;
    uint rank;
};

struct Command {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint first_instance;
};

Command command_for(uint batch, uint instance_count, uint first_record) {
    return Command(batches[batch].index_count, instance_count, batches[batch].first_index, batches[batch].base_vertex,
                   first_record);
}

bool has_option(uint option) {
    return (cull.options & option) != 0;
}

// From an instance's own space to an offset from the viewpoint.
mat4x3 placement_of(uint instance) {
    mat4x3 matrix = transpose(mat3x4(instances[instance].rows[0], instances[instance].rows[1], instances[instance].rows[2]));
    precise vec3 offset = (matrix[3] - cull.origin_high.xyz) + (instances[instance].position_low - cull.origin_low.xyz);
    matrix[3] = offset;
    return matrix;
}

// A box as its three half edges and its centre, relative to the viewpoint.
mat4x3 bounds_of(uint instance, uint batch, mat4x3 placement) {
    vec3 center = batches[batch].center;
    vec3 extent = batches[batch].extent;
    uint pose = instances[instance].pose;
    if (pose != 0) {
        center = poses[pose].xyz;
        extent = poses[pose + 1].xyz;
    }
    mat4x3 box = mat4x3(placement[0] * extent.x, placement[1] * extent.y, placement[2] * extent.z, placement * vec4(center, 1));
    float reach = batches[batch].reach;
    if (reach == 0) return box;
    vec3 upright = abs(box[0]) + abs(box[1]) + abs(box[2]) + reach;
    return mat4x3(upright.x, 0, 0, 0, upright.y, 0, 0, 0, upright.z, box[3]);
}

// The batch of the coarsest level whose error cannot be seen.
uint choose_level(uint batch, mat4x3 placement, mat4x3 box) {
    float scale = sqrt(max(dot(placement[0], placement[0]), max(dot(placement[1], placement[1]), dot(placement[2], placement[2]))));
    float radius = length(abs(box[0]) + abs(box[1]) + abs(box[2]));
    float allowed = cull.tolerance * (cull.eye.w == 0 ? 1 : length(box[3]) - radius) / max(scale, 1e-12);
    if (has_option(cull_for_shadow)) batch += batches[batch].to_shadow;
    while (batches[batch].coarser_error < min(allowed, 1e30)) ++batch;
    return batch;
}
