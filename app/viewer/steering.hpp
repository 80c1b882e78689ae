#pragma once

#include <sheaf/platform/input.hpp>

#include "subjects/flat_subject.hpp"
#include "subjects/scene_subject.hpp"

namespace sheaf::app {

/// Dragging pans and the wheel zooms about the mouse.
void steer(subjects::FlatSubject& subject, const Input& input);

/// Centres a map or an image in the target, as large as it fits. Anything else goes back to its own place.
void fit(subjects::FlatSubject& subject, const Target& target);

/// Takes a scene's camera off its path at the first touch. It orbits the subject's focus, or flies if there is none.
class Steering {
public:
    void steer(subjects::SceneSubject& subject, const Input& input, const Frame& frame);

private:
    void take_over(subjects::SceneSubject& subject);
    void turn(Camera& camera, glm::vec2 radians) const;

    /// The camera turns about the point this far ahead of it: 0 when it flies.
    float pivot_metres_ = 0;
    float metres_per_second_ = 0;
};

}  // namespace sheaf::app
