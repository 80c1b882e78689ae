// One triangle that covers the target.

noperspective out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * vec2(2, -2) + vec2(-1, 1), 0, 1);
}
