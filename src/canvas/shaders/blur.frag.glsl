// One direction of a Gaussian blur. With no deviation it is a copy, which scales.

layout(std140, binding = 0) uniform Filter {
    vec2 stride;      // one texel in the direction of the blur
    float deviation;  // in texels
    float threshold;
    float strength;
};

layout(binding = 0) uniform sampler2D source;

noperspective in vec2 uv;
out vec4 color;

vec4 bright_part(vec2 at) {
    vec4 texel = textureLod(source, at, 0.0);
    float brightness = max(max(texel.r, texel.g), texel.b);
    return threshold > 0.0 ? texel * max(brightness - threshold, 0.0) / max(brightness * (1.0 - threshold), 1e-4) : texel;
}

void main() {
    vec4 sum = bright_part(uv);
    float total = 1.0;
    // Linear filtering reads two texels at once, from the point between them that their weights balance at.
    for (float near = 1.0; near <= 3.0 * deviation; near += 2.0) {
        vec2 distances = vec2(near, near + 1.0) / deviation;
        vec2 weights = exp(-0.5 * distances * distances);
        float weight = weights.x + weights.y;
        vec2 offset = stride * (near + weights.y / weight);
        sum += weight * (bright_part(uv - offset) + bright_part(uv + offset));
        total += 2.0 * weight;
    }
    color = sum * (strength / total);
}
