// The first entry of each batch takes a run of records for it, and adds its command to its bucket.
#include "cull.glsl"

layout(std430, binding = entries_binding) readonly buffer Entries { Entry entries[]; };
layout(std430, binding = output_binding) writeonly buffer Commands { Command commands[]; };

void main() {
    uint entry = gl_GlobalInvocationID.x;
    if (entry >= work.entry_count || entries[entry].rank != 0) return;

    uint batch = entries[entry].batch;
    uint count = batches[batch].visible;
    uint first_record = atomicAdd(work.record_count, count);
    batches[batch].visible = 0;
    batches[batch].first_record = first_record;
    atomicAdd(work.triangle_count, count * batches[batch].triangles);

    uint bucket = has_option(cull_for_shadow) ? batches[batch].shadow_bucket : batches[batch].bucket;
    commands[work.buckets[bucket].first + atomicAdd(work.buckets[bucket].count, 1)] = command_for(batch, count, first_record);
}
