// One triangle that covers the viewport, on the far plane.
out vec2 v_screen;  // from (0, 0) at the top left to (1, 1)

void main() {
    v_screen = 2 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2 * v_screen.x - 1, 1 - 2 * v_screen.y, 0, 1);
}
