#pragma once

#include <memory>
#include <optional>

#include <sheaf/core/camera.hpp>
#include <sheaf/core/rect.hpp>
#include <sheaf/scene/handles.hpp>

namespace sheaf {

namespace gl {
class Download;
}

/// The nearest surface at one pixel.
struct Hit {
    /// Empty for what was drawn immediately. The object may have been removed since.
    Object object{};
    /// In metres in front of the camera, along its axis.
    float depth = 0;
    glm::dvec3 position{0};
};

/// The objects and depths at some pixels of a view, on their way back from the GPU. See `Scene::pick`.
class Probe {
public:
    /// For Sheaf's own parts.
    Probe(std::shared_ptr<gl::Download> download, const Camera& camera, glm::ivec2 screen_size, PixelRect area);

    /// Whether `hit` would return without waiting. This never waits.
    bool ready() const;

    /// The pixels that were probed.
    PixelRect area() const { return area_; }

    /// What is at a pixel of the target; nothing for the background or outside `area`. Before the probe is `ready`
    /// this waits, and counts as a blocking read.
    std::optional<Hit> hit(glm::ivec2 pixel) const;

    /// The same for the first pixel, which is the only one of a pick.
    std::optional<Hit> hit() const { return hit(area_.position); }

private:
    std::shared_ptr<gl::Download> download_;
    Camera camera_;
    glm::ivec2 screen_size_;
    PixelRect area_;
};

}  // namespace sheaf
