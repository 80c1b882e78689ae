// Writes the record that the vertex shader reads for each entry.
// With LISTED, the entries come in order from the CPU, and each gets a command of its own.
#include "cull.glsl"
#include "srgb.glsl"

layout(std430, binding = materials_binding) readonly buffer Materials { Material materials[]; };
layout(std430, binding = records_binding) writeonly buffer Records { Record records[]; };
layout(std430, binding = tally_binding) buffer Tally {
    uint objects_drawn;
    uint triangles_drawn;
};

// Where two objects have the very same depth, the one drawn last would show, and culling changes the order. So each
// is pushed back by a few float steps that depend on its index alone. A decal is pulled in front of them all.
float depth_shift(uint instance) {
    bool decal = (instances[instance].flags & instance_decal) != 0;
    uint steps = cull.eye.w == 0 ? 7 : 61;  // orthographic depth has few bits to spare
    float shift = float(steps - 1 - instance % steps) - (decal ? steps : 0);
    return has_option(cull_for_shadow) ? 0 : shift * (cull.eye.w == 0 ? 6e-8 : 3e-7);
}

Record record_for(uint instance, mat4x3 placement) {
    uint material = instances[instance].material;
    uint color = instances[instance].color;
    vec3 tint = to_linear(unpackUnorm4x8(color).rgb);
    uvec2 layers = materials[material].layers.xy;
    mat3x4 rows = transpose(placement);
    return Record(vec4[](rows[0], rows[1], rows[2]), materials[material].color * vec4(tint, 1),
                  uvec4(instance, floatBitsToUint(depth_shift(instance)), layers.x, layers.y | (color & 0xff000000u)),
                  uvec4(materials[material].surface, instances[instance].light));
}

void count(uint objects, uint triangles) {
    if (!has_option(cull_and_count)) return;
    atomicAdd(objects_drawn, objects);
    atomicAdd(triangles_drawn, triangles);
}

#ifdef LISTED
layout(std430, binding = entries_binding) readonly buffer List { uvec2 listed[]; };  // an instance and its outline
layout(std430, binding = output_binding) writeonly buffer Commands { Command commands[]; };

void main() {
    uint entry = gl_GlobalInvocationID.x;
    if (entry >= cull.listed_count) return;
    uint instance = listed[entry].x;
    uint batch = instances[instance].batch;
    mat4x3 placement = placement_of(instance);
    batch = choose_level(batch, placement, bounds_of(instance, batch, placement));

    Record record = record_for(instance, placement);
    if (listed[entry].y != 0) record.surface.w = listed[entry].y;
    records[entry] = record;
    commands[entry] = command_for(batch, 1, entry);
    count(1, batches[batch].triangles);
}
#else
layout(std430, binding = entries_binding) readonly buffer Entries { Entry entries[]; };

void main() {
    if (gl_GlobalInvocationID.x >= work.entry_count) return;
    Entry entry = entries[gl_GlobalInvocationID.x];
    records[batches[entry.batch].first_record + entry.rank] = record_for(entry.instance, placement_of(entry.instance));
    if (gl_GlobalInvocationID.x == 0) count(work.entry_count, work.triangle_count);
}
#endif
