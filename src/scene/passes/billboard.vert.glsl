// Six vertices make each sprite or glyph. billboard_pass.hpp says what each member means.
#include "lighting.glsl"

struct Quad {
    vec3 offset;
    uint color;
    vec2 size;
    float turn;
    uint picture;
};

struct Picture {
    vec4 texels;
    vec4 edges;
    vec3 right;
    float brightness;
    vec3 down;
    float cover;
    vec2 turned_and_nearest;
};

layout(std430, binding = entries_binding) readonly buffer Quads { Quad quads[]; };
layout(std430, binding = input_binding) readonly buffer Pictures { Picture pictures[]; };

out vec2 v_place;  // from (0, 0) to (1, 1) over the texels
out vec3 v_position;
flat out vec4 v_texels;
flat out vec4 v_color;
flat out vec2 v_cover_and_nearest;

void main() {
    Quad quad = quads[gl_VertexID / 6];
    Picture picture = pictures[quad.picture];
    vec2 corner = corner_of_quad(gl_VertexID % 6);
    vec2 flat_place = mix(picture.edges.xy, picture.edges.zw, corner) * quad.size;
    flat_place = mat2(cos(quad.turn), sin(quad.turn), -sin(quad.turn), cos(quad.turn)) * flat_place;

    v_position = quad.offset + picture.right * flat_place.x + picture.down * flat_place.y;
    gl_Position = in_front_of_surface(eye.view_projection * vec4(v_position, 1), 1e-4);
    v_place = picture.turned_and_nearest.x != 0 ? vec2(1 - corner.y, corner.x) : corner;
    v_texels = picture.texels;
    vec4 color = unpackUnorm4x8(quad.color);
    v_color = vec4(to_linear(color.rgb) * picture.brightness, color.a);
    v_cover_and_nearest = vec2(picture.cover, picture.turned_and_nearest.y);
}
