#include "shading.glsl"

void main() { sheaf_color = sheaf_cut(sheaf_paint()); }
