#include "viewer/panels.hpp"

#include <cmath>

#include <fmt/core.h>
#include <imgui.h>

#include "subjects/scene_subject.hpp"

namespace sheaf::app {
namespace {

constexpr float panel_margin = 8;
constexpr ImGuiWindowFlags pinned = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;

bool section(const char* name) {
    return ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
}

void show_switches(Switches& switches) {
    int key = 1;
    for (const auto& [name, member] : switch_names)
        ImGui::Checkbox(fmt::format("{} {}", key++, name).c_str(), &(switches.*member));
}

void show_culling(Switches& switches, ViewSettings& settings) {
    for (const auto& [name, mode] : culling_names) {
        if (mode != culling_names.front().second) ImGui::SameLine();
        if (ImGui::RadioButton(std::string(name).c_str(), switches.culling_mode == mode)) switches.culling_mode = mode;
    }
    ImGui::Checkbox("F freeze its camera", &settings.freeze_culling);
    ImGui::Checkbox("B show bounds", &settings.show_bounds);
}

void show_quality(ViewSettings& settings) {
    ImGui::Checkbox("shadows", &settings.shadows.enabled);
    ImGui::SameLine();
    ImGui::Checkbox("post", &settings.post.enabled);
    ImGui::SameLine();
    ImGui::Checkbox("FXAA", &settings.post.fxaa);
    ImGui::SliderFloat("exposure", &settings.post.exposure, 0.05F, 20, "%.2f", ImGuiSliderFlags_Logarithmic);
    ImGui::SliderFloat("bloom", &settings.post.bloom, 0, 0.3F, "%.2f");
    ImGui::SliderFloat("detail error", &settings.detail_error_pixels, 0, 8, "%.2f px");
}

void show_sun(Sun& sun) {
    const glm::vec3 towards = -glm::normalize(sun.direction);
    float bearing = std::atan2(towards.x, towards.z);
    float height = std::asin(towards.y);
    bool moved = ImGui::SliderAngle("bearing", &bearing, -180, 180);
    moved |= ImGui::SliderAngle("height", &height, -10, 89);
    if (moved) sun.direction = turn(bearing) * glm::vec3(0, -std::sin(height), -std::cos(height));
    ImGui::SliderFloat("intensity", &sun.intensity, 0, 10, "%.1f");
}

void show_clips(subjects::SceneSubject& subject) {
    constexpr float most_rows = 6;
    const float rows = std::min(most_rows, static_cast<float>(subject.clips().size() + 1));
    if (!ImGui::BeginListBox("##clips", {-1, (rows + 0.25F) * ImGui::GetTextLineHeightWithSpacing()})) return;
    if (ImGui::Selectable("at rest", !subject.clip)) subject.clip.reset();
    for (std::size_t i = 0; i < subject.clips().size(); ++i) {
        if (ImGui::Selectable(fmt::format("{} {}", i, subject.clips()[i].name).c_str(), subject.clip == i))
            subject.clip = i;
    }
    ImGui::EndListBox();
}

void show_scene_sections(Switches& switches, subjects::SceneSubject& subject) {
    if (section("Culling (C)")) show_culling(switches, subject.view().settings);
    if (section("Quality")) show_quality(subject.view().settings);
    if (section("Sun")) show_sun(subject.scene().sun());
    if (!subject.clips().empty() && section("Clip")) show_clips(subject);
}

}  // namespace

void show_panels(Switches& switches, subjects::Subject& subject) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - panel_margin, panel_margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, std::max(screen.y - 2 * panel_margin, 1.0F)});
    if (ImGui::Begin("Settings (F1)", nullptr, pinned)) {
        ImGui::PushItemWidth(150);
        if (section("Optimisations")) show_switches(switches);
        if (auto* scene = dynamic_cast<subjects::SceneSubject*>(&subject)) show_scene_sections(switches, *scene);
        if (ImGui::CollapsingHeader("Keys")) ImGui::TextUnformatted(viewer_keys);
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

void show_notice(const std::string& text) {
    ImGui::SetNextWindowPos({panel_margin, ImGui::GetIO().DisplaySize.y - panel_margin}, ImGuiCond_Always, {0, 1});
    if (ImGui::Begin("notice", nullptr, pinned | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs)) {
        ImGui::TextUnformatted(text.c_str());
    }
    ImGui::End();
}

}  // namespace sheaf::app
