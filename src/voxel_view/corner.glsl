// Expands a voxel quad, laid out as quad.hpp says, into one of its corners.

// A paint is four words: linear red and green; blue and alpha; the texture's layer (12 bits), glow (4), roughness (8)
// and metallic (8); and one that each table uses in its own way.
layout(std430, binding = faces_binding) readonly buffer FacePaints { uvec4 face_paints[]; };
layout(std430, binding = pieces_binding) readonly buffer Pieces { uvec4 pieces[]; };

vec3 cell_of(uvec2 quad) {
    return vec3(uvec3(quad.x, quad.x >> 5, quad.x >> 10) & 31u);
}

Corner painted(uvec4 paint, vec3 position, vec3 normal, vec2 uv, float shade) {
    vec4 color = vec4(unpackUnorm2x16(paint.x), unpackUnorm2x16(paint.y));
    vec4 data = vec4(paint.z & 0xfffu, (paint.z >> 12) & 15u, unpackUnorm4x8(paint.z).zw);
    return Corner(position, normal, uv, color * vec4(vec3(shade), 1), data);
}

#ifdef PIECES

Corner quad_corner(uvec2 quad, uint corner) {
    uint piece = pieces[quad.y & 0xffffu].x + 5 * ((quad.x >> 15) & 1023u);
    uvec4 paint = pieces[piece];
    uvec4 vertex = pieces[piece + 1 + corner];
    vec3 position = cell_of(quad) + uintBitsToFloat(vertex.xyz);
    return painted(paint, position, unpackSnorm4x8(paint.w).xyz, unpackUnorm2x16(vertex.w), 1);
}

#else

// Where one quad's corner lies on another's edge, the rasteriser rounds the two differently, and pixels fall through.
// So each edge moves out by this angle: about a 200th of a pixel at 720 rows, and more than the rounding.
const float overlap_radians = 8e-6;

bool is_left_out(uvec2 quad, vec3 normal) {
#ifdef CASTS_SHADOW
    // The scene may or may not have dropped the faces turned from the sun, and behind a cut-out they would show.
    return (quad.x & (1u << 29)) != 0 || dot(normal, eye.forward) > 0;
#else
    return (quad.x & (1u << 28)) != 0;
#endif
}

// An orthographic picture counts as being as far away as it is high.
vec3 from_eye_in_cells(vec3 position) {
    float picture_height = 2 / length(transpose(eye.view_projection)[1].xyz);
    vec3 metres = eye.orthographic != 0 ? eye.forward * picture_height : offset_from_eye(vec4(position, 1));
    return metres / offset_from_eye(vec4(1, 0, 0, 0)).x;
}

// How far to move the corner along u and along v, in cells.
vec2 overlap(vec3 corner, vec2 size, vec3 u, vec3 v, vec3 normal) {
    vec3 from_eye = from_eye_in_cells(corner);
    vec3 sight = safely_normalized(from_eye);
    vec2 along_edge = sight * mat2x3(v, u);
    vec2 slant = sqrt(max(1 - along_edge * along_edge, 0)) / max(abs(dot(sight, normal)), 1e-4);
    vec2 cells = overlap_radians * length(from_eye) * slant;
#ifdef BLEND
    // An overlap is blended twice. That is fainter than a crack, but an edge of one cell has no corner on it to risk.
    cells *= 0.5 * step(1.5, size.yx);
#endif
    return min(cells, 0.05);
}

vec3 signed_axes(uint bits) {
    return vec3(ivec3(bits) << ivec3(30, 28, 26) >> 30);
}

Corner quad_corner(uvec2 quad, uint corner) {
    uint face = (quad.x >> 25) & 7u;
    vec3 across = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 normal = across * (1 - 2 * float(face & 1u));
    vec3 u = vec3(1 - across.x, across.x, 0);
    vec3 v = vec3(0, across.z, 1 - across.z);

    // The quad is cut along its lighter diagonal, so that occlusion looks the same whichever way a nook faces.
    uvec4 occlusion = (uvec4(quad.y) >> uvec4(16, 18, 20, 22)) & 3u;
    corner += uint(occlusion.x + occlusion.w > occlusion.y + occlusion.z);
    uvec2 far = uvec2((corner + 1) >> 1, corner >> 1) & 1u;
    if (dot(cross(u, v), normal) < 0) far = far.yx;

    vec2 size = vec2(uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1;
    vec3 position = cell_of(quad) + max(normal, 0) + mat2x3(u, v) * (vec2(far) * size);
    position += mat2x3(u, v) * ((vec2(far) * 2 - 1) * overlap(position, size, u, v, normal));

    uvec4 paint = face_paints[6 * (quad.y & 0xffffu) + face];
    vec2 uv = position * mat2x3(signed_axes(paint.w), signed_axes(paint.w >> 6));
    // A tucked quad moves back along the line of sight: it covers the same pixels, and loses to the surface above it.
    if ((quad.x & (1u << 30)) != 0) position += 3e-4 * from_eye_in_cells(position);
    if (is_left_out(quad, normal)) position = vec3(0);  // which leaves the quad no area
    float shade = 1 - 0.2 * float((quad.y >> (16 + 2 * far.x + 4 * far.y)) & 3u);
    return painted(paint, position, normal, uv, shade);
}

#endif
