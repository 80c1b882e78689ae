#pragma once

#include <memory>

#include <sheaf/gl/device.hpp>

namespace sheaf {

struct Glow {
    /// As in `Effects::blur`.
    float radius = 8;
    /// A factor on the light that is added.
    float strength = 1;
    /// Only what is brighter than this glows, from 0 to 1.
    float threshold = 0;
};

/// Filters that change a target's pixels at once. Keep the object: it holds their shaders and scratch textures.
class Effects {
public:
    explicit Effects(const Device& device);
    Effects(Effects&& other) noexcept;
    Effects& operator=(Effects&& other) noexcept;
    ~Effects();

    /// A Gaussian blur whose standard deviation is `radius` logical pixels, as in CSS.
    void blur(const Target& target, float radius);

    /// Adds a blurred copy of the target's bright parts to it.
    void glow(const Target& target, const Glow& glow = {});

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace sheaf
