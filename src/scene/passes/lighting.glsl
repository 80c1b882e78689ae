// The light of a frame. `LightingBlock` in lighting_block.hpp says what each member means.
#include "eye.glsl"
#include "srgb.glsl"

layout(std140, binding = lighting_binding) uniform Lighting {
    vec4 to_sun;
    vec4 sun;
    vec4 zenith;
    vec4 horizon;
    vec4 ground;
    vec4 fog;
    vec4 irradiance[9];
    mat4 to_sun_space;
    vec4 cascades[4];
    vec4 cascade_ends;
    vec4 light_grid;
    float sky_intensity;
    float fog_start;
    float shadow_texel;
    uint light_words;
    float tone_map_offset;
} lighting;

layout(binding = environment_unit) uniform samplerCube environment;

// The sky's light on a matt white surface with this normal.
vec3 sky_irradiance(vec3 n) {
#ifdef ENVIRONMENT
    return max(lighting.irradiance[0].rgb + lighting.irradiance[1].rgb * n.x + lighting.irradiance[2].rgb * n.y +
                   lighting.irradiance[3].rgb * n.z + lighting.irradiance[4].rgb * n.x * n.y +
                   lighting.irradiance[5].rgb * n.y * n.z + lighting.irradiance[6].rgb * n.z * n.x +
                   lighting.irradiance[7].rgb * (3 * n.y * n.y - 1) + lighting.irradiance[8].rgb * (n.x * n.x - n.z * n.z),
               0);
#else
    return lighting.irradiance[0].rgb + lighting.irradiance[2].rgb * n.y;
#endif
}

// The built-in sky. `haze` is how far below the horizon the ground takes to show.
vec3 sky_gradient(vec3 direction, float haze) {
    float down = 1 - max(direction.y, 0);
    vec3 above = mix(lighting.zenith.rgb, lighting.horizon.rgb, down * down * down);
    return mix(above, lighting.ground.rgb, clamp(-direction.y / haze, 0, 1));
}

// The sky as a surface of this roughness reflects it.
vec3 sky_reflection(vec3 direction, float roughness) {
    float blur = roughness * (2 - roughness);
#ifdef ENVIRONMENT
    return textureLod(environment, direction, blur * last_environment_level).rgb * lighting.sky_intensity;
#else
    return mix(sky_gradient(direction, 0.05 + roughness) * lighting.sky_intensity, sky_irradiance(direction), blur * blur);
#endif
}

vec3 through_fog(vec3 light, vec3 position) {
#ifdef FOG
    light = mix(lighting.fog.rgb, light, exp2(-lighting.fog.w * max(distance_from_eye(position) - lighting.fog_start, 0)));
#endif
    return light;
}

// The light that shows as `color`, for what is not lit. The neutral tone map takes away the share of light that lit
// surfaces all reflect, which would darken and tint anything else.
vec3 light_showing(vec3 color) {
#ifdef HDR
    float least = clamp(min(color.r, min(color.g, color.b)), 0, lighting.tone_map_offset);
    color += 2 * sqrt(least * lighting.tone_map_offset) - least;
#endif
    return color;
}

// Light as the framebuffer holds it.
vec3 encode(vec3 light) {
#ifdef HDR
    return clamp(light, 0, 60000);
#else
    return to_srgb(light);
#endif
}
