#pragma once

#include <sheaf/platform/window.hpp>

#include "subject_request.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/imgui_layer.hpp"
#include "viewer/steering.hpp"

namespace sheaf::app {

/// A window on a subject.
class Viewer {
public:
    /// Throws `Error` if the subject cannot be opened. If it cannot be opened again later, the old one stays.
    Viewer(SubjectRequest request, const WindowOptions& options);

    /// Shows the subject until the window is closed.
    void run();

private:
    void obey_window_keys(const Input& input);
    void obey_scene_keys(const Input& input);
    void steer_subject(const Frame& frame, const Input& input);
    void draw_interface(const Target& target);
    void reset_camera();
    void update_title();
    void save_screenshot();

    /// Opens `name` in place of the subject; opening the same one again keeps the camera and the settings.
    void reopen(const std::string& name);

    /// Prints a line, and shows it in the window for a while.
    void notify(const std::string& text);

    subjects::SceneSubject* scene() const { return dynamic_cast<subjects::SceneSubject*>(subject_.get()); }
    subjects::FlatSubject* flat() const { return dynamic_cast<subjects::FlatSubject*>(subject_.get()); }

    SubjectRequest request_;
    Window window_;
    FileWatch watch_{request_.name};
    std::unique_ptr<subjects::Subject> subject_;
    Canvas canvas_{window_.device()};
    ImguiLayer imgui_{window_.device()};
    Steering steering_;
    std::optional<Switches> titled_switches_;
    std::string notice_;
    double notice_until_seconds_ = 0;
    double played_seconds_ = 0;
    bool paused_ = false;
    bool shows_panels_ = true;
    bool shows_overlay_ = true;
};

}  // namespace sheaf::app
