#include <epoxy/gl.h>

#include <glm/gtc/type_ptr.hpp>

#include "stage.hpp"

namespace sheaf::testing {
namespace {

/// A green triangle that covers the view, in the plane z = 0. It leaves nothing of Sheaf's bound.
void draw_raw_wall(const RawPass& pass) {
    const char* vertex = R"(#version 450
        layout(location = 0) uniform mat4 view_projection;
        layout(location = 1) uniform vec3 origin;
        out gl_PerVertex { vec4 gl_Position; };
        void main() {
            vec3 world = vec3(gl_VertexID & 1, gl_VertexID >> 1, 0) * 90 - vec3(20, 20, 0);
            gl_Position = view_projection * vec4(world - origin, 1);
        })";
    const char* fragment = "#version 450\nout vec4 color; void main() { color = vec4(0, 1, 0, 1); }";
    const GLuint placing = glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex);
    glProgramUniformMatrix4fv(placing, 0, 1, GL_FALSE, glm::value_ptr(pass.view_projection));
    glProgramUniform3fv(placing, 1, 1, glm::value_ptr(glm::vec3(pass.origin)));
    GLuint pipeline = 0;
    glCreateProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, placing);
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment));
    glBindProgramPipeline(pipeline);
    GLuint vertices = 0;
    glCreateVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindProgramPipeline(0);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 16, nullptr);
    glBindBuffersBase(GL_UNIFORM_BUFFER, 0, 16, nullptr);
}

TEST(SceneRawGl, HidesAndIsHiddenByObjectsForOneFrame) {
    Stage stage;
    stage.cube({-2, 2, 2}, colors::red);
    stage.cube({2, 2, -2}, colors::red);
    const Material glass{.color = colors::blue.with_alpha(128), .alpha_mode = AlphaMode::blend};
    stage.sheet({-2, -2, 2}, 1, glass);
    stage.sheet({2, -2, -2}, 1, glass);

    const Image image = stage.picture([&] { stage.scene.raw_gl(draw_raw_wall); });
    EXPECT_THAT(stage.color_in(image, {-2, 2, 2}), near_color(colors::red, 2));
    EXPECT_EQ(stage.color_in(image, {2, 2, -2}), colors::green);
    EXPECT_THAT(stage.color_in(image, {-2, -2, 2}), near_color(Color{0, 127, 128}, 2));
    EXPECT_EQ(stage.color_in(image, {2, -2, -2}), colors::green);
    EXPECT_THAT(stage.color_at({2, 2, -2}), near_color(colors::red, 2));
}

}  // namespace
}  // namespace sheaf::testing
