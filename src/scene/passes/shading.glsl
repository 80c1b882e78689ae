// How a surface answers the sun, the sky and the other lights.
#include "shadows.glsl"
#include "surface.glsl"
#ifdef LIGHTS
#include "light_grid.glsl"
#endif

#ifdef PHYSICAL
// The BRDF of the glTF specification (GGX, height-correlated Smith, Schlick), times pi and the cosine.
vec3 reflected(Surface surface, vec3 to_light) {
    vec3 halfway = safely_normalized(to_light + surface.to_eye);
    float n_l = max(dot(surface.normal, to_light), 0);
    float n_v = abs(dot(surface.normal, surface.to_eye)) + 1e-5;
    float n_h = max(dot(surface.normal, halfway), 0);
    float alpha = max(surface.roughness * surface.roughness, 0.002);
    float alpha2 = alpha * alpha;

    float spread = max(1 - n_h * n_h, 0) + n_h * n_h * alpha2;
    float masking = n_l * sqrt(mix(n_v * n_v, 1, alpha2)) + n_v * sqrt(mix(n_l * n_l, 1, alpha2));
    float specular = 0.5 * alpha2 / (spread * spread * masking);

    float grazing = 1 - clamp(dot(surface.to_eye, halfway), 0, 1);
    grazing *= (grazing * grazing) * (grazing * grazing);
    vec3 dielectric = mix(surface.color.rgb, vec3(specular), mix(0.04, 1, grazing));
    vec3 metal = mix(surface.color.rgb, vec3(1), grazing) * specular;
    return mix(dielectric, metal, surface.metallic) * n_l;
}

// The share of light from all around that a surface with this reflectance mirrors, once and more than once
// (Fdez-Aguera, "A multiple-scattering microfacet model for real-time image-based lighting", 2019).
// For white the two add up to 1, so no light is lost however rough it is.
void mirrored_shares(vec3 head_on, vec2 scale_and_bias, out vec3 once, out vec3 again) {
    once = max(head_on * scale_and_bias.x + scale_and_bias.y, 0);
    vec3 bounce = (head_on + (1 - head_on) / 21) * (1 - scale_and_bias.x - scale_and_bias.y);
    again = once * bounce / (1 - bounce);
}

// What is reflected of light from all around: `sharp` along the mirror direction, and `soft` over the hemisphere.
// The split sum is fitted as in Karis, "Physically based shading on mobile" (2014).
vec3 reflected_ambient(Surface surface, vec3 sharp, vec3 soft) {
    float n_v = abs(dot(surface.normal, surface.to_eye));
    vec4 fit = surface.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    vec2 scale_and_bias = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;

    vec3 once, again;
    mirrored_shares(vec3(0.04), scale_and_bias, once, again);
    vec3 dielectric = once * sharp + (again + surface.color.rgb * (1 - once - again)) * soft;
    mirrored_shares(surface.color.rgb, scale_and_bias, once, again);
    return mix(dielectric, once * sharp + again * soft, surface.metallic);
}
#else
vec3 reflected(Surface surface, vec3 to_light) {
    return surface.color.rgb * max(dot(surface.normal, to_light), 0);
}

vec3 reflected_ambient(Surface surface, vec3 sharp, vec3 soft) {
    return surface.color.rgb * soft;
}
#endif

// `normal` is the one from before any normal texture.
vec3 light_leaving(Surface surface, vec3 position, vec3 normal) {
#ifdef UNLIT
    return light_showing(surface.color.rgb);
#endif
    vec3 sharp = sky_reflection(reflect(-surface.to_eye, surface.normal), surface.roughness);
    vec3 soft = sky_irradiance(surface.normal);
    vec3 light = surface.emissive + surface.occlusion * reflected_ambient(surface, sharp * surface.sky_light + surface.local_light,
                                                                          soft * surface.sky_light + surface.local_light);
    // The sun fades only where little of the sky is left, as in a cave beyond the shadows' range.
    float sunshine = sun_reaching(position, normal) * min(2 * surface.sky_light, 1);
    light += reflected(surface, lighting.to_sun.xyz) * lighting.sun.rgb * sunshine;

#ifdef LIGHTS
    uvec3 slices = light_slices_at(position);
    for (uint word = 0; word < lighting.light_words; ++word) {
        for (uint near = lights_in(slices, word); near != 0; near &= near - 1) {
            vec3 to_light;
            vec3 arriving = light_arriving(word * 32 + findLSB(near), position, to_light);
            light += reflected(surface, to_light) * arriving;
        }
    }
#endif
    return light;
}
