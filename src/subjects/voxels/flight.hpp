#pragma once

#include <sheaf/core/camera.hpp>
#include <sheaf/voxel/terrain.hpp>

namespace sheaf::subjects {

/// A camera path over a terrain. It starts by a shore with mountains beyond, and weaves north for ever.
class Flight {
public:
    explicit Flight(const Terrain& terrain);

    Camera camera_after(double metres) const;

private:
    glm::dvec3 ground_track(double metres) const;

    Terrain terrain_;
    glm::dvec3 start_{0};
};

}  // namespace sheaf::subjects
