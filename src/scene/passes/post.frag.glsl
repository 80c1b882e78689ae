// FXAA, bloom, exposure and tone mapping, in any combination.
#include "bindings.glsl"
#include "srgb.glsl"

layout(binding = source_unit) uniform sampler2D source;
layout(binding = first_user_unit) uniform sampler2D bloom;
layout(std140, binding = pass_binding) uniform Post {
    float exposure;
    float bloom_weight;
};

in vec2 v_screen;
layout(location = 0) out vec4 result;

vec3 tone_map(vec3 light) {
#if defined(NEUTRAL)
    // Khronos PBR Neutral: takes away the 4% that every surface reflects, then compresses peaks above 0.76.
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    light -= least - least * least / 0.16;
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float compressed = 1 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3(compressed), light * (compressed / peak), 1 / (0.15 * (peak - compressed) + 1));
#elif defined(FILMIC)
    // Narkowicz's fit to the ACES curve.
    light *= 0.7;
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
#else
    return light;
#endif
}

#include "fxaa.glsl"

void main() {
#ifdef FXAA
    vec3 light = antialiased(source, gl_FragCoord.xy);
#else
    vec3 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
#endif
#ifdef EXPOSE
    light *= exposure;
#endif
#ifdef BLOOM
    light += textureLod(bloom, v_screen, 0).rgb * bloom_weight;
#endif
#ifdef ENCODE
    light = to_srgb(tone_map(light));
#endif
    result = vec4(light, 1);
}
