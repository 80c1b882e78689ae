#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace sheaf {

/// How a scene finds what it need not draw.
enum class Culling {
    none,
    frustum,  ///< what is outside the view
    queries,  ///< also what occlusion queries found hidden a few frames ago
    gpu,      ///< also what this frame's depth hides, tested in compute shaders
};

/// The optimisations. Each changes what a frame costs and never how it looks, and may change between any two frames.
struct Switches {
    bool batching = true;      ///< many quads, or many meshes, in one draw
    bool state_cache = true;   ///< GL calls that change nothing are dropped
    bool overdraw = true;      ///< 2D pixels that are clear or hidden are not shaded
    bool instancing = true;    ///< objects that share a mesh share a draw command
    bool strips = true;        ///< a box is one strip of 14 indices
    bool culling = true;       ///< off stands for `Culling::none`, whatever `culling_mode` says
    bool backface = true;      ///< faces turned away are dropped before they are shaded
    bool hidden_faces = true;  ///< voxel faces between two solid blocks are left out
    bool greedy = true;        ///< like voxel faces are merged
    Culling culling_mode = Culling::gpu;

    /// Everything off: the plain path, whose picture is the ground truth.
    static Switches plain();

    /// Turns off the switch with a name from `switch_names`, or "all". Throws `Error` for any other name.
    void turn_off(std::string_view name);

    Culling effective_culling() const { return culling ? culling_mode : Culling::none; }

    friend bool operator==(const Switches&, const Switches&) = default;
};

/// Each switch by the name that the command line and captures use.
inline constexpr auto switch_names = std::to_array<std::pair<std::string_view, bool Switches::*>>({
    {"batching", &Switches::batching},
    {"state-cache", &Switches::state_cache},
    {"overdraw", &Switches::overdraw},
    {"instancing", &Switches::instancing},
    {"strips", &Switches::strips},
    {"culling", &Switches::culling},
    {"backface", &Switches::backface},
    {"hidden-faces", &Switches::hidden_faces},
    {"greedy", &Switches::greedy},
});

inline constexpr auto culling_names = std::to_array<std::pair<std::string_view, Culling>>({
    {"none", Culling::none},
    {"frustum", Culling::frustum},
    {"queries", Culling::queries},
    {"gpu", Culling::gpu},
});

}  // namespace sheaf
