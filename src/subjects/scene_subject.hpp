#pragma once

#include <span>

#include <sheaf/scene/scene.hpp>

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// A subject that is a scene, seen along a camera path. A viewer can take the camera over.
class SceneSubject : public Subject {
public:
    SceneSubject(const Device& device, const SubjectOptions& options)
        : scene_(device), view_({}, {.post = options.post}), viewpoint_(options.viewpoint) {}

    void draw(const Target& target, int frame) final {
        const glm::vec2 size = glm::max(target.size(), 1);
        view_.camera =
            steered_camera ? *steered_camera : viewpoint_.applied_to(camera_at(frame, size.x / size.y), focus());
        update(frame);
        scene_.render(target, view_);
    }

    ObjectMap objects(const Target& target) final { return object_map(scene_.probe(target, view_)); }

    Scene& scene() { return scene_; }
    View& view() { return view_; }

    /// What a viewer orbits. Without it the viewer flies.
    virtual std::optional<Bounds> focus() const { return std::nullopt; }

    /// The animations that `clip` chooses among.
    virtual std::span<const Clip> clips() const { return {}; }

    /// The one that plays; none leaves the subject at rest.
    std::optional<std::size_t> clip;

    /// Stands in for the camera path.
    std::optional<Camera> steered_camera;

protected:
    /// The camera path, for a picture of width / height `aspect`.
    virtual Camera camera_at(int frame, float aspect) const = 0;

    /// Brings the scene to `frame`. The view's camera is already there.
    virtual void update(int /*frame*/) {}

private:
    Scene scene_;
    View view_;
    ChosenViewpoint viewpoint_;
};

}  // namespace sheaf::subjects
