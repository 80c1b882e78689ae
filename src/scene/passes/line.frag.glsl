flat in vec4 v_color;
in float v_across;
flat in float v_reach;
layout(location = 0) out vec4 result;

void main() {
    result = v_color * clamp(v_reach - abs(v_across * gl_FragCoord.w), 0, 1);
}
