#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat4x4.hpp>

#include <sheaf/core/transform.hpp>

namespace sheaf {

/// A named place in a model: a joint, or what a mesh, light or camera hangs from.
struct Node {
    std::string name{};
    /// Always an earlier node.
    std::optional<std::size_t> parent{};
    /// At rest, relative to the parent.
    Transform transform{};
};

/// The nodes that bend a mesh.
struct Skin {
    std::vector<std::size_t> joints{};
    /// For each joint, from the mesh's space to the joint's.
    std::vector<glm::mat4> inverse_binds{};
};

enum class Interpolation { step, linear, cubic };

/// What a track changes. A value is 3, 4 (x, y, z, w) or 3 floats, or one float for each morph weight.
enum class Property { position, rotation, scale, morph_weights };

/// One property over time.
struct Track {
    Property property = Property::position;
    /// A node; for `morph_weights`, the first of the rig's weights that the track sets.
    std::size_t target = 0;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds, never falling, at least one.
    std::vector<float> times{};
    /// One value for each time; if `cubic`, three: the slope going in, the value and the slope going out.
    std::vector<float> values{};

    /// The floats in one value.
    std::size_t width() const { return values.size() / times.size() / (interpolation == Interpolation::cubic ? 3 : 1); }
};

/// An animation, such as a walk.
struct Clip {
    std::string name{};
    std::vector<Track> tracks{};

    /// The last time of any track, in seconds.
    float duration() const;
};

/// Everything about a model that moves. A `Pose` holds one state of it.
struct Rig {
    std::vector<Node> nodes{};
    std::vector<Skin> skins{};
    std::vector<Clip> clips{};
    /// At rest. Each morphed part reads a run of them.
    std::vector<float> morph_weights{};

    /// The index of the first node with this name. Throws `Error` if there is none.
    std::size_t node_named(std::string_view name) const;

    /// The index of the first clip with this name. Throws `Error` if there is none.
    std::size_t clip_named(std::string_view name) const;

    /// Throws `Error` if an index is out of range, or a track's times and values do not fit.
    void validate() const;
};

}  // namespace sheaf
