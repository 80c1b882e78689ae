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

// What is reflected of light from all around: `sharp` along the mirror direction, and `soft` over the hemisphere.
// The split sum is fitted as in Karis, "Physically based shading on mobile" (2014). Light that bounces more than once
// is put back as in Fdez-Aguera, "A multiple-scattering microfacet model for real-time image-based lighting" (2019),
// so a white surface reflects all that falls on it.
vec3 reflected_ambient(Surface surface, vec3 sharp, vec3 soft) {
    float n_v = abs(dot(surface.normal, surface.to_eye));
    vec4 fit = surface.roughness * vec4(-1, -0.0275, -0.572, 0.022) + vec4(1, 0.0425, 1.04, -0.04);
    vec2 scale_and_bias = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;

    vec3 head_on = mix(vec3(0.04), surface.color.rgb, surface.metallic);
    vec3 once = max(head_on * scale_and_bias.x + scale_and_bias.y, 0);
    float lost = 1 - scale_and_bias.x - scale_and_bias.y;
    vec3 mean_fresnel = head_on + (1 - head_on) / 21;
    vec3 again = once * mean_fresnel * lost / (1 - mean_fresnel * lost);
    vec3 diffuse = surface.color.rgb * (1 - surface.metallic) * (1 - once - again);
    return once * sharp + (again + diffuse) * soft;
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
    return surface.color.rgb;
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
