#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <sheaf/gl/device.hpp>
#include <sheaf/verify/difference.hpp>

namespace sheaf {

/// A number for the object at each pixel, row by row from the top; 0 where there is none.
using ObjectMap = std::vector<std::uint32_t>;

/// The `ObjectMap` of a `Probe` of a whole target: `object_map(scene.probe(target, view))`.
template <typename Probe>
ObjectMap object_map(const Probe& probe) {
    ObjectMap map;
    for (int y = 0; y < probe.area().size.y; ++y) {
        for (int x = 0; x < probe.area().size.x; ++x) {
            const auto hit = probe.hit({x, y});
            map.push_back(hit && hit->object ? hit->object.index + 1 : 0);
        }
    }
    return map;
}

/// One copy of what is being verified. The two copies share nothing.
struct Specimen {
    Device device;
    /// Draws a frame, whose picture must depend on its number alone. Frames come in order, from 0.
    std::function<void(const Target& target, int frame)> draw{};
    /// Of the frame just drawn. Only the plain copy is asked, and without it no pop-ins are counted.
    std::function<ObjectMap(const Target& target)> objects{};
};

struct VerifyOptions {
    int frames = 60;
    glm::ivec2 size{1280, 720};
    Color clear_color = colors::black;
};

/// What one frame of the fast copy drew, and how long it took until the GPU was done.
struct FrameCost {
    std::uint64_t objects = 0;
    std::uint64_t objects_drawn = 0;
    double ms = 0;
};

/// A frame in which much more was culled than in the one before, and which was no quicker. Either what was culled was
/// cheap, or the time goes elsewhere.
struct FruitlessCull {
    int frame = 0;
    FrameCost before{};
    FrameCost after{};
};

/// The frames in which culling took away a third or more of what was drawn, and saved under 5% of the time.
std::vector<FruitlessCull> find_fruitless_culls(std::span<const FrameCost> frames);

struct VerifyReport {
    /// Both pictures of one frame.
    struct Pictures {
        int frame = 0;
        Image fast{};
        Image plain{};
    };

    int frames = 0;
    /// Those whose two pictures are not the same, by the rule of `Difference::same`.
    int frames_differing = 0;
    /// The most pixels that differed in one frame.
    std::size_t worst_pixels = 0;
    /// Objects that fill a 2x2 block of a plain frame and are missing from the fast one, summed over the frames.
    std::size_t pop_ins = 0;
    /// They rest on timings, so they advise and never fail the check.
    std::vector<FruitlessCull> fruitless_culls{};
    /// The differing frame with the most differing pixels; failing that, any frame with the most.
    Pictures worst{};

    bool passed() const { return frames_differing == 0; }
};

/// Draws `fast` with its device's switches and `plain` with all of them off, and compares every frame.
/// Leave out post effects that spread a pixel, such as FXAA and bloom. Throws `Error` if the two share a device.
VerifyReport verify(const Specimen& fast, const Specimen& plain, const VerifyOptions& options = {});

}  // namespace sheaf
