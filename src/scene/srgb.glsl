vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), greaterThan(srgb, vec3(0.04045)));
}

// Clamps to 0 to 1. Square roots stand in for the power of 1 / 2.4, to within a tenth of an 8-bit step.
vec3 to_srgb(vec3 linear) {
    linear = clamp(linear, 0, 1);
    vec3 root = sqrt(linear);
    vec3 fourth_root = sqrt(root);
    vec3 curve = -0.07766 + 0.30366 * fourth_root + 0.82526 * root - 0.05129 * linear;
    return min(linear * 12.92, max(curve, 0.04045));
}
