// What users' and procedural shaders work with. docs/materials.md describes each member.

// A vertex as it is stored, in its mesh's space.
struct Corner {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 data;
};

struct Vertex {
    vec3 local;
    vec3 world;
    vec3 offset;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 data;
};

struct Surface {
    vec3 world;
    vec3 to_eye;
    vec2 uv;
    vec4 data;
    uvec2 quad;

    vec4 color;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
    float sky_light;
    vec3 local_light;
};

#include "srgb.glsl"
