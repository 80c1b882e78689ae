// The fragment shader around the user's `shade` function. docs/canvas.md describes what that may use.

#include "shading.glsl"

struct Fragment {
    vec4 color;
    vec4 tint;
    vec2 local;
    vec2 image_size;
    vec2 pixel;
    vec4 parameters;
};

vec4 image_at(vec2 local) {
    vec2 texel = sheaf.mapping.xy + (sheaf.turned != 0.0 ? local.yx : local) * sheaf.mapping.zw;
    vec4 color = sheaf_read(texel);
    return texel == clamp(texel, sheaf.bounds.xy - 0.51, sheaf.bounds.zw + 0.51) ? color : vec4(0);
}

#include "shader"

void main() {
    vec2 size = abs(sheaf.turned != 0.0 ? sheaf.mapping.wz : sheaf.mapping.zw);
    sheaf_color =
        sheaf_cut(shade(Fragment(sheaf_paint(), sheaf.tint, sheaf.local, size, gl_FragCoord.xy, sheaf.parameters)));
}
