#pragma once

#include <sheaf/canvas/canvas.hpp>
#include <sheaf/platform/input.hpp>

struct ImDrawList;

namespace sheaf::app {

/// Dear ImGui, fed by a window's mouse and drawn with a canvas. There is one at a time.
class ImguiLayer {
public:
    explicit ImguiLayer(const Device& device);
    ~ImguiLayer();
    ImguiLayer(const ImguiLayer&) = delete;
    ImguiLayer& operator=(const ImguiLayer&) = delete;

    /// Calls `widgets` as one frame of ImGui's.
    void update(const Frame& frame, const Input& input, const std::function<void()>& widgets);

    /// Whether the mouse is on a panel, or is dragging something that was.
    bool has_mouse() const { return has_mouse_; }

    /// Draws what the last `update` made.
    void draw(Canvas& canvas);

private:
    void draw(Canvas& canvas, const ImDrawList& list);

    Texture font_;
    bool has_mouse_ = false;
    std::vector<CanvasVertex> corners_;
};

}  // namespace sheaf::app
