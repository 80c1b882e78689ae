// An editor: GLFW owns the context, Dear ImGui draws with its own backends, and a panel shows Sheaf's target.

#include <iostream>

#include <epoxy/gl.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <sheaf/sheaf.hpp>

namespace {

class Editor {
public:
    Editor() {
        scene_.add(scene_.plane(), {.position = {0, -0.5, 0}, .scale = glm::vec3(4)});
        scene_.add(scene_.load(sheaf::sphere_mesh(64), paint_));
    }

    void show_material() {
        ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({200, 380}, ImGuiCond_Once);
        ImGui::Begin("Material");
        for (const std::uint32_t rgb : {0xe04030U, 0xf0b030U, 0x30b060U, 0x3070e0U}) {
            const sheaf::Color color = sheaf::Color::hex(rgb);
            const ImColor swatch(color.r, color.g, color.b);
            if (ImGui::ColorButton(std::to_string(rgb).c_str(), swatch, ImGuiColorEditFlags_NoTooltip, {38, 38})) {
                material_.color = color;
            }
            ImGui::SameLine();
        }
        ImGui::NewLine();
        ImGui::SliderFloat("rough", &material_.roughness, 0, 1);
        ImGui::SliderFloat("metal", &material_.metallic, 0, 1);
        ImGui::End();
        scene_.set_material(paint_, material_);
    }

    void show_scene() {
        ImGui::SetNextWindowPos({220, 10}, ImGuiCond_Once);
        ImGui::SetNextWindowSize({490, 380}, ImGuiCond_Once);
        ImGui::Begin("Scene");
        const ImVec2 room = ImGui::GetContentRegionAvail();
        picture_.resize(glm::max(glm::ivec2(room.x, room.y), 0));
        scene_.render(device_.begin_frame(picture_).target(), view_);
        const std::uintptr_t name = device_.gl_texture(picture_.texture());
        ImGui::Image(reinterpret_cast<ImTextureID>(name), room);  // NOLINT(performance-no-int-to-ptr): ImGui's way
        ImGui::End();
    }

private:
    sheaf::Device device_ = sheaf::Device::attach();
    sheaf::Target picture_ = device_.create_target({0, 0});
    sheaf::Scene scene_{device_};
    sheaf::View view_{sheaf::Camera::look_at({-0.6, 0.5, 1.4}, {0, 0, 0})};
    sheaf::Material material_{.color = sheaf::Color::hex(0xe04030), .roughness = 0.3F};
    sheaf::MaterialId paint_ = scene_.create_material(material_);
};

void edit(GLFWwindow* window) {
    Editor editor;
    while (glfwWindowShouldClose(window) == GLFW_FALSE) {
        glfwPollEvents();
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        editor.show_material();
        editor.show_scene();
        ImGui::Render();
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
}

}  // namespace

int main() {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(720, 400, "Dear ImGui", nullptr, nullptr);
    if (!window) {
        std::cerr << "no window with OpenGL 4.5 can be opened\n";
        return 1;
    }
    glfwMakeContextCurrent(window);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();
    edit(window);
    glfwTerminate();
}
