// Blurs along the edge through a pixel, as in the console variant of Lottes's FXAA (2011).

// About how bright a texel will look.
vec4 brightness(vec4 green) {
#ifdef ENCODE
    return sqrt(min(green * exposure, 1));
#else
    return green;
#endif
}

vec3 antialiased(sampler2D picture, vec2 screen) {
    vec2 texel = 1.0 / textureSize(picture, 0);
    vec4 around;  // top left, top right, bottom left, bottom right
    for (int i = 0; i < 4; ++i) around[i] = textureLod(picture, screen + texel * (vec2(i & 1, i >> 1) - 0.5), 0).g;
    around = brightness(around);

    float brightest = max(max(around.x, around.y), max(around.z, around.w));
    float contrast = brightest - min(min(around.x, around.y), min(around.z, around.w));
    vec2 along = vec2(around.z + around.w - around.x - around.y, around.x + around.z - around.y - around.w);
    along /= min(abs(along.x), abs(along.y)) * 2 + length(along) * 0.5 + 1e-6;
    vec2 reach = contrast > max(0.03, brightest * 0.08) ? along * texel : vec2(0);
    return (textureLod(picture, screen - reach * 0.7, 0).rgb + textureLod(picture, screen + reach * 0.7, 0).rgb) / 2;
}
