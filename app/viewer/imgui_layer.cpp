#include "viewer/imgui_layer.hpp"

#include <bit>

#include <imgui.h>

namespace sheaf::app {

ImguiLayer::ImguiLayer(const Device& device) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    ImGui::GetStyle().WindowRounding = 4;
    ImGui::GetStyle().AntiAliasedLinesUseTex = false;  // that needs a smooth filter, and the font is sharper without

    unsigned char* bytes = nullptr;
    Image font;
    io.Fonts->GetTexDataAsRGBA32(&bytes, &font.size.x, &font.size.y);
    const auto* pixels = reinterpret_cast<const Color*>(bytes);
    font.pixels.assign(pixels, pixels + std::ptrdiff_t{font.size.x} * font.size.y);
    font_ = device.load(font, {.filter = Filter::nearest});
}

ImguiLayer::~ImguiLayer() {
    ImGui::DestroyContext();
}

void ImguiLayer::update(const Frame& frame, const Input& input, const std::function<void()>& widgets) {
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = frame.target().logical_size();
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = std::max(frame.delta_seconds(), 1e-4F);
    io.MousePos = {input.mouse.x, input.mouse.y};
    io.MouseDown[0] = input.down(MouseButton::left) || input.pressed(MouseButton::left);
    io.MouseWheel = input.wheel.y;
    ImGui::NewFrame();
    widgets();
    ImGui::Render();
    has_mouse_ = io.WantCaptureMouse;
}

void ImguiLayer::draw(Canvas& canvas) {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) draw(canvas, *list);
}

void ImguiLayer::draw(Canvas& canvas, const ImDrawList& list) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        corners_.clear();
        for (const ImDrawIdx index : std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
            const ImDrawVert& corner = list.VtxBuffer[index];
            corners_.push_back(
                {{corner.pos.x, corner.pos.y}, {corner.uv.x, corner.uv.y}, std::bit_cast<Color>(corner.col)});
        }
        const ImVec4 clip = command.ClipRect;
        canvas.push();
        canvas.clip({{clip.x, clip.y}, {clip.z - clip.x, clip.w - clip.y}});
        canvas.triangles(corners_, {}, font_);
        canvas.pop();
    }
}

}  // namespace sheaf::app
