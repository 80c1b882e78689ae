#include "lighting.glsl"
#include "panorama.glsl"

layout(std140, binding = pass_binding) uniform Rays {
    vec4 top_left;
    vec4 across;
    vec4 down;
};

in vec2 v_screen;
layout(location = 0) out vec4 result;

void main() {
    vec3 direction = normalize(top_left.xyz + across.xyz * v_screen.x + down.xyz * v_screen.y);
#ifdef ENVIRONMENT
    vec3 light = panorama_light(direction, 0);
#else
    float from_sun = 1 - dot(direction, lighting.to_sun.xyz);
    float disc_and_glow = 12 * clamp((1.6e-4 - from_sun) * 2e4, 0, 1) + 0.0016 / (from_sun + 0.004);
    vec3 light = sky_gradient(direction, 0.6) + lighting.sun.rgb * disc_and_glow;
#endif
#ifdef HDR
    // Five or six bits of mantissa would cut the gradient into bands, so each pixel is nudged by up to one step.
    light *= 1 + fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) * vec3(1, 1, 2) / 80;
#endif
    result = vec4(encode(light), 1);
}
