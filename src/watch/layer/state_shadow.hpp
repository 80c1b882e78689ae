#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include <sheaf/profile/frame_profile.hpp>

namespace sheaf::watch {

/// What a piece of state means to the draws that follow it.
enum class Role : std::uint8_t {
    capability,  ///< a part of the material that glEnable and glDisable switch
    material,    ///< the draws of a batch must share it
    mesh,        ///< instances must share it
    parameter,   ///< it may differ from one instance to the next, as a uniform does
    selector,    ///< it only says what later calls apply to
};

/// Follows the state calls of one frame, to find those that no draw needed. State from before the frame is not known,
/// so the first call to set each piece always counts as needed.
class StateShadow {
public:
    /// Forgets everything.
    void reset();

    /// `key` names the piece of state; it and `value` are fingerprints.
    void set(Role role, std::uint64_t key, std::uint64_t value, Submission& counts);

    /// Settles the calls since the last use. Returns whether a capability was switched and switched back.
    bool use(Submission& counts);

    /// Counts the bindings made since the last use as needed, because an upload goes through one of them.
    void use_bindings();

    /// Fingerprints of all the state in these roles.
    std::uint64_t material() const { return prints_[0] ^ prints_[1]; }
    std::uint64_t mesh() const { return prints_[2]; }

private:
    struct Piece {
        Role role = Role::parameter;
        std::uint64_t value = 0;
        std::uint64_t used_value = 0;
        std::uint64_t changes = 0;  ///< since the last use
    };

    std::unordered_map<std::uint64_t, Piece> pieces_;
    std::vector<Piece*> changed_;
    std::array<std::uint64_t, 5> prints_{};  ///< for each role
};

}  // namespace sheaf::watch
