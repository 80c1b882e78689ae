#pragma once

#include <sheaf/canvas/canvas.hpp>

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// A subject that is drawn with a canvas. A viewer pans and zooms it.
class FlatSubject : public Subject {
public:
    explicit FlatSubject(const Device& device) : canvas_(device) {}

    void draw(const Target& target, int frame) final {
        canvas_.translate(pan);
        canvas_.scale(zoom);
        paint(canvas_, target, frame);
        canvas_.render(target);
    }

    /// Where the subject's origin lies on the target, and the logical pixels to one of its own.
    glm::dvec2 pan{0};
    float zoom = 1;

protected:
    Canvas& canvas() { return canvas_; }

    /// Makes the frame's calls on `canvas`, without rendering them.
    virtual void paint(Canvas& canvas, const Target& target, int frame) = 0;

private:
    Canvas canvas_;
};

}  // namespace sheaf::subjects
