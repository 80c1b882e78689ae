// The scene's tables. layouts.hpp says what each member means.
#include "bindings.glsl"

const uint no_index = 0xffffffffu;

struct Instance {
    vec4 rows[3];
    vec3 position_low;
    uint color;
    uint batch;
    uint material;
    uint pose;
    uint flags;
    uvec2 object;
    uint light;
    uint drawn_in;
    vec4 data;
};

struct Batch {
    vec3 center;
    float reach;
    vec3 extent;
    float coarser_error;
    vec3 facing;
    uint triangles;
    uint index_count;
    uint first_index;
    uint base_vertex;
    uint to_shadow;
    uint bucket;
    uint shadow_bucket;
    uint visible;
    uint first_record;
};

struct Material {
    vec4 color;
    uvec3 surface;
    uint unused;
    uvec4 layers;
    vec4 uv_rows[10];
    vec4 uv_offsets[5];
};

struct Group {
    vec4 low;
    vec4 high;
    uint members[group_size];
};

struct Record {
    vec4 rows[3];  // relative to the viewpoint
    vec4 color;
    // x: the instance; y: its depth shift, a float; z: the layers of four slots; w: that of the fifth, then its fade
    uvec4 link;
    // x: metallic, roughness, occlusion strength and cutoff, as bytes; y, z: emissive and normal scale, as halves;
    // w: the instance's light
    uvec4 surface;
};

// A pose is: the centre of its bounds and the number of morph weights; their extent and whether it has joints;
// the weights, in x; three rows for each joint.
const uint pose_header = 2;
