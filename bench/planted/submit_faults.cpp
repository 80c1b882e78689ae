#include <array>
#include <vector>

#include "fault.hpp"

namespace planted {
namespace {

constexpr int objects = 1900;
constexpr int mesh_vertices = 600;

using Place = std::array<float, 4>;

Place place_of(int object, int frame) {
    return {static_cast<float>((object * 37 + frame) % 200) / 100 - 1, static_cast<float>(object % 97) / 50 - 1, 0, 0};
}

/// Each vertex is moved by attribute 1 and by uniform 0.
GLuint use_object_shader() {
    const GLuint program = link(R"(
        layout(location = 0) in vec2 corner;
        layout(location = 1) in vec4 instance;
        layout(location = 0) uniform vec4 place;
        void main() { gl_Position = vec4(corner + instance.xy + place.xy, 0, 1); })",
                                "out vec4 color; void main() { color = vec4(1, 0.5, 0, 0.5); }");
    glUseProgram(program);
    return program;
}

/// Binds a new vertex array of small triangles.
GLuint make_mesh(int vertices) {
    std::vector<std::array<float, 2>> corners(vertices);
    for (int i = 0; i < vertices; ++i) corners[i] = {i % 3 == 1 ? 0.02F : 0, i % 3 == 2 ? 0.02F : 0};
    GLuint array = 0;
    GLuint buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(corners) * 8, corners.data(), GL_DYNAMIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    return array;
}

/// Gives the bound vertex array a place for each instance.
void read_places_from(GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(1);
}

GLuint make_place_buffer() {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, objects * sizeof(Place), nullptr, GL_STREAM_DRAW);
    return buffer;
}

void write_places(GLuint buffer, int frame) {
    static std::array<Place, objects> places;
    for (int object = 0; object < objects; ++object) places.at(object) = place_of(object, frame);
    glNamedBufferSubData(buffer, 0, sizeof(places), places.data());
}

[[gnu::noinline]] void draw_props_one_by_one(const std::array<GLuint, 12>& meshes, int frame) {
    for (int object = 0; object < objects; ++object) {
        glBindVertexArray(meshes.at(object % meshes.size()));
        glUniform4fv(0, 1, place_of(object, frame).data());
        glDrawArrays(GL_TRIANGLES, 0, mesh_vertices);
    }
}

DrawFrame repeated_meshes(bool mended) {
    use_object_shader();
    const GLuint places = make_place_buffer();
    std::array<GLuint, 12> meshes{};
    for (GLuint& mesh : meshes) {
        mesh = make_mesh(mesh_vertices);
        if (mended) read_places_from(places);
    }
    if (!mended) return [=](int frame) { draw_props_one_by_one(meshes, frame); };
    return [=](int frame) {
        write_places(places, frame);
        for (int mesh = 0; mesh < 12; ++mesh) {
            const int first = objects * mesh / 12;
            glBindVertexArray(meshes.at(mesh));
            glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, mesh_vertices, objects * (mesh + 1) / 12 - first, first);
        }
    };
}

/// Sprites of six vertices each, one draw at a time.
DrawFrame sprites(bool toggling) {
    use_object_shader();
    make_mesh(6 * objects);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    return [=](int frame) {
        for (int sprite = 0; sprite < objects; ++sprite) {
            if (toggling) glEnable(GL_BLEND);
            if (toggling) glEnable(GL_SCISSOR_TEST);
            glUniform4fv(0, 1, place_of(sprite, frame).data());
            glDrawArrays(GL_TRIANGLES, 6 * sprite, 6);
            if (toggling) glDisable(GL_SCISSOR_TEST);
            if (toggling) glDisable(GL_BLEND);
        }
    };
}

/// Mending this leaves the next fault.
DrawFrame toggled_state(bool mended) {
    return sprites(!mended);
}

DrawFrame small_draws(bool mended) {
    if (!mended) return sprites(false);
    use_object_shader();
    make_mesh(6);
    const GLuint places = make_place_buffer();
    read_places_from(places);
    return [=](int frame) {
        write_places(places, frame);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6, objects);
    };
}

/// Every one of many different meshes sets all of its material again.
DrawFrame repeated_state(bool mended) {
    const GLuint program = use_object_shader();
    const GLuint mesh = make_mesh(mesh_vertices + 3 * objects);
    const Target picture(GL_RGBA8, 4, 4);
    return [=](int /*frame*/) {
        for (int object = 0; object < objects; ++object) {
            if (!mended || object == 0) {
                glUseProgram(program);
                glBindVertexArray(mesh);
                glBindTexture(GL_TEXTURE_2D, picture.texture);
                glEnable(GL_DEPTH_TEST);
                glEnable(GL_CULL_FACE);
                glDisable(GL_BLEND);
                glDepthFunc(GL_LESS);
                glUniform4f(0, 0, 0, 0, 0);
            }
            glDrawArrays(GL_TRIANGLES, 3 * object, mesh_vertices);
        }
    };
}

}  // namespace

std::map<std::string, Fault> submit_faults() {
    return {{"repeated-meshes", repeated_meshes},
            {"toggled-state", toggled_state},
            {"small-draws", small_draws},
            {"repeated-state", repeated_state}};
}

}  // namespace planted
