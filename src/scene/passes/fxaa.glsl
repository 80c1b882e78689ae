// FXAA (Lottes, 2011): finds the edge through a pixel, follows it both ways to the steps of its staircase, and blends
// the pixel with its neighbour across the edge by how near it is to a step.

// About how bright texels will look, from their green alone.
vec4 brightness(vec4 green) {
#ifdef ENCODE
    return sqrt(min(green * exposure, 1));
#else
    return green;
#endif
}

// How much of the neighbour `across` to take in. `level` is the brightness halfway between the two, and `step` how
// much brighter the neighbour is.
float share_from_edge(sampler2D picture, vec2 center, vec2 across, float level, float step) {
    const float farthest = 12;
    vec2 texel = 1.0 / textureSize(picture, 0);
    vec2 along = abs(across.yx);
    float nearest = farthest;
    float other = farthest;
    bool nearest_steps_over = false;

    // One tap a turn, first one way and then the other, so that a pixel with no edge costs little on any driver.
    float reach = 1;
    for (int ends = step == 0 ? 2 : 0; ends < 2;) {
        vec2 place = center + across / 2 + along * (ends == 0 ? reach : -reach);
        float change = brightness(textureLod(picture, place * texel, 0).gggg).x - level;
        if (abs(change) < abs(step) / 4 && reach < farthest) {
            reach += reach < 4 ? 1 : 2;
            continue;
        }
        other = ends == 0 ? reach : max(nearest, reach);
        if (reach < nearest) nearest_steps_over = change * step > 0;
        nearest = min(nearest, reach);
        reach = 1;
        ++ends;
    }
    return nearest_steps_over ? 0.5 - (nearest - 0.5) / (nearest + other - 1) : 0;
}

vec3 antialiased(sampler2D picture, vec2 center) {
    vec2 texel = 1.0 / textureSize(picture, 0);
    vec4 before = brightness(textureGather(picture, (center - 0.5) * texel, 1));  // left, here, up, up and left
    vec4 after = brightness(textureGather(picture, (center + 0.5) * texel, 1));   // down, down and right, right, here
    float here = before.y;
    vec2 beside = vec2(before.x, after.z) - here;
    vec2 above_below = vec2(before.z, after.x) - here;

    float level_edge = 2 * abs(above_below.x + above_below.y) + abs(before.w - before.x) + abs(after.y - after.z);
    float upright_edge = 2 * abs(beside.x + beside.y) + abs(before.w - before.z) + abs(after.y - after.x);
    bool level = level_edge >= upright_edge;
    vec2 steps = level ? above_below : beside;
    bool first = abs(steps.x) > abs(steps.y);
    vec2 across = (level ? vec2(0, 1) : vec2(1, 0)) * (first ? -1 : 1);
    float step = first ? steps.x : steps.y;
    if (abs(step) < max(0.03, here * 0.07)) step = 0;

    // A speck or a diagonal has no staircase to follow, and is softened by how far it stands out from all sides.
    float stands_out = step == 0 ? 0 : min(abs(dot(vec4(beside, above_below), vec4(0.25)) / step), 1);
    float share = max(share_from_edge(picture, center, across, here + step / 2, step), 0.6 * stands_out * stands_out);
    ivec2 neighbor = clamp(ivec2(center + across), ivec2(0), textureSize(picture, 0) - 1);
    return mix(texelFetch(picture, ivec2(center), 0).rgb, texelFetch(picture, neighbor, 0).rgb, share);
}
