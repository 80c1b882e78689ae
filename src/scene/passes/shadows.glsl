#include "lighting.glsl"

layout(binding = shadow_unit) uniform sampler2DArrayShadow shadow_maps;

// The share of the sun's light that reaches a position.
float sun_reaching(vec3 position, vec3 normal) {
#ifdef SHADOWS
    float away = distance_from_eye(position);
    vec3 beyond = step(lighting.cascade_ends.xyz, vec3(away));
    vec4 cascade = mix(mix(lighting.cascades[0], lighting.cascades[1], bvec4(beyond.x)),
                       mix(lighting.cascades[2], lighting.cascades[3], bvec4(beyond.z)), bvec4(beyond.y));
    float layer = beyond.x + beyond.y + beyond.z;

    // The filter reaches a texel and a half each way. Lifting the point that far off a surface that the sun grazes
    // clears all of it of the surface itself, without the gap under a caster that a depth bias would open.
    mat3 to_sun_space = mat3(lighting.to_sun_space);
    vec3 lift = to_sun_space * normal;
    float texels = 0.5 + 1.6 * (abs(lift.x) + abs(lift.y));
    vec3 place = to_sun_space * position * cascade.w + cascade.xyz + lift * (texels * lighting.shadow_texel);

    float lit = 0;
    for (int tap = 0; tap < 4; ++tap) {
        vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) * lighting.shadow_texel;
        lit += texture(shadow_maps, vec4(place.xy + offset, layer, place.z)) / 4;
    }
    return mix(lit, 1, clamp(10 * away / lighting.cascade_ends.w - 9, 0, 1));
#else
    return 1;
#endif
}
