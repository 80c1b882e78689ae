#include "subjects/voxels/flight.hpp"

#include <algorithm>
#include <cmath>

namespace sheaf::subjects {
namespace {

/// High where there is low land underfoot, then water, then a range across the view.
double scenery_at(const Terrain& terrain, glm::dvec3 place) {
    const auto height = [&](double right, double ahead) { return terrain.height_at(place.x + right, place.z - ahead); };
    double score = 0;
    for (const double side : {-1, 0, 1}) {
        score -= 5 * std::abs(height(35 * side, 45) - 6) + 9 * std::max(height(60 * side, 190), -7.0);
        score += height(250 * side, 750) + height(300 * side, 1'100) / 2 - std::abs(height(100 * side, 380) - 15);
    }
    return score;
}

}  // namespace

Flight::Flight(const Terrain& terrain) : terrain_(terrain) {
    double best = -HUGE_VAL;
    CellBox{{-24, 0, -24}, {24, 1, 24}}.for_each([&](glm::ivec3 square) {
        const glm::dvec3 place = glm::dvec3(square) * 200.0;
        const double score = scenery_at(terrain, place);
        if (score > best) start_ = place;
        best = std::max(best, score);
    });
}

glm::dvec3 Flight::ground_track(double metres) const {
    return start_ + glm::dvec3(60 * std::sin(metres / 400), 0, -metres);
}

Camera Flight::camera_after(double metres) const {
    // A soft maximum of the ground near by, which climbs before a ridge and never jerks.
    constexpr double softness = 8;
    double sum = 0;
    for (int ahead = -60; ahead <= 60; ahead += 10) {
        const glm::dvec3 place = ground_track(metres + ahead);
        sum += std::exp((std::max(terrain_.height_at(place.x, place.z), 0.0) - std::abs(ahead) / 3.0) / softness);
    }
    const glm::dvec3 eye = ground_track(metres) + glm::dvec3(0, softness * std::log(sum) + 20, 0);
    glm::dvec3 target = ground_track(metres + 100);
    target.y = eye.y - 13;
    return Camera::look_at(eye, target);
}

}  // namespace sheaf::subjects
