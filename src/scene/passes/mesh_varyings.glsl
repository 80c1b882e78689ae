// What mesh.vert.glsl hands to mesh.frag.glsl. The linker drops what a variant does not read.
VARYING vec3 v_position;
VARYING vec3 v_normal;  // for a box, the place within it
VARYING vec4 v_tangent;
VARYING vec4 v_color;
VARYING vec2 v_uv;
#ifdef MOVES_UVS
VARYING vec2 v_slot_uvs[5];
#endif
VARYING vec4 v_data;
FLAT_VARYING vec3 v_facet_color;
FLAT_VARYING uvec2 v_layers;
FLAT_VARYING uvec4 v_surface;
FLAT_VARYING uvec2 v_quad;
FLAT_VARYING uvec2 v_object;
