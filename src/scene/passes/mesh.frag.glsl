// The one fragment shader of every mesh, in every pass.
#include "material.glsl"
#include "shading.glsl"
#include "uniforms"
#include "surface"

#ifdef IDS
layout(location = 0) out uvec4 result;
#else
layout(location = 0) out vec4 result;
#endif

void main() {
    vec3 normal = shape_normal();
    Surface surface = material_surface(normal);
#ifdef SHADES
    shade(surface);
#endif

#ifdef DISCARD_BACK
    if (!seen_from_front()) discard;
#endif
#ifdef MASK
    if (surface.color.a < alpha_cutoff()) discard;
#endif

    float alpha = 1;
#ifdef BLEND
    alpha = clamp(surface.color.a, 0, 1);
#endif
#ifdef FADED
    alpha *= fade();
#endif

#if defined(LIT_PER_FACET)
    result = vec4(v_facet_color, 1) * alpha;
#elif defined(COLOR)
    result = vec4(encode(through_fog(light_leaving(surface, v_position, normal), v_position)), 1) * alpha;
#else
#ifdef BLEND
    if (alpha < 0.05) discard;
#endif
#if defined(IDS)
    result = uvec4(v_object, floatBitsToUint(dot(v_position, eye.forward)), 1);
#else
    result = unpackUnorm4x8(v_surface.w);  // the outline's colour
#endif
#endif
}
